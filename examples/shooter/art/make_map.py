#!/usr/bin/python3
"""Makes the level as Tiled saves one: islands.tmx and its two tilesets.

Each corner of the grid has a height, which is about its distance from the shore in tiles. A tile is
drawn from its four corners alone, so any two that share an edge meet without a seam."""
import base64
import zlib

from paint import *

TILE, COLUMNS, ROWS = 32, 18, 330
SWELL = 6  # tiles, after which the sea's pattern repeats
FRAMES = 8
random = np.random.default_rng(7)

# Column, row from the bottom, and radius. Those that touch run together.
ISLANDS = [
    (2, 7, 4.2), (4, 3, 3), (17, 17, 4), (15, 21, 2.2), (3, 30, 2.4), (14, 42, 3.4), (17, 46, 4), (1, 56, 4.5), (4, 61, 3.2),
    (10, 74, 2.8), (16, 86, 4), (2, 92, 3.2), (15, 91, 3), (0, 112, 5), (2, 119, 4.2), (18, 116, 4.5), (17, 124, 4.5),
    (1, 127, 4), (9, 144, 4), (5, 149, 5), (13, 151, 5.5), (8, 157, 6), (1, 160, 4), (15, 162, 4.5), (10, 166, 3.6),
    (3, 182, 2.2), (14, 190, 2.6), (7, 199, 1.7), (17, 210, 4.6), (1, 216, 4.4), (16, 218, 3.4), (2, 224, 4), (9, 238, 3.4),
    (1, 250, 4.5), (17, 252, 4.8), (3, 257, 3.6), (15, 259, 3.4), (5, 274, 1.8), (14, 279, 1.5),
]

# What comes when the top of the screen reaches a row: (row, column, class). A formation mirrors itself
# when it starts in the right half. Forts and boats stand where they are put.
WAVES = [
    (29, 8, "vee"), (33, 4, "swoop"), (37, 14, "swoop"), (42, 9, "guns"), (43, 14, "fort"), (47, 5, "vee"), (51, 13, "vee"),
    (55, 9, "gyro"), (60, 4, "fort"), (62, 13, "snake"), (67, 5, "snake"), (68, 15, "boat"), (74, 10, "fort"),
    (74, 4, "gyro"), (76, 14, "gyro"), (82, 5, "rockets"), (84, 3, "loop"), (88, 15, "fort"), (90, 15, "loop"), (92, 3, "fort"),
    (97, 9, "bomber"), (104, 5, "guns"), (106, 12, "shield"), (108, 4, "darts"), (112, 14, "darts"), (114, 8, "boat"), (119, 3, "fort"),
    (119, 14, "swoop"), (121, 10, "boat"), (122, 6, "repair"), (124, 15, "fort"), (124, 4, "swoop"), (129, 8, "boat"), (130, 13, "guns"),
    (133, 4, "gyro"), (133, 14, "gyro"), (138, 9, "vee"), (144, 9, "fort"), (144, 3, "loop"), (149, 4, "fort"),
    (151, 14, "fort"), (152, 14, "snake"), (157, 8, "fort"), (157, 4, "repair"), (160, 4, "darts"), (162, 14, "fort"),
    (165, 9, "fort"), (168, 5, "bomber"), (174, 13, "bomber"), (182, 9, "rockets"), (185, 4, "snake"), (185, 14, "snake"),
    (190, 14, "fort"), (191, 5, "boat"), (192, 4, "darts"), (195, 14, "darts"), (199, 12, "boat"), (199, 3, "gyro"),
    (200, 9, "gyro"), (201, 15, "gyro"), (205, 13, "guns"), (208, 6, "shield"), (210, 15, "fort"), (210, 3, "loop"), (213, 15, "loop"),
    (216, 3, "fort"), (218, 9, "boat"), (220, 9, "bomber"), (224, 3, "fort"), (227, 10, "repair"), (226, 4, "swoop"), (229, 14, "swoop"),
    (233, 13, "guns"), (235, 5, "vee"), (237, 13, "vee"), (238, 9, "fort"), (241, 4, "darts"), (243, 14, "darts"),
    (247, 4, "gyro"), (247, 14, "gyro"), (250, 3, "fort"), (252, 15, "fort"), (253, 9, "boat"), (254, 4, "snake"),
    (257, 4, "fort"), (259, 14, "fort"), (261, 4, "bomber"), (263, 14, "bomber"), (273, 6, "repair"), (276, 12, "guns"),
    (277, 3, "loop"), (277, 15, "loop"), (292, 9, "manta"),
]

# The weather from a row on: (row, name, the colours laid over the top and the bottom of the screen, whether it rains).
SKIES = [
    (25.6, "The shallows", "#20fff3d6", "#00fff3d6", False),
    (103, "Sunset strait", "#5cff4a58", "#4c7a1fb4", False),
    (196, "The squall", "#900c0a2e", "#7014184a", True),
]


