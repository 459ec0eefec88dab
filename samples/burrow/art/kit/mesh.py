"""Coloured triangles. Every method returns a new mesh, and `+` joins two."""

import random
from typing import NamedTuple

from . import vector
from .palette import shade


class Corner(NamedTuple):
    position: tuple
    colour: tuple
    weights: tuple = ()  # Up to four of (bone's name, weight).


def centre(triangle):
    return tuple(sum(corner.position[axis] for corner in triangle) / 3 for axis in range(3))


def normal(triangle):
    a, b, c = (corner.position for corner in triangle)
    return vector.unit(vector.cross(vector.sub(b, a), vector.sub(c, a)))


def merge(meshes):
    return Mesh(triangle for mesh in meshes for triangle in mesh.triangles)


class Mesh:
    """Triangles of three `Corner`s, counter-clockwise from the front."""

    def __init__(self, triangles=()):
        self.triangles = list(triangles)

    def __add__(self, other):
        return Mesh(self.triangles + other.triangles)

    def _each_corner(self, change):
        return Mesh(tuple(map(change, triangle)) for triangle in self.triangles)

    def warp(self, place):
        """Moves each point to `place(point)`."""
        return self._each_corner(lambda c: Corner(tuple(place(c.position)), c.colour, c.weights))

    def move(self, x=0, y=0, z=0):
        return self.warp(lambda point: vector.add(point, (x, y, z)))

    def scale(self, x, y=None, z=None):
        y, z = (x, x) if y is None else (y, z)
        scaled = self.warp(lambda point: (point[0] * x, point[1] * y, point[2] * z))
        return scaled.inside_out() if x * y * z < 0 else scaled

    def turn(self, x=0, y=0, z=0):
        """Turns about X, then about Z, then about Y."""
        rotation = vector.euler(x, y, z)
        return self.warp(lambda point: vector.rotate(rotation, point))

    def aim(self, direction):
        """Turns so that what pointed up points along `direction`."""
        rotation = vector.between((0, 1, 0), direction)
        return self.warp(lambda point: vector.rotate(rotation, point))

    def jitter(self, amount, seed=0):
        """Shakes the points. Those that coincide move together, so no cracks open."""
        dice, shifts = random.Random(seed), {}

        def place(point):
            key = tuple(round(value, 4) for value in point)
            if key not in shifts:
                shifts[key] = [dice.uniform(-amount, amount) for _ in range(3)]
            return vector.add(point, shifts[key])

        return self.warp(place)

    def inside_out(self):
        return Mesh(triangle[::-1] for triangle in self.triangles)

    def two_sided(self):
        return self + self.inside_out()

    def mirrored(self):
        """This and its reflection in X."""
        return self + self.scale(-1, 1, 1)

    def ring(self, count):
        """Copies spaced evenly round Y."""
        return merge(self.turn(y=360 * index / count) for index in range(count))

    def keep(self, wanted):
        """The triangles for which `wanted(centre, normal)` holds."""
        return Mesh(t for t in self.triangles if wanted(centre(t), normal(t)))

    def paint(self, colour):
        """Takes a colour, or `colour(centre, normal)`, which gives a triangle's or None to leave it."""

        def painted(triangle):
            chosen = colour(centre(triangle), normal(triangle)) if callable(colour) else colour
            return tuple(Corner(c.position, chosen or c.colour, c.weights) for c in triangle)

        return Mesh(map(painted, self.triangles))

    def tint(self, colour):
        """Gives each corner `colour(point, its colour)`, for gradients."""
        return self._each_corner(lambda c: Corner(c.position, colour(c.position, c.colour), c.weights))

    def mottle(self, amount, seed=0):
        """Lightens or darkens each triangle. Three shades let many still share their vertices."""
        dice = random.Random(seed)

        def mottled(triangle):
            factor = 1 + amount * dice.choice((-1, 0, 1))
            return tuple(Corner(c.position, shade(c.colour, factor), c.weights) for c in triangle)

        return Mesh(map(mottled, self.triangles))

    def bind(self, bones):
        """Skins to the bone of that name, or by `bones(point)`, which gives {name: weight}."""

        def bound(corner):
            weights = bones(corner.position) if callable(bones) else {bones: 1.0}
            return corner._replace(weights=tuple(pair for pair in weights.items() if pair[1] > 0.004))

        return self._each_corner(bound)

    def bounds(self):
        axes = list(zip(*(corner.position for triangle in self.triangles for corner in triangle)))
        return tuple(map(min, axes)), tuple(map(max, axes))
