"""Wick. Each frame poses the same parts, so the hood and the lantern can trail behind the body."""
from paint import Clip, Clips, Picture, strip, typed

LOOK, BLINK, WINCE, SMILE = strip("""
    ..RRRpp... ..RRRpp... ..RRRpp... ..RRRpp...
    .RRRRRppp. .RRRRRppp. .RRRRRppp. .RRRRRppp.
    RRRRRRRRpp RRRRRRRRpp RRRRRRRRpp RRRRRRRRpp
    RRRqqqqqqR RRRqqqqqqR RRRqqqqqqR RRRqqqqqqR
    rRqbBBbBBb rRqbBBbBBb rRqbBBbBBb rRqbBBbBBb
    rRqbSSSSSS rRqbSSSSSS rRqbSSSSSS rRqbSkSSkS
    rRqSSkSSkS rRqSSSSSSS rRqSkkSkkS rRqSSkSSkS
    rrqSSkSSkS rrqSbbSSbb rrqSSSSSSS rrqFSSrrSS
    .rrqFSSSS. .rrqFSSSS. .rrqsSqqS. .rrqSSrrS.
""")
TIP_DOWN, TIP_LOW, TIP_OUT, TIP_HIGH, TIP_UP = strip("""
    ........ ........ ........ ........ ...y....
    ........ ........ ........ .y...... ...RR...
    ........ ........ ........ ..RR.... ...rRR..
    ......RR .....RRR ....RRRR ..rRRRRR ....rRRR
    ....RRRR ...RRRRR yRRRRRRR ...rrRRR ....rRRR
    ...RRrrR ..RRrrrR ..rrrrrR .....rrR .....rrR
    ...Rr... .yr..... ........ ........ ........
    ...y.... ........ ........ ........ ........
""")
STILL, SWAY, TRAIL, FLAP, BILLOW = strip("""
    .....oOyyyO... .....oOyyyO... ..yO.oOyyyO... ....OoOyyyO... .Rr..oOyyyO.p.
    .....rRoORR... .....rRoORR... ...OorRRRRR... .yOOrrRRRRR... .rRRRRRRRRRRR.
    ....rRRRORRp.. ....rRRORRRp.. ..rrRRRRRRRp.. ....rRRRRRRp.. ..qrrRRRRRRr..
    ....rRRRRRRp.. ...rrRRRRRRp.. .qrrrRRrRRRR.. ..rrrRRRrRRR.. ....qqrrrrq...
    ...qrrrqrrrR.. ..qrrrqrrrrR.. ....qqrqrrr... ..qqrrqqrrr... ......UUUU....
""")
LANTERN, LANTERN_DIM = strip("""
    ..T.. ..T..
    .bBt. .bBt.
    dbBBt dbBBt
    OyYyO oOyOo
    OYwYO OyYyO
    oyYyo oOyOo
    dbBBt dbBBt
""")
BOOT = typed("""
    Bt.
    bBt
""")
RAISED_ARM = typed("\n".join([".SSS", ".sSS", ".Op.", *["Rp.."] * 8]))
Offset = tuple[int, int]


def pose(head: Picture = LOOK, tip: Picture = TIP_DOWN, cloak: Picture = STILL, body: Offset = (0, 0),
         nod: Offset = (0, 0), feet: tuple[Offset, Offset] = ((1, 0), (-3, 0)), lantern: Offset = (23, 15),
         hand: Offset | None = None, dim: bool = False) -> Picture:
    """`body`, `nod` and `feet` are offsets from standing. `lantern` and `hand` are places in the cell."""
    picture, (x, y) = Picture(32, 24), body
    for (foot_x, foot_y), hip, shade in zip(feet, (16, 14), ("uUdbB", "UcbBt")):
        picture.line([(hip + x, 19 + y), (16 + foot_x, 21 + foot_y)], shade[0], 2)
        picture.put(BOOT.recolored("bBt", shade[2:]), 16 + foot_x, 21 + foot_y)
    picture.put(cloak, 8 + x, 15 + y)
    hand_x, hand_y = hand or (lantern[0] - 1, lantern[1])
    picture.line([(17 + x, 16 + y), (hand_x - 1, hand_y)], "R", 2)
    picture.put(tip, 6 + x + nod[0], 3 + y + nod[1]).put(head, 11 + x + nod[0], 6 + y + nod[1])
    picture.rect(hand_x - 1, hand_y, 2, 2, "S")
    lamp = Picture(32, 24).put(LANTERN_DIM if dim else LANTERN, lantern[0] - 2, lantern[1])
    if lantern[0] < 14:
        return lamp.put(picture).outlined()
    return picture.put(lamp).outlined()


