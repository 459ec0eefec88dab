"""The valley, as one model. It is only for the eye: the level has its own colliders, which match `layout`."""

from collections import defaultdict
from pathlib import Path

from kit import PAINT, Glb, Material, Mesh, merge
from kit.mesh import centre

from . import cliff, crags, floors, hills, steps, undergrowth, water, woods
from .layout import STRETCHES, distance_outside

BLADES = Material("Blades", double_sided=True)
WATER = Material("Water", roughness=0.25)
NO_SHADOW = {"NoShadow": 1}
# What is further than this from anywhere walkable casts no shadow.
FAR = 34


def build(assets_folder):
    slopes = hills.slopes()
    scenery = [Mesh([triangle]) for triangle in slopes.triangles] + crags.crags() + woods.woods(slopes)

    model = Glb()
    for name, mesh in _gather(floors.floors() + steps.steps() + cliff.cliff(), lambda x, z: _stretch(z)):
        model.node(name, mesh)
    for name, mesh in _gather(scenery, _scenery_name):
        model.node(name, mesh, extras=NO_SHADOW if name.startswith("hills") else None)
    for name, mesh in _gather(undergrowth.undergrowth(), lambda x, z: f"tufts{list(STRETCHES).index(_stretch(z))}"):
        model.node(name, [(mesh, BLADES)], extras=NO_SHADOW)
    model.node("water", [(water.surface(), WATER), (water.foam(), PAINT)], extras=NO_SHADOW)
    model.write(Path(assets_folder) / "models" / "land.glb")


def _stretch(z):
    return next(name for name, far_end in STRETCHES.items() if z >= far_end)


def _scenery_name(x, z):
    side = "west" if x < 0 else "east"
    if distance_outside(x, z) > FAR:
        return f"hills_{'south' if z > -85 else 'north'}_{side}"
    return f"{_stretch(z)}_{side}"


def _gather(pieces, name_at):
    """Merges pieces by where they are, so that a camera can leave out the parts that it does not see."""
    groups = defaultdict(list)
    for piece in pieces:
        if piece.triangles:
            x, _, z = centre(piece.triangles[0])
            groups[name_at(x, z)].append(piece)
    return [(name, merge(group)) for name, group in sorted(groups.items())]
