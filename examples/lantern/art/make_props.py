#!/usr/bin/python3
"""Makes the large decorations, as a Tiled collection of images. A tile's class is its name."""
import buildings
import clutter
import nature
from paint import ASSETS

# Levels refer to props by their place here, so add new ones at the end.
PROPS = (
    buildings.house, buildings.cottage, nature.tree, nature.pine, nature.big_tree, nature.bush, nature.rock,
    buildings.fence, buildings.well, buildings.mill, nature.crystal_big, nature.stalagmite, buildings.mine_frame,
    nature.dead_tree, buildings.ruin, buildings.barrel, buildings.shelf, buildings.window, buildings.gear,
    buildings.banner, buildings.lighthouse_base, clutter.haystack, clutter.sunflowers, clutter.washing, clutter.cart,
    clutter.thicket, clutter.log, clutter.fungus, clutter.mine_cart, clutter.anchor, clutter.life_ring, clutter.painting,
)


def main() -> None:
    grid = f'tilewidth="96" tileheight="224" tilecount="{len(PROPS)}" columns="0"'
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', f'<tileset version="1.10" name="props" {grid}>']
    for tile, draw in enumerate(PROPS):
        picture, name = draw(), draw.__name__
        picture.save(f"tiles/props/{name}.png")
        image = f'<image source="props/{name}.png" width="{picture.width}" height="{picture.height}"/>'
        lines.append(f' <tile id="{tile}" type="{name}">{image}</tile>')
    (ASSETS / "tiles/props.tsx").write_text("\n".join([*lines, "</tileset>", ""]))


if __name__ == "__main__":
    main()
