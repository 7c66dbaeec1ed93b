"""The menu's pages that ask who plays, and before something is lost."""

from fourfold_board.game.state import HUMAN, GameState
from fourfold_board.storage.players import USUAL
from fourfold_board.ui.menu import CLOSE, refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from fourfold_board.game.opponent import Opponent
    from fourfold_board.game.referee import Referee
    from fourfold_board.game.saved_games import SavedGames
    from fourfold_board.game.session import Session
    from fourfold_board.health import Health
    from fourfold_board.storage.journal import Journal
    from fourfold_board.storage.players import Players
    from fourfold_board.storage.settings import Settings
    from fourfold_board.ui.menu import Page, Topical
    from fourfold_board.ui.outputs import Outputs
    from fourfold_games.game import Game

    class Reach(Protocol):
        """All that the menu's pages can see and do."""

        journal: Journal
        settings: Settings
        players: Players
        saved: SavedGames
        referee: Referee
        opponent: Opponent
        session: Session
        health: Health
        outputs: Outputs

    Outcome = Page | Topical | int


def ask(text: str, no: str, yes: str, then: "Callable[..., int]", *arguments: "Any") -> "Page":
    """A page whose first option does nothing, so that pressing OK twice loses nothing."""
    return text, [(no, refuse), (yes, then) + arguments]


def leaving(board: "Reach", then: "Callable[..., None]", *arguments: "Any") -> "Page | int":
    """Do what ends the game, but ask first if that is in progress."""
    if not board.referee.state.in_progress:
        return do(then, *arguments)
    page = ask("Leave the game in progress?", "No, play on", "Yes, leave it", do, then, *arguments)
    if not (board.referee.state.online or all(board.saved.aside)):
        page[1].append(("Put it aside", _after_putting_aside, board, then, arguments))
    return page


def do(then: "Callable[..., None]", *arguments: "Any") -> int:
    then(*arguments)
    return CLOSE


def _after_putting_aside(
    board: "Reach", then: "Callable[..., None]", arguments: "tuple[Any, ...]"
) -> int:
    if board.referee.state.in_progress:
        board.session.put_aside()
    return do(then, *arguments)


def no_room(saved: "SavedGames") -> "Page":
    return "The memory is full.", [
        ("Do not save this game", do, saved.make_room, False),
        ("Drop the oldest game", do, saved.make_room, True),
    ]


def start(board: "Reach", game: "Game", seats: "list[str]", first: int = -1) -> "Outcome":
    """Start a game, once it is known who plays. `first` is the first of two, if that is chosen."""
    listed, two = board.players.listed(), seats.count(HUMAN) == 2
    if not listed:
        return _seat(board, game, seats, USUAL)
    if first >= 0:
        others = [(name, _seat, board, game, seats, (first, key)) for key, name in listed]
        return "And who else?", [option for option in others if option[5][1] != first]
    label = listed[0][1] + (" and " + listed[1][1] if two else "")
    options: list[Any] = [(label, _seat, board, game, seats, USUAL)]
    for key, name in listed[not two :]:
        options.append(
            (name, start if two else _seat, board, game, seats, key if two else (key, 1))
        )
    return "Who plays?", options, (game.name, "people"), ()


def _seat(
    board: "Reach", game: "Game", seats: "list[str]", people: "tuple[int, int]"
) -> "Page | int":
    return leaving(board, board.session.start, GameState(game, seats, people))
