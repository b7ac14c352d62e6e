"""Everything that flies, floats or shoots. Each is drawn pointing up."""
from paint import *


def propeller(p, x, y, span, turn):
    p.flat(oval(x, y, span, 2), WHITE, 0.35)
    p.flat(oval(x, y, span * (0.95, 0.55, 0.25)[turn % 3], 1.1), CREAM, 0.9)


def plane(bank):
    """A seaplane, rolled by `bank` from -2 to 2: higher parts shift further, and all grow narrower."""
    p = Picture(68, 60)

    def at(height, shape):
        return lambda x, y: shape((x - bank * height) / (1 - 0.075 * abs(bank)), y - bank * x * -0.03)

    p.part(at(-1.2, pair(rod(13, -11, 13, 17, 2, 3))), STEEL, 3, [(box(0, 20, 30, 5), CORAL)])
    p.part(at(0, wing([(0, -18), (11, -21), (11, -24), (0, -24)], 2)), CREAM, 2.5, [(at(0, pair(box(13, -22, 4, 9))), CORAL)])
    marks = [(pair(box(30, 0, 6.5, 20)), CORAL), (pair(box(20.5, 0, 1, 20)), CORAL), (pair(box(15, -2.5, 8, 0.3)), DUNE)]
    p.part(at(0, wing([(0, 9), (27, 7), (29, 3), (27, 0), (0, -4)], 2.5)), CREAM, 4, [(at(0, s), c) for s, c in marks])
    p.part(at(0.5, rod(0, -24, 0, 15, 2, 6.5)), CORAL, 6, [(box(0, 19, 20, 4), GOLD), (box(0, -13, 20, 1.5), CREAM)])
    p.part(at(1.2, oval(0, 3, 3.6, 7)), GLASS, 4, gloss=1, lift=0.5)
    p.part(at(1.4, rod(0, -26, 0, -19, 1)), CREAM, 1, line=0.7, lift=1)
    p.part(at(0.5, oval(0, 23, 2, 3)), CREAM, 2, lift=0)
    return p


def blades(turn):
    p = Picture(32, 8)
    propeller(p, 0, 0, 14, turn)
    return p


def rocket():
    p = Picture(16, 28)
    p.part(wing([(0, -1), (4.5, -8), (0, -7)], 0.6), CORAL, 1, line=0.7, lift=0)
    p.part(rod(0, -6, 0, 7, 2, 2.6), CREAM, 2.5, [(box(0, 9, 9, 4), CORAL)], line=0.7, lift=0)
    return p


def gnat():
    p = Picture(52, 46, sun=-1)
    p.part(wing([(0, -13), (8, -17), (8, -18), (0, -17)]), VIOLET, 2)
    p.part(wing([(0, 4), (12, 4), (22, 10), (21, 1), (12, -4), (0, -5)]), VIOLET, 3.5, [(pair(box(17, 0, 1.6, 20)), GOLD)])
    p.part(rod(0, -17, 0, 10, 2, 5.5), PLUM, 5, [(box(0, 15, 9, 3.5), BRASS)])
    p.part(oval(0, 1, 2.8, 5), ROSE, 3, gloss=1, lift=0.5)
    propeller(p, 0, 18, 11, 1)
    return p


def dart():
    p = Picture(44, 64, sun=-1)
    p.flat(oval(0, -22, 4.5, 9), GOLD, 0.9, 2)
    p.part(wing([(0, 14), (18, -12), (18, -19), (8, -13), (0, -14)], 1), STEEL, 3.5, [(pair(rod(6, 8, 19, -13, 3)), ROSE)])
    p.part(union(rod(0, -15, 0, 4, 4), rod(0, 4, 0, 26, 4, 0.7)), IRON, 4, [(box(0, -18, 9, 3), BRASS)])
    p.part(oval(0, 5, 2.2, 6), ROSE, 3, gloss=1, lift=0.5)
    return p


