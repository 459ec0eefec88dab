"""What marks the way."""

from kit import Glb, Material, ball, box, icosphere, lathe, merge, palette, prism, rod, torus
from kit.palette import BRASS, IRON, LAMPLIGHT, TEAL, WOOD, WOOD_DARK, WOOD_LIGHT

from .details import toadstool


def signpost():
    def board(colour):
        arrow = prism([(-0.31, 0), (-0.36, -0.11), (0.38, -0.11), (0.54, 0), (0.38, 0.11), (-0.36, 0.11)], 0.14, colour)
        words = merge(
            box(width, 0.035, 0.15, WOOD_DARK).move(x) for x, width in ((-0.16, 0.14), (0.01, 0.1), (0.21, 0.2))
        )
        return arrow + words

    post = lathe([(0.075, 0), (0.06, 1.52), (0, 1.6)], WOOD, 4)
    footing = icosphere(0.17, palette.ROCK, 0).scale(1, 0.7, 1).move(-0.12, 0.05, 0.05) + toadstool(0.2).move(
        0.16, 0, -0.08
    )
    return (
        post
        + footing
        + board(WOOD_LIGHT).turn(z=5).move(0, 1.34)
        + board(palette.PLASTER).turn(z=-4, y=165).move(0, 1.04)
    )


def lamp():
    footing = lathe([(0.26, 0), (0.24, 0.14), (0.15, 0.2), (0.13, 0.34)], palette.ROCK, 6).jitter(0.012).mottle(0.1)
    post = lathe(
        [(0.085, 0.3), (0.06, 1.5), (0.095, 1.53), (0.095, 1.58), (0.05, 1.62), (0.16, 1.73), (0.16, 1.755)],
        [WOOD, BRASS, BRASS, BRASS, IRON, IRON],
        6,
    )
    bars = rod((0, 1.75, 0.145), (0, 2.05, 0.195), 0.014, IRON, 4).turn(y=30).ring(6)
    hood = lathe([(0.26, 2.03), (0.26, 2.05), (0.11, 2.13), (0.03, 2.16)], TEAL, 6) + ball(0.032, BRASS, 6, 3).move(
        0, 2.17
    )
    candle = rod((0, 1.75, 0), (0, 1.88, 0), 0.04, palette.CREAM) + rod(
        (0, 1.88, 0), (0, 1.92, 0), 0.007, palette.INK, 3
    )
    glass = lathe([(0.13, -0.14), (0.178, 0.14)], LAMPLIGHT, 6)
    model = Glb()
    model.node("post", footing + post + bars + hood + candle + torus(0.085, 0.018, IRON, 6).move(0, 0.5))
    model.node("glass", [(glass, Material("Glass", emissive=LAMPLIGHT, strength=6.0))], at=(0, 1.9, 0))
    return model
