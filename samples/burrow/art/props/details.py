"""Pieces that several props share. Flat ones look along +Z."""

import math

from kit import Mesh, box, icosphere, loft, merge, mix, palette, polygon, shade, torus, tube, vector

STONES = (
    palette.ROCK,
    palette.ROCK,
    palette.ROCK_LIGHT,
    mix(palette.ROCK, palette.ROCK_DARK, 0.6),
    mix(palette.ROCK, palette.SAND, 0.4),
)


def vary(colour, dice, amount=0.16):
    return shade(colour, 1 + dice.uniform(-amount, amount))


def shaded_below(mesh, low, high, darkest=0.6):
    """Darkens towards the bottom, as if less of the sky reached there."""
    return mesh.tint(lambda at, colour: shade(colour, darkest + (1 - darkest) * vector.smoothstep(low, high, at[1])))


def around(radius, count, start=0.0):
    """Points of a circle in XY."""
    angles = [math.tau * (index + start) / count for index in range(count)]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def disc(radius, colour, sides=10):
    return polygon([(x, y, 0) for x, y in around(radius, sides, 0.5)], colour)


def hoop(radius, thickness, colour, sides=12):
    return torus(radius, thickness, colour, sides).turn(x=90)


def stone(x, y, z, dice):
    """A rough block, with its faces along Z chamfered."""
    edge = min(x, y) * 0.17

    def ring(depth, inset):
        a, b = x / 2 - inset, y / 2 - inset
        return [(a, -b, depth), (a, b, depth), (-a, b, depth), (-a, -b, depth)]

    rings = [ring(-z / 2, edge), ring(edge - z / 2, 0), ring(z / 2 - edge, 0), ring(z / 2, edge)]
    return loft(rings, vary(dice.choice(STONES), dice, 0.1)).jitter(edge * 0.45, dice.random())


def course(length, height, depth, count, dice):
    """A row of stones of uneven lengths along X, centred on the origin."""
    joints = [
        length * ((index + (dice.uniform(-0.25, 0.25) if 0 < index < count else 0)) / count - 0.5)
        for index in range(count + 1)
    ]
    return merge(
        stone(end - start, height, depth, dice).move((start + end) / 2) for start, end in zip(joints, joints[1:])
    )


def planks(width, height, depth, count, colour, dice):
    """Upright boards side by side, centred on the origin."""
    each = width / count
    return merge(
        box(each * 0.94, height, depth, vary(colour, dice)).move((index + 0.5) * each - width / 2)
        for index in range(count)
    )


def log(start, end, radius, colour, sides=7):
    """Shows pale wood at both ends."""
    inset = 0.3 * radius / math.dist(start, end)
    path = [vector.lerp(start, end, share) for share in (0, inset, 1 - inset, 1)]
    return tube(
        path, [radius * 0.8, radius, radius, radius * 0.8], [palette.WOOD_LIGHT, colour, palette.WOOD_LIGHT], sides
    )


def leaf(length, colour):
    """Points up from the origin, folded along its rib."""
    half = polygon([(0, 0, 0), (length * 0.3, length * 0.4, length * 0.1), (0, length, 0)], colour)
    return half.mirrored().two_sided()


def blossom(radius, colour):
    """Five petals that face up."""
    rim = [(x * scale, radius * 0.3 * scale, -y * scale) for (x, y), scale in zip(around(radius, 10), (1, 0.62) * 5)]
    heart = disc(radius * 0.33, palette.PUMPKIN if colour == palette.BUTTERCUP else palette.BUTTERCUP, 5)
    return polygon([(0, 0, 0), *rim, rim[0]], colour).two_sided() + heart.turn(x=-90).move(0, radius * 0.22)


def flowerbed(width, height, count, dice):
    """Greenery along X, with flowers that nod towards +Z."""
    bed = Mesh()
    for index in range(count):
        x = width * ((index + 0.5) / count - 0.5)
        bush = icosphere(height * 0.55, vary(palette.LEAF, dice, 0.25), 0).turn(y=dice.uniform(0, 72))
        bloom = blossom(0.07 + height * 0.14, dice.choice(palette.FLOWERS)).turn(
            x=dice.uniform(35, 65), y=dice.uniform(-30, 30)
        )
        bed += bush.move(x, height * 0.3) + bloom.move(x, height * dice.uniform(0.68, 0.95), height * 0.34)
    return bed


def toadstool(height):
    cap = loft(
        [[(x * scale, y, -z * scale) for x, z in around(0.5, 7)] for scale, y in ((1, 0.6), (0.7, 0.88), (0, 1))],
        palette.POPPY,
    )
    spots = merge(icosphere(0.085, palette.WHITE, 0).move(x, 0.84, z) for x, z in around(0.3, 3))
    return (tube([(0, 0, 0), (0, 0.65, 0)], [0.17, 0.12], palette.CREAM, 5) + cap + spots).scale(height)
