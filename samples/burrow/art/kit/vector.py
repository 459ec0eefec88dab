"""Vectors and quaternions (x, y, z, w), as tuples."""

import math

IDENTITY = (0.0, 0.0, 0.0, 1.0)


def add(a, b):
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def sub(a, b):
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def times(a, factor):
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def length(a):
    return math.sqrt(dot(a, a))


def unit(a):
    return times(a, 1 / (length(a) or 1))


def lerp(a, b, share):
    return tuple(p + (q - p) * share for p, q in zip(a, b))


def smoothstep(low, high, value):
    share = min(1.0, max(0.0, (value - low) / (high - low)))
    return share * share * (3 - 2 * share)


def compose(a, b):
    """The rotation `b` followed by `a`."""
    axis = add(add(times(b, a[3]), times(a, b[3])), cross(a, b))
    return (*axis, a[3] * b[3] - dot(a, b))


def about(axis, degrees):
    half = math.radians(degrees) / 2
    return (*times(axis, math.sin(half)), math.cos(half))


def euler(x=0, y=0, z=0):
    """A turn about X, then about Z, then about Y."""
    return compose(about((0, 1, 0), y), compose(about((0, 0, 1), z), about((1, 0, 0), x)))


def between(start, end):
    """The shortest rotation from one direction to another."""
    start, end = unit(start), unit(end)
    if dot(start, end) < -0.999999:
        return about(unit(cross(start, (0, 0, 1) if abs(start[2]) < 0.9 else (1, 0, 0))), 180)
    axis, w = cross(start, end), 1 + dot(start, end)
    size = math.sqrt(dot(axis, axis) + w * w)
    return (*times(axis, 1 / size), w / size)


def rotate(rotation, point):
    twice = times(cross(rotation, point), 2)
    return add(add(point, times(twice, rotation[3])), cross(rotation, twice))
