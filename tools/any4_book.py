"""Proves the opening book and writes it into the package: `make book`."""

import argparse
import time
from functools import partial

from tqdm import tqdm

from fourfold.engines.any4 import book, symmetry
from fourfold.engines.any4.position import Position, members
from fourfold.engines.any4.solver import OPENING, Solver, best_score
from fourfold.engines.budget import Budget
from fourfold_games.any4 import Any4

LEVELS = ("medium", "expert")  # one for each rule set


def openings(group_count: int, pieces: int = OPENING) -> list[dict[int, Position]]:
    """For each count of pieces up to `pieces`, one board for each symmetry key."""
    start = Position.start(group_count)
    layers = [{symmetry.key(start): start}]
    for _ in range(pieces):
        boards = (
            position.after(piece, cell)
            for position in layers[-1].values()
            for piece in members(position.left)
            for cell in members(position.empty)
            if not position.wins(piece, cell)
        )
        layers.append({symmetry.key(board): board for board in boards})
    return layers


def backed_up(position: Position, scores: dict[int, int]) -> int:
    """A board's score from those of the boards with one piece more. Unless it is a win, it needs
    only their wins."""
    return max(
        (
            -max(
                scores.get(symmetry.key(position.after(piece, cell)), 0)
                for cell in members(position.empty)
            )
            for piece in members(position.safe)
        ),
        default=-position.empties,
    )


class WinFinder:
    """Tells whether the player who must offer can win, for many boards with as many pieces.

    No offer wins if each has a placement that holds. The board after that placement can be reached
    with any of its pieces placed last, so one proof answers an offer on each of those boards.
    """

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._answered: set[int] = set()

    def can_win(self, position: Position) -> bool:
        return any(self._wins(position, offer) for offer in members(position.safe))

    def _wins(self, position: Position, offer: int) -> bool:
        if symmetry.offer_key(position, offer) in self._answered:
            return False
        if self._solver.searched(position, 1 << offer, 1):
            return True
        cell = self._solver.last_cell
        if position.empty >> cell & 1:
            held = position.after(offer, cell)
            if held.safe and self._solver.searched(held, held.safe, 0):
                self._answered.update(symmetry.offer_keys_before(held))
        return False


def proved(layers: list[dict[int, Position]], solver: Solver) -> dict[int, int]:
    """The book's scores, from the last layer of boards back to the first."""
    scores: dict[int, int] = {}
    for placed, layer in reversed(list(enumerate(layers))):
        finder = WinFinder(solver)
        for key in tqdm(sorted(layer), desc=f"{placed} pieces", unit=" boards", mininterval=5):
            position = layer[key]
            if placed >= OPENING - 1 and finder.can_win(position):
                quickest = partial(solver.searched, position, position.safe)
                scores[key] = best_score(quickest, position.empties)
            elif placed < OPENING:
                scores[key] = backed_up(position, scores)
    return {key: score for key, score in scores.items() if score}


def main() -> None:
    parser = argparse.ArgumentParser(description="Prove and write the Any4 opening book.")
    parser.add_argument("level", choices=LEVELS, help="the rules")
    level = parser.parse_args().level
    group_count = len(Any4(level).groups)
    layers, budget = openings(group_count), Budget()
    scores = proved(layers, Solver(budget))
    book.path_of(group_count).write_text(book.dumps(scores), encoding="ascii")
    print(
        f"{level}: {sum(map(len, layers))} boards, {len(scores)} in the book,"
        f" {budget.nodes} nodes, {time.process_time():.0f} s of CPU"
    )


if __name__ == "__main__":
    main()
