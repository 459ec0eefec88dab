"""The hares' skeleton, and how it moves."""

from .legs import Legs
from .rig import SIDES, Clip, eased, pulse, skeleton, wave

BONES = skeleton(
    ("Hips", None, (0, 0.38, 0.02)),
    ("Chest", "Hips", (0, 0.52, 0)),
    ("Head", "Chest", (0, 0.76, 0)),
    ("Eyes", "Head", (0, 0.945, -0.15)),
    ("Ear*", "Head", (0.078, 1.06, 0.015)),
    ("EarTip*", "Ear*", (0.118, 1.28, 0.04)),
    ("Arm*", "Chest", (0.135, 0.64, 0)),
    ("Scarf", "Chest", (0, 0.725, 0.15)),
    ("Tail", "Hips", (0, 0.38, 0.16)),
    ("Thigh*", "Hips", (0.11, 0.38, 0.02)),
    ("Shin*", "Thigh*", (0.118, 0.23, -0.05)),
    ("Foot*", "Shin*", (0.115, 0.06, 0.04)),
)
LEGS = Legs(BONES, toe=0.2)
WALK_SECONDS, RUN_SECONDS = 0.52, 0.5


def idle(pose, t):
    breath, twitch = wave(t, 2), pulse(t, 0.3, 0.04) + pulse(t, 0.38, 0.04)
    pose.shift("Hips", y=-0.008 + 0.007 * breath)
    pose.turn("Chest", 2 * breath)
    pose.turn("Head", -2 * wave(t, 2, 0.1), 7 * wave(t), 3 * wave(t, 1, 0.2))
    pose.swell("Eyes", y=-0.9 * pulse(t, 0.625, 0.035))
    pose.turn("Ear*", 3 * wave(t, 2, 0.2))
    pose.turn("EarL", -8 * twitch, 0, 20 * twitch)
    pose.turn("EarTipL", -8 - 22 * twitch + 4 * wave(t, 2, 0.3))
    pose.turn("EarTipR", -38 + 6 * wave(t, 2, 0.35), 0, -22)
    pose.turn("Arm*", 8 + 3 * wave(t, 2, 0.15), 0, 2 * breath)
    pose.turn("Tail", y=24 * wave(t, 8) * pulse(t, 0.8, 0.17))
    pose.turn("Scarf", -5 - 4 * wave(t, 2, 0.3), 0, 6 * wave(t))
    LEGS.stand(pose)


def swing_arms(pose, t, reach, ahead, out):
    for side, sign in SIDES:
        pose.turn(f"Arm{side}", ahead + sign * reach * wave(t, 1, -0.25), 0, sign * out)


def walk(pose, t):
    step = wave(t, 1, -0.25)
    pose.shift("Hips", y=-0.022 + 0.02 * wave(t, 2, 0.3))
    pose.turn("Hips", -4, -6 * step, 2.5 * wave(t))
    pose.turn("Chest", -3, 13 * step, -4 * wave(t))
    pose.turn("Head", 6 + 2 * wave(t, 2, 0.1), -6 * step, 1.5 * wave(t))
    pose.turn("Ear*", 8 + 7 * wave(t, 2, 0.45), 0, -3)
    pose.turn("EarTip*", 2 + 13 * wave(t, 2, 0.65))
    pose.turn("EarTipR", -18, 0, -12)
    pose.turn("Tail", 0, 18 * wave(t))
    pose.turn("Scarf", -22 + 9 * wave(t, 2, 0.6), 0, 14 * wave(t, 1, 0.2))
    swing_arms(pose, t, 36, 4, 6)
    LEGS.stride(pose, t, 1.8 * WALK_SECONDS, contact=0.5, lift=0.06, ahead=-0.02)


def run(pose, t):
    step = wave(t, 1, -0.25)
    pose.shift("Hips", y=0.015 + 0.06 * wave(t, 2, 0.45))
    pose.turn("Hips", -15 + 3 * wave(t, 2, 0.4), -8 * step)
    pose.turn("Chest", -8, 20 * step, -3 * wave(t))
    pose.turn("Head", 17 + 3 * wave(t, 2, 0.1), -11 * step)
    pose.turn("Ear*", 34 + 12 * wave(t, 2, 0.5), 0, -7)
    pose.turn("EarTip*", 16 + 22 * wave(t, 2, 0.7))
    pose.turn("Tail", -8 + 16 * wave(t, 2, 0.2), 14 * wave(t))
    pose.turn("Scarf", -52 + 16 * wave(t, 2, 0.1), 0, 16 * wave(t, 1, 0.2))
    swing_arms(pose, t, 62, 18, 16)
    LEGS.stride(pose, t, 4.5 * RUN_SECONDS, contact=5 / 24, lift=0.13, ahead=-0.04, kick=0.13)


