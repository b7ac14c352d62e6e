#!/usr/bin/env python3
"""Makes the images and the sound in template/assets/. It needs only Python's standard library."""
import math
import pathlib
import struct
import sys
import wave

HERE = pathlib.Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent / "examples"))
from make_art import inside, save, smooth  # noqa: E402

ASSETS = HERE / "template" / "assets"
CLEAR = (0, 0, 0, 0)
SPROUT = [(0, 0.5), (0.06, 0.82), (0.42, 0.97), (0.34, 0.68)]
POINTS = [
    ((0.46 if i % 2 else 0.96) * math.sin(i * math.pi / 5), (0.46 if i % 2 else 0.96) * math.cos(i * math.pi / 5))
    for i in range(10)
]


def coconut(x, y):
    side = abs(x)
    if math.hypot(x, y + 0.17) > 0.78:
        return (105, 219, 124, 255) if inside(SPROUT, side, y) else CLEAR
    if math.hypot(side - 0.27, y + 0.06) < 0.2:
        return (40, 28, 30, 255) if math.hypot(side - 0.25, y + 0.08) < 0.11 else (255, 250, 240, 255)
    if y < -0.38 and math.hypot(x, y + 0.38) < 0.17:
        return 70, 32, 32, 255
    light = 1.1 - 0.3 * math.hypot(x + 0.3, y - 0.25) + 0.05 * math.sin(26 * x / math.sqrt(1 - (y + 0.17) ** 2))
    return 196 * light, 134 * light, 84 * light, 255


def star(x, y):
    facet = math.atan2(x, y) // (math.pi / 5) % 2
    return ((255, 222, 110, 255) if facet else (255, 186, 60, 255)) if inside(POINTS, x, y) else CLEAR


def chime(t):
    notes = ((0, 784), (0.06, 1175))
    level = sum(math.sin(math.tau * hz * (t - at)) * math.exp(-16 * (t - at)) for at, hz in notes if t >= at)
    return level * min(1, (0.3 - t) * 20)


save(ASSETS / "hero.png", smooth(64, coconut))
save(ASSETS / "star.png", smooth(40, star))
with wave.open(str(ASSETS / "chime.wav"), "wb") as sound:
    sound.setparams((1, 2, 22050, 0, "NONE", ""))
    sound.writeframes(b"".join(struct.pack("<h", round(11000 * chime(i / 22050))) for i in range(6615)))
