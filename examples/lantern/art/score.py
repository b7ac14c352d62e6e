"""The music. One tune, which the meadow plays in full, returns in most pieces.

A melody has notes such as F#5:3, whose number counts eighth notes, and bars that end in |. A rest is -.
Chords are one to a bar, or two with a comma. A pattern has a character for each equal step of a bar: a digit is a note
of the chord, counted up from the part's lowest note; c is the whole chord; - holds; and . rests.
"""
from dataclasses import dataclass

from synth import (
    BASS,
    BELL,
    FLUTE,
    GUITAR,
    HARP,
    MARIMBA,
    MUSIC_BOX,
    REED,
    VIBES,
    Instrument,
    Samples,
    noise,
    strings,
    sweep,
)


@dataclass(frozen=True)
class Melody:
    instrument: Instrument
    notes: str
    decibels: float = 0
    octave: int = 0
    pan: float = 0.1


@dataclass(frozen=True)
class Backing:
    instrument: Instrument
    pattern: str
    lowest: str
    decibels: float
    pan: float = 0
    from_root: bool = False


@dataclass(frozen=True)
class Drum:
    sound: Samples
    pattern: str  # a digit is how hard the drum is hit
    decibels: float
    pan: float = 0


Part = Melody | Backing | Drum


@dataclass(frozen=True)
class Piece:
    name: str
    eighths_a_minute: int
    eighths_a_bar: int
    reverb: float
    sections: list[tuple[str, list[Part]]]


KICK = sweep(0.22, 150, 58, 38, 17)
TOM = sweep(0.3, 220, 123, 30, 14) + 0.25 * noise(0.3, 300, 1400, 45)
SHAKER = noise(0.09, 3500, 7500, 42, 0.012)
BRUSH = noise(0.18, 700, 4500, 24) + 0.3 * sweep(0.18, 260, 185, 50, 35)
TICK, TOCK = sweep(0.06, 1500, 1319, 200, 80), sweep(0.08, 1100, 988, 200, 65)
SURF = noise(1.7, 250, 1800, 0.9, 0.8)


def bass(pattern: str, decibels: float = -3) -> Backing:
    return Backing(BASS, pattern, "D2", decibels, from_root=True)


def pad(decibels: float = -10) -> Backing:
    return Backing(strings, "c-", "F#3", decibels, 0.25)


OPENING = """A4:2 D5:1 E5:1 F#5:3 A5:1 | E5:6 C#5:1 E5:1 | F#5:2 D5:1 E5:1 F#5:2 B5:2 | A5:6 F#5:1 A5:1 |
             B5:3 A5:1 G5:2 D5:2 | A5:3 G5:1 F#5:2 D5:2 |"""
QUESTION, QUESTION_CHORDS = OPENING + "E5:2 F#5:1 G5:1 B4:2 D5:2 | E5:6 -:2", "D A Bm F#m G D Em A"
ANSWER, ANSWER_CHORDS = OPENING + "E5:2 G5:2 E5:2 C#5:2 | D5:6 -:2", "D A Bm F#m G D Em,A D"
MIDDLE = """B4:1 D5:1 G5:2 F#5:1 G5:1 B5:2 | A5:3 E5:1 E5:4 | A4:1 C#5:1 F#5:2 E5:1 F#5:1 A5:2 | F#5:3 D5:1 D5:2 B4:2 |
            G5:3 F#5:1 E5:2 B4:2 | A5:3 F#5:1 E5:2 C#5:2 | D5:2 G5:2 B5:2 D6:2 | C#6:3 B5:1 A5:2 -:2"""
MIDDLE_CHORDS = "G A F#m Bm Em F#m G A"
HARMONY = "F#4:8 | A4:2 B4:2 A4:4 | D4:4 F#4:4 | F#4:2 A4:2 C#5:4 | D5:4 B4:4 | F#4:4 A4:4 | G4:4 A4:2 G4:2 | F#4:6 -:2"

WALTZ = "A4:2 D5:3 E5:1 | F#5:4 A5:2 | E5:6 | -:2 C#5:2 E5:2 | F#5:2 D5:3 E5:1 | F#5:4 B5:2 | A5:6 | -:2 F#5:2 A5:2"
WALTZ_END = "B5:3 A5:1 G5:2 | D5:4 G5:2 | A5:3 G5:1 F#5:2 | D5:6 | E5:2 F#5:2 G5:2 | E5:4 C#5:2 | D5:6 | -:6"
LULL: list[Part] = [Backing(HARP, "023432", "D3", -6, -0.35, True), bass("0--", -8)]
TITLE = Piece("title", 172, 6, 0.42, [
    ("D D A A Bm Bm F#m F#m", [Melody(MUSIC_BOX, WALTZ), *LULL, pad(-12)]),
    ("G G D Bm Em A D D", [Melody(MUSIC_BOX, WALTZ_END), Melody(FLUTE, WALTZ_END, -6, -1, -0.15), *LULL, pad(-9)])])

