"""Houses, ruins and furniture."""
import math
from collections.abc import Sequence
from random import Random

from nature import BARK, STONE, SUMMER, TWILIGHT, foliage
from paint import Picture, Point, Ramp, mix, pick, typed

PLASTER = ["#8c6470", "#c09684", "#e2c09c"]
TILES = ["#4a2440", "#70344a", "#984a50", "#c06c5c"]
SLATE = ["#2a2848", "#3c4064", "#545e84", "#7884a4"]
THATCH = ["#66403a", "#96613f", "#c08c4c", "#e4bc6c"]
WHITEWASH = ["#4a507c", "#7078a0", "#a0a8c4", "#ccd2e0", "#ecf0f0"]
STRIPE = ["#3c2444", "#5c2c4c", "#883c54", "#b05460", "#cc746c"]
EDGE = "#2a1c30"


def courses(picture: Picture, corners: Sequence[Point], ramp: Ramp, width: int, height: int) -> None:
    """Fills a polygon with staggered rows of stones or roof tiles."""
    area = Picture(picture.width, picture.height)
    area.polygon(corners, "W")
    for x, y in area.points():
        if area.has(x, y):
            column, u = divmod(x + y // height % 2 * width // 2, width)
            luck, v = Random(column * 91 + y // height * 17).random(), y % height
            step = 2 if luck > 0.3 else 1
            if v == height - 1 or u == 0 and v > 0:
                step -= 1
            elif v == 0 and luck > 0.6 and u > 1:
                step += 1
            picture.dot(x, y, ramp[step])


def timber(picture: Picture, x: int, y: int, width: int, height: int) -> None:
    picture.rect(x, y, width, height, BARK[1])
    picture.rect(x + 1, y, width - 1, height - 1, BARK[2])
    if min(width, height) > 2:
        picture.rect(*((x + 1, y, width - 1, 1) if width > height else (x + width - 1, y, 1, height)), BARK[3])


def lit_window(picture: Picture, x: int, y: int, shutters: bool = True) -> None:
    picture.rect(x - 1, y - 1, 9, 11, BARK[0])
    for row, color in enumerate("oOOOyyyYy"):
        picture.rect(x, y + row, 7, 1, color)
    picture.rect(x + 3, y, 1, 9, BARK[2])
    picture.rect(x, y + 4, 7, 1, BARK[2])
    picture.rect(x - 2, y + 9, 11, 1, "t")
    if shutters:
        for left in (x - 4, x + 8):
            picture.put(typed("\n".join(["ggg", "eeg"] * 5)), left, y - 1)
        picture.put(typed("GfGGFGRGf\ngGgRgGgGg\nbBBBBBBBB"), x - 1, y + 8)


def doorway(picture: Picture, x: int, bottom: int, height: int = 21) -> None:
    for grow, color in ((2, STONE[3]), (1, BARK[0]), (0, BARK[2])):
        picture.oval(x + 6, bottom - height + 6, 6 + grow, 6 + grow, color)
        picture.rect(x - grow, bottom - height + 6, 12 + grow * 2, height - 6, color)
    for dx in (2, 5, 8):
        picture.rect(x + dx, bottom - height + 2, 1, height, BARK[1])
    for y in (bottom - 5, bottom - height + 7):
        picture.rect(x, y, 7, 1, "K")
    picture.rect(x + 9, bottom - 10, 2, 2, "O")


def plaster(picture: Picture, x: int, y: int, width: int, height: int) -> None:
    random = Random(width)
    picture.rect(x, y, width, height, PLASTER[2])
    for _ in range(width // 3):
        picture.rect(x + random.randrange(width - 3), y + random.randrange(height), random.choice((2, 3)), 1,
                     mix(PLASTER[1], PLASTER[2], 0.5))
    picture.rect(x, y, width, 5, PLASTER[1])
    picture.rect(x, y, width, 2, PLASTER[0])


def gable(picture: Picture, x: int, top: int, half: int, ramp: Ramp) -> None:
    picture.polygon([(x - half, top + half), (x, top), (x + half, top + half)], PLASTER[2])
    for drop, color in enumerate((ramp[3], ramp[2], ramp[2], ramp[0], BARK[2], PLASTER[0], PLASTER[1], PLASTER[1]), -2):
        reach = half + 2 - max(0, drop - 1) * 2
        picture.line([(x - reach, top + reach + drop), (x, top + drop), (x + reach, top + reach + drop)], color)


def house() -> Picture:
    picture = Picture(80, 72)
    plaster(picture, 7, 38, 66, 34)
    courses(picture, [(7, 64), (72, 64), (72, 71), (7, 71)], STONE, 7, 4)
    for x in (7, 37, 70):
        timber(picture, x, 38, 3, 26)
    timber(picture, 7, 62, 66, 2)
    courses(picture, [(16, 3), (24, 3), (24, 20), (16, 20)], STONE, 5, 3)
    picture.rect(15, 1, 11, 2, STONE[3])
    courses(picture, [(1, 38), (12, 12), (67, 12), (78, 38)], TILES, 5, 4)
    picture.rect(11, 11, 58, 2, TILES[3])
    picture.rect(1, 38, 78, 1, TILES[0])
    gable(picture, 54, 17, 20, TILES)
    timber(picture, 36, 38, 37, 3)
    lit_window(picture, 51, 27, False)
    lit_window(picture, 20, 48)
    doorway(picture, 49, 72, 23)
    foliage(picture, [(71, 61, 5), (70, 68, 7)], SUMMER[1:])
    return picture.outlined(EDGE)


def cottage() -> Picture:
    picture, random = Picture(64, 56), Random(5)
    plaster(picture, 7, 28, 50, 28)
    courses(picture, [(7, 51), (56, 51), (56, 55), (7, 55)], STONE, 6, 4)
    for x in (7, 54):
        timber(picture, x, 28, 3, 23)
    courses(picture, [(43, 2), (50, 2), (50, 16), (43, 16)], STONE, 4, 3)
    picture.rect(42, 1, 10, 2, STONE[3])
    for top, bottom in ((19, 29), (12, 21), (6, 13)):
        for x in range(1, 63):
            streak, end = random.uniform(-0.14, 0.14), bottom + random.choice((0, 0, 1))
            for y in range(top, end + 1):
                if abs(x - 31.5) < 16 + 15 * math.sqrt((y - 6) / 24):
                    light = 0.25 + (y - top) * 0.05 + x / 240 + streak + (top == 6) * 0.2
                    picture.dot(x, y, THATCH[0] if y == end else pick(THATCH, light))
    doorway(picture, 15, 56)
    lit_window(picture, 38, 37)
    foliage(picture, [(7, 52, 6)], SUMMER[1:])
    return picture.outlined(EDGE)


def spoked(picture: Picture, x: int, y: int, radius: float, count: int, ramp: Ramp, teeth: int) -> None:
    """A wheel with spokes, and with teeth or paddles around it."""
    wheel = Picture(picture.width, picture.height)
    for column, row in wheel.points():
        u, v = column + 0.5 - x, row + 0.5 - y
        reach, angle = math.hypot(u, v), math.atan2(v, u)
        spoke = abs(math.sin(angle * count / 2)) * reach < count * 0.6
        ring = reach > radius - 7 and (reach < radius - 3 or math.cos(angle * teeth) > 0.1)
        if 1.5 < reach < radius and (reach < 4 or ring or spoke and reach < radius - 4):
            wheel.dot(column, row, ramp[2])
    wheel.rim(0, 1, ramp[1])
    wheel.rim(0, -1, ramp[3])
    picture.put(wheel.outlined(ramp[0]))


def mill() -> Picture:
    picture = Picture(80, 96)
    plaster(picture, 7, 33, 50, 30)
    courses(picture, [(9, 62), (54, 62), (55, 95), (8, 95)], STONE, 8, 5)
    gable(picture, 32, 4, 28, SLATE)
    for x in (7, 19, 42, 54):
        timber(picture, x, 33, 3, 28)
    for start, end in (((10, 58), (18, 37)), ((53, 58), (45, 37))):
        picture.line([start, end], BARK[2], 2)
    for y in (32, 60):
        timber(picture, 6, y, 52, 3)
    picture.rect(9, 63, 46, 2, STONE[0])
    lit_window(picture, 29, 18, False)
    lit_window(picture, 29, 43)
    doorway(picture, 16, 96, 23)
    spoked(picture, 57, 74, 22, 8, BARK, 16)
    foliage(picture, [(8, 82, 4), (7, 91, 6)], TWILIGHT[1:])
    return picture.outlined(EDGE)


def well() -> Picture:
    picture = Picture(32, 32)
    for x in (5, 24):
        timber(picture, x, 8, 3, 15)
    timber(picture, 3, 11, 27, 2)
    picture.put(typed("tTtTt\n..t..\n..t..\nAhhhH\naAAAh\n.aAA."), 14, 11)
    courses(picture, [(1, 8), (6, 1), (25, 1), (30, 8)], TILES, 4, 3)
    courses(picture, [(4, 22), (27, 22), (27, 31), (4, 31)], STONE, 6, 4)
    picture.rect(3, 21, 26, 2, STONE[3])
    picture.rect(3, 23, 26, 1, STONE[0])
    return picture.outlined(EDGE)


def fence() -> Picture:
    picture = Picture(32, 16)
    for y in (6, 11):
        timber(picture, 0, y, 32, 2)
    for x, top in ((2, 3), (10, 2), (18, 4), (26, 2)):
        timber(picture, x, top + 1, 4, 16)
        picture.rect(x + 1, top, 2, 1, "t")
        picture.dot(x + 2, 6, BARK[0])
    return picture


def mine_frame() -> Picture:
    picture = Picture(48, 48)
    for start, end in (((7, 17), (18, 6)), ((40, 17), (29, 6))):
        picture.line([start, end], BARK[2], 3)
    for x in (4, 39):
        timber(picture, x, 4, 5, 45)
        for y in (16, 40):
            picture.put(typed("AhhHh\naaAaA"), x, y)
    timber(picture, 1, 1, 46, 6)
    for x, y in ((10, 3), (22, 4), (33, 3)):
        picture.rect(x, y, 6, 1, BARK[1])
    picture.put(typed("..A..\n..a..\n..A..\n.aAh.\naOyOA\nayYyA\naOyOA\n.aAA."), 22, 7)
    return picture.recolored(BARK, "dbBt").outlined(EDGE)


def ruin() -> Picture:
    picture = Picture(48, 48)
    courses(picture,
            [(2, 47), (3, 10), (9, 10), (9, 5), (16, 5), (16, 1), (29, 1), (29, 5), (35, 5), (35, 15), (41, 15),
                      (41, 30), (46, 30), (46, 47)], STONE, 8, 5)
    for radius, color in ((12, STONE[0]), (11, STONE[3]), (8, ".")):
        picture.oval(22, 24, radius, radius, color)
        picture.rect(22 - radius, 24, radius * 2, 24, color)
    for degrees in range(0, 181, 30):
        u, v = math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
        picture.line([(22 + u * 8.6, 24 + v * 8.6), (22 + u * 11, 24 + v * 11)], STONE[1])
    for x, y in ((x, y) for x in (11, 30) for y in (30, 36, 42)):
        picture.rect(x, y, 3, 1, STONE[1])
    foliage(picture, [(7, 12, 6), (5, 19, 4), (13, 7, 4), (40, 44, 6)], TWILIGHT[1:])
    return picture.outlined(EDGE)


def barrel() -> Picture:
    picture = Picture(16, 16)
    for y in range(1, 16):
        half = 6 if 3 < y < 13 else 5
        for x in range(-half, half):
            ramp = "aaAAhA" if y in (3, 4, 12, 13) else "bBBttt" if y == 1 else "ddbbBb" if x % 3 == 0 else "dbBBtB"
            picture.dot(8 + x, y, ramp[(x + half) * 3 // half])
    return picture.outlined(EDGE)


def shelf() -> Picture:
    picture, random = Picture(32, 32), Random(2)
    picture.rect(2, 2, 28, 30, BARK[0])
    for y in (11, 20, 29):
        x = 5
        while x < 25:
            width, height, color = random.choice((2, 2, 3)), random.randint(5, 7), random.choice("rUgBvN")
            picture.rect(x, y - height, width, height, color)
            picture.rect(x, y - height, 1, height, mix(color, "k", 0.35))
            picture.rect(x + 1, y - height + 1, width - 1, 1, "t")
            x += width + (3 if random.random() < 0.15 else 0)
        timber(picture, 2, y, 28, 2)
    for x in (2, 27):
        timber(picture, x, 2, 3, 31)
    timber(picture, 1, 1, 30, 3)
    return picture.outlined(EDGE)


def window() -> Picture:
    picture = Picture(32, 48)
    for x, y in picture.points():
        reach = math.hypot(x - 15.5, min(0, y - 15.5))
        if reach < 11 and y < 43:
            picture.dot(x, y, pick(["#222a55", "#2a3c74", "#34508a", "#4470a4"], y / 44 + (x + y) % 2 * 0.04))
        elif reach < 15 and y < 43:
            joint = y % 6 == 4 if y > 15 else math.atan2(15.5 - y, abs(x - 15.5)) * 13 % 6 > 5
            picture.dot(x, y, STONE[0] if joint or reach < 12 else STONE[2 if x > 15 else 1])
    for x, y in ((21, 12), (9, 13), (12, 24), (22, 27), (8, 30)):
        picture.dot(x, y, "C")
    for area in ((15, 5, 2, 38), (5, 20, 22, 1), (5, 32, 22, 1)):
        picture.rect(*area, "K")
    for y, step in enumerate((3, 2, 1), 43):
        picture.rect(1, y, 30, 1, STONE[step])
    return picture.outlined(EDGE)


def gear() -> Picture:
    picture = Picture(32, 32)
    spoked(picture, 16, 16, 15, 4, "dbBt", 12)
    return picture


def banner() -> Picture:
    picture = Picture(16, 32)
    picture.polygon([(2, 2), (13, 2), (13, 30), (8, 25), (7, 25), (2, 30)], "U")
    picture.rim(0, 1, "t")
    picture.rect(2, 2, 12, 2, "u")
    picture.rect(3, 4, 1, 23, "u")
    picture.put(typed("...y..\n..yy..\n..yyO.\n.OyyO.\nOyYYyO\nOyYYyO\n.OyyO.\n......\ntttttt\n.tttt."), 5, 9)
    picture.put(typed("tBBBBBBBBBBBBt"), 1, 1)
    return picture.outlined(EDGE)


def lighthouse_base() -> Picture:
    picture = Picture(96, 224)
    for x, y in picture.points():
        half = 21 + y * 0.09 + (3 if y > 202 else 0)
        u = (x - 47.5) / half
        if abs(u) <= 1:
            row = y - round(math.sqrt(1 - u * u) * 3)
            column, along = divmod(math.asin(u) * 4 + row // 5 % 2 * 0.5, 1)
            light = 0.95 - abs(u - 0.45) * 0.62 + Random(int(column) * 31 + row // 5).uniform(-0.08, 0.08)
            ramp = STONE if y > 202 else STRIPE if (row + 6) // 35 % 2 else WHITEWASH
            joint = row % 5 == 4 or along < 0.1
            picture.dot(x, y, mix(mix(pick(ramp, light), ramp[0], 0.28 * joint), "u", 0.22))
    picture.rect(5, 202, 86, 1, STONE[4])
    for x, y in ((38, 44), (52, 82), (36, 116), (52, 150)):
        picture.put(typed("..mmmm..\n.mkkkkm.\nmkuuUUkm\n" + "mkuuUckm\nmkuuUUkm\n" * 3 + "mkkkkkkm\nMMMMMMMM"), x, y)
    foliage(picture, [(10, 202, 5), (13, 210, 7), (9, 219, 8), (85, 219, 8)], TWILIGHT[1:])
    return picture.outlined(EDGE)
