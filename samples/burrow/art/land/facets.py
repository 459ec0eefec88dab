"""Makes surfaces from rows of points, and varies them."""

from functools import cache
from math import dist, floor
from random import Random

from kit import Corner, Mesh, merge, palette
from kit.vector import smoothstep


def spaced(start, end, gap):
    """Values from one end to the other, about `gap` apart."""
    parts = max(1, round(abs(end - start) / gap))
    return [start + (end - start) * part / parts for part in range(parts + 1)]


def stitch(low, high, colour=palette.GRASS):
    """Joins two rows of any lengths. From the front, they run from left to right with `high` above."""
    triangles, i, j = [], 0, 0
    while i + 1 < len(low) or j + 1 < len(high):
        if j + 1 == len(high) or (i + 1 < len(low) and dist(low[i + 1], high[j]) < dist(low[i], high[j + 1])):
            triangles.append((low[i], low[i + 1], high[j]))
            i += 1
        else:
            triangles.append((low[i], high[j + 1], high[j]))
            j += 1
    return Mesh(tuple(Corner(point, colour) for point in triangle) for triangle in triangles if len(set(triangle)) == 3)


def sheet(rows, colour=palette.GRASS):
    return merge(stitch(low, high, colour) for low, high in zip(rows, rows[1:]))


@cache
def _lattice(column, row, size):
    return Random(f"{column} {row} {size}").random()


def patches(x, z, size):
    """Smooth noise from 0 to 1, with patches about `size` across."""
    x, z = (0.8 * x + 0.6 * z) / size, (0.8 * z - 0.6 * x) / size
    column, row = floor(x), floor(z)
    across, along = smoothstep(0, 1, x - column), smoothstep(0, 1, z - row)
    near, far = (
        _lattice(column, at, size) * (1 - across) + _lattice(column + 1, at, size) * across for at in (row, row + 1)
    )
    return near * (1 - along) + far * along


def ramp(colours, share, shades=12):
    """A colour along a run of them. There are only so many shades, so that neighbours can share vertices."""
    at = round(min(1, max(0, share)) * shades) / shades * (len(colours) - 1)
    index = min(int(at), len(colours) - 2)
    return palette.mix(colours[index], colours[index + 1], at - index)
