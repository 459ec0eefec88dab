"""Trees and tall grass."""

import math
import random

from kit import Mesh, icosphere, lathe, mix, palette, polygon, shade, tube, vector
from kit.palette import BARK, GRASS_DARK, GRASS_DRY, LEAF, LEAF_DARK, LEAF_LIGHT, WOOD_LIGHT

from .details import shaded_below, toadstool, vary


def roots(radius, height, count):
    return tube(
        [(0, height, radius * 0.5), (0, height * 0.3, radius), (0, -0.03, radius * 1.5)],
        [radius * 0.35, radius * 0.36, radius * 0.12],
        BARK,
        5,
    ).ring(count)


def appletree():
    dice = random.Random(11)
    wood = tube(
        [(0, 0, 0), (0.03, 0.9, 0), (-0.04, 1.8, 0.03), (0, 2.5, 0), (0, 3.5, 0)],
        [0.32, 0.27, 0.25, 0.27, 0.12],
        BARK,
        7,
    )
    wood += roots(0.33, 0.6, 5) + tube([(0, 2.2, 0), (0, 2.7, 0.5), (0, 3.3, 0.95)], [0.18, 0.14, 0.08], BARK, 5).ring(
        5
    )
    clumps = [((0, 4.0, 0), 1.22)]
    clumps += [
        (vector.rotate(vector.euler(y=72 * index), (0, dice.uniform(3.4, 3.7), 1.1)), dice.uniform(0.88, 1.02))
        for index in range(5)
    ]
    crown, apples = Mesh(), Mesh()
    for index, (at, radius) in enumerate(clumps):
        crown += icosphere(radius, vary(LEAF, dice)).jitter(0.09, index).scale(1, 0.82, 1).move(*at)
        for turn, rise in ((-48, 5), (5, -28), (42, 14), (-8, 42)) if index else ((30, 52), (160, 55), (270, 48)):
            x, y, z = vector.rotate(
                vector.euler(-rise + dice.uniform(-8, 8), 72 * (index - 1) + turn), (0, 0, radius * 0.99)
            )
            apples += icosphere(0.135, vary(palette.POPPY, dice), 0).move(*vector.add(at, (x, y * 0.82, z)))
    crown = crown.tint(
        lambda at, colour: mix(
            mix(LEAF_DARK, colour, vector.smoothstep(2.5, 3.5, at[1])), LEAF_LIGHT, vector.smoothstep(3.5, 5, at[1])
        )
    )
    return shaded_below(wood.mottle(0.1), 0, 1, 0.75) + crown + apples


def stump():
    profile = [
        (0.6, 0),
        (0.54, 0.25),
        (0.53, 0.56),
        (0.49, 0.6),
        (0.45, 0.6),
        (0.33, 0.6),
        (0.3, 0.6),
        (0.17, 0.6),
        (0.14, 0.6),
        (0, 0.6),
    ]
    grain = shade(WOOD_LIGHT, 0.65)
    bole = lathe(profile[:5], BARK, 10, caps=False).mottle(0.18) + lathe(
        profile[4:], [WOOD_LIGHT, grain, WOOD_LIGHT, grain, WOOD_LIGHT], 10, caps=False
    )
    return bole + roots(0.5, 0.3, 5) + toadstool(0.26).move(0.42, 0, 0.55) + toadstool(0.17).move(0.58, 0, 0.44)


def reeds():
    dice, patch, count = random.Random(9), Mesh(), 170
    for index in range(count):
        out = 1.27 * math.sqrt((index + 0.5) / count)
        height, bend = dice.uniform(0.95, 1.3) * (1 - 0.12 * out * out), dice.uniform(0.1, 0.3)
        tip = mix(palette.GRASS_LIGHT, palette.STRAW, dice.random())
        outline = [
            (0.06, height * 0.55, bend * 0.25),
            (0, height, bend),
            (-0.06, height * 0.55, bend * 0.25),
            (-0.035, 0, 0),
            (0.035, 0, 0),
        ]
        blade = polygon(outline, tip).tint(lambda at, colour: mix(GRASS_DARK, colour, at[1] / height)).two_sided()
        if index % 12 == 5:
            path = [(0, 0, 0), (0, 0.98, 0.06), (0, 1.01, 0.063), (0, 1.2, 0.08), (0, 1.23, 0.083), (0, 1.3, 0.09)]
            blade = tube(path, [0.014, 0.01, 0.038, 0.038, 0.008, 0], [GRASS_DRY, BARK, BARK, BARK, GRASS_DRY], 5)
        patch += blade.turn(y=dice.uniform(-80, 80)).move(0, 0, out).turn(y=137.508 * index)
    return patch
