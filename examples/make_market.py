#!/usr/bin/env python3
"""Draws market.png and market.json, the atlas of the example of dialogue. Needs only Python."""
import json
import math

from make_art import ASSETS, inside, save, smooth

INK = (38, 24, 40)
GOLD = (255, 200, 84)
BRASS = (196, 132, 56)
WOOD = (134, 82, 54)
STEEL = (214, 226, 240)
CREAM = (255, 238, 206)


def oval(cx, cy, rx, ry=None):
    return lambda x, y: ((x - cx) / rx) ** 2 + ((y - cy) / (ry or rx)) ** 2 < 1


def box(left, bottom, right, top, radius=0.0):
    cx, cy, rx, ry = (left + right) / 2, (bottom + top) / 2, (right - left) / 2 - radius, (top - bottom) / 2 - radius
    return lambda x, y: math.hypot(max(abs(x - cx) - rx, 0), max(abs(y - cy) - ry, 0)) <= radius


def polygon(*numbers):
    points = list(zip(numbers[::2], numbers[1::2]))
    return lambda x, y: inside(points, x, y)


def both(a, b):
    return lambda x, y: a(x, y) and b(x, y)


def mirrored(shape):
    return lambda x, y: shape(abs(x), y)


def draw(size, layers, degrees=0):
    """Layers go from back to front."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def shade(x, y):
        x, y = x * cosine - y * sine, x * sine + y * cosine
        return next(((*color, 255) for shape, color in reversed(layers) if shape(x, y)), (0, 0, 0, 0))

    return smooth(size, shade)


def frame(edge, rim, middle):
    return draw(48, [(box(-1, -1, 1, 1, 0.42), INK), (box(-0.93, -0.93, 0.93, 0.93, 0.36), edge),
                     (box(-0.82, -0.82, 0.82, 0.82, 0.27), rim), (box(-0.74, -0.74, 0.74, 0.74, 0.2), middle)])


def plate(edge, middle):
    return draw(24, [(box(-1, -1, 1, 1, 0.6), edge), (box(-0.88, -0.8, 0.88, 0.88, 0.5), middle)])


OWL = [
    (mirrored(oval(0.56, -0.42, 0.24, 0.5)), (104, 64, 56)),
    (oval(0, -0.4, 0.62, 0.62), (150, 98, 70)),
    (oval(0, -0.52, 0.42, 0.46), CREAM),
    *[(mirrored(polygon(x - 0.07, y, x, y - 0.08, x + 0.07, y, x, y - 0.03)), (214, 170, 124))
      for x, y in [(0, -0.5), (0.22, -0.5), (0.11, -0.66), (0, -0.8), (0.22, -0.78)]],
    (mirrored(polygon(0.25, 0.55, 0.72, 0.8, 0.62, 0.25)), (104, 64, 56)),
    (box(-0.56, -0.32, 0.56, -0.05, 0.13), (206, 66, 78)),
    (polygon(0.22, -0.2, 0.44, -0.2, 0.5, -0.68, 0.38, -0.6, 0.27, -0.7), (176, 48, 68)),
    (oval(0, 0.22, 0.68, 0.44), (168, 112, 78)),
    (mirrored(oval(0.27, 0.2, 0.31)), CREAM),
    (mirrored(oval(0.27, 0.21, 0.225)), BRASS),
    (mirrored(oval(0.27, 0.21, 0.195)), (255, 252, 240)),
    (mirrored(oval(0.25, 0.2, 0.135)), (255, 170, 50)),
    (mirrored(oval(0.25, 0.2, 0.09)), INK),
    (lambda x, y: oval(0.29, 0.25, 0.035)(x, y) or oval(-0.21, 0.25, 0.035)(x, y), (255, 255, 255)),
    (polygon(-0.08, 0.08, 0, 0.14, 0.08, 0.08, 0, -0.12), (240, 150, 50)),
    (polygon(-0.26, 0.58, -0.19, 0.93, 0.19, 0.93, 0.26, 0.58), (96, 72, 176)),
    (box(-0.28, 0.56, 0.28, 0.67, 0.04), GOLD),
    (mirrored(oval(0.24, -0.94, 0.15, 0.055)), (240, 150, 50)),
]

FLASK = oval(0, -0.3, 0.52)
GEM = polygon(-0.85, 0.25, -0.45, 0.7, 0.45, 0.7, 0.85, 0.25, 0, -0.82)
SHIELD = mirrored(polygon(-0.01, 0.9, 0.72, 0.64, 0.68, -0.1, 0.42, -0.58, -0.01, -0.92))

IMAGES = {
    "owl": draw(208, OWL),
    "sword": draw(56, [(polygon(-0.17, -0.4, -0.17, 0.9, 0, 1.22, 0.17, 0.9, 0.17, -0.4), STEEL),
                       (polygon(0, -0.4, 0, 1.22, 0.17, 0.9, 0.17, -0.4), (150, 170, 200)), (box(-0.1, -1, 0.1, -0.4), WOOD),
                       (box(-0.46, -0.56, 0.46, -0.36, 0.1), GOLD), (oval(0, -1.02, 0.16), GOLD)], 45),
    "shield": draw(56, [(SHIELD, STEEL), (lambda x, y: SHIELD(x * 1.22, y * 1.22), (70, 130, 220)),
                        (lambda x, y: x > 0 and SHIELD(x * 1.22, y * 1.22), (50, 98, 186)),
                        (polygon(0, 0.42, 0.26, 0.04, 0, -0.34, -0.26, 0.04), GOLD)]),
    "potion": draw(56, [(box(-0.17, 0.6, 0.17, 0.92, 0.06), WOOD), (oval(0, -0.3, 0.62), STEEL), (box(-0.22, 0.1, 0.22, 0.66), STEEL),
                        (FLASK, (150, 170, 200)), (both(FLASK, lambda x, y: y < -0.08), (244, 76, 110)),
                        (oval(-0.24, -0.3, 0.08, 0.14), (255, 200, 210))]),
    "gem": draw(56, [(GEM, (46, 180, 150)), (both(GEM, lambda x, y: y > 0.25), (110, 236, 200)),
                     (polygon(-0.35, 0.25, 0.35, 0.25, 0, -0.82), (72, 210, 176)), (polygon(-0.35, 0.25, 0, 0.7, 0.35, 0.25), (200, 255, 236))]),
    "key": draw(56, [(lambda x, y: 0.2 < math.hypot(x, y - 0.62) < 0.44, GOLD), (box(-0.1, -1.05, 0.1, 0.25, 0.05), GOLD),
                     (box(0, -1, 0.42, -0.82), BRASS), (box(0, -0.68, 0.32, -0.5), BRASS), (box(-0.1, -1.05, 0.1, -0.4, 0.05), GOLD)], -45),
    "lantern": draw(56, [(lambda x, y: 0.14 < math.hypot(x, y - 0.7) < 0.24, BRASS), (oval(0, -0.1, 0.66, 0.6), (240, 104, 60)),
                         (oval(0, -0.1, 0.46, 0.6), (255, 160, 70)), (oval(0, -0.1, 0.2, 0.6), (255, 224, 140)),
                         (box(-0.32, 0.42, 0.32, 0.58, 0.05), BRASS), (box(-0.32, -0.8, 0.32, -0.62, 0.05), BRASS)]),
    "coin": draw(56, [(oval(0, 0, 0.86), BRASS), (oval(0, 0.04, 0.76), GOLD), (oval(0, 0.04, 0.54), (236, 168, 60)),
                      (polygon(0, 0.42, 0.28, 0.04, 0, -0.34, -0.28, 0.04), CREAM)]),
    "panel": frame(BRASS, (88, 52, 48), (46, 34, 62)),
    "scroll": frame(WOOD, (226, 192, 140), (250, 232, 196)),
    "slot": plate((84, 64, 104), (30, 22, 44)),
    "row": plate((30, 22, 44), (68, 52, 92)),
    "ribbon": plate(INK, (176, 48, 68)),
}


def main():
    """The owl is at the left, and the rest are in cells beside it."""
    sheet = [[[0, 0, 0, 0]] * 452 for _ in range(212)]
    frames = {}
    for i, (name, rows) in enumerate(IMAGES.items()):
        x, y = (2, 2) if i == 0 else (214 + (i - 1) % 4 * 60, 2 + (i - 1) // 4 * 60)
        for j, row in enumerate(rows):
            sheet[y + j][x:x + len(row)] = row
        frames[name] = {"frame": {"x": x, "y": y, "w": len(rows), "h": len(rows)}}
    save("market.png", sheet)
    (ASSETS / "market.json").write_text(json.dumps({"frames": frames, "meta": {"image": "market.png"}}) + "\n")


main()
