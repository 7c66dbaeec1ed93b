"""Tells a person who is kept waiting why, and how far the work has come."""

import sys
from collections.abc import Iterable
from threading import Timer
from typing import Any, TypeVar

from tqdm import tqdm

from fourfold.engines.available import TITLES, check_engine, engine_for

Item = TypeVar("Item")

_PATIENCE_SECONDS = 3  # loading from the cache takes less


def waited_for(game_name: str) -> Any:
    """A game's engine, once it is ready."""
    check_engine(game_name)
    words = f"Compiling the {TITLES[game_name]} engine. This is slow only the first time.\n"
    note = Timer(_PATIENCE_SECONDS, sys.stderr.write, [words])
    if sys.stderr.isatty():
        note.start()
    try:
        return engine_for(game_name)
    finally:
        note.cancel()


def progress(items: Iterable[Item], count: int, unit: str, label: str = "") -> "tqdm[Item]":
    """The items, with a bar on standard error once they have taken a second."""
    pace = 0.1 if sys.stderr.isatty() else 5
    return tqdm(items, label, count, leave=False, unit=f" {unit}", delay=1, mininterval=pace)
