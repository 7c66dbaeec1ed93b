"""What the commands that run an engine share: its time limit, and the wait for it to compile."""

import argparse
import math
import sys
from threading import Timer
from typing import Any

from fourfold.engines.available import TITLES, check_engine, engine_for
from fourfold.engines.waiting import Result, interruptible

__all__ = ["Result", "interruptible", "seconds", "waited_for"]

_MOST_SECONDS = 86_400
_PATIENCE_SECONDS = 3  # loading from the cache takes less


def seconds(text: str) -> float:
    """The value of a `--seconds` option."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 < value <= _MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"give a number above 0 and at most {_MOST_SECONDS}")
    return value


def waited_for(game_name: str) -> Any:
    """A game's engine, once it is ready. A person who is kept waiting is told why."""
    check_engine(game_name)
    words = f"Compiling the {TITLES[game_name]} engine. This is slow only the first time.\n"
    note = Timer(_PATIENCE_SECONDS, sys.stderr.write, [words])
    if sys.stderr.isatty():
        note.start()
    try:
        return engine_for(game_name)
    finally:
        note.cancel()
