"""What stands in the stoats' yard."""

import random

from kit import Mesh, ball, frustum, icosphere, lathe, loft, merge, mix, palette, polygon, rod, shade, torus, tube
from kit.palette import BARK, BRASS, CREAM, INK, IRON, PLUM, STRAW, STRAW_DARK, WOOD
from kit.shapes import circle

from .details import STONES, log, shaded_below, vary


def barrel():
    dice, staves = random.Random(3), Mesh()
    rings = [
        circle(*level, 12)
        for level in ((0.35, 0), (0.42, 0.25), (0.45, 0.55), (0.42, 0.85), (0.35, 1.1), (0.31, 1.1), (0.31, 1.04))
    ]
    for side in range(12):
        colour = vary(WOOD, dice, 0.2)
        staves += merge(
            polygon([low[side - 1], low[side], high[side], high[side - 1]], colour)
            for low, high in zip(rings, rings[1:])
        )
    band = lathe([(0.39, 0.16), (0.41, 0.16), (0.435, 0.25), (0.41, 0.25)], IRON, 12, caps=False)
    lids = frustum(0.34, 0.32, 1.04, palette.WOOD_LIGHT, 12).move(0, 0.005) + frustum(
        0.05, 0.05, 0.03, palette.WOOD_DARK, 6
    ).move(0.13, 1.04)
    return staves + band + band.scale(1, -1, 1).move(0, 1.1) + lids


def haystack():
    dice, hay = random.Random(4), Mesh()
    tiers = [
        [(1.3, 0.03), (1.22, 0.45), (1.0, 0.95)],
        [(1.3, 0.72), (1.12, 1.08), (0.72, 1.5)],
        [(1.02, 1.32), (0.72, 1.68), (0.15, 2.0)],
    ]
    for tier in tiers:
        rings = [circle(*level, 22) for level in tier]
        rings[0] = [
            (x, max(0, y - index % 2 * dice.uniform(0.12, 0.26)), z) for index, (x, y, z) in enumerate(rings[0])
        ]
        hay += loft(rings, STRAW).tint(lambda at, colour: shade(STRAW_DARK, 0.7) if at[1] == tier[-1][1] else colour)
    hay += lathe([(0.13, 1.95), (0.26, 2.17), (0, 2.2)], STRAW, 8)
    wisps = merge(
        tube(
            [(0, y, radius - 0.1), (dice.uniform(-0.2, 0.2), y + dice.uniform(0, 0.2), radius + 0.2)],
            [0.028, 0],
            shade(STRAW, 1.2),
            3,
        ).turn(y=dice.uniform(0, 360))
        for y, radius in ((0.3, 1.2), (1.0, 1.1), (1.6, 0.75)) * 6
    )
    return hay.jitter(0.025).mottle(0.08) + wisps + torus(0.17, 0.05, palette.RED, 8).move(0, 2.0)


def tent():
    """A square pavilion whose door is on -Z."""

    def cloth(index, colour):
        left, right = index / 3.5 - 1, (index + 1) / 3.5 - 1
        levels = [(1.72, 0), (1.58, 1.3)], [(1.7, 1.1), (1.7, 1.3), (0.8, 1.72), (0.04, 2.3)]
        side, roof = (
            merge(
                polygon([(left * a, y, a), (right * a, y, a), (right * b, top, b), (left * b, top, b)], colour)
                for (a, y), (b, top) in zip(part, part[1:])
            )
            for part in levels
        )
        scallop = polygon(
            [(left * 1.7, 1.1, 1.7), ((left + right) * 0.85, 0.93, 1.7), (right * 1.7, 1.1, 1.7)],
            BRASS if colour == PLUM else colour,
        )
        return side + (roof + scallop).two_sided()

    canvas = merge(cloth(index, CREAM if index % 2 else PLUM) for index in range(7)).ring(4)
    door = polygon([(0.62, 0, -1.73), (-0.62, 0, -1.73), (-0.1, 1.2, -1.6), (0.1, 1.2, -1.6)], INK)
    flap = tube([(0.08, 1.2, -1.6), (0.55, 0.5, -1.69), (0.66, 0, -1.72)], [0.04, 0.07, 0.1], CREAM, 5).mirrored()
    pole = rod((1.74, 0, 1.74), (1.68, 1.42, 1.68), 0.05, WOOD, 5) + ball(0.08, BRASS, 6, 3).move(1.68, 1.46, 1.68)
    flag = (
        rod((0, 2.2, 0), (0, 2.6, 0), 0.03, WOOD, 5)
        + polygon([(0, 2.6, 0), (0, 2.36, 0), (0.6, 2.46, 0.1)], palette.RED).two_sided()
    )
    return shaded_below(canvas, 0, 1.2, 0.75) + door + flap + pole.ring(4) + flag


def campfire():
    dice = random.Random(6)
    stones = merge(
        icosphere(0.16, dice.choice(STONES), 0)
        .jitter(0.025, index)
        .scale(1.15, 0.8, 0.9)
        .move(0, 0.08, 0.56)
        .turn(y=36 * index)
        for index in range(10)
    )
    logs = merge(
        log((0, 0.06, 0.42), (0.05, 0.42, -0.03), 0.065, vary(BARK, dice), 6).turn(y=72 * index) for index in range(5)
    )
    charred = logs.tint(lambda at, colour: mix(colour, INK, min(1, max(0, at[1] - 0.12) * 3.5)))
    embers = merge(
        icosphere(0.06, palette.PUMPKIN, 0).move(0, 0.05, dice.uniform(0.05, 0.26)).turn(y=52 * index)
        for index in range(7)
    )
    return stones + frustum(0.55, 0.4, 0.04, mix(INK, palette.ROCK_DARK, 0.3), 10) + charred + embers
