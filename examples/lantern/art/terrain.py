"""Ground tiles. Stones are lit near the air and sink into the dark further in, under a cap of grass or paving."""
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from paint import Color, Picture, Point, Ramp, mix

Solid = Callable[[int, int], bool]  # also answers for the eight tiles around
Seeds = tuple[Point, ...]

NEIGHBORS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # in the order of a mask's bits
MASKS = [mask for mask in range(256)
         if all(mask >> (bit - 1) & 1 and mask >> (bit + 1) % 8 & 1 for bit in (1, 3, 5, 7) if mask >> bit & 1)]
FLAT_TOP = 4 + 8 + 16 + 32 + 64
SLOPES = ((16, 0), (0, 16), (16, 8), (8, 0), (0, 8), (8, 16))  # the y of the surface, at the left and the right


@dataclass(frozen=True)
class Area:
    name: str
    rock: Ramp  # five steps
    cap: Ramp  # four steps
    fringe: str  # the depth of the cap in each column
    seeds: Seeds  # the centres of the stones in a tile; none for bricks
    flatness: float
    wall: Color
    water: Color


AREAS = (
    Area("meadow", ["#35202f", "#4c2c38", "#70433e", "#9a6244", "#c88e58"],
         ["#2f5a45", "#549044", "#96c24e", "#dce878"],
         "5676545765456654", ((1, 2), (8, 0.5), (13.5, 7), (7, 8), (1.5, 12), (10, 13)), 1.15, "#553a52", "#4a78b8"),
    Area("forest", ["#181a2e", "#252a42", "#383f58", "#535e72", "#7a8c92"],
         ["#17454a", "#27795c", "#50ae6c", "#a8e488"],
         "5797546864579754", ((1, 1), (9, 3), (14, 9), (6, 10.5)), 1.1, "#263450", "#2f7c9c"),
    Area("cave", ["#2c2244", "#483868", "#6e5a92", "#9680b4", "#c4b0d8"], ["#41648c", "#4fa4ac", "#8ce0cc", "#e0fff0"],
         "3454333465333443", ((2, 3), (10, 1), (14, 10), (7, 9)), 0.85, "#4a4478", "#48a8d0"),
    Area("cliffs", ["#171a33", "#252d4e", "#3c4a72", "#5e739c", "#92a8c8"],
         ["#24485a", "#3a7c7c", "#70b8a0", "#ccf4d4"],
         "4565434654345543", ((2, 1), (10, 4), (0.5, 8.5), (9, 12.5)), 1.9, "#2a3258", "#2c5c9c"),
    Area("tower", ["#271a2c", "#3e2738", "#663c46", "#965a52", "#c88a6c"], ["#54425c", "#8c7a8c", "#bcaab0", "#f0e2d0"],
         "5555555555555555", (), 1, "#423e66", "#3a6c9c"),
)


@cache
def stone_at(seeds: Seeds, flatness: float, x: int, y: int) -> Point:
    """The centre of the stone that a pixel is part of."""
    if not seeds:
        shift = y // 4 % 2 * 4
        return (x + shift) // 8 * 8 - shift + 3.5, y // 4 * 4 + 1.5
    near = ((u + round((x - u) / 16) * 16, v + round((y - v) / 16) * 16) for u, v in seeds)
    return min(near, key=lambda seed: math.hypot(seed[0] - x, (seed[1] - y) * flatness))


def stonework(area: Area, seeds: Seeds, x: int, y: int) -> int:
    """-2 in a joint, -1 on a stone's shaded edge, 1 on its lit edge, and otherwise 0."""

    def other(dx: int, dy: int) -> bool:
        return stone_at(seeds, area.flatness, x + dx, y + dy) != stone_at(seeds, area.flatness, x, y)

    if other(1, 0) or other(0, 1):
        return -2
    if not seeds:
        return int(other(0, -1) and other(3, 0))
    if other(-1, 0) and other(0, -1) or other(2, 0) and other(0, 2):
        return -2
    return -1 if other(0, 2) or other(-1, 1) else 1 if other(0, -1) else 0


