"""Loops of water, fire and birdsong."""

from math import sqrt
from random import Random

from .dsp import add, decayed, filtered, glide, in_the_open, layers, looped, noise, normalised, shaped, silence


def bubble(pitch):
    """Small bubbles are higher and briefer, and each rises in pitch as it nears the surface."""
    life = 9 / pitch + 0.003
    return decayed(glide(life * 5, (pitch, pitch * 1.7)), life)


def wash(seconds, kind, pitch, swell, random):
    """A loop of filtered noise that wavers by the share `swell`."""
    levels = [1 - swell * random.random() for _ in range(round(seconds * 5))]
    steady = looped(lambda samples: filtered(samples, kind, pitch), noise(seconds, random))
    return normalised(shaped(steady, levels + levels[:1]))


def river():
    random, seconds = Random(1), 12
    bands = ((0.3, "low", 300, 0.25), (0.24, "band", 800, 0.5), (0.06, "band", 2400, 0.6))
    track = layers(*((0, level, wash(seconds, *band, random)) for level, *band in bands))
    for _ in range(seconds * 110):
        add(track, random.uniform(0, seconds), 0.02 + 0.24 * random.random() ** 4, bubble(330 * 7 ** random.random()))
    return [track]


def fire():
    random, seconds = Random(2), 3
    track = layers(
        (0, 0.4, wash(seconds, "low", 230, 0.5, random)), (0, 0.05, wash(seconds, "band", 2600, 0.7, random))
    )
    for _ in range(75):
        crackle = decayed(
            filtered(noise(0.03, random), "band", random.uniform(900, 4200), 2), random.uniform(0.001, 0.005), 0.0003
        )
        add(track, random.uniform(0, seconds), 0.06 + 0.7 * random.random() ** 5, normalised(crackle))
    return track


def _phrase(notes):
    """Each note is a length, the gap after it, a level and the pitches that it slides through."""
    parts, time = [], 0
    for seconds, gap, level, pitches in notes:
        parts.append((time, level, shaped(glide(seconds, pitches, (1, 0.05)), (0, 1, 0.8, 0))))
        time += seconds + gap
    return layers(*parts)


def _blackbird(random):
    notes = [
        (random.uniform(0.09, 0.24), 0.04, 1, [random.uniform(1600, 2700) for _ in range(3)])
        for _ in range(random.randint(4, 6))
    ]
    return _phrase(notes + [(0.04, 0.015, 0.4, (4300, 3200))] * random.randint(2, 5))


def _tit(random):
    return _phrase([(0.08, 0.04, 0.6, (4500, 4300)), (0.13, 0.09, 0.7, (3300, 3400, 3250))] * random.randint(3, 4))


def _finch(random):
    top = random.uniform(4400, 4900)
    trill = [(0.045, 0.03, 0.25 + index * 0.035, (top - index * 110, top - 900 - index * 90)) for index in range(12)]
    return _phrase(trill + [(0.18, 0, 0.7, (2600, 4100, 2400))])


def _dove(_random):
    return _phrase(
        [(seconds, gap, 0.4, (450, 520, 470)) for seconds, gap in ((0.22, 0.08), (0.5, 0.14), (0.22, 0.5))] * 2
    )


def birds():
    random, seconds = Random(3), 28
    # Each bird keeps to its own tree: a song, a level, a side, and when it sings.
    singers = (
        (_blackbird, 0.8, -0.5, (0.6, 6.8, 14.5, 21.2)),
        (_blackbird, 0.25, 0.8, (3.6, 11.7, 24.3)),
        (_tit, 0.45, 0.6, (4.9, 17.1)),
        (_finch, 0.55, 0.2, (9.4, 25.6)),
        (_finch, 0.2, -0.8, (2.3, 19.4)),
        (_dove, 0.45, -0.2, (11.2, 22.7)),
    )
    channels = [silence(seconds), silence(seconds)]
    for song, level, pan, times in singers:
        for time in times:
            samples = song(random)
            for channel, share in zip(channels, (1 - pan, 1 + pan)):
                add(channel, time, level * sqrt(share), samples)
    for channel in channels:
        add(channel, 0, 0.03, wash(seconds, "low", 700, 0.3, random))
    return [looped(lambda samples: in_the_open(samples, 1.3, 0.6), channel, 2) for channel in channels]


SHORT_LOOPS = {"fire": fire}
LONG_LOOPS = {"river": river, "birds": birds}
