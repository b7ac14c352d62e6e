#!/usr/bin/python3
"""Plays the score, and writes each piece as a seamless loop."""
from collections.abc import Iterator

import numpy as np
from score import PIECES, Backing, Drum, Melody, Part, Piece
from synth import (
    RATE,
    Samples,
    band,
    convolve,
    fade,
    hertz,
    number,
    random,
    read,
    room,
    write,
)

Event = tuple[float, Samples]  # a time in bars, and a sound
QUALITY = -0.6
LOUDNESS = 0.062  # the root mean square of every piece, without its deep bass
OVERLAP = RATE // 2  # how much of its start a file plays again at its end


def voicing(chord: str, part: Backing) -> list[int]:
    root, lowest = number(chord.rstrip("m") + "0"), number(part.lowest)
    if part.from_root:
        lowest += (root - lowest) % 12
    return [note
            for note in range(lowest, lowest + 36) if (note - root) % 12 in (0, 3 if chord.endswith("m") else 4, 7)]


def melody(part: Melody, piece: Piece, bars: int) -> Iterator[Event]:
    for bar, text in zip(range(bars), part.notes.split("|"), strict=True):
        eighth = 0
        for name, length in (note.split(":") for note in text.split()):
            if name != "-":
                sound = part.instrument(hertz(number(name) + 12 * part.octave),
                                        int(length) * 60 / piece.eighths_a_minute)
                yield bar + eighth / piece.eighths_a_bar, sound * (0.85 if length == "1" else 1)
            eighth += int(length)
        if eighth != piece.eighths_a_bar:
            raise ValueError(f"{piece.name}: the bar '{text.strip()}' has {eighth} eighth notes")


def backing(part: Backing, chords: list[str], bar_seconds: float) -> Iterator[Event]:
    for bar, names in enumerate(chord.split(",") for chord in chords):
        pattern = part.pattern[0] * 2 if len(names) > 1 and set(part.pattern[1:]) == {"-"} else part.pattern
        for step, sign in enumerate(pattern):
            if sign not in "-.":
                notes, rest = voicing(names[step * len(names) // len(pattern)], part), pattern[step + 1:]
                seconds = (1 + len(rest) - len(rest.lstrip("-"))) * bar_seconds / len(pattern)
                for note in notes[:3] if sign == "c" else [notes[int(sign)]]:
                    yield bar + step / len(pattern), part.instrument(hertz(note), seconds) * (0.8 if step else 1)


def drum(part: Drum, bars: int) -> Iterator[Event]:
    for bar in range(bars):
        for step, sign in enumerate(part.pattern):
            if sign != ".":
                yield bar + step / len(part.pattern), part.sound * int(sign) / 9


def track(part: Part, piece: Piece, chords: list[str], bar_frames: int) -> Samples:
    """One part of a section, at its own level, with time for its last notes to ring."""
    if isinstance(part, Melody):
        events = melody(part, piece, len(chords))
    else:
        events = drum(part, len(chords)) if isinstance(part, Drum) else backing(part, chords, bar_frames / RATE)
    samples = np.zeros(len(chords) * bar_frames + 3 * RATE)
    for time, sound in events:
        start = round(time * bar_frames + random.uniform(0, 0.006) * RATE)
        samples[start:start + len(sound)] += sound * random.uniform(0.9, 1)
    return np.asarray(samples / samples[:-3 * RATE].std() * 10 ** (part.decibels / 20))


def render(piece: Piece) -> Samples:
    bar_frames = round(piece.eighths_a_bar * 60 / piece.eighths_a_minute * RATE / 256) * 256
    length = sum(len(chords.split()) for chords, _ in piece.sections) * bar_frames
    mix, start = np.zeros((2, length)), 0
    for chords, parts in piece.sections:
        for part in parts:
            samples = track(part, piece, chords.split(), bar_frames)
            angle = (part.pan + 1) * np.pi / 4
            mix += np.outer([np.cos(angle), np.sin(angle)], np.roll(np.pad(samples, (0, length - len(samples))), start))
        start += len(chords.split()) * bar_frames
    middle = mix.mean(axis=0)
    echo, width = (convolve(middle, room(1.2 + 3 * piece.reverb)) * piece.reverb for _ in range(2))
    mix = np.array([band(side + echo + sign * 0.5 * width, 40, 9000) for side, sign in zip(mix, (1, -1))])
    return np.asarray(mix * LOUDNESS / band(mix.mean(axis=0), 150, 9000).std())


def loop_start(decoded: Samples, length: int) -> int:
    """Where the start and its copy are most alike after encoding, so that the jump between them makes no click."""
    first, last = OVERLAP // 4, OVERLAP * 3 // 4
    difference = np.abs(decoded[first:last] - decoded[first + length:last + length]).max(axis=1)
    return first + int(np.convolve(difference, np.ones(3), "valid").argmin()) + 1


def main() -> None:
    for piece in PIECES:
        loop, name = render(piece), f"music/{piece.name}"
        channels = [fade(np.concatenate([side, side[:OVERLAP]]), 0.01, 0.05) for side in loop]
        write(name, channels, QUALITY)
        start = loop_start(read(name, 2), loop.shape[1])
        write(name, channels, QUALITY, [f"LOOPSTART={start}", f"LOOPLENGTH={loop.shape[1]}"])


if __name__ == "__main__":
    main()