def gyro():
    p = Picture(64, 72, sun=-1)
    p.part(box(0, -28, 10, 2.5, 2), VIOLET, 2)
    p.part(rod(0, -29, 0, 0, 1.8, 4), IRON, 3)
    p.part(box(0, 1, 19, 3.5, 2), IRON, 2)
    p.part(pair(rod(19, 8, 19, 19, 1.5)), STEEL, 2)
    p.part(pair(rod(19, -6, 19, 9, 4.5)), BRASS, 4, [(box(0, -1, 40, 1), INK)])
    p.part(oval(0, 4, 12.5, 18), VIOLET, 10, [(box(0, -4, 20, 2), GOLD)])
    p.part(oval(0, 13, 7, 6), ROSE, 5, gloss=1, lift=0.5)
    return p


def rotor(turn):
    p = Picture(72, 72)
    p.flat(disc(0, 0, 33), WHITE, 0.1)
    p.flat(hollow(disc(0, 0, 32), 1.5), WHITE, 0.3)
    for lag, opacity in ((16, 0.12), (8, 0.25), (0, 0.8)):
        p.flat(around(rod(0, 0, 0, 31, 1, 2), 3, turn * 30 - lag), INK, opacity)
    p.part(disc(0, 0, 3), BRASS, 3, lift=0)
    return p


def bomber():
    p = Picture(148, 108, sun=-1)
    p.part(box(0, -42, 31, 5, 3), VIOLET, 3, [(box(0, -42, 8, 9), GOLD)])
    panels = [(pair(box(x, 0, 0.35, 40)), PLUM) for x in (14, 38, 50)]
    stripes = [(pair(box(57, 0, 3, 40)), GOLD), (pair(box(63, 0, 1, 40)), GOLD), (box(0, -5, 54, 0.35), PLUM)]
    p.part(wing([(0, 20), (66, 9), (68, 2), (64, -3), (0, -12)], 3), VIOLET, 6, panels + stripes)
    p.part(pair(rod(27, -44, 27, 23, 2.8, 7.5)), IRON, 6, [(box(0, 27, 60, 4), BRASS), (box(0, -20, 60, 2), ROSE)])
    p.part(oval(0, 10, 13, 35), PLUM, 12, [(box(0, -10, 20, 1.5), BRASS)], lift=2.5)
    p.part(oval(0, 31, 7, 9), ROSE, 6, [(box(0, 31, 0.5, 20), INK)], gloss=1, lift=0.5)
    p.part(disc(0, 5, 7), BRASS, 6, [(disc(0, 5, 3), INK)])
    for x in (-27, 27):
        propeller(p, x, 33, 15, 1)
    return p


def blimp():
    p = Picture(60, 84, sun=-1)
    p.part(wing([(0, -16), (17, -30), (17, -36), (0, -31)]), CORAL, 3)
    p.part(pair(rod(22, -5, 22, 4, 3.5)), STEEL, 3)
    ribs = [(hollow(oval(0, 2, a, 35), 0.6), BRASS) for a in (6, 14)]
    star = turned(around(rod(0, 0, 0, 7, 2.6, 0.4), 5), 180)
    p.part(oval(0, 2, 20, 35), GOLD, 18, ribs + [(box(0, 0, 30, 10), CREAM), (star, CORAL)])
    return p


def boat():
    p = Picture(64, 120, sun=-1)
    p.flat(pair(rod(5, 40, 24, -48, 3, 1)), WHITE, 0.55, 3)
    p.flat(rod(0, -30, 0, -52, 11, 3), WHITE, 0.5, 6)
    hull = wing([(0, 41), (9, 26), (12, 6), (11, -30), (6, -35), (0, -35)], 3)
    p.flat(lambda x, y: hull(x, y) - 3, WHITE, 0.8, 1)
    p.part(hull, IRON, 3, [(lambda x, y: hull(x, y) + 3.5, STEEL * 0.85), (box(0, 28, 4, 1.2), ROSE)])
    p.part(box(0, -20, 7, 9, 3), VIOLET, 3)
    p.part(disc(0, -22, 3.5), BRASS, 3, [(disc(0, -22, 1.8), INK)])
    return p


