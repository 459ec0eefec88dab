"""Bends legs of `Thigh`, `Shin` and `Foot` so that feet stay put on the ground."""

import math
from typing import NamedTuple

from kit import vector

from .rig import SIDES, eased


def swing(offset):
    """How far forward of straight down an offset points, in degrees."""
    return math.degrees(math.atan2(-offset[2], -offset[1]))


def span(offset):
    return math.hypot(offset[1], offset[2])


def corner(a, b, opposite):
    return math.degrees(math.acos(max(-1, min(1, (a * a + b * b - opposite * opposite) / (2 * a * b)))))


class Legs(NamedTuple):
    bones: dict
    toe: float  # From the ankle to where the foot rolls off the ground.

    def plant(self, pose, side, ahead=0.0, lift=0.0, pitch=0.0):
        """Puts a foot in place, rolling on its toe if `pitch` is negative. Pose the hips first."""
        hips, hip, knee, ankle = (
            self.bones[name][1] for name in ("Hips", f"Thigh{side}", f"Shin{side}", f"Foot{side}")
        )
        roll = math.radians(max(0, -pitch))
        goal = vector.add(ankle, (0, lift + self.toe * math.sin(roll), -ahead - self.toe * (1 - math.cos(roll))))
        x, y, z, w = vector.euler(*pose.get("Hips", "rotation"))
        from_hips = vector.rotate((-x, -y, -z, w), vector.sub(goal, vector.add(hips, pose.get("Hips", "translation"))))
        reach = vector.sub(vector.add(hips, from_hips), hip)
        upper, lower = vector.sub(knee, hip), vector.sub(ankle, knee)
        distance = min(span(reach), 0.99 * (span(upper) + span(lower)))
        thigh = swing(reach) + corner(span(upper), distance, span(lower)) - swing(upper)
        shin = swing(reach) - corner(span(lower), distance, span(upper)) - swing(lower)
        pose.turn(f"Thigh{side}", thigh)
        pose.turn(f"Shin{side}", shin - thigh)
        pose.turn(f"Foot{side}", pitch - shin - pose.get("Hips", "rotation")[0])

    def stand(self, pose, lift=0.0, pitch=0.0):
        for side, _ in SIDES:
            self.plant(pose, side, 0, lift, pitch)

    def stride(self, pose, phase, distance, contact, lift, ahead=0.0, kick=0.0):
        """Covers `distance` in a cycle, each foot down for the share `contact`. The left lands at 0."""
        half = distance * contact / 2
        for side, start in (("L", 0.0), ("R", 0.5)):
            own = (phase + start) % 1
            if own <= contact:
                down = own / contact
                self.plant(
                    pose, side, ahead + half * (1 - 2 * down), 0, eased(down, (0, 14), (0.25, 0), (0.5, 0), (1, -42))
                )
            else:
                up = (own - contact) / (1 - contact)
                along = -half * math.cos(math.pi * up) - kick * math.sin(math.tau * up)
                pitch = eased(up, (0, -42), (0.25, -55 - 300 * kick), (0.85, 24), (1, 14))
                self.plant(pose, side, ahead + along, lift * math.sin(math.pi * up), pitch)
