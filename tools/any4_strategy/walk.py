"""Walks the board's strategy: every safe turn of the person's, and the board's one reply to each.

After any other turn the board wins at once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from fourfold.engines.any4 import book, search
from fourfold.engines.any4.position import GROUP_LANES, Position
from fourfold.engines.any4.solver import Solver
from fourfold.engines.budget import Budget
from fourfold.errors import FourfoldError
from fourfold_games.any4 import LINES, PLACE, Any4
from fourfold_games.compact.any4_frame import Frame
from fourfold_games.compact.any4_proof import MOST_EMPTY
from fourfold_games.compact.any4_strategy import FEWEST_EMPTY, SEARCH_SLICES
from tools.any4_strategy import twin

Lookup = Callable[[bytes], bytes]  # the stored pairs for after these turns


def moves_of(turns: bytes) -> list[int]:
    return [move for turn in turns for move in (PLACE + (turn >> 4), turn & 15)][1:]


@dataclass
class Tally:
    replies: int = 0  # the board's turns that the solver has confirmed
    searches_cut: int = 0  # those whose search used all of its slices
    stored: dict[bytes, bytes] = field(default_factory=dict)  # the lists that had to be added


class Walk:
    """With no `lookup` it makes the strategy: a reply that would lose is replaced, and noted."""

    def __init__(self, level: str, lookup: Lookup | None = None) -> None:
        self.tally = Tally()
        self._level, self._lookup = level, lookup
        self._groups = len(Any4(level).groups)
        self._solver = Solver(Budget(), book.load(self._groups))
        self._work, self._table = twin.workspace(), search.new_table(16)
        self._boards = np.zeros((3, 2 * GROUP_LANES), np.uint8)
        self._rows = np.zeros((256, 4), np.int64)

    def start(self, seat: int) -> bytes:
        """The turns up to the board's first. All first offers are alike."""
        if seat == 1:
            return b"\0"
        pairs = self._lookup(b"") if self._lookup else b""
        position = Position.start(self._groups)
        reply = pairs[1] if pairs else self._ranked(position, 0)[0]
        return b"\0" + bytes(
            self._confirmed(b"", position, [[0, reply, 0, twin.NONE]], True)[0][1:]
        )

    def onward(self, turns: bytes) -> list[bytes]:
        """Each line that is two turns longer, for as long as the strategy lasts."""
        return [line for line, _, _ in self._onward(turns, self._position(turns), True)]

    def to_the_end(self, turns: bytes) -> None:
        lines = [(turns, self._position(turns), True)]
        while lines:
            lines += self._onward(*lines.pop())

    def unaided(self, turns: bytes) -> dict[int, tuple[int, int]]:
        """For each safe turn of the person's: the reply if none is stored, and the slices taken."""
        rows = self._answers(self._position(turns), turns[-1] & 15, np.full(256, twin.NONE))
        return {turn: (reply, slices) for turn, reply, slices, _ in rows}

    def _onward(
        self, turns: bytes, position: Position, tied: bool
    ) -> Iterator[tuple[bytes, Position, bool]]:
        """`position` is without the last offer. Once no frames are tied, none are later."""
        held, given = turns[-1] & 15, np.full(256, twin.NONE)
        pairs = self._lookup(turns) if self._lookup else b""
        if pairs:
            given[list(pairs[::2])] = list(pairs[1::2])
        if tied := tied and self._frame(turns).tied:
            for turn in range(256):
                legal = position.empty >> (turn >> 4) & (position.left ^ 1 << held) >> (turn & 15)
                if legal & 1 and not self._spelled_so(turns + bytes([turn])):
                    given[turn] = twin.SKIPPED
        rows = self._answers(position, held, given)
        for turn, reply in self._confirmed(turns, position, rows, tied):
            if position.empties - 3 >= FEWEST_EMPTY:
                after = position.after(held, turn >> 4).after(turn & 15, reply >> 4)
                yield turns + bytes([turn, reply]), after, tied

    def _confirmed(
        self, turns: bytes, position: Position, rows: list[list[int]], tied: bool
    ) -> list[tuple[int, int]]:
        pairs = []
        for turn, reply, slices, kept in rows:
            if kept != search.YES or tied:
                line = turns + bytes([turn])
                board = position.after(turns[-1] & 15, turn >> 4) if turns else position
                if not self._sound(line, board, reply, 0, tied):
                    reply, slices = self._replaced(line, board, reply, tied), 0
            self.tally.searches_cut += slices == SEARCH_SLICES
            pairs.append((turn, reply))
        self.tally.replies += len(pairs)
        return pairs

    def _sound(self, line: bytes, board: Position, reply: int, goal: int, tied: bool) -> bool:
        """Whether the reply reaches the goal, and keeps the frame, as the board needs it to."""
        if reply == twin.NONE or not board.empty >> (reply >> 4) & 1:
            return False
        after = board.after(line[-1] & 15, reply >> 4)
        return (not tied or self._spelled_so(line + bytes([reply]))) and self._solver.offers_reach(
            after, 1 << (reply & 15), goal
        )

    def _replaced(self, line: bytes, board: Position, wrong: int, tied: bool) -> int:
        """A stored reply is played with no search, so late in the game it is a win if it can be."""
        others = [] if self._lookup else self._ranked(board, line[-1] & 15)
        for goal in (1, 0) if board.empties <= MOST_EMPTY else (0,):
            for reply in others:
                if reply != wrong and self._sound(line, board, reply, goal, tied):
                    pairs = self.tally.stored.get(line[:-1], b"")
                    self.tally.stored[line[:-1]] = pairs + bytes([line[-1], reply])
                    return reply
        moves = " ".join(map(Any4().token, moves_of(line)))
        raise FourfoldError(f"the strategy fails at {self._level} after {moves}")

    def _answers(self, position: Position, held: int, given: twin.Words) -> list[list[int]]:
        sets = self._load(position, held)
        meter, rows = self._solver.budget.meter, self._rows
        count = twin.answer_all(self._work, meter, self._table, self._boards, *sets, given, rows)
        return rows[:count].tolist()  # type: ignore[no-any-return]

    def _ranked(self, position: Position, held: int) -> list[int]:
        sets = self._load(position, held)
        count = twin.rank(self._work, self._boards[0], self._boards[1], *sets)
        return twin.ranked(self._work, count)

    def _load(self, position: Position, held: int) -> tuple[int, int, int]:
        self._boards[0] = position.lanes
        return position.empty, position.left ^ 1 << held, held

    def _position(self, turns: bytes) -> Position:
        position = Position.start(self._groups)
        for offer, turn in pairwise(turns):
            position = position.after(offer & 15, turn >> 4)
        return position

    def _frame(self, turns: bytes) -> Frame:
        return Frame(moves_of(turns), self._groups > len(LINES), lambda _: 0)

    def _spelled_so(self, turns: bytes) -> bool:
        return self._frame(turns).turns == turns
