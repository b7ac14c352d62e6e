#!/usr/bin/python3
"""Makes a Tiled tileset for each area. All have the same ids, which `tiles` lists in order."""
import math

from details import BRICKS, BURIED, DECORATIONS, SPIKE
from paint import ASSETS, Picture, mix, typed
from terrain import (
    AREAS,
    FLAT_TOP,
    MASKS,
    SLOPES,
    Area,
    back_wall,
    blob,
    ground,
    slope,
    subsoil,
)

PLANK = typed("""
    TTTTTTTTTTTTTTTt
    tbtttBBBtttttbtb
    BBBBBBBBBBttBBBb
    bbbbbbbbbbbbbbbd
    dddddddddddddddd
""")
PLANK_END = typed("""
    .TTTyT
    dttTtt
    dBBtBB
    dbbtbb
    .ddBdd
    ..dbd.
    ...d..
""")
NICHE = typed("""
    ...mmmm...
    .mmKKKKmm.
    .mKkkkkKm.
    NKkkkkkkKm
    NKkkkykkKm
    NKkkkYkkKm
    NKkkkOkkKm
    NKkkMwkkKm
    NKkkMwkkKm
    NKkkmMkkKm
    mmmmmmmmmm
    .KKKKKKKK.
""")


def plank(left: bool, right: bool) -> Picture:
    picture = Picture(16, 16).put(PLANK)
    if left:
        picture.image.paste(PLANK_END.image, (0, 0))
    if right:
        picture.image.paste(PLANK_END.mirrored().image, (10, 0))
    return picture


def post(area: Area) -> Picture:
    picture = Picture(16, 16)
    for x, color in enumerate("dbBb", 6):
        picture.rect(x, 0, 1, 16, color)
    picture.rect(8, 5, 1, 3, "b")
    picture.rect(7, 11, 1, 2, "d")
    return picture.recolored("dbB", [mix(color, area.wall, 0.4) for color in "dbB"])


def water(area: Area, frame: int | None) -> Picture:
    picture = Picture(16, 16, area.water + "c0", wrap_x=True)
    if frame is None:
        return picture
    for x in range(16):
        top = round(1.5 + 0.9 * math.sin((x / 16 - frame / 4) * math.tau))
        picture.rect(x, 0, 1, top, ".")
        picture.rect(x, top, 1, 4, mix(area.water, "C", 0.3)[:7] + "d0")
        picture.dot(x, top, "i" if top == 1 else "C")
    for x, y, lengths in ((2, 7, "3531"), (10, 11, "3135")):
        length = int(lengths[frame])
        picture.rect(x - length // 2, y, length, 1, mix(area.water, "C", 0.45)[:7] + "d0")
    return picture


def tiles(area: Area) -> list[Picture]:
    dim = [mix(area.rock[0], "k", 0.3), mix(area.rock[0], area.rock[1], 0.85), mix(area.rock[1], area.rock[2], 0.5)]
    spikes = Picture(16, 16).put(SPIKE, 0, 9).put(SPIKE, 5, 9).put(SPIKE, 10, 9).crop(0, 0, 15,
                                                                                      16).standing(16, 16).outlined()
    niche = NICHE.recolored("Nm", [mix(area.wall, "M", 0.1), mix(area.wall, "M", 0.2)])
    small = [picture.recolored("egGlKnNmM", [*area.cap, *area.rock]) for picture in DECORATIONS[area.name]]
    buried = [thing.recolored("KnN", dim) for thing in (BURIED if area.seeds else BRICKS)]
    return [
        *(ground(area, blob(mask)) for mask in MASKS), Picture(16, 16),  # 0
        *(ground(area, slope(left, right, below)) for below in (0, 16)
          for left, right in SLOPES),  # 48, and 54 under them
        *(ground(area, blob(255)).put(thing, 3, 4) for thing in buried),  # 60
        plank(True, False), plank(False, False), plank(False, True), plank(True, True), post(area),  # 64
        spikes, spikes.flipped(),  # 69
        *(water(area, frame) for frame in (0, 1, 2, 3, None)),  # 71
        back_wall(area), back_wall(area, [(8, 9)]), back_wall(area, [(9, 2), (7, 13)]), back_wall(area).put(niche, 3,
                                                                                                            2),  # 76
        *(picture.standing(16, 16) for picture in small[:8]),  # 80
        *(Picture(16, 16).put(picture) for picture in small[8:]),  # 88
        *(ground(area, blob(FLAT_TOP), variant) for variant in range(1, 5)),  # 92
        *(subsoil(area, seed, 5, 0.9) for seed in range(8)),  # 96, for just inside the edge
        *(subsoil(area, seed, 3, 0.6) for seed in range(8, 16)),  # 104, for further in
    ]


def records() -> dict[int, str]:
    """What follows the id in each <tile> element."""

    def shape(text: str) -> str:
        return f'><objectgroup><object id="1" x="0" y="0"{text}</objectgroup></tile>'

    result = dict.fromkeys([*range(47), *range(54, 64), *range(92, 112)], shape(' width="16" height="16"/>'))
    for tile, (left, right) in enumerate(SLOPES, 48):
        corners = dict.fromkeys(["0,16", f"0,{left}", f"16,{right}", "16,16"])
        result[tile] = shape(f'><polygon points="{" ".join(corners)}"/></object>')
    result |= dict.fromkeys(range(64, 68), ' type="one_way"' + shape(' width="16" height="4"/>'))
    result |= dict.fromkeys((69, 70), ' type="hazard"/>') | dict.fromkeys(range(72, 76), ' type="water"/>')
    waves = "".join(f'<frame tileid="{tile}" duration="180"/>' for tile in range(71, 75))
    return result | {71: f' type="water"><animation>{waves}</animation></tile>'}


def main() -> None:
    for area in AREAS:
        sheet = Picture(256, 112)
        for i, tile in enumerate(tiles(area)):
            sheet.put(tile, i % 16 * 16, i // 16 * 16)
        sheet.save(f"tiles/{area.name}.png")
        lines = ['<?xml version="1.0" encoding="UTF-8"?>',
                 f'<tileset version="1.10" name="{area.name}" tilewidth="16" tileheight="16" tilecount="112" columns="16">',
                 f' <image source="{area.name}.png" width="256" height="112"/>',
                 *(f' <tile id="{tile}"{text}' for tile, text in sorted(records().items())), "</tileset>", ""]
        (ASSETS / f"tiles/{area.name}.tsx").write_text("\n".join(lines))


if __name__ == "__main__":
    main()
