#!/usr/bin/python3
"""Synthesises the effects, and three loops for steel pan, marimba, bass and drums. It needs oggenc."""
import io
import subprocess
import wave

import numpy as np

from paint import ASSETS

RATE = 32000
random = np.random.default_rng(1)


def clock(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def edges(samples, attack=0.002, release=0.02):
    t = np.arange(len(samples)) / RATE
    return samples * np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)


def band(samples, low, high):
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE) + 1
    return np.fft.irfft(np.fft.rfft(samples) / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 4), len(samples))


def noise(seconds, low, high, decay):
    t = clock(seconds)
    hiss = band(random.normal(size=len(t)), low, high)
    return edges(hiss / hiss.std() * 0.4 * np.exp(-decay * t))


def sweep(seconds, start, end, speed, decay):
    t = clock(seconds)
    return edges(np.sin(2 * np.pi * np.cumsum(end + (start - end) * np.exp(-speed * t)) / RATE) * np.exp(-decay * t))


def instrument(partials, attack=0.003, ring=0.0):
    """Partials are (multiple, level, decays a second). A note sounds for `ring` seconds past its length."""

    def play(number, seconds):
        t, hertz = clock(seconds + ring), 440 * 2 ** ((number - 69) / 12)
        heard = [partial for partial in partials if hertz * partial[0] < RATE * 0.4]
        tone = sum(level * np.exp(-decay * t) * np.sin(2 * np.pi * hertz * k * t) for k, level, decay in heard)
        return edges(tone, attack, max(ring, attack, 0.03))

    return play


PAN = instrument([(1, 1, 3.5), (2.003, 0.7, 4.5), (1.996, 0.25, 3), (3.01, 0.3, 9), (4.02, 0.18, 12), (5.3, 0.08, 30)], ring=0.25)
MARIMBA = instrument([(1, 1, 9), (4, 0.3, 28), (9.2, 0.06, 60)], ring=0.15)
BELL = instrument([(1, 1, 8), (2, 0.3, 12), (3, 0.12, 20)], ring=0.15)
BASS = instrument([(k, 1 / k, 1.5 + 2 * k) for k in range(1, 9)], 0.005)
BRASS = instrument([(k * d, 0.4 / k, 0.6 + k / 3) for k in range(1, 12) for d in (0.997, 1.003)], 0.02, 0.05)
PAD = instrument([(k * d, 0.5 / k**1.7, 0.2) for k in range(1, 6) for d in (0.996, 1.004)], 0.25, 0.3)
DRUMS = {
    "kick": (sweep(0.25, 170, 48, 38, 14), 0.95, 0),
    "snare": (noise(0.2, 1100, 7000, 24) + 0.5 * sweep(0.2, 260, 180, 40, 30), 0.5, 0.1),
    "shaker": (noise(0.07, 6000, 12000, 60), 0.16, 0.5),
    "conga": (sweep(0.18, 330, 250, 60, 22), 0.3, -0.5),
    "crash": (noise(1.6, 4000, 12000, 3), 0.3, -0.3),
}


def note(name):
    return 12 * int(name[-1]) + 12 + "C D EF G A B".index(name[0]) + ("#" in name) - ("b" in name)


def chord(name):
    root = 33 + (note(name.rstrip("m") + "2") - 33) % 12
    return root, sorted(57 + (root + step - 57) % 12 for step in (0, 3 if name.endswith("m") else 4, 7))


def add(track, seconds, samples, level=1.0):
    """What runs past the end wraps round to the start, which is what makes a loop seamless."""
    track[(round(seconds * RATE) + np.arange(len(samples))) % len(track)] += samples * level


