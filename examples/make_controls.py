#!/usr/bin/env python3
"""Draws controls.png, the sheet of the example of controls. Needs only Python."""
import math

from make_art import inside, save, smooth

SIDE = 32


def depth(x, y, radius):
    """How many pixels a point is inside a square with round corners, which leaves one pixel free at each edge."""
    across, up = (max(abs(value) * SIDE / 2 - (SIDE / 2 - 1 - radius), 0) for value in (x, y))
    return radius - math.hypot(across, up)


def frame(x, y):
    inward = depth(x, y, 9)
    color = (48, 28, 18) if inward < 1 or 3.5 < inward < 4.5 else (222 + 14 * y, 168 + 24 * y, 78) if inward < 4 else (104, 64, 40)
    return (*color, 255 if inward > 0 else 0)


def well(x, y):
    inward = depth(x, y, 8)
    return (*((176, 126, 62) if inward < 1.5 else (42, 26, 20)), 255 if inward > 0 else 0)


def bar(color):
    def shade(x, y):
        light = 0.45 if 0.45 < y < 0.75 else 0
        return (*((value + (255 - value) * light) * (0.87 + 0.13 * y) for value in color), 255 if depth(x, y, 5) > 0 else 0)

    return shade


def tick(x, y):
    corners = [(-0.65, 0), (-0.42, 0.22), (-0.16, -0.08), (0.46, 0.62), (0.68, 0.4), (-0.16, -0.55)]
    return 150, 232, 96, 255 if inside(corners, x, y) else 0


if __name__ == "__main__":
    cells = [smooth(SIDE, shade) for shade in (frame, well, bar((236, 62, 66)), bar((112, 204, 62)), tick)]
    save("controls.png", [[pixel for cell in cells for pixel in cell[y]] for y in range(SIDE)])
