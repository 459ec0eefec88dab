"""Old Moss, the ferryman."""

from kit import PAINT, box, icosphere, lathe, merge, palette, rgb, rod, shade, torus, tube
from kit.palette import BRASS, INK, STRAW, TEAL

from .features import blob, front_of, lens, trunk
from .rig import Character, Clip, chain, pair, pulse, skeleton, wave

SKIN, WART, BELLY = rgb(0x86963F), rgb(0x647630), rgb(0xEADB9E)
BONES = skeleton(
    ("Root", None, (0, 0, 0)),
    ("Chest", "Root", (0, 0.22, 0)),
    ("Head", "Chest", (0, 0.54, 0.04)),
    ("Mouth", "Head", (0, 0.6, 0.16)),
    ("Throat", "Head", (0, 0.52, -0.14)),
    ("Eyes", "Mouth", (0, 0.74, -0.13)),
    ("Arm*", "Chest", (0.27, 0.46, -0.02)),
)


def body():
    levels = [(0.18, 0.04, 0), (0.32, 0.12, 0), (0.365, 0.25, 0), (0.345, 0.38, 0), (0.29, 0.5, 0), (0.24, 0.56, 0)]
    torso = trunk(levels, SKIN, 12, 0.88).paint(lambda at, _: BELLY if at[2] < -0.17 else None)
    levels = [(0.375, 0.19, 0.005), (0.382, 0.26, 0.005), (0.362, 0.385, 0.005), (0.3, 0.515, 0.005)]
    waistcoat = (
        trunk(levels, [shade(TEAL, 0.65), TEAL, TEAL], 12, 0.89, caps=False)
        .keep(lambda _, facing: facing[2] > -0.78)
        .two_sided()
    )
    buttons = merge(icosphere(0.02, BRASS, 0).move(*front_of(waistcoat, 0.28, y)) for y in (0.27, 0.35)).mirrored()
    haunch = blob((0.12, 0.14, 0.19), SKIN).turn(x=20, y=-28).move(0.3, 0.15, -0.05)
    toes = merge(
        tube(
            [(0, 0.03, 0), (0, 0.024, -0.16), (0, 0.028, -0.2), (0, 0.02, -0.235)],
            [0.045, 0.025, 0.036, 0.012],
            SKIN,
            5,
        ).turn(y=y)
        for y in (0, -28, -56)
    )
    return (torso + waistcoat + buttons).bind(chain("Root", ("Chest", 0.05, 0.3), ("Head", 0.46, 0.6))) + pair(
        haunch + toes.move(0.27, 0, -0.13), "Root"
    )


def head():
    gape = rgb(0x8E3B3B)
    jaw = trunk(
        [(0.22, 0.48, -0.02), (0.3, 0.54, -0.05), (0.318, 0.592, -0.06), (0.3, 0.596, -0.06), (0, 0.596, -0.06)],
        [BELLY, BELLY, gape, gape],
        12,
        0.85,
    )
    jaw = jaw.paint(lambda at, facing: SKIN if at[2] > -0.06 and (facing[1] < 0.5 or at[2] > 0.1) else None)
    levels = [
        (0, 0.597, -0.06),
        (0.3, 0.597, -0.06),
        (0.325, 0.61, -0.062),
        (0.3, 0.67, -0.045),
        (0.22, 0.74, -0.015),
        (0.1, 0.77, 0),
    ]
    skull = trunk(levels, [gape, shade(WART, 0.5), SKIN, SKIN, SKIN], 12, 0.85)
    skull = skull.paint(lambda at, _: SKIN if at[2] > 0 else None)
    spots = ((0.25, 0.66, 0.022), (0.21, 0.635, 0.015), (0.275, 0.63, 0.014))
    warts = merge(icosphere(size, WART, 0).move(*front_of(skull, x, y)) for x, y, size in spots)
    warts += merge(icosphere(0.026, WART, 0).move(*at) for at in ((0.1, 0.68, 0.18), (0.21, 0.66, 0.12)))
    nostril = icosphere(0.012, INK, 0).move(*front_of(skull, 0.04, 0.675))
    socket = blob((0.088, 0.088, 0.088), SKIN, (0.155, 0.745, -0.14), 8, 6)
    brow = tube(
        [(0.085, 0.805, -0.2), (0.16, 0.82, -0.205), (0.255, 0.775, -0.165)], [0.012, 0.026, 0.006], palette.CREAM, 5
    )
    gaze = lens(0.06, 0.052, palette.BUTTERCUP, 0.5) + lens(0.037, 0.024, INK, 0.4).move(0, 0, -0.024)
    gaze += icosphere(0.009, palette.WHITE, 0).move(0.014, 0.013, -0.037)
    stalk = tube(
        [(-0.15, 0.6, -0.26), (-0.26, 0.61, -0.39), (-0.32, 0.6, -0.44), (-0.39, 0.56, -0.49)],
        [0.006, 0.006, 0.02, 0],
        STRAW,
        4,
    )
    return (
        (jaw + stalk).bind("Head")
        + blob((0.17, 0.085, 0.13), BELLY, (0, 0.505, -0.18)).bind("Throat")
        + (skull + (warts + nostril + socket + brow).mirrored() + hat()).bind("Mouth")
        + pair(gaze.turn(y=-16).move(0.172, 0.748, -0.202), "Eyes")
    )