def run(frame: int) -> Picture:
    stride = [(3, 0), (1, 0), (-2, 0), (-5, -1), (-6, -3), (-3, -2), (0, -2), (3, -2)]
    beat = frame % 4
    return pose(tip=(TIP_OUT, TIP_HIGH, TIP_OUT, TIP_LOW)[beat], cloak=(TRAIL, FLAP)[frame // 2 % 2],
                body=(1, (-1, 0, -1, -2)[beat]), nod=(1, 0), feet=(stride[(frame + 4) % 8], stride[frame]),
                lantern=(24 + (frame + 1) // 4 % 2, (13, 14, 15, 14)[beat]), dim=frame % 4 == 2)


def clips() -> Clips:
    breath = [pose(), pose(cloak=SWAY, dim=True), pose(cloak=SWAY, nod=(0, 1), lantern=(23, 16)),
              pose(tip=TIP_LOW, nod=(0, 1), lantern=(23, 16), dim=True)]
    leap, drop, lunge = ((2, -3), (-4, 0)), ((2, 0), (-4, -1)), ((3, 0), (-4, 0))
    shoves = [((0, 0), (-6, 0)), ((-1, 0), (-4, -1)), ((-5, 0), (-1, 0)), ((-3, -1), (-2, 0))]
    return {
        "hero_idle": Clip([*breath, *breath, pose(BLINK), *breath[1:]], [260] * 8 + [130, 260]),
        "hero_run": Clip([run(frame) for frame in range(8)], [60], steps=(0, 4)),
        "hero_jump": Clip([pose(cloak=cloak, body=(0, -2), feet=leap, lantern=(23, 14)) for cloak in (STILL, SWAY)]),
        "hero_fall": Clip([pose(tip=tip, cloak=BILLOW, body=(0, -2), feet=drop, lantern=(24, y), dim=y == 10)
                           for tip, y in ((TIP_UP, 9), (TIP_HIGH, 10))], [90]),
        "hero_push": Clip([pose(WINCE, TIP_LOW, SWAY, (-1, 0), (1, i % 2), feet, (8, 14 + i % 2), (21, 16))
                           for i, feet in enumerate(shoves)], [150]),
        "hero_hang": Clip([hang(sway) for sway in (0, 1, 0, -1)], [220]),
        "hero_swing": Clip([pose(LOOK, TIP_DOWN, STILL, (-1, 0), (-1, 0), lunge, (7, 9), (11, 15)),
                            pose(LOOK, TIP_LOW, TRAIL, (1, 0), (0, 0), lunge, (25, 5), (24, 11)),
                            pose(LOOK, TIP_OUT, TRAIL, (2, 0), (1, 1), lunge, (28, 11), (25, 15)),
                            pose(LOOK, TIP_HIGH, FLAP, (2, 0), (1, 1), lunge, (27, 15)),
                            pose(LOOK, TIP_LOW, SWAY, (1, 0), (0, 0), lunge, (24, 16))], [30, 40, 60, 60, 50]),
        "hero_hurt": Clip([pose(WINCE, tip, BILLOW, (-1, -2), (-1, 0), ((4, -3), (1, -1)), (24, y), dim=True)
                           for tip, y in ((TIP_UP, 8), (TIP_HIGH, 10))], [90]),
        "hero_cheer": Clip([pose(SMILE, tip, cloak, (0, -up), (0, 0), ((1, -up), (-3, -up)), (25, 4 - up),
                                 (23, 11 - up))
                            for tip, cloak, up in ((TIP_DOWN, STILL, 0), (TIP_DOWN, SWAY, 2), (TIP_OUT, BILLOW, 3),
                                                   (TIP_UP, BILLOW, 1))], [220, 90, 140, 90]),
    }


def hang(sway: int) -> Picture:
    body = pose(tip=TIP_LOW if sway > 0 else TIP_DOWN, cloak=SWAY if sway > 0 else STILL, body=(0, -3),
                nod=(2, 0), feet=((sway, -3), (sway - 3, -2)), lantern=(24 + sway, 13))
    return body.put(Picture(32, 24).put(RAISED_ARM, 13, 1).outlined("q"))
