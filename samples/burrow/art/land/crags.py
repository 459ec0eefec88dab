"""The rocks that wall the valley in."""

from functools import partial
from math import cos, dist, sin, tau
from random import Random

from kit import loft, mix, palette, polygon

from . import plants
from .facets import ramp, spaced
from .hills import rim
from .layout import (
    BULGE,
    HILLTOP,
    LOWER_ORCHARD,
    MEADOW,
    MILL_GREEN,
    RIVER,
    UPPER_ORCHARD,
    VALLEY,
    WATER_LEVEL,
    YARD,
    river_course,
)

COOL_ROCK = mix(mix(palette.ROCK_DARK, palette.ROCK, 0.3), palette.BLUEBELL, 0.04)
ROCKS = (
    COOL_ROCK,
    mix(COOL_ROCK, palette.ROCK, 0.5),
    mix(palette.ROCK, palette.EARTH, 0.15),
    mix(palette.ROCK, palette.ROCK_LIGHT, 0.25),
)


def crags():
    random = Random(4)
    pieces = []
    for plot, start, end in _walls():
        pieces += _wall(plot, start, end, random)
    return [kept_out(piece) for piece in pieces + _hilltop_edge(random) + _gorges(random) + _escarpment(random)]


def kept_out(mesh):
    """Squashes whatever stands into the valley against its edge."""
    (west, _, north), (east, _, south) = mesh.bounds()
    x, z = (west + east) / 2, (north + south) / 2
    for plot in VALLEY:
        if west < plot.east and east > plot.west and north < plot.south and south > plot.north:
            # How far outside each edge its middle is, then that edge's axis, its place and the way in.
            _, *edge = max(
                (plot.west - x, 0, plot.west, 1),
                (x - plot.east, 0, plot.east, -1),
                (plot.north - z, 2, plot.north, 1),
                (z - plot.south, 2, plot.south, -1),
            )
            mesh = mesh.warp(partial(_squashed, *edge))
    return mesh


def _squashed(axis, edge, inward, point):
    """Not quite flat, or overlapping rocks would share a plane and flicker."""
    point, depth = list(point), (point[axis] - edge) * inward
    if depth > 0:
        point[axis] = edge + inward * BULGE * depth / (depth + BULGE * 1.5)
    return point


def crag(x, z, radius, bottom, top, random):
    """A leaning block of rock with a cap of turf."""
    sides, turn = random.choice((5, 6, 6)), random.uniform(0, tau)
    plan = [
        (turn + tau * (side + random.uniform(-0.22, 0.22)) / sides, radius * random.uniform(0.9, 1.15))
        for side in range(sides)
    ]
    tilt_x, tilt_z = random.uniform(-0.16, 0.16), random.uniform(-0.16, 0.16)

    def ring(y, width, rise):
        offsets = [
            (
                sin(angle) * reach * width * random.uniform(0.85, 1.15),
                cos(angle) * reach * width * random.uniform(0.85, 1.15),
            )
            for angle, reach in plan
        ]
        return [
            (x + across, y + across * tilt_x + along * tilt_z + random.uniform(-rise, rise), z + along)
            for across, along in offsets
        ]

    tall = top - bottom
    shoulder, crown = ring(top - min(0.6, tall / 4), 0.8, 0.28), ring(top, 0.56, 0.03)
    waists = [
        ring(y, random.uniform(0.88, 1.08), tall * 0.13) for y in spaced(bottom, top - 0.4, min(2.2, tall / 2))[1:-1]
    ]
    colour = ramp(ROCKS, random.random())
    rock = loft([ring(bottom - 0.5, 1, 0), *waists, shoulder], colour, caps=False)
    damp = mix(palette.ROCK_DARK, palette.PINE, 0.5)
    rock = rock.tint(lambda point, _: mix(colour, damp, 0.7) if point[1] < bottom else colour)
    turf = mix(palette.MOSS, palette.GRASS, random.random()) if random.random() < 0.85 else colour
    return rock + loft([shoulder, crown], turf, caps=False) + polygon(crown, turf)


