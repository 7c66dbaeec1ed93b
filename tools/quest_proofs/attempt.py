"""Tries to prove a win for Black from the empty board. Each first move is one part of the work."""

from functools import partial
from pathlib import Path

from fourfold.engines.budget import Budget
from fourfold.engines.quest import layout
from fourfold.engines.quest.position import Position
from fourfold_games.quest import Quest
from fourfold_games.tubes import TURN, placed_cell, placed_tube
from tools.long_job import LongJob
from tools.quest_proofs import numbers

# The cells on which a lone tube differs. Turning the whole board changes nothing until the tiles
# must turn in order, and nor does a mirror while they may turn either way.
_CELLS = {"basic": (0, 1, 5), "intermediate": (0, 1, 4, 5), "advanced": range(16)}
_MOST_ENTRIES = 1 << 26  # 2 GB


def first_moves(game: Quest, position: Position) -> list[int]:
    """One of each kind. Sizes 4 and 3 are like 1 and 2, and without stairs all are alike."""
    return [
        move
        for move in position.distinct(position.safe)
        if placed_tube(move) < (2 if game.stairs else 1)
        and layout.carried(placed_cell(move), [move & TURN]) in _CELLS[game.level]
    ]


def _part(level: str, lines: str, nodes: int, opening: str) -> tuple[float, float]:
    game = Quest(level, lines)
    game.play_token(opening)
    known = numbers.memory(min(1 << (nodes // 32).bit_length() + 1, _MOST_ENTRIES))
    asked = (*layout.boards(game), 1, numbers.NEVER / 4, numbers.NEVER / 4)
    return numbers.search(layout.workspace(level, lines), known, Budget(nodes=nodes).meter, *asked)


def attempt(level: str, lines: str, nodes: int, only: list[str], cores: int | None) -> str:
    """Give each first move, or `only` these, so many nodes, and say what that has proved."""
    game = Quest(level, lines)
    openings = only or [game.token(m) for m in first_moves(game, Position(game, Budget(), 1))]
    job = LongJob(f"quest-{level}-{lines}-{nodes}", [Path(str(numbers.__file__))], cores)
    found = job.results(partial(_part, level, lines, nodes), openings)
    proved = [
        f"{opening} {'does not win' if wins else 'wins'}"
        for opening, (escapes, wins) in zip(openings, found, strict=True)
        if not (escapes and wins)
    ]
    return (
        f"{level} {lines}: {', '.join(proved) or 'nothing is proved'};"
        f" first moves tried: {len(openings)}; {job.seconds:.0f} s of CPU"
    )
