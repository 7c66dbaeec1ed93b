"""The board's own engine, which plays the lower strengths on the host too."""

from fourfold_games import compact
from fourfold_games.catalog import rung_of
from fourfold_games.compact.slices import ALIKE
from fourfold_games.game import Game


def boards_move(game: Game, strength: str, seed: int) -> int | None:
    """The move that a board would make with this seed, or None if the strength is the host's."""
    if rung_of(strength) > ALIKE:
        return None
    search = compact.search(game, strength, seed)
    while not search.step():
        pass
    return search.move
