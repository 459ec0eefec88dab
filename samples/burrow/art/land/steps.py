"""The sheer faces within the valley: river banks, knolls and the orchard's bank."""

from math import dist
from random import Random

from kit import icosphere, mix, palette, polygon

from .facets import patches, ramp, sheet, spaced, stitch
from .floors import SKIRT
from .layout import BULGE, ISLET, KNOLLS, LOWER_ORCHARD, MEADOW, RIVER, UPPER_ORCHARD, WATER_LEVEL

SOIL = (
    mix(palette.EARTH_DARK, palette.ROCK_DARK, 0.3),
    mix(palette.EARTH, palette.ROCK, 0.2),
    mix(palette.EARTH, palette.SAND, 0.4),
)
STONE = (palette.ROCK_DARK, palette.ROCK, palette.ROCK_LIGHT)


def steps():
    random = Random(2)
    shore = WATER_LEVEL - 0.3
    pieces = _face(_edge(MEADOW, MEADOW.north)[::-1], shore, MEADOW.top, SOIL, 0.35, random)
    pieces += _face(_edge(LOWER_ORCHARD, LOWER_ORCHARD.south), shore, LOWER_ORCHARD.top, SOIL, 0.35, random)
    pieces += _face(_edge(UPPER_ORCHARD, UPPER_ORCHARD.south), LOWER_ORCHARD.top, UPPER_ORCHARD.top, SOIL, 0.7, random)
    for plot, bottom in (*((knoll, MEADOW.top) for knoll in KNOLLS), (ISLET, shore)):
        corners = plot.corners()
        for side in zip(corners, corners[1:] + corners[:1]):
            pieces += _face(side, bottom, plot.top, STONE, 0.55, random)
    bed = polygon([(x, RIVER.top, z) for x, z in RIVER.corners()], palette.EARTH_DARK)
    return [*pieces, bed]


def _edge(plot, z):
    return (plot.west - SKIRT, z), (plot.east + SKIRT, z)


def _face(ends, bottom, top, colours, stones_per_square_metre, random):
    """A rough face set with stones, under a lip of turf. From in front, its ends are left and right."""
    (left_x, left_z), (right_x, right_z) = ends
    length = dist(*ends)
    run_x, run_z = (right_x - left_x) / length, (right_z - left_z) / length

    def place(point):
        along, y, out = point
        out = min(out, BULGE)
        return left_x + run_x * along - run_z * out, y, left_z + run_z * along + run_x * out

    def row(y, gap, rise, outs):
        inner = [
            (along + random.uniform(-0.3, 0.3) * gap, y + random.uniform(-rise, rise), random.uniform(*outs))
            for along in spaced(0, length, gap)[1:-1]
        ]
        return [(0, y, 0), *inner, (length, y, 0)]

    lip = row(top - 0.2, 0.45, 0.11, (0.1, BULGE))
    courses = [row(y, 0.9, 0.12, (-0.08, 0.1)) for y in spaced(bottom, top - 0.2, 0.6)[1:-1]]
    wall = sheet(
        [
            row(bottom - 0.02, 0.9, 0, (0.03, BULGE)),
            *courses,
            row(top - 0.2, 0.9, 0, (-0.04, 0.02)),
            row(top, length, 0, (0, 0)),
        ]
    )
    wall = wall.paint(
        lambda at, _: ramp(colours, 0.15 + 0.6 * patches(at[0] * 0.3, at[1] * 1.5, 1) + random.uniform(0, 0.3), 6)
    )
    lip[0], lip[-1] = (-0.1, top - 0.2, 0.1), (length + 0.1, top - 0.2, 0.1)
    turf = stitch(lip, row(top, 0.9, 0, (0, 0))).mottle(0.1)

    pieces = [wall, turf]
    for _ in range(round(length * (top - bottom) * stones_per_square_metre)):
        size = random.uniform(0.14, min(0.42, (top - bottom) * 0.3))
        stone = icosphere(1, ramp(STONE, random.uniform(0.2, 0.75)), 0).turn(
            random.uniform(0, 90), random.uniform(0, 90)
        )
        y = bottom + (top - bottom - size - 0.2) * random.random() ** 1.5
        pieces.append(
            stone.scale(size * 1.5, size, 0.2)
            .move(random.uniform(0.6, length - 0.6), y, 0.01)
            .keep(lambda _, facing: facing[2] > -0.3)
        )
    return [piece.warp(place) for piece in pieces]
