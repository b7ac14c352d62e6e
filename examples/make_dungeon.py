#!/usr/bin/env python3
"""Draws the dungeon's tiles, and writes its map as Tiled would, for the example of lights. Needs only Python."""
import math
import random

from make_art import ASSETS, save

CLEAR = (0, 0, 0, 0)
dice = random.Random(3)

# A wall, a pillar, a crate, a brazier and a crystal.
PLAN = """
######################################
#........#..................#........#
#..b.....#..................#.....c..#
#........#....o........o....#........#
#....x.......................,..o....#
#............................,.......#
###..#####..................####..####
#........#....o...b....o....#........#
#.....o..#..................#..x.....#
#...c....#..................#.....o..#
#.,,.....#........................,..#
#..,..o.......o........o........c....#
#...........................#.,......#
#........#..................#..o..,,.#
####..#######...#####...#######..#####
#..........#.........x......#........#
#..x.......#................#........#
#.......b..........x.................#
#....o...............x..........o.b..#
#..........#................#........#
#..........#................#........#
######################################
""".split()


def shaded(color, level):
    return (*(max(0, min(255, round(channel * level))) for channel in color), 255)


def floor(variant):
    levels = [dice.uniform(0.9, 1.05) for _ in range(4)]

    def shade(x, y):
        across = (x + y // 8 * 4) % 16
        moss = variant == 3 and math.sin(x * 0.9) + math.cos(y * 0.7 + x * 0.3) + dice.random() > 1.1
        gap = across % 8 == 7 or y % 8 == 7
        level = 0.76 if gap else levels[y // 8 * 2 + across // 8] + 0.05 * (y % 8 == 0) - 0.07 * (dice.random() < 0.08)
        return shaded((150, 205, 140) if moss else (218, 208, 200), level)

    return shade


def wall_top(x, y):
    return shaded((128, 122, 156), 0.85 if (x + y // 4 * 4) % 8 == 0 or y % 4 == 0 else 1 - 0.06 * (dice.random() < 0.1))


def wall_face(x, y):
    if y < 5:
        return wall_top(x, y) if y < 4 else (226, 216, 226, 255)
    return shaded((190, 160, 160), 0.55 if y % 4 == 0 or y == 15 or (x + y // 4 * 4) % 8 == 0 else 1.12 - y * 0.02)


def pillar(x, y):
    out = math.hypot(x - 7.5, y - 7.5)
    return CLEAR if out > 7 else shaded((225, 215, 225), 0.4 if out > 6 else 0.7 if 3.4 < out < 4.4 else 1.1 - (x + y) / 60)


def crate(x, y):
    edge = min(x, y, 15 - x, 15 - y)
    return CLEAR if edge < 1 else shaded((214, 150, 84), 0.4 if edge == 1 else 1 if edge < 4 or x == y else 0.6 if x % 3 == 0 else 0.78)


def brazier(x, y):
    out = math.hypot(x - 7.5, y - 7.5)
    return CLEAR if out > 5.6 else (60, 50, 62, 255) if out > 4.6 else (130, 112, 116, 255) if out > 3.6 else (200, 70, 30, 255)


def crystal(x, y):
    for middle, top, half in ((8, 1, 2.6), (4, 6, 1.8), (12, 7, 1.8)):
        if y < 14 and abs(x + 0.5 - middle) < min(half + 0.8, (y - top + 1) * 0.8):
            rim = y == 13 or abs(x + 0.5 - middle) > min(half, (y - top) * 0.8)
            return (50, 56, 96, 255) if rim else (255, 255, 255, 255) if x < middle else (150, 170, 220, 255)
    return CLEAR


BOX = '<object id="1" x="0" y="0" width="16" height="16"/>'
SHAPES = {4: BOX, 5: BOX, 6: '<object id="1" x="1" y="1" width="14" height="14"><ellipse/></object>',
          7: '<object id="1" x="1" y="1" width="14" height="14"/>'}
TILES = [*map(floor, range(4)), wall_top, wall_face, pillar, crate, brazier, crystal]
COLUMNS, ROWS = len(PLAN[0]), len(PLAN)


def scenery(x, y):
    if PLAN[y][x] == "#":
        return 6 if y + 1 < ROWS and PLAN[y + 1][x] != "#" else 5
    return {"o": 7, "x": 8, "b": 9, "c": 10}.get(PLAN[y][x], 0)


def layer(number, name, tile):
    rows = ",\n".join(",".join(str(tile(x, y)) for x in range(COLUMNS)) for y in range(ROWS))
    return f' <layer id="{number}" name="{name}" width="{COLUMNS}" height="{ROWS}">\n  <data encoding="csv">\n{rows}\n</data>\n </layer>\n'


save("dungeon.png", [[TILES[x // 16](x % 16, y) for x in range(16 * len(TILES))] for y in range(16)])
(ASSETS / "dungeon.tsx").write_text(
    f'<?xml version="1.0" encoding="UTF-8"?>\n<tileset version="1.10" name="dungeon" tilewidth="16" tileheight="16" '
    f'tilecount="{len(TILES)}" columns="{len(TILES)}">\n <image source="dungeon.png" width="{16 * len(TILES)}" height="16"/>\n'
    + "".join(f' <tile id="{number}"><objectgroup>{shape}</objectgroup></tile>\n' for number, shape in SHAPES.items())
    + "</tileset>\n")
(ASSETS / "dungeon.tmx").write_text(
    f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10" orientation="orthogonal" renderorder="right-down" '
    f'width="{COLUMNS}" height="{ROWS}" tilewidth="16" tileheight="16">\n <tileset firstgid="1" source="dungeon.tsx"/>\n'
    + layer(1, "floor", lambda x, y: 4 if PLAN[y][x] == "," else dice.randint(1, 3))
    + layer(2, "walls", scenery)
    + "</map>\n")