def hat():
    profile = [(0.12, 0), (0.33, -0.015), (0.33, 0), (0.155, 0.03), (0.148, 0.065), (0.13, 0.125), (0.06, 0.14)]
    straw = (
        lathe(profile, [palette.STRAW_DARK, STRAW, STRAW, palette.RED, STRAW, STRAW], 12).jitter(0.006, 2).mottle(0.07)
    )
    return straw.turn(x=20, z=5).move(0, 0.785, 0.05)


def arm(path):
    return tube(path, [0.068, 0.052, 0.042], SKIN) + blob((0.06, 0.058, 0.06), SKIN, path[-1], 6, 4)


def idle(pose, t):
    croak = pulse(t, 0.25, 0.1) + pulse(t, 0.42, 0.1)
    pose.turn("Chest", 1.2 * wave(t, 2), 0, 1.5 * wave(t))
    pose.swell("Chest", 0.015 * wave(t, 2), 0.015 * wave(t, 2), 0.015 * wave(t, 2))
    pose.turn("Head", 4 * croak, 5 * wave(t, 1, 0.2))
    pose.swell("Throat", 0.25 * croak, 0.45 * croak, 0.6 * croak)
    pose.swell("Eyes", y=-0.9 * pulse(t, 0.75, 0.05))
    pose.turn("ArmL", 4 * wave(t, 2, 0.2))


def talk(pose, t):
    syllable = (0.5 - 0.5 * wave(t, 7, -0.25)) * (0.7 + 0.3 * wave(t, 2))
    pose.turn("Chest", -2 + 2 * wave(t, 2), 0, 2 * wave(t))
    pose.turn("Head", 2 * wave(t, 3), 7 * wave(t), 3 * wave(t, 1, 0.3))
    pose.turn("Mouth", 11 * syllable)
    pose.swell("Throat", 0, 0.15 * syllable, 0.2 * syllable)
    pose.turn("ArmL", 48 + 18 * wave(t, 2), 22 + 22 * wave(t), -12)


def ferryman():
    pole = rod((0.47, 0.02, -0.3), (0.5, 1.55, -0.22), 0.022, palette.WOOD_LIGHT, 5)
    pole += merge(torus(0.024, 0.012, palette.ROPE, 5).move(0.495, y, -0.233) for y in (1.28, 1.305, 1.33))
    pole += box(0.13, 0.26, 0.03, palette.WOOD, 0.012).move(0.472, 0.15, -0.294)
    left = arm([(-0.27, 0.47, -0.03), (-0.42, 0.38, -0.07), (-0.38, 0.32, -0.22)])
    right = arm([(0.27, 0.47, -0.03), (0.44, 0.4, -0.1), (0.475, 0.47, -0.27)]) + pole
    mesh = body() + head() + left.bind("ArmL") + right.bind("ArmR")
    return Character(BONES, [(mesh, PAINT)], [Clip("Idle", 4.0, 40, idle), Clip("Talk", 2.4, 42, talk)])
