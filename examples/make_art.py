#!/usr/bin/env python3
"""Draws the pictures in assets/. It needs only Python's standard library."""
import math
import pathlib
import struct
import zlib

ASSETS = pathlib.Path(__file__).parent / "assets"


def save(name, rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    raw = b"".join(b"\0" + bytes(value for pixel in row for value in pixel) for row in rows)
    (ASSETS / name).write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(raw, 9)) + chunk(b"IEND", b"")
    )


def smooth(size, shade):
    """Samples shade(x, y), with x and y from -1 to 1 and y up, sixteen times for each pixel."""

    def pixel(column, row):
        samples = [
            shade((column + (i % 4 + 0.5) / 4) / size * 2 - 1, 1 - (row + (i // 4 + 0.5) / 4) / size * 2)
            for i in range(16)
        ]
        alpha = sum(s[3] for s in samples)
        return [round(sum(s[c] * s[3] for s in samples) / (alpha or 1)) for c in range(3)] + [round(alpha / 16)]

    return [[pixel(column, row) for column in range(size)] for row in range(size)]


def inside(points, x, y):
    edges = zip(points, points[1:] + points[:1])
    return sum((ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax) for (ax, ay), (bx, by) in edges) % 2


# The right half of the ship, from front to back.
SHIP = [
    ([(0, 0.52), (0.09, 0.36), (0.11, 0.08), (0, -0.02)], (70, 200, 255)),
    ([(0, 0.96), (0.13, 0.62), (0.23, 0.05), (0.23, -0.52), (0.14, -0.64), (0, -0.64)], (236, 240, 248)),
    ([(0.72, 0.05), (0.80, -0.25), (0.80, -0.72), (0.66, -0.62), (0.66, -0.2)], (255, 122, 61)),
    ([(0.2, 0.22), (0.7, -0.3), (0.7, -0.58), (0.2, -0.42)], (138, 152, 184)),
    ([(0, -0.6), (0.07, -0.6), (0, -0.84)], (255, 244, 190)),
    ([(0, -0.6), (0.14, -0.6), (0, -0.98)], (255, 170, 50)),
]


def ship(x, y):
    light = 1 if x < 0 else 0.82
    return next(((*(c * light for c in color), 255) for points, color in SHIP if inside(points, abs(x), y)), (0, 0, 0, 0))


def glow(x, y):
    return 255, 255, 255, 255 * max(0, 1 - math.hypot(x, y)) ** 2


# Three cells of 8 x 8: a walker, grass and a brick.
TILES = """
..oooo.. gGggGggG bbbdbbbb
.oooooo. gggggggg bBBdbBBB
.fkffkf. egeggege bBBdbBBB
.ffffff. eeeeeeee dddddddd
..ssss.. eeEeeeee bbbbbbbd
.fssssf. eeeeeeEe bBBBBBBd
..s..s.. eEeeeeee bBBBBBBd
..k..k.. eeeeEeee dddddddd
"""
PALETTE = {
    "o": "ff7a3d", "f": "ffd9b0", "k": "22253a", "s": "3d7bff", "g": "58b860", "G": "8fe07a",
    "e": "7a5238", "E": "96694a", "b": "d98b62", "B": "b8664a", "d": "6e3b32",
}


def tile_pixel(key):
    return [*bytes.fromhex(PALETTE[key]), 255] if key in PALETTE else [0, 0, 0, 0]


if __name__ == "__main__":
    save("ship.png", smooth(96, ship))
    save("glow.png", smooth(64, glow))
    save("tiles.png", [[tile_pixel(key) for key in line.replace(" ", "")] for line in TILES.strip().splitlines()])
