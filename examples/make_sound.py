#!/usr/bin/env python3
"""Synthesises the sounds in assets/. It needs Python's standard library and oggenc."""
import array
import functools
import io
import math
import pathlib
import subprocess
import wave

ASSETS = pathlib.Path(__file__).parent / "assets"
RATE = 44100
BEAT = 0.6  # seconds; the example's timer keeps the same tempo

# An instrument is its attack in seconds, and its partials: (multiple, level, decays a second).
WOOD = (0.001, ((1, 1, 70), (2.4, 0.4, 130), (4.1, 0.15, 220)))
BELL = (0.002, ((1, 1, 9), (2, 0.25, 14), (3, 0.12, 22)))
MALLET = (0.004, ((1, 1, 3.2), (2, 0.12, 5), (4, 0.16, 16)))
PLUCK = (0.006, ((1, 1, 5), (2, 0.3, 8), (3, 0.1, 12)))
BASS = (0.015, ((1, 1, 1.8), (2, 0.35, 3), (3, 0.1, 5)))
PAD = (0.7, ((0.998, 1, 0.4), (1.002, 1, 0.4), (2.003, 0.2, 0.6)))

# Notes are MIDI numbers. Each bar has a chord, and the tune is (note, beats), with None for a rest.
C, A_MINOR, F, G, E_MINOR = (48, 55, 60, 64), (45, 52, 57, 60), (41, 53, 57, 60), (43, 50, 55, 59), (40, 52, 55, 59)
CHORDS = (C, A_MINOR, F, G, C, E_MINOR, F, G)
TUNE = (
    (76, 1), (79, 0.5), (76, 0.5), (74, 1), (72, 1), (72, 1.5), (74, 0.5), (76, 2),
    (69, 1), (72, 0.5), (74, 0.5), (77, 1), (76, 1), (74, 3), (None, 1),
    (76, 1), (79, 0.5), (81, 0.5), (84, 1), (81, 1), (79, 1.5), (76, 0.5), (71, 2),
    (72, 1), (69, 0.5), (72, 0.5), (77, 1), (76, 1), (74, 2), (71, 1), (None, 1),
)


@functools.lru_cache(maxsize=None)
def note(instrument, number, seconds):
    attack, partials = instrument
    turn = math.tau * 440 * 2 ** ((number - 69) / 12)

    def sample(t):
        edges = min(t / attack, 1) * min((seconds - t) / (0.3 * seconds), 1)
        return edges * sum(level * math.exp(-decay * t) * math.sin(turn * k * t) for k, level, decay in partials)

    return [sample(i / RATE) for i in range(round(seconds * RATE))]


def add(track, start, samples, level):
    """What runs past the end wraps round to the start, which is what makes a loop seamless."""
    first = round(start * RATE)
    for i, sample in enumerate(samples):
        track[(first + i) % len(track)] += sample * level


def wav(tracks, peak):
    scale = 32767 * peak / max(abs(sample) for track in tracks for sample in track)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((len(tracks), 2, RATE, 0, "NONE", ""))
        writer.writeframes(array.array("h", (round(sample * scale) for frame in zip(*tracks) for sample in frame)))
    return file.getvalue()


def coin():
    track = [0] * round(0.42 * RATE)
    add(track, 0, note(BELL, 84, 0.12), 0.8)
    add(track, 0.07, note(BELL, 91, 0.35), 1)
    return track


def theme():
    left, right = ([0] * round(len(CHORDS) * 4 * BEAT * RATE) for _ in range(2))

    def play(beat, samples, level, pan=0):
        add(left, beat * BEAT, samples, level * (1 - pan))
        add(right, beat * BEAT, samples, level * (1 + pan))

    for bar, (root, *upper) in enumerate(CHORDS):
        play(4 * bar, note(BASS, root, 1.4), 0.7)
        play(4 * bar + 2.5, note(BASS, root, 0.85), 0.45)
        for number, pan in zip(upper, (-0.5, 0, 0.5)):
            play(4 * bar, note(PAD, number, 2.9), 0.08, pan)
        for step, which in enumerate((0, 1, 2, 1) * 2):
            play(4 * bar + step / 2, note(PLUCK, upper[which] + 12, 0.6), 0.15, 0.4 if step % 2 else -0.4)

    beat = 0
    for number, beats in TUNE:
        if number:
            for delay, level, pan in ((0, 0.6, 0), (0.75, 0.12, 0.7), (1.5, 0.05, -0.7)):
                play(beat + delay, note(MALLET, number, 1.3), level, pan)
        beat += beats
    return left, right


(ASSETS / "click.wav").write_bytes(wav([note(WOOD, 84, 0.07)], 0.5))
(ASSETS / "coin.wav").write_bytes(wav([coin()], 0.5))
encode = ["oggenc", "--quiet", "--quality", "2", "--serial", "1", "--output", ASSETS / "theme.ogg", "-"]
subprocess.run(encode, input=wav(theme(), 0.6), check=True)
