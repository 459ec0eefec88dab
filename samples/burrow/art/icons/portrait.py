"""Draws a mesh from +Z, with a dark outline so that it reads on any background."""

import itertools

from kit import palette, shade, vector
from kit.mesh import normal

GRID, OUTLINE = 384, 11
SUN = vector.unit((-0.4, 0.6, 0.7))


def rasterised(mesh):
    """Gives {(column, row): (depth, colour)} for a mesh that is measured in cells."""
    cells = {}
    for triangle in mesh.triangles:
        if normal(triangle)[2] < 1e-4:
            continue
        light = 0.5 + 0.75 * max(0, vector.dot(normal(triangle), SUN))
        xs, ys, zs = zip(*(corner.position for corner in triangle))
        for x, y in itertools.product(range(int(min(xs)), int(max(xs)) + 1), range(int(min(ys)), int(max(ys)) + 1)):
            areas = [(xs[i - 2] - x) * (ys[i - 1] - y) - (xs[i - 1] - x) * (ys[i - 2] - y) for i in range(3)]
            shares = vector.times(areas, 1 / sum(areas))
            depth = vector.dot(shares, zs)
            if min(shares) >= 0 and ((x, y) not in cells or depth > cells[x, y][0]):
                colour = [vector.dot(shares, channel) for channel in zip(*(corner.colour for corner in triangle))]
                cells[x, y] = (depth, shade(colour, light))
    return cells


def portrait(mesh):
    """Gives a picture for `write_png`."""
    low, high = mesh.bounds()
    fit = (GRID - 3 * OUTLINE) / max(vector.sub(high, low)[:2])
    cells = rasterised(mesh.move(*vector.times(vector.add(low, high), -0.5)).scale(fit).move(GRID / 2, GRID / 2))
    pen = [
        (dx, dy)
        for dx, dy in itertools.product(range(-OUTLINE, OUTLINE + 1), repeat=2)
        if dx * dx + dy * dy <= OUTLINE**2
    ]
    edge = [
        (x, y) for x, y in cells if any(near not in cells for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
    ]
    inked = {(x + dx, y + dy) for x, y in edge for dx, dy in pen}

    def picture(x, y):
        cell = (int((x + 1) * GRID / 2), int((y + 1) * GRID / 2))
        return cells[cell][1] if cell in cells else (*palette.INK[:3], float(cell in inked))

    return picture
