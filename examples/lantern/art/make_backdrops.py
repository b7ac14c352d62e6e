#!/usr/bin/python3
"""Makes the three parallax layers of each area, and the title's picture."""
import math
from random import Random

from buildings import STRIPE, WHITEWASH, courses
from nature import crystal, foliage
from paint import Color, Picture, Ramp, mix, pick, typed
from scenery import (
    HEIGHT,
    WIDTH,
    cloud,
    crown,
    fir,
    halo,
    hill,
    layer,
    mist,
    moon,
    mountain,
    sea,
    sky,
    stars,
    waves,
)

Layers = tuple[Picture, Picture, Picture]
HUT = typed("""
    .......a...
    ..aaaaaaa..
    .aaaaaaaaa.
    aaaaaaaaaaa
    .AAAAAAAAA.
    .AyAAAAyOA.
    .AOAAaAAAA.
    .AAAAaAAAA.
""")
FAR_BOAT = typed("""
    ...h...
    ..Ahh..
    .AAhhh.
    ...u..y
    uuuuuuu
    .uuuuu.
""")
NIGHT_CLOUD = ("#2c3a6e", "#36487e", "#6480b0")


def meadow() -> Layers:
    back, far, near, random = sky("#4c3f80 #84508e #c8648c #f08878 #ffb878 #ffe2a0", 112), layer(), layer(), Random(1)
    halo(back, 226, 72, (48, 34, 24), "#fff0b0", 0.13)
    back.oval(226, 72, 16, 16, "#fff6cc")
    for x, y, length, height in ((8, 34, 104, 12), (196, 24, 84, 8)):
        cloud(back, x, y, length, height, ("#f8a088", "#b8608e", "#d4769a"))
    for x, y, length, height in ((110, 56, 64, 6), (232, 66, 84, 7), (-14, 68, 70, 6)):
        cloud(back, x, y, length, height, ("#ffe0a0", "#ec8884", "#fca88c"))
    for x, y in ((150, 30), (160, 35), (169, 27)):
        back.put(typed("vv.vv\n..v.."), x, y)
    for x, top in ((150, 80), (20, 74), (262, 86), (78, 62), (205, 92)):
        mountain(far, x, top, "#b06c90", "#dc8c90")
    mist(far, 86, 122, "#e09890")
    ridge = waves(114, (2, 5), (5, 2))
    hill(far, ridge, "#a86888")
    for _ in range(70):
        x = random.randrange(WIDTH)
        if math.sin(x / 17) > -0.2:
            fir(far, x, ridge(x) + 2, random.randint(5, 11), "#a86888")
    mist(far, 120, 150, "#c07c8c")
    ridge = waves(127, (1, 5), (3, 5))
    for x, radius in ((14, 9), (28, 6), (112, 7), (126, 11), (141, 6), (228, 8), (296, 6)):
        near.rect(x - 1, ridge(x) - radius, 2, radius + 2, "#74507c")
        crown(near, x + 1, ridge(x) - radius - 2, radius, "#b07080")
        crown(near, x, ridge(x) - radius - 1, radius, "#74507c")
    for x in (58, 74, 186, 252):
        near.put(HUT.recolored("aA", ("#64446e", "#946484")), x, ridge(x + 5) - 6)
    hill(near, ridge, "#74507c", "#a86c80")
    ridge = waves(148, (2, 4), (5, 2))
    for x in range(0, WIDTH, 11):
        crown(near, x, ridge(x), random.uniform(5, 11), "#58426c")
    hill(near, ridge, "#58426c")
    return back, far, near


def trunks(picture: Picture, places: tuple[int, ...], half: float, color: Color, rim: Color) -> None:
    """Trees whose tops are in the picture, since it slides down as the camera rises."""
    random = Random(places[0])
    for x in places:
        top, lean, size = random.uniform(32, 48), random.uniform(-0.05, 0.05), half * random.uniform(0.7, 1.2)
        for shift, tone in ((1, rim), (0, color)):
            for y in range(int(top), HEIGHT):
                width = size * (1 + max(0, y - 120) ** 2 / 900)
                picture.rect(x + shift + (y - top) * lean + math.sin(y / 19 + x) - width, y, width * 2, 1, tone)
        for _ in range(14):
            mark = random.uniform(top + 20, 140)
            picture.rect(x + (mark - top) * lean + random.uniform(-0.4, 0.6) * size, mark, 1, random.randint(4, 12),
                         mix(color, rim, 0.3))
        for side, drop in ((-1, 0), (1, 9)):
            picture.line([(x, top + 36 + drop), (x + side * half * 4, top + 22 + drop),
                          (x + side * half * 5, top + drop)], color, 3)
        clumps = [(x + u * half, top + v * half, r * half)
                  for u, v, r in ((-5, 1, 4), (5.5, 2.5, 4), (0, -3, 5.5), (-1, 1.5, 3.4), (7, -1, 3))]
        foliage(picture, clumps, [mix(color, "u", 0.35), color, color, mix(color, rim, 0.4), mix(color, rim, 0.8)])


