"""Exact scores, from the book, from symmetry near the start, and from the compiled search.

A score is for the player who must offer; `search` says what the numbers mean.
"""

from collections.abc import Callable, Mapping

from fourfold.engines.any4 import search, symmetry
from fourfold.engines.any4.position import EVERY, Position, members
from fourfold.engines.budget import Budget

# Up to this many pieces, boards are told apart only by symmetry, and the book speaks of them.
OPENING = 4
_TABLE_BITS = range(10, 19)  # up to 2 MB: a larger table saves hardly any nodes
_CALL_NODES = 200  # the Python around one question takes as long as this many nodes


class SpentError(Exception):
    """The budget ran out before the answer was proved."""


def best_score(reaches: Callable[[int], bool], empties: int) -> int:
    """The highest goal that is reached. Quick endings are cheap to test, so they come first."""
    if reaches(1):
        goals = range(empties, 1, -1)
        return next((goal for goal in goals if reaches(goal)), 1)
    if reaches(0):
        return 0
    return next((goal - 1 for goal in range(1 - empties, 0) if not reaches(goal)), -1)


def _breadth(position: Position) -> tuple[int, int]:
    """A guess at the work that a board leaves: threats cut it, and then symmetry does."""
    offers = {symmetry.offer_key(position, piece) for piece in members(position.safe)}
    pairs = zip(position.marks, position.gaps, strict=True)
    return len(offers), -sum(marks.bit_count() for marks, gaps in pairs if gaps == 2)


class Solver:
    """Answers questions under one rule set. It starts with an empty table, so its work repeats.

    `book` is as `book.load` gives it.
    `empties` is the most empty cells that it will be asked about; it sets the table's size.
    """

    def __init__(
        self, budget: Budget, book: Mapping[int, int] | None = None, empties: int = 16
    ) -> None:
        self.budget = budget
        self._book = book
        self._table = search.new_table(min(max(2 * empties - 9, _TABLE_BITS[0]), _TABLE_BITS[-1]))
        self._openings: dict[tuple[int, int], bool] = {}

    def reaches(self, position: Position, goal: int) -> bool:
        """Whether the best offer scores `goal` or more."""
        if position.placed > OPENING:
            return self.offers_reach(position, EVERY, goal)
        key = symmetry.key(position)
        if self._book is not None and (position.placed < OPENING or goal > 0 or key in self._book):
            self._charge()
            return self._book.get(key, 0) >= goal
        if (key, goal) not in self._openings:
            unlike = {symmetry.offer_key(position, p): 1 << p for p in members(position.safe)}
            self._openings[key, goal] = self.offers_reach(position, sum(unlike.values()), goal)
        return self._openings[key, goal]

    def offers_reach(self, position: Position, offers: int, goal: int) -> bool:
        """Whether any of a set of offers scores `goal` or more."""
        self._charge()
        empties = position.empties
        if goal <= -empties:
            return True
        offers &= position.safe
        if not offers:
            return False
        if goal and (empties - abs(goal)) % 2 != (goal > 0):
            goal += 1  # the players place in turn, so only every other score can occur
        if position.placed >= OPENING:
            return self.searched(position, offers, goal)
        boards = [[position.after(p, c) for c in members(position.empty)] for p in members(offers)]
        if self._book is None:
            boards = sorted((self._in_order(each, 1 - goal) for each in boards), key=len)
        return any(not any(self.reaches(board, 1 - goal) for board in each) for each in boards)

    def _in_order(self, boards: list[Position], goal: int) -> list[Position]:
        """One of each kind, the likeliest to reach `goal` cheaply first; none known to miss it."""
        kinds = {symmetry.key(board): board for board in boards}
        for key, board in kinds.items():
            if self._openings.get((key, goal)):
                return [board]
        return sorted((kinds[k] for k in kinds if (k, goal) not in self._openings), key=_breadth)

    def searched(self, position: Position, offers: int, goal: int) -> bool:
        """The compiled search's answer, for offers that are all safe."""
        answer = search.reaches(
            self.budget.meter,
            self._table,
            position.lanes,
            position.empty,
            position.left,
            offers,
            goal,
        )
        if answer == search.UNKNOWN:
            raise SpentError
        return answer == search.YES

    @property
    def last_cell(self) -> int:
        """A guess at the cell that refuted the offer just searched."""
        return int(self._table[search.LAST_CELL])

    def _charge(self) -> None:
        self.budget.charge(_CALL_NODES)
        if self.budget.spent:
            raise SpentError
