"""The local game that waits while an online match has the board, in `waiting-game.json`."""

import json
from pathlib import Path
from typing import Any

from fourfold.files import replace_file
from fourfold.messages import State, Summary, is_a
from fourfold_games.catalog import OPTION_KEYS

VERSION = 1
_FILE = "waiting-game.json"
_KEYS = ("id", "game", "seats", "moves", "setup", "assisted", "seconds", "strength", "warnings")
_LATER = ("people",)  # keys that a board may lack


def set_waiting(data: Path, state: State | None) -> None:
    """Raises OSError if it cannot be written."""
    if state is None:
        (data / _FILE).unlink(missing_ok=True)
    else:
        game = {key: state.get(key) for key in (*_KEYS, *OPTION_KEYS)}
        game |= {key: state.get(key) for key in _LATER if key in state}
        replace_file(data / _FILE, json.dumps({"version": VERSION, "game": game}).encode())


def waiting_game(data: Path) -> dict[str, Any] | None:
    """The keys of the `new` that brings it back. The library has its moves in any case."""
    try:
        kept = json.loads((data / _FILE).read_bytes())
        game: dict[str, Any] = kept["game"]
        return game if kept["version"] == VERSION and is_a(dict(game), Summary) else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
