"""Each game's plug-in for the board.

The heap has no room for the code of both kinds of pieces. So a board compiles that of the game in
play, with its engine, and lets go of the other's when a new game changes the kind.
"""

import sys

from fourfold_games.game import NESTING, TAGGED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.play import Play
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.table import Table

# A module of the board's and its class. A game that is not named gets that of its kind of pieces.
_PLAYS = {
    "quest": "tubes.quest.QuestPlay",
    "cards": "tubes.cards.CardPlay",
    TAGGED: "any4.presenter.Any4Play",
    NESTING: "tubes.presenter.TubePlay",
}
# What only one kind needs: the modules whose names begin so.
_OWN = {
    TAGGED: ("fourfold_board.any4.", "fourfold_games.compact.any4"),
    NESTING: ("fourfold_board.tubes.", "fourfold_games.compact.quest"),
}


def _let_go(prefixes: "tuple[str, ...]") -> None:
    for name in list(sys.modules):
        if any([name.startswith(prefix) for prefix in prefixes]):
            package, last = name.rsplit(".", 1)
            # What is only deleted stays reachable on MicroPython.
            setattr(sys.modules[package], last, None)
            delattr(sys.modules[package], last)
            sys.modules[name] = sys
            del sys.modules[name]


def play_for(match: "GameState", table: "Table") -> "Play":
    game = match.game
    module, name = ("fourfold_board." + _PLAYS.get(game.name, _PLAYS[game.pieces])).rsplit(".", 1)
    if module not in sys.modules:
        if sys.implementation.name != "cpython":
            _let_go(_OWN[TAGGED if game.pieces == NESTING else NESTING])
        __import__(module)
    play: Play = getattr(sys.modules[module], name)(match, table)
    return play
