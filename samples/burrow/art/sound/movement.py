"""The sounds of a hare on the move."""

from functools import partial
from random import Random

from .ambience import bubble
from .dsp import decayed, filtered, glide, layers, noise, shaped


def thud(pitch, life):
    return decayed(glide(life * 6, (pitch * 1.5, pitch, pitch * 0.8, pitch * 0.7), (1, 0.3, 0.1)), life, 0.004)


def rustle(seconds, pitch, random):
    # Cubing makes the noise grainy, like blades of grass.
    grains = [sample**3 for sample in noise(seconds, random)]
    return decayed(filtered(filtered(grains, "band", pitch), "low", 4500), seconds / 4, 0.012)


def step(pitch):
    random = Random(pitch)
    pad = decayed(filtered(noise(0.1, random), "low", pitch * 4), 0.02, 0.005)
    return layers((0, 0.7, thud(pitch, 0.016)), (0, 0.7, pad), (0.008, 0.42, rustle(0.15, pitch * 16, random)))


def jump():
    spring = shaped(glide(0.22, (250, 400, 620), (1, 0.25, 0.08)), (0, 1, 0.8, 0.55, 0.25, 0))
    return layers((0, 0.5, thud(150, 0.014)), (0, 0.3, rustle(0.16, 2400, Random(1))), (0.01, 0.8, spring))


def land():
    return layers((0, 1, thud(105, 0.04)), (0.035, 0.6, step(140)), (0, 0.4, rustle(0.28, 1700, Random(2))))


def splash():
    random = Random(3)
    slap = decayed(filtered(noise(0.4, random), "band", 1100, 0.6), 0.07, 0.006)
    spray = decayed(filtered(noise(0.9, random), "band", 3200, 0.8), 0.2, 0.08)
    times = [random.uniform(0.08, 0.85) for _ in range(34)]
    drops = [(time, 0.36 * (1 - time), bubble(random.uniform(450, 2100))) for time in times]
    return layers((0, 0.9, slap), (0.03, 0.45, spray), (0, 0.5, thud(110, 0.04)), (0.06, 0.7, bubble(210)), *drops)


EFFECTS = {
    "step1": partial(step, 135),
    "step2": partial(step, 155),
    "step3": partial(step, 120),
    "jump": jump,
    "land": land,
    "splash": splash,
}
