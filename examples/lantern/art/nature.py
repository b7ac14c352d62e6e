"""Trees, bushes, rocks and crystals."""
import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from paint import Picture, Point, Ramp, pick, strip

Clump = tuple[float, float, float]  # a centre and a radius

SUMMER = ["#28304a", "#2c4e4c", "#3f7448", "#6c9c48", "#b0c45c"]
TWILIGHT = ["#182840", "#1c3c4c", "#24545a", "#347464", "#589878"]
BARK = ["#2f2034", "#4a2f3a", "#6c4640", "#96664a"]
COLD_BARK = ["#1d1c32", "#302a42", "#483c50", "#6a5864"]
STONE = ["#352c48", "#524862", "#746a80", "#9c90a0", "#c4b8bc"]
SPRIGS = strip("""
    ..WWW.. ..WW.W. .W.WW.. ...WW..
    WWWWWW. .WWWWWW WWWWWW. .WWWWW.
    .WWWWWW WWWWWW. .WWWWWW WWWWWWW
    WW.WW.. ..WW.WW .WW.W.. W.WW.W.
    ...W... ..W.... .W..... ...W...
""")


def foliage(picture: Picture, clumps: Sequence[Clump], ramp: Ramp) -> None:
    """Each clump is covered in sprigs from the bottom up. A sprig takes the light of its place, and shades the one below."""
    random = Random(len(clumps))
    for x, y, radius in clumps:
        picture.oval(x, y + 1, radius - 1, radius * 0.75, ramp[0])
        for row in range(int(radius * 0.75), -int(radius * 0.75) - 1, -2):
            half = math.sqrt(max(0, 1 - (row / (radius * 0.8)) ** 2)) * (radius - 2)
            count = max(1, round(half / 2.4))
            for i in range(count + 1):
                dx, dy = half * (2 * i / count - 1) + random.uniform(-1.5, 1.5), row + random.uniform(-1, 1)
                light = 0.52 - dy / radius * 0.42 + dx / radius * 0.12 + (x / picture.width - y / picture.height) * 0.3
                light += random.uniform(-0.1, 0.1)
                sprig = random.choice(SPRIGS)
                for drop in (1, 0):
                    picture.put(sprig.recolored("W", [pick(ramp, light - drop / len(ramp))]), x + dx - 3,
                                y + dy - 2 + drop)


def limb(picture: Picture, path: Sequence[Clump], ramp: Ramp) -> None:
    """A trunk or a branch through some points, with a radius at each."""
    for (x0, y0, r0), (x1, y1, r1) in pairwise(path):
        steps = int(math.dist((x0, y0), (x1, y1)) * 2)
        for step in range(steps + 1):
            x, y, radius = (a + (b - a) * step / steps for a, b in ((x0, x1), (y0, y1), (r0, r1)))
            for dx in range(-round(radius), max(1, round(radius))):
                grain = 0.22 * math.sin(dx * 2.1 + math.sin(int(y) * 0.23 + dx) * 1.3) if radius > 2 else 0
                picture.rect(x + dx, y, 1, 1 + (radius > 1), pick(ramp, 0.45 + 0.4 * (dx + 0.5) / radius + grain))


def tree() -> Picture:
    picture = Picture(64, 80)
    limb(picture, [(31, 62, 2.5), (22, 52, 2), (16, 40, 1)], BARK)
    limb(picture, [(32, 58, 2.5), (43, 48, 2), (47, 38, 1)], BARK)
    limb(picture, [(33, 30, 3), (33, 52, 3), (30, 66, 4), (31, 75, 5), (31, 79, 8)], BARK)
    foliage(picture, [(32, 32, 20), (12, 40, 10), (52, 37, 10), (41, 42, 11), (34, 16, 16), (18, 27, 14),
                      (46, 26, 14), (27, 35, 11)], SUMMER)
    return picture


def big_tree() -> Picture:
    picture = Picture(80, 128)
    limb(picture, [(38, 88, 4), (24, 74, 3), (16, 56, 2)], COLD_BARK)
    limb(picture, [(42, 80, 4), (58, 68, 3), (64, 52, 2)], COLD_BARK)
    limb(picture, [(36, 112, 4), (27, 123, 4), (19, 127, 2)], COLD_BARK)
    limb(picture, [(44, 112, 4), (52, 123, 4), (61, 127, 2)], COLD_BARK)
    limb(picture, [(40, 40, 6), (42, 74, 7), (38, 98, 8), (40, 118, 10), (40, 127, 12)], COLD_BARK)
    picture.oval(39, 97, 4, 6, COLD_BARK[3])
    picture.oval(39, 96.5, 3, 5, "k")
    for x in (37, 40):
        picture.dot(x, 96, "y")
    for x, length in ((9, 18), (14, 26), (26, 17), (55, 20), (66, 27), (72, 15)):
        for y in range(56, 56 + length):
            picture.rect(x - (y % 6 == 3), y, 1 + (y % 3 == 0), 1, TWILIGHT[2 + (y % 3 == 0)])
    foliage(picture, [(40, 42, 26), (17, 58, 13), (62, 54, 14), (36, 17, 18), (14, 41, 12), (57, 31, 19), (23, 31, 15),
                      (42, 46, 16)], TWILIGHT)
    return picture


