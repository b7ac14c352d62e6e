"""Skies, clouds, hills and seas, for the backdrops."""
import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

from paint import Color, Picture, Ramp, mix, pick

WIDTH, HEIGHT = 320, 180
Profile = Callable[[float], float]


def layer(wrap_y: bool = False) -> Picture:
    return Picture(WIDTH, HEIGHT, wrap_x=True, wrap_y=wrap_y)


def blend(colors: str, steps: int) -> list[Color]:
    """A longer ramp through some colours."""
    stops = colors.split()
    return [mix(a, b, i / steps) for a, b in pairwise(stops) for i in range(steps)] + stops[-1:]


def sky(colors: str, horizon: int) -> Picture:
    """Bands of colour, which meet in a thin chequered seam."""
    picture, ramp = Picture(WIDTH, HEIGHT), blend(colors, 3)
    for x, y in picture.points():
        picture.dot(x, y, pick(ramp, (y + (x + y) % 2 * 2 + ((x - 160) / 160) ** 2 * -5) / horizon))
    return picture


def halo(picture: Picture, x: int, y: int, radii: Sequence[float], color: Color, strength: float) -> None:
    for radius in radii:
        disc = Picture(WIDTH, HEIGHT)
        disc.oval(x, y, radius, radius, mix(color + "00", color, strength))
        picture.put(disc)


def stars(picture: Picture, count: int, lowest: int) -> None:
    random, field = Random(count), Picture(WIDTH, HEIGHT)
    for i in range(count):
        x, y = random.randrange(WIDTH), int(random.random() ** 1.4 * lowest)
        if i % 16 == 0:
            field.rect(x - 1, y, 3, 1, "#b0c8ff70")
            field.rect(x, y - 1, 1, 3, "#b0c8ff70")
        field.dot(x, y, "#fff6e6" if i % 8 == 0 else random.choice(("#c8d8ff50", "#c8d8ff90", "#ffe0c070")))
    picture.put(field)


def moon(picture: Picture, x: int, y: int, radius: int) -> None:
    halo(picture, x, y, (radius * 3, radius * 2, radius * 1.4), "#b0d0ff", 0.07)
    picture.ball(x, y, radius, radius, ["#b0c4e0", "#d8e4ec", "#f4f8ec", "#f4f8ec", "#f4f8ec"])
    for u, v, size in ((-0.3, -0.3, 0.24), (0.35, 0.2, 0.17), (-0.1, 0.45, 0.14), (0.25, -0.5, 0.1)):
        picture.oval(x + u * radius, y + v * radius, size * radius, size * radius, "#ccdae6")
        if radius > 20:
            picture.oval(x + u * radius + 1, y + v * radius - 1, size * radius - 1.5, size * radius - 1.5, "#dce6ea")
            picture.oval(x - v * radius * 1.4, y + u * radius * 1.5, 1.6, 1.6, "#ccdae6")


def cloud(picture: Picture, x: int, y: int, length: int, height: int, ramp: Ramp) -> None:
    """A flat-bottomed cloud. The ramp holds its underside, its body and its top."""
    random, shape = Random(x * 7 + y), Picture(WIDTH, HEIGHT)
    for row in (1.0, 0.5):
        along = 0.1
        while along < 0.92:
            radius = max(1.6, height * row * math.sin(along * math.pi) ** 1.6 * random.uniform(0.6, 1))
            shape.oval(x + along * length, y - radius * 0.25, radius * 1.7, radius, ramp[2]
                       if row == 1 else mix(ramp[1], ramp[2], 0.5))
            shape.oval(x + along * length - 1, y - radius * 0.25 + 1.5, radius * 1.7, radius, ramp[1])
            along += (radius * 1.5 + 2) / length
    shape.rect(0, y, WIDTH, HEIGHT, ".")
    shape.rect(x - 3, y - 1, length + 6, 1, ramp[1])
    shape.rect(x, y, length, 1, ramp[0])
    for drop in (-2, -1, 1, 3):
        shape.rect(x + random.uniform(0.1, 0.5) * length, y + drop, length * random.uniform(0.25, 0.45), 1, ramp[0])
    picture.put(shape)


def waves(level: float, *terms: tuple[int, float]) -> Profile:
    """A line that repeats with the picture. A term is a number of waves, and their height."""
    return lambda x: level + sum(size * math.sin(x / WIDTH * math.tau * count + count * level) for count, size in terms)


def hill(picture: Picture, profile: Profile, color: Color, rim: Color | None = None) -> None:
    for x in range(WIDTH):
        picture.rect(x, profile(x), 1, HEIGHT, color)
        if rim:
            picture.dot(x, profile(x), rim)


def mountain(picture: Picture, x: int, top: int, shade: Color, light: Color) -> None:
    random = Random(x)
    left = right = spine = float(x)
    slopes = [1.0, 1.0, 0.0]
    for y in range(top, HEIGHT):
        if (y - top) % 4 == 3:
            slopes = [random.uniform(0.5, 2.4), random.uniform(0.5, 2.4), random.choice((-1.3, -0.6, 1, 1.8))]
        left, right, spine = left - slopes[0], right + slopes[1], spine + slopes[2]
        picture.rect(left, y, right - left, 1, shade)
        picture.rect(min(spine, right - 1), y, max(1, right - spine), 1, light)


def mist(picture: Picture, top: int, bottom: int, color: Color) -> None:
    """Fades what is drawn into a colour, in bands."""
    for x, y in picture.points():
        amount = min(4, int((y - top + (x + y) % 2) / (bottom - top) * 4)) / 4
        if amount > 0 and picture.has(x, y):
            picture.dot(x, y, mix("#" + bytes(picture.pixels[x, y]).hex(), color, amount))


def fir(picture: Picture, x: float, foot: float, height: int, color: Color) -> None:
    tier = 3 + height // 22
    for y in range(height):
        half = int(y * 0.2 + y % tier * (0.3 + y / height * 0.5))
        picture.rect(x - half, foot - height + y, half * 2 + 1, 1, color)


def crown(picture: Picture, x: float, y: float, radius: float, color: Color) -> None:
    """The leafy outline of a tree."""
    random = Random(int(x * 13 + y))
    picture.oval(x, y, radius * 0.9, radius * 0.75, color)
    for _ in range(int(radius * 3)):
        angle, size = random.uniform(0, math.tau), random.uniform(1.4, 2 + radius * 0.13)
        picture.oval(x + math.cos(angle) * radius * 0.85, y + math.sin(angle) * radius * 0.7, size * 1.2, size, color)


def sea(picture: Picture, horizon: int, colors: str, moon_x: int | None = None) -> None:
    random, ramp = Random(horizon), blend(colors, 3)
    for y in range(horizon, HEIGHT):
        near = (y - horizon) / (HEIGHT - horizon)
        color = pick(ramp, near**0.7)
        picture.rect(0, y, WIDTH, 1, color)
        for _ in range(7 - int(near * 4)):
            picture.rect(random.randrange(WIDTH), y, random.uniform(3, 8 + near * 18), 1,
                         mix(color, random.choice("Ck"), 0.13))
        if moon_x is not None and (y % 2 == 0 or near < 0.1):
            for amount, spread in ((0.22, 1.7), (0.22, 1.7), (0.5, 1), (0.9 - near * 0.5, 0.5)):
                length = random.uniform(2, 7 + near * 9) * (0.6 + spread / 2)
                picture.rect(moon_x + random.uniform(-1, 1) * (6 + near * 20) * spread - length / 2, y, length, 1,
                             mix(color, "i", amount))
