#!/usr/bin/python3
"""Makes the game's lettering: leaning capitals, drawn with a round pen on a grid of 4 x 6."""
import math

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from paint import ASSETS

LEAN = 0.18
O = "10 30 41 45 36 16 05 01 10"
P = "00 06 36 45 43 32 02"

# Strokes are separated by commas, and a point is its column and its row.
STROKES = {
    "A": "00 04 26 44 40,02 42", "B": "00 06 36 45 44 33 42 41 30 00,03 33", "C": "45 36 16 05 01 10 30 41",
    "D": "00 06 26 44 42 20 00", "E": "46 06 00 40,03 33", "F": "46 06 00,03 33", "G": "46 16 05 01 10 40 43 23",
    "H": "00 06,40 46,03 43", "I": "00 06", "J": "46 41 30 10 01", "K": "00 06,46 13 40,03 13", "L": "06 00 40",
    "M": "00 06 33 66 60", "N": "00 06 40 46", "O": O, "P": P, "Q": O + ",22 40", "R": P + ",22 40",
    "S": "46 16 05 04 13 33 42 41 30 00", "T": "06 46,26 20", "U": "06 01 10 30 41 46", "V": "06 03 20 43 46",
    "W": "06 00 33 60 66", "X": "06 40,00 46", "Y": "06 05 23 45 46,23 20", "Z": "06 46 00 40",
    "0": O, "1": "15 26 20,00 40", "2": "05 16 36 45 44 01 00 40", "3": "06 36 45 44 33 42 41 30 00,13 33",
    "4": "06 02 42,46 40", "5": "46 06 04 34 43 41 30 00", "6": "36 16 05 01 10 30 41 42 33 03", "7": "06 46 45 10",
    "8": "13 04 05 16 36 45 44 33 13 02 01 10 30 41 42 33", "9": "10 30 41 45 36 16 05 04 13 43",
    ".": "00 00", ",": "11 00", ":": "01 01,04 04", "!": "06 03,00 00", "'": "06 05", "-": "03 33",
    "+": "03 43,21 25", "/": "00 36", "%": "00 56,05 06 16 15 05,40 41 51 50 40", "×": "01 34,04 31",
}


def strokes(letter):
    """Each straight piece of the letter, as the points at its two ends."""
    for stroke in STROKES[letter].split(","):
        points = [(int(column) * 0.9 + int(row) * LEAN, int(row)) for column, row in stroke.split()]
        yield from zip(points, points[1:])


def advance(letter):
    return max(int(point[0]) for point in STROKES[letter].replace(",", " ").split()) * 0.9 + 2.2


def glyph(letter):
    pen = TTGlyphPen(None)
    for a, b in strokes(letter):
        heading = math.atan2(b[1] - a[1], b[0] - a[0])
        ends = [(end, heading + math.pi * (side - i / 6)) for end, side in ((b, 0.5), (a, -0.5)) for i in range(7)]
        points = [(round(x * 100 + 60 + 66 * math.cos(t)), round(y * 100 + 66 + 66 * math.sin(t))) for (x, y), t in ends]
        pen.moveTo(points[0])
        for point in points[1:]:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def main():
    names = {letter: f"uni{ord(letter):04X}" for letter in STROKES}
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph()}
    glyphs |= {name: glyph(letter) for letter, name in names.items()}
    advances = {name: round(advance(letter) * 100) for letter, name in names.items()}

    font = FontBuilder(1000)
    font.updateHead(created=3_000_000_000, modified=3_000_000_000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(c): name for letter, name in names.items() for c in (letter, letter.lower())} | {32: "space"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (advances.get(name, 360), getattr(glyphs[name], "xMin", 0)) for name in glyphs})
    font.setupHorizontalHeader(ascent=960, descent=-230)
    font.setupNameTable({"familyName": "Tradewind", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(ASSETS / "letters.ttf")


if __name__ == "__main__":
    main()
