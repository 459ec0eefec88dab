"""Bramble and her mother."""

from kit import PAINT, box, icosphere, loft, merge, palette, polygon, rgb, shade, torus, tube, vector
from kit.palette import BLUE, CREAM, PINK, RED, WHITE

from .features import blob, eye, front_of, lens, trunk, whiskers
from .hare_clips import BONES, CLIPS
from .rig import Character, chain, pair

SPINE = chain("Hips", ("Chest", 0.42, 0.62), ("Head", 0.72, 0.8))


def body(fur):
    levels = [(0.07, 0.265, 0.03), (0.155, 0.31, 0.03), (0.19, 0.39, 0.02), (0.182, 0.48, 0.01)]
    levels += [(0.15, 0.58, 0), (0.118, 0.67, 0), (0.085, 0.74, 0), (0.08, 0.8, 0)]
    torso = trunk(levels, fur, 12, 0.92).paint(
        lambda at, facing: CREAM if at[2] < -0.09 and abs(at[0]) < 0.11 else None
    )
    tail = icosphere(0.1, WHITE).jitter(0.011, 3).scale(1, 1.1, 0.95).move(0, 0.385, 0.225)
    tail += icosphere(0.05, WHITE, 0).move(0, 0.455, 0.275)
    arm = tube(
        [(0.09, 0.665, 0), (0.155, 0.62, 0), (0.2, 0.53, -0.005), (0.215, 0.46, -0.04)], [0.04, 0.047, 0.04, 0.036], fur
    )
    arm += blob((0.046, 0.052, 0.048), CREAM, (0.217, 0.435, -0.052), 6, 4)
    path = [
        (0.1, 0.45, 0.03),
        (0.112, 0.39, 0.02),
        (0.12, 0.31, -0.01),
        (0.118, 0.23, -0.04),
        (0.115, 0.15, -0.005),
        (0.115, 0.05, 0.04),
    ]
    leg = tube(path, [0.05, 0.098, 0.098, 0.068, 0.046, 0.042], fur, 8)
    return (
        torso.bind(SPINE)
        + tail.bind("Tail")
        + pair(arm, chain("Chest", ("Arm*", 0.1, 0.16), axis=0))
        + pair(leg, chain("Thigh*", ("Shin*", 0.29, 0.17), ("Foot*", 0.11, 0.04)))
        + pair(foot(fur), "Foot*")
    )


def foot(fur):
    def section(z, width, height):
        outline = [(0.75, 0), (1, 0.42), (0.55, 1), (-0.55, 1), (-1, 0.42), (-0.75, 0)]
        return [(x * width, y * height, z) for x, y in outline]

    sections = [
        (-0.245, 0.04, 0.045),
        (-0.21, 0.07, 0.082),
        (-0.13, 0.074, 0.092),
        (-0.03, 0.052, 0.085),
        (0.04, 0.048, 0.09),
        (0.065, 0.03, 0.05),
    ]
    shape = loft([section(*each) for each in sections], [CREAM, CREAM, fur, fur, fur])
    pad = blob((0.036, 0.005, 0.045), PINK, (0, 0.002, -0.155), 6, 2)
    return (shape.paint(lambda at, _: CREAM if at[1] < 0.001 else None) + pad).turn(y=-7).move(0.115, 0, 0.04)


def ear(fur, tip):
    def section(height, width):
        outline = [(1, -0.3), (0.62, -0.42), (0, 0.08), (-0.62, -0.42), (-1, -0.3), (-0.6, 0.5), (0.6, 0.5)]
        return [(x * width, height, z * width) for x, z in outline]

    sections = [(-0.05, 0.03), (0.05, 0.042), (0.15, 0.064), (0.25, 0.074), (0.34, 0.066), (0.41, 0.044), (0.47, 0.004)]
    shape = loft([section(*each) for each in sections], [fur] * 4 + [tip] * 2)

    def lining(at, facing):
        return PINK if 0.05 < at[1] < 0.41 and facing[2] < -0.5 and facing[0] * at[0] < 0 else None

    return shape.paint(lining).turn(y=-14).turn(x=6, z=-10).move(0.078, 1.06, 0.015)