def _walls():
    """Each wall's plot and ends. The valley is on the left of one who walks along it."""
    yield MEADOW, (MEADOW.west - 1, MEADOW.south), (MEADOW.east + 1, MEADOW.south)
    for plot in (MEADOW, LOWER_ORCHARD, UPPER_ORCHARD, YARD, MILL_GREEN):
        yield plot, (plot.east, plot.south - 0.8), (plot.east, plot.north + 0.8)
        yield plot, (plot.west, plot.north + 0.8), (plot.west, plot.south - 0.8)
    yield YARD, (UPPER_ORCHARD.east + 1.5, YARD.south), (YARD.east + 1, YARD.south)
    yield YARD, (YARD.west - 1, YARD.south), (UPPER_ORCHARD.west - 1.5, YARD.south)
    yield YARD, (YARD.east + 1, YARD.north), (MILL_GREEN.east + 1.5, YARD.north)
    yield YARD, (MILL_GREEN.west - 1.5, YARD.north), (YARD.west - 1, YARD.north)


def _wall(plot, start, end, random):
    length = dist(start, end)
    run_x, run_z = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def place(along, back):
        return start[0] + run_x * along - run_z * back, start[1] + run_z * along + run_x * back

    pieces = []
    for along in spaced(0, length, 2.9):
        radius = random.uniform(1.55, 2.4)
        x, z = place(along + random.uniform(-0.3, 0.3), radius * random.uniform(0.85, 1.1))
        extra = random.uniform(-0.2, 0.5) + random.random() ** 3 * (2.6 if x > 0 else 1)
        bottom = WATER_LEVEL if RIVER.distance(x, z) < 4 else plot.top
        pieces.append(crag(x, z, radius, bottom, rim(x, z) + extra, random))

        x, z = place(min(length, along + 1.45), 0.7)
        filling = random.random()
        if filling < 0.45:
            pieces.append(crag(x, z, random.uniform(0.9, 1.25), bottom, plot.top + random.uniform(1.2, 2.4), random))
        elif filling < 0.95:
            pieces.append(plants.bush(random.uniform(0.9, 1.25), random).move(x, plot.top, z))
    return pieces


def _hilltop_edge(random):
    """Low enough to see over."""
    pieces, plot = [], HILLTOP
    places = [(x, z) for x in (plot.west - 0.8, plot.east + 0.8) for z in spaced(plot.south - 0.6, plot.north, 1.4)]
    for x, z in places + [(x, plot.north - 0.8) for x in spaced(plot.west, plot.east, 1.4)]:
        if random.random() < 0.42:
            pieces.append(crag(x, z, random.uniform(0.9, 1.2), plot.top, plot.top + random.uniform(0.8, 1.5), random))
        else:
            pieces.append(plants.bush(random.uniform(0.85, 1.15), random, blossom=0.6).move(x, plot.top, z))
    return pieces


def _gorges(random):
    pieces = []
    for side in (-1, 1):
        for shore in (-1, 1):
            for out in spaced(RIVER.east + 2.6, 54, 3.2):
                x, radius = side * out, random.uniform(1.9, 2.5) + out * 0.015
                middle, half_width = river_course(x)
                z = middle + shore * (half_width + radius * 0.35)
                pieces.append(
                    crag(x, z, radius, WATER_LEVEL, rim(x, z) + random.uniform(-0.4, 1.4) + (out - 14) * 0.06, random)
                )
                if out > 19 and random.random() < 0.45:
                    pieces.append(
                        plants.boulder(random.uniform(0.6, 1.2), random).move(
                            x, WATER_LEVEL, z - shore * (radius + random.uniform(0.2, 2))
                        )
                    )
    return pieces


def _escarpment(random):
    """The mill's cliff goes on westward, above the low bank."""
    return [
        crag(
            x,
            HILLTOP.south - random.uniform(0.4, 1.2),
            random.uniform(1.7, 2.2),
            MILL_GREEN.top,
            rim(x, HILLTOP.north) + random.uniform(0, 0.8),
            random,
        )
        for x in spaced(HILLTOP.west - 1.6, HILLTOP.west - 20, 2.6)
    ]
