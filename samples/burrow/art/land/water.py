"""The river."""

from math import dist
from random import Random

from kit import merge, mix, palette, polygon
from kit.vector import smoothstep

from .facets import patches, ramp, sheet, spaced, stitch
from .hills import GORGE_END
from .layout import ISLET, RIVER, WATER_LEVEL, river_course

DEPTHS = (mix(palette.WATER, palette.FOAM, 0.16), palette.WATER, mix(palette.WATER, palette.WATER_DEEP, 0.75))
RIPPLE = 0.045


def surface():
    random = Random(6)
    rows = []
    for x in spaced(GORGE_END, 24, 3.5)[:-1] + spaced(24, -24, 1.7) + spaced(-24, -GORGE_END, 3.5)[1:]:
        middle, half_width = river_course(x)
        across = spaced(middle + half_width + 3, middle - half_width - 3, 1.1 if abs(x) <= 24 else 2.5)
        rows.append(
            [
                (
                    x + random.uniform(-0.5, 0.5),
                    WATER_LEVEL + random.uniform(-RIPPLE, RIPPLE),
                    z + random.uniform(-0.25, 0.25),
                )
                for z in across
            ]
        )

    def colour(at, _):
        x, _, z = at
        middle, half_width = river_course(x)
        offshore = min(half_width - abs(z - middle), ISLET.distance(x, z) * 1.5)
        return ramp(
            DEPTHS, 0.65 * smoothstep(0, 5, offshore) + 0.4 * patches(x * 0.3, z, 2) + random.uniform(-0.1, 0.05)
        )

    return sheet(rows).paint(colour)


def foam():
    random = Random(7)
    reach, corners = RIVER.east + 4, ISLET.corners()
    shores = [((-reach, RIVER.north), (reach, RIVER.north)), ((reach, RIVER.south), (-reach, RIVER.south))]
    pieces = [_fringe(start, end, random) for start, end in shores + list(zip(corners, corners[1:] + corners[:1]))]

    y = WATER_LEVEL + RIPPLE + 0.005
    for _ in range(110):
        x = random.uniform(-34, 34)
        middle, half_width = river_course(x)
        z, length, width = (
            middle + random.uniform(-0.9, 0.9) * half_width,
            random.uniform(0.4, 1.3),
            random.uniform(0.04, 0.09),
        )
        streak = [(x - length, y, z), (x + length / 3, y, z + width), (x + length, y, z), (x, y, z - width)]
        pieces.append(polygon(streak, mix(palette.FOAM, palette.WATER, random.uniform(0.2, 0.7))))
    return merge(pieces)


def _fringe(start, end, random):
    """Foam along a shore. From the water, its ends are left and right."""
    length = dist(start, end)
    run_x, run_z = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def point(along, out):
        return (
            start[0] + run_x * along - run_z * out,
            WATER_LEVEL + RIPPLE + 0.015,
            start[1] + run_z * along + run_x * out,
        )

    outer = [point(along, random.uniform(0.3, 0.75)) for along in spaced(0, length, 0.65)]
    inner = [point(along, -0.1) for along in spaced(0, length, 2)]
    return stitch([point(-0.35, 0.35), *outer, point(length + 0.35, 0.35)], inner, palette.FOAM)