def blob(mask: int) -> Solid:
    cells = {(0, 0)} | {cell for bit, cell in enumerate(NEIGHBORS) if mask >> bit & 1}
    return lambda x, y: (x // 16, y // 16) in cells


def slope(left: int, right: int, below: int) -> Solid:
    return lambda x, y: y + below + 0.8 > left + (right - left) * (x + 0.5) / 16


def cap_depth(solid: Solid, x: int, y: int) -> int:
    """How far a pixel is under the sky. The cap tapers into an inner corner."""
    depths = (up - 1 + abs(dx) * 3 for dx in (-1, 0, 1) if solid(x + dx, y)
              for up in range(1, 14) if not solid(x + dx, y - up))
    return min(depths, default=99)


def cap_color(area: Area, fringe: str, x: int, depth: int) -> Color:
    if not area.seeds:
        return area.cap[1 if depth < 2 else 0] if x == 15 and depth else area.cap[(3, 2, 2 - (x in (4, 5, 11)), 1,
                                                                                   0)[depth]]
    rest = int(fringe[x]) - depth
    if depth == 0 or depth == 1 and fringe[x] > fringe[x - 1] and x % 3:
        return area.cap[3]
    return area.cap[0 if rest == 1 else 1 if rest <= 3 and depth > 1 else 2]


def ground(area: Area, solid: Solid, variant: int = 0) -> Picture:
    picture = Picture(16, 16)
    seeds = tuple((x + (variant * 7 % 5 - 2) * 0.8, y + variant * 2 - 5) if variant and 5 < x < 11 else (x, y)
                  for x, y in area.seeds)
    fringe = area.fringe[variant * 3:] + area.fringe[:variant * 3]
    air = [(x, y) for x in range(-16, 32) for y in range(-16, 32) if not solid(x, y)]

    @cache
    def light(center: Point) -> int:
        depth = min((math.dist(center, (x, y)) * (0.78 if y < center[1] - 2 else 1.15) for x, y in air), default=99)
        return 3 if depth < 6.4 else 2 if depth < 9.6 else 1 if depth < 12.4 else 0

    for x, y in picture.points():
        side, under, depth = not (solid(x - 1, y) and solid(x + 1, y)), not solid(x, y + 1), cap_depth(solid, x, y)
        corner = any(not solid(x + dx * a, y) and not solid(x, y + dy * b) and not solid(x + dx * 3, y - dy * 3)
                     and not solid(x - dx * 3, y + dy * 3)
                     for dx in (-1, 1) for dy in (-1, 1) for a, b in ((1, 1), (1, 2), (2, 1))[:3 if area.seeds else 1])
        relief = stonework(area, seeds, x, y)
        if not solid(x, y) or corner:
            continue
        level = light(stone_at(seeds, area.flatness, x, y))
        if depth < int(fringe[x]):
            picture.dot(x, y, cap_color(area, fringe, x, depth))
        elif side or under:
            picture.dot(x, y, "." if relief == -2 and seeds else area.rock[0])
        elif depth == int(fringe[x]):
            picture.dot(x, y, area.rock[0 if relief == -2 else 1])
        elif level == 0:
            picture.dot(x, y, mix(area.rock[0], area.rock[1], 0.22 if relief >= 0 else 0))
        else:
            picture.dot(x, y, area.rock[max(0, level + relief)])
    return picture


def subsoil(area: Area, seed: int, count: int, light: float) -> Picture:
    """An inside tile with some stones that show, to go between the lit edge and the dark."""
    picture, random = ground(area, blob(255)), Random(seed)
    ramp = [mix(area.rock[0], color, light) for color in (area.rock[1], area.rock[1], area.rock[2])]
    if not area.seeds:
        for x, y in random.sample([(0, 0), (8, 0), (4, 4), (0, 8), (8, 8), (4, 12)], count - 1):
            picture.rect(x, y, 7, 3, mix(ramp[0], ramp[2], random.uniform(0, 0.4)))
        return picture
    stones: list[tuple[float, float, float]] = []
    for attempt in range(60):
        radius = max(1.4, count * 0.9 - attempt * 0.12 - len(stones) * 0.5)
        u, v = random.uniform(radius, 16 - radius), random.uniform(radius, 16 - radius)
        if len(stones) < count and all(math.dist((u, v), other[:2]) > radius + other[2] + 0.5 for other in stones):
            stones.append((u, v, radius))
            height = radius / max(1.2, area.flatness)
            picture.oval(u, v + 1, radius, height, mix(area.rock[0], "k", 0.25))
            picture.oval(u, v, radius, height, mix(ramp[1], ramp[2], 0.45))
            picture.oval(u - 0.3, v + 0.7, radius - 0.2, height - 0.4, ramp[0])
    return picture


def back_wall(area: Area, marks: Sequence[Point] = ()) -> Picture:
    """The stones at `marks` are lighter than the others."""
    picture = Picture(16, 16)
    lighter = {stone_at(area.seeds, area.flatness, int(x), int(y)) for x, y in marks}
    for x, y in picture.points():
        relief = stonework(area, area.seeds, x, y)
        lift = 0.06 * (stone_at(area.seeds, area.flatness, x, y) in lighter) + 0.04 * (relief > 0)
        picture.dot(x, y, mix(area.wall, "k", 0.26) if relief == -2 else mix(area.wall, "M", lift))
    return picture
