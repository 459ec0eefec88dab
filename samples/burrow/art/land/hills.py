"""The land outside the valley, from its rim to the skyline."""

from math import cos, hypot, pi, sin
from random import Random

from kit import merge, mix, palette
from kit.vector import smoothstep

from .facets import patches, ramp, sheet, spaced, stitch
from .floors import GREENS
from .layout import HILLTOP, RIVER, UPPER_ORCHARD, VALLEY, Plot, distance_outside, river_course

# A grid covers this, with lines along every edge of the valley. Ever coarser rings lie round it.
CORE = Plot(-24, 24, -182, 12, 0)
CELL = 2
REACH = 260
GORGE_END = 66
HAZE = mix(palette.PINE, palette.BLUEBELL, 0.35)


def rim(x, z):
    """The height of the top of the banks. In the west they stay low right up to the mill's cliff, to let the sun in."""
    climb = smoothstep(-146, -148, z) if x < 0 else smoothstep(-124, -148, z)
    banks = 3.3 + UPPER_ORCHARD.top * smoothstep(-54, -66, z)
    return banks + (HILLTOP.top + 0.3 - banks) * climb


def height(x, z):
    out = distance_outside(x, z)
    on_hilltop = smoothstep(-142 + out * 0.9, -152 - out * 0.5, z)
    eastward = smoothstep(-20, 20, x)
    valley_side = (6 + 11 * eastward) * smoothstep(0, 42, out) * (0.55 + 0.9 * patches(x, z, 28))
    hillside = -13 * smoothstep(3, 45, out)
    rolling = (patches(x, z, 9) - 0.5) * 2.2 * smoothstep(1, 12, out) + 13 * (patches(x, z, 42) - 0.4) * smoothstep(
        30, 80, out
    )
    skyline = (
        (30 + 12 * eastward) * smoothstep(85, 220, out) * (0.15 + 1.1 * patches(x, z, 75) + 0.25 * patches(x, z, 31))
    )
    land = rim(x, z) + valley_side * (1 - on_hilltop) + hillside * on_hilltop + rolling + skyline

    middle, half_width = river_course(x)
    ashore = abs(z - middle) - half_width
    gorge = RIVER.top + (rim(x, z) - RIVER.top) * smoothstep(0, 2, ashore) + max(0, ashore - 2) * 0.55
    return land + min(0, gorge - land) * smoothstep(GORGE_END + 20, GORGE_END - 10, abs(x))


def slopes():
    random = Random(3)
    rows = [
        [_grid_point(x, z, random) for x in spaced(CORE.west, CORE.east, CELL)]
        for z in spaced(CORE.south, CORE.north, CELL)
    ]
    core = merge(
        stitch(low[column : column + 2], high[column : column + 2])
        for low, high in zip(rows, rows[1:])
        for column in range(len(low) - 1)
    )
    core = core.keep(lambda at, _: distance_outside(at[0], at[2]) > 0)

    rings = [rows[0] + [row[-1] for row in rows[1:-1]] + rows[-1][::-1] + [row[0] for row in rows[-2::-1]]]
    offset = 0
    while offset < REACH:
        gap = 3.6 + offset * 0.1
        offset += gap
        rings.append(_ring(offset, gap * 1.15, random))
    return (core + sheet(rings[::-1])).paint(lambda at, facing: _colour(at, facing, random))


def _grid_point(x, z, random):
    floors = [plot.top for plot in VALLEY if plot.distance(x, z) == 0]
    if floors:
        return x, min(floors) - 0.4, z
    if distance_outside(x, z) > CELL * 1.5 and CORE.depth(x, z) > 0:
        x, z = x + random.uniform(-0.5, 0.5), z + random.uniform(-0.5, 0.5)
    return x, height(x, z) + random.uniform(-0.15, 0.15), z


def _ring(offset, gap, random):
    """A closed row round the core, counter-clockwise from its south-west corner."""
    corners, plan = CORE.corners(), []
    for side, ((x, z), (next_x, next_z)) in enumerate(zip(corners, corners[1:] + corners[:1])):
        facing = side * pi / 2
        for share in spaced(0, 1, gap / hypot(next_x - x, next_z - z))[:-1]:
            plan.append(
                (x + (next_x - x) * share + offset * sin(facing), z + (next_z - z) * share + offset * cos(facing))
            )
        for angle in spaced(facing, facing + pi / 2, gap / offset)[:-1]:
            plan.append((next_x + offset * sin(angle), next_z + offset * cos(angle)))
    plan = [(x + random.uniform(-0.2, 0.2) * gap, z + random.uniform(-0.2, 0.2) * gap) for x, z in plan]
    return [(x, height(x, z), z) for x, z in plan + plan[:1]]


def woodedness(x, z):
    return smoothstep(0.38, 0.62, patches(x, z, 33) + 0.3 * smoothstep(30, 8, distance_outside(x, z)))


def _colour(at, facing, random):
    x, _, z = at
    out = distance_outside(x, z)
    if facing[1] < 0.6 and out < 32:
        return mix(palette.ROCK_DARK, palette.MOSS, random.choice((0, 0.2, 0.5)) if out > CELL else 0)
    shades = (palette.LEAF_DARK, *GREENS, palette.GRASS_DRY)
    green = ramp(shades, 0.3 + 0.6 * patches(x, z, 19) - 0.3 * woodedness(x, z) + random.uniform(-0.05, 0.05))
    return mix(green, HAZE, round(smoothstep(70, 220, out) * 5) / 6)
