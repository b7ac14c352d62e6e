"""Pickups, and the things that the hero uses."""
import math

from effects import flame
from paint import Clip, Clips, Picture, inked, strip, typed

SPARKS = strip("""
    i......i ........ ........ ........
    ii.rr.ii ...rr... ...rr... ...rr...
    .CryyrC. iiryyrii ..ryyr.. iiryyrii
    .ryYYyr. CrYwwYrC irYwwYri CryYYyrC
    .rYwwYr. .rYwwYr. irYwwYri .rYwwYr.
    .qyYYyq. .qyYYyq. CqyYYyqC .qyYYyq.
    ..qOOq.. ..qyyq.. ..qyyq.. ..qOOq..
    ...qq... ...qq... ...qq... ...qq...
""")
STAR = typed("""
    ......yY......
    ......yY......
    .....OyYY.....
    .....OyYY.....
    OyyyyyyYYYYYYy
    .oOOyyyYYYyyO.
    ..oOOyyYyyyO..
    ...oOOyyyyO...
    ...oOOOOyyy...
    ...OOOooOyy...
    ..oOOo..oOyy..
    ..oOo....oOy..
    ..o........O..
""")
HEART = typed("""
    .Rp..pp.
    RwpRRRpp
    RpRRRRRR
    rRRRRRRR
    .rRRRRr.
    ..rRRr..
    ...rr...
""")
LAMP = typed("""
    .....hh.....
    ....aAAh....
    ..aaAAAAhh..
    .aaaaaAAAAh.
    ..auuuuuUA..
    ..auuuuUuA..
    ..auuuuuuA..
    ..auuuuuuA..
    ..auuMMuuA..
    ...auMMuA...
    ...aaAAAh...
    .....aA.....
    ..Aa.aA.aA..
    ...aaaAaa...
""")
SIGN = typed("""
    ......Bt......
    .TTTTTTTTTTTT.
    BtttttttttttTT
    BtbbtbbbtbbttT
    BtttttttttttT.
    BtbbbtbbtbtttT
    BBtttttttttttT
    .BBBBBBBBBBBB.
    ......db......
    ......bB......
    ......bB......
    ....G.bB.l....
    ....gGbBGG....
""")
CRATE = typed("""
    kkkkkkkkkkkkkkkk
    khHTTTTTTTTTThHk
    kAhttttttttttAhk
    kBtddddddddddtTk
    kBtdBBbBBbBtTtTk
    kBtdBBbBBbtTbtTk
    kBtdBBbBBtTbBtTk
    kBtdBBbBtTbBBtTk
    kBtdBBbtTbBBBtTk
    kBtdBBtTbbBBBtTk
    kBtdBtTbBbBBBtTk
    kBtdtTbBBbBBBtTk
    kBttTTTTTTTTTtTk
    khHtttttttttthHk
    kAhBBBBBBBBBBAhk
    kkkkkkkkkkkkkkkk
""")
CRUMBLE = typed("""
    .kkkkkkkkkkkkkk.
    kTTTTtkTTTTkTTTk
    kttttBktttBkttTk
    kBttBkTttkkTttBk
    kbBBkBttBkBtBBbk
    .kkbkbBBbkbBbkk.
    ...kkkbbk.kkk...
    ......kk........
""")
ROPE = typed("""
    bTt.
    btB.
    bBT.
    bTt.
    btB.
    bBT.
    bTt.
    bBB.
""")
HOOK = typed("""
    AhhhhH
    aAAAAh
    ..Ah..
    .A..h.
    .a..h.
    ..aA..
""")
BOWL = typed("""
    BttTTTTyyT
    .bBBtttTt.
    ..bbBBtB..
    ....bt....
    ..bBBttT..
""")
BOAT = typed("""
    ..........b...........
    .........Mbw..........
    ........MMbww.........
    .......MMwbwww........
    ......MMwwbpppp.......
    .....mMMwwbwwwww......
    ....mMMMwwbMwwwww.....
    ...mmMMMMwbMMMwwww.y..
    ..mmmmMMMMb.......yYy.
    ..........b........O..
    Bt........b.......ttT.
    bBtttttttttttttttttB..
    .bUUUUUUUUUUUUcccBB...
    ..dbbbbbbbbbbbbbbb....
""")
TALK = typed("""
    .wwwwwwww.
    wwwwwwwwww
    wwwwwwwwww
    wnwwnnwwnw
    wwwwwwwwww
    MwwwwwwwwM
    .MMMwwMMM.
    ....wM....
    ....M.....
""")


