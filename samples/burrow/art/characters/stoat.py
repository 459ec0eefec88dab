"""The guard of the yard."""

from kit import PAINT, box, cone, frustum, icosphere, lathe, loft, palette, polygon, prism, rgb, rod, shade, tube
from kit.palette import BRASS, CREAM, INK, PINK, PLUM, TIN, WOOD_DARK

from .features import blob, eye, front_of, lens, trunk, whiskers
from .legs import Legs
from .rig import Character, Clip, chain, eased, pair, pulse, skeleton, wave

FUR = rgb(0xB0602F)
BONES = skeleton(
    ("Hips", None, (0, 0.5, 0.02)),
    ("Chest", "Hips", (0, 0.82, 0)),
    ("Head", "Chest", (0, 1.24, -0.02)),
    ("Arm*", "Chest", (0.15, 1.07, 0)),
    ("Tail", "Hips", (0, 0.5, 0.14)),
    ("Thigh*", "Hips", (0.1, 0.48, 0.02)),
    ("Shin*", "Thigh*", (0.11, 0.28, -0.06)),
    ("Foot*", "Shin*", (0.11, 0.06, 0.03)),
)
LEGS = Legs(BONES, toe=0.15)
SPINE = chain("Hips", ("Chest", 0.66, 0.98), ("Head", 1.14, 1.34))
WALK_SECONDS, RUN_SECONDS = 0.68, 0.52


def body():
    levels = [
        (0.08, 0.38, 0.02),
        (0.155, 0.46, 0.02),
        (0.15, 0.7, 0.01),
        (0.13, 1.05, 0),
        (0.095, 1.15, 0),
        (0.088, 1.25, -0.015),
        (0.1, 1.36, -0.03),
    ]
    torso = trunk(levels, FUR, 10, 0.9).paint(lambda at, _: CREAM if at[2] < -0.05 else None)
    path = [(0.09, 0.52, 0.02), (0.105, 0.4, -0.015), (0.11, 0.28, -0.055), (0.11, 0.17, -0.015), (0.11, 0.05, 0.03)]
    leg = tube(path, [0.07, 0.085, 0.062, 0.045, 0.042], FUR, 6)
    foot = blob((0.062, 0.055, 0.125), CREAM, (0.115, 0.035, -0.04), 8, 4).warp(lambda p: (p[0], max(0, p[1]), p[2]))
    path = [(0, 0.5, 0.1), (0, 0.42, 0.25), (0, 0.4, 0.4), (0, 0.47, 0.54), (0, 0.6, 0.63), (0, 0.78, 0.65)]
    tail = tube(path, [0.05, 0.05, 0.062, 0.08, 0.078, 0], [FUR, FUR, FUR, INK, INK], 6)
    return (
        torso.bind(SPINE)
        + pair(leg, chain("Thigh*", ("Shin*", 0.35, 0.21), ("Foot*", 0.12, 0.04)))
        + pair(foot, "Foot*")
        + tail.bind(chain("Hips", ("Tail", 0.1, 0.5), axis=2))
    )


def tabard():
    levels = [
        (0.215, 0.44, 0.02),
        (0.207, 0.48, 0.02),
        (0.168, 0.66, 0.012),
        (0.166, 0.72, 0.01),
        (0.168, 0.84, 0),
        (0.165, 0.96, 0),
        (0.16, 1.09, 0),
        (0.095, 1.16, 0),
    ]
    cloth = trunk(levels, [BRASS, PLUM, WOOD_DARK, PLUM, PLUM, PLUM, shade(PLUM, 1.4)], 10, 0.9)
    buckle = box(0.07, 0.07, 0.02, BRASS).move(0, 0.69, -0.137)
    badge = prism([(0, -0.085), (0.05, 0), (0, 0.085), (-0.05, 0)], 0.014, BRASS).move(0, 0.95, -0.145).ring(2)
    return (cloth + buckle + badge).bind(SPINE)


def arm(path):
    sleeve = blob((0.072, 0.065, 0.072), PLUM, path[0], 6, 4)
    return sleeve + tube(path, [0.05, 0.042, 0.036], FUR) + icosphere(0.052, CREAM, 0).move(*path[-1])


def pike():
    shaft = rod((0, 0.2, 0), (0, 1.74, 0), 0.017, palette.WOOD, 5)
    blade = lathe([(0.015, 1.72), (0.075, 1.81), (0, 2.02)], TIN, 4).turn(y=45).scale(1, 1, 0.35)
    pennant = polygon([(0, 1.7, 0), (0, 1.54, 0), (0.12, 1.6, 0.26)], palette.RED).two_sided()
    return shaft + blade + pennant + frustum(0.028, 0.028, 0.04, BRASS, 5).move(0, 1.7)


