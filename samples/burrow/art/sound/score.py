"""Reads written notes and chords, and plays them into a stereo loop.

A note is `F#4`, or `F#4:3` if it lasts three beats, and `-` is a rest. Bars are divided by `|`.
A chord is its notes from the bass up, and a figure plays them by number, from 0.
"""

from functools import partial
from math import sqrt
from random import Random

from .dsp import add, looped, reverberation, silence

SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def frequency(note):
    semitones = SEMITONES[note[0]] + note.count("#") - note.count("b") + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** (semitones / 12)


class Score:
    def __init__(self, bars, beats_in_bar, beat):
        self.beats_in_bar, self.beat = beats_in_bar, beat
        self.channels = [silence(bars * beats_in_bar * beat) for _ in range(2)]
        self.random = Random(bars)

    def play(self, voice, first_bar, bars, volume, pan=0.0, held=1.0):
        for number, bar in enumerate(bars.split("|"), first_bar):
            beats = 0
            for written in bar.split():
                note, _, length = written.partition(":")
                length = float(length or 1)
                if note != "-":
                    samples = voice(frequency(note), length * self.beat * held)
                    self._sound(samples, number * self.beats_in_bar + beats, volume * (1 if beats == 0 else 0.86), pan)
                beats += length
            if beats != self.beats_in_bar:
                raise ValueError(f"Bar {number} has {beats} beats, not {self.beats_in_bar}: {bar.strip()}")

    def accompany(self, voice, first_bar, chords, figure, volume, pan=0.0):
        self.play(voice, first_bar, "|".join(figure.format(*chord.split()) for chord in chords), volume, pan)

    def mixed(self, echo_seconds, echo_level):
        for channel, spread in zip(self.channels, (0, 18)):
            hall = partial(reverberation, seconds=echo_seconds, spread=spread)
            add(channel, 0, echo_level, looped(hall, channel, echo_seconds * 2))
        return self.channels

    def _sound(self, samples, beats, volume, pan):
        # No player is quite even.
        start = beats * self.beat + self.random.uniform(0.02, 0.032)
        volume *= self.random.uniform(0.9, 1.05)
        for channel, share in zip(self.channels, (1 - pan, 1 + pan)):
            add(channel, start, volume * sqrt(share), samples)
