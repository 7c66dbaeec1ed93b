"""A file for each game that a board handed over and the library can never take as it is."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fourfold.files import replace_file

FOLDER = "set-aside"
VERSION = 1


def set_aside(data: Path, game: Mapping[str, Any], reason: str) -> Path:
    """Write the board's message whole, and once however often it comes. May raise OSError."""
    digest = hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()
    path = data / FOLDER / f"{digest[:16]}.json"
    path.parent.mkdir(exist_ok=True)
    replace_file(path, json.dumps({"version": VERSION, "reason": reason, "game": game}).encode())
    return path


def games_set_aside(data: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each file with its message. One that is damaged, or of a later version, is left alone."""
    for path in sorted(data.glob(FOLDER + "/*.json")):
        game = None
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            kept = json.loads(path.read_bytes())
            game = kept["game"] if kept["version"] == VERSION else None
        if isinstance(game, dict):
            yield path, game