def head():
    def section(z, width, height, y):
        outline = [(0.45, -1), (1, -0.3), (0.92, 0.4), (0.42, 1), (-0.42, 1), (-0.92, 0.4), (-1, -0.3), (-0.45, -1)]
        return [(a * width, y + b * height, z) for a, b in outline]

    sections = [
        (-0.31, 0.03, 0.026, 1.35),
        (-0.2, 0.075, 0.055, 1.352),
        (-0.13, 0.14, 0.108, 1.385),
        (-0.02, 0.16, 0.125, 1.39),
        (0.07, 0.125, 0.1, 1.39),
        (0.11, 0.06, 0.05, 1.39),
    ]
    skull = loft([section(*each) for each in sections], FUR).paint(
        lambda at, facing: CREAM if facing[1] < -0.35 and at[2] < -0.02 else None
    )
    nose = blob((0.033, 0.026, 0.028), INK, (0, 1.365, -0.315), 6, 4)
    glare = lens(0.038, 0.033, CREAM) + eye(0.022, 0.027).move(-0.006, 0, -0.008)
    glare += box(0.09, 0.02, 0.03, WOOD_DARK).turn(z=18).move(0, 0.032, -0.008)
    glare = glare.turn(x=18, y=-32).move(*front_of(skull, 0.078, 1.418))
    ear = (
        (lens(0.055, 0.058, FUR, 0.45) + lens(0.034, 0.037, PINK).move(0, 0, -0.019)).turn(y=-20).move(0.178, 1.445, 0)
    )
    fang = cone(0.011, 0.035, palette.WHITE, 4).turn(x=180).move(0.034, 1.335, -0.245)
    profile = [
        (0.13, 0.0),
        (0.205, -0.012),
        (0.205, 0.002),
        (0.142, 0.028),
        (0.138, 0.052),
        (0.115, 0.095),
        (0.065, 0.128),
        (0.015, 0.135),
        (0, 0.19),
    ]
    helmet = (
        lathe(profile, [shade(TIN, 0.6), TIN, TIN, shade(TIN, 0.55), TIN, TIN, TIN, BRASS], 10)
        .turn(x=9, z=-4)
        .move(0, 1.475, -0.02)
    )
    return (skull + nose + (glare + ear + fang).mirrored() + helmet + whiskers((0.04, 1.35, -0.26), 0.14)).bind("Head")


def idle(pose, t):
    pose.shift("Hips", y=-0.008 + 0.007 * wave(t, 2))
    pose.turn("Chest", 2 * wave(t, 2), 0, 1.5 * wave(t))
    pose.turn("Head", -2 * wave(t, 2, 0.1) + 8 * pulse(t, 0.6, 0.12), 6 * wave(t))
    pose.turn("ArmL", 3 * wave(t, 2, 0.2))
    pose.turn("ArmR", -2 * wave(t, 2))
    pose.turn("Tail", 0, 20 * wave(t))
    LEGS.stand(pose)


def walk(pose, t):
    step = wave(t, 1, -0.25)
    pose.shift("Hips", y=-0.028 + 0.022 * wave(t, 2, 0.3))
    pose.turn("Hips", -2, -6 * step, 3 * wave(t))
    pose.turn("Chest", 4, 11 * step, -5 * wave(t))
    pose.turn("Head", 3 * wave(t, 2), -5 * step, 2 * wave(t))
    pose.turn("ArmL", -38 * step)
    pose.turn("ArmR", 14 + 5 * step)
    pose.turn("Tail", 5 * wave(t, 2), 22 * wave(t, 1, 0.1))
    LEGS.stride(pose, t, 1.6 * WALK_SECONDS, contact=0.5, lift=0.1, ahead=-0.01)


def run(pose, t):
    step = wave(t, 1, -0.25)
    pose.shift("Hips", y=-0.015 + 0.045 * wave(t, 2, 0.48))
    pose.turn("Hips", -14, -8 * step)
    pose.turn("Chest", -12 + 4 * wave(t, 2, 0.2), 14 * step)
    pose.turn("Head", 22 - 4 * wave(t, 2, 0.2), -6 * step)
    pose.turn("ArmL", 12 - 60 * step, 0, -12)
    pose.turn("ArmR", -24 + 6 * step, 0, 4)
    pose.turn("Tail", 16 + 12 * wave(t, 2, 0.1), 12 * wave(t))
    LEGS.stride(pose, t, 4 * RUN_SECONDS, contact=0.25, lift=0.17, ahead=-0.04, kick=0.12)


def look(pose, t):
    sweep = eased(t, (0, 0), (0.14, 1), (0.36, 1), (0.6, -1), (0.84, -1), (1, 0))
    crane = pulse(t, 0.25, 0.16) + pulse(t, 0.72, 0.16)
    pose.shift("Hips", y=0.035 * crane)
    pose.turn("Hips", -3)
    pose.turn("Chest", -7 - 6 * crane, 26 * sweep, 4 * sweep)
    pose.shift("Head", y=0.04 * crane)
    pose.turn("Head", 8 + 7 * crane, 26 * sweep, -7 * sweep)
    pose.shift("ArmL", 0, 0.04 + 0.03 * crane, -0.03)
    pose.turn("ArmL", 138 + 5 * crane, -14 + 22 * sweep)
    pose.turn("ArmR", 10 + 6 * crane)
    pose.turn("Tail", -14 * crane, -24 * sweep)
    LEGS.stand(pose, 0, -16 * crane)


def guard():
    left = arm([(-0.16, 1.07, 0), (-0.235, 0.89, 0.02), (-0.245, 0.73, -0.07)])
    right = arm([(0.16, 1.07, 0), (0.25, 0.9, 0), (0.29, 0.88, -0.18)]) + pike().move(0.29, 0, -0.19)
    mesh = body() + tabard() + head() + left.bind("ArmL") + right.bind("ArmR")
    clips = [
        Clip("Idle", 3.6, 24, idle),
        Clip("Walk", WALK_SECONDS, 16, walk),
        Clip("Run", RUN_SECONDS, 24, run),
        Clip("Look", 4.0, 40, look),
    ]
    return Character(BONES, [(mesh, PAINT)], clips)