def gleam(picture: Picture, place: int) -> Picture:
    """A white stripe across a picture."""
    result = Picture.of(picture.image)
    for x, y in result.points():
        if 0 <= x + y - place < 3:
            result.stain(x, y, "w")
    return result


def lamp(phase: float | None) -> Picture:
    picture = Picture(12, 30)
    picture.rect(5, 13, 1, 17, "a")
    picture.rect(6, 13, 1, 17, "A")
    for y, half in ((19, 2), (25, 2), (26, 2), (27, 2), (28, 3), (29, 3)):
        picture.rect(6 - half, y, half * 2, 1, "a")
        picture.rect(6, y, half, 1, "h" if y in (19, 25, 28) else "A")
    if phase is None:
        return inked(picture.put(LAMP).recolored("aAhuU", "AhHUc"), 16, 32)
    picture.put(LAMP.recolored("uUMhAa", "OyYTtB")).put(flame(4, 6, phase).recolored("RoOy", "yyYw"), 4, 3)
    return inked(picture.recolored("aAh", "AhH"), 16, 32)


def platform() -> Picture:
    picture = Picture(48, 8, "k")
    for y, color in enumerate("TttBb", 1):
        picture.rect(1, y, 46, 1, color)
    for x in range(8, 44, 8):
        picture.rect(x, 2, 1, 4, "b")
        picture.rect(x + 3, 3 + x // 8 % 2, 3, 1, "B" if x % 16 == 0 else "t")
    picture.rect(1, 6, 46, 1, "a")
    for x in (1, 42):
        picture.put(typed("HHHHH\nAhhhh\nAhyhh\nAhohh\nAAAAA\naaaaa"), x, 1)
    for x, y in ((0, 0), (47, 0), (0, 7), (47, 7)):
        picture.dot(x, y, ".")
    return picture


def mushroom(top: int, half_width: float, thickness: int) -> Picture:
    picture, cap = Picture(16, 16), Picture(16, top + thickness)
    for x, color in enumerate("tTww", 6):
        picture.rect(x, top + 2, 1, 13 - top, color)
    cap.ball(8, top + thickness - 1, half_width, thickness - 1, "qrRRRp")
    for x, y in ((3, 3), (7, 1), (11, 2), (7, 4)):
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1)):
            cap.stain(x + dx, top + y + dy, "w" if dy == 0 else "T")
    picture.rect(4, top + thickness, 8, 1, "B")
    return picture.put(cap).outlined()


def plate(down: bool) -> Picture:
    picture = Picture(24, 4)
    picture.rect(2, 2 * down, 20, 4, "k")
    picture.rect(3, 2 * down, 18, 1, "l" if down else "y")
    picture.rect(3, 2 * down + 1, 18, 2, "o")
    picture.rect(0, 3, 24, 1, "a")
    for x in (0, 21):
        picture.rect(x, 2, 3, 1, "h")
    return picture


def gate() -> Picture:
    picture = Picture(16, 48)
    for x in (2, 7, 12):
        picture.rect(x, 0, 1, 47, "A")
        picture.rect(x + 1, 0, 1, 46, "h")
    for y in (3, 20, 37):
        for row, color in enumerate("TtBb"):
            picture.rect(1, y + row, 14, 1, color)
        for x in (2, 7, 12):
            picture.rect(x, y + 1, 2, 2, "a")
            picture.dot(x + 1, y + 1, "H")
    return picture.outlined()


