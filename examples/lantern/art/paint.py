"""The palette, and a picture with the few drawing tools that pixel art needs."""
from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageOps

ASSETS = Path(__file__).resolve().parent.parent / "assets"

Color = str  # a letter of the palette, or #rrggbb, or #rrggbbaa
Ramp = Sequence[Color]  # from dark to light; a string of letters is one
Point = tuple[float, float]

# Each ramp turns towards violet in its shadows, and towards yellow in its lights.
RAMPS = {
    "kKnNmMw": "#1a1226 #2d2140 #453656 #6b5778 #9c88a3 #cfc2cf #fff6e6",
    "qrRp": "#5c1f3b #9c2d45 #d8474a #f58066",
    "oOyY": "#e07436 #ffae42 #ffe07a #fff8c8",
    "sS": "#d98f6e #f8c9a0",
    "dbBtT": "#3f2631 #66403a #96613f #c8905a #e8c088",
    "egGl": "#1f3d3f #2f6a4a #5a9e4c #a5cf5c",
    "uUcCi": "#222a55 #34508a #4a8cc0 #86d4e0 #d5fbf5",
    "vVP": "#573a8a #8a5cc4 #c99cf0",
    "fF": "#d8609a #ffa6b0",
    "aAhH": "#3a4160 #626f8f #98a7bf #d0dce8",
    ".W": "#00000000 #ffffff",
}
PALETTE = {letter: color for letters, colors in RAMPS.items() for letter, color in zip(letters, colors.split())}


@cache
def rgba(color: Color) -> tuple[int, ...]:
    return tuple(ImageColor.getcolor(PALETTE.get(color, color), "RGBA"))


def mix(first: Color, second: Color, amount: float) -> Color:
    return "#" + "".join(f"{round(a + (b - a) * amount):02x}" for a, b in zip(rgba(first), rgba(second)))


def pick(ramp: Ramp, light: float) -> Color:
    """The step of a ramp for a light from 0 to 1."""
    return ramp[max(0, min(len(ramp) - 1, math.floor(light * len(ramp))))]


