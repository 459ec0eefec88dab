"""Things that have no skeleton. The game's colliders rely on their sizes."""

from kit import write_model

from . import boundaries, burrow, camp, lift, mill, pickups, plants, puzzles, wayside

SIMPLE = (
    boundaries.fence,
    boundaries.gate,
    boundaries.gateway,
    boundaries.hedge,
    boundaries.wall,
    burrow.burrow,
    camp.barrel,
    camp.campfire,
    camp.haystack,
    camp.tent,
    lift.gondola,
    lift.wheel,
    lift.wheelstand,
    lift.winch,
    mill.mill,
    pickups.clover,
    pickups.crank,
    plants.appletree,
    plants.reeds,
    plants.stump,
    puzzles.crate,
    puzzles.pumpkin,
    puzzles.raft,
    wayside.signpost,
)


def build(assets):
    folder = assets / "models"
    for make in SIMPLE:
        write_model(folder / f"{make.__name__}.glb", make())
    puzzles.plate().write(folder / "plate.glb")
    wayside.lamp().write(folder / "lamp.glb")
