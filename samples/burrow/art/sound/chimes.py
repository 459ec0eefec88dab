"""Rewards and menus. They are in G, like the meadow's music."""

from .dsp import fade, in_the_open, layers, struck
from .score import frequency
from .voices import flute, harp, music_box, woodblock


def _run(voice, notes, start, gap, level, seconds):
    return [(start + index * gap, level, voice(frequency(note), seconds)) for index, note in enumerate(notes.split())]


def clover():
    modes = ((1, 1, 0.16), (2, 0.25, 0.09), (3, 0.12, 0.05))
    return in_the_open(
        layers(*_run(lambda pitch, seconds: struck(seconds, pitch, modes), "D6 G6 D7", 0, 0.06, 1, 0.65))
    )


def crank():
    climb = _run(harp, "G3 D4 G4 B4", 0, 0.05, 0.4, 0) + _run(flute, "D5 E5 G5 A5", 0.1, 0.14, 0.5, 0.11)
    arrival = _run(flute, "B5", 0.68, 0, 0.55, 0.7) + _run(harp, "G3 D4 B4 G5", 0.66, 0.025, 0.35, 0.1)
    return fade(
        in_the_open(layers(*climb, *arrival, *_run(music_box, "D6 G6 B6", 0.8, 0.09, 0.25, 0.1)), 1.2, 0.4), 0.001, 0.3
    )


def checkpoint():
    # Two modes a shade apart make a bell throb.
    modes = (
        (0.5, 0.35, 0.7),
        (1, 1, 0.6),
        (1.005, 0.3, 0.6),
        (1.5, 0.2, 0.35),
        (2, 0.45, 0.35),
        (3, 0.16, 0.17),
        (4.2, 0.1, 0.07),
    )
    return fade(in_the_open(struck(1.8, frequency("G4"), modes, 0.003)), 0.001, 0.6)


def tick():
    return woodblock(frequency("D6"))


EFFECTS = {"clover": clover, "crank": crank, "checkpoint": checkpoint, "tick": tick}
