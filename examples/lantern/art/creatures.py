"""The enemies, and the Gloom Moth."""
import math

from paint import Clip, Clips, Picture, Point, inked, strip, typed

BEETLE = typed("""
    ...........T.T
    ...cCCi....TtT
    .UccCCiCc...t.
    UUcccCCccc.tt.
    UUccccccccKnn.
    uUUcUcccUKnwwn
    uuUUUUUUUKnwkn
    .uuuuuuuuKKnn.
""")
THORN = typed("""
    ....w...w.....
    .w..M..wM..w..
    .Mm.fv.ff.wM..
    ..fvffvfFff...
    w.vfffffFFf.w.
    MmvvffvfffffM.
    .vvvfffffKKKK.
    wvvvvffvKyKKyK
    MmKvvvvvKOKKOK
    ..KKvvvvvKKKK.
""")
LEGS = strip("""
    ..m...m...m... ...m..m..m.... ...m...m..m... ..m....m...m..
    .m.....m...m.. ...m..m..m.... ....m.m..m.... ..m....m...m..
""")
FROG, FROG_PUFFED, FROG_BLINK = strip("""
    ......yy..yy.. ......yy..yy.. ..............
    .....ywwyywwy. .....ywwyywwy. ......yy..yy..
    .....OwkOOwky. .....OwkOOwky. .....OqqyyOqq.
    ...OOOOOyyyyy. ...OOOOOyyyyy. ...OOOOOyyyyy.
    ..OOrOOqqqqqqq ..OOrOOqqqqqqq ..OOrOOqqqqqqq
    .oOOOOOOMwwww. .oOOOOOMwwWWww .oOOOOOOMwwww.
    oOyyOrOOMwww.. oOyyOrOMwwwWww oOyyOrOOMwww..
    oOOOyoOoMMw... oOOOyoOoMMwww. oOOOyoOoMMw...
    qoOOoqoOqMO... qoOOoqoOqMO... qoOOoqoOqMO...
    .oOOyyqoOyOy.. .oOOyyqoOyOy.. .oOOyyqoOyOy..
""")
FROG_LEAP = typed("""
    ......yy..yy..
    .....ywwyywwy.
    .....OwkOOwky.
    ....OOOOyyyyy.
    ...OOrOqqqqqqq
    ...OOOOOMwwww.
    ..oOOrOMwwwO..
    ..oOOOoOMw.Oy.
    .oOyOoMOOy....
    .oOOoo........
    .oO.oO........
    oO..oO........
    Oy..Oy........
""")
BAT_HALVES = strip("""
    P...... ....... ....... .......
    VP..... ....... ....... .......
    vVP.F.. ....F.. ....F.. ....F..
    vVVPVV. .PP.VV. ....VV. ....VV.
    .vVvVVP PVVPVVP ....VVP ..PPVVP
    .vvvVyV VvVvVyV ..PPVyV PPVvVyV
    ...vvVV v.vvvVV .PVvvVV VvvvvVV
    ....vwv ....vwv PVvvvwv v.v.vwv
    .....vv .....vv Vvv..vv .....vv
    ....... ....... Vv..... .......
    ....... ....... v...... .......
""")
BAT_ASLEEP = strip("""
    ..m. ..m.
    ..vv ..vv
    .vVP .vVP
    vVVP vVVP
    vVPv vVPv
    vVPv vVPv
    vPvV vPvV
    .vVV .vVV
    .VkV .VyV
    .VVP .VVP
    .VV. .VV.
    .F.. .F..
""")
GULL = typed("""
    ..............www.....
    .............wwwkw....
    a............wwwwwOOOo
    HHw...wwwwwwwwwwwHoo..
    .hHHwwwwwwwwwwwwH.....
    ...hhHHHHHwwwwHH......
    ....oO.hhhHHHh........
""")
WINGS = strip("""
    aa......... ........... ........... ...........
    aaAh....... ........... ........... ...........
    .AhhHH..... ........... ........... ...........
    ..hhHHH.... aaAhhH..... ........... ...........
    ...hhHHH... .aAhhHHHH.. ........... ...........
    ....hhHHH.. ...AhhhHHH. ........... ...........
    ....AhhHH.. .....AhhhH. ....hhHHHH. ....hhHHHH.
    ........... ........... aaAhhhhHH.. ....AhhHHH.
    ........... ........... .aaAAAA.... ....AhhHH..
    ........... ........... ........... ...AhhhH...
    ........... ........... ........... ...AAhh....
    ........... ........... ........... ..aaA......
    ........... ........... ........... ..aa.......
""")
STALK = typed("""
    .....gG.....
    ll...gG...ll
    GGll.gG.llG.
    .gGGlgGlGg..
    ..eggggGge..
""")
BUD, BUD_FULL, BUD_OPEN = strip("""
    ........... ...ffFF.... ...ffFF..F.
    ..ffFFF.... .ffwfFFF... .ffwfFFFFF.
    .fwffFwF... rffffFwFF.. rfffffqwqw.
    rffffffFFF. rfwffffffF. rfwffqqqq..
    rffwfffqwq. rffffwfffq. rfffqqqq...
    rrfffffffF. rrfffffffF. rrfffqqqq..
    .rrrfwff... qrrffffff.. .rrfffwqwq.
    ..qrrrr.... .qrrrrrr... ..qrrrffff.
""")
SEEDS = strip("""
    .Fww. .FFF. .fFF. .wFF.
    fFFwF fFFFw fFFfF wwFFf
    ffFFF ffFww ffFFF FFFFf
    rffFf rfFFF rfFww Ffffr
    .rrf. .rrf. .rFw. .frr.
""")
MOTH_BODY = typed("""
    .M.M.....
    MmMm.....
    .MmmM....
    ..MMmM...
    ....Mm...
    ......m..
    ......nNN
    .....nNNm
    ....KRpnN
    ....RpyRn
    ....rRRrn
    ...MMrrKn
    ..MwwMMKK
    ..mMwwwMM
    ...mMMwww
    ...NmmMMw
    ....KNmmM
    ....KnnNm
    .....KKnn
    .....nNNm
    .....KKnn
    .....nNNm
    ......KKn
    ......nNN
    .......Kn
    ........N
""").doubled()


