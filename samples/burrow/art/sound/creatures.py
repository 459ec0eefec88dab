"""The animals' voices."""

from random import Random

from .dsp import count, curve, fade, filtered, glide, layers, noise, pulses, resonated, shaped, tone, vibrato
from .movement import thud
from .voices import woodblock


def _whistle(seconds, pitches, trill=0.0):
    note = tone(vibrato(curve(pitches, count(seconds)), trill, 27, onset=seconds), (1, 0.07, 0.03))
    breath = filtered(noise(seconds, Random(1)), "band", pitches[-1], 4)
    return fade(layers((0, 1, note), (0, 0.12, breath)), 0.015, 0.05)


def alert():
    return layers((0, 0.75, _whistle(0.13, (1150, 1760))), (0.16, 1, _whistle(0.36, (1250, 2050, 2200, 2150), 0.04)))


def caught():
    fall = tone(vibrato(curve((880, 620, 370, 190), count(0.8)), 0.04, 9), (1, 0.3, 0.15, 0.05))
    return layers((0, 1, thud(95, 0.06)), (0, 0.7, woodblock(330)), (0.14, 0.5, fade(fall, 0.03, 0.25)))


def chirp():
    syllables = ((0, 0.07, (1320, 1760)), (0.075, 0.06, (1760, 1480)), (0.14, 0.11, (1570, 2090, 2350)))
    return layers(
        *((start, 1, fade(glide(seconds, pitches, (1, 0.12)), 0.015, 0.04)) for start, seconds, pitches in syllables)
    )


def croak():
    random = Random(2)

    def syllable(seconds, speeds, mouth):
        throat = resonated(
            pulses(seconds, speeds, random, 0.15), ((mouth * 0.45, 5, 0.7), (mouth, 11, 1), (mouth * 2.5, 12, 0.35))
        )
        return fade(filtered(throat, "low", 2600), 0.03, 0.07)

    return layers((0, 0.85, syllable(0.17, (55, 75), 480)), (0.21, 1, syllable(0.33, (90, 70, 42), 570)))


def snuffle():
    random = Random(3)

    def sniff(seconds, nose):
        air = resonated(noise(seconds, random), ((nose, 4, 1), (nose * 2.1, 5, 0.5)))
        return shaped(filtered(air, "low", 4000), (0, 0.7, 1, 0))

    grunt = shaped(glide(0.2, (230, 290, 210), (1, 0.6, 0.5, 0.25, 0.1)), (0, 1, 0.7, 0))
    sniffs = ((0, 0.7, sniff(0.08, 1400)), (0.11, 0.9, sniff(0.08, 1600)), (0.22, 1, sniff(0.09, 1800)))
    return layers(*sniffs, (0.37, 0.6, sniff(0.24, 950)), (0.38, 0.55, grunt))


EFFECTS = {"alert": alert, "caught": caught, "chirp": chirp, "croak": croak, "snuffle": snuffle}
