#!/usr/bin/python3
"""Makes the title's logo and the window's icon."""
import math

from effects import flame
from paint import Picture, pick, strip, typed

LETTERS = strip("""
    WWWWW..... ....WWW..... WWW....WWWW WWWWWWWWWWW WWWWWWWWW. WWWWWWWW...
    .WWW...... ....WWW..... .WWW....WW. WW..WWW..WW .WWW...WW. .WWW..WWW..
    .WWW...... ...WWWWW.... .WWWW...WW. W...WWW...W .WWW....W. .WWW...WWW.
    .WWW...... ...W.WWW.... .WWWWW..WW. ....WWW.... .WWW...... .WWW...WWW.
    .WWW...... ..WW.WWWW... .WWWWWW.WW. ....WWW.... .WWW..W... .WWW...WWW.
    .WWW...... ..WW..WWW... .WW.WWWWWW. ....WWW.... .WWWWWW... .WWW..WWW..
    .WWW...... ..W...WWW... .WW..WWWWW. ....WWW.... .WWW..W... .WWWWWWW...
    .WWW...... .WWWWWWWWW.. .WW...WWWW. ....WWW.... .WWW...... .WWW.WWW...
    .WWW.....W .WW....WWW.. .WW....WWW. ....WWW.... .WWW.....W .WWW..WWW..
    .WWW....WW .WW....WWWW. .WW.....WW. ....WWW.... .WWW....WW .WWW...WWW.
    WWWWWWWWWW WWWW..WWWWWW WWWW....WW. ..WWWWWWW.. WWWWWWWWWW WWWWW..WWWW
""")
LANTERN = typed("""
    .......TT
    ......t..
    ......B..
    .......tT
    .....BtTT
    ...BBtttT
    ..bBBBBtt
    ...BoOOOO
    ..BoOOyyy
    ..BoOyyyy
    ..BOOyyyy
    ..BOyyyyy
    ..BOyyyyy
    ..BOOyyyy
    ..BoOOyyy
    ...BoOOOO
    ...bBBttT
    ..bBBtttT
""").doubled()
FLAME = typed("""
    ...o..
    ..oo..
    ..oRo.
    .ooOo.
    .oOYOo
    oOYwOo
    oOwwYo
    .oYwo.
""")


def enlarged(shape: Picture) -> Picture:
    """Twice the size, with the steps of each diagonal filled in."""
    picture = Picture(shape.width * 2, shape.height * 2)
    for x, y in picture.points():
        u, v, dx, dy = x // 2, y // 2, x % 2 * 2 - 1, y % 2 * 2 - 1
        if shape.has(u, v) or shape.has(u + dx, v) and shape.has(u, v + dy):
            picture.dot(x, y, "W")
    return picture


def logo() -> Picture:
    face, x = Picture(168, 48), 3
    for letter, gap in zip((0, 1, 2, 3, 4, 5, 2), (2, 1, 2, 2, 2, 2, 0)):
        face.put(enlarged(LETTERS[letter]), x, 16)
        x += LETTERS[letter].width * 2 + gap
    lit = Picture(168, 48)
    for x, y in face.points():
        if face.has(x, y):
            color = pick("YyyOOo", (y - 16 + (x + y) % 2 * 0.9) / 23)
            lit.dot(x, y, "w" if not face.has(x, y - 1) else "o" if not face.has(x, y + 1) else color)
    picture = Picture(168, 48)
    for drop, color in ((3, "q"), (2, "r"), (1, "r")):
        picture.put(face.recolored("W", color), 0, drop)
    picture.put(lit).put(flame(10, 14, 0.1), 79, 1)
    for side in (-1, 1):
        picture.line([(84 + side * 7, 45), (84 + side * 60, 45)], "t")
        picture.line([(84 + side * 63, 45), (84 + side * 65, 45)], "B")
    picture.polygon([(81, 45), (84, 43), (87, 45), (84, 47)], "y")
    return picture.outlined()


def icon() -> Picture:
    picture = Picture(32, 32)
    for x, y in picture.points():
        if math.hypot(max(0, abs(x - 15.5) - 10), max(0, abs(y - 15.5) - 10)) < 6:
            picture.dot(x, y, pick("uKqrRo", 1.25 - math.hypot(x - 15.5, y - 17.5) / 16))
    lantern = Picture(32, 32).put(LANTERN, 7, 6).put(FLAME, 13, 14)
    return Picture.of(picture.put(lantern.outlined()).image.resize((192, 192), 0))


if __name__ == "__main__":
    logo().save("logo.png")
    icon().save("../icon.png")
