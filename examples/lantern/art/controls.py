"""The HUD, the skins of the menus, and the touch buttons."""
from effects import flame
from paint import Clip, Clips, Color, Picture, inked, typed
from things import HEART

STAR = typed("""
    ...yY...
    ...yY...
    OyyyYYYy
    .OOyYyy.
    ..OyyO..
    .OOOOyy.
    .Oo..oy.
""")
ARROW = typed("""
    kkkkkkk
    kyYYYyk
    .kOyOk.
    ..kOk..
    ...k...
""")
THUMB = typed("""
    .kkkk.
    kYYYYk
    kyyyYk
    kyyyYk
    kOoOyk
    kOoOyk
    kOOOyk
    kOOOyk
    kooook
    .kkkk.
""")
TICK = typed("""
    .....y
    ....yy
    y..yy.
    yyyy..
    .yy...
""")
LANTERN = typed("""
    .....ww
    ....w..
    ....w..
    .....ww
    ...wwww
    .wwwwww
    .......
    .w.....
    w.....w
    w.....w
    w....ww
    w...www
    w...www
    .w...ww
    .......
    .wwwwww
    .wwwwww
""").doubled()


def box(width: int, height: int, top: Color, side: Color, bottom: Color, fill: Color) -> Picture:
    picture = Picture(width, height)
    picture.rect(1, 2, width - 2, height - 4, side)
    picture.rect(2, 1, width - 4, 1, top)
    picture.rect(2, height - 2, width - 4, 1, bottom)
    picture.rect(2, 2, width - 4, height - 4, fill)
    return picture.outlined()


def panel() -> Picture:
    picture = box(16, 16, "t", "B", "B", "k")
    picture.rect(3, 3, 10, 10, "#241b38")
    corner = typed(".kkk\nkyyT\nkyOk\nkTk.")
    top = Picture(16, 16).put(corner).put(corner.mirrored(), 12)
    return picture.put(top).put(top.flipped())


def touch(size: int, icon: Picture) -> Clip:
    picture, half = Picture(size, size), size / 2
    for inset, color in ((0, "#1a122690"), (1, "#fff6e6d0"), (2, "#2d214090")):
        picture.oval(half, half, half - inset, half - inset, color)
    x, y = (size - icon.width) // 2, (size - icon.height) // 2
    return Clip([picture.put(icon.recolored("w", "k"), x, y + 1).put(icon, x, y)])


def clips() -> Clips:
    jump, pause, knob, arrows = Picture(7, 16), Picture(6, 6, "w"), Picture(20, 20), Picture(18, 36)
    for i in range(7):
        jump.rect(6 - i, i, i + 1, 1, "w")
    for i in range(4):
        arrows.rect(1 + i, 17 - i, 1, 2 + 2 * i, "w")
        arrows.rect(17 - i, 1 + i, 4, 1, "w")
        arrows.rect(17 - i, 34 - i, 4, 1, "w")
    knob.ball(10, 10, 9, 9, "mMMww")
    jump.rect(4, 7, 3, 4, "w")
    jump.rect(4, 12, 3, 1, "w")
    jump.rect(4, 14, 3, 1, "w")
    pause.rect(2, 0, 2, 6, ".")
    pictures = {
        "heart_full": inked(HEART, 10, 10),
        "heart_empty": inked(HEART.recolored("rRpw", "nnNN"), 10, 10),
        "star_full": inked(STAR, 10, 10),
        "star_empty": inked(STAR.recolored("oOyY", "nnNN"), 10, 10),
        "arrow_down": ARROW,
        "panel": panel(),
        "button": box(16, 16, "N", "n", "K", "#352849"),
        "button_focus": box(16, 16, "y", "O", "o", "#7a2840"),
        "button_down": box(16, 16, "B", "o", "O", "q"),
        "slider_track": box(16, 6, "K", "n", "N", "n"),
        "slider_fill": box(16, 6, "y", "O", "o", "O"),
        "slider_thumb": THUMB,
        "check_off": box(10, 10, "m", "m", "m", "K"),
        "check_on": box(10, 10, "t", "t", "t", "q").put(TICK, 2, 2),
    }
    return {name: Clip([picture]) for name, picture in pictures.items()} | {
        "cursor": Clip([flame(6, 8, i / 6).standing(8, 8) for i in range(6)], [90]),
        "touch_base": touch(44, arrows.doubled()),
        "touch_knob": Clip([knob.outlined()]),
        "touch_jump": touch(32, jump.doubled()),
        "touch_attack": touch(32, LANTERN),
        "touch_pause": touch(16, pause),
    }
