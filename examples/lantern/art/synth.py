"""The instruments, filters and reverb that the music and the sound effects share. Writing a file needs vorbis-tools."""
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Instrument = Callable[[float, float], Samples]  # from a pitch in hertz and a length in seconds
Partial = tuple[float, float, float]  # a multiple of the pitch, its level, and its decay in each second

ASSETS = Path(__file__).resolve().parent.parent / "assets"
RATE = 32000
random = np.random.default_rng(7)


def number(name: str) -> int:
    """The MIDI number of a note such as F#4 or Bb3."""
    return "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b") + 12 * (int(name[-1]) + 1)


def hertz(note: int) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def fade(samples: Samples, attack: float = 0.002, release: float = 0.02) -> Samples:
    t = np.arange(len(samples)) / RATE
    ends = np.sin(np.minimum(t / attack, 1) * np.pi / 2) * np.sin(np.minimum(t[::-1] / release, 1) * np.pi / 2)
    return np.asarray(samples * ends**2)


def band(samples: Samples, low: float, high: float) -> Samples:
    """A band-pass filter that wraps around, so it keeps a loop seamless."""
    bins = np.fft.rfftfreq(len(samples), 1 / RATE) + 1e-3
    return np.fft.irfft(np.fft.rfft(samples) / (1 + (low / bins) ** 4) / (1 + (bins / high) ** 4), len(samples))


def noise(seconds: float, low: float, high: float, decay: float, attack: float = 0.002) -> Samples:
    t = clock(seconds)
    hiss = band(random.normal(size=len(t)), low, high)
    return fade(hiss / hiss.std() * 0.35 * np.exp(-decay * t), attack, seconds / 3)


def sweep(seconds: float, start: float, end: float, speed: float, decay: float, edge: float = 0) -> Samples:
    """A tone that slides between two pitches. `edge` adds odd harmonics."""
    t = clock(seconds)
    phase = 2 * np.pi * np.cumsum(end + (start - end) * np.exp(-speed * t)) / RATE
    tone = np.sin(phase) + edge * (np.sin(3 * phase) / 3 + np.sin(5 * phase) / 7)
    return fade(tone * np.exp(-decay * t), 0.003, seconds / 3)


def struck(partials: Sequence[Partial], ring: float, attack: float = 0.003) -> Instrument:
    """A plucked or struck instrument, which sounds for `ring` seconds past a note's length."""

    def play(pitch: float, seconds: float) -> Samples:
        t = clock(seconds + ring)
        tone = np.zeros(len(t))
        for multiple, level, decay in partials:
            if pitch * multiple < RATE * 0.35:
                tone += level * np.exp(-decay * (pitch / 440) ** 0.4 * t) * np.sin(2 * np.pi * pitch * multiple * t)
        return fade(tone, attack, ring)

    return play


def blown(levels: Sequence[float], breath: float, vibrato: float) -> Instrument:
    """A wind instrument. Its vibrato comes in late, and its upper harmonics swell with the note."""

    def play(pitch: float, seconds: float) -> Samples:
        t = clock(seconds + 0.07)
        wobble = np.clip((t - 0.2) / 0.4, 0, 1) * np.sin(2 * np.pi * 5.1 * t)
        phase = 2 * np.pi * np.cumsum(pitch * (1 + vibrato * wobble - 0.008 * np.exp(-40 * t))) / RATE
        swell = 0.8 + 0.2 * np.sin(np.pi * (t / t[-1]) ** 0.6) + 0.04 * wobble
        tone = breath * noise(seconds + 0.07, pitch * 1.5, pitch * 4, 5)
        for k, level in enumerate(levels, 1):
            tone += level * swell**k * np.sin(k * phase)
        return fade(tone, 0.045, 0.12)

    return play


def strings(pitch: float, seconds: float) -> Samples:
    t = clock(seconds + 0.7)
    tone = np.zeros(len(t))
    for detune in (-0.0028, 0, 0.0031):
        for k in range(1, 7):
            level = 0.33 / k / (1 + (pitch * k / 1100) ** 2)
            tone += level * np.sin(2 * np.pi * (pitch * (1 + detune) * k * t + random.random()))
    return fade(tone, 0.5, 0.9)


MUSIC_BOX = struck([(1, 1, 2.0), (2, 0.16, 4), (3, 0.05, 7), (4, 0.12, 10), (6.27, 0.04, 28)], 1.1, 0.002)
HARP = struck([(k, np.sin(k * 0.9) / k**1.6, 1.6 + 1.1 * k) for k in range(1, 9)], 0.9, 0.004)
GUITAR = struck([(k, np.sin(k * 0.55) / k**1.35 * 1.4, 2.6 + 1.5 * k) for k in range(1, 12)], 0.35)
MARIMBA = struck([(1, 1, 6), (4, 0.25, 22), (9.9, 0.04, 60)], 0.3, 0.002)
VIBES = struck([(1, 0.7, 1.1), (1.003, 0.3, 1.3), (2, 0.07, 2.5), (4, 0.16, 6)], 1.4, 0.004)
BELL = struck([(0.5, 0.2, 1.5), (1, 1, 2), (2, 0.4, 3), (3, 0.2, 4.5), (4.2, 0.1, 8), (5.4, 0.05, 12)], 1.2)
BASS = struck([(1, 1, 2.4), (2, 0.55, 4.5), (3, 0.25, 8), (4, 0.1, 13), (5, 0.04, 20)], 0.12, 0.008)
FLUTE = blown([1, 0.24, 0.1, 0.025], 0.09, 0.005)
REED = blown([1, 0.07, 0.42, 0.06, 0.16, 0.02, 0.04], 0.04, 0.003)


def room(seconds: float) -> Samples:
    """The impulse response of a room, whose high notes die first."""
    dark = noise(seconds, 180, 1500, 6 / seconds, 0.03)
    response = np.concatenate([np.zeros(RATE // 50), dark + 0.6 * noise(seconds, 1500, 5000, 11 / seconds, 0.02)])
    return np.asarray(response / np.sqrt(np.sum(response**2)))


def convolve(samples: Samples, response: Samples) -> Samples:
    """The tail wraps around to the start."""
    return np.fft.irfft(np.fft.rfft(samples) * np.fft.rfft(response, len(samples)), len(samples))


def read(name: str, channels: int) -> Samples:
    """A written file, with a row for each sample frame."""
    decoded = subprocess.run(["oggdec", "--quiet", "--raw", "--output=-", ASSETS / f"{name}.ogg"],
                             capture_output=True, check=True)
    return np.frombuffer(decoded.stdout, "<i2").reshape(-1, channels) / 32767


def write(name: str, channels: Sequence[Samples], quality: float, comments: Sequence[str] = ()) -> None:
    path = ASSETS / f"{name}.ogg"
    path.parent.mkdir(parents=True, exist_ok=True)
    frames = np.stack(channels, axis=1)
    if np.abs(frames).max() > 0.9:
        raise ValueError(f"{name} is too loud")
    command = ["oggenc", "--quiet", "--raw", f"--raw-rate={RATE}", f"--raw-chan={len(channels)}", "--serial=1"]
    command += [f"--quality={quality}", *(f"--comment={comment}" for comment in comments), f"--output={path}", "-"]
    subprocess.run(command, input=np.round(frames * 32767).astype("<i2").tobytes(), check=True)
