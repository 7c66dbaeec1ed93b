"""The menu's pages. Each function is a page, or what choosing an option does."""

from fourfold_board import FIRMWARE, card_pages
from fourfold_board._asking import ask, start
from fourfold_board.match import COMPUTER, HUMAN, NOTHING
from fourfold_board.menu import CLOSE, STAY
from fourfold_board.settings import SETTINGS
from fourfold_games import catalog
from fourfold_games.any4 import LEVELS as ANY4_LEVELS
from fourfold_games.quest import LEVELS as QUEST_LEVELS
from fourfold_games.quest import LINE_SETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fourfold_board.board import Board
    from fourfold_board.menu import Option, Page

_SEATS = (
    ("Computer", (HUMAN, COMPUTER)),
    ("Computer starts", (COMPUTER, HUMAN)),
    ("Two people", (HUMAN, HUMAN)),
)
_SETUP = (
    ("Self-test", "selftest"),
    ("Calibrate", "calibrate"),
    ("Enrol the pieces", "enrol"),
    ("Replace a tag", "replace"),
)


def _label(word: str) -> str:
    return word[0].upper() + word[1:]


def top(board: "Board") -> "Page":
    sitting = board.sitting
    options: list[Option] = []
    if sitting.referee.can_undo:
        options.append(("Undo", _undo, board))
    if not sitting.match.online:
        options.append(("Play Again", _again, board))
    options += [
        ("New game", games, board),
        ("Settings", _settings, board),
        ("Status", _status, board),
        ("Set up", _setup, board),
    ]
    if sitting.referee.can_correct:
        options.append(("Correct the last move", _ask_correct, board))
    if sitting.referee.way_back or sitting.match.open != NOTHING:
        options.append(("The table is right", _vouch, board))
    return "Menu", options


def games(board: "Board") -> "Page":
    return "New game", [
        ("Any4", any4, board),
        ("Quest", _quest, board),
        ("Cards", card_pages.top, board),
    ]


def any4(board: "Board") -> "Page":
    return "Any4", [(_label(level), _seats, board, "any4", level, None) for level in ANY4_LEVELS]


def _quest(board: "Board") -> "Page":
    return "Quest", [(_label(level), _lines, board, level) for level in QUEST_LEVELS]


def _lines(board: "Board", level: str) -> "Page":
    return "Lines", [(_label(lines), _seats, board, "quest", level, lines) for lines in LINE_SETS]


def _seats(board: "Board", game: str, level: str, lines: "str | None") -> "Page":
    # Against the computer, Any4's person is player 1.
    choices = (_SEATS[0], _SEATS[2]) if game == "any4" else _SEATS
    return "Against", [(text, _start, board, game, level, lines, seats) for text, seats in choices]


def _start(
    board: "Board", game: str, level: str, lines: "str | None", seats: "tuple[str, str]"
) -> "Page | int":
    return start(board.sitting, catalog.new_game(game, level, lines), list(seats))


def _undo(board: "Board") -> int:
    if board.sitting.referee.can_undo:
        board.sitting.undo()
    return CLOSE


def _again(board: "Board") -> "Page | int":
    match = board.sitting.match
    return start(board.sitting, catalog.replayed(match.game, 0), match.seats)


def _ask_correct(board: "Board") -> "Page":
    token = board.sitting.match.game.tokens[-1]
    text = f"Take back {token}? The game then counts as assisted: no ranking or best time."
    return ask(text, "No, it stands", "Yes, take it back", _correct, board)


def _correct(board: "Board") -> int:
    if board.sitting.referee.can_correct:
        board.sitting.correct()
    return CLOSE


def _vouch(board: "Board") -> int:
    board.sitting.referee.vouch()
    return CLOSE


def _settings(board: "Board") -> "Page":
    options: list[Option] = []
    for name, label, choices, _ in SETTINGS:
        value = board.sitting.settings[name]
        shown = ("off", "on")[value] if isinstance(value, bool) else value
        following = choices[(choices.index(value) + 1) % len(choices)]
        options.append((f"{label}: {shown}", _set, board, name, following))
    return "Settings", options


def _set(board: "Board", name: str, value: "Any") -> int:
    board.sitting.choose({name: value})
    return STAY


def _status(board: "Board") -> "Page":
    journal, match = board.sitting.journal, board.sitting.match
    facts = board.faults + [
        "Host: " + ("connected" if board.link.present else "none"),
        f"Moves: {len(match.game.moves)}",
        "Strength: " + match.strength,
        f"Warnings: {match.warnings[0]}, {match.warnings[1]}",
        f"Games waiting: {journal.backlog}",
        "Firmware " + FIRMWARE,
    ]
    return "Status", [(fact, _read, board, fact) for fact in facts]


def _read(board: "Board", fact: str) -> int:
    board.panel.notice(fact)
    return STAY


def _setup(board: "Board") -> "Page":
    return "Set up", [(label, _begin, board, name) for label, name in _SETUP]


def _begin(board: "Board", name: str) -> int:
    board.begin(name)
    return CLOSE