class Picture:
    """With `wrap_x` or `wrap_y`, what is drawn past one edge comes in at the other, so the picture tiles."""

    def __init__(self, width: int, height: int, color: Color = ".", wrap_x: bool = False, wrap_y: bool = False) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGBA", (width, height), rgba(color))
        self.draw = ImageDraw.Draw(self.image)
        self.pixels = self.image.load()
        self.wrap_x, self.wrap_y = wrap_x, wrap_y
        columns, rows = (-width, 0, width) if wrap_x else (0,), (-height, 0, height) if wrap_y else (0,)
        self.copies = [(x, y) for x in columns for y in rows]

    @staticmethod
    def of(image: Image.Image) -> Picture:
        picture = Picture(image.width, image.height)
        picture.image.paste(image)
        return picture

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def locate(self, x: float, y: float) -> tuple[int, int] | None:
        column = math.floor(x) % self.width if self.wrap_x else math.floor(x)
        row = math.floor(y) % self.height if self.wrap_y else math.floor(y)
        return (column, row) if 0 <= column < self.width and 0 <= row < self.height else None

    def has(self, x: float, y: float, color: Color | None = None) -> bool:
        """Whether a pixel has a colour, or any colour."""
        place = self.locate(x, y)
        return place is not None and bool(self.pixels[place] == rgba(color) if color else self.pixels[place][3])

    def dot(self, x: float, y: float, color: Color) -> None:
        if place := self.locate(x, y):
            self.pixels[place] = rgba(color)

    def stain(self, x: float, y: float, color: Color) -> None:
        """A dot that lands only on what is already drawn."""
        if self.has(x, y):
            self.dot(x, y, color)

    def moved(self, points: Sequence[Point]) -> list[list[tuple[int, int]]]:
        return [[(math.floor(x) + dx, math.floor(y) + dy) for x, y in points] for dx, dy in self.copies]

    def rect(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        if width >= 1 and height >= 1:
            for corners in self.moved([(x, y), (x + width - 1, y + height - 1)]):
                self.draw.rectangle(corners, rgba(color))

    def line(self, points: Sequence[Point], color: Color, width: int = 1) -> None:
        for copy in self.moved(points):
            self.draw.line(copy, rgba(color), width)

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        for copy in self.moved(points):
            self.draw.polygon(copy, rgba(color))

    def ball(self, x: float, y: float, radius_x: float, radius_y: float, ramp: Ramp) -> None:
        """An ellipse, shaded as a ball that is lit from the upper right."""
        for row in range(math.floor(y - radius_y), math.ceil(y + radius_y)):
            for column in range(math.floor(x - radius_x), math.ceil(x + radius_x)):
                u, v = (column + 0.5 - x) / radius_x, (row + 0.5 - y) / radius_y
                if u * u + v * v <= 1:
                    self.dot(column, row, pick(ramp, 1.05 - math.hypot(u - 0.35, v + 0.5) * 0.62))

    def oval(self, x: float, y: float, radius_x: float, radius_y: float, color: Color) -> None:
        self.ball(x, y, radius_x, radius_y, [color])

    def put(self, other: Picture, x: float = 0, y: float = 0) -> Picture:
        for (corner,) in self.moved([(x, y)]):
            self.image.alpha_composite(other.image.crop((-corner[0], -corner[1], self.width - corner[0],
                                                         self.height - corner[1])))
        return self

    def crop(self, x: int, y: int, width: int, height: int) -> Picture:
        return Picture.of(self.image.crop((x, y, x + width, y + height)))

    def mirrored(self) -> Picture:
        return Picture.of(ImageOps.mirror(self.image))

    def flipped(self) -> Picture:
        return Picture.of(ImageOps.flip(self.image))

    def doubled(self) -> Picture:
        """A symmetric picture, from its left half."""
        return Picture(self.width * 2, self.height).put(self).put(self.mirrored(), self.width)

    def recolored(self, old: Ramp, new: Ramp) -> Picture:
        result, table = Picture.of(self.image), {rgba(a): rgba(b) for a, b in zip(old, new, strict=True)}
        result.image.putdata([table.get(pixel, pixel) for pixel in self.image.getdata()])
        return result

    def outlined(self, color: Color = "k") -> Picture:
        result = Picture.of(self.image)
        for x, y in self.points():
            if not self.has(x, y) and any(self.has(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))):
                result.dot(x, y, color)
        return result

    def rim(self, dx: int, dy: int, color: Color) -> None:
        """Colours the edge that faces a direction."""
        edge = [(x, y) for x, y in self.points() if self.has(x, y) and self.locate(x + dx, y + dy)
                and not self.has(x + dx, y + dy)]
        for x, y in edge:
            self.dot(x, y, color)

    def standing(self, width: int, height: int, lift: int = 0) -> Picture:
        """This picture in a larger cell, centred on its bottom edge."""
        return Picture(width, height).put(self, (width - self.width) // 2, height - self.height - lift)

    def save(self, name: str) -> None:
        path = ASSETS / name
        path.parent.mkdir(parents=True, exist_ok=True)
        colors = {color: i for i, color in enumerate(sorted(set(self.image.getdata())))}
        image = self.image
        if len(colors) <= 256:  # an indexed PNG is smaller
            image = Image.frombytes("P", image.size, bytes(colors[pixel] for pixel in image.getdata()))
            image.putpalette([channel for color in colors for channel in color], "RGBA")
        image.save(path, optimize=True)


def strip(text: str) -> list[Picture]:
    """Pictures that are typed side by side, with a letter of the palette for each pixel."""
    pictures = []
    for rows in zip(*(line.split() for line in text.strip().splitlines()), strict=True):
        if len(set(map(len, rows))) > 1:
            raise ValueError("the rows differ in length:\n" + "\n".join(rows))
        picture = Picture(len(rows[0]), len(rows))
        for x, y in picture.points():
            picture.dot(x, y, rows[y][x])
        pictures.append(picture)
    return pictures


def typed(text: str) -> Picture:
    (picture,) = strip(text)
    return picture


def inked(picture: Picture, width: int, height: int, lift: int = 0) -> Picture:
    """An outlined picture, standing in its cell."""
    return picture.standing(width, height, lift + 1).outlined()


@dataclass(frozen=True)
class Clip:
    """An animation. The last of `milliseconds` also serves the frames after it."""

    frames: Sequence[Picture]
    milliseconds: Sequence[int] = (100,)
    steps: Sequence[int] = ()  # the frames in which a foot lands


Clips = Mapping[str, Clip]
