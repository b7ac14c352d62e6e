#!/usr/bin/python3
"""Makes the sound effects. Those with a pitch are in the key of the music."""
import numpy as np
from synth import (
    BELL,
    HARP,
    MARIMBA,
    MUSIC_BOX,
    RATE,
    Instrument,
    Samples,
    band,
    clock,
    convolve,
    fade,
    hertz,
    noise,
    number,
    random,
    room,
    sweep,
    write,
)


def layers(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is a start in seconds, a level and a sound."""
    result = np.zeros(max(round(start * RATE) + len(sound) for start, _, sound in parts))
    for start, level, sound in parts:
        result[round(start * RATE):round(start * RATE) + len(sound)] += level * sound
    return result


def notes(instrument: Instrument, names: str, step: float, seconds: float) -> Samples:
    run = layers(*((i * step, 1, instrument(hertz(number(name)), step)) for i, name in enumerate(names.split())))
    return fade(run[:round(seconds * RATE)], 0.001, seconds * 0.6)


def echo(sound: Samples, seconds: float = 0.7) -> Samples:
    padded = np.pad(sound, (0, round((seconds + 0.03) * RATE)))
    return padded + 0.3 * convolve(padded, room(seconds))


def whoosh(seconds: float, *pitches: float) -> Samples:
    """Noise that moves through some pitches."""
    step = seconds / (len(pitches) + 1)
    return layers(*((i * step, 1, fade(noise(step * 2, pitch * 0.7, pitch * 1.4, 0), step, step))
                    for i, pitch in enumerate(pitches)))


def warble(seconds: float, start: float, end: float, rate: float, depth: float, decay: float) -> Samples:
    t = clock(seconds)
    pitch = start * (end / start) ** (t / seconds) * (1 + depth * np.sin(2 * np.pi * rate * t))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return fade((np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.15 * np.sin(3 * phase)) * np.exp(-decay * t), 0.008,
                seconds / 2)


def rattle(count: int, step: float, low: float, high: float, keep: float = 1) -> Samples:
    """A row of knocks, each `keep` times as loud as the last."""
    pitches = random.uniform(low, high, count)
    knocks = [sweep(0.06, pitch * 1.3, pitch, 150, 70) + noise(0.06, pitch, pitch * 3, 70) for pitch in pitches]
    return layers(*(((i + random.uniform(0, 0.3) * (i > 0)) * step, keep**i, knock) for i, knock in enumerate(knocks)))


def thud(seconds: float, pitch: float) -> Samples:
    return sweep(seconds, pitch * 2.6, pitch, 35, 4 / seconds, 0.3) + 0.7 * noise(seconds, 200, 1400, 7 / seconds)


def croak(pitch: float) -> Samples:
    return layers(*((i * 0.019, 1, sweep(0.03, pitch + i * 25, pitch, 30, 110, 0.8)) for i in range(5)))


# Each has the level, in decibels, of its loudest twentieth of a second. The music is at about -23.
SOUNDS: dict[str, tuple[float, Samples]] = {
    "jump": (-20, layers((0, 1, sweep(0.14, 250, 700, 13, 15, 0.35)), (0, 0.3, noise(0.08, 900, 3000, 35)))),
    "land": (-23, thud(0.11, 110)),
    "step": (-33, layers((0, 1, noise(0.06, 400, 2200, 60, 0.004)), (0, 0.5, sweep(0.05, 260, 160, 60, 60)))),
    "swing": (-21, layers((0, 1, whoosh(0.2, 700, 2000, 1300, 600)), (0.02, 0.1, notes(MUSIC_BOX, "A5", 0.1, 0.2)))),
    "hit": (-16, layers((0, 1, thud(0.16, 165)), (0, 0.9, noise(0.09, 1200, 4500, 40)),
                        (0.01, 0.4, sweep(0.14, 1100, 440, 22, 22, 0.5)))),
    "stomp": (-16, layers((0, 0.9, thud(0.1, 147)), (0.04, 0.8, sweep(0.16, 294, 880, 16, 16, 0.3)))),
    "hurt": (-15, layers((0, 0.8, thud(0.15, 120)), (0, 0.8, warble(0.3, 660, 247, 28, 0.09, 5)))),
    "die": (-16, echo(layers((0, 1, thud(0.25, 98)), (0, 0.6, whoosh(0.6, 2200, 1100, 500)),
                             (0.08, 0.9, notes(HARP, "F#5 D5 B4 F#4 B3", 0.11, 1))))),
    "spark": (-21, notes(MUSIC_BOX, "A5 D6", 0.055, 0.38)),
    "star": (-16, echo(layers((0, 1, notes(MUSIC_BOX, "D5 F#5 A5 D6 E6 F#6 A6", 0.065, 1.3)),
                              (0.39, 0.6, notes(BELL, "D6", 0.3, 1))))),
    "heart": (-18, echo(notes(HARP, "D5 A5 F#5 D6", 0.075, 0.7), 0.4)),
    "checkpoint": (-17,
                   echo(layers((0, 1.3, whoosh(0.35, 350, 900, 1600)), (0.1, 1, notes(BELL, "A4 D5 F#5", 0.13, 1.3))))),
    "spring": (-17, layers((0, 1, warble(0.4, 196, 587, 21, 0.14, 5)), (0, 0.5, thud(0.08, 130)))),
    "splash": (-19, layers((0, 1.2, noise(0.45, 500, 4000, 8, 0.012)), (0, 0.6, sweep(0.14, 420, 130, 25, 18)),
                           *((0.07 + i * 0.055, 0.3 * 0.85**i, sweep(0.06, p, p * 2, 25, 45))
                             for i, p in enumerate((500, 760, 430, 900, 640, 1000))))),
    "rope": (-24, layers((0, 1, rattle(9, 0.017, 380, 440, 0.92)), (0, 0.6, noise(0.07, 600, 2500, 40)))),
    "push": (-27, layers((0, 1, noise(0.26, 130, 800, 1, 0.03)), (0.02, 0.3, rattle(7, 0.028, 150, 220)))),
    "plate": (-20, layers((0, 0.7, rattle(1, 0, 800, 800)), (0.06, 1, thud(0.14, 147)))),
    "gate": (-21, layers((0, 0.6, rattle(11, 0.05, 480, 720)), (0, 0.9, noise(0.65, 90, 400, 1, 0.06)),
                         (0.56, 0.9, thud(0.22, 98)))),
    "crumble": (-21, layers((0, 1, rattle(10, 0.04, 180, 700, 0.86)), (0, 0.9, noise(0.5, 120, 1100, 6)))),
    "ignite": (-17, echo(layers((0, 1.6, whoosh(0.55, 220, 600, 1300, 800)), (0, 0.6, sweep(0.4, 80, 220, 8, 6)),
                                (0.15, 0.2, rattle(6, 0.08, 1500, 2600, 0.8)), (0.12, 0.4,
                                                                                notes(BELL, "D5 A5", 0.09, 0.9))))),
    "spit": (-22, layers((0, 1, sweep(0.09, 260, 900, 35, 32)), (0, 0.7, noise(0.08, 1000, 3500, 45)))),
    "bat": (-25, layers(*((i * 0.08, 0.85**i, sweep(0.05, 3000, 1900, 40, 30) + noise(0.05, 300, 900, 30, 0.015))
                          for i in range(3)))),
    "frog": (-23, layers((0, 0.8, croak(370)), (0.13, 1, croak(494)))),
    "moth_cry": (-16, echo(layers((0, 0.7, warble(0.85, 988, 494, 13, 0.05, 1.4)),
                                  (0.03, 0.5, warble(0.85, 698, 349, 17, 0.05, 1.4)),
                                  (0, 0.6, warble(0.8, 147, 98, 31, 0.15, 1.5)), (0, 0.5,
                                                                                  whoosh(0.8, 2400, 1500, 800))))),
    "moth_dive": (-19, layers((0, 1, whoosh(0.65, 2200, 1500, 900, 500, 300)),
                              (0.05, 0.22, warble(0.55, 740, 185, 24, 0.06, 0)))),
    "door": (-17, echo(layers((0, 1, notes(HARP, "D4 A4 D5 E5 F#5 A5", 0.09, 1.4)),
                              (0.54, 0.6, notes(BELL, "D6", 0.3, 1.1))))),
    "talk": (-27, sweep(0.05, 470, 440, 60, 30, 0.45)),
    "menu_move": (-25, notes(MARIMBA, "A5", 0.05, 0.1)),
    "menu_ok": (-21, notes(MARIMBA, "D5 A5 D6", 0.05, 0.35)),
    "menu_back": (-23, notes(MARIMBA, "A5 D5", 0.06, 0.28)),
}


def main() -> None:
    window = RATE // 20
    for name, (decibels, sound) in SOUNDS.items():
        clean = fade(band(np.pad(sound, (RATE // 250, window)), 45, 10000), 0.003, 0.03)
        loudest = np.sqrt(np.convolve(clean**2, np.ones(window) / window).max())
        write(f"sounds/{name}", [clean / loudest * 10 ** (decibels / 20)], 2)


if __name__ == "__main__":
    main()
