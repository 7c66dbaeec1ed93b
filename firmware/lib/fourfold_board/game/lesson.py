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


def move(game: "Game") -> int:
    """The move that is due. Raises RuleError if the drive has lost the lesson."""
    return game.parse(_line(game)[0])


def words(game: "Game", placed: bool) -> "tuple[str, bool]":
    """What to say, and whether the learner must find the step with no light to show it."""
    parts = _line(game)
    said = (parts if placed or game.over else parts[:2])[-1]
    return said.lstrip("*"), said[:1] == "*"


def _line(game: "Game") -> "list[str]":
    return text(game.name, "end" if game.over else str(len(game.moves) + 1)).split("|")
