#!/usr/bin/env python3
"""Draws the platformer's art, and writes its tileset and its map as Tiled would. Needs only Python."""
import math
import random

from make_art import ASSETS, save

SIDE = 16
CLEAR = (0, 0, 0, 0)

# The ground is # and the slopes / \ a b c d. Then: = plank, ~ water, o coin, X crate, S start, F flag, T tree, * flowers,
# and the moving platforms M and L.
LEVEL = r"""
........................................................................
........................................................................
........................................................................
.....................................................o.o.o..........F...
..................................................L....*..T......*......
......................................................######..##########
............o.o.o.....................................######..##########
............=====.........o.o.........................######oo##########
...........................*.T........................##################
.......o.o................#####\.......o..o..o........##################
......=====.......o.......######\.....................##################
.................T........#######\.*..................##################
.T..S.*..X...../###cd..X..###########M..........##....##################
############cd/######################...........########################
#####################################~~~~~~~~~~~########################
#####################################~~~~~~~~~~~########################
#####################################~~~~~~~~~~~########################
""".split()
COLUMNS, ROWS = len(LEVEL[0]), len(LEVEL)

# The height of the ground at a tile's left and right.
GROUND = {"#": (16, 16), "/": (0, 16), "\\": (16, 0), "a": (0, 8), "b": (8, 16), "c": (16, 8), "d": (8, 0)}

PAINTS = {
    ".": CLEAR, "k": (43, 34, 56), "w": (255, 248, 231), "y": (255, 208, 74), "o": (232, 142, 48), "r": (226, 74, 74),
    "d": (164, 48, 66), "b": (104, 66, 52), "l": (186, 130, 76), "t": (222, 170, 104),
    "c": (64, 200, 190), "g": (86, 172, 78), "e": (150, 160, 186), "f": (96, 104, 136), "h": (206, 214, 232),
}


def drawn(text):
    rows = text.split()
    return lambda x, y: PAINTS[rows[y][x]] if y < len(rows) and x < len(rows[y]) else CLEAR


def pixels(shade, width=SIDE, height=SIDE):
    return tuple(tuple((*shade(x, y), 255)[:4] for x in range(width)) for y in range(height))


# ---- The hero, the crate and the moving platform ----

HEAD = """
....k......k....
...kok....kok...
...kookkkkook...
...kooooooook...
..kooooooooook..
..kooookoookok..
..kwoookoookwwk.
..kwwwwwwwwwwkk.
...kkwwwwwwkk...
..kcccccccck....
"""
BODIES = [
    "kkkckoowwok..... kwokooowwook.... kwookoowwokk.... .kooooookok..... ..kkkbbkkbbk.... ....kkkkkkkk....",
    "kcckkoowwokk.... kkkkooowwoobk... kwooooowwokk.... kwooookkkoobk... .kkbbk..kbbbk... ...kk....kkk....",
    ".kkckoowwok..... kwkkoobwwok..... kwooooowwok..... .kookooook...... ..kkkbbbbbk..... .....kkkkkk.....",
    "kcckkoowwokk.... kkkbooowwokk.... kwooooowwok..... kwokbokoook..... .kkkbkkbbbk..... ....k..kkkk.....",
    ".kckkoowwokkbk.. kckbooowwoook... .kkoooowwobbk... kwoooookkkbbk... kwokbbk...kk.... .kk.kk..........",
]


def crate(x, y):
    edge = min(x, y, 15 - x, 15 - y)
    if edge == 0:
        return PAINTS["k"]
    if edge < 3:
        return PAINTS["f" if x in (2, 13) and y in (2, 13) else "t" if y < 2 or x < 2 else "l"]
    return PAINTS["l" if abs(x + y - 15) < 2 else "b"] if edge == 3 or abs(x + y - 15) < 3 or y % 4 == 0 else (150, 98, 62)


def platform(x, y):
    edge = min(x, 47 - x)
    if y > 7 or (edge == 0 and y in (0, 6, 7)) or (edge == 1 and y == 7):
        return CLEAR
    if y in (0, 7) or edge == 0 or (edge == 1 and y == 6):
        return PAINTS["k"]
    return PAINTS["h" if y == 1 else "f" if y == 6 else ("y" if (x + y) % 8 < 4 else "k") if y in (3, 4) and edge > 3 else "e"]


