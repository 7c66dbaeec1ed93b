"""Any4 (Quarto), Quest and cards: their rules, engines and records. See docs/program/python.md.

Each name is imported when it is first used, so that the rules alone load no engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fourfold.answers import Solution, best, solve
    from fourfold.errors import FourfoldError
    from fourfold.library import Filter, Library
    from fourfold.records import Record, from_game
    from fourfold.records.drafts import Refusal
    from fourfold.records.position import any4_position
    from fourfold.records.reader import read_records
    from fourfold.records.writer import record_text
    from fourfold_games.any4 import Any4
    from fourfold_games.cards import Cards
    from fourfold_games.catalog import new_game
    from fourfold_games.errors import AmbiguousError, IllegalError, MalformedError, RuleError
    from fourfold_games.game import Game
    from fourfold_games.quest import Quest

__all__ = [
    "AmbiguousError",
    "Any4",
    "Cards",
    "Filter",
    "FourfoldError",
    "Game",
    "IllegalError",
    "Library",
    "MalformedError",
    "Quest",
    "Record",
    "Refusal",
    "RuleError",
    "Solution",
    "any4_position",
    "best",
    "from_game",
    "new_game",
    "read_records",
    "record_text",
    "solve",
]

# Where to look for a name, the modules that load soonest first.
_HOMES = (
    *("fourfold_games.errors", "fourfold_games.catalog", "fourfold.errors", "fourfold.records"),
    *(
        "fourfold.records.position",
        "fourfold.records.reader",
        "fourfold.records.writer",
        "fourfold.library",
        "fourfold.answers",
    ),
)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # or a type checker would take any misspelt name on trust

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if found := vars(import_module(home)).get(name):
                globals()[name] = found
                return found
        raise AttributeError(f"module 'fourfold' has no attribute {name!r}")