def song(tempo, *sections):
    """A section is its chords, one for each bar; its tune, in eighths, where - holds and . rests; the
    instrument for that; and the band's patterns, in sixteenths."""
    step, bar = 15 / tempo, 0
    dry, wet = np.zeros((2, 2, round(sum(len(s[0].split()) for s in sections) * 16 * step * RATE)))

    def play(at, samples, level, pan=0.0, room=1.0):
        for side, gain in enumerate((1 - pan, 1 + pan)):
            add(dry[side], at * step, samples, level * gain)
            add(wet[side], at * step, samples, level * room)

    for chords, tune, lead, patterns in sections:
        words = tune.replace("|", " ").split()
        assert len(words) in (0, 8 * len(chords.split()))
        for i, word in enumerate(words):
            if word not in "-.":
                eighths = 1 + next(n for n, later in enumerate(words[i + 1:] + [""]) if later != "-")
                tone = lead(note(word), eighths * 2 * step)
                for delay, level, pan in ((0, 0.36, 0), (3, 0.08, 0.7), (6, 0.035, -0.7)):
                    play(bar * 16 + i * 2 + delay, tone, level, pan)
        if "kick" in patterns:
            play(bar * 16, *DRUMS["crash"])
        for count, (root, triad) in enumerate(map(chord, chords.split()), 1):
            for number, pan in zip(triad, (-0.6, 0, 0.6)):
                play(bar * 16, PAD(number, 16 * step), 0.07, pan)
            fill = {"snare": "....x..x..x.xxxx"} if "snare" in patterns and count % 8 == 0 else {}
            for part, pattern in (patterns | fill).items():
                for at, mark in ((bar * 16 + i, mark) for i, mark in enumerate(pattern) if mark != "."):
                    if part == "bass":
                        play(at, BASS(root + {"1": 0, "5": 7, "8": 12}[mark], 1.9 * step), 0.5, room=0)
                    elif part == "marimba":
                        play(at, MARIMBA((triad + [triad[0] + 12])[int(mark)], step), 0.17, 0.4 - 0.27 * int(mark))
                    else:
                        samples, level, pan = DRUMS[part]
                        play(at, samples, level * (1 if mark == "x" else 0.5), pan, room=0.4 * (part != "kick"))
            bar += 1

    for side in range(2):
        hall = noise(1.4, 300, 4500, 4.5)
        dry[side] += np.fft.irfft(np.fft.rfft(wet[side]) * np.fft.rfft(hall, dry.shape[1]), dry.shape[1]) * 0.009
    return np.tanh(dry / abs(dry).max() * 1.5)


CALM = {"bass": "1.....5...1.....", "marimba": "0..1..2.3..2..1.", "shaker": "x.o.x.o.x.o.x.oo", "conga": "......x.......ox"}
SOCA = {"bass": "1..1..5.1..8..5.", "marimba": "0.12.13.0.12.32.", "kick": "x...x...x...x...", "snare": "...o..x....o..x.",
        "shaker": "xoxoxoxoxoxoxoxo", "conga": "..o....x..o..x.o"}
STORM = {"bass": "1.1.8.1.1.8.1.5.", "marimba": "0123012301230321", "kick": "x...x...x..xx...", "snare": "....x.......x..o",
         "shaker": "xoxoxoxoxoxoxoxo"}
VERSE = ("D A Bm G D A G A",
         "F#5 - - A5 - - D6 - | C#6 - A5 - E5 - - . | D5 - - F#5 - - B5 - | A5 - G5 - D5 - E5 - |"
         "F#5 - - A5 - - D6 - | E6 - C#6 - A5 - - . | B5 - - A5 - - G5 F#5 | E5 - - - . A4 D5 E5")
ANSWER = ("D A Bm G D A G D",
          "F#5 F#5 . A5 . A5 D6 - | C#6 C#6 . A5 E5 - - . | D5 D5 . F#5 . F#5 B5 - | A5 B5 A5 G5 D5 - E5 - |"
          "F#5 - A5 D6 - F#6 - - | E6 - C#6 A5 - E5 - - | G5 - B5 - A5 G5 E5 - | D5 - - - - . . .")
CHORUS = ("G A F#m Bm Em A D D",
          "B4 - - D5 - - G5 - | A5 - - - E5 - - - | A5 - - F#5 - - C#5 - | D5 - E5 - F#5 - - - |"
          "G5 - - F#5 - - E5 - | E5 - - F#5 - - G5 - | A5 - - - - - F#5 - | D5 - - - . . . .")
BRIDGE = ("Bm G D A Bm G Em A",
          "B5 . F#5 . B5 C#6 D6 . | B5 . G5 . D5 - - . | A5 . F#5 . A5 B5 A5 F#5 | E5 - - - . . . . |"
          "B5 . F#5 . B5 C#6 D6 . | E6 . D6 . B5 - - . | G5 - B5 - E6 - D6 - | C#6 - - - A5 - E5 -")
MENACE = ("Dm Dm Bb C Dm Dm Bb A",
          "D4 - - D4 F4 - A4 - | G4 F4 E4 F4 D4 - - - | Bb4 - - A4 Bb4 - D5 - | C5 - G4 - E4 - G4 - |"
          "D5 - - D5 F5 - E5 D5 | A4 - - - F4 - A4 - | Bb4 - D5 - F5 - D5 - | E5 - - - C#5 - A4 -")
