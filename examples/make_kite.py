#!/usr/bin/env python3
"""Draws kite.png, the sheet of the example of meshes. Needs only Python."""
import math

from make_art import inside, save, smooth

CLEAR = (255, 255, 255, 0)
WHITE = (255, 255, 255, 255)


def kite(x, y):
    cross = 0.3
    edge = abs(x) / 0.72 + (y - cross) / (0.97 - cross if y > cross else -0.97 - cross)
    if edge > 1:
        return CLEAR
    if edge > 0.93 or abs(x) < 0.018 or abs(y - cross) < 0.018:
        return 255, 246, 228, 255
    colors = [(255, 92, 108), (255, 196, 77)] if (x > 0) == (y > cross) else [(56, 150, 240), (92, 220, 200)]
    return (*colors[edge < 0.5], 255)


def wave(x, y):
    top = 0.93 - 0.3 * (1 - ((1 + math.cos(math.pi * x)) / 2) ** 1.7)
    level = 255 if y > top - 0.045 else 205 + 22 * (y - top)
    return level, level, level, 255 if y < top else 0


def ring(x, y):
    turn = math.atan2(x, y) / math.tau % 1
    color = (255, 230 - 130 * turn, 110 + 20 * turn)
    return (*color, 255 if 0.66 < math.hypot(x, y) < 0.96 and 0.06 < turn * 12 % 1 < 0.94 else 0)


def heart(x, y):
    x, y = x * 1.22, y * 1.22 + 0.12
    color = (255, 215, 220) if math.hypot(x + 0.55, y - 0.55) < 0.17 else (255, 84 + 30 * y, 112 + 20 * y)
    return (*color, 255 if (x * x + y * y - 1) ** 3 < x * x * y**3 else 0)


def cord(x, y):
    strand = (x + y * 0.8) % 2 - 1
    level = (1 - 0.5 * strand**2) * (1 - 0.2 * y * y)
    return 255 * level, 226 * level, 176 * level, 255 if abs(y) < 0.86 - 0.2 * strand**2 else 0


def boat(x, y):
    if inside([(-0.9, -0.35), (0.95, -0.25), (0.6, -0.85), (-0.7, -0.85)], x, y):
        return (255, 236, 210, 255) if y > -0.43 + 0.054 * x else (150, 62, 72, 255)
    if inside([(-0.55, -0.4), (-0.5, 0.1), (0.05, 0.1), (0.2, -0.4)], x, y):
        return (255, 205, 100, 255) if -0.2 < y < 0 and (x + 0.42) % 0.26 < 0.16 and -0.42 < x < 0.02 else (62, 48, 88, 255)
    return (62, 48, 88, 255) if abs(x - 0.5) < 0.03 and -0.3 < y < 0.3 else (62, 48, 88, 0)


if __name__ == "__main__":
    sheet = [[CLEAR] * 352 for _ in range(224)]
    for left, top, size, shade in [(0, 0, 160, kite), (160, 0, 128, wave), (160, 128, 96, ring), (256, 128, 96, boat),
                                   (288, 0, 64, heart), (288, 64, 16, cord)]:
        for y, row in enumerate(smooth(size, shade)):
            sheet[top + y][left : left + size] = row
    save("kite.png", sheet)
