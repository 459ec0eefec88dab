"""The skinned cast."""

from . import firefly, hare, hedgehog, stoat, toad

CAST = {
    "hare": hare.bramble,
    "mother": hare.mother,
    "stoat": stoat.guard,
    "toad": toad.ferryman,
    "hedgehog": hedgehog.miller,
    "firefly": firefly.wick,
}


def build(assets):
    for name, make in CAST.items():
        make().write(assets / "models" / f"{name}.glb")
