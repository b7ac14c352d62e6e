"""Builds one level, chooses its tiles, and saves it as Tiled does.

Everything here is in tiles, with y up. A range of columns or rows includes its start and not its end."""

import random
import xml.etree.ElementTree as ET
from collections.abc import Callable
from itertools import product
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
TILE = 16

# Every area's tileset has this layout.
SLOPE_UP, SLOPE_DOWN, GENTLE_UP, GENTLE_DOWN = (48,), (49,), (50, 51), (52, 53)
UNDER_SLOPE = 6  # added to a slope's number
INSIDE, INSIDE_VARIANTS, TOP_VARIANTS = 46, range(60, 64), range(92, 96)
PLANK_LEFT, PLANK, PLANK_RIGHT, POST, SPIKES, WATER_TOP, WATER = 64, 65, 66, 68, 69, 71, 75
WALL, WALL_VARIANTS = 76, (77, 78)
SMALL_PLANTS, LARGE_PLANTS, HANGING = range(80, 84), range(84, 88), range(88, 92)
STONY, LESS_STONY = range(96, 104), range(104, 112)
FIRST_PROP, FLIPPED = 113, 1 << 31

# Clockwise from north. A ground tile is chosen by a mask with one bit for each solid neighbour.
NEIGHBOURS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
FLAT_TOP = 0b01111100

Cell = tuple[int, int]
Layer = dict[Cell, int]


def drop_loose_corners(mask: int) -> int:
    """A corner counts only if both edges beside it do. That leaves 47 masks."""
    for corner in (1, 3, 5, 7):
        if not (mask >> (corner - 1) & 1 and mask >> (corner + 1) % 8 & 1):
            mask &= ~(1 << corner)
    return mask


MASKS = sorted({drop_loose_corners(mask) for mask in range(256)})


def cells(x0: int, x1: int, y0: int, y1: int) -> set[Cell]:
    return set(product(range(x0, x1), range(y0, y1)))


def read_props() -> dict[str, tuple[int, str, str]]:
    """The id, width and height of each prop, by its class."""
    props = {}
    for tile in ET.parse(ASSETS / "tiles/props.tsx").getroot().iter("tile"):
        image = tile.findall("image")[0]
        name = tile.get("type") or tile.attrib["class"]
        props[name] = (FIRST_PROP + int(tile.attrib["id"]), image.attrib["width"], image.attrib["height"])
    return props