def head(fur, tip):
    levels = [(0.07, 0.745, -0.02), (0.165, 0.785, -0.025), (0.21, 0.855, -0.025), (0.197, 0.93, -0.018)]
    levels += [(0.172, 1.005, -0.008), (0.122, 1.07, 0), (0.045, 1.1, 0)]
    skull = trunk(levels, fur, 12, 0.9).paint(lambda at, _: CREAM if at[1] < 0.855 and at[2] < -0.05 else None)
    muzzle = blob((0.056, 0.043, 0.055), CREAM, (0.04, 0.848, -0.212), 8, 4).mirrored()
    bridge = tube([(0, 0.92, -0.13), (0, 0.878, -0.245)], [0.06, 0.032], fur)
    nose = blob((0.028, 0.02, 0.02), rgb(0xD9706E), (0, 0.884, -0.258), 6, 3)
    teeth = box(0.02, 0.04, 0.01, WHITE).move(0.0112, 0.8, -0.232).mirrored()
    tufts = merge(
        tube([(0.16, y, -0.03), (x, y - 0.03, 0.0)], [0.042, 0], fur, 4) for x, y in ((0.262, 0.88), (0.245, 0.83))
    )
    quiff = merge(tube([(x, 1.07, -0.04), (x * 1.6, 1.125, -0.1)], [0.03, 0], fur, 4) for x in (-0.016, 0.016))
    blush = lens(0.03, 0.018, PINK, 0.25).turn(x=8, y=-50).move(*front_of(skull, 0.152, 0.882))
    brow = tube(
        [front_of(skull, x, y) for x, y in ((0.062, 1.028), (0.088, 1.03), (0.114, 1.016))],
        [0.006, 0.009, 0.005],
        tip,
        4,
    )
    eyes = (lens(0.045, 0.056, CREAM, 0.25) + eye(0.034, 0.046).move(-0.003, 0, -0.004)).turn(x=14, y=-30)
    face = (
        skull
        + muzzle
        + bridge
        + nose
        + teeth
        + quiff
        + (tufts + blush + brow).mirrored()
        + whiskers((0.08, 0.85, -0.23), 0.13)
    )
    return (
        face.bind("Head")
        + pair(eyes.move(*front_of(skull, 0.094, 0.952)), "Eyes")
        + pair(ear(fur, tip), chain("Head", ("Ear*", 1.02, 1.1), ("EarTip*", 1.2, 1.38)))
    )


def scarf():
    def streamer(side, length):
        path = [
            (0.0, 0.725, 0.12),
            (0.03 * side, 0.69, 0.175),
            (0.055 * side, 0.62, 0.205),
            (0.07 * side, 0.72 - length, 0.225),
        ]
        path.append(vector.add(path[-1], (0.005 * side, -0.025, 0.006)))
        rings = [
            [(x + dx * width, y + dz * 0.5, z + dz) for dx, dz in ((1, -0.009), (1, 0.009), (-1, 0.009), (-1, -0.009))]
            for (x, y, z), width in zip(path, (0.02, 0.032, 0.042, 0.046, 0.046))
        ]
        return loft(rings, [RED, RED, RED, palette.BUTTERCUP])

    wrap = torus(0.112, 0.047, RED, 10, 5).turn(x=-6).move(0, 0.735, -0.005)
    bib = tube([(0, 0.72, -0.115), (0, 0.6, -0.16)], [0.085, 0], RED, 4).warp(
        lambda p: (p[0] * 1.5, p[1], p[2] * 0.6 - 0.05)
    )
    knot = icosphere(0.045, shade(RED, 0.8), 0).move(0, 0.735, 0.15)
    ends = (streamer(1, 0.19) + streamer(-0.7, 0.13).move(0, 0, 0.012)).bind(chain("Chest", ("Scarf", 0.74, 0.67)))
    return (wrap + bib + knot).bind("Chest") + ends


def shawl():
    def droop(point):
        x, y, z = point
        return (x, y - vector.smoothstep(0.72, 0.58, y) * (0.11 if z > 0 else 0.04) * max(0, 1 - abs(x) / 0.2), z)

    levels = [(0.228, 0.575, 0.01), (0.222, 0.6, 0.01), (0.19, 0.68, 0.005), (0.11, 0.765, 0)]
    cloth = trunk(levels, [CREAM, BLUE, BLUE], 12, 0.86, caps=False).warp(droop).two_sided()
    collar = torus(0.115, 0.032, shade(BLUE, 1.35), 10, 4).move(0, 0.745, -0.005)
    brooch = lens(0.028, 0.028, palette.BRASS, 0.5).turn(x=25).move(0, 0.675, -0.16)

    def over_arms(point):
        lifted = 0.55 * vector.smoothstep(0.1, 0.22, abs(point[0]))
        return {"Chest": 1 - lifted, "ArmR" if point[0] > 0 else "ArmL": lifted}

    return cloth.bind(over_arms) + (collar + brooch).bind("Chest")


def apron():
    levels = [(0.2, 0.28, 0.01), (0.205, 0.39, 0.01), (0.19, 0.48, 0.008), (0.183, 0.505, 0.005)]
    cloth = trunk(levels, [WHITE, WHITE, BLUE], 12, 0.95, caps=False).keep(lambda at, _: at[2] < -0.11 or at[1] > 0.48)
    pocket = polygon([(x, y, -0.183) for x, y in ((0.035, 0.34), (-0.035, 0.34), (-0.042, 0.41), (0.042, 0.41))], BLUE)
    return (cloth.two_sided() + pocket).bind(SPINE)


def bramble():
    fur, tip = rgb(0xCB9258), rgb(0x6A432C)
    return Character(BONES, [(body(fur) + head(fur, tip) + scarf(), PAINT)], CLIPS)


def mother():
    fur, tip = rgb(0xAB9A88), rgb(0x5A4E4A)
    clips = [clip._replace(seconds=clip.seconds * 1.2) for clip in CLIPS if clip.name in ("Idle", "Cheer")]
    return Character(BONES, [(body(fur) + head(fur, tip) + shawl() + apron(), PAINT)], clips, size=1.4 / 1.1)
