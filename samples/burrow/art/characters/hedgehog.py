"""Teasel, the miller."""

import math
import random

from kit import PAINT, box, icosphere, merge, mix, palette, rgb, rod, shade, torus, tube, vector
from kit.palette import BRASS, INK, PINK, WHITE

from .features import blob, eye, front_of, lens, trunk
from .rig import Character, Clip, chain, pair, pulse, skeleton, wave

FUR, QUILL, QUILL_TIP, PAW = rgb(0xE8C99A), rgb(0x5C3D2A), rgb(0xC9A274), rgb(0xB9835E)
BONES = skeleton(
    ("Root", None, (0, 0, 0)),
    ("Chest", "Root", (0, 0.22, 0)),
    ("Head", "Chest", (0, 0.6, 0)),
    ("Eyes", "Head", (0, 0.775, -0.2)),
    ("Jaw", "Head", (0, 0.66, -0.14)),
    ("Arm*", "Chest", (0.22, 0.52, -0.08)),
)
SPINE = chain("Root", ("Chest", 0.05, 0.3), ("Head", 0.5, 0.72))


def quills():
    dice, spikes, count = random.Random(4), [], 190
    coat = blob((0.32, 0.42, 0.28), QUILL, (0, 0.5, 0.1), 10, 7)
    for index in range(count):
        y = 1 - 2 * (index + 0.5) / count
        out = vector.rotate(vector.euler(y=137.508 * index), (0, y, math.sqrt(1 - y * y)))
        if y > -0.8 and out[2] > -0.3 - 0.35 * max(0, y):
            root = (out[0] * 0.29, 0.5 + out[1] * 0.385, 0.1 + out[2] * 0.25)
            lie = vector.unit(vector.add(out, (0, -0.12, 0.45)))
            tip = vector.add(root, vector.times(lie, dice.uniform(0.15, 0.21)))
            base, point = shade(QUILL, dice.uniform(0.8, 1.3)), mix(QUILL, QUILL_TIP, dice.uniform(0.5, 1))
            spike = tube([root, tip], [0.068, 0], base, 4, caps=False)
            spikes.append(spike.tint(lambda at, colour: point if math.dist(at, tip) < 0.01 else colour))
    return coat + merge(spikes)


def body():
    levels = [(0.15, 0.07, 0), (0.26, 0.15, -0.01), (0.295, 0.29, -0.02), (0.275, 0.44, -0.02), (0.2, 0.6, -0.02)]
    torso = trunk(levels, FUR, 12, 0.92)
    levels = [
        (0.295, 0.11, -0.025),
        (0.298, 0.14, -0.025),
        (0.308, 0.29, -0.022),
        (0.296, 0.39, -0.022),
        (0.292, 0.43, -0.022),
        (0.226, 0.57, -0.022),
    ]
    cloth = trunk(levels, [palette.BLUE, WHITE, WHITE, palette.BLUE, WHITE], 12, 0.93, caps=False)
    apron = cloth.keep(lambda at, _: at[2] < (-0.18 if at[1] > 0.43 else 0.1 if at[1] > 0.39 else -0.11)).two_sided()
    pocket = box(0.14, 0.1, 0.016, palette.BLUE).move(0, 0.27, -0.302)
    wheat = merge(
        tube(
            [(0.02, 0.3, -0.305), (x * 0.8, 0.37, -0.315), (x, 0.4, -0.32), (x * 1.2, 0.46, -0.32)],
            [0.005, 0.005, 0.016, 0],
            palette.STRAW,
            4,
        )
        for x in (0.02, 0.06)
    )
    foot = blob((0.07, 0.05, 0.12), PAW, (0, 0.05, -0.06), 8, 4).turn(y=-14).move(0.14, 0, -0.09)
    arm = tube([(0.2, 0.53, -0.07), (0.315, 0.45, -0.12), (0.29, 0.39, -0.24)], [0.062, 0.052, 0.04], FUR)
    arm += blob((0.048, 0.045, 0.05), PAW, (0.28, 0.385, -0.26), 6, 4)
    return (torso + apron + pocket + wheat + quills()).bind(SPINE) + pair(foot, "Root") + pair(arm, "Arm*")


