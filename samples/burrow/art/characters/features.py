"""Parts of faces and bodies that several animals share."""

from kit import ball, icosphere, loft, merge, palette, tube, vector
from kit.shapes import circle


def blob(size, colour, at=(0, 0, 0), sides=8, bands=5):
    """An ellipsoid with the radii `size`."""
    return ball(1, colour, sides, bands).scale(*size).move(*at)


def trunk(levels, colour, sides=10, depth=1.0, caps=True):
    """An upright body from (radius, height, how far back) levels."""
    rings = [[(x, y, z * depth + back) for x, y, z in circle(radius, height, sides)] for radius, height, back in levels]
    return loft(rings, colour, caps)


def front_of(surface, x, y):
    """The foremost point of a mesh at `x` and `y`."""
    depths = []
    for triangle in surface.triangles:
        flat = [(c.position[0] - x, c.position[1] - y, 0) for c in triangle]
        shares = [vector.cross(flat[i - 2], flat[i - 1])[2] for i in range(3)]
        if max(shares) <= 1e-12 and sum(shares) < -1e-9:
            depths.append(sum(share * c.position[2] for share, c in zip(shares, triangle)) / sum(shares))
    return (x, y, min(depths))


def lens(width, height, colour, depth=0.3):
    """A round boss that looks along -Z."""
    return ball(1, colour, 10, 4).turn(x=-90).scale(width, height, width * depth)


def eye(width, height):
    glint = icosphere(width * 0.3, palette.WHITE, 0).move(width * 0.22, height * 0.42, -width * 0.36)
    return lens(width, height, palette.INK, 0.5) + glint


def whiskers(root, length, colour=palette.CREAM):
    tips = [vector.add(root, (length, rise * length, length * 0.1)) for rise in (0.18, -0.16)]
    return merge(tube([root, tip], [0.005, 0.002], colour, 3) for tip in tips).mirrored()
