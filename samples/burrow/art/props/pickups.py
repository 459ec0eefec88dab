"""What Bramble collects."""

from kit import Material, ball, box, icosphere, lathe, merge, mix, palette, polygon, rgb, rod, shade, tube
from kit.palette import BRASS

from .details import hoop

LUCKY_GREEN, LUCKY_GOLD = rgb(0x7DB82E), rgb(0xFADB48)


def clover():
    outline = [(0, 0), (0.075, 0.085), (0.103, 0.15), (0.088, 0.2), (0.046, 0.215), (0, 0.18)]
    half = polygon([(0, 0.11, 0.032), *((x, y, 0) for x, y in outline)], LUCKY_GREEN)
    half = half.tint(lambda at, colour: LUCKY_GOLD if at[2] > 0 else mix(colour, LUCKY_GOLD, at[1]))
    heart = half.mirrored().ring(2).move(0, 0.012)
    leaves = merge(heart.turn(z=45 + 90 * index) for index in range(4)) + icosphere(0.03, palette.BUTTERCUP, 0)
    stem = tube(
        [(0, 0, 0), (0, -0.17, 0), (0.018, -0.24, 0), (0.055, -0.285, 0)], [0.01, 0.012, 0.015, 0.019], LUCKY_GREEN, 5
    )
    return [((leaves + stem).move(0, 0.04), Material("Luck", roughness=0.5, emissive=rgb(0xC8C830), strength=0.45))]


def crank():
    socket = (
        lathe([(0.065, 0), (0.065, 0.04), (0.042, 0.05), (0.042, 0.17)], shade(BRASS, 0.8), 6)
        .turn(z=-90)
        .move(-0.3, -0.17)
    )
    arm = tube(
        [(-0.16, -0.17, 0), (-0.06, -0.17, 0), (-0.02, -0.12, 0), (-0.02, 0.12, 0), (0.02, 0.17, 0), (0.28, 0.17, 0)],
        0.034,
        BRASS,
    )
    grip = lathe([(0.04, 0), (0.056, 0.05), (0.062, 0.13), (0.042, 0.19)], palette.RED, 8).turn(z=-90).move(0.06, 0.17)
    cog = hoop(0.07, 0.03, BRASS, 8) + merge(
        box(0.04, 0.05, 0.04, BRASS).move(0, 0.105).turn(z=45 * index) for index in range(8)
    )
    trim = ball(0.036, BRASS, 6, 4).move(0.268, 0.17) + rod((0.045, 0.17, 0), (0.065, 0.17, 0), 0.052, BRASS, 8)
    mesh = socket + arm + grip + trim + cog.turn(y=90).move(-0.17, -0.17)
    return [(mesh, Material("Brass", roughness=0.4, metallic=0.3, emissive=BRASS, strength=0.25))]
