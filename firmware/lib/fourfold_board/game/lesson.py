"""A guided first game: each of its moves is asked for, with a sentence that says why."""

from fourfold_board.drive import text
from fourfold_games import catalog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_games.game import Game


def first_game(kind: "type[Game]") -> "Game | None":
    """The game that its lesson is played in, if it has one."""
    value = text(kind.name, "lesson")
    return catalog.described(kind.name, {kind.rule_options[0].key: value}) if value else None


class Lesson:
    def __init__(self) -> None:
        self._count = -1
        self._parts = [""]

    def move(self, game: "Game") -> int:
        """The move that is due. Raises RuleError if the drive has lost the lesson."""
        return game.parse(self._line(game)[0])

    def words(self, game: "Game", placed: bool) -> "tuple[str, bool]":
        """What to say, and whether the learner must find the step with no light to show it."""
        parts = self._line(game)
        said = parts[-1] if placed or game.over else parts[1]
        return said.lstrip("*"), said[:1] == "*"

    def _line(self, game: "Game") -> "list[str]":
        if self._count != len(game.moves):
            self._count = len(game.moves)
            self._parts = text(game.name, "end" if game.over else str(self._count + 1)).split("|")
        return self._parts
