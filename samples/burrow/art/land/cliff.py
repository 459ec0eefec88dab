"""The mill's cliff. A wheel turns against it, so it is all cut back from its line, and nothing stands out."""

from random import Random

from kit import loft, mix, palette, polygon

from .crags import ROCKS
from .facets import patches, ramp, spaced, stitch
from .floors import SKIRT
from .layout import HILLTOP, MILL_GREEN

WEST, EAST, FACE = HILLTOP.west - SKIRT, HILLTOP.east + SKIRT, HILLTOP.south
BOTTOM, TOP = MILL_GREEN.top, HILLTOP.top
JOINT_DEPTH = 0.55


def cliff():
    random = Random(9)
    return [*_slabs(random), _turf(random), *_ivy(random)]


def _slabs(random):
    """Splits the face into leaning columns, and each column into slabs."""
    joints = [x if x in (WEST, EAST) else x + random.uniform(-0.7, 0.7) for x in spaced(WEST, EAST, 2.6)]
    leans = [0 if x in (WEST, EAST) else random.uniform(-0.13, 0.13) for x in joints]

    def on_joint(joint, y):
        return joints[joint] + leans[joint] * (y - (BOTTOM + TOP) / 2), y

    slabs = []
    for column in range(len(joints) - 1):
        heights = spaced(BOTTOM, TOP, random.uniform(1.8, 3.6))[1:-1]
        beds = [
            (BOTTOM - 0.4,) * 2,
            *([y + random.uniform(-0.6, 0.6) for _ in range(2)] for y in heights),
            (TOP - 0.02,) * 2,
        ]
        for low, high in zip(beds, beds[1:]):
            outline = [
                on_joint(column, low[0]),
                on_joint(column + 1, low[1]),
                on_joint(column + 1, high[1]),
                on_joint(column, high[0]),
            ]
            slabs.append(_slab(outline, random))
    return slabs


def _slab(outline, random):
    middle_x, middle_y = (sum(values) / 4 for values in zip(*outline))
    back = [(x, y, FACE - JOINT_DEPTH) for x, y in outline]
    front = [
        (
            x + (middle_x - x) * random.uniform(0.06, 0.3),
            y + (middle_y - y) * random.uniform(0.04, 0.2),
            FACE - random.uniform(0.08, 0.36),
        )
        for x, y in outline
    ]
    boss = middle_x + random.uniform(-0.5, 0.5), middle_y + random.uniform(-0.5, 0.5), FACE - 0.03
    colour = ramp(ROCKS, random.uniform(0.4, 1))
    sides = loft([back, front], colour, caps=False).paint(lambda _, facing: palette.MOSS if facing[1] > 0.8 else None)
    return sides + polygon([boss, *front, front[0]], colour)


def _turf(random):
    hem = [(x, TOP - 0.2 - 0.6 * patches(x, 0, 2) * random.random(), FACE - 0.02) for x in spaced(WEST, EAST, 0.5)]
    return stitch(hem, [(x, TOP, FACE) for x in spaced(WEST, EAST, 1)], palette.GRASS).mottle(0.1)


def _ivy(random):
    leaves = []
    for strand in spaced(WEST, EAST, 1):
        for y in spaced(TOP - 0.35, TOP - 0.5 - patches(strand, 5, 2.2) ** 2 * 6 * random.random(), 0.17):
            x, size = strand + random.uniform(-0.4, 0.4), random.uniform(0.16, 0.27)
            leaf = [
                (x, y - size * 1.3, FACE),
                (x + size, y, FACE - 0.03),
                (x, y + size * 0.7, FACE - 0.05),
                (x - size, y, FACE - 0.03),
            ]
            leaves.append(polygon(leaf, mix(palette.LEAF_DARK, palette.LEAF_LIGHT, random.random())))
    return leaves
