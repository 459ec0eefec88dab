"""Skeletons, poses and clips.

Every bone rests unturned, so all share the model's axes. A positive turn about X swings a hanging limb
forward and leans an upright one back. The character's right is +X.
"""

import math
from typing import Callable, NamedTuple

from kit import Glb, vector

SIDES = (("L", -1), ("R", 1))
AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0), "scale": (1, 1, 1)}


def wave(phase, cycles=1, lag=0.0):
    return math.sin(math.tau * (phase * cycles - lag))


def pulse(phase, middle, reach):
    """Rises to 1 at `middle`, and is 0 beyond `reach` of it."""
    return vector.smoothstep(reach, 0, abs(phase - middle))


def eased(phase, *keys):
    """Eases through (phase, value) pairs."""
    for (start, before), (end, after) in zip(keys, keys[1:]):
        if phase <= end:
            return before + (after - before) * vector.smoothstep(start, end, phase)
    return keys[-1][1]


def skeleton(*bones):
    """Takes (name, parent, place), parents first. A `*` in a name makes a left and a right bone."""
    return {
        name.replace("*", side): (parent and parent.replace("*", side), (x * sign, y, z))
        for name, parent, (x, y, z) in bones
        for side, sign in (SIDES if "*" in name else SIDES[1:])
    }


def chain(first, *joints, axis=1):
    """Weights that pass from bone to bone along an axis. Each joint is (bone, where it starts, where it has all)."""

    def weights(point):
        shares = {first: 1.0}
        for bone, start, end in joints:
            taken = vector.smoothstep(start, end, point[axis])
            shares = {name: share * (1 - taken) for name, share in shares.items()} | {bone: taken}
        return shares

    return weights


def pair(mesh, bones):
    """Binds a right-hand part and its reflection, with `*` in a bone's name standing for the side."""
    weights = bones if callable(bones) else lambda _: {bones: 1.0}

    def sided(side):
        return lambda point: {name.replace("*", side): share for name, share in weights(point).items()}

    return mesh.bind(sided("R")) + mesh.bind(sided("L")).scale(-1, 1, 1)


class Pose:
    """How far bones are from rest. A `*` in a name moves both sides, mirrored. Turns and shifts add up."""

    def __init__(self):
        self.changes = {}

    def get(self, bone, path):
        return self.changes.get((bone, path), AT_REST[path])

    def _add(self, bone, path, change):
        for side, sign in SIDES if "*" in bone else SIDES[1:]:
            name = bone.replace("*", side)
            self.changes[name, path] = vector.add(self.get(name, path), change(sign))

    def turn(self, bone, x=0, y=0, z=0):
        self._add(bone, "rotation", lambda sign: (x, y * sign, z * sign))

    def shift(self, bone, x=0, y=0, z=0):
        self._add(bone, "translation", lambda sign: (x * sign, y, z))

    def swell(self, bone, x=0, y=0, z=0):
        self._add(bone, "scale", lambda _: (x, y, z))


class Clip(NamedTuple):
    name: str
    seconds: float
    steps: int
    posing: Callable  # Fills in a pose for a phase from 0 to 1.
    loops: bool = True

    def pose(self, phase):
        pose = Pose()
        self.posing(pose, phase % 1 if self.loops else phase)
        return pose


class Character(NamedTuple):
    bones: dict
    parts: list
    clips: list
    size: float = 1.0

    def _offset(self, bone):
        parent, place = self.bones[bone]
        return vector.sub(place, self.bones[parent][1]) if parent else place

    def _value(self, pose, bone, path):
        change = pose.get(bone, path)
        if path == "translation":
            return vector.times(vector.add(self._offset(bone), change), self.size)
        return vector.euler(*change) if path == "rotation" else change

    def _channels(self, clip, nodes):
        poses = [clip.pose(step / clip.steps) for step in range(clip.steps + 1)]
        for bone, path in sorted({key for pose in poses for key in pose.changes}):
            values = [self._value(pose, bone, path) for pose in poses]
            inner = [step for step in range(1, clip.steps) if not values[step - 1] == values[step] == values[step + 1]]
            steps = [0, *inner, clip.steps]
            times = [clip.seconds * step / clip.steps for step in steps]
            yield nodes[bone], path, times, [values[step] for step in steps]

    def write(self, path):
        model, nodes = Glb(), {}
        for bone, (parent, _) in self.bones.items():
            nodes[bone] = model.node(bone, at=vector.times(self._offset(bone), self.size), parent=nodes.get(parent))
        joints = [(nodes[bone], vector.times(place, self.size)) for bone, (_, place) in self.bones.items()]
        skin = model.skin("Skeleton", joints)
        model.node("Body", [(mesh.scale(self.size), material) for mesh, material in self.parts], skin=skin)
        for clip in self.clips:
            model.clip(clip.name, self._channels(clip, nodes))
        model.write(path)
