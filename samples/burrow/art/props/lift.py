"""The mill's lift: a wheel in XY, with gondolas that hang from its four pins."""

import random

from kit import beam, box, lathe, merge, palette, prism, rod, shade
from kit.palette import BRASS, IRON, RED, ROPE, TEAL, WOOD, WOOD_DARK, WOOD_LIGHT

from .details import disc, hoop, planks, stone, vary

RADIUS, RIM_Z, STAND_Z, HUB_HEIGHT, FLOOR_Y = 3.5, -1.3, -1.6, 5.7, -1.9


def spun(mesh, count):
    return merge(mesh.turn(z=360 * index / count) for index in range(count))


def cog(radius, teeth, depth, colour):
    tooth = box(radius * 2.6 / teeth, radius * 0.4, depth * 0.9, colour).move(0, radius)
    return rod((0, 0, -depth / 2), (0, 0, depth / 2), radius, colour, teeth) + spun(tooth, teeth)


def wheel():
    dice = random.Random(1)

    def felloes(radius, width, depth, count, colour):
        section = [
            (radius - width, -depth),
            (radius + width, -depth),
            (radius + width, depth),
            (radius - width, depth),
            (radius - width, -depth),
        ]
        return lathe(section, colour, count, caps=False).turn(x=90)

    rim = (
        felloes(RADIUS, 0.17, 0.1, 32, WOOD)
        + felloes(RADIUS + 0.18, 0.03, 0.1, 32, WOOD_DARK)
        + felloes(1.9, 0.08, 0.08, 16, TEAL)
    )
    spokes = merge(
        beam((0, 0.3, 0), (0, RADIUS, 0), 0.19, 0.13, vary(WOOD_LIGHT, dice)).turn(z=45 * index) for index in range(8)
    )
    spokes += spun(beam((0, 1.9, 0), (0, RADIUS, 0), 0.1, 0.09, WOOD_LIGHT).turn(z=22.5), 8)
    studs = spun(rod((0, RADIUS, -0.12), (0, RADIUS, 0.12), 0.06, IRON, 5), 16)
    hub = cog(0.6, 12, 0.2, RED) + rod((0, 0, -0.3), (0, 0, 0.16), 0.24, BRASS, 8)
    pin = rod((0, RADIUS, RIM_Z), (0, RADIUS, 0.2), 0.07, IRON, 8) + rod(
        (0, RADIUS, RIM_Z - 0.13), (0, RADIUS, RIM_Z + 0.13), 0.3, RED, 8
    )
    return (rim + spokes + studs + hub).move(0, 0, RIM_Z) + spun(pin, 4)


def gondola():
    dice, x = random.Random(2), 1.04
    floor = planks(2.2, 2.0, 0.08, 7, WOOD_LIGHT, dice).turn(x=90).move(0, FLOOR_Y - 0.04)
    floor += box(2.16, 0.1, 1.96, WOOD_DARK).move(0, FLOOR_Y - 0.1)
    end = merge(rod((x, -0.2, 0), (x, FLOOR_Y, z), 0.03, ROPE, 5) for z in (-0.9, 0.9))
    end += box(0.09, 0.09, 1.4, RED).move(x, FLOOR_Y + 0.55) + box(0.11, 0.12, 2.0, RED).move(x, FLOOR_Y + 0.03)
    end += merge(box(0.05, 0.5, 0.12, palette.CREAM).move(x, FLOOR_Y + 0.27, z) for z in (-0.45, -0.15, 0.15, 0.45))
    yoke = prism([(0, -0.12), (1.14, -0.28), (1.14, -0.14), (0, 0.12)], 0.14, TEAL)
    return floor + (end + yoke).mirrored() + rod((0, 0, -0.12), (0, 0, 0.12), 0.16, BRASS, 8)


def wheelstand():
    dice, timber = random.Random(3), shade(WOOD, 0.6)
    leg = beam((2.5, 0.2, 0), (0.08, HUB_HEIGHT, 0), 0.38, 0.28, timber) + beam(
        (1.85, 1.5, 0), (-1.0, 3.4, 0), 0.16, 0.14, WOOD
    )
    leg += merge(rod((x, y, -0.16), (x, y, 0.16), 0.06, IRON, 5) for x, y in ((1.93, 1.5), (1.1, 3.4)))
    ties = box(4.4, 0.26, 0.22, timber).move(0, 1.5) + box(2.7, 0.24, 0.22, timber).move(0, 3.4)
    feet = merge(stone(1.0, 0.5, 0.4, dice).move(x, 0.24) for x in (-2.5, 2.5))
    bearing = rod((0, HUB_HEIGHT, -0.15), (0, HUB_HEIGHT, 0.15), 0.45, IRON, 8)
    return (leg.mirrored() + ties + feet + bearing).move(0, 0, STAND_Z)


def winch():
    """The crank's socket is at (0, 0.62), on both faces along Z."""
    dice = random.Random(4)
    case = box(0.8, 0.16, 0.62, palette.ROCK, 0.03).move(0, 0.08) + planks(0.66, 0.6, 0.44, 4, WOOD, dice).move(0, 0.46)
    case += box(0.6, 0.58, 0.4, WOOD_DARK).move(0, 0.46) + box(0.74, 0.07, 0.52, TEAL, 0.015).move(0, 0.78)
    case += box(0.07, 0.6, 0.07, IRON).move(0.31, 0.46, 0.2).mirrored().ring(2)
    socket = (
        cog(0.115, 8, 0.06, BRASS)
        + hoop(0.06, 0.025, BRASS, 6).move(0, 0, 0.05)
        + disc(0.055, palette.INK, 6).move(0, 0, 0.035)
    ).move(0, 0.62, 0.25)
    gears = (
        cog(0.2, 10, 0.1, BRASS).move(-0.1, 0.76)
        + cog(0.11, 7, 0.1, RED).move(0.22, 0.82)
        + cog(0.1, 7, 0.04, IRON).move(0.14, 0.41, 0.24).ring(2)
    )
    return case + socket.ring(2) + gears