def jump(pose, t):
    spring, tuck = eased(t, (0, 0), (0.35, 1)), eased(t, (0.35, 0), (1, 1))
    pose.shift("Hips", y=-0.08 + 0.13 * spring - 0.03 * tuck)
    pose.turn("Hips", -14 + 14 * spring - 6 * tuck)
    pose.turn("Chest", -10 + 18 * spring - 8 * tuck)
    pose.turn("Head", 14 - 4 * spring - 6 * tuck)
    pose.turn("Ear*", 10 + 44 * spring - 26 * tuck, 0, -10 * spring)
    pose.turn("EarTip*", 36 * spring - 16 * tuck)
    pose.turn("Arm*", -35 + 55 * spring, 0, 10 + 105 * spring - 35 * tuck)
    pose.turn("Tail", 20 * spring - 30 * tuck)
    pose.turn("Scarf", -10 - 30 * tuck)
    LEGS.plant(
        pose, "L", -0.08 * spring + 0.18 * tuck, 0.1 * tuck - 0.1 * spring * (1 - tuck), -60 * spring + 55 * tuck
    )
    LEGS.plant(pose, "R", -0.08 * spring - 0.12 * tuck, -0.1 * spring + 0.08 * tuck, -60 * spring)


def fall(pose, t):
    pose.turn("Hips", -4)
    pose.turn("Chest", 4, 4 * wave(t))
    pose.turn("Head", -10)
    pose.turn("Scarf", -105 + 14 * wave(t, 2), 0, 12 * wave(t))
    pose.turn("Tail", -22 + 6 * wave(t, 2))
    for side, sign in SIDES:
        pose.turn(f"Ear{side}", 8 + 6 * wave(t, 2, sign * 0.15), 0, -sign * 7)
        pose.turn(f"EarTip{side}", 16 * wave(t, 2, 0.25 + sign * 0.15))
        pose.turn(f"Arm{side}", 14 * wave(t, 1, sign * 0.25), 0, sign * (82 + 16 * wave(t, 2)))
        LEGS.plant(
            pose, side, 0.11 * sign * wave(t), 0.04 + 0.035 * sign * wave(t, 1, -0.25), -12 + 16 * sign * wave(t)
        )


def push(pose, t):
    pose.shift("Hips", y=-0.05 + 0.01 * wave(t, 2, 0.3), z=0.04)
    pose.turn("Hips", -20, 0, 3 * wave(t))
    pose.turn("Chest", -6 + 2 * wave(t, 2), 0, -3 * wave(t))
    pose.turn("Head", 30, 0, 4 * wave(t))
    pose.swell("Eyes", y=-0.25)
    pose.turn("Ear*", 32 + 4 * wave(t, 2, 0.3), 0, -10)
    pose.turn("EarTip*", 22 + 8 * wave(t, 2, 0.5))
    pose.shift("Arm*", z=-0.06)
    pose.turn("Arm*", 104 - 2 * wave(t, 2), 8)
    pose.turn("Tail", -10, 16 * wave(t))
    pose.turn("Scarf", 0, 0, 8 * wave(t, 1, 0.2))
    LEGS.stride(pose, t, 0.6, contact=0.625, lift=0.04, ahead=-0.14)


def cheer(pose, t):
    air = max(0, 1 - ((t - 0.6) / 0.3) ** 2)
    crouch = pulse(t, 0.1, 0.22) + pulse(t, 1.1, 0.22)
    pose.shift("Hips", y=0.24 * air - 0.08 * crouch)
    pose.turn("Hips", -8 * crouch)
    pose.turn("Chest", 8 * air - 6 * crouch)
    pose.turn("Head", 6 + 6 * air, 0, 7 * wave(t))
    pose.turn("Ear*", 8 * wave(t, 1, 0.2), 0, -14 - 12 * wave(t, 1, 0.1))
    pose.turn("EarTip*", 0, 0, -14 - 22 * wave(t, 1, 0.2))
    pose.turn("Arm*", 30, 0, 72 + 32 * air - 30 * crouch)
    pose.turn("Tail", 0, 24 * wave(t, 2))
    pose.turn("Scarf", -35 + 28 * wave(t, 1, 0.15))
    LEGS.stand(pose, 0.17 * air, -35 * air)


def sleep(pose, t):
    breath = wave(t)
    pose.shift("Hips", 0, -0.19 + 0.005 * breath, 0.2)
    pose.turn("Hips", -72)
    pose.swell("Hips", 0.02 * breath, 0, 0.02 * breath)
    pose.turn("Chest", -20 + 1.5 * breath, 0, 20)
    pose.shift("Head", 0, 0.09, -0.06)
    pose.turn("Head", 86 - 1.5 * breath, 10, -6)
    pose.swell("Eyes", y=-0.86)
    pose.turn("Ear*", 78 + 2 * wave(t, 1, 0.15), 8, -6)
    pose.turn("EarTip*", 20)
    pose.turn("EarTipL", -24 * pulse(t, 0.6, 0.09))
    pose.turn("Arm*", 135, 0, -4)
    pose.turn("Tail", 30)
    pose.turn("Scarf", 10)
    for side, _ in SIDES:
        LEGS.plant(pose, side, -0.22)


CLIPS = [
    Clip("Idle", 4.0, 48, idle),
    Clip("Walk", WALK_SECONDS, 16, walk),
    Clip("Run", RUN_SECONDS, 24, run),
    Clip("Jump", 0.4, 12, jump, loops=False),
    Clip("Fall", 0.6, 16, fall),
    Clip("Push", 0.8, 16, push),
    Clip("Cheer", 0.7, 20, cheer),
    Clip("Sleep", 3.6, 20, sleep),
]
