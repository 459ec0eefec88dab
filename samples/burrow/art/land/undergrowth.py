"""What is low enough to walk through: grass, flowers, pebbles, mushrooms and the storm's flotsam."""

from functools import partial
from itertools import cycle, islice
from math import cos, sin, tau
from random import Random

from kit import box, lathe, merge, mix, palette, polygon, rod, shade, tube
from kit.shapes import circle

from .floors import wear
from .layout import (
    FIELDS,
    HILLTOP,
    ISLET,
    KNOLLS,
    LANDING_STAGE,
    LOWER_ORCHARD,
    MEADOW,
    MILL_GREEN,
    MOUND,
    UPPER_ORCHARD,
    YARD,
    path_half_width,
    path_x,
)

# How many drifts of flowers each plot has, and of what.
DRIFTS = {
    MEADOW: (32, (palette.DAISY, palette.BUTTERCUP, palette.POPPY, palette.BLUEBELL)),
    LOWER_ORCHARD: (10, (palette.DAISY, palette.BLUEBELL, palette.FOXGLOVE)),
    UPPER_ORCHARD: (13, (palette.DAISY, palette.BLUEBELL, palette.BUTTERCUP)),
    YARD: (12, (palette.BUTTERCUP,)),
    MILL_GREEN: (11, (palette.DAISY, palette.LAVENDER, palette.BUTTERCUP)),
    HILLTOP: (84, palette.FLOWERS),
    ISLET: (1, (palette.BUTTERCUP,)),
} | {knoll: (1, (palette.DAISY,)) for knoll in KNOLLS}


def undergrowth():
    random = Random(8)
    pieces = _flotsam(random)
    for plot in (*FIELDS, *KNOLLS, ISLET):
        pieces += _grass_and_flowers(plot, random)
    for plot in FIELDS:
        pieces += _borders(plot, random)
    for _ in range(25):
        pieces += _clump(YARD, *_anywhere(YARD, random), 2, 0.3, _pebble, random)
    return pieces


def _grass_and_flowers(plot, random):
    pieces = []
    for _ in range(round((plot.east - plot.west) * (plot.south - plot.north) * 0.11)):
        x, z = _anywhere(plot, random)
        if wear(x, z) < random.uniform(0.3, 0.9):
            pieces += _clump(plot, x, z, random.randint(2, 5), 0.22, _tuft, random)
    drifts, colours = DRIFTS[plot]
    for colour in islice(cycle(colours), drifts):
        x, z = _anywhere(plot, random)
        if plot is ISLET or wear(x, z) < 0.6:
            pieces += _clump(plot, x, z, random.randint(7, 14), 0.6, partial(_flower, colour), random)
    return pieces


def _borders(plot, random):
    """Grass and pebbles beside the path, and mushrooms under the crags."""
    pieces = []
    for _ in range(round((plot.south - plot.north) * 0.9)):
        z = random.uniform(plot.north, plot.south)
        verge = path_x(z) + random.choice((-1, 1)) * (path_half_width(z) + 0.3)
        pieces += _clump(plot, verge, z, 2, 0.2, _pebble if random.random() < 0.4 else _tuft, random)
    for _ in range(3):
        x, z = random.choice((plot.west + 1, plot.east - 1)), random.uniform(plot.north, plot.south)
        pieces += _clump(plot, x, z, 3, 0.25, _mushroom, random)
    return pieces


def _anywhere(plot, random):
    return random.uniform(plot.west, plot.east), random.uniform(plot.north, plot.south)


def _clump(plot, x, z, count, spread, make, random):
    places = [(x + random.gauss(0, spread), z + random.gauss(0, spread)) for _ in range(count)]
    return [
        make(random).turn(y=random.uniform(-50, 50)).move(x, plot.top, z) for x, z in places if _is_free(plot, x, z)
    ]