STROLL: list[Part] = [Backing(GUITAR, "02131213", "F#3", -5, -0.4), bass("0--20-2."),
                      Drum(SHAKER, "53735373", -23, 0.4)]
STEP: list[Part] = [Drum(KICK, "9..57...", -10), Drum(BRUSH, "..7...8.", -17, -0.1)]
MEADOW = Piece("meadow", 232, 8, 0.24, [
    (QUESTION_CHORDS, [Melody(FLUTE, QUESTION), *STROLL]),
    (MIDDLE_CHORDS, [Melody(MARIMBA, MIDDLE, -1), Melody(MUSIC_BOX, MIDDLE, -6, 0, 0.3), *STROLL, *STEP, pad()]),
    (ANSWER_CHORDS, [Melody(FLUTE, ANSWER), Melody(REED, HARMONY, -8, 0, 0.4), *STROLL, *STEP])])

PATH = """B3:2 E4:1 F#4:1 G4:3 B4:1 | A4:3 C#5:1 A4:2 -:2 | G4:2 E4:1 F#4:1 G4:2 B4:2 | F#4:5 -:1 D4:1 F#4:1 |
          G4:3 A4:1 B4:2 D5:2 | C#5:3 B4:1 A4:2 E4:2 | F#4:2 A4:1 F#4:1 D4:2 F#4:2 | E4:6 -:2"""
GLADE = """D5:3 B4:1 G5:4 | F#5:2 E5:1 D5:1 A4:4 | C#5:3 A4:1 E5:3 F#5:1 | G5:2 F#5:1 E5:1 B4:4 |
           D5:2 G5:2 B5:3 A5:1 | A5:2 F#5:2 D5:3 E5:1 | F#5:3 E5:1 D5:2 B4:2 | C#5:2 E5:2 F#5:2 -:2"""
CREEP: list[Part] = [Backing(MARIMBA, "0.21.312", "E3", -5, -0.4), bass("0-.0-.2."), Drum(TOM, "8..5..6.", -14, 0.2),
                     Drum(SHAKER, ".5.5.537", -24, 0.45)]
FOREST = Piece("forest", 200, 8, 0.33, [
    ("Em A Em Bm G A D Em", [Melody(REED, PATH), *CREEP, Backing(MUSIC_BOX, ".....32.", "B4", -14, 0.5)]),
    ("G D A Em G D Bm A,Bm", [Melody(FLUTE, GLADE), *CREEP, pad(-9)])])

DEEP = "F#4:2 B4:1 C#5:1 D5:3 F#5:1 | B4:8 | -:2 B4:1 D5:1 E5:2 G5:2 | F#5:8"
DEEPER = "G5:3 F#5:1 D5:2 B4:2 | F#5:3 E5:1 D5:4 | E5:2 G5:2 B4:2 D5:2 | C#5:8"
HOLLOW: list[Part] = [pad(-6), bass("0---", -6), Backing(HARP, "0.2.3...", "D3", -8, -0.4, True)]
CAVE = Piece("cave", 116, 8, 0.55, [
    ("Bm G Em Bm", [Melody(VIBES, DEEP), *HOLLOW, Backing(MARIMBA, "...........3..1.", "B5", -19, 0.6)]),
    ("G D Em F#m", [Melody(VIBES, DEEPER), *HOLLOW, Backing(MUSIC_BOX, ".....2.......10.", "F#5", -15, -0.5)])])

WIND = """F#4:2 B4:1 D5:2 F#5:1 | G5:3 F#5:2 D5:1 | F#5:2 E5:1 D5:2 A4:1 | C#5:2 D5:1 E5:3 |
          F#4:2 B4:1 D5:2 F#5:1 | B5:3 A5:2 G5:1 | E5:2 F#5:1 G5:2 E5:1 | F#5:5 -:1"""
SAILS = """B5:3 G5:2 B5:1 | A5:3 E5:3 | A5:2 B5:1 A5:2 F#5:1 | D5:3 F#5:3 | G5:2 F#5:1 E5:2 G5:1 |
           F#5:2 D5:1 B4:2 D5:1 | E5:2 D5:1 C#5:2 A4:1 | B4:5 -:1"""