SPRITES = [drawn(HEAD + body) for body in BODIES] + [crate] + [lambda x, y, i=i: platform(x + SIDE * i, y) for i in range(3)]
save("platformer-sprites.png", pixels(lambda x, y: SPRITES[x // SIDE](x % SIDE, y), SIDE * len(SPRITES)))

# ---- Tiles. Each cell is drawn from its neighbours, and cells that look the same share a tile. ----

tiles = []


def tile(shade, more=""):
    entry = (pixels(shade), more)
    if entry not in tiles:
        tiles.append(entry)
    return tiles.index(entry) + 1


def animated(shades, milliseconds, attributes=""):
    first = len(tiles)
    frames = "".join(f'<frame tileid="{first + i}" duration="{milliseconds}"/>' for i in range(len(shades)))
    tiles.extend((pixels(shade), f"{attributes}><animation>{frames}</animation>" if i == 0 else "") for i, shade in enumerate(shades))
    return first + 1


def at(column, row):
    return LEVEL[min(max(row, 0), ROWS - 1)][min(max(column, 0), COLUMNS - 1)]


def is_ground(x, y):
    left, right = GROUND.get(at(x // SIDE, y // SIDE), (0, 0))
    return SIDE - y % SIDE - 0.5 <= left + (right - left) * (x % SIDE + 0.5) / SIDE


dice = random.Random(3)
BLADES = [4, 5, 5, 4, 3, 4, 6, 5, 4, 4, 5, 6, 5, 3, 3, 4]
PEBBLES = [{(x + i, y + j): j for x, y in ((dice.randrange(13), dice.randrange(14)) for _ in range(3)) for i in range(3) for j in range(2)}
           for _ in range(3)]


def soil(column, row):
    pebbles = PEBBLES[(column * 7 + row * 5 + column * row) % 3]

    def shade(x, y):
        left, top = column * SIDE + x, row * SIDE + y
        if not is_ground(left, top):
            return CLEAR
        depth = next((i for i in range(9) if not is_ground(left, top - i - 1)), 9)
        side = next((i for i in range(2) if not is_ground(left - i - 1, top) or not is_ground(left + i + 1, top)), 2)
        if depth < BLADES[x]:
            return (168, 226, 96) if depth == 0 else (104, 190, 80) if depth < BLADES[x] - 1 else (58, 142, 78)
        if depth <= BLADES[x] + 1 or side == 0:
            return (92, 58, 56)
        if (x, y) in pebbles:
            return (122, 78, 60) if pebbles[x, y] else (172, 120, 80)
        return (122, 78, 60) if side == 1 else (142, 94, 66)

    left, right = GROUND[at(column, row)]
    corners = dict.fromkeys([(0, SIDE), (0, SIDE - left), (SIDE, SIDE - right), (SIDE, SIDE)])
    polygon = '><polygon points="' + " ".join(f"{x},{y}" for x, y in corners) + '"/></object>'
    shape = ' width="16" height="16"/>' if left == right else polygon
    return tile(shade, f'><objectgroup><object id="1" x="0" y="0"{shape}</objectgroup>')


def plank(column, row):
    ends = [x for x, step in ((0, -1), (15, 1)) if at(column + step, row) != "="]

    def shade(x, y):
        if y > 5 or (x in ends and y in (0, 5)):
            return PAINTS["b"] if 5 < y < 9 and any(abs(abs(x - end) - 4.5) < 1 for end in ends) else CLEAR
        return PAINTS["b" if y == 5 or x in ends or (x == 15 and y > 0) else "t" if y < 2 else "f" if y == 3 and x in (2, 12) else "l"]

    return tile(shade, ' type="one_way"><objectgroup><object id="1" x="0" y="0" width="16" height="6"/></objectgroup>')


def coin(half_width):
    def shade(x, y):
        out = math.hypot((x - 7.5) / half_width, (y - 7.5) / 4.6)
        return CLEAR if out > 1.15 else PAINTS["o"] if out > 0.8 else PAINTS["w" if x == 7 and 5 < y < 10 else "y"]
    return shade


def wave(phase):
    def shade(x, y):
        depth = y - 3 - round(1.2 * math.sin((x + 4 * phase) * math.pi / 8))
        return CLEAR if depth < 0 else (226, 246, 255) if depth == 0 else (112, 196, 240, 230) if depth < 4 else WATER
    return shade


def flag(phase):
    def shade(x, y):
        if x in (3, 4):
            return PAINTS["y" if y < 2 else "h" if x == 3 else "f"]
        return PAINTS["r" if y < 6 else "d"] if x > 4 and abs(y - 5.5 - math.sin(x / 2 - phase * math.pi / 2) * (x - 4) / 9) < (16 - x) / 3 else CLEAR
    return shade


def tree(x, y):
    """It is 48 x 48."""
    for across, down, radius in ((24, 22, 10), (13, 23, 8), (35, 23, 8), (18, 13, 9), (30, 12, 10)):
        out = math.hypot(x - across, y - down) + 0.7 * math.sin(x * 1.3 + y * 0.9)
        if out < radius:
            light = math.hypot(x - across + 3, y - down + 4) + (x + y) % 2
            return (132, 208, 104) if light < radius * 0.55 else (74, 164, 92) if light < radius * 1.15 else (44, 118, 86)
    if y > 28 and abs(x - 23.5) < 2.6 + max(y - 44, 0):
        return (132, 90, 62) if x < 23 and y > 34 else (92, 58, 56)
    return CLEAR


WATER = (62, 142, 216, 230)
COIN = animated([coin(width) for width in (4.2, 3, 1.3, 3)], 120, ' type="coin"')
WAVE = animated([wave(phase) for phase in range(4)], 200)
FLAG = animated([flag(phase) for phase in range(4)], 140)
FLOWERS = drawn("................ " * 10 + """
..w............. .wyw.......r.... ..w.......ryr... ..g....g...r.... .gg..g.g...g.g.. ..g..g.g...gg...""")


def ground(column, row):
    return soil(column, row) if at(column, row) in GROUND else plank(column, row) if at(column, row) == "=" else 0


def scenery(column, row):
    for across in range(3):
        for down in range(3):
            if at(column + 1 - across, row + 2 - down) == "T":
                return tile(lambda x, y: tree(x + SIDE * across, y + SIDE * down))
    if at(column, row - 1) == "F":
        return tile(lambda x, y: PAINTS["h" if x == 3 else "f"] if x in (3, 4) else CLEAR)
    return tile(FLOWERS) if at(column, row) == "*" else FLAG if at(column, row) == "F" else 0


def water(column, row):
    return 0 if at(column, row) != "~" else tile(lambda x, y: WATER) if at(column, row - 1) == "~" else WAVE


def layer(number, name, cell):
    rows = ",\n".join(",".join(str(cell(x, y)) for x in range(COLUMNS)) for y in range(ROWS))
    return f' <layer id="{number}" name="{name}" width="{COLUMNS}" height="{ROWS}">\n  <data encoding="csv">\n{rows}\n</data>\n </layer>\n'


# ---- The background ----


def ridge(x, *waves):
    return sum(height * math.sin(2 * math.pi * count * x / 320 + count) for count, height in waves)


def mountains(x, y):
    top = 92 + ridge(x, (2, 14), (5, 5)) - abs(ridge(x, (3, 30), (7, 5)))
    if y >= top:
        return (236, 246, 255) if y < 66 + ridge(x, (23, 2), (37, 1.5)) else (146, 186, 226)
    puffs = ((40, 40, 13), (56, 35, 17), (74, 41, 12), (200, 22, 10), (214, 18, 14), (229, 23, 9))
    return (255, 255, 255, 220) if any(math.hypot(x - a, (y - b) * 1.6) < r and y < b + 6 for a, b, r in puffs) else CLEAR


def hills(x, y):
    near, far = 62 + ridge(x, (2, 9), (5, 4)) - abs(ridge(x, (20, 4))), 34 + ridge(x, (1, 9), (3, 10))
    return (92, 168, 150) if y >= near else (124, 190, 184) if y >= far else CLEAR


def backdrop(number, name, shade, top, parallax):
    save(f"platformer-{name}.png", pixels(shade, 320, 220))
    return (f' <imagelayer id="{number}" name="{name}" offsety="{top}" parallaxx="{parallax}" parallaxy="{parallax}" repeatx="1">\n'
            f'  <image source="platformer-{name}.png" width="320" height="220"/>\n </imagelayer>\n')


# ---- The files ----


def thing(number, letter, x, y):
    place = f'id="{number}" x="{x * SIDE + 8}" y="{y * SIDE + 8}"'
    if letter == "o":
        return f'  <object {place} gid="{COIN}" width="16" height="16"/>\n'
    if letter in "SX":
        return f'  <object {place} {"name" if letter == "S" else "type"}="{"start" if letter == "S" else "crate"}"><point/></object>\n'
    points = "16,-4 208,-4" if letter == "M" else "32,12 32,124"
    return f'  <object {place} type="platform"><polyline points="{points}"/></object>\n'


things = [(at(x, y), x, y) for y in range(ROWS) for x in range(COLUMNS) if at(x, y) in "oSXML"]
(ASSETS / "platformer.tmx").write_text(
    f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10" orientation="orthogonal" renderorder="right-down" '
    f'width="{COLUMNS}" height="{ROWS}" tilewidth="{SIDE}" tileheight="{SIDE}" parallaxoriginy="{ROWS * SIDE - 90}">\n'
    ' <tileset firstgid="1" source="platformer.tsx"/>\n'
    + backdrop(1, "mountains", mountains, 84, 0.15)
    + backdrop(2, "hills", hills, 140, 0.4)
    + layer(3, "scenery", scenery)
    + layer(4, "ground", ground)
    + ' <objectgroup id="5" name="things">\n'
    + "".join(thing(i, *entry) for i, entry in enumerate(things, 1))
    + " </objectgroup>\n"
    + layer(6, "water", water)
    + "</map>\n")

WIDE = 12
tiles += [(pixels(lambda x, y: CLEAR), "")] * (-len(tiles) % WIDE)
width, height = WIDE * SIDE, len(tiles) // WIDE * SIDE
save("platformer.png", pixels(lambda x, y: tiles[y // SIDE * WIDE + x // SIDE][0][y % SIDE][x % SIDE], width, height))
(ASSETS / "platformer.tsx").write_text(
    f'<?xml version="1.0" encoding="UTF-8"?>\n<tileset version="1.10" name="platformer" tilewidth="{SIDE}" tileheight="{SIDE}" '
    f'tilecount="{len(tiles)}" columns="{WIDE}" objectalignment="center">\n'
    f' <image source="platformer.png" width="{width}" height="{height}"/>\n'
    + "".join(f' <tile id="{i}"{more}</tile>\n' for i, (_, more) in enumerate(tiles) if more)
    + "</tileset>\n")
