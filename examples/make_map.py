#!/usr/bin/env python3
"""Draws the island's tiles, and writes its tileset and its map as Tiled would. Needs only Python."""
import math
import random

from make_art import ASSETS, save

SIDE, COLUMNS, ROWS = 16, 44, 28
CLEAR = (0, 0, 0, 0)
dice = random.Random(7)

PAINTS = {
    ".": CLEAR, "k": (38, 43, 68), "w": (255, 250, 235), "y": (255, 205, 70), "o": (226, 140, 40), "r": (228, 70, 80),
    "s": (250, 205, 165), "b": (110, 72, 52), "l": (160, 112, 70), "u": (60, 100, 190), ",": (20, 50, 50, 70),
}
HERO = """
................
.....kkkkkk.....
....kyyyyyyk....
...kyyyyyyyyk...
..kkooooooookk..
...kssssssssk...
...kskssssksk...
...kssssssssk...
....kksssskk....
...krrrrrrrrk...
..ksrrrwwrrrsk..
..kkrrrrrrrrkk..
....kuuuuuuk....
...,kuukkuuk,...
...,kbbkkbbk,...
....,,,,,,,,....
""".split()


def speckled(base, speck):
    return lambda x, y: speck if dice.random() < 0.05 else base


def water(phase):
    def shade(x, y):
        crest = y % 8 == 3 + round(math.sin((x + 4 * phase) * math.pi / 8)) and (x + y // 8 * 8 + 2 * phase) % 8 < 4
        return (120, 190, 240) if crest else (62, 140, 214)
    return shade


def coin(half_width):
    def shade(x, y):
        out = math.hypot((x - 7.5) / half_width, (y - 7.5) / 5)
        return CLEAR if out > 1.15 else PAINTS["o"] if out > 0.8 else PAINTS["w" if x < 8 and y == 6 else "y"]
    return shade


def edge(color):
    """Spills over the top of a cell."""
    return lambda x, y: color if y < 2.5 + math.sin(x * math.pi / 4) else CLEAR


def rock(x, y):
    out = math.hypot((x - 7.5) / 7.5, (y - 8.5) / 6.5)
    return CLEAR if out > 1 else (70, 76, 100) if out > 0.84 else (190, 196, 210) if x + y < 14 else (140, 146, 168)


def flowers(x, y):
    for left, top, petals in ((3, 4, "w"), (11, 7, "r"), (6, 12, "w")):
        if abs(x - left) + abs(y - top) <= 1:
            return PAINTS["y" if (x, y) == (left, top) else petals]
    return CLEAR


def trunk(x, y):
    if 6 <= x < 10 and y < 13:
        return PAINTS["b" if x > 7 or y < 4 else "l"]
    return PAINTS[","] if math.hypot((x - 7.5) / 7, (y - 12) / 3) < 1 else CLEAR


def crown(x, y):
    out = math.hypot(x - 7.5, y - 7.5) + dice.random() * 0.7
    return CLEAR if out > 8.3 else (28, 88, 66) if out > 7 else (72, 160, 84) if x + y + dice.random() * 6 < 17 else (44, 124, 74)


def cloud(x, y):
    puffs = ((70, 60, 20), (96, 54, 26), (124, 62, 18), (250, 170, 18), (274, 164, 23), (296, 172, 14))
    return (255, 255, 255, 255) if any(math.hypot(x - a, (y - b) * 1.7) < r for a, b, r in puffs) else CLEAR


def draw(name, width, height, shade):
    save(name, [[(*shade(x, y), 255)[:4] for x in range(width)] for y in range(height)])


SAND_COLOR, GRASS_COLOR = (238, 214, 156), (118, 194, 96)
TILES = [*map(water, range(4)), *map(coin, (5, 3.5, 1.5, 3.5)), speckled(SAND_COLOR, (220, 190, 130)),
         speckled(GRASS_COLOR, (96, 172, 84)), edge(SAND_COLOR), edge(GRASS_COLOR), rock, flowers, trunk, crown,
         lambda x, y: PAINTS[HERO[y][x]]]
WATER, COIN, SAND, GRASS, SAND_EDGE, GRASS_EDGE, ROCK, FLOWERS, TRUNK, CROWN, WALKER = 1, 5, *range(9, 18)
TILES += [lambda x, y: CLEAR] * (-len(TILES) % 4)
draw("island.png", 4 * SIDE, len(TILES) // 4 * SIDE, lambda x, y: TILES[y // SIDE * 4 + x // SIDE](x % SIDE, y % SIDE))
draw("clouds.png", 360, 230, cloud)


def frames(first, milliseconds):
    return "<animation>" + "".join(f'<frame tileid="{first - 1 + i}" duration="{milliseconds}"/>' for i in range(4)) + "</animation>"


def solid(x, y, width, height, shape=""):
    return f'<objectgroup><object id="1" x="{x}" y="{y}" width="{width}" height="{height}">{shape}</object></objectgroup>'


(ASSETS / "island.tsx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="island" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{len(TILES)}" columns="4" objectalignment="center">
 <image source="island.png" width="{4 * SIDE}" height="{len(TILES) // 4 * SIDE}"/>
 <tile id="{WATER - 1}" type="water">{solid(0, 0, 16, 16)}{frames(WATER, 260)}</tile>
 <tile id="{COIN - 1}" type="coin"><properties><property name="worth" type="int" value="10"/></properties>{frames(COIN, 130)}</tile>
 <tile id="{ROCK - 1}" type="rock">{solid(0, 2, 16, 13, "<ellipse/>")}</tile>
 <tile id="{TRUNK - 1}" type="tree">{solid(3, 2, 10, 12)}</tile>
</tileset>
""")


def ground(x, y):
    angle = math.atan2(y - ROWS / 2, x - COLUMNS / 2)
    out = math.hypot((x - COLUMNS / 2) / 18, (y - ROWS / 2) / 10.5) + 0.09 * math.sin(3 * angle) + 0.06 * math.sin(7 * angle)
    pond = math.hypot(x - 27, y - 12)
    return WATER if out > 1 or pond < 1.9 else SAND if out > 0.8 or pond < 3 else GRASS


def fringe(x, y, sides):
    """The edge of a neighbour that is higher, flipped to face it."""
    for across, down, flips in sides:
        if ground(x + across, y + down) > ground(x, y):
            return ground(x + across, y + down) + SAND_EDGE - SAND | flips << 29
    return 0


def layer(number, name, tile, more=""):
    rows = ",\n".join(",".join(str(tile(x, y)) for x in range(COLUMNS)) for y in range(ROWS))
    return f' <layer id="{number}" name="{name}" width="{COLUMNS}" height="{ROWS}"{more}>\n  <data encoding="csv">\n{rows}\n</data>\n </layer>\n'


START = (21, 15)
meadow = [(x, y) for y in range(ROWS) for x in range(COLUMNS) if ground(x, y) == GRASS and math.dist((x, y), START) > 1.5]
dice.shuffle(meadow)
scenery = dict(zip(meadow, [TRUNK] * 26 + [ROCK] * 14 + [FLOWERS] * 36))
objects = [(WALKER, "hero", START)] + [(COIN, "", cell) for cell in meadow[-16:]]

(ASSETS / "island.tmx").write_text(
    f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10" orientation="orthogonal" renderorder="right-down" '
    f'width="{COLUMNS}" height="{ROWS}" tilewidth="{SIDE}" tileheight="{SIDE}">\n <tileset firstgid="1" source="island.tsx"/>\n'
    + layer(1, "ground", ground)
    + layer(2, "level edges", lambda x, y: fringe(x, y, ((0, -1, 0), (0, 1, 2))))
    + layer(3, "upright edges", lambda x, y: fringe(x, y, ((-1, 0, 1), (1, 0, 5))))
    + layer(4, "scenery", lambda x, y: scenery.get((x, y), 0))
    + ' <objectgroup id="5" name="things">\n'
    + "".join(f'  <object id="{i}" name="{name}" gid="{gid}" x="{x * SIDE + 8}" y="{y * SIDE + 8}" width="16" height="16"/>\n'
              for i, (gid, name, (x, y)) in enumerate(objects, 1))
    + " </objectgroup>\n"
    + layer(6, "treetops", lambda x, y: CROWN * (scenery.get((x, y + 1)) == TRUNK), ' offsety="4"')
    + ' <imagelayer id="7" name="clouds" opacity="0.3" parallaxx="1.5" parallaxy="1.5" repeatx="1" repeaty="1">\n'
    '  <image source="clouds.png" width="360" height="230"/>\n </imagelayer>\n</map>\n')