class Level:
    def __init__(self, name: str, tileset: str, width: int, height: int) -> None:
        self.name, self.tileset, self.width, self.height = name, tileset, width, height
        self.random = random.Random(name)
        self.solid: set[Cell] = set()
        self.hidden: set[Cell] = set()  # looks solid, and is not
        self.walls: set[Cell] = set()
        self.slopes: Layer = {}
        self.boards: Layer = {}
        self.hazards: Layer = {}
        self.props = ET.Element("objectgroup", name="props")
        self.things = ET.Element("objectgroup", name="things")
        self.last_id = 0

    # ---- Terrain ----

    def block(self, x0: int, x1: int, y0: int, y1: int) -> None:
        self.solid |= cells(x0, x1, y0, y1)

    def ground(self, x0: int, x1: int, top: int) -> None:
        self.block(x0, x1, 0, top)

    def roof(self, x0: int, x1: int, bottom: int) -> None:
        """A rough ceiling, which is nowhere lower than `bottom`."""
        while x0 < x1:
            end = min(x1, x0 + self.random.randint(2, 4))
            self.block(x0, end, bottom + self.random.randint(0, 1), self.height)
            x0 = end

    def slope(self, x0: int, x1: int, start: int, end: int) -> None:
        """Ground from the height `start` to `end`, which takes one or two columns for each row."""
        rows, rising = abs(end - start), end > start
        steep = x1 - x0 == rows
        tiles = (SLOPE_UP if steep else GENTLE_UP) if rising else (SLOPE_DOWN if steep else GENTLE_DOWN)
        assert x1 - x0 == rows * len(tiles), f"{self.name}: no tiles fit the slope at {x0}"
        for x in range(x0, x1):
            row, part = divmod(x - x0, len(tiles))
            y = start + row if rising else start - row - 1
            self.ground(x, x + 1, y + 1)
            self.slopes[x, y] = tiles[part]

    def carve(self, x0: int, x1: int, y0: int, y1: int) -> None:
        self.solid -= cells(x0, x1, y0, y1)
        self.back_wall(x0, x1, y0, y1)

    def back_wall(self, x0: int, x1: int, y0: int, y1: int) -> None:
        self.walls |= cells(x0, x1, y0, y1)

    def secret(self, x0: int, x1: int, y0: int, y1: int) -> None:
        """A room that looks like ground until the hero walks into it."""
        self.carve(x0, x1, y0, y1)
        self.hidden |= cells(x0, x1, y0, y1)

    def planks(self, x0: int, x1: int, top: int) -> None:
        for x in range(x0, x1):
            self.boards[x, top - 1] = PLANK_LEFT if x == x0 else PLANK_RIGHT if x == x1 - 1 else PLANK

    def spikes(self, x0: int, x1: int, y: int) -> None:
        self.hazards |= dict.fromkeys(cells(x0, x1, y, y + 1), SPIKES)

    def water(self, x0: int, x1: int, top: int) -> None:
        """Fills the cells that have no ground so far."""
        for x, y in cells(x0, x1, 0, top) - self.solid:
            self.hazards[x, y] = WATER_TOP if y == top - 1 else WATER

    # ---- Objects ----

    def add_object(self, group: ET.Element, x: float, y: float, **attributes: str) -> ET.Element:
        self.last_id += 1
        place = {"x": f"{round(x * TILE)}", "y": f"{round((self.height - y) * TILE)}"}
        return ET.SubElement(group, "object", {"id": str(self.last_id), **attributes, **place})

    def put(self, kind: str, x: float, y: float, name: str = "", opens: int = 0) -> int:
        """A point for the game to make a thing at. `opens` is the id of a gate. Returns the new object's id."""
        thing = self.add_object(self.things, x, y, **({"name": name} if name else {}), type=kind)
        if opens:
            ET.SubElement(ET.SubElement(thing, "properties"), "property", name="opens", type="object", value=str(opens))
        ET.SubElement(thing, "point")
        return self.last_id

    def platform(self, x0: float, y0: float, x1: float, y1: float) -> None:
        path = f"0,0 {(x1 - x0) * TILE:g},{(y0 - y1) * TILE:g}"
        ET.SubElement(self.add_object(self.things, x0, y0, type="platform"), "polyline", points=path)

    def crumbles(self, x0: int, x1: int, top: int) -> None:
        for x in range(x0, x1):
            self.put("crumble", x + 0.5, top)

    def rope(self, x: float, y: int) -> None:
        """It hangs from a beam."""
        self.planks(int(x) - 2, int(x) + 3, y)
        self.put("rope", x, y - 0.125)

    def sparks(self, x0: float, y0: float, x1: float, y1: float, count: int, arc: float = 0) -> None:
        for i in range(count):
            t = i / (count - 1)
            self.put("spark", x0 + (x1 - x0) * t, y0 + (y1 - y0) * t + arc * 4 * t * (1 - t))

    def scenery(self, y: float, **columns: float | tuple[float, ...]) -> None:
        """Props, by class, with their feet at the height `y`."""
        props = read_props()
        for name, xs in columns.items():
            gid, width, height = props[name]
            for x in xs if isinstance(xs, tuple) else (xs,):
                flip = FLIPPED if self.random.random() < 0.4 else 0
                self.add_object(self.props, x - int(width) / TILE / 2, y, gid=str(gid | flip), width=width, height=height)

    # ---- Choosing tiles ----

    def looks_solid(self, x: int, y: int) -> bool:
        cell = (min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1))
        return cell in self.solid or cell in self.hidden

    def near_air(self, x: int, y: int, distance: int) -> bool:
        return not all(self.looks_solid(*cell) for cell in cells(x - distance, x + distance + 1, y - distance, y + distance + 1))

    def ground_tile(self, cell: Cell) -> int:
        x, y = cell
        if cell in self.slopes:
            return self.slopes[cell]
        if (x, y + 1) in self.slopes:
            return self.slopes[x, y + 1] + UNDER_SLOPE
        mask = drop_loose_corners(sum(self.looks_solid(x + dx, y + dy) << i for i, (dx, dy) in enumerate(NEIGHBOURS)))
        if mask == FLAT_TOP and self.random.random() < 0.5:
            return self.random.choice(TOP_VARIANTS)
        if MASKS.index(mask) != INSIDE:
            return MASKS.index(mask)

        # Stones thin out away from the air.
        if self.near_air(x, y, 2):
            return self.random.choice(STONY)
        if self.near_air(x, y, 3) or self.random.random() < 0.25:
            return self.random.choice(LESS_STONY)
        return self.random.choice(INSIDE_VARIANTS) if self.random.random() < 0.05 else INSIDE

    def wall_tile(self, _: Cell) -> int:
        return self.random.choice(WALL_VARIANTS) if self.random.random() < 0.15 else WALL

    def decorations(self) -> Layer:
        layer: Layer = {}
        plants = {"cave": 0.5, "tower": 0.25}.get(self.tileset, 0.8)
        taken = self.solid | self.hidden | set(self.hazards) | set(self.boards)
        for x, y in sorted(cells(0, self.width, 1, self.height - 1) - taken):
            chance = self.random.random()
            if (x, y - 1) in self.solid and (x, y - 1) not in self.slopes and chance < plants:
                layer[x, y] = self.random.choice(LARGE_PLANTS if chance < plants / 6 else SMALL_PLANTS)
            elif (x, y + 1) in self.solid and chance < 0.35:
                layer[x, y] = self.random.choice(HANGING)

        # Planks stand on posts, unless they are fixed to a wall.
        for (x, y), tile in self.boards.items():
            floor = max((below for below in range(y) if (x, below) in self.solid), default=-1)
            if tile != PLANK and self.tileset != "tower" and (x, y) not in self.walls:
                layer |= dict.fromkeys(cells(x, x + 1, floor + ((x, floor) not in self.slopes), y + 1), POST)
        return layer

    # ---- Saving ----

    def tile_layer(self, name: str, tiles: Layer) -> ET.Element:
        layer = ET.Element("layer", name=name, width=str(self.width), height=str(self.height))
        rows = (",".join(str(tiles.get((x, y), -1) + 1) for x in range(self.width)) for y in reversed(range(self.height)))
        ET.SubElement(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
        return layer

    def save(self) -> None:
        def fill(where: set[Cell], choose: Callable[[Cell], int]) -> Layer:
            return {cell: choose(cell) for cell in sorted(where)}

        layers = [
            self.tile_layer("walls", fill(self.walls, self.wall_tile)),
            self.props,
            self.tile_layer("decorations", self.decorations()),
            self.tile_layer("planks", self.boards),
            self.things,
            self.tile_layer("hazards", self.hazards),
            self.tile_layer("ground", fill(self.solid, self.ground_tile)),
            self.tile_layer("secrets", fill(self.hidden, self.ground_tile)),
        ]
        header = {
            "version": "1.10",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "width": self.width,
            "height": self.height,
            "tilewidth": TILE,
            "tileheight": TILE,
            "infinite": 0,
            "nextlayerid": len(layers) + 1,
            "nextobjectid": self.last_id + 1,
        }
        root = ET.Element("map", {key: str(value) for key, value in header.items()})
        ET.SubElement(root, "tileset", firstgid="1", source=f"../tiles/{self.tileset}.tsx")
        ET.SubElement(root, "tileset", firstgid=str(FIRST_PROP), source="../tiles/props.tsx")
        for number, layer in enumerate(layers, 1):
            layer.set("id", str(number))
            root.append(layer)
        ET.indent(root, " ")
        ET.ElementTree(root).write(ASSETS / f"levels/{self.name}.tmx", encoding="UTF-8", xml_declaration=True)
