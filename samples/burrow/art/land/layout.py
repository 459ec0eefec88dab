"""Where everything is. The player walks north, towards -Z, and the sun is in the west, towards -X."""

from math import hypot, inf
from typing import NamedTuple

from kit.vector import smoothstep


class Plot(NamedTuple):
    """A rectangle with a level top."""

    west: float
    east: float
    north: float
    south: float
    top: float

    def nearest(self, x, z):
        return min(max(x, self.west), self.east), min(max(z, self.north), self.south)

    def distance(self, x, z):
        near_x, near_z = self.nearest(x, z)
        return hypot(x - near_x, z - near_z)

    def depth(self, x, z):
        """How far inside a point is."""
        return min(x - self.west, self.east - x, z - self.north, self.south - z)

    def corners(self):
        """Counter-clockwise from above."""
        return [(self.west, self.south), (self.east, self.south), (self.east, self.north), (self.west, self.north)]


MEADOW = Plot(-14, 14, -30, 6, 0)
RIVER = Plot(-14, 14, -50, -30, -2.5)
LOWER_ORCHARD = Plot(-14, 14, -66, -50, 0)
UPPER_ORCHARD = Plot(-14, 14, -88, -66, 2.2)
YARD = Plot(-18, 18, -126, -88, 2.2)
MILL_GREEN = Plot(-12, 12, -146, -126, 2.2)
HILLTOP = Plot(-12, 12, -176, -146, 9.2)
FIELDS = (MEADOW, LOWER_ORCHARD, UPPER_ORCHARD, YARD, MILL_GREEN, HILLTOP)
VALLEY = (*FIELDS, RIVER)

KNOLLS = (Plot(-13, -8, -14, -9, 0.9), Plot(-13, -8, -19, -14, 1.8), Plot(8, 13, -12, -7, 0.9))
ISLET = Plot(-2, 2, -42, -38, 0)
LANDING_STAGE = Plot(-1.5, 1.5, -30, -28, 0)
MOUND = Plot(-5, 5, -175, -167, 9.2)
WATER_LEVEL = -0.6

# How far rock may stand into a place where one can walk.
BULGE = 0.18
# The northern end of each part of the model.
STRETCHES = {"meadow": -24, "river": -58, "orchard": -88, "yard": -122, "mill": -148, "hilltop": -inf}
# The path's (z, x).
PATH = ((8, 0), (-2, 0), (-11, 2.4), (-21, -2), (-30, 0), (-50, 0), (-58, 1.6), (-68, -0.6), (-78, -2.2), (-88, 0))
PATH += ((-99, 2.6), (-114, -2.6), (-126, 0), (-135, 1.5), (-146, 0), (-151, -1.2), (-159, 1.7), (-167, 0), (-180, 0))


def nearest_plot(x, z):
    return min(VALLEY, key=lambda plot: plot.distance(x, z))


def distance_outside(x, z):
    return min(plot.distance(x, z) for plot in VALLEY)


def path_x(z):
    return next(
        x + (next_x - x) * smoothstep(at, next_at, z)
        for (at, x), (next_at, next_x) in zip(PATH, PATH[1:])
        if z >= next_at
    )


def path_half_width(z):
    """It begins where she wakes, and ends under the burrow."""
    return (1 + 0.5 * smoothstep(8, 0, abs(z + 107) - 14)) * smoothstep(3, -1, z) ** 0.5 * smoothstep(-172, -168, z)


def river_course(x):
    """The z of its middle, and half its width. It bends out of sight up each gorge."""
    beyond = max(0, abs(x) - 16)
    return -40 + (0.013 if x < 0 else -0.013) * beyond**2, 10 - 4 * smoothstep(0, 24, beyond)
