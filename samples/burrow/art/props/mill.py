"""Teasel's house. Its gable and door face +Z."""

import random

from kit import GLOW, PAINT, Mesh, ball, beam, box, lathe, loft, merge, mix, palette, prism, shade, tube
from kit.palette import LAMPLIGHT, PLASTER, STRAW, STRAW_DARK, TEAL, WOOD_DARK

from .details import course, disc, flowerbed, hoop, planks, stone, vary

HALF, EAVES, RIDGE = 2.42, 3.0, 5.3


def window(dice):
    frame = merge(box(0.86, size, 0.1, WOOD_DARK).move(0, y) for y, size in ((-0.42, 0.09), (0, 0.05), (0.42, 0.09)))
    frame += merge(box(size, 0.8, 0.09, WOOD_DARK).move(x) for x, size in ((-0.38, 0.09), (0, 0.05), (0.38, 0.09)))
    trough = box(0.95, 0.2, 0.24, TEAL).move(0, -0.58, 0.1) + flowerbed(0.9, 0.24, 4, dice).move(0, -0.5, 0.12)
    return frame + trough, box(0.76, 0.8, 0.04, LAMPLIGHT)


def framing(dice):
    """The timbers and footing of one wall, in the plane z = 0."""
    timbers = box(0.24, EAVES, 0.24, WOOD_DARK).move(HALF - 0.05, EAVES / 2, -0.05)
    timbers += merge(box(2 * HALF, 0.2, 0.14, WOOD_DARK).move(0, y) for y in (0.85, EAVES - 0.1))
    timbers += (
        box(0.16, 2, 0.11, WOOD_DARK).move(0.78, 1.85) + beam((1.8, 2.9, 0), (2.35, 2.3, 0), 0.13, 0.1, WOOD_DARK)
    ).mirrored()
    return (
        timbers
        + course(4.9, 0.4, 0.24, 6, dice).move(0, 0.2, -0.02)
        + course(4.8, 0.36, 0.22, 7, dice).move(0, 0.58, -0.02)
    )


def thatch(dice):
    slope = Mesh()
    for (top_x, top_y), (low_x, low_y) in (
        ((0, 5.32), (1.15, 4.42)),
        ((0.9, 4.55), (2.1, 3.42)),
        ((1.85, 3.6), (2.85, 2.6)),
    ):
        rings = []
        for index in range(15):
            z, sag, puff = (index - 7) * 0.41, dice.uniform(0, 0.07) + index % 2 * 0.07, dice.uniform(0, 0.05)
            x, y = low_x + sag, low_y - sag
            rings.append(
                [
                    (top_x, top_y - 0.1, z),
                    (x - 0.12, y - 0.06, z),
                    (x + 0.16, y + 0.2 + puff, z),
                    (top_x + 0.08, top_y + 0.3, z),
                ]
            )
        slope += (
            loft(rings, STRAW)
            .tint(lambda at, colour: mix(STRAW_DARK, colour, min(1, (at[0] - top_x) / 1.1)))
            .mottle(0.07, top_x)
        )
    ridge = tube([(0, 5.58, z) for z in (-3, -2.9, 2.9, 3)], [0.2, 0.3, 0.3, 0.2], STRAW_DARK, 7)
    ties = merge(hoop(0.29, 0.035, WOOD_DARK, 7).move(0, 5.58, z) for z in (-2.3, -0.8, 0.8, 2.3))
    return slope.mirrored() + ridge + ties


def door(dice):
    boards = box(1.3, 2.1, 0.3, WOOD_DARK).move(0, 1.05) + planks(1.1, 1.9, 0.06, 5, TEAL, dice).move(0, 1.03, 0.15)
    straps = merge(box(0.8, 0.08, 0.03, palette.IRON).move(-0.15, y, 0.19) for y in (0.5, 1.6))
    porch = merge(
        box(1.0, 0.09, 0.55, vary(palette.BRICK, dice)).turn(z=-side * 25).move(side * 0.43, 2.36, 0.22)
        for side in (-1, 1)
    )
    return (
        boards
        + straps
        + porch
        + ball(0.06, palette.BRASS, 6, 4).move(0.38, 1, 0.22)
        + stone(1.5, 0.14, 0.6, dice).move(0, 0.05, 0.2)
    )


def sack():
    profile = [(0.2, 0), (0.29, 0.12), (0.27, 0.42), (0.09, 0.6), (0.09, 0.64), (0.16, 0.74)]
    return lathe(profile, [palette.ROPE] * 3 + [palette.RED, palette.ROPE], 7).jitter(0.015).scale(1, 1, 0.75)


def mill():
    dice = random.Random(12)
    outline = [(-HALF, 0), (HALF, 0), (HALF, EAVES), (0, RIDGE), (-HALF, EAVES)]
    house = prism(outline, 2 * HALF, PLASTER) + thatch(dice) + door(dice).move(0, 0, HALF)
    house += merge(framing(dice).move(0, 0, HALF).turn(y=90 * side) for side in range(4))
    gable = beam((HALF, EAVES - 0.1, 0), (0, RIDGE - 0.1, 0), 0.24, 0.16, WOOD_DARK) + box(
        0.14, 1.4, 0.1, WOOD_DARK
    ).move(0.78, 3.7)
    gable = (
        gable.mirrored()
        + hoop(0.46, 0.08, WOOD_DARK).move(0, 3.85)
        + box(0.9, 0.05, 0.08, WOOD_DARK).move(0, 3.85)
        + box(0.05, 0.9, 0.08, WOOD_DARK).move(0, 3.85)
    )
    house += gable.move(0, 0, HALF).ring(2)
    panes = disc(0.46, LAMPLIGHT).move(0, 3.85, HALF + 0.02).ring(2)
    for x, side in ((-1.52, 0), (1.52, 0), (0, 90), (0, 180), (0, 270)):
        frame, pane = (part.move(x, 1.8, HALF).turn(y=side) for part in window(dice))
        house, panes = house + frame, panes + pane
    chimney = merge(
        box(0.7, 0.36, 0.7, vary(palette.BRICK, dice), 0.03).turn(y=dice.uniform(-5, 5)).move(0, 4.05 + 0.35 * row)
        for row in range(5)
    )
    chimney += box(0.85, 0.14, 0.85, palette.ROCK, 0.03).move(0, 5.68) + lathe(
        [(0.22, 5.7), (0.18, 6), (0.13, 6), (0.13, 5.85)], [shade(palette.BRICK, 1.2)] * 2 + [palette.INK], 8
    )
    sacks = sack().move(1.2, 0, HALF + 0.3) + sack().scale(0.85).turn(z=-10).move(1.7, 0, HALF + 0.3)
    return [(house + chimney.move(1.4) + sacks, PAINT), (panes, GLOW)]
