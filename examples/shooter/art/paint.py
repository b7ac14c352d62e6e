"""The palette, and a painter of enamelled toys.

A shape is a function that gives each point's distance from its edge, negative inside. That makes
edges smooth, outlines one subtraction, and a bevel a function of the distance."""
import pathlib

import numpy as np
from PIL import Image

ASSETS = pathlib.Path(__file__).parent.parent / "assets"


def rgb(code):
    return np.array(list(bytes.fromhex(code))) / 255


INK, WHITE, CREAM, CORAL, GOLD, MINT = map(rgb, ("1c1633", "ffffff", "fff3d6", "f2543d", "ffc53d", "7df5c8"))
PLUM, VIOLET, IRON, STEEL, BRASS, ROSE = map(rgb, ("5b3a7e", "8a5fb8", "3d3a57", "a3a8c4", "e0a040", "ff3d8b"))
DEEP, SEA, LAGOON, SHOAL, GLASS = map(rgb, ("135f8a", "187a9e", "25a3b0", "5fd0bf", "58d6f0"))
SAND, DUNE, GRASS, LEAF, FOREST, WOOD = map(rgb, ("f4dfa6", "d9b878", "86bd5a", "4f9e4f", "2c7352", "9a6240"))


def mix(a, b, share):
    return a + (b - a) * np.asarray(share)[..., None]


def disc(cx, cy, radius):
    return lambda x, y: np.hypot(x - cx, y - cy) - radius


def oval(cx, cy, a, b):
    def distance(x, y):
        u, v = (x - cx) / a + 1e-9, (y - cy) / b
        k = np.hypot(u, v)
        return k * (k - 1) / np.hypot(u / a, v / b)

    return distance


def box(cx, cy, a, b, corner=0):
    def distance(x, y):
        u, v = abs(x - cx) - a + corner, abs(y - cy) - b + corner
        return np.hypot(np.maximum(u, 0), np.maximum(v, 0)) + np.minimum(np.maximum(u, v), 0) - corner

    return distance


def rod(ax, ay, bx, by, radius, far_radius=None):
    def distance(x, y):
        t = np.clip(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2), 0, 1)
        taper = 0 if far_radius is None else far_radius - radius
        return np.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay)) - radius - t * taper

    return distance


def polygon(points, corner=0):
    def distance(x, y):
        nearest, inside = np.inf, np.zeros(x.shape, bool)
        for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1]):
            nearest = np.minimum(nearest, rod(ax, ay, bx, by, 0)(x, y))
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        return np.where(inside, -nearest, nearest) - corner

    return distance


def wing(half, corner=1.5):
    """A polygon from the points of its right half."""
    return polygon(half + [(-x, y) for x, y in reversed(half) if x], corner)


def pair(shape):
    return lambda x, y: shape(abs(x), y)


def union(*shapes):
    return lambda x, y: np.min([shape(x, y) for shape in shapes], axis=0)


def hollow(shape, width):
    return lambda x, y: abs(shape(x, y)) - width / 2


def turned(shape, degrees):
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return lambda x, y: shape(x * c - y * s, x * s + y * c)


def around(shape, count, degrees=0):
    return union(*(turned(shape, degrees + 360 * i / count) for i in range(count)))


class Picture:
    """Measured in points from the middle, with y up. The sun is at the top left, unless `sun` is -1,
    which suits what is drawn pointing up and flies down the screen."""

    def __init__(self, width, height, scale=2, sun=1):
        self.scale, self.sun = scale, sun
        columns, rows = (np.arange(n * scale) + 0.5 for n in (width, height))
        self.x, self.y = np.meshgrid(columns / scale - width / 2, height / 2 - rows / scale)
        self.color, self.alpha = np.zeros(self.x.shape + (3,)), np.zeros(self.x.shape)

    def cover(self, distance, soft=0):
        return np.clip(0.5 - distance / (1 / self.scale + soft), 0, 1)

    def lay(self, color, alpha):
        self.color = mix(self.color, color, alpha)
        self.alpha += (1 - self.alpha) * alpha

    def flat(self, shape, color, opacity=1, soft=0):
        self.lay(color, self.cover(shape(self.x, self.y), soft) * opacity)

    def part(self, shape, color, bevel=3, marks=(), line=1.0, lift=1.5, gloss=0.5, ink=INK):
        """A raised piece with an outline and painted `marks`, which shades the pieces under it."""
        distance = shape(self.x, self.y)
        shadow = self.cover(shape(self.x - lift * self.sun, self.y + lift * self.sun) - line, 1)
        self.color = mix(self.color, INK * self.alpha[..., None], shadow * 0.35)
        if line:
            self.lay(ink, self.cover(distance - line))
        for mark, paint in marks:
            color = mix(color, paint, self.cover(mark(self.x, self.y)))

        depth = np.clip(-distance / bevel, 0, 1)
        down, right = np.gradient(bevel * depth * (2 - depth) * 0.7 * self.scale)
        facing = (self.sun * (0.55 * right + 0.5 * down) + 0.67) / np.sqrt(right**2 + down**2 + 1)
        color = mix(color, color * rgb("7466b0") * 0.85, np.clip((0.67 - facing) * 1.35, 0, 1))
        color = mix(color, np.minimum(color * 1.3 + 0.1, 1), np.clip((facing - 0.67) * 2.4, 0, 1))
        color = mix(color, CREAM, np.clip((facing - 0.95) * 25, 0, 1) * gloss)
        self.lay(color, self.cover(distance))

    def image(self):
        straight = self.color / np.maximum(self.alpha, 1e-6)[..., None]
        return Image.fromarray((np.dstack((straight, self.alpha)).clip(0, 1) * 255).round().astype(np.uint8))

    def silhouette(self):
        """All white, so that a tint makes it a shadow or a flash."""
        white = Image.new("RGBA", self.alpha.shape[::-1], "white")
        white.putalpha(self.image().getchannel("A"))
        return white


def save(image, name):
    """With a palette, which makes the file a quarter of the size."""
    image.quantize(method=Image.Quantize.LIBIMAGEQUANT, dither=Image.Dither.NONE).save(ASSETS / name, optimize=True)