def walk(body: Picture) -> Clip:
    frames = [Picture(14, 14).put(legs, 0, 12).put(body, 0, 12 - body.height + (i == 1)) for i, legs in enumerate(LEGS)]
    return Clip([inked(frame, 16, 16) for frame in frames], [110])


def moth_wing(degrees: float, width: float, folded: bool) -> Picture:
    """The left pair of wings, raised by an angle, and narrowed as they turn from the eye."""
    picture = Picture(24, 40)

    def turn(point: Point, share: float) -> Point:
        sine, cosine = math.sin(math.radians(degrees * share)), math.cos(math.radians(degrees * share))
        return 22 + (point[0] * cosine - point[1] * sine) * width, 19 + point[0] * sine + point[1] * cosine

    hind: list[Point] = [(0, 0), (-12, 1), (-16, 6), (-15, 11), (-12, 13), (-12, 18), (-8, 14), (-4, 12), (0, 6)]
    fore: list[Point] = [(0, -2), (-6, -8), (-13, -11), (-20, -11), (-21, -7), (-19, -2), (-16, 3), (-9, 4), (0, 3)]
    if folded:
        hind = [(x * 1.3, y * 0.6) for x, y in hind]
    for shape, share, eye, radius in ((hind, 0.5, (-9, 5 if folded else 8), 2.2), (fore, 1, (-13, -4), 4.0)):
        wing = Picture(24, 40)
        for scale, color in ((1, "P"), (0.9, "v"), (0.8, "V"), (0.52, "v"), (0.3, "K")):
            wing.polygon([turn((x * scale, y * scale), share) for x, y in shape], color)
        x, y = turn(eye, share)
        for scale, color in ((1, "K"), (0.75, "C"), (0.4, "i" if radius < 3 else "k")):
            wing.oval(round(x), round(y), radius * scale * width, radius * scale, color)
        picture.put(wing.outlined("K") if shape is fore else wing)
    return picture


def moth(degrees: float, width: float, bob: int, dazed: bool = False) -> Picture:
    body = MOTH_BODY.recolored("rRpy", "KaAh") if dazed else MOTH_BODY
    picture = Picture(48, 40).put(moth_wing(degrees, width, dazed).doubled(), 0, min(bob, 5))
    return picture.put(body, 15, 6 + bob).outlined()


def clips() -> Clips:
    gulls = [Picture(22, 14).put(GULL, 0, 4 - (i > 1)).put(WINGS[i], 3, 1) for i in (0, 1, 2, 3, 2, 1)]

    def spitter(bud: Picture, x: int, y: int) -> Picture:
        return inked(Picture(14, 14).put(STALK, 1, 9).put(bud, 2 + x, 2 + y), 16, 16)

    return {
        "beetle_walk": walk(BEETLE),
        "thorn_walk": walk(THORN),
        "frog_idle": Clip([inked(f, 16, 16) for f in (FROG, FROG_PUFFED, FROG, FROG_BLINK)], [400, 260, 400, 120]),
        "frog_jump": Clip([inked(FROG_LEAP, 16, 16)]),
        "bat_sleep": Clip([inked(half.doubled(), 16, 16, 3) for half in BAT_ASLEEP], [1400, 350]),
        "bat_fly": Clip([inked(BAT_HALVES[i].doubled(), 16, 16, up) for i, up in ((0, 1), (1, 1), (2, 2), (3, 2))],
                        [80]),
        "gull_fly": Clip([inked(gull, 24, 16) for gull in gulls], [140, 70, 60, 120, 80]),
        "spitter_idle": Clip([spitter(BUD, x, y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))], [220]),
        "spitter_spit": Clip([spitter(BUD_FULL, -1, 1), spitter(BUD_FULL, -2, 1), spitter(BUD_OPEN, 2, -1),
                              spitter(BUD_OPEN, 1, 0), spitter(BUD, 0, 0)], [70, 90, 90, 80]),
        "seed": Clip([inked(seed, 8, 8) for seed in SEEDS], [70]),
        "moth_fly": Clip([moth(*wings) for wings in ((16, 0.85, 1), (4, 1, 0), (-16, 0.92, -1), (-34, 0.75, -2),
                                                     (-14, 0.7, -1), (8, 0.7, 0))], [70]),
        "moth_dive": Clip([moth(24, 0.62, 1), moth(20, 0.7, 1)], [60]),
        "moth_rest": Clip([moth(-44, 0.85, 7, True), moth(-38, 0.9, 7, True)], [300]),
    }
