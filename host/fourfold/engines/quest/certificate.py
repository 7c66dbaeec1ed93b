"""Writes certificates, and plays by them. `certificates/check.py` gives their format."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fourfold_games.quest import Quest

FOLDER = Path(__file__).with_name("certificates")
_HEADING = "Fourfold certificate 1: Black wins Advanced Quest with lines:"


class Plan(NamedTuple):
    """Moves are a size and a cell, as in `1b3`. Plans are numbered from 1; 0 is to win at once."""

    move: str
    usual: int
    special: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, move: str, after: Mapping[str, int]) -> "Plan":
        usual = Counter(after.values()).most_common(1)[0][0]
        return cls(move, usual, tuple(sorted(pair for pair in after.items() if pair[1] != usual)))

    @classmethod
    def read(cls, row: str) -> "Plan":
        _, move, usual, *special = row.split()
        return cls(move, int(usual), tuple((pair[:3], int(pair[4:])) for pair in special))


def path_of(lines: str) -> Path:
    return FOLDER / f"advanced-{lines}.txt"


def dumps(lines: str, plans: list[Plan]) -> str:
    rows = [
        " ".join([f"{number}: {move} {usual}", *(f"{reply}={plan}" for reply, plan in special)])
        for number, (move, usual, special) in enumerate(plans, 1)
    ]
    return "\n".join([f"{_HEADING} {lines}", *rows, ""])


@cache
def _rows(lines: str) -> list[str]:
    path = path_of(lines)
    return path.read_text("ascii").splitlines() if path.exists() else []


def planned_move(game: Quest) -> int | None:
    """Black's move, if Black has kept to the certificate so far. A win at once must come first."""
    rows = _rows(game.lines) if game.level == "advanced" and len(game.moves) % 2 == 0 else []
    replay, number = Quest(game.level, game.lines), len(rows) - 1
    while number > 0:
        plan, played = Plan.read(rows[number]), len(replay.moves)
        move = replay.parse(f"{plan.move}/{'AC'[played // 2 % 2]}+")
        if played == len(game.moves):
            return move
        if move != game.moves[played]:
            break
        replay.play(move)
        replay.play(reply := game.moves[played + 1])
        number = dict(plan.special).get(game.token(reply)[:3], plan.usual)
    return None
