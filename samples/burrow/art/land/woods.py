"""Plants the slopes."""

from math import hypot, radians, tan
from random import Random

from kit import vector
from kit.mesh import centre, normal

from . import plants
from .crags import kept_out
from .facets import patches
from .hills import woodedness
from .layout import HILLTOP, RIVER, WATER_LEVEL, distance_outside, nearest_plot

SUN_SLOPE = tan(radians(28))


def woods(slopes):
    random = Random(5)
    pieces, trees = [], []
    for at in _places(slopes, _trees_per_square_metre, random):
        x, _, z = at
        out = distance_outside(x, z)
        height = min(random.uniform(4.5, 8) + min(out, 100) * 0.035, _headroom(at, random), out * 2.1)
        if height > 2.8 and all(hypot(x - other_x, z - other_z) > 2.8 for other_x, other_z in trees):
            trees.append((x, z))
            fineness = 3 if out < 9 else 2 if out < 22 else 1
            if patches(x, z, 17) + random.uniform(-0.3, 0.3) > 0.52:
                tree = plants.pine(height * 1.15, random, fineness)
            else:
                tree = plants.round_tree(height * 0.9, random, fineness if fineness > 1 else 0)
            pieces.append(kept_out(tree.move(*at)))

    for at in _places(slopes, lambda x, z: 0.05 * vector.smoothstep(9, 3, distance_outside(x, z)), random):
        make = plants.bush if random.random() < 0.75 else plants.boulder
        pieces.append(kept_out(make(random.uniform(0.8, 1.6), random).move(*at)))
    return pieces


def _trees_per_square_metre(x, z):
    out = distance_outside(x, z)
    density = 0.056 if out < 9 else 0.031 if out < 22 else 0.015 if out < 60 else 0.006 if out < 125 else 0
    return density * (0.04 + woodedness(x, z))


def _headroom(at, random):
    """How tall a tree may be without hiding the hilltop's view, or shading too much of the valley."""
    x, y, z = at
    room = HILLTOP.top + 0.2 * HILLTOP.distance(x, z) - y if z < HILLTOP.south and random.random() < 0.9 else 20
    plot = nearest_plot(x, z)
    if x < plot.west:
        shadow = 17 if random.random() < 0.3 else 10
        room = min(room, max(plot.top, 0) + (plot.west - x + shadow) * SUN_SLOPE - y)
    return room


def _places(slopes, density, random):
    """Random points on the gentler facets that are dry."""
    for facet in slopes.triangles:
        x, y, z = centre(facet)
        a, b, c = (corner.position for corner in facet)
        if normal(facet)[1] > 0.68 and not (y < WATER_LEVEL + 1 and abs(z - RIVER.north) < 50):
            area = vector.length(vector.cross(vector.sub(b, a), vector.sub(c, a))) / 2
            for _ in range(int(area * density(x, z) + random.random())):
                yield vector.lerp(a, vector.lerp(b, c, random.random()), random.random() ** 0.5)
