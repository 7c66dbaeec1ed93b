"""What a click may do next, worked out here so that the page holds no copy of the rules."""

from functools import lru_cache
from typing import Any

from fourfold.messages import State
from fourfold.page.scenes import NO_CHOICES, choices_in
from fourfold.records.moves import game_of
from fourfold_games.catalog import OPTION_KEYS
from fourfold_games.errors import RuleError
from fourfold_games.game import UNFINISHED


def choices(state: State | None) -> dict[str, Any]:
    """The pieces to offer, the cells for each piece to place, and the turns, like `A+`."""
    if not state or state["result"] != UNFINISHED:
        return NO_CHOICES
    try:
        return _after(tuple((key, state.get(key)) for key in ("game", "moves", *OPTION_KEYS)))
    except RuleError:
        # A newer board may play a game that this host does not know. The page still mirrors it.
        return NO_CHOICES


@lru_cache(maxsize=4)
def _after(position: tuple[tuple[str, object], ...]) -> dict[str, Any]:
    game = game_of(dict(position))
    game.result = UNFINISHED  # the board may hold back its verdict, as on a spoiled card
    return choices_in(game)
