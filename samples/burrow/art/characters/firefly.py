"""Wick, who lights the way."""

from kit import PAINT, Material, icosphere, lathe, merge, palette, polygon, rgb, tube

from .features import blob, eye, lens
from .rig import Character, Clip, chain, pair, skeleton, wave

SHELL, FACE, LIGHT = rgb(0x4B3A52), rgb(0xE89A4A), rgb(0xFFE066)
BONES = skeleton(
    ("Thorax", None, (0, 0, -0.02)),
    ("Head", "Thorax", (0, 0.01, -0.05)),
    ("Feelers", "Head", (0, 0.05, -0.085)),
    ("Tail", "Thorax", (0, 0, 0)),
    ("Wing*", "Thorax", (0.015, 0.035, -0.025)),
)


def fly(pose, t):
    pose.shift("Thorax", y=0.008 * wave(t))
    pose.turn("Thorax", 10 + 4 * wave(t, 1, 0.2))
    pose.turn("Head", -8 - 4 * wave(t, 1, 0.3))
    pose.turn("Feelers", 12 * wave(t, 1, 0.4))
    pose.turn("Tail", 8 + 8 * wave(t, 1, 0.4))
    pose.turn("Wing*", 0, 0, 28 + 34 * wave(t, 6))


def wick():
    legs = merge(
        tube([(0.015, -0.025, z), (0.03, -0.045, z - 0.006), (0.024, -0.064, z + 0.01)], 0.004, SHELL, 3)
        for z in (-0.04, -0.022, -0.004)
    )
    thorax = blob((0.038, 0.038, 0.042), SHELL, (0, 0, -0.02)) + legs.mirrored()
    gaze = (
        (lens(0.019, 0.022, palette.WHITE, 0.4) + eye(0.013, 0.016).move(-0.002, 0, -0.005))
        .turn(y=-28)
        .move(0.021, 0.02, -0.114)
    )
    smile = tube([(-0.013, -0.005, -0.118), (0, -0.011, -0.118), (0.013, -0.005, -0.118)], 0.0025, palette.INK, 3)
    head = blob((0.046, 0.043, 0.043), FACE, (0, 0.012, -0.08), 10, 6).paint(
        lambda at, _: SHELL if at[1] > 0.047 or at[2] > -0.07 else None
    )
    feeler = tube([(0.012, 0.048, -0.085), (0.02, 0.078, -0.09), (0.034, 0.094, -0.11)], 0.003, SHELL, 3)
    feeler += icosphere(0.009, palette.BUTTERCUP, 0).move(0.034, 0.094, -0.11)
    outline = [(0, 0), (0.04, 0.035), (0.09, 0.062), (0.12, 0.055), (0.125, 0.028), (0.09, 0.002), (0.04, -0.008)]
    wing = polygon([(0.015 + x, 0.035, z - 0.025) for x, z in outline], palette.FOAM).two_sided()
    tail = lathe([(0.028, 0), (0.048, 0.03), (0.052, 0.06), (0.036, 0.1), (0, 0.125)], LIGHT, 8).turn(x=90)
    shell = thorax.bind("Thorax") + (head + gaze.mirrored() + smile).bind("Head") + pair(wing, "Wing*")
    shell += pair(feeler, chain("Head", ("Feelers", 0.045, 0.08)))
    parts = [(shell, PAINT), (tail.bind("Tail"), Material("Light", emissive=LIGHT, strength=8.0))]
    return Character(BONES, parts, [Clip("Fly", 0.8, 24, fly)])
