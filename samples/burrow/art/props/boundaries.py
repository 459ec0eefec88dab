"""Walls, hedges, fences and the gate. Lengths of 4 m join end to end."""

import random

from kit import Mesh, beam, box, cone, icosphere, loft, merge, mix, palette, prism, rod, vector
from kit.palette import IRON, LEAF, LEAF_DARK, LEAF_LIGHT, MOSS, ROCK_DARK, WOOD, WOOD_DARK

from .details import blossom, course, hoop, leaf, shaded_below, stone, vary


def ivy(height, dice):
    leaves, x = Mesh(), 0
    for index in range(int(height / 0.13)):
        x += dice.uniform(-0.08, 0.08)
        side = (-1) ** index
        leaves += (
            leaf(0.27, vary(LEAF, dice, 0.3)).turn(x=14, z=side * dice.uniform(35, 90)).move(x, index * 0.13 + 0.05)
        )
    return leaves


def wall():
    dice, stones, y = random.Random(3), box(3.94, 2.25, 0.56, ROCK_DARK).move(0, 1.125), 0
    for height, count in ((0.48, 5), (0.42, 6), (0.36, 5), (0.38, 7), (0.32, 6), (0.3, 7)):
        stones += course(4, height, 0.8 - y * 0.04, count, dice).move(0, y + height / 2)
        y += height
    for index in range(11):
        height = dice.uniform(0.27, 0.35)
        coping = (
            stone(0.35, height, 0.78, dice)
            .turn(z=dice.uniform(-7, 7))
            .move((index - 5) * 4 / 11, y + height / 2 - 0.01)
        )
        moss = vary(MOSS, dice) if dice.random() < 0.45 else None
        stones += coping.paint(lambda _, facing: moss if facing[1] > 0.6 else None)
    damp = stones.tint(lambda at, colour: mix(colour, MOSS, 0.4 * vector.smoothstep(0.7, 0, at[1])))
    return damp + ivy(1.5, dice).move(-0.9, 0, 0.39) + ivy(1.1, dice).move(-1.1, 0, 0.39).turn(y=180)


def hedge():
    dice = random.Random(8)
    section = [(0, -0.48), (0.6, -0.56), (1.25, -0.56), (1.8, -0.48), (2.08, -0.22)]
    section += [(y, -z) for y, z in reversed(section)]

    def ring(x):
        rough = 0.07 if abs(x) < 2 else 0
        return [
            (x + dice.uniform(-2, 2) * rough, y and y + dice.uniform(-rough, rough), z + dice.uniform(-rough, rough))
            for y, z in section
        ]

    bush = loft([ring(index / 2 - 2) for index in range(9)], LEAF).mottle(0.13, 1)
    for index in range(7):
        clump = icosphere(0.42, LEAF, 0).turn(dice.uniform(0, 90), dice.uniform(0, 90)).scale(1.1, 0.75, 1.05)
        bush += clump.move((index - 3) * 0.55, dice.uniform(1.82, 1.92), 0.16 * (-1) ** index)
    side = Mesh()
    for index in range(8):
        clump = icosphere(0.42, vary(LEAF, dice), 0).turn(dice.uniform(0, 90), dice.uniform(0, 90)).scale(1, 0.9, 0.5)
        side += clump.move((index - 3.5) * 0.47, (0.6, 1.3)[index % 2] + dice.uniform(-0.2, 0.2), 0.45)
    bush = (bush + side.ring(2)).tint(
        lambda at, colour: mix(
            mix(LEAF_DARK, colour, min(1, at[1] / 1.3)), LEAF_LIGHT, 0.6 * vector.smoothstep(1.5, 2.2, at[1])
        )
    )
    roses = merge(
        blossom(0.085, (palette.DAISY, palette.FOXGLOVE)[index % 2])
        .turn(x=75)
        .move((index - 3) * 0.52, dice.uniform(0.7, 1.65), 0.62)
        for index in range(7)
    )
    return bush + roses.ring(2)


def fence():
    dice, timber = random.Random(2), Mesh()
    for x in (-4 / 3, 0, 4 / 3):
        post = prism([(-0.08, 0), (0.08, 0), (0.08, 0.9), (0, 1), (-0.08, 0.9)], 0.14, vary(WOOD, dice))
        timber += post.turn(z=dice.uniform(-3, 3)).move(x)
    for y in (0.36, 0.72):
        points = [(x, y + (dice.uniform(-0.04, 0.04) if abs(x) < 2 else 0), 0) for x in (-2, -4 / 3, 0, 4 / 3, 2)]
        timber += merge(
            beam(a, b, 0.13, 0.06, vary(palette.WOOD_LIGHT, dice, 0.08)) for a, b in zip(points, points[1:])
        )
    return shaded_below(timber, 0, 0.5, 0.7)


def gateway():
    dice, posts = random.Random(5), Mesh()
    for x in (-2.4, 2.4):
        posts += box(0.62, 3, 0.62, ROCK_DARK).move(x, 1.5)
        posts += merge(
            course(0.8, 0.5, 0.8, 1 + row % 2, dice).turn(y=90 * (row // 2)).move(x, 0.25 + row * 0.5)
            for row in range(6)
        )
        posts += stone(0.86, 0.4, 0.86, dice).move(x, 3.2) + box(0.14, 0.44, 0.56, IRON).move(x, 3.6)
    roof = merge(
        box(0.6, 0.07, 0.62, vary(palette.BRICK, dice))
        .turn(x=30)
        .move((index - 5) * 0.58, 3.93 + index % 2 * 0.02, 0.25)
        for index in range(11)
    )
    lintel = (
        box(6, 0.4, 0.5, WOOD, 0.05).move(0, 3.6) + roof.ring(2) + rod((-3.25, 4.1, 0), (3.25, 4.1, 0), 0.08, WOOD_DARK)
    )
    shield = prism([(0, -0.3), (0.22, -0.08), (0.22, 0.2), (-0.22, 0.2), (-0.22, -0.08)], 0.06, palette.PLUM)
    shield += prism([(0, -0.17), (0.1, -0.01), (0, 0.14), (-0.1, -0.01)], 0.09, palette.BRASS)
    return (
        shaded_below(posts, 0, 1, 0.75)
        + lintel
        + shield.move(0, 3.55, 0.28).ring(2)
        + ivy(2.2, dice).move(-2.45, 0, 0.4)
    )


def gate():
    dice, timber = random.Random(6), Mesh()
    for index in range(6):
        top = 2.55 + 0.45 * (1 - (1 - index / 5) ** 2)
        outline = [(-0.158, 0.04), (0.158, 0.04), (0.158, top - 0.16), (0, top), (-0.158, top - 0.16)]
        timber += prism(outline, 0.07, vary(WOOD, dice)).move((index + 0.5) / 3)
    timber += beam((0.15, 0.55, 0), (1.85, 2.1, 0), 0.18, 0.11, WOOD_DARK)
    for y in (0.5, 2.15):
        timber += box(1.98, 0.22, 0.125, WOOD_DARK).move(1, y) + rod((0, y - 0.16, 0), (0, y + 0.16, 0), 0.06, IRON)
        timber += prism([(0, -0.07), (0.7, -0.04), (0.85, 0), (0.7, 0.04), (0, 0.07)], 0.15, IRON).move(0, y)
    handle = hoop(0.1, 0.022, palette.BRASS, 8).move(0, -0.08, 0.055) + cone(0.06, 0.075, IRON, 6).turn(x=90)
    return timber + handle.ring(2).move(1.75, 1.25)
