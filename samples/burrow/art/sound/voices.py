"""The instruments. Each takes a frequency and how long the note is held."""

from functools import cache
from random import Random

from .dsp import count, fade, filtered, layers, noise, shaped, struck, tone, vibrato


@cache
def flute(pitch, seconds):
    seconds += 0.07
    pitches = vibrato([pitch] * count(seconds), 0.005, 5.1, onset=0.7)
    breath = filtered(noise(seconds, Random(round(pitch))), "band", pitch * 2, 2.5)
    note = layers((0, 1, tone(pitches, (1, 0.26, 0.13, 0.035, 0.015))), (0, 0.06, shaped(breath, (1, 0.4, 0.4, 0.3))))
    return fade(shaped(note, (0.85, 1, 0.9, 0.7)), 0.045, 0.11)


@cache
def reed(pitch, seconds):
    """Hollow, like a clarinet's low notes."""
    return fade(tone([pitch] * count(seconds + 0.03), (0.75, 0.03, 0.34, 0.03, 0.14, 0.01, 0.05)), 0.018, 0.06)


@cache
def harp(pitch, seconds):
    life = 0.6 * (220 / pitch) ** 0.4
    strengths = (0.6, 0.3, 0.17, 0.08, 0.03, 0.03, 0.025, 0.012)
    modes = [(number, strength, life / number**0.8) for number, strength in enumerate(strengths, 1)]
    return struck(seconds + 1.2, pitch, modes, 0.003)


@cache
def pizzicato(pitch, _seconds):
    return struck(0.5, pitch, [(number, 0.6 / number**1.15, 0.13 / number**0.7) for number in range(1, 10)], 0.004)


@cache
def music_box(pitch, seconds):
    return struck(seconds + 0.9, pitch, ((1, 0.8, 0.45), (2, 0.13, 0.25), (4, 0.13, 0.09), (6.27, 0.05, 0.03)))


@cache
def bass(pitch, seconds):
    # The upper partials carry it on small speakers.
    return struck(seconds + 0.2, pitch, ((1, 0.75, 1.1), (2, 0.4, 0.7), (3, 0.15, 0.4), (4, 0.06, 0.2)), 0.014)


@cache
def woodblock(pitch, _seconds=0):
    return struck(0.14, pitch, ((1, 0.7, 0.02), (1.58, 0.35, 0.012), (2.71, 0.25, 0.007), (4.3, 0.1, 0.004)), 0.0006)
