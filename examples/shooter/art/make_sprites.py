#!/usr/bin/python3
"""Draws the effects and the interface, and packs them with the craft into an atlas as Aseprite writes one."""
import json

import craft
import make_font
from paint import *


def blast(age):
    """Balls of fire that swell, cool into smoke and are eaten away, as `age` goes from 0 to 1."""
    p, random = Picture(112, 112, scale=2), np.random.default_rng(4)
    spread = 1 - (1 - age) ** 3
    ramp = np.array([WHITE, rgb("fff0a0"), GOLD, rgb("ff8a30"), CORAL, rgb("7a4468"), rgb("544a70"), rgb("544a70")])
    for i in range(15):
        angle, far = i * 2.4 + random.uniform(-0.3, 0.3), (1 - i / 15) ** 0.6
        x, y = np.array([np.cos(angle), np.sin(angle)]) * far * (9 + 29 * spread)
        radius = random.uniform(12, 17) * (0.6 + 0.55 * spread) * min(1, (1.12 - age) * random.uniform(1.5, 2.3))
        ball, bite = disc(x, y, radius), disc(x * 0.7, y * 0.7, max(0, age - 0.55) * 30 - 2)
        alpha = p.cover(np.maximum(ball(p.x, p.y), -bite(p.x, p.y)))
        heat = int(min(age * 6.5 + far * 1.6 - 0.6, 5.9) + 0.3)
        lit = p.cover(disc(x - radius * 0.2, y + radius * 0.2, radius * 0.8)(p.x, p.y))
        p.lay(mix(ramp[max(heat, 0) + 1], ramp[max(heat, 0)], lit), alpha)
    return p


def flat(width, height, *layers):
    p = Picture(width, height)
    for layer in layers:
        p.flat(*layer)
    return p


def bullet(shape, color):
    """A white heart and a dark rim, which stand out against sea, sand and fire alike."""
    inset = lambda by: lambda x, y: shape(x, y) + by
    return flat(28, 36, (inset(-3), color, 0.4, 5), (inset(-1.3), INK), (shape, color), (inset(2.4), WHITE))


def heart(size):
    lobes = pair(disc(0.42 * size, 0.3 * size, 0.5 * size))
    return union(lobes, wing([(0, 0.4 * size), (0.7 * size, 0.03 * size), (0, -0.68 * size)], 0.1 * size))


def vignette():
    """Clear in the middle. It is stretched over the screen."""
    p = Picture(54, 72)
    p.lay(WHITE, np.clip(((p.x / 27) ** 4 + (p.y / 36) ** 4) ** 0.25 * 1.9 - 0.9, 0, 1) ** 2)
    return p


def badge(color, sign):
    p = Picture(48, 48)
    p.flat(disc(0, 0, 18), WHITE, 0.7, 9)
    p.part(box(0, 0, 14, 14, 7), color, 5, [(hollow(box(0, 0, 13, 13, 6), 2), CREAM)], line=1.3)
    p.part(sign, WHITE, 1, line=0.9, lift=1)
    return p


def coin(turn):
    p = Picture(24, 24)
    p.part(oval(0, 0, 2 + 5 * abs(np.cos(turn * np.pi / 6)), 7), GOLD, 3, [(box(0, 0, 0.9, 3.2, 0.9), BRASS * 0.8)],
           gloss=1, ink=rgb("6b3a1e"))
    return p


def piece(width, height, shape, color, **style):
    p = Picture(width, height)
    p.part(shape, color, **style)
    return p


def dial(sign):
    p = flat(64, 64, (disc(0, 0, 27), INK, 0.65))
    p.flat(sign, CREAM)
    return p


def cloud(seed):
    p, random = Picture(300, 180, scale=2), np.random.default_rng(seed)
    puffs = [(x, random.uniform(-1, 1) * (34 - abs(x) / 4), random.uniform(32, 46) - abs(x) / 5)
             for x in np.linspace(-105, 105, 13) + random.uniform(-8, 8, 13)]
    p.flat(union(*(disc(*puff) for puff in puffs)), rgb("cfe3f5"), 1, 5)
    p.flat(union(*(disc(x - 3, y + 7, r - 8) for x, y, r in puffs)), WHITE, 1, 5)
    return p


