#!/usr/bin/env python3
"""Makes the colour fonts here, with fontTools and Pillow.

In each, U+1F600 is a square of one em that stands on the baseline: red in its top half, and blue below. U+2764 and the
digit 1 are the same square. In paints.ttf, U+1F601 to U+1F604 are squares with other paints."""
import io
import struct
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.otTables import PaintFormat as Paint
from PIL import Image

COLORED = ["face", "linear", "radial", "turned", "masked"]
SHAPES = {"top": (500, 1000), "bottom": (0, 500), "square": (0, 1000)}
RED, BLUE, GREEN = range(3)


def start(outlines):
    names = [".notdef", *COLORED, *SHAPES]
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({0x2764: "face", ord("1"): "face", **{0x1F600 + i: name for i, name in enumerate(COLORED)}})
    if outlines:
        pens = {name: TTGlyphPen(None) for name in names}
        for name, (low, high) in SHAPES.items():
            pens[name].moveTo((0, low))
            for point in (0, high), (1000, high), (1000, low):
                pens[name].lineTo(point)
            pens[name].closePath()
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    builder.setupHorizontalMetrics({name: (1000, 0) for name in names})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Square", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    if not outlines:
        builder.font["maxp"].tableVersion = 0x5000
    return builder


def save(builder, name, **tables):
    for tag, data in tables.items():
        builder.font[tag] = DefaultTable(tag)
        builder.font[tag].data = data
    builder.save(Path(__file__).with_name(name))


def colr(name, glyphs):
    builder = start(True)
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (0, 1, 0, 1)]])
    builder.setupCOLR(glyphs)
    save(builder, name)


def solid(color):
    return {"Format": Paint.PaintSolid, "PaletteIndex": color, "Alpha": 1}


def inside(shape, paint):
    return {"Format": Paint.PaintGlyph, "Glyph": shape, "Paint": paint}


def png(side):
    image = Image.new("RGBA", (side, side), (0, 0, 255, 255))
    image.paste((255, 0, 0, 255), (0, 0, side, side // 2))
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


colr("layers.ttf", {"face": [("square", BLUE), ("top", RED)]})

ramp = {"ColorStop": [(0, RED), (1, BLUE)]}
colr("paints.ttf", {
    "face": {"Format": Paint.PaintColrLayers, "Layers": [inside("square", solid(BLUE)), inside("top", solid(RED))]},
    "linear": inside("square", {"Format": Paint.PaintLinearGradient, "ColorLine": ramp,
                                "x0": 0, "y0": 0, "x1": 1000, "y1": 0, "x2": 0, "y2": 1000}),
    "radial": inside("square", {"Format": Paint.PaintRadialGradient, "ColorLine": ramp,
                                "x0": 500, "y0": 500, "r0": 0, "x1": 500, "y1": 500, "r1": 500}),
    "turned": {"Format": Paint.PaintRotateAroundCenter, "angle": 90, "centerX": 500, "centerY": 500,
               "Paint": {"Format": Paint.PaintColrGlyph, "Glyph": "face"}},
    "masked": {"Format": Paint.PaintComposite, "CompositeMode": "src_in",
               "SourcePaint": inside("square", solid(GREEN)), "BackdropPaint": inside("bottom", solid(RED))},
})

SIDE = 64
image = png(SIDE)
record = struct.pack(">BBbbBI", SIDE, SIDE, 0, SIDE, SIDE, len(image)) + image
line = struct.pack(">bbB9x", SIDE, 0, SIDE)
save(start(False), "cbdt.ttf", CBDT=struct.pack(">HH", 3, 0) + record,
     CBLC=struct.pack(">HHI4I", 3, 0, 1, 56, 24, 1, 0) + line + line + struct.pack(">HHBBBb", 1, 1, SIDE, SIDE, 32, 1) +
     struct.pack(">HHI", 1, 1, 8) + struct.pack(">HHIII", 1, 17, 4, 0, len(record)))

count = 1 + len(COLORED) + len(SHAPES)
first = 4 + 4 * (count + 1)
record = struct.pack(">hh4s", 0, 0, b"png ") + image
offsets = [first, first] + [first + len(record)] * (count - 1)
save(start(True), "sbix.ttf", sbix=struct.pack(f">HHIIHH{count + 1}I", 1, 1, 1, 12, SIDE, 72, *offsets) + record)
