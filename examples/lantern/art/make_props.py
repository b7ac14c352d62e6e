#!/usr/bin/python3
"""Makes the large decorations, as a Tiled collection of images. A tile's class is its name."""
from buildings import banner, barrel, cottage, fence, gear, house, lighthouse_base, mill, mine_frame, ruin, shelf, well, window
from nature import big_tree, bush, crystal_big, dead_tree, pine, rock, stalagmite, tree
from paint import ASSETS

PROPS = (house, cottage, tree, pine, big_tree, bush, rock, fence, well, mill, crystal_big, stalagmite, mine_frame,
         dead_tree, ruin, barrel, shelf, window, gear, banner, lighthouse_base)


def main() -> None:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<tileset version="1.10" name="props" tilewidth="96" tileheight="160" tilecount="{len(PROPS)}" columns="0">']
    for tile, draw in enumerate(PROPS):
        picture, name = draw(), draw.__name__
        picture.save(f"tiles/props/{name}.png")
        lines.append(f' <tile id="{tile}" type="{name}"><image source="props/{name}.png" width="{picture.width}" height="{picture.height}"/></tile>')
    (ASSETS / "tiles/props.tsx").write_text("\n".join([*lines, "</tileset>", ""]))


if __name__ == "__main__":
    main()