def logo():
    p, pen, rods = Picture(500, 130), 0, []
    for letter in "TRADEWIND":
        rods += [rod(pen + a[0], a[1], pen + b[0], b[1], 0.8) for a, b in make_font.strokes(letter)]
        pen += make_font.advance(letter) + 0.1
    word = union(*rods)(p.x / 8.6 + pen / 2 - 0.6, (p.y - 12 - p.x * 0.045) / 9.6 + 3) * 9
    shifted = lambda rows: np.roll(word, (rows, rows // 3), (0, 1))
    for y, left, color in ((-42, -215, CORAL), (-53, -120, GLASS)):
        p.part(rod(left, y + left * 0.045, 200, y + 9, 0.5, 3.5), color, 2, line=2.5)
    p.lay(INK, p.cover(np.min([shifted(rows) for rows in range(0, 15, 2)], axis=0) - 4))
    p.lay(CORAL * 0.85, p.cover(np.min([shifted(rows) for rows in range(0, 13, 2)], axis=0)))
    p.part(lambda x, y: word, mix(GOLD, CREAM, np.clip((p.y - p.x * 0.045) / 30, 0, 1)), 3, line=0, lift=0)
    return p


def plate(color, edge):
    return piece(48, 48, box(0, 0, 22, 22, 11), color, bevel=3, line=2, gloss=0, marks=[(hollow(box(0, 0, 22, 22, 11), 3), edge)])


CRAFT = {name: getattr(craft, name)() for name in ("gnat", "dart", "gyro", "bomber", "blimp", "boat", "fort", "pod", "manta")}
CHEVRONS = union(*(pair(rod(0, y + 3, 6, y - 2, 1.9)) for y in (3.5, -4)))
STILLS = {
    **CRAFT,
    **{f"plane {bank + 2}": craft.plane(bank) for bank in range(-2, 3)},
    "rocket": craft.rocket(),
    "turret": craft.turret(),
    "crater": flat(64, 64, (around(rod(0, 0, 0, 26, 12, 1), 9), INK, 0.4, 4), (disc(0, 0, 16), INK, 0.6, 3)),
    "shot": flat(16, 40, (rod(0, -15, 0, 11, 1, 6), GLASS, 0.55, 3), (rod(0, -12, 0, 11, 0.3, 3), WHITE)),
    "orb": bullet(disc(0, 0, 6.5), ROSE),
    "needle": bullet(oval(0, 0, 4.4, 10), rgb("e23dff")),
    "guns": badge(CORAL, CHEVRONS),
    "rockets": badge(rgb("f09a1e"), turned(union(oval(0, 1.5, 3.4, 8), wing([(0, 0), (5.5, -8), (0, -5.5)], 0.5)), 40)),
    "repair": badge(rgb("2fbf71"), heart(9)),
    "shield": badge(rgb("3d8bff"), wing([(0, 7.5), (6, 5), (5, -3), (0, -8)], 0.8)),
    "bubble": flat(88, 88, (disc(0, 0, 39), GLASS, 0.15), (hollow(disc(0, 0, 38), 4), GLASS, 0.6, 4),
                   (hollow(disc(0, 0, 39), 1.2), WHITE, 0.9)),
    "ring": flat(128, 128, (hollow(disc(0, 0, 56), 8), WHITE, 0.3, 6), (hollow(disc(0, 0, 60), 2.5), WHITE)),
    "glow": flat(64, 64, (disc(0, 0, 15), WHITE, 1, 30)),
    "beam": flat(72, 400, (rod(0, -300, 0, 170, 20), ROSE, 0.6, 18), (rod(0, -300, 0, 170, 15), ROSE, 1, 2),
                 (rod(0, -300, 0, 170, 9), WHITE, 1, 5)),
    "heart": piece(26, 26, heart(11), CORAL, bevel=2, line=1.5, gloss=0, marks=[(disc(-5, 4.5, 1.8), CREAM)]),
    "pause": dial(pair(box(6, 0, 3.2, 11, 2))),
    "lull": dial(union(hollow(disc(0, 0, 12), 3), rod(0, 0, 0, 7, 1.5), rod(0, 0, 5, -2, 1.5), box(0, 16, 4, 1.5, 1))),
    "knob": piece(30, 30, disc(0, 0, 12), BRASS, bevel=6, line=1.5, gloss=1, marks=[(disc(0, 0, 5), CREAM)]),
    "button": plate(rgb("27507a"), rgb("4f86b0")),
    "button lit": plate(CORAL, GOLD),
    "panel": plate(rgb("1d2c52"), BRASS),
    "cloud 0": cloud(1),
    "cloud 1": cloud(5),
    "logo": logo(),
}
MASKED = {**CRAFT, "plane": craft.plane(0), "core": craft.core(0)}

# Milliseconds for each frame, and the frames. The first has the name of the animation.
ANIMATIONS = {
    "blast": (40, [blast(i / 12) for i in range(13)]),
    "blades": (33, [craft.blades(i) for i in range(3)]),
    "rotor": (33, [craft.rotor(i) for i in range(4)]),
    "coin": (70, [coin(i) for i in range(6)]),
    "core": (120, [craft.core(i / 4) for i in range(5)]),
}


def pack(frames, width=2048):
    """Trims each picture and puts it on a shelf, the tallest first."""
    boxes = {name: image.getchannel("A").getbbox() for name, image, _ in frames}
    places, x, y, shelf = {}, 2, 2, 0
    for name, (left, top, right, bottom) in sorted(boxes.items(), key=lambda item: item[1][1] - item[1][3]):
        if x + right - left + 2 > width:
            x, y, shelf = 2, y + shelf + 4, 0
        places[name], x, shelf = (x, y), x + right - left + 4, max(shelf, bottom - top)

    sheet, records = Image.new("RGBA", (width, y + shelf + 2)), []
    for name, image, duration in frames:
        cut = image.crop(boxes[name])
        sheet.paste(cut, places[name])
        records.append({
            "filename": name, "frame": dict(zip("xywh", places[name] + cut.size)), "rotated": False, "trimmed": True,
            "spriteSourceSize": dict(zip("xywh", boxes[name][:2] + cut.size)), "sourceSize": dict(zip("wh", image.size)),
            "duration": duration})
    return sheet, records


def main():
    frames = [(name, picture.image(), 100) for name, picture in STILLS.items()]
    frames += [(f"{name} mask", picture.silhouette(), 100) for name, picture in MASKED.items()]
    tags = []
    for name, (duration, pictures) in ANIMATIONS.items():
        tags.append({"name": name, "from": len(frames), "to": len(frames) + len(pictures) - 1, "direction": "forward"})
        frames += [(f"{name} {i}" if i else name, picture.image(), duration) for i, picture in enumerate(pictures)]

    sheet, records = pack(frames)
    save(sheet, "sprites@2x.png")
    meta = {"image": "sprites@2x.png", "format": "RGBA8888", "size": dict(zip("wh", sheet.size)), "frameTags": tags}
    lines = ",\n".join(json.dumps(record) for record in records)
    (ASSETS / "sprites.json").write_text(f'{{"frames": [\n{lines}\n], "meta": {json.dumps(meta)}}}\n')

    vignette().image().save(ASSETS / "vignette.png")
    save(flat(8, 8, (disc(0, 0, 2.4), WHITE, 1, 2)).image(), "spark.png")
    save(flat(24, 24, (disc(0, 0, 10.5), WHITE * 0.8, 1, 1), (disc(-1.5, 1.5, 8), WHITE, 1, 1)).image(), "puff.png")


main()
