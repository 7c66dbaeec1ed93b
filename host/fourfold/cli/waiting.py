"""The wait for an engine to load or compile."""

import sys
from threading import Timer
from typing import Any

from fourfold.engines.available import TITLES, check_engine, engine_for

_PATIENCE_SECONDS = 3  # loading from the cache takes less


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
