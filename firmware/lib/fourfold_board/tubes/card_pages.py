"""The menu's pages for choosing a card: from the deck, dealt afresh, or the player's own."""

import random

from fourfold_board.game.state import HUMAN
from fourfold_board.storage.settings import NO_TIME
from fourfold_board.ui.asking import start
from fourfold_board.ui.menu import STAY
from fourfold_games import deck, grid
from fourfold_games.cards import Cards, parse_card
from fourfold_games.errors import RuleError
from fourfold_games.tubes import TUBES, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from fourfold_board.ui.asking import Outcome, Reach
    from fourfold_board.ui.menu import Option, Page, Topical


def top(board: "Reach") -> "Page":
    return "Cards", [
        ("Deck", _grades, board, _deck),
        ("A fresh card", _grades, board, _deal),
        ("Own card", _own, board, []),
    ]


def _grades(board: "Reach", then: "Callable[[Reach, int], Any]") -> "Page":
    return "Grade", [(f"Grade {grade}", then, board, grade) for grade in range(1, 6)]


def _deck(board: "Reach", grade: int) -> "Topical":
    options: list[Option] = []
    helps = []
    for index in range(deck.SIZE):
        if deck.grade(index) == grade:
            seconds = board.settings.seconds(index)
            time = f" {seconds}s" if 0 < seconds < NO_TIME else ""
            options.append((f"{index + 1} {deck.title(index)}{time}", _draw, board, index))
            helps.append("You have matched it." if seconds else "Not matched yet.")
    return f"Grade {grade}", options, None, helps


def _start(board: "Reach", pattern: bytes) -> "Outcome":
    return start(board, Cards(pattern), [HUMAN])


def _draw(board: "Reach", index: int) -> "Outcome":
    return _start(board, deck.pattern(index))


def _deal(board: "Reach", grade: int) -> "Outcome":
    return _start(board, deck.deal(random.getrandbits(24), grade))


def _own(board: "Reach", words: "list[str]") -> "Page":
    return f"Own card: {len(words)} tube" + "s" * (len(words) != 1), [
        ("Add a tube", _tubes, board, words),
        ("Start", _try, board, words, ""),
        ("Clear", _clear, words),
    ]


def _tubes(board: "Reach", words: "list[str]") -> "Page":
    return "Which tube?", [(describe(n), _cells, board, words, TUBES[n]) for n in range(8)]


def _cells(board: "Reach", words: "list[str]", tube: str) -> "Page":
    return "Which cell?", [(cell, _try, board, words, tube + cell) for cell in grid.CELLS]


def _try(board: "Reach", words: "list[str]", word: str) -> "Outcome":
    """Add a tube to the card or, with none, start it. A card that cannot be built is refused."""
    try:
        pattern = parse_card(" ".join(words + [word]))
    except RuleError as error:
        board.outputs.notice("Refused: " + str(error) + ".")
        return 2 if word else STAY
    if not word:
        return _start(board, pattern)
    words.append(word)
    return 2


def _clear(words: "list[str]") -> int:
    words.clear()
    return STAY
