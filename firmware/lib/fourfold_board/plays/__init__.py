"""Each game's plug-in for the board.

The heap has no room for the code of both kinds of pieces. So a board compiles that of the game in
play, with its engine, and lets go of the other's when a new game changes the kind.
"""

import sys

from fourfold_games.game import NESTING, TAGGED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.match import Match
    from fourfold_board.plays.play import Play
    from fourfold_board.table import Table

_DESKTOP = sys.implementation.name == "cpython"
if _DESKTOP:
    from fourfold_board.plays.any4 import Any4Play as Any4Play
    from fourfold_board.plays.cards import CardPlay as CardPlay
    from fourfold_board.plays.quest import QuestPlay as QuestPlay

# A module here and its class. A game that is not named gets the plain one for its kind of pieces.
_PLAYS = {
    "quest": "quest.QuestPlay",
    "cards": "cards.CardPlay",
    TAGGED: "any4.Any4Play",
    NESTING: "tubes.TubePlay",
}
# What only one kind needs: the modules whose names have any of these in them.
_OWN = {
    TAGGED: "plays.any4 plays._any4 compact.any4 compact._any4 board._offers",
    NESTING: "plays.quest plays.cards plays.tubes plays._tube compact.quest board._turns",
}


def _let_go(parts: "list[str]") -> None:
    for name in list(sys.modules):
        if name.startswith("fourfold_") and any([part in name for part in parts]):
            package, last = name.rsplit(".", 1)
            # What is only deleted stays reachable on MicroPython.
            setattr(sys.modules[package], last, None)
            delattr(sys.modules[package], last)
            sys.modules[name] = sys
            del sys.modules[name]


def play_for(match: "Match", table: "Table") -> "Play":
    game = match.game
    module, name = _PLAYS.get(game.name, _PLAYS[game.pieces]).split(".")
    module = __name__ + "." + module
    if module not in sys.modules:
        if not _DESKTOP:
            _let_go(_OWN[TAGGED if game.pieces == NESTING else NESTING].split())
        __import__(module)
    play: Play = getattr(sys.modules[module], name)(match, table)
    return play
