"""Home: a mound with its door on +Z."""

import math
import random

from kit import GLOW, PAINT, ball, box, icosphere, lathe, loft, merge, mix, palette, polygon, prism, rod, vector
from kit.palette import BRASS, GRASS, GRASS_DARK, GRASS_LIGHT, LAMPLIGHT, WOOD, WOOD_DARK

from .details import blossom, disc, flowerbed, hoop, stone, toadstool, vary

FRONT = 3.5
# Half the width, the height and the place along Z of each slice of turf.
SLICES = [
    (1.2, 0.4, -4),
    (2.7, 1.8, -3.55),
    (3.9, 3.1, -2.6),
    (4.7, 4.05, -1.4),
    (5, 4.42, 0),
    (4.95, 4.35, 1.2),
    (4.7, 4.0, 2.4),
    (4.35, 3.6, 3.4),
    (4.05, 3.35, 3.95),
    (3.7, 3.05, 3.9),
    (3.6, 2.95, FRONT - 0.1),
]


def arch(half, height, z):
    angles = [math.pi * index / 16 for index in range(17)]
    steepness = 1.45 - 0.55 * vector.smoothstep(0.5, 3.4, z)
    return [(half * math.cos(angle), height * abs(math.sin(angle)) ** steepness, z) for angle in angles]


def mound(dice):
    turf = (
        loft([arch(*each) for each in SLICES], GRASS)
        .jitter(0.075, 2)
        .warp(lambda at: (at[0], at[1] if at[1] > 0.1 else 0, at[2]))
    )
    turf = (
        turf.keep(lambda _, facing: facing[1] > -0.999)
        .paint(lambda at, _: mix(GRASS_DARK, GRASS_LIGHT, 0.2 + 0.6 * at[1] / 4.4))
        .mottle(0.06)
    )
    spots = [point for each in SLICES[1:9] for point in arch(*each)[2:-2]]
    flowers = merge(
        (
            rod((0, -0.15, 0), (0, 0.2, 0), 0.02, GRASS_DARK, 3)
            + blossom(0.16, dice.choice(palette.FLOWERS)).turn(x=10 * at[2]).move(0, 0.2)
        ).move(*at)
        for at in dice.sample([at for at in spots if at[1] < 4.2], 30)
    )
    fringe = merge(
        icosphere(dice.uniform(0.26, 0.38), vary(palette.LEAF, dice, 0.25), 0).scale(1.3, 0.8, 0.7).move(*at)
        for at in arch(3.8, 3.1, 3.85)[1:-1]
    )
    return turf + flowers + fringe


def door(dice):
    radius, boards = 1.0, []
    for index in range(7):
        xs = [radius * ((index + share) / 3.5 - 1) for share in (0.03, 0.5, 0.97)]
        lower = [(x, -math.sqrt(radius**2 - x * x)) for x in xs]
        boards.append(
            prism(lower + [(x, -y) for x, y in reversed(lower)], 0.1, vary(palette.RED, dice, 0.12)).move(0, 0, 0.05)
        )
    surround = merge(stone(0.44, 0.32, 0.4, dice).move(0, 1.22, 0.05).turn(z=21 * index) for index in range(-7, 8))
    hinges = merge(
        prism([(-0.9, -0.06), (-0.35, -0.03), (-0.22, 0), (-0.35, 0.03), (-0.9, 0.06)], 0.04, palette.IRON).move(
            0, y, 0.11
        )
        for y in (-0.42, 0.42)
    )
    knob = ball(0.09, BRASS, 8, 4).move(0.55, -0.1, 0.16)
    return (
        disc(1.05, WOOD_DARK, 16).move(0, 0, 0.02)
        + merge(boards)
        + hoop(1.03, 0.08, WOOD_DARK, 18).move(0, 0, 0.08)
        + surround
        + hinges
        + knob
    )


def window(radius):
    bars = box(2 * radius, 0.05, 0.06, WOOD_DARK) + box(0.05, 2 * radius, 0.06, WOOD_DARK)
    return hoop(radius, radius * 0.2, WOOD) + bars, disc(radius, LAMPLIGHT, 12)


def burrow():
    dice = random.Random(21)
    face = polygon(arch(3.8, 3.15, FRONT), palette.PLASTER).tint(
        lambda at, colour: mix(palette.PATH, colour, min(1, at[1] / 1.5))
    )
    home = mound(dice) + face + door(dice).move(0, 1.1, FRONT)
    home += lathe([(1, 0), (0.95, 0.1)], palette.ROCK_LIGHT, 9).scale(1, 1, 0.45).move(0, 0, FRONT + 0.1)
    panes = []
    for radius, x, y, z in ((0.46, -2.3, 1.4, 0.04), (0.46, 2.3, 1.4, 0.04), (0.2, 0, 1.55, 0.12)):
        frame, pane = (part.move(x, y, FRONT + z) for part in window(radius))
        home += frame
        panes.append(pane)
    home += merge(flowerbed(2.2, 0.58, 6, dice).move(x, 0, FRONT + 0.25) for x in (-2.5, 2.5))
    home += toadstool(0.55).move(4.4, 0, 3.6) + toadstool(0.35).move(4.2, 0, 4.0) + toadstool(0.42).move(-4.35, 0, 3.8)
    profile = [(0.42, 3.4), (0.36, 4.25), (0.45, 4.28), (0.45, 4.5), (0.27, 4.5), (0.27, 4.3)]
    chimney = (
        lathe(profile, [palette.BRICK, palette.ROCK, palette.ROCK, palette.ROCK_LIGHT, palette.INK], 8)
        .mottle(0.1)
        .move(2)
    )
    return [(home + chimney, PAINT), (merge(panes), GLOW)]