def ripples(x, y, period, seed, most=3, time=0):
    """Noise from about -1 to 1 that repeats after `period`, and after a `time` of 1."""
    waves, total = np.random.default_rng(seed), 0
    for _ in range(10):
        (a, b), phase, speed = waves.integers(-most, most + 1, 2), waves.random(), waves.choice((-1, 1))
        total += np.sin(2 * np.pi * ((a * x + b * y) / period + phase + speed * time)) / max(np.hypot(a, b), 1) ** 0.5
    return total / 3


def heights():
    x, y = np.meshgrid(np.arange(COLUMNS + 1), np.arange(ROWS, -1, -1))
    land = np.log(sum(np.exp(1.2 * (r - np.hypot(x - cx, y - cy))) for cx, cy, r in ISLANDS)) / 1.2
    return land + 0.6 * ripples(x, y, 29, 3, 6)


class Tileset:
    def __init__(self, name, size, first):
        self.name, self.size, self.first, self.images, self.ids, self.animations = name, size, first, [], {}, []

    def add(self, key, draw, frames=1):
        """The id of the tile for `key`, which is drawn when it is first asked for, or 0 if it is empty."""
        if key not in self.ids:
            images = [draw(frame / frames).image() for frame in range(frames)]
            index, moves = len(self.images), any(image != images[0] for image in images)
            self.ids[key] = self.first + index if moves or images[0].getchannel("A").getbbox() else 0
            self.images += images if moves else images[:1] if self.ids[key] else []
            if moves:
                steps = "".join(f'<frame tileid="{index + i}" duration="170"/>' for i in range(frames))
                self.animations.append(f'  <tile id="{index}"><animation>{steps}</animation></tile>\n')
        return self.ids[key]

    def write(self, columns):
        rows = -(-len(self.images) // columns)
        sheet = Image.new("RGBA", (columns * self.size, rows * self.size))
        for i, image in enumerate(self.images):
            sheet.paste(image, (i % columns * self.size, i // columns * self.size))
        save(sheet, f"{self.name}.png")
        return (f' <tileset firstgid="{self.first}" name="{self.name}" tilewidth="{self.size}" tileheight="{self.size}" '
                f'tilecount="{rows * columns}" columns="{columns}">\n'
                f'  <image source="{self.name}.png" width="{sheet.width}" height="{sheet.height}"/>\n'
                f'{"".join(self.animations)} </tileset>\n')


def sea(column, row, time):
    p = Picture(TILE, TILE, 1)
    x, y, period = p.x + column * TILE, p.y - row * TILE, SWELL * TILE
    swell = ripples(x, y * 2, period, 11, 4) + 0.25 * ripples(x, y * 2, period, 12, 5, time)
    p.lay(mix(DEEP, SEA, 0.45 + 0.13 * np.clip(swell * 7, -1, 1)), np.ones(x.shape))

    # Small crests, each of which rises, runs a little way and sinks.
    crests = np.random.default_rng(2)
    for i in range(16):
        (across, along), age = (np.array(divmod(i, 4)) + crests.random(2) * 0.8) * period / 4, (time + crests.random()) % 1
        u, v = (x - across - 6 * age) % period - 16, (y - along) % period - 16
        length = crests.uniform(8, 13)
        crest = abs(v - 3.5 * np.exp(-abs(u) / 4)) - 1.1 * (1 - (u / length) ** 2)
        p.lay(SHOAL, p.cover(crest) * np.sin(np.pi * age) ** 2 * 0.45)
    return p


def slope(corners, roughness):
    """A blank tile, and the height of each of its pixels, in pixels."""
    p = Picture(TILE, TILE, 1)
    u, v = p.x / TILE + 0.5, 0.5 - p.y / TILE
    a, b, c, d = corners
    return p, TILE * ((a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v) + roughness * ripples(p.x, p.y, TILE, 5, 2)


def shallows(color, opacity):
    def draw(corners, time):
        p, height = slope(corners, 1)
        p.lay(color, p.cover(-height, 4) * opacity)
        return p

    return draw


def shore(corners, time):
    p, height = slope(corners, 0.9)
    tide = 2 * np.sin(2 * np.pi * time)
    p.lay(WHITE, p.cover(abs(height + 19 - 13 * time) - 0.9) * np.sin(np.pi * time) * 0.55)
    p.lay(WHITE, p.cover(-height - 5 + tide) * 0.85)
    p.lay(mix(DUNE, SAND, p.cover(6 - height, 1)), p.cover(-height + tide * 0.6))
    return p


def meadow(color, rim):
    def draw(corners, time):
        p, height = slope(corners, 2.2)
        tufts = np.clip((ripples(p.x, p.y, TILE, 9, 5) - 0.6) * 5, 0, 1) * 0.25
        p.lay(mix(rim, mix(color, rim, tufts), p.cover(3 - height)), p.cover(-height))
        return p

    return draw


def decoration(kind, seed):
    """Each stands a little off the middle of its tile, which hides the grid."""
    p, chance = Picture(64, 64, 1), np.random.default_rng(seed)
    dx, dy, angle, size = *chance.uniform(-9, 7, 2), chance.uniform(0, 360), chance.uniform(0.8, 1.1)
    put = lambda shape, fall=0: lambda x, y: turned(shape, angle)((x - dx - fall) / size, (y + dy + fall) / size) * size
    shape, color, marks, fall = {
        "palm": (around(oval(0, 9, 3.2, 8.5), 7), mix(LEAF, GRASS, 0.3), [(disc(0, 0, 2.2), WOOD)], 6),
        "tree": (union(disc(0, 0, 11), around(disc(0, 10, 6.5), 7)), mix(FOREST, LEAF, chance.uniform(0.1, 0.9)), [], 5),
        "rock": (union(box(0, 0, 7, 5.5, 4), disc(9, 6, 3.5)), rgb("9a9aa8"), [], 2),
        "hut": (box(0, 0, 11, 8, 1), rgb("d98a56"), [(box(0, 0, 5, 0.6), WOOD)], 4),
    }[kind]
    if kind == "rock":
        p.flat(lambda x, y: put(shape)(x, y) - 3, WHITE, 0.6)
    p.flat(put(shape, fall), INK, 0.22, 1)
    ink = color * 0.55
    p.part(put(shape), color, 8, [(put(mark), paint) for mark, paint in marks], line=0.8, lift=0, gloss=0, ink=ink)
    return p


def choose_decoration(height, column, row):
    if any(kind in ("fort", "boat") and np.hypot(column - x, ROWS - row - y) < 1.3 for y, x, kind in WAVES):
        return None
    luck = random.random()
    if height > 2.2:
        return "tree" if luck < 0.75 else None
    if height > 0.55:
        return "palm" if luck < 0.3 else "hut" if luck < 0.36 and height > 1.2 else None
    return "rock" if -1.4 < height < -0.5 and luck < 0.07 else None


def main():
    land, ground, props = heights(), Tileset("ground", TILE, 1), Tileset("props", 64, 10001)

    def contour(name, level, draw, frames=1, low=-0.75):
        steps = np.clip(np.floor((land - level) * 2) / 2 + 0.25, low, 0.75)

        def tile(column, row):
            corners = tuple(steps[row:row + 2, column:column + 2].flat)
            return ground.add((name, corners), lambda time: draw(corners, time), frames)

        return name, tile

    def water(column, row):
        at = column % SWELL, row % SWELL
        return ground.add(at, lambda time: sea(*at, time), FRAMES)

    def prop(column, row):
        """It is two tiles wide and high, so its middle is on its cell's top right corner."""
        key = choose_decoration(land[row, column + 1], column + 1, row), int(random.integers(8))
        return props.add(key, lambda time: decoration(*key)) if key[0] else 0

    layers = [("sea", water), contour("lagoon", -2.1, shallows(LAGOON, 0.6)), contour("shoal", -1, shallows(SHOAL, 0.7)),
              contour("shore", 0, shore, FRAMES), contour("grass", 0.9, meadow(GRASS, LEAF)),
              contour("forest", 2.1, meadow(LEAF, FOREST)), ("props", prop)]
    text = ""
    for number, (name, tile) in enumerate(layers, 1):
        ids = np.array([tile(column, row) for row in range(ROWS) for column in range(COLUMNS)], "<u4")
        data = base64.b64encode(zlib.compress(ids.tobytes(), 9)).decode()
        text += (f' <layer id="{number}" name="{name}" width="{COLUMNS}" height="{ROWS}">\n'
                 f'  <data encoding="base64" compression="zlib">{data}</data>\n </layer>\n')
    text += f' <objectgroup id="{len(layers) + 1}" name="waves">\n'
    for number, (row, column, kind) in enumerate(WAVES, 1):
        text += f'  <object id="{number}" type="{kind}" x="{column * TILE}" y="{(ROWS - row) * TILE}"><point/></object>\n'
    for number, (row, name, top, bottom, storm) in enumerate(SKIES, len(WAVES) + 1):
        text += (f'  <object id="{number}" name="{name}" type="sky" x="0" y="{round((ROWS - row) * TILE)}">\n   <properties>\n'
                 f'    <property name="bottom" type="color" value="{bottom}"/>\n'
                 f'    <property name="storm" type="bool" value="{str(storm).lower()}"/>\n'
                 f'    <property name="top" type="color" value="{top}"/>\n   </properties>\n   <point/>\n  </object>\n')

    (ASSETS / "islands.tmx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{COLUMNS}" height="{ROWS}" '
        f'tilewidth="{TILE}" tileheight="{TILE}" nextlayerid="{len(layers) + 2}" nextobjectid="{len(WAVES + SKIES) + 1}">\n'
        f"{ground.write(48)}{props.write(8)}{text} </objectgroup>\n</map>\n")


main()
