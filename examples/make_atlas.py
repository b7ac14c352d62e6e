#!/usr/bin/env python3
"""Draws and packs the art of the example on atlases, as Aseprite and TexturePacker would write it."""
import json
import math
import plistlib

from make_art import ASSETS, inside, save, smooth

CLEAR = (0, 0, 0, 0)


def disc(x, y, centre_x, centre_y, radius):
    return math.hypot(x - centre_x, y - centre_y) < radius


def robot(stride, bob):
    """Faces right. `stride`, from -1 to 1, swings its limbs."""

    def limb(x, y, top, length, swing):
        along = (top - y) / length
        return 0 <= along <= 1 and abs(x - swing * along) < 0.1

    def shade(x, y):
        raised = y - bob
        layers = [
            (disc(x, raised, 0.2, 0.42, 0.08) or disc(x, raised, 0, 0.84, 0.08), (255, 196, 77)),
            (-0.1 < x < 0.38 and 0.28 < raised < 0.56, (34, 37, 58)),
            (abs(x) < 0.38 and 0.18 < raised < 0.66 or limb(x * 3, raised, 0.8, 0.2, 0), (236, 240, 248)),
            (limb(x, raised, 0.05, 0.42, -0.35 * stride), (236, 240, 248)),
            (abs(x) < 0.28 and -0.45 < raised < 0.14, (77, 171, 247)),
            (limb(x, y, -0.3, 0.7, 0.45 * stride), (180, 190, 214)),
            (limb(x, y, -0.3, 0.7, -0.45 * stride), (120, 132, 164)),
        ]
        return next(((*color, 255) for hit, color in layers if hit), CLEAR)

    return smooth(96, shade)


def side_by_side(pictures):
    return [[pixel for picture in pictures for pixel in picture[y]] for y in range(len(pictures[0]))]


def write_robot():
    walk = [(math.cos(i * math.pi / 4), 0.05 * abs(math.sin(i * math.pi / 4))) for i in range(8)]
    poses = [(0.25, 0), (0.25, -0.03), (0.25, -0.06)] + walk
    save("robot.png", side_by_side([robot(*pose) for pose in poses]))
    frames = [
        {"filename": f"robot {i}", "frame": {"x": 96 * i, "y": 0, "w": 96, "h": 96}, "duration": [400, 120, 300, 70][min(i, 3)]}
        for i in range(len(poses))
    ]
    meta = {
        "image": "robot.png",
        "frameTags": [
            {"name": "idle", "from": 0, "to": 2, "direction": "pingpong"},
            {"name": "walk", "from": 3, "to": 10, "direction": "forward"},
        ],
        "layers": [{"name": "legs", "cels": [{"frame": 3, "data": "step"}, {"frame": 7, "data": "step"}]}],
        "slices": [{"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 96, "h": 96}, "pivot": {"x": 48, "y": 96}}]}],
    }
    lines = ",\n".join(json.dumps(frame) for frame in frames)
    (ASSETS / "robot.json").write_text(f'{{"frames": [\n{lines}\n],\n"meta": {json.dumps(meta)}}}\n')


def coin(turn):
    width = max(abs(math.cos(turn)), 0.15)

    def shade(x, y):
        radius = math.hypot(x / width, y)
        return CLEAR if radius > 0.9 else (224, 150, 40, 255) if 0.55 < radius < 0.68 else (255, 196, 77, 255)

    return smooth(32, shade)


# Each stands on the bottom edge of a square of 128.
PROPS = {
    "pine": [
        ([(0, 0.95), (0.35, 0.2), (0.18, 0.2), (0.5, -0.65), (-0.5, -0.65), (-0.18, 0.2), (-0.35, 0.2)], (70, 170, 110)),
        ([(-0.09, -1), (-0.09, 0), (0.09, 0), (0.09, -1)], (122, 82, 56)),
    ],
    "rock": [
        ([(-0.1, -0.55), (0.25, -0.6), (0.5, -1), (0.1, -1)], (100, 110, 140)),
        ([(-0.5, -1), (-0.35, -0.68), (-0.1, -0.55), (0.1, -1)], (138, 152, 184)),
    ],
    "sign": [
        ([(-0.3, -0.15), (0.25, -0.15), (0.42, -0.32), (0.25, -0.49), (-0.3, -0.49)], (255, 107, 107)),
        ([(-0.05, -1), (-0.05, -0.05), (0.05, -0.05), (0.05, -1)], (150, 105, 74)),
    ],
}


def write_props():
    """Trims each, turns those that are tall, and lays them in a row with two clear pixels between."""
    frames, pieces, x = {}, [], 2
    for name, shapes in PROPS.items():
        whole = smooth(128, lambda x, y: next(((*color, 255) for points, color in shapes if inside(points, x, y)), CLEAR))
        rows = [y for y in range(128) if any(pixel[3] for pixel in whole[y])]
        columns = [x for x in range(128) if any(row[x][3] for row in whole)]
        kept = [row[columns[0] : columns[-1] + 1] for row in whole[rows[0] : rows[-1] + 1]]
        width, height = len(kept[0]), len(kept)
        piece = [list(row) for row in zip(*kept[::-1])] if height > width else kept
        frames[f"{name}.png"] = {
            "textureRect": f"{{{{{x},2}},{{{width},{height}}}}}",
            "textureRotated": height > width,
            "spriteSize": f"{{{width},{height}}}",
            "spriteOffset": f"{{{columns[0] + width / 2 - 64:g},{64 - rows[0] - height / 2:g}}}",
            "spriteSourceSize": "{128,128}",
            "anchor": "{0.5,0}",
        }
        pieces.append((x, piece))
        x += len(piece[0]) + 2

    sheet = [[CLEAR] * x for _ in range(max(len(piece) for _, piece in pieces) + 4)]
    for left, piece in pieces:
        for y, row in enumerate(piece):
            sheet[2 + y][left : left + len(row)] = row
    save("props.png", sheet)
    (ASSETS / "props.plist").write_bytes(plistlib.dumps({"frames": frames, "metadata": {"format": 3, "textureFileName": "props.png"}}))


write_robot()
write_props()
save("coins.png", side_by_side([coin(i * math.pi / 6) for i in range(6)]))
