"""A position with a task."""

from dataclasses import dataclass
from typing import Any

from fourfold.records.moves import game_of
from fourfold_games.game import TAGGED, WINS, Game


@dataclass(frozen=True)
class Exercise:
    """`good` are the first moves that are proved to do, and `bad` those proved not to.

    With `within`, the task is to win in so many placements, and every other first move is bad.
    """

    name: str
    title: str
    options: dict[str, str]
    moves: str
    good: tuple[str, ...]
    bad: tuple[str, ...] = ()
    within: int | None = None

    def position(self, moves: str | None = None) -> Game:
        return game_of(self.options | {"moves": self.moves if moves is None else moves})

    def keys(self) -> dict[str, Any]:
        """Those of the protocol's `new`."""
        game = self.position()
        seats = ["human" if game.to_act == seat else "computer" for seat in (1, 2)]
        return self.options | {
            "moves": self.moves,
            "setup": len(game.moves),
            "seats": seats,
            "strength": "expert",
        }

    @property
    def start(self) -> int:
        """The index of the player's first move."""
        return len(self.moves.split())

    def own_moves(self, game: Game) -> list[int]:
        """The indices of the moves that the player has made in a try."""
        seat = game.player_of(self.start)
        return [i for i in range(self.start, len(game.moves)) if game.player_of(i) == seat]

    def placements_left(self, game: Game) -> int:
        """How many more the player may make in a try at a puzzle."""
        placed = [i for i in self.own_moves(game) if game.pieces != TAGGED or i % 2]
        return (self.within or 0) - len(placed)

    def won_in_time(self, game: Game) -> bool:
        won = game.result == WINS[game.player_of(self.start) - 1]
        return won and self.placements_left(game) >= 0