def forest() -> Layers:
    back, far, near, random = sky("#22285a #3c4080 #6a5c9c #b480a4 #eab0a0", 128), layer(), layer(), Random(2)
    stars(back, 50, 56)
    moon(back, 200, 22, 8)
    cloud(back, 180, 44, 100, 8, ("#a478a8", "#5c5496", "#7468a8"))
    for level, color, low, high in ((108, "#8078ac", 14, 30), (128, "#5a6498", 26, 58)):
        ridge = waves(level, (2, 6), (3, 3))
        for x in range(0, WIDTH, low // 2):
            fir(far, x + random.randint(-3, 3), ridge(x) + 4, random.randint(low, high), color)
        hill(far, ridge, color)
        mist(far, level - 12, level + 26, mix(color, "#b0a4c8", 0.4))
    trunks(near, (34, 138, 246), 4.4, "#324470", "#506490")
    ridge = waves(146, (2, 4), (5, 3))
    for x in (84, 100, 190, 296):
        fir(near, x, 150, random.randint(44, 72), "#3c507c")
    for x in range(0, WIDTH, 10):
        crown(near, x, ridge(x), random.uniform(5, 12), "#2a3c60")
    hill(near, ridge, "#2a3c60")
    for _ in range(16):
        near.dot(random.randrange(WIDTH), random.randint(100, 150), "#b8d890")
    return back, far, near


def cavern(picture: Picture, columns: tuple[int, ...], half: float, color: Color, rim: Color, gem: Ramp) -> None:
    """Columns of rock, joined by ledges with stalactites."""
    random, gems = Random(columns[0]), layer(True)
    for x in columns:
        ledge, reach = random.randrange(HEIGHT), random.uniform(2.6, 3.8) * half
        for y in range(HEIGHT):
            away = abs((y - ledge + 90) % HEIGHT - 90) / 90
            width = half * (0.45 + 1.3 * (1 - away) ** 3) + math.sin(y // 3 * 2.1) * 0.9
            picture.rect(x - width + 3 * math.sin(y / HEIGHT * math.tau + x), y, width * 2, 1, color)
        picture.oval(x, ledge, reach, half * 0.6, color)
        for _ in range(11):
            u, size = x + random.uniform(-0.9, 0.9) * reach, random.uniform(0.16, 0.3) * half
            picture.polygon([(u - size, ledge), (u + size, ledge), (u, ledge + size * random.choice((7, 9, 11, -5)))],
                            color)
        for degrees, length in ((-30, 0.7), (28, 0.8), (0, 1.2)):
            crystal(gems, (x + reach * 0.68 + degrees / 12, ledge - half * 0.25), length * half, half / 7, degrees, gem)
    for _ in range(900):
        u, v = random.randrange(WIDTH), random.randrange(HEIGHT)
        for dx in range(random.randint(2, 6)):
            picture.stain(u + dx, v + dx // 4, mix(color, rim, 0.35))
    picture.rim(1, 0, rim)
    picture.rim(0, -1, rim)
    picture.put(gems)


def cave() -> Layers:
    back, far, near = sky("#48508c #4c689c #5888ac #4c689c #48508c", HEIGHT), layer(True), layer(True)
    cavern(far, (0, 50, 116, 178, 236, 290), 7, "#485890", "#5068a0", ("#485890", "#5078a8", "#5888b0", "#68a0c0"))
    middle = layer(True)
    cavern(middle, (21, 88, 146, 208, 268), 10, "#404680", "#4c5c94", ("#404680", "#4a6c9c", "#5488b0", "#6ca8c4"))
    far.put(middle)
    cavern(near, (52, 166, 262), 14, "#37346a", "#504c88", ("#37346a", "#584898", "#7058b0", "#9078c8"))
    return back, far, near


def crag(picture: Picture, left: int, right: int, top: int, ramp: Ramp, foot: int = HEIGHT, light: int = 1) -> None:
    """A stack of rock, lit from the right, or with a `light` of -1 from the left. The ramp holds three steps of rock and then its turf."""
    random, shape = Random(left), Picture(picture.width, HEIGHT, wrap_x=picture.wrap_x)
    low = high = left + (right - left) * 0.6
    for y in range(top, foot):
        if y < top + 8:
            shoulder = math.sqrt((y - top + 1) / 8) * (right - left)
            low, high = left + (right - left - shoulder) * 0.6, right - (right - left - shoulder) * 0.4
        elif random.random() < 0.4:
            low, high = low - random.uniform(-0.8, 2.6), high + random.uniform(-0.8, 2.2)
        shape.rect(low, y, high - low + 1, 1, ramp[0])
    for _ in range(int((high - low) * (foot - top) / 70)):
        across, level = random.random() ** 0.6, random.uniform(top, foot)
        start = low + (across if light > 0 else 1 - across) * (high - low)
        width, height = random.randint(3, 8), random.randint(5, 14)
        for dx in range(width):
            for dy in range(height - (width - dx) * 3 // 2):
                shape.stain(start + dx, level + dy, ramp[2] if dy == 0 and across > 0.5 else ramp[1])
    shape.rim(light, 0, ramp[2])
    for x in range(left - 5, right + 5):
        surface = next((y for y in range(top, top + 9) if shape.has(x, y)), HEIGHT)
        for y in range(surface, surface + random.randint(2, 4)):
            shape.stain(x, y, ramp[3])
    picture.put(shape)


def cliffs() -> Layers:
    back, far, near = sky("#12163a #1c2654 #2c4078 #5478a8", 98), layer(), layer()
    stars(back, 130, 84)
    moon(back, 232, 34, 14)
    for x, y, length, height in ((14, 44, 96, 10), (236, 52, 90, 7), (120, 72, 80, 6), (-20, 84, 90, 6)):
        cloud(back, x, y, length, height, NIGHT_CLOUD)
    sea(back, 96, "#345488 #243c70 #1a2854", 232)
    for x, y in ((104, 94), (142, 97), (292, 93)):
        back.put(FAR_BOAT, x, y)
    for left, right, top in ((30, 62, 82), (78, 84, 94), (176, 186, 89), (280, 284, 99)):
        crag(far, left, right, top, ("#2a3a6c", "#32467a", "#486498", "#3c608c"), 109)
        far.rect(left - 12, 109, right - left + 24, 1, "#7c9cc4")
        far.rect(left - 6, 111, right - left + 10, 1, "#2a3a6c")
    for left, right, top in ((6, 22, 116), (120, 140, 104), (156, 162, 138), (250, 262, 134)):
        crag(near, left, right, top, ("#202c58", "#293868", "#40588c", "#2c4c6c"))
    fir(near, 128, 107, 20, "#1c304e")
    fir(near, 136, 107, 13, "#1c304e")
    swell = waves(171, (8, 1.4), (13, 0.8))
    hill(near, swell, "#1a2854", "#5c80b0")
    return back, far, near


def tower() -> Layers:
    back, far, near = sky("#283878 #385498 #5480b8", HEIGHT), layer(True), layer(True)
    stars(back, 150, HEIGHT)
    moon(back, 84, 56, 11)
    courses(far, [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], ["#322e54", "#3a365e", "#403c68", "#4a4674"], 16,
            6)
    for x, y in ((80, 44), (240, 44), (124, 128), (284, 128)):
        for radius, color in ((18, "#201c38"), (17, "#605c88"), (14, "#201c38"), (12, ".")):
            far.oval(x, y, radius, radius, color)
            far.rect(x - radius, y, radius * 2, 22 + radius, color)
        for area in ((x - 1, y - 12, 2, 46), (x - 12, y + 2, 24, 1), (x - 12, y + 18, 24, 1)):
            far.rect(*area, "#201c38")
        far.rect(x - 20, y + 35, 40, 2, "#706c98")
    wood = ("#2c2038", "#483044", "#64444c")
    for x in (0, 160):
        for side in (-1, 1):
            near.line([(x, 46), (x + side * 34, 12)], wood[0], 6)
            near.line([(x, 45), (x + side * 34, 11)], wood[1], 3)
        for left, width, color in ((-6, 12, wood[0]), (-4, 9, wood[1]), (4, 1, wood[2])):
            near.rect(x + left, 0, width, HEIGHT, color)
        for y in range(20, HEIGHT, 23):
            near.rect(x - 2 + y % 5, y, 1, 12, wood[0])
        for y in range(14, 60 + x // 4, 5):
            near.put(typed(".K.\nK.K\nK.K\n.K.\n.K."), x + 52, y)
    for top, height, color in ((6, 10, wood[0]), (7, 7, wood[1]), (7, 1, wood[2])):
        near.rect(0, top, WIDTH, height, color)
    return back, far, near


def summit() -> Layers:
    """The top of the lighthouse, above the clouds."""
    back, far, near, random = sky("#0c1028 #12223e #1c3c54 #35687a", 140), layer(), layer(), Random(6)
    stars(back, 170, 110)
    moon(back, 232, 52, 27)
    for x, y, length, height in ((-10, 46, 110, 11), (226, 76, 110, 8), (70, 84, 100, 7)):
        cloud(back, x, y, length, height, ("#1c3450", "#24425c", "#5c8c9c"))
    for level, body, rim in ((116, "#44708a", "#7ca8b4"), (130, "#365874", "#5c8c9c"), (146, "#28405e", "#44708a")):
        for x in random.sample(range(0, WIDTH, 16), 20):
            radius = random.uniform(9, 17)
            top = level + 6 * math.sin(x / WIDTH * math.tau * 2 + level) + random.uniform(0, 5)
            far.oval(x + 1, top - 1, radius, radius * 0.6, rim)
            far.oval(x, top + 1, radius, radius * 0.6, mix(body, rim, 0.35))
            far.oval(x - 1, top + 4, radius + 1, radius * 0.6, body)
        far.rect(0, level + 10, WIDTH, HEIGHT, body)
    for x in range(0, WIDTH, 8):
        near.rect(x, 128, 1, HEIGHT, "K")
    for x in range(0, WIDTH, 40):
        near.rect(x - 1, 122, 3, HEIGHT, "K")
        near.rect(x + 1, 122, 1, HEIGHT, "n")
        near.ball(x + 0.5, 121.5, 2.5, 2.5, "KKnN")
    for y, color in ((126, "N"), (127, "K"), (128, "K"), (133, "K")):
        near.rect(0, y, WIDTH, 1, color)
    return back, far, near


LAMP_ROOM = typed("""
    ..........h..........
    ..........A..........
    .........aAh.........
    .......qqqrrrR.......
    .....qqqqqrrrRRr.....
    ....qqqqqqrrrrRRr....
    ...kkkkkkKKKKKKnnn...
    .....kuuKuuUKUcK.....
    .....kuuKuUUKcUK.....
    .....kuuKAhAKUUK.....
    .....kuuKAhAKUUK.....
    .....kuuKaAaKUuK.....
    .aaaaaaaaaAAAAAhhhhA.
    .a.a.kuaKuaaKAuK.A.A.
    .a.a.kuaKuaaKAuK.A.A.
    kkkkkkKKKKKaaaaAAAAAh
    ..kkkkkkkKKKKKKaaaa..
    ....kkkkkkkKKKKKK....
""").mirrored()


def title() -> Picture:
    picture = sky("#12143a #1e2256 #38347a #70488c #c86c88 #f4a484", 124)
    stars(picture, 140, 84)
    moon(picture, 206, 84, 9)
    cloud(picture, 232, 78, 96, 9, ("#9c5c90", "#463a7c", "#68569a"))
    cloud(picture, -16, 96, 92, 8, ("#e88c88", "#74488a", "#945896"))
    cloud(picture, 128, 108, 70, 4, ("#ffc094", "#b0648c", "#cc7890"))
    sea(picture, 120, "#845488 #3c3874 #22285a #161a40", 206)
    picture.polygon([(0, 119), (0, 112), (12, 110), (26, 114), (38, 115), (52, 119)], "#54407c")
    rock = ("#1c1a3a", "#2c2850", "#5c4c7c", "#345c64")
    for left, right, top, foot in ((278, 340, 96, 150), (230, 282, 101, 154), (218, 232, 130, 158),
                                   (246, 270, 142, 166),
                                   (284, 340, 140, HEIGHT), (192, 196, 158, 166)):
        cape = Picture(WIDTH, HEIGHT)
        crag(cape, left, right, top, rock, foot, -1)
        picture.put(cape)
        for row, reach in ((0, 12), (2, 6)):
            for x in range(left - reach - (foot - top) // 6, right + reach, 9):
                picture.rect(x + row * 2, foot + row - x % 2, 7 - row, 1, "#8c94c4" if row == 0 else "#4c5490")
    picture.oval(262, 106, 22, 3.5, rock[3])
    for y in range(56, 105):
        half = 6.5 + (y - 56) * 0.085
        for x in range(-round(half), round(half) + 1):
            ramp = STRIPE if (y - 56 - (abs(x) < half * 0.6)) // 10 % 2 else WHITEWASH
            picture.dot(256 + x, y, mix(pick(ramp, 0.85 - abs(x / half + 0.55) * 0.55), "u", 0.3))
    picture.put(LAMP_ROOM, 246, 39)
    for x, y, height in ((254, 69, 4), (257, 81, 4), (254, 98, 7)):
        picture.rect(x, y, 2 + (height > 4), height, "k")
    picture.put(HUT.recolored("aA", ("#3c2444", "#605c8c")), 268, 97)
    for x, height in ((298, 17), (307, 25), (316, 20)):
        fir(picture, x, 99, height, "#1a2440")
    return picture


def main() -> None:
    for area in (meadow, forest, cave, cliffs, tower, summit):
        for name, picture in zip(("sky", "far", "near"), area()):
            picture.save(f"backdrops/{area.__name__}_{name}.png")
    title().save("backdrops/title.png")


if __name__ == "__main__":
    main()