SWELL: list[Part] = [Backing(HARP, "023453", "D3", -4, -0.35, True), bass("0--2-."), pad(-8), Drum(SURF, "6", -23, 0.3)]
CLIFFS = Piece("cliffs", 176, 6, 0.4, [
    ("Bm G D A Bm G Em F#m", [Melody(FLUTE, WIND), *SWELL]),
    ("G A D Bm Em Bm A Bm", [Melody(FLUTE, SAILS), Melody(REED, SAILS, -7, -1, 0.4), *SWELL, Drum(TOM, "9..6.4", -13),
                             Drum(SHAKER, "734634", -24, 0.4)])])

STAIRS = """B4:2 E5:1 F#5:1 G5:3 B5:1 | F#5:6 D#5:1 F#5:1 | G5:2 E5:1 F#5:1 G5:2 C6:2 | B5:6 -:2 |
            C6:3 B5:1 A5:2 E5:2 | B5:3 A5:1 G5:2 E5:2 | E5:2 G5:2 A5:2 C5:2 | D#5:4 F#5:2 -:2"""
LANDING = """E4:3 A4:1 C5:4 | D5:2 C5:1 B4:1 A4:4 | D4:3 G4:1 B4:4 | C5:2 B4:1 A4:1 G4:4 |
             A4:2 C5:2 E5:3 C5:1 | B4:2 G4:2 E4:3 G4:1 | G4:2 A4:1 G4:1 E4:2 G4:2 | F#4:6 -:2"""
CLOCK: list[Part] = [Backing(GUITAR, "0.1.2.1.3.1.2.1.", "E3", -5, -0.4), bass("0.2.0.2."),
                     Drum(TICK, "7.7.", -22, 0.5),
                     Drum(TOCK, ".7.7", -22, -0.5)]
TOWER = Piece("tower", 216, 8, 0.36, [
    ("Em B C Em Am Em Am B", [Melody(MUSIC_BOX, STAIRS), *CLOCK, pad(-13)]),
    ("Am D G C Am Em C B", [Melody(REED, LANDING), *CLOCK, pad(-9), Backing(BELL, "0---", "E4", -11, 0.4, True),
                            Drum(KICK, "9..6....", -10)])])

WINGS = """F#4:1 B4:1 -:1 C#5:1 D5:2 F#5:2 | F#5:1 E5:1 D5:1 C#5:1 D5:2 B4:2 | G4:1 B4:1 -:1 C#5:1 D5:2 G5:2 | F#5:3 E5:1 C#5:2 A#4:2 |
           F#4:1 B4:1 -:1 C#5:1 D5:2 F#5:2 | B5:3 A5:1 G5:2 D5:2 | E5:1 F#5:1 G5:2 E5:2 B4:2 | C#5:2 A#4:2 F#4:2 -:2"""
COURAGE = """G5:3 D5:1 G5:2 B5:2 | A5:6 E5:2 | A4:2 D5:1 E5:1 F#5:3 A5:1 | B5:6 F#5:2 |
             G5:3 F#5:1 E5:2 G5:2 | D5:2 G5:2 B5:4 | A#5:3 F#5:1 C#5:2 E5:2 | F#5:6 -:2"""
FIGHT: list[Part] = [Backing(MARIMBA, "0212021202120313", "F#3", -6, -0.4), bass("00300302", -2), pad(-9),
                     Drum(KICK, "9..79..5", -6),
                     Drum(BRUSH, "....9.......9..4", -11), Drum(SHAKER, "74747474", -20, 0.4)]
BOSS = Piece("boss", 296, 8, 0.2, [
    ("Bm Bm G F# Bm G Em F#",
     [Melody(REED, WINGS, -1), Melody(GUITAR, WINGS, -5, -1, 0.35), *FIGHT, Drum(TOM, ".....675", -12, 0.3)]),
    ("G A D Bm Em G F# F#", [Melody(FLUTE, COURAGE), Melody(REED, COURAGE, -4, -1, 0.35), *FIGHT])])

HOME: list[Part] = [Backing(HARP, "02345432", "D3", -5, -0.35, True), bass("0--2", -4), pad(-7)]
ENDING = Piece("ending", 184, 8, 0.38, [
    (ANSWER_CHORDS,
     [Melody(FLUTE, ANSWER), Melody(BELL, ANSWER, -9, 0, -0.2), Melody(REED, HARMONY, -8, 0, 0.4), *HOME]),
    (MIDDLE_CHORDS,
     [Melody(MUSIC_BOX, MIDDLE, -2), Melody(REED, MIDDLE, -4, -1, 0.3), *HOME, Drum(SHAKER, "53735373", -24, 0.4),
                     Drum(KICK, "9...6...", -12)])])

PIECES = (TITLE, MEADOW, FOREST, CAVE, CLIFFS, TOWER, BOSS, ENDING)