def fort():
    p = Picture(60, 60, sun=-1)
    p.flat(disc(-3, 3, 25), INK, 0.3, 2)
    p.part(around(box(0, 20, 6, 4.5, 2), 8, 22.5), STEEL, 3)
    p.part(disc(0, 0, 19), IRON, 4, [(hollow(disc(0, 0, 15), 1.6), GOLD)])
    return p


def turret():
    p = Picture(28, 52, sun=-1)
    p.part(pair(rod(3.5, 0, 3.5, 21, 2)), STEEL, 2, [(box(0, 21, 9, 2.5), BRASS)])
    p.part(disc(0, 0, 10), VIOLET, 8)
    p.part(disc(0, -1, 3.2), ROSE, 3, gloss=1, lift=0)
    return p


def pod():
    p = Picture(60, 84, sun=-1)
    p.part(pair(rod(8, 10, 8, 34, 3.2)), STEEL, 3, [(box(0, 34, 20, 3), BRASS)])
    p.part(box(0, -2, 20, 25, 14), BRASS, 10, [(box(0, y, 10, 0.9, 0.9), INK) for y in (-15, -19)])
    p.part(disc(0, 3, 11), IRON, 4)
    p.part(disc(0, 3, 7), ROSE, 7, gloss=1, lift=0)
    return p


def manta():
    """The boss: a flying wing, with a socket for the core in the middle and one for a pod on each side."""
    p = Picture(400, 240, sun=-1)
    p.part(rod(0, -40, 0, -110, 12, 3), IRON, 8, [(box(0, y, 20, 1.5), BRASS) for y in (-80, -90)])
    p.part(wing([(0, -92), (24, -108), (24, -113), (0, -107)], 2), VIOLET, 4)
    for x, y in ((48, -58), (82, -48), (138, -40)):
        p.part(pair(rod(x, y, x, y + 30, 7, 10)), IRON, 8, [(box(0, y - 3, 200, 4), BRASS)])
        for side in (-1, 1):
            propeller(p, side * x, y - 10, 17, 1)
    outline = wing([(0, 66), (46, 58), (110, 34), (164, 2), (192, -42), (150, -24), (96, -28), (40, -50), (0, -62)], 4)
    panels = [(pair(rod(x, 70, x * 1.12, -70, 0.5)), PLUM) for x in (58, 78, 128)]
    stripes = [(pair(rod(x, 30, x + 2, -50, w)), GOLD) for x, w in ((152, 4), (163, 1.5))]
    edge = [(lambda x, y: -outline(x, y + 11) + 0.1, IRON), (lambda x, y: abs(outline(x, y + 11)) - 1, BRASS)]
    p.part(outline, VIOLET, 12, panels + stripes + edge, line=1.5, lift=4)
    p.part(pair(disc(105, 6, 19)), INK * 1.6, 3, [(pair(hollow(disc(105, 6, 11), 2)), CORAL * 0.7)])
    p.part(pair(rod(30, 50, 22, 96, 11, 3.5)), STEEL, 8, [(box(0, 92, 50, 9), BRASS)], lift=3)
    plates = [(hollow(oval(0, 60, 70, b), 1), INK) for b in (88, 102, 114)]
    p.part(oval(0, 6, 44, 72), PLUM, 30, plates, line=1.5, lift=5)
    p.part(pair(rod(10, 62, 24, 53, 3, 4.5)), ROSE, 4, gloss=1, lift=0.5)
    p.part(disc(0, 8, 29), BRASS, 5, [(lambda x, y: around(disc(0, 25.5, 1.2), 12)(x, y - 8), INK)], lift=2)
    return p


def core(opened):
    """The boss's eye, behind shutters that are `opened` from 0 to 1."""
    p = Picture(52, 52, sun=-1)
    p.part(disc(0, 0, 21), ROSE, 18, [(disc(0, 0, 12), mix(ROSE, WHITE, 0.5)), (disc(0, 0, 7), WHITE)], gloss=1)
    if opened < 1:
        p.part(lambda x, y: np.maximum(disc(0, 0, 21)(x, y), 0.5 + opened * 21 - abs(x)), STEEL, 5)
    return p
