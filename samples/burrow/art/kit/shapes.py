"""Shapes. Those with an axis stand on the origin along Y; the rest are centred on it."""

import math

from . import vector
from .mesh import Corner, Mesh, merge


def polygon(points, colour):
    """A fan from the first point, seen from where the points run counter-clockwise."""
    triangles = []
    for b, c in zip(points[1:], points[2:]):
        if vector.length(vector.cross(vector.sub(b, points[0]), vector.sub(c, points[0]))) > 1e-10:
            triangles.append(tuple(Corner(tuple(point), colour) for point in (points[0], b, c)))
    return Mesh(triangles)


def loft(rings, colour, caps=True):
    """A skin over equal rings that run counter-clockwise seen from the last. `colour` may be a list, one for each band."""
    colours = colour if isinstance(colour, list) else [colour] * (len(rings) - 1)
    faces = [
        polygon([low[side - 1], low[side], high[side], high[side - 1]], band)
        for low, high, band in zip(rings, rings[1:], colours)
        for side in range(len(low))
    ]
    if caps:
        faces += [polygon(rings[0][::-1], colours[0]), polygon(rings[-1], colours[-1])]
    return merge(faces)


def circle(radius, height, sides):
    """A ring that is symmetrical in X, with a flat side towards -Z."""
    angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
    return [(-radius * math.sin(angle), height, -radius * math.cos(angle)) for angle in angles]


def lathe(profile, colour, sides=8, caps=True):
    """Spins (radius, height) pairs, from the bottom up, round Y."""
    return loft([circle(radius, height, sides) for radius, height in profile], colour, caps)


def frustum(bottom, top, height, colour, sides=8):
    return lathe([(bottom, 0), (top, height)], colour, sides)


def cone(radius, height, colour, sides=8):
    return frustum(radius, 0, height, colour, sides)


def torus(radius, thickness, colour, sides=12, faces=4):
    """A ring round Y, whose section has the radius `thickness`."""
    angles = [math.tau * (face + 0.5) / faces for face in range(faces + 1)]
    profile = [(radius + thickness * math.cos(angle), thickness * math.sin(angle)) for angle in angles]
    return lathe(profile, colour, sides, caps=False)


def box(x, y, z, colour, bevel=0):
    def ring(height, inset):
        a, b = x / 2 - inset, z / 2 - inset
        if not bevel:
            return [(a, height, b), (a, height, -b), (-a, height, -b), (-a, height, b)]
        c, d = x / 2 - bevel, z / 2 - bevel
        plan = [(c, b), (a, d), (a, -d), (c, -b), (-c, -b), (-a, -d), (-a, d), (-c, b)]
        return [(across, height, along) for across, along in plan]

    levels = [(-y / 2, bevel), (bevel - y / 2, 0), (y / 2 - bevel, 0), (y / 2, bevel)]
    return loft([ring(*level) for level in (levels if bevel else levels[::3])], colour)


def prism(outline, depth, colour):
    """An outline of (x, y), counter-clockwise and all in sight of its first point, thickened along Z."""
    return loft([[(x, y, z) for x, y in outline] for z in (-depth / 2, depth / 2)], colour)


def ball(radius, colour, sides=8, bands=6):
    angles = [math.pi * band / bands for band in range(bands + 1)]
    return lathe([(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles], colour, sides)


def icosphere(radius, colour, detail=1):
    """Has 20 triangles at detail 0, and four times as many at each further one."""
    top, bottom = (0, 1, 0), (0, -1, 0)
    rim = [vector.unit(vector.rotate(vector.euler(y=36 * i), (0, 0.5 * (-1) ** i, 1))) for i in range(10)]
    faces = []
    for i in range(0, 10, 2):
        a, b, c, d = (rim[(i + step) % 10] for step in range(4))
        faces += [(top, a, c), (a, b, c), (b, d, c), (bottom, d, b)]
    for _ in range(detail):
        coarse, faces = faces, []
        for a, b, c in coarse:
            ab, bc, ca = (vector.unit(vector.add(p, q)) for p, q in ((a, b), (b, c), (c, a)))
            faces += [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)]
    return merge(polygon(face, colour) for face in faces).scale(radius)


def tube(path, radius, colour, sides=6, caps=True):
    """Follows the points of `path`. `radius` may be a list, one for each point."""
    radii = radius if isinstance(radius, list) else [radius] * len(path)
    rings, rotation, heading = [], vector.IDENTITY, (0, 1, 0)
    for index, (point, size) in enumerate(zip(path, radii)):
        before, after = path[max(index - 1, 0)], path[min(index + 1, len(path) - 1)]
        onward = vector.add(vector.unit(vector.sub(point, before)), vector.unit(vector.sub(after, point)))
        rotation, heading = vector.compose(vector.between(heading, onward), rotation), onward
        rings.append([vector.add(point, vector.rotate(rotation, p)) for p in circle(size, 0, sides)])
    return loft(rings, colour, caps)


def rod(start, end, radius, colour, sides=6):
    return tube([start, end], radius, colour, sides)


def beam(start, end, width, depth, colour):
    """A box from one point to another. In the XY plane, `depth` is along Z."""
    span = vector.sub(end, start)
    return box(width, vector.length(span), depth, colour).aim(span).move(*vector.lerp(start, end, 0.5))
