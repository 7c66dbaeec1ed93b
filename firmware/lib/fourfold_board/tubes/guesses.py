"""The moves that a doubtful turn may have been, for the board to ask about."""

from fourfold_board.sensing.events import cell_of
from fourfold_board.sensing.levels import UNKNOWN
from fourfold_games.tubes import make_turn, placement, tubes_in, turned_tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.tubes.history import Turns
    from fourfold_board.tubes.turn import Turn
    from fourfold_games.tubes import TubeGame

    Tubes = list[tuple[int, int]]  # each with its socket


def guesses(turns: "Turns", game: "TubeGame", home: "list[int]") -> "list[int]":
    """The legal moves that the oldest turn may have been, the likeliest first."""
    if not turns.turns or turns.lacking():
        return []
    found: list[int] = []
    for tubes in (_felt(turns), _hidden(turns, game)):
        placed = [placement(tube, cell_of(socket, home)) for tube, socket in tubes]
        for way in _ways(turns.turns[0], game):
            for one in placed:
                found += [] if one | way in found else [one | way]
    return [move for move in found if not game.refusal(move)]


def _felt(turns: "Turns") -> "Tubes":
    """The tubes that the oldest turn's readings point to."""
    turn, now = turns.turns[0], turns.now
    nearest, tubes = turns.levels.nearest, []
    for socket, before, after in turn.changes:
        if after == UNKNOWN and now[socket] != before:
            step = turn.steps.get(socket, 0)
            tubes += [(t, socket) for t in nearest(step) + nearest(-step or 1)]
        elif after != UNKNOWN:
            tubes += [(t, socket) for t in tubes_in(after & now[socket] & ~before)]
    if turn.unseen or not turn.changes:
        # A small tube hides in the difference between two sensors.
        for socket, step in turn.steps.items():
            tubes += [(t, socket) for t in nearest(step)[:2]]
    return tubes


def _hidden(turns: "Turns", game: "TubeGame") -> "Tubes":
    """Every tube of the player's, on each socket whose reading does not give the size."""
    turn, now = turns.turns[0], turns.now
    # Two tubes that came at once read as one, of any size.
    short = turn.unseen and len(turn.changes) < turn.quarters
    return [
        (tube, socket)
        for socket, before, _ in turn.changes
        if now[socket] != before and (turn.blurred or short or now[socket] == UNKNOWN)
        for tube in game.own_tubes()
    ]


def _ways(turn: "Turn", game: "TubeGame") -> "list[int]":
    """The turns, in a move's bits, that can have come first."""
    ways = [make_turn(tile, quarters) for tile, quarters in enumerate(turn.turned) if quarters & 1]
    if not turn.unseen:
        return ways
    # Several turns of one tile add up, and with two tubes to spare some may have cancelled.
    spare = len(turn.changes) - turn.quarters
    others = [way for way in game.turns() if way not in ways]
    return ways + [
        way
        for way in others
        if spare > 1
        or (turn.turned[turned_tile(way)] and (len(turn.changes) > 1 or len(others) < 4))
    ]
