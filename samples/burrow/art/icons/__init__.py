"""Small pictures: white shapes for particles, and the pickups for the HUD."""

import math

from props import pickups

from .png import write_png
from .portrait import portrait

WHITE, CLEAR = (1, 1, 1, 1), (1, 1, 1, 0)


def leaf(x, y):
    along, across = (x + y) / math.sqrt(2), (x - y) / math.sqrt(2)
    across += 0.12 * along * along
    share = (along + 0.75) / 1.9
    blade = 0 < share < 1 and abs(across) < 0.46 * math.sin(math.pi * share**0.75)
    stalk = -1.1 < along < 0 and abs(across) < 0.04
    return WHITE if blade or stalk else CLEAR


def star(x, y):
    if abs(x) ** 0.55 + abs(y) ** 0.55 < 0.98:
        return WHITE
    return (1, 1, 1, 0.6 * max(0, 1 - math.hypot(x, y) / 0.8) ** 2)


def build(assets):
    folder = assets / "textures"
    write_png(folder / "leaf.png", 64, leaf)
    write_png(folder / "star.png", 64, star)
    write_png(folder / "clover.png", 96, portrait(pickups.clover()[0][0].turn(z=-12)))
    write_png(folder / "crank.png", 96, portrait(pickups.crank()[0][0].turn(y=22).turn(z=10)))
