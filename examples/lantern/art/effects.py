"""Flames, puffs, sparkles and lights."""
import math

from paint import Clip, Clips, Picture, pick, strip


def flame(width: int, height: int, phase: float) -> Picture:
    """A drop of fire that waves. It loops as `phase` goes from 0 to 1."""
    picture = Picture(width, height)
    for x, y in picture.points():
        up = 1 - (y + 0.5) / height
        reach = up / (0.9 + 0.1 * math.sin(phase * math.tau * 2))
        half = width / 2 * math.sin(min(reach, 1) ** 0.62 * math.pi) ** (0.5 + reach * 1.6)
        across = abs(x + 0.5 - width / 2 - math.sin((up * 0.9 - phase) * math.tau) * up * width * 0.2)
        if across < half:
            picture.dot(x, y, pick("RoOyYY", 1.12 - 0.6 * across / half - abs(reach - 0.2) * 1.35))
    return picture


def slash(head: float, length: float, thickness: float) -> Picture:
    """An arc that ends at the angle `head`, clockwise from the right."""
    picture = Picture(24, 24)
    for x, y in picture.points():
        u, v = (x - 4.5) / 19, (y - 11.5) / 12
        along = (math.atan2(v, u) - head + length) / length
        if 0 < along < 1:
            depth = (1 - math.hypot(u, v)) / (thickness * math.sin(along**1.6 * math.pi) + 0.01)
            if 0 < depth < 1:
                picture.dot(x, y, pick("RoOyYw", 0.55 + 0.6 * along - depth * 0.85))
    return picture


def poof(frame: int) -> Picture:
    picture = Picture(24, 24)
    if frame == 0:
        picture.oval(12, 12, 7, 7, "w")
        return picture
    distance, size = (4, 6, 7.5, 8.5, 9.2, 9.6)[frame - 1], (4.4, 4, 3.2, 2.4, 1.6, 0.9)[frame - 1]
    for i in range(7):
        angle, radius = i * math.tau / 7 + 0.3, size * (1, 0.75, 0.9)[i % 3]
        picture.ball(12 + math.cos(angle) * distance, 12 + math.sin(angle) * distance, radius, radius, "NmMww")
        picture.dot(12 + math.cos(angle + 0.45) * (distance + 3), 12 + math.sin(angle + 0.45) * (distance + 3),
                    "YyyOo."[frame - 1])
    return picture


def dust(frame: int) -> Picture:
    picture, radius = Picture(8, 8), (1.5, 2.2, 2, 1.5, 1)[frame]
    ramp = ("#9c88a390", "#cfc2cfa0", "#fff6e6b0")
    picture.ball(4 - frame * 0.4, 6 - frame * 0.7, radius, radius, ramp)
    picture.ball(5 + frame * 0.5, 7 - frame * 0.4, radius * 0.65, radius * 0.65, ramp)
    return picture


def splash(frame: int) -> Picture:
    picture, t = Picture(24, 16), (frame + 1) / 6.5
    picture.oval(12, 16, 3 + 8 * t, 2.6 - 1.6 * t, "C")
    for speed, height in ((-10, 7), (-6, 12), (-2, 14), (3, 13), (7, 10), (11, 6)):
        for lag, color in ((0.14, "c"), (0.07, "C"), (0, "i")):
            when = t - lag
            picture.oval(12 + speed * when, 16 - height * 4 * when * (1 - when), 1.5 - t * 0.7, 1.8 - t, color)
    return picture


def glow() -> Picture:
    picture = Picture(64, 64)
    for x, y in picture.points():
        strength = max(0, 1 - math.hypot(x - 31.5, y - 31.5) / 32) ** 2
        picture.dot(x, y, f"#ffffff{round(strength * 51) * 5:02x}")
    return picture


def beam() -> Picture:
    picture = Picture(200, 40)
    for x, y in picture.points():
        strength = min(1, max(0, 1 - abs(y - 19.5) / (2 + x * 0.09)) * 2.2) * (1 - x / 200) ** 1.2
        picture.dot(x, y, f"#ffffff{round(strength * 51) * 5:02x}")
    return picture


TWINKLES = strip("""
    ...... ...... .....y .....O ......
    ...... .....y .....Y ...... .O....
    ...... .....Y ..y..Y ..y... ......
    .....y .....w ...... ...... ......
    ....yw ....Yw ...... ...... ......
    ...yww .yYwww yYY... O..... ......
""")


def clips() -> Clips:
    stars = [Picture(11, 6).put(quarter).put(quarter.mirrored(), 5) for quarter in TWINKLES]
    arcs = ((-0.2, 1.5, 0.3), (0.9, 2.4, 0.5), (1.5, 2.6, 0.42), (1.6, 1.7, 0.22), (1.7, 0.9, 0.12))
    return {
        "slash": Clip([slash(*arc) for arc in arcs], [40]),
        "dust": Clip([dust(frame) for frame in range(5)], [60]),
        "poof": Clip([poof(frame) for frame in range(7)], [40, 55]),
        "twinkle": Clip([Picture(12, 12).put(top).put(top.flipped(), 0, 5) for top in stars], [55]),
        "splash": Clip([splash(frame) for frame in range(6)], [65]),
        "dot": Clip([Picture(2, 2, "W")]),
        "glow": Clip([glow()]),
        "beam": Clip([beam()]),
    }