def pine() -> Picture:
    picture, random = Picture(48, 96), Random(3)
    limb(picture, [(24, 60, 2), (24, 91, 3), (24, 95, 5)], COLD_BARK)
    for tier in range(7, -1, -1):
        top, half = tier * 9 + 1, 5 + tier * 2.5
        for x in range(-round(half), round(half) + 1):
            across = abs(x) / half
            start, end = top + across**0.8 * (10 + tier * 0.7), top + 13 + tier - across * 2 + (0, 2, 3,
                                                                                                1)[(abs(x) + tier) % 4]
            streak = random.uniform(-0.1, 0.1)
            for y in range(int(start), int(end) + 1):
                light = 0.12 + (y - top) / (15 + tier) * 0.5 + x / half * 0.22 + streak + (0.35 if tier == 0 else 0)
                picture.dot(24 + x, y, TWILIGHT[0] if y == int(end) else pick(TWILIGHT, light))
    return picture


def dead_tree() -> Picture:
    picture = Picture(48, 64)
    for path in ([(24, 40, 2), (13, 31, 1.6), (10, 20, 1.1), (4, 14, 0.6)], [(10, 22, 0.8), (15, 12, 0.6)],
                 [(28, 30, 2), (38, 25, 1.5),
                  (45, 15, 0.6)], [(38, 25, 0.8), (46, 27, 0.6)], [(27, 18, 1), (21, 9, 0.8), (22, 3, 0.6)],
                 [(37, 2, 0.6), (33, 10, 1.2), (27, 19, 2), (28, 31, 3), (22, 45, 3.5), (23, 58, 4), (23, 63, 7)]):
        limb(picture, path, STONE[:4])
    return picture


def bush() -> Picture:
    picture = Picture(32, 16)
    foliage(picture, [(16, 9, 8), (8, 13, 6), (24, 13, 6)], SUMMER)
    for x, y in ((8, 10), (14, 5), (20, 8), (25, 11), (14, 12)):
        picture.rect(x, y, 2, 1, "F")
        picture.dot(x, y + 1, "f")
    return picture


def facets(width: int, height: int, faces: Sequence[tuple[int, Sequence[Point]]]) -> Picture:
    picture = Picture(width, height)
    for step, corners in faces:
        picture.polygon(corners, STONE[step])
    return picture.outlined(STONE[0])


def rock() -> Picture:
    return facets(32, 20, [(1, [(1, 19), (3, 9), (9, 2), (18, 1), (24, 7), (26, 19)]),
                           (2, [(8, 9), (19, 7), (24, 8), (25, 17), (12, 16)]),
                           (3, [(5, 8), (9, 2), (18, 1), (23, 6), (17, 9)]), (4, [(11, 2), (18, 1), (21, 4), (17, 3)]),
                           (0, [(15, 10), (14, 13), (16, 16), (14, 13)]), (0, [(18, 19), (21, 12), (27, 12), (28, 19)]),
                           (2, [(20, 19), (22, 13), (27, 12), (30, 16), (30, 19)]), (3,
                                                                                     [(22, 14), (27, 12), (29, 15)])])


def stalagmite() -> Picture:
    picture = Picture(16, 32)
    for x, top, half in ((7, 1, 6), (12, 18, 3.4)):
        for y in range(top, 32):
            radius = 0.8 + (half - 0.8) * ((y - top) / (31 - top)) ** 1.2
            for dx in range(-round(radius), round(radius)):
                ring = 0.25 * ((y + abs(dx) // -2) % 7 == 0)
                picture.dot(x + dx, y, pick(["#4e3e70", "#6e5a92", "#9680b4", "#c4b0d8"],
                                            0.55 + 0.45 * (dx + 0.5) / radius - ring))
    return picture.outlined("#382c54")


def crystal(picture: Picture, foot: Point, length: float, half: float, degrees: float, ramp: Ramp) -> None:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    neck = length - half * 1.6
    faces: list[list[Point]] = [
        [(-half - 1, 0), (-half - 1, neck), (0, length + 1), (half + 1, neck), (half + 1, 0)],
        [(-half, 0), (-half, neck), (0, length), (0, 0)],
        [(-half / 3, 0), (-half / 3, neck), (0, length), (half, neck), (half, 0)],
        [(half / 2, neck / 3), (half / 2, neck - 1), (-half / 3, neck), (0, length), (half, neck), (half, neck / 4)]]
    for color, face in zip(ramp, faces):
        picture.polygon([(foot[0] + u * cosine + v * sine, foot[1] + u * sine - v * cosine) for u, v in face], color)


def crystal_big() -> Picture:
    picture = Picture(32, 32)
    for x, length, half, degrees, ramp in ((12, 21, 3, -26, "vVPw"), (19, 22, 3, 24, "UcCi"), (15, 30, 4, -2, "UcCi"),
                                           (10, 11, 2, -48, "UcCi"), (21, 12, 2, 46, "vVPw")):
        crystal(picture, (x, 31), length, half, degrees, ramp)
    for x, radius in ((9, 4), (22, 4), (15, 5)):
        picture.ball(x, 32, radius, 3.5, ["#4e3e70", "#6e5a92", "#9680b4"])
    return picture