def head():
    skull = blob((0.225, 0.185, 0.2), FUR, (0, 0.735, -0.06), 12, 7)
    snout = tube([(0, 0.705, -0.18), (0, 0.695, -0.29), (0, 0.715, -0.38)], [0.1, 0.058, 0.026], palette.CREAM, 8)
    nose = blob((0.036, 0.031, 0.032), INK, (0, 0.724, -0.39), 6, 4)
    ear = (
        (lens(0.052, 0.056, FUR, 0.45) + lens(0.032, 0.035, PINK).move(0, 0, -0.018))
        .turn(y=-20)
        .move(0.175, 0.885, -0.1)
    )
    blush = lens(0.034, 0.022, PINK, 0.25).turn(y=-45).move(*front_of(skull, 0.155, 0.7))
    frame = torus(0.058, 0.008, BRASS, 10, 4).turn(x=90, y=-12).move(0.084, 0.785, -0.262)
    frame += rod((0.14, 0.79, -0.25), (0.21, 0.81, -0.1), 0.006, BRASS, 4) + rod(
        (0, 0.795, -0.278), (0.03, 0.79, -0.274), 0.007, BRASS, 4
    )
    brow = tube(
        [front_of(skull, x, y) for x, y in ((0.045, 0.862), (0.085, 0.866), (0.125, 0.845))],
        [0.008, 0.015, 0.006],
        WHITE,
        4,
    )
    mouth = blob((0.052, 0.022, 0.07), rgb(0x8E3B3B), (0, 0.645, -0.23), 6, 3)
    chin = blob((0.066, 0.03, 0.095), palette.CREAM, (0, 0.632, -0.22), 8, 4)
    kerchief = torus(0.18, 0.036, palette.BUTTERCUP, 10).turn(x=-8).move(0, 0.595, -0.045) + icosphere(
        0.04, palette.BUTTERCUP, 0
    ).move(0.09, 0.56, -0.235)
    return (
        (skull + snout + nose + mouth + (ear + blush + frame + brow).mirrored()).bind("Head")
        + chin.bind("Jaw")
        + kerchief.bind("Chest")
        + pair(eye(0.027, 0.033).turn(x=12, y=-22).move(*front_of(skull, 0.084, 0.785)), "Eyes")
    )


def idle(pose, t):
    sniff = wave(t, 10) * pulse(t, 0.3, 0.16)
    pose.turn("Chest", 1.5 * wave(t, 2), 0, 2.5 * wave(t))
    pose.turn("Head", 7 * pulse(t, 0.3, 0.22) + 2.5 * sniff, 8 * wave(t, 1, 0.1), -2 * wave(t))
    pose.swell("Eyes", y=-0.9 * pulse(t, 0.75, 0.04))
    pose.turn("Arm*", 4 * wave(t, 2, 0.2), 8 + 6 * wave(t, 2))


def talk(pose, t):
    pose.turn("Chest", -2 + 2.5 * wave(t, 2), 5 * wave(t))
    pose.turn("Head", 4 + 4 * wave(t, 3), -8 * wave(t), 4 * wave(t, 1, 0.3))
    pose.turn("Jaw", -22 * (0.5 - 0.5 * wave(t, 7, -0.25)) * (0.75 + 0.25 * wave(t, 2)))
    pose.turn("ArmR", 45 + 22 * wave(t, 2), -26 - 16 * wave(t))
    pose.turn("ArmL", 22 + 16 * wave(t, 2, 0.4), 16 + 14 * wave(t, 1, 0.3))


def miller():
    return Character(BONES, [(body() + head(), PAINT)], [Clip("Idle", 4.0, 40, idle), Clip("Talk", 2.0, 42, talk)])
