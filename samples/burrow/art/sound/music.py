"""The three pieces, in the notation of `score`. All of them loop."""

from .score import Score
from .voices import bass, flute, harp, music_box, pizzicato, reed, woodblock

CHORDS = {
    "G": "G2 G3 B3 D4 G4",
    "G/B": "B2 G3 B3 D4 G4",
    "D": "D2 F#3 A3 D4 F#4",
    "D/F#": "F#2 D3 A3 D4 F#4",
    "Em": "E2 E3 B3 E4 G4",
    "C": "C3 G3 C4 E4 G4",
    "Am": "A2 E3 A3 C4 E4",
    "Bm": "B2 F#3 B3 D4 F#4",
    "A7": "A2 E3 G3 C#4 E4",
    "F": "F2 F3 A3 C4 F4",
    "F/A": "A2 F3 A3 C4 F4",
    "F/C": "C3 F3 A3 C4 F4",
    "Dm": "D2 F3 A3 D4 F4",
    "Bb": "Bb2 F3 Bb3 D4 F4",
    "Bbm": "Bb2 F3 Bb3 Db4 F4",
    "Gm": "G2 G3 Bb3 D4 G4",
    "C7": "C3 G3 Bb3 C4 E4",
}


def _chords(names):
    return [CHORDS[name] for name in names.split()]


def meadow():
    """In G and six-eight: a tune, its answer, a turn to the minor, and the answer as a duet."""
    opening = "D5:2 B4 D5 E5 G5 | A5:3 F#5:2 D5 | E5:2 G5 B5 A5 G5 | E5:5 - |"
    tune = opening + "D5:2 B4 D5 E5 G5 | A5:2 E5 C5:2 E5 | D5:2 A4 B4 C5 B4 | A4:4 -:2"
    answer = opening + "D5:2 G5 B5:2 G5 | A5 G5 E5 C5:2 E5 | D5:2 E5 F#5:2 A5 | G5:4 -:2"
    turn = """B5:3 G5:2 E5 | F#5:3 D5:2 B4 | C5 E5 G5 C6:2 B5 | B5:3 G5:3 |
              A5:3 E5:2 C5 | B4 E5 F#5 G5:3 | G5:2 E5 C#5:2 E5 | D5:3 A5 F#5 E5"""
    under_turn = "G4:6 | F#4:6 | E4:3 G4:3 | D4:5 - | E4:6 | G4:3 B4:3 | A4:3 G4:3 | F#4:5 -"
    under_answer = (
        "B4:3 G4:2 B4 | D5:3 A4:3 | G4:2 B4 G5 F#5 E5 | C5:5 - | B4:3 D5:3 | C5:3 G4:3 | F#4:3 A4:2 C5 | B4:4 -:2"
    )
    answer_chords = "G D/F# Em C G/B C D G"
    chords = _chords(f"G D/F# Em C G Am D D {answer_chords} Em Bm C G Am Em A7 D {answer_chords}")

    score = Score(bars=32, beats_in_bar=6, beat=0.31)
    score.play(flute, 0, f"{tune} | {answer}", 0.42, pan=0.15)
    score.play(music_box, 11, "-:3 G5 C6 E6 | D6:6 | -:6 | -:6 | -:3 D5 G5 A5", 0.25, pan=0.5)
    score.play(music_box, 16, turn, 0.6, pan=0.3)
    score.play(flute, 16, under_turn, 0.2, pan=-0.1)
    score.play(flute, 24, answer, 0.42, pan=0.15)
    score.play(flute, 24, under_answer, 0.19, pan=-0.3)
    score.accompany(harp, 0, chords[:16], "{1} {2} {3} {4} {3} {2}", 0.36, pan=-0.45)
    score.accompany(harp, 16, chords[16:24], "{1}:2 {3} {2}:2 {3}", 0.34, pan=-0.45)
    score.accompany(harp, 24, chords[24:], "{1} {3} {2} {4} {2} {3}", 0.36, pan=-0.45)
    score.accompany(bass, 0, chords[:8], "{0}:6", 0.36)
    score.accompany(bass, 8, chords[8:], "{0}:3 {0}:2 -", 0.33)
    return score.mixed(1.7, 0.55)


