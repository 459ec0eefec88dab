"""Things of wood and stone."""

from random import Random

from .ambience import bubble, wash
from .dsp import add, decayed, filtered, layers, looped, noise, pulses, resonated, shaped, silence, struck
from .movement import thud
from .voices import woodblock

TIMBER = ((210, 7, 0.6), (470, 16, 1), (830, 20, 0.8), (1370, 22, 0.5), (2250, 18, 0.2))


def _creak(seconds, speeds, levels, random):
    return shaped(filtered(resonated(pulses(seconds, speeds, random, 0.3), TIMBER), "low", 3500), levels)


def plate():
    stone = ((1, 1, 0.012), (1.47, 0.8, 0.009), (2.33, 0.6, 0.006), (3.4, 0.4, 0.004))
    grit = decayed(filtered(noise(0.12, Random(1)), "band", 900), 0.04, 0.01)
    clicks = ((0, 0.6, struck(0.1, 1250, stone, 0.001)), (0.085, 1, struck(0.1, 760, stone, 0.001)))
    return layers(*clicks, (0, 0.2, grit), (0.085, 0.7, thud(125, 0.03)))


def gate():
    hinge = _creak(2.2, (16, 38, 90, 70, 150, 205, 120, 55, 20), (0, 0.8, 1, 0.6, 0.9, 1, 0.8, 0.7, 0), Random(2))
    return layers((0, 0.5, woodblock(420)), (0.04, 1, hinge), (2.2, 0.7, thud(90, 0.05)), (2.2, 0.6, woodblock(260)))


def scrape():
    random, seconds = Random(3), 1.5
    judder = looped(lambda samples: resonated(samples, TIMBER[:3]), pulses(seconds, (42, 58, 37, 51, 42), random, 0.9))
    ground = wash(seconds, "low", 260, 0.3, random)
    return layers((0, 0.7, judder), (0, 0.8, ground), (0, 0.4, wash(seconds, "band", 1300, 0.6, random)))


def wheel():
    random, seconds, paddles = Random(4), 3.0, 6
    track = silence(seconds)
    add(track, 0, 0.04, wash(seconds, "band", 900, 0.5, random))
    add(track, 0, 0.14, wash(seconds, "low", 140, 0.2, random))
    for paddle in range(paddles):
        time = (paddle + 0.3) * seconds / paddles
        add(track, time, random.uniform(0.6, 0.8), woodblock((290, 235)[paddle % 2]))
        add(track, time, 0.3, thud(100, 0.025))
        add(track, time + 0.08, 0.2, woodblock(random.uniform(370, 400)))
        for _ in range(4):
            add(track, time + random.uniform(0.1, 0.4), 0.06, bubble(random.uniform(500, 1400)))
    add(track, 0.3, 0.25, _creak(1.0, (25, 70, 110, 60), (0, 1, 0.8, 0), random))
    add(track, 1.8, 0.2, _creak(0.8, (85, 55, 22), (0, 1, 0.6, 0), random))
    return track


EFFECTS = {"plate": plate, "gate": gate}
SHORT_LOOPS = {"scrape": scrape, "wheel": wheel}