CHASE = ("Gm Dm Bb F Gm Dm A A",
         "G5 Bb5 D6 Bb5 G5 - Bb5 - | A5 - F5 - D5 - F5 A5 | Bb5 - F5 Bb5 D6 - C6 Bb5 | C6 - A5 - F5 - - . |"
         "G5 Bb5 D6 Bb5 G5 - D6 - | F6 - E6 D6 A5 - D6 - | C#6 - E6 - C#6 - A5 - | E5 G5 A5 C#6 E6 - - .")


def layers(seconds, *parts):
    track = np.zeros(len(clock(seconds)))
    for part in parts:
        add(track, *part)
    return edges(track)


def run(lead, names, gap, last):
    notes = [note(name) for name in names.split()]
    tones = [(i * gap, lead(number, last if i == len(notes) - 1 else gap)) for i, number in enumerate(notes)]
    return layers(len(notes) * gap + last + 0.25, *tones)


def boom(seconds, pitch):
    parts = ((0, sweep(seconds, pitch * 4, pitch, 18, 5 / seconds)), (0, noise(seconds, 60, pitch * 14, 4.5 / seconds), 1.3),
             (0, noise(seconds, 900, 5000, 12 / seconds), 0.6))
    return np.tanh(1.3 * layers(seconds, *parts))


def write(name, samples, peak):
    samples, file = np.atleast_2d(samples), io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((len(samples), 2, RATE, 0, "NONE", ""))
        writer.writeframes((samples.T / abs(samples).max() * peak * 32767).astype("<i2").tobytes())
    if name.endswith(".wav"):
        (ASSETS / name).write_bytes(file.getvalue())
    else:
        command = ["oggenc", "--quiet", "--quality=-0.3", "--serial", "1", "--output", ASSETS / name, "-"]
        subprocess.run(command, input=file.getvalue(), check=True)


write("title.ogg", song(100, (*VERSE, PAN, CALM)), 0.6)
write("flight.ogg", song(128, (*VERSE, PAN, SOCA), (*ANSWER, PAN, SOCA), (*CHORUS, BRASS, SOCA), (*BRIDGE, MARIMBA, CALM)), 0.7)
write("boss.ogg", song(150, (*MENACE, BRASS, STORM), (*CHASE, PAN, STORM)), 0.7)
write("win.ogg", run(PAN, "D5 F#5 A5 D6 A5 D6 F#6", 0.13, 1.2) + 0.6 * run(BRASS, "D4 D4 F#4 A4 F#4 A4 D5", 0.13, 1.2), 0.6)
write("lose.ogg", run(PAN, "A5 F5 E5 D5 C#5 D4", 0.24, 1.2), 0.5)
write("click.wav", MARIMBA(note("A5"), 0.01), 0.35)
write("shot.wav", layers(0.08, (0, sweep(0.08, 1300, 320, 45, 45)), (0, noise(0.04, 1500, 5000, 110), 0.5)), 0.09)
write("hit.wav", layers(0.05, (0, sweep(0.05, 700, 400, 60, 80)), (0, noise(0.05, 2000, 7000, 90))), 0.13)
write("volley.wav", sweep(0.14, 620, 190, 22, 22), 0.17)
write("rocket.ogg", edges(noise(0.35, 700, 3500, 8), 0.05), 0.1)
write("thunder.ogg", layers(2.8, (0, noise(2.8, 35, 260, 1.6)), (0, noise(0.9, 150, 1300, 6), 0.5),
                            (0.5, edges(noise(2.2, 30, 150, 2), 0.2))), 0.5)
write("beam.ogg", layers(2.5, (0, edges(sweep(1.3, 150, 1500, 1.2, -1.5), 0.3), 0.07),
                         (1.2, np.tanh(3 * (sweep(1.3, 220, 73, 9, 1) + sweep(1.3, 230, 75, 9, 1))), 0.6),
                         (1.2, noise(1.3, 500, 4000, 1.5), 0.6)), 0.4)
write("coin.wav", run(BELL, "A5 D6", 0.045, 0.02), 0.17)
write("pop.ogg", boom(0.5, 75), 0.42)
write("boom.ogg", boom(1.5, 42), 0.7)
write("hurt.ogg", layers(0.7, (0, np.tanh(4 * sweep(0.6, 700, 70, 7, 6)), 0.5), (0, boom(0.7, 55))), 0.7)
write("gift.ogg", run(BELL, "D5 F#5 A5 D6 F#6 A6", 0.055, 0.2), 0.42)
write("lull.ogg", layers(1.1, (0, sweep(1.1, 900, 70, 4, 2.5)), (0, edges(noise(1.1, 300, 2000, 3), 0.15), 0.7)), 0.45)
write("alarm.ogg", run(BRASS, "A4 Eb4 A4 Eb4 A4 Eb4", 0.38, 0.5), 0.4)
