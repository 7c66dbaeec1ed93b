"""What must happen next for the board and a match to agree. No I/O."""

from enum import Enum, auto

from fourfold.messages import State
from fourfold.online.match_view import MatchView
from fourfold_games.game import UNFINISHED


class Step(Enum):
    NONE = auto()
    SEND = auto()  # the board's moves go to the server
    ANSWER = auto()  # the opponent's next move goes to the board
    REOPEN = auto()  # the board is set up again, as the server has it
    END = auto()  # the board is told a result that the moves do not reach
    LEAVE = auto()  # the match was called off


def next_step(state: State, match: MatchView, known: list[str]) -> Step:
    """`state` is of a board that holds `match`; `known` is its moves, with ours on their way."""
    table = state["moves"].split()
    if match.status == "cancelled":
        return Step.LEAVE
    if match.termination:
        return Step.END if state["result"] == UNFINISHED else Step.NONE
    if state.get("termination"):  # only the server may end a match
        return Step.REOPEN
    if table == known:
        return Step.NONE
    if table == known[: len(table)] and not match.mine(len(table)):
        return Step.NONE if state["ask"] is None else Step.ANSWER
    if table[: len(known)] == known and match.leads_by_our_moves_to(table):
        return Step.SEND
    return Step.REOPEN
