#!/usr/bin/env python3
"""Makes the variable fonts here, with fontTools.

Each has one letter, an I that is a bar 0.5 em high. From one end of the weight axis to the other,
its stem grows from 0.02 to 0.18 em. Its advance is the stem and 0.2 em."""
from pathlib import Path

from fontTools import designspaceLib, varLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen


def master(stem, truetype):
    builder = FontBuilder(1000, isTTF=truetype)
    builder.setupGlyphOrder([".notdef", "I"])
    builder.setupCharacterMap({ord("I"): "I"})
    pens = {name: TTGlyphPen(None) if truetype else T2CharStringPen(None, None) for name in (".notdef", "I")}
    pens["I"].moveTo((100, 0))
    for point in (100, 500), (100 + stem, 500), (100 + stem, 0):
        pens["I"].lineTo(point)
    pens["I"].closePath()
    if truetype:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    else:
        builder.setupCFF("Bar", {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "I": (stem + 200, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bar", "styleName": "Origin"})
    builder.setupOS2()
    builder.setupPost()
    return builder.font


def make(name, low, default, high, instances):
    space = designspaceLib.DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=low, default=default, maximum=high)
    for weight in sorted({low, default, high}):
        stem = round(20 + 160 * (weight - low) / (high - low))
        space.addSourceDescriptor(font=master(stem, name.endswith(".ttf")), location={"Weight": weight})
    for style, weight in instances.items():
        space.addInstanceDescriptor(familyName="Bar", styleName=style, location={"Weight": weight})
    varLib.build(space)[0].save(Path(__file__).with_name(name))


make("named.ttf", 100, 100, 900, {"Thin": 100, "Regular": 500, "Bold": 700})
make("named.otf", 100, 100, 900, {"Thin": 100, "Regular": 400})
make("black.ttf", 100, 900, 900, {})
make("heavy.ttf", 500, 900, 900, {"Black": 900})
make("old.ttf", 0.5, 1, 2.5, {})