def _is_free(plot, x, z):
    covered = any(other is not plot and other.distance(x, z) < 0.2 for other in (*KNOLLS, LANDING_STAGE, MOUND))
    return plot.depth(x, z) > 0.3 and not covered and (plot is ISLET or abs(x - path_x(z)) > path_half_width(z))


def _blade(angle, lean, height, width, root, tip):
    x, z = sin(angle), cos(angle)
    foot = [(x * 0.04 + side * z * width, 0, z * 0.04 - side * x * width) for side in (-1, 1)]
    return polygon([*foot, (x * lean, height, z * lean)], root).tint(lambda point, _: tip if point[1] else root)


def _tuft(random):
    tip, height = mix(palette.GRASS_LIGHT, palette.GRASS_DRY, random.random()), random.uniform(0.22, 0.34)
    return merge(
        _blade(
            tau * blade / 3 + random.random(),
            random.uniform(0.08, 0.22),
            height * random.uniform(0.65, 1),
            0.055,
            palette.GRASS,
            tip,
        )
        for blade in range(3)
    )


def _flower(colour, random):
    height = random.uniform(0.15, 0.25)
    stem = _blade(0, 0, height, 0.022, palette.GRASS_DARK, palette.GRASS)
    if colour in (palette.BLUEBELL, palette.LAVENDER, palette.FOXGLOVE):
        return stem + lathe([(0, height - 0.1), (0.062, height - 0.02), (0, height + 0.09)], colour, 3, caps=False)
    petals = polygon(circle(random.uniform(0.085, 0.125), 0, 5), colour)
    heart = polygon(circle(0.045, 0.006, 3), palette.INK if colour == palette.POPPY else palette.PUMPKIN)
    # It looks towards the sun, and so towards the camera too.
    return stem + (petals + heart).turn(x=random.uniform(20, 38), y=-45).move(y=height)


def _pebble(random):
    size, colour = random.uniform(0.06, 0.17), mix(palette.ROCK, palette.ROCK_LIGHT, random.random())
    pebble = lathe([(size, -0.02), (size * 0.65, size * 0.55)], colour, 4).keep(lambda _, facing: facing[1] > -0.5)
    return pebble.jitter(size * 0.18, random.random()).scale(1.3, 1, 1)


def _mushroom(random):
    cap = random.choice((palette.POPPY, palette.POPPY, palette.WOOD_LIGHT))
    profile = [(0.04, 0), (0.03, 0.15), (0.13, 0.14), (0.085, 0.22), (0, 0.25)]
    return lathe(profile, [palette.CREAM, palette.CREAM, cap, cap], 5, caps=False).scale(random.uniform(0.6, 1.25))


def _flotsam(random):
    def branch():
        length, colour = random.uniform(0.5, 1.1), mix(palette.BARK, palette.ROCK_LIGHT, random.uniform(0, 0.35))
        limb = tube([(-length, 0.05, 0), (0, 0.08, 0.12), (length, 0.04, -0.05)], [0.08, 0.06, 0.025], colour, 5)
        return limb + rod((-0.05, 0.08, 0.1), (length * 0.55, 0.22, 0.5), 0.025, colour, 4)

    def plank():
        return (
            box(random.uniform(0.7, 1.3), 0.05, 0.22, shade(palette.WOOD, random.uniform(0.8, 1.2)))
            .turn(z=4)
            .move(y=0.04)
        )

    def leaf():
        colour = random.choice((palette.LEAF_GOLD, palette.LEAF_RUST, palette.LEAF))
        return polygon([(-0.14, 0.02, 0), (0, 0.045, 0.07), (0.14, 0.02, 0), (0, 0.035, -0.07)], colour)

    pieces = []
    for count, make in ((8, branch), (4, plank), (60, leaf), (14, lambda: _pebble(random))):
        for index in range(count):
            # The way ahead is left open.
            angle, reach = tau * (0.08 + 0.84 * (index + random.random()) / count), random.uniform(1.7, 4.4)
            pieces.append(make().turn(y=random.uniform(0, 360)).move(sin(angle) * reach, 0, -cos(angle) * reach))
    return pieces
