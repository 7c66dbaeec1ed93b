"""Follows the manual's recipe for a new game and a new option, on a copy of the firmware."""

import os
import shutil
import sys
from pathlib import Path

from fourfold.resources import firmware_folder


def replace(path, old, new):
    assert path.read_text().count(old) == 1
    path.write_text(path.read_text().replace(old, new))


def extended(folder):
    """The environment in which Fourfold has Corners too, and Quest has an option `handicap`."""
    games = shutil.copytree(firmware_folder() / "lib", folder / "lib") / "fourfold_games"
    shutil.copy(Path(__file__).with_name("corners.py"), games)
    entry = "from fourfold_games.corners import Corners\nfrom fourfold_games.game"
    replace(games / "catalog.py", "from fourfold_games.game", entry)
    replace(games / "catalog.py", "(Any4, Quest, Cards)", "(Any4, Quest, Cards, Corners)")

    option = 'Option("handicap", "Handicap", "", (("none", ""), ("tube", "")))'
    replace(games / "quest.py", "(_LEVEL, _LINES)", f"(_LEVEL, _LINES, {option})")
    argument = ', handicap="none") -> None:\n        self.handicap = handicap'
    replace(games / "quest.py", "_LINES.default) -> None:", "_LINES.default" + argument)
    path = os.pathsep.join([str(folder / "lib"), os.environ.get("PYTHONPATH", "")])
    return {**os.environ, "PYTHONPATH": path.rstrip(os.pathsep)}


def extend(folder):
    """Do the same to this process, which must not have loaded the games yet, and to its bots."""
    os.environ.update(extended(folder))
    sys.path.insert(0, str(folder / "lib"))
