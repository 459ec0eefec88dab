"""Rebuilds the game's models, pictures and sounds, with Python 3.10 or later and, for the music, oggenc."""

import argparse
import importlib
import sys
from pathlib import Path

sys.dont_write_bytecode = True

PARTS = ("characters", "props", "icons", "land", "sound")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if left out")
    parts = parser.parse_args().parts or PARTS
    for part in parts:
        if part not in PARTS:
            parser.error(f"there is no part `{part}`: choose from {', '.join(PARTS)}")
    for part in parts:
        importlib.import_module(part).build(Path(__file__).resolve().parent.parent / "assets")


if __name__ == "__main__":
    main()
