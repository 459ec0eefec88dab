"""What is pushed, rolled, ridden and weighed."""

import math
import random

from kit import Glb, Mesh, beam, box, frustum, lathe, loft, merge, mix, palette, rod, shade, tube
from kit.palette import PUMPKIN, ROCK, ROCK_DARK, ROPE, WOOD, WOOD_LIGHT

from .details import leaf, log, planks, vary


def crate():
    dice, frame = random.Random(1), shade(WOOD, 0.8)
    face = planks(1.0, 1.0, 0.04, 4, WOOD_LIGHT, dice).move(0, 0, 0.535) + beam(
        (-0.48, -0.48, 0.565), (0.48, 0.48, 0.565), 0.15, 0.04, WOOD
    )
    edges = box(1.0, 0.15, 0.15, frame).move(0, 0.515, 0.515).ring(4)
    edges += edges.scale(1, -1, 1) + box(0.15, 1.0, 0.15, frame).move(0.515, 0, 0.515).ring(4)
    corners = box(0.2, 0.2, 0.2, mix(palette.IRON, palette.TIN, 0.15), 0.025).move(0.5, 0.5, 0.5).ring(4)
    return (
        box(1.06, 1.06, 1.06, palette.WOOD_DARK)
        + face.ring(4)
        + face.turn(x=90)
        + face.turn(x=-90)
        + edges
        + corners
        + corners.scale(1, -1, 1)
    )


def pumpkin():
    def ring(radius, height):
        reaches = [radius * (0.91 if index % 3 == 0 else 1) for index in range(27)]
        return [
            (reach * math.sin(math.tau * index / 27), height, reach * math.cos(math.tau * index / 27))
            for index, reach in enumerate(reaches)
        ]

    def ribbed(at, colour):
        groove = round(math.atan2(at[0], at[2]) / math.tau * 27) % 3 == 0
        return (
            mix(colour, shade(palette.LEAF_RUST, 0.6), 0.8)
            if groove
            else mix(colour, palette.BUTTERCUP, 0.25 * max(0, at[1]))
        )

    profile = [
        (0.06, -0.49),
        (0.21, -0.535),
        (0.41, -0.41),
        (0.545, -0.16),
        (0.555, 0.12),
        (0.44, 0.38),
        (0.23, 0.51),
        (0.06, 0.45),
    ]
    flesh = loft([ring(*level) for level in profile], PUMPKIN).tint(ribbed)
    stalk = tube(
        [(0, 0.44, 0), (0, 0.51, 0), (0.03, 0.555, 0), (0.09, 0.565, 0)], [0.11, 0.055, 0.045, 0.05], palette.MOSS, 5
    )
    return flesh + stalk + leaf(0.32, palette.LEAF).turn(x=-92, y=140).move(0, 0.52)


def raft():
    dice, timber = random.Random(7), Mesh()
    for index in range(8):
        x = (index - 3.5) * 0.375
        bark = vary(mix(WOOD, palette.BARK, 0.3), dice, 0.22)
        timber += log((x, -0.185, -dice.uniform(1.4, 1.5)), (x, -0.185, dice.uniform(1.4, 1.5)), 0.2, bark, 8)
        timber += merge(rod((x, -0.185, z - 0.035), (x, -0.185, z + 0.035), 0.214, ROPE, 8) for z in (-1.1, 1.1))
    return timber + merge(log((-1.5, -0.3, z), (1.5, -0.3, z), 0.1, palette.BARK) for z in (-0.9, 0.9))


def plate():
    profile = [(1.1, 0), (1.05, 0.06), (0.92, 0.06), (0.76, 0.06), (0.7, 0.06), (0, 0.06)]
    slab = lathe(profile, [ROCK_DARK, ROCK, palette.CREAM, ROCK_DARK, ROCK], 16)
    pad = frustum(0.24, 0.22, 0.066, palette.CREAM, 8).scale(1.1, 1, 0.9).move(0, 0, 0.15)
    toes = merge(
        frustum(0.1, 0.09, 0.066, palette.CREAM, 6).move(0, 0, -0.42).turn(y=y).move(0, 0, 0.12)
        for y in (-52, -18, 18, 52)
    )
    model = Glb()
    model.node("slab", slab + pad + toes)
    return model
