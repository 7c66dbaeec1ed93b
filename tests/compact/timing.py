"""Runs `timer.py` on MicroPython."""

import json
import subprocess
from pathlib import Path

from fourfold.resources import firmware_folder
from fourfold.virtual import find_micropython

TIMER = Path(__file__).with_name("timer.py")


def on_micropython(games, runs, slices, strength="expert", stored=False):
    """What the timer saw of a search of each game. A game's index is its seed."""
    asked = [[game.name, game.options(), game.moves, strength] for game in games]
    done = subprocess.run(
        [find_micropython(), TIMER, firmware_folder() / "lib", str(runs), str(slices)]
        + ["--stored"] * stored,
        input="".join(json.dumps(question) + "\n" for question in asked),
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(done.stderr + done.stdout[-500:])
    return [json.loads(line) for line in done.stdout.splitlines()]
