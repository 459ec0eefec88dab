"""Synthesises every sound of the game."""

from pathlib import Path

from . import ambience, chimes, creatures, files, machines, movement, music


def build(assets_folder):
    encoder = files.find_encoder()
    folder = Path(assets_folder) / "sounds"
    folder.mkdir(parents=True, exist_ok=True)

    for name, make in (movement.EFFECTS | creatures.EFFECTS | chimes.EFFECTS | machines.EFFECTS).items():
        files.write_effect(folder / f"{name}.wav", make())
    for name, make in (ambience.SHORT_LOOPS | machines.SHORT_LOOPS).items():
        files.write_short_loop(folder / f"{name}.wav", make())
    for name, make in (ambience.LONG_LOOPS | music.PIECES).items():
        files.write_long_loop(encoder, folder / f"{name}.ogg", make())
