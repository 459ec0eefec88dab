"""The level ground, with the path cut into it."""

from random import Random

from kit import box, mix, palette, shade
from kit.vector import smoothstep

from .facets import patches, ramp, sheet, spaced
from .layout import (
    FIELDS,
    HILLTOP,
    ISLET,
    KNOLLS,
    LANDING_STAGE,
    MEADOW,
    MILL_GREEN,
    UPPER_ORCHARD,
    YARD,
    path_half_width,
    path_x,
)

GREENS = (palette.GRASS_DARK, palette.GRASS, mix(palette.GRASS, palette.GRASS_LIGHT, 0.6), palette.GRASS_LIGHT)
TRODDEN = mix(mix(palette.PATH, palette.EARTH, 0.4), palette.ROCK, 0.2)
FACET = 1.5
# The ground runs on under the crags, to floor the nooks between them.
SKIRT = 2.4


def grass(x, z, random):
    return ramp(GREENS, 0.75 * patches(x, z, 7) + 0.3 * patches(x, z, 2.5) + random.uniform(-0.14, 0.14))


def wear(x, z):
    """From 0 for lush grass to 1 for bare earth."""
    in_yard = smoothstep(-1, 6, YARD.depth(x, z)) * (0.3 + 1.1 * patches(x, z, 6) + 0.4 * patches(x, z, 2.5))
    by_river = smoothstep(14, 10.5, abs(z + 40)) * (0.35 + patches(x, z, 4))
    where_she_wakes = smoothstep(5.5, 1, (x * x + (z + 0.5) ** 2 * 0.7) ** 0.5)
    return max(in_yard, by_river, where_she_wakes)


def floors():
    random = Random(1)
    pieces = [piece for plot in FIELDS for piece in _field(plot, random)]
    return pieces + [_lawn(plot, random) for plot in (*KNOLLS, ISLET)] + _landing_stage(random)


def _field(plot, random):
    """Each row is divided at the path's edges, so that they come out clean."""
    south = plot.south + (SKIRT if plot is MEADOW else 0)
    north = plot.north - (
        SKIRT if plot is HILLTOP else 0.8 if plot.north in (HILLTOP.south, UPPER_ORCHARD.south) else 0
    )
    bands = [[] for _ in range(5)]
    for z in spaced(south, north, FACET * 0.85):
        sway = 0 if z in (south, north) else 0.3
        middle, half = path_x(z), path_half_width(z)
        left, right = (middle + side * half * random.uniform(0.82, 1.15) for side in (-1, 1))
        verges = left - half * random.uniform(0.15, 0.55), right + half * random.uniform(0.15, 0.55)
        edges = (plot.west - SKIRT, verges[0], left, right, verges[1], plot.east + SKIRT)
        for band, start, end in zip(bands, edges, edges[1:]):
            band.append(_row(start, end, plot.top, z, sway, random))

    def turf(at, _):
        x, _, z = at
        bare = TRODDEN if plot is YARD else palette.PATH
        green = grass(x, z, random)
        worn = (green, green, mix(palette.GRASS_DRY, green, 0.5), shade(bare, random.choice((0.9, 1, 1.08))))
        return ramp(worn, wear(x, z) * random.uniform(0.9, 1.15), 6)

    def verge(at, facing):
        return mix(turf(at, facing), palette.PATH, random.choice((0.25, 0.45)))

    def path(*_):
        return shade(palette.PATH, random.choice((0.92, 1, 1, 1.06)))

    pieces = [sheet(band).paint(paint) for band, paint in zip(bands, (turf, verge, path, verge, turf))]
    if plot is YARD:
        pieces += _yard_skirts(random)
    return pieces


def _yard_skirts(random):
    """The yard is wider than its neighbours, so it has nooks at its ends as well."""
    ends = ((UPPER_ORCHARD, YARD.south + SKIRT, YARD.south), (MILL_GREEN, YARD.north, YARD.north - SKIRT))
    return [
        _lawn(YARD._replace(west=west, east=east, north=north, south=south), random)
        for neighbour, south, north in ends
        for west, east in ((YARD.west - SKIRT, neighbour.west - SKIRT), (neighbour.east + SKIRT, YARD.east + SKIRT))
    ]


def _row(start, end, y, z, sway, random):
    inner = [
        (x + random.uniform(-0.4, 0.4), y, z + random.uniform(-sway, sway)) for x in spaced(start, end, FACET)[1:-1]
    ]
    return [(start, y, z), *inner, (end, y, z)]


def _lawn(plot, random):
    rows = [
        _row(plot.west, plot.east, plot.top, z, 0 if z in (plot.south, plot.north) else 0.25, random)
        for z in spaced(plot.south, plot.north, FACET)
    ]
    return sheet(rows).paint(lambda at, _: mix(grass(at[0], at[2], random), palette.GRASS_LIGHT, 0.7))


def _landing_stage(random):
    stage = LANDING_STAGE
    width, length = stage.east - stage.west, stage.south - stage.north
    pieces = [box(width - 0.2, 0.2, length, palette.WOOD_DARK).move(0, -0.09, stage.north + length / 2)]
    for z in spaced(stage.south - 0.17, stage.north + 0.1, 0.35):
        wood = mix(palette.WOOD, palette.WOOD_LIGHT, random.random() * 0.6)
        pieces.append(box(width, 0.12, 0.31, wood).move(random.uniform(-0.08, 0.08), -0.035, z))
    return pieces + [box(0.22, 1.2, 0.22, palette.WOOD_DARK).move(x, -0.65, stage.north - 0.03) for x in (-1.3, 1.3)]
