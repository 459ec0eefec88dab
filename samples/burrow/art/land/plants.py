"""Trees, bushes and boulders, each standing on the origin. Trees come finer the nearer they are to be seen."""

from math import cos, sin, tau

from kit import icosphere, lathe, merge, mix, palette, polygon, shade

LEAVES = (
    (palette.LEAF,) * 4
    + (palette.LEAF_LIGHT,) * 3
    + (palette.LEAF_DARK, palette.LEAF_GOLD, palette.LEAF_GOLD, palette.LEAF_RUST)
)
LUMPS = [icosphere(1, palette.LEAF, detail) for detail in (0, 1)]


def _lump(radius, colour, random, detail=0):
    lump = (
        LUMPS[detail]
        .turn(random.uniform(0, 90), random.uniform(0, 360))
        .jitter(0.09 if detail else 0.13, random.random())
    )
    # Darker beneath, as though the leaves shaded one another.
    return lump.tint(lambda point, _: shade(colour, 0.92 + 0.26 * point[1])).scale(radius, radius * 0.85, radius)


def _without_underside(mesh):
    return mesh.keep(lambda _, facing: facing[1] > -0.6)


def pine(height, random, tiers):
    colour = mix(palette.PINE, palette.LEAF_DARK, random.random())
    width = height * random.uniform(0.24, 0.3)
    if tiers == 1:
        return lathe([(width * 1.15, -0.3), (0, height)], colour, 5, caps=False).turn(y=random.uniform(0, 72))
    parts = [lathe([(height * 0.04, -0.6), (height * 0.03, height * 0.3)], palette.BARK, 4, caps=False)]
    for tier in range(tiers):
        share = tier / tiers
        foot, tip = height * (0.16 + 0.72 * share), height * (0.36 + 0.64 * (tier + 1) / tiers)
        skirt = lathe(
            [(width * (1 - 0.72 * share), foot), (0, tip)],
            shade(colour, 0.9 + 0.5 * share),
            6,
            caps=tiers > 2 and tier < 2,
        )
        parts.append(skirt.turn(y=random.uniform(0, 60)))
    return merge(parts).jitter(height * 0.015, random.random())


def round_tree(height, random, lumps):
    colour, radius = random.choice(LEAVES), height * 0.33
    if lumps == 0:
        return _without_underside(_lump(radius * 1.35, colour, random)).move(y=radius * 0.7)
    bark = palette.BIRCH if colour == palette.LEAF_GOLD else palette.BARK
    parts = [lathe([(height * 0.055, -0.6), (height * 0.028, height * 0.6)], bark, 5, caps=False)]
    parts.append(_lump(radius * 1.05, colour, random, detail=int(lumps > 2)).move(y=height * 0.7))
    turn = random.uniform(0, tau)
    for lump in range(lumps - 1):
        angle, size = turn + lump * 2.6, radius * random.uniform(0.58, 0.75)
        bough = _lump(size, shade(colour, random.uniform(0.85, 1.1)), random)
        parts.append(
            bough.move(sin(angle) * radius * 0.8, height * random.uniform(0.46, 0.58), cos(angle) * radius * 0.8)
        )
    return merge(parts).turn(random.uniform(-5, 5), 0, random.uniform(-5, 5))


def bush(radius, random, blossom=0.25):
    colour = random.choice((palette.LEAF, palette.LEAF, palette.LEAF_DARK, palette.LEAF_LIGHT))
    body = _without_underside(_lump(radius, colour, random))
    parts = [body]
    if random.random() < blossom:
        petal = random.choice((palette.DAISY, palette.FOXGLOVE, palette.BUTTERCUP))
        parts += [_blossom(facet, petal, random) for facet in body.triangles]
    angle = random.uniform(0, tau)
    parts.append(
        _without_underside(_lump(radius * 0.66, shade(colour, 1.15), random)).move(
            sin(angle) * radius * 0.7, -radius * 0.2, cos(angle) * radius * 0.7
        )
    )
    return merge(parts).move(y=radius * 0.45)


def _blossom(facet, colour, random):
    """A small copy of a facet, just proud of it."""
    weights = [random.uniform(0.15, 1) for _ in facet]
    at = [
        sum(corner.position[axis] * weight for corner, weight in zip(facet, weights)) / sum(weights)
        for axis in range(3)
    ]
    return polygon(
        [tuple((a * 0.82 + b * 0.18) * 1.04 for a, b in zip(at, corner.position)) for corner in facet], colour
    )


def boulder(radius, random):
    return _without_underside(_lump(radius, mix(palette.ROCK_DARK, palette.ROCK, random.random()), random)).move(
        y=radius * 0.15
    )