def door(frame: int) -> Picture:
    picture = Picture(32, 40)
    for x, y in picture.points():
        u, v = x - 15.5, min(0, y - 16.5)
        radius, angle = math.hypot(u, v), math.atan2(-v, abs(u))
        if radius < 9.5:
            light = 1.08 - math.hypot(u / 15, (y - 35) / 36) + 0.035 * math.sin(frame * math.tau / 4)
            picture.dot(x, y, "qroOyYY"[max(0, min(6, int(light * 7 + (x + y) % 2 * 0.35)))])
        elif radius < 15:
            joint = (y - 17) % 6 == 0 if y > 16 else (angle * 12 - 4.2) % 6 < 1
            picture.dot(x, y, "n" if joint else "T" if radius < 10.6 else "m" if radius < 13.6 else "M"
                        if u > 0 else "N")
    picture.put(typed("MMMMMM\nmmOymm\nNmoOmm\n.NmmN.\n.NNNN."), 13, 1)
    picture.rect(1, 38, 30, 1, "M")
    picture.rect(7, 38, 18, 1, "Y")
    picture.rect(1, 39, 30, 1, "N")
    return picture.outlined()


def beacon(phase: float | None) -> Picture:
    picture = Picture(48, 48)
    glass = "uaUAch" if phase is None else "oOOyYw"
    picture.ball(24, 23, 15, 17, glass)
    for y in range(9, 38, 4):
        for x in range(8, 40):
            picture.stain(x, y + round(((x - 23.5) / 15) ** 2 * (23 - y) / 7), glass[1 if x < 24 else 3])
    for radius, step in ((9, 0), (8, 4), (7, 2), (5, 1)):
        picture.oval(24, 23, radius, radius, glass[step])
    if phase is None:
        picture.rect(23, 23, 2, 4, "k")
    else:
        picture.put(flame(12, 18, phase).recolored("RoOy", "oyYw"), 18, 11)
    for x, y in picture.points():
        if 1 < math.hypot((x - 23.5) / 15, (y - 22.5) / 17) < 1.15:
            picture.dot(x, y, "t" if x > 24 else "B")
    for y, half, height in ((1, 2, 2), (3, 6, 2), (5, 11, 3), (37, 12, 3), (40, 6, 3), (43, 14, 2), (45, 18, 3)):
        for x in range(-half, half):
            color = "dbBBtTyTtB"[(x + half) * 5 // half]
            picture.rect(24 + x, y, 1, height, color)
            picture.dot(24 + x, y + height - 1, "b" if x < 0 else "B")
    return picture.outlined()


def clips() -> Clips:
    phases = [i / 6 for i in range(6)]
    coals = Picture(16, 16).put(typed("...mN...\n.NmnRNm.\nnrNonrNn"), 4, 7)
    return {
        "spark": Clip(SPARKS, [70]),
        "star": Clip([inked(gleam(STAR, place), 16, 16) for place in (-9, 4, 8, 12, 16, 20)], [900, 55]),
        "heart": Clip([inked(gleam(HEART, place), 10, 10) for place in (-9, 1, 4, 7)], [700, 70]),
        "lamp_off": Clip([lamp(None)]),
        "lamp_on": Clip([lamp(phase) for phase in phases]),
        "sign": Clip([SIGN.standing(16, 16).outlined()]),
        "crate": Clip([CRATE]),
        "platform": Clip([platform()]),
        "crumble": Clip([CRUMBLE]),
        "spring_idle": Clip([mushroom(4, 7, 7), mushroom(5, 7.4, 6)], [700, 200]),
        "spring_bounce": Clip([mushroom(*shape)
                               for shape in ((9, 7.4, 5), (1, 6, 8), (2, 6.5, 8), (6, 7.4, 6), (4, 7, 7))], [60]),
        "rope": Clip([ROPE]),
        "rope_hook": Clip([inked(HOOK, 8, 8)]),
        "plate_up": Clip([plate(False)]),
        "plate_down": Clip([plate(True)]),
        "gate": Clip([gate()]),
        "door": Clip([door(frame) for frame in range(4)], [180]),
        "brazier_off": Clip([coals.put(BOWL, 3, 10).outlined()]),
        "brazier_on": Clip([Picture(16, 16).put(flame(9, 12, phase), 3).put(inked(BOWL, 16, 16))
                            for phase in phases], [85]),
        "beacon_off": Clip([beacon(None)]),
        "beacon_on": Clip([beacon(phase) for phase in phases], [85]),
        "boat": Clip([BOAT.standing(24, 16, lift) for lift in (0, -1)], [800]),
        "talk": Clip([inked(TALK, 12, 12, lift) for lift in (0, 1)], [350]),
    }
