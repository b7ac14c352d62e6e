"""Smaller props, which tell who lives in each area."""
import math
from random import Random

from buildings import EDGE, THATCH, spoked, timber
from nature import BARK, COLD_BARK, TWILIGHT, crystal, foliage
from paint import Picture, pick, typed

SUNFLOWER = typed("""
    ..O.y..
    .OOyyy.
    oObBByy
    .ObbBy.
    oOdbbOy
    .ooOOO.
    ..o.O..
""")
SHIRT = typed("""
    .t.....t.
    MwwM.Mwww
    MMwwwwwMw
    ..Mwwww..
    ..Mwwww..
    ..MMwww..
    ..mMMMw..
""")
ANCHOR = typed("""
    .........hh
    ........A..
    ........A..
    .........Ah
    .....BttttT
    .....bbbbBB
    ..........h
    ..........h
    ..........h
    ..........A
    .h........A
    .Ah.......A
    AAAh......A
    .aA.......A
    ..AA......A
    ..aAAh...hA
    ....aAAAAAA
    .......aaaA
    ..........a
""").doubled()


def haystack() -> Picture:
    picture, random = Picture(32, 24), Random(4)
    picture.ball(16, 24, 14, 21, THATCH)
    for _ in range(70):
        x, y = random.uniform(3, 29), random.uniform(3, 23)
        color = pick(THATCH, 0.55 + x / 70 - y / 45 + random.uniform(-0.2, 0.2))
        for step in range(3):
            picture.stain(x + (x - 16) * step / 22, y + step, color)
    picture.rect(15, 1, 2, 3, BARK[2])
    return picture.outlined(BARK[1])


def sunflowers() -> Picture:
    picture = Picture(32, 32)
    for x, top in ((6, 10), (15, 1), (25, 7)):
        picture.rect(x, top + 5, 1, 32, "g")
        for y in range(top + 11, 30, 6):
            picture.put(typed("lG.....\ngGG..Gl\n...gGg."), x - 3, y)
        picture.put(SUNFLOWER, x - 3, top)
    return picture


def washing() -> Picture:
    picture = Picture(48, 28)
    picture.line([(3, 3), (14, 6), (32, 6), (44, 3)], "T")
    for x in (1, 44):
        timber(picture, x, 1, 3, 28)
    picture.put(SHIRT, 7, 5).put(SHIRT.recolored("mMw", "UcC"), 33, 5)
    for x, color in enumerate("fFFwwFFwwFF", 19):
        picture.rect(x, 7, 1, 11 + x // 3 % 2, color)
    return picture


def thicket() -> Picture:
    picture = Picture(48, 24)
    foliage(picture, [(20, 13, 12), (35, 18, 10), (10, 21, 8), (24, 23, 8)], TWILIGHT)
    return picture


def log() -> Picture:
    picture, random = Picture(48, 16), Random(1)
    for y, step in enumerate((3, 3, 2, 2, 2, 2, 1, 1, 1, 0), 6):
        picture.rect(random.randint(2, 5), y, 38, 1, COLD_BARK[step])
        picture.rect(random.randint(6, 28), y, 8, 1, COLD_BARK[max(0, step - 1)])
    for radius, color in ((5, BARK[3]), (4, "t"), (2.6, BARK[1]), (1.8, "k")):
        picture.oval(41, 11, radius * 0.8, radius, color)
    for x in range(8, 30):
        picture.rect(x, 5, 1, random.randint(2, 4), TWILIGHT[3])
        picture.dot(x, 5, TWILIGHT[4])
    return picture.outlined(COLD_BARK[0])


def fungus() -> Picture:
    picture = Picture(32, 40)
    for x, top, half in ((13, 1, 12), (24, 20, 7)):
        for y in range(top + 5, 40):
            for dx, color in enumerate("AAhH" if half > 8 else "AhH"):
                picture.dot(x - 2 + dx + round(math.sin((y - top) / 7) * 1.5), y, color)
        cap, height = Picture(32, top + round(half * 0.75)), half * 0.75
        cap.ball(x, top + height, half, height, "uUUccC")
        for u, v in ((-0.55, 0.7), (-0.1, 0.3), (0.2, 0.7), (0.55, 0.5)):
            cap.rect(x + u * half, top + v * height, 2, 1, "C")
        picture.oval(x, cap.height, half - 1, 2, "u")
        picture.put(cap)
    return picture


def mine_cart() -> Picture:
    picture = Picture(32, 24)
    for x, degrees, ramp in ((11, -24, "vVPw"), (21, 28, "vVPw"), (16, 4, "UcCi")):
        crystal(picture, (x, 11), 9, 2, degrees, ramp)
    picture.polygon([(4, 9), (27, 9), (25, 18), (6, 18)], "A")
    picture.rect(3, 8, 26, 2, "h")
    picture.rect(5, 10, 22, 1, "a")
    for x in (9, 15, 21):
        picture.rect(x, 11, 1, 8, "a")
        picture.dot(x + 2, 12, "h")
    for x in (10, 22):
        for radius, color in ((3.6, "K"), (2.6, "B"), (1, "T")):
            picture.oval(x, 20, radius, radius, color)
    return picture.outlined(EDGE)


def cart() -> Picture:
    picture = Picture(48, 28)
    for x in (10, 19, 28):
        picture.ball(x, 8, 5.5, 5, "bBtTT")
    for y in (9, 13):
        timber(picture, 3, y, 32, 4)
    picture.line([(34, 15), (45, 26)], BARK[3], 2)
    spoked(picture, 17, 20, 8, 4, [BARK[0], *BARK[2:], "t"], 0)
    picture.oval(17, 20, 4.5, 4.5, BARK[0])
    for area in ((16, 15, 2, 10), (12, 19, 10, 2)):
        picture.rect(*area, BARK[3])
    return picture.outlined(EDGE)


def anchor() -> Picture:
    return ANCHOR.standing(24, 20).outlined(EDGE)


def life_ring() -> Picture:
    picture = Picture(16, 16)
    for x, y in picture.points():
        u, v = x - 7.5, y - 7.5
        if 3.2 < math.hypot(u, v) < 7:
            picture.dot(x, y, ("rR" if min(abs(u), abs(v)) < 2 else "mM")[u > v - 2])
    return picture.outlined(EDGE)


def painting() -> Picture:
    picture = Picture(32, 24)
    for inset, color in enumerate("BtB", 1):
        picture.rect(inset, inset, 32 - inset * 2, 24 - inset * 2, color)
    for y, color in enumerate("NNNmmmsssTTUUUuu", 4):
        picture.rect(4, y, 24, 1, color)
    picture.oval(22, 12, 2, 2, "y")
    picture.put(typed("...b...\n..Mbw..\n.MMbww.\nMMMbwww\n...b...\ndddddbb\n.ddddd."), 9, 9)
    return picture.outlined(EDGE)