def sneak():
    """In D minor, on tiptoe: plucked strings creep upward, freeze, and a reed takes over."""
    creep = "D4 - F4 - G#4 A4 - - | - - F4 D4 A4 - - - | G4 - Bb4 - C#5 D5 - - | - - Bb4 G4 D5 - - - |"
    first = creep + "F5 - E5 - D5 - A4 - | Bb4 - D5 - F4 - G#4 - | A4 - E4 - G4 F4 E4 - | A3 - - - - - B3 C#4"
    second = creep + "F5 - E5 F5 D5 - A4 - | Bb4 - A4 Bb4 G4 - E4 - | A4 - G4 - E4 - C#4 - | D4:2 - - - - - -"
    steps = "D2 - - - A2 - - - | D3 - - - A2 - F2 - | G2 - - - D3 - - - | G2 - - - Bb2 - C#3 - | D3 - - - A2 - - - |"
    walk = f"""{steps} Bb2 - - - F2 - Bb2 - | A2 - - - C#3 - - - | A2 - - - - - - - |
               {steps} G2 - - - Bb2 - - - | A2 - - - A2 - - - | D2 - - - - - A2 -"""
    off_beats = _chords("Dm Dm Gm Gm Dm Bb A7")

    score = Score(bars=16, beats_in_bar=8, beat=0.25)
    score.play(pizzicato, 0, first, 0.75, pan=0.2)
    score.play(reed, 8, second, 0.42, pan=0.2, held=0.6)
    score.play(bass, 0, walk, 0.28)
    score.play(pizzicato, 0, walk, 0.22)
    for first_bar, chords in ((0, off_beats), (8, _chords("Dm Dm Gm Gm Dm Gm A7"))):
        score.accompany(pizzicato, first_bar, chords, "-:2 {2}:4 {1}:2", 0.24, pan=-0.5)
        score.accompany(pizzicato, first_bar, chords, "-:2 {3}:4 {3}:2", 0.2, pan=-0.3)
    score.play(music_box, 7, "-:2 E6:0.5 F6:0.5 E6:5 | -:8 | -:6 D6 A5 | -:8 | -:6 G6 D6", 0.2, pan=0.6)
    score.play(music_box, 15, "-:2 A5:0.5 C#6:0.5 D6:5", 0.22, pan=0.6)
    score.play(woodblock, 0, "|".join(["-:2 A5:4 D5:2 | -:2 A5:3 A5 D5:2"] * 8), 0.14, pan=-0.7)
    return score.mixed(1.0, 0.4)


def home():
    """A lullaby in F and three-four, begun by a music box and finished by the flute."""
    verse = "A4:2 C5 | D5:1.5 C5:0.5 A4 | F4 Bb4 D5 | C5:3 | Bb4:2 D5 | C5:1.5 A4:0.5 F4 | G4 A4 Bb4 | G4:3"
    close = "A4:2 C5 | F5:1.5 E5:0.5 D5 | D5 F5 G5 | F5:2 Db5 | C5:1.5 A4:0.5 C5 | Bb4 A4 G4 | F4:3 | -:3"
    descant = "F5:3 | A5:3 | Bb5:3 | Db6:2 Bb5 | A5:3 | G5:2 E5 | F5:1.5 A5:0.5 C6 | F6:3"
    chords = _chords("F Dm Bb F/A Gm F/A Gm C F Dm Bb Bbm F/C C7 F F")

    score = Score(bars=16, beats_in_bar=3, beat=0.84)
    score.play(lambda pitch, seconds: music_box(pitch * 2, seconds), 0, verse, 0.5, pan=0.25)
    score.play(flute, 0, verse, 0.14, pan=0.1)
    score.play(flute, 8, close, 0.38, pan=0.1)
    score.play(music_box, 8, descant, 0.24, pan=0.5)
    score.accompany(harp, 0, chords[:-1], "{1}:0.5 {2}:0.5 {3}:0.5 {4}:0.5 {3}:0.5 {2}:0.5", 0.3, pan=-0.4)
    score.accompany(harp, 15, chords[-1:], "{1}:0.125 {2}:0.125 {3}:0.125 {4}:2.625", 0.26, pan=-0.4)
    score.accompany(bass, 0, chords, "{0}:3", 0.36)
    return score.mixed(2.2, 0.65)


PIECES = {"meadow": meadow, "sneak": sneak, "home": home}
