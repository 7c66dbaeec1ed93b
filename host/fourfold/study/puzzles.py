"""The puzzles, which `make puzzles` finds and proves."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from fourfold.library.entries import Entry
from fourfold.study.exercise import Exercise
from fourfold_games.catalog import kind_of

FILE = Path(__file__).with_name("puzzles.jsonl")


@cache
def puzzles() -> dict[str, Exercise]:
    """By name, such as `any4-2-7`: the game, the placements that it takes, and a number."""
    found: dict[str, Exercise] = {}
    for row in map(json.loads, FILE.read_text("utf-8").splitlines()):
        game, within = row["options"]["game"], row["within"]
        number = 1 + sum(name.startswith(f"{game}-{within}-") for name in found)
        name = f"{game}-{within}-{number}"
        title = f"{kind_of(game).title}, win in {within}, No. {number}"
        good = tuple(row["good"])
        found[name] = Exercise(name, title, row["options"], row["moves"], good, within=within)
    return found


def solved(entries: Iterable[Entry]) -> set[str]:
    """The names of the puzzles that are solved in these games."""
    by_start = {puzzle.moves: puzzle for puzzle in puzzles().values()}
    names = set()
    for record in (entry.record for entry in entries):
        setup = record.tags.get("Setup", "")
        start = record.moves.split()[: int(setup) if setup.isdecimal() else 0]
        puzzle = by_start.get(" ".join(start))
        same = puzzle and puzzle.options == record.options()
        if puzzle and same and puzzle.won_in_time(puzzle.position(record.moves)):
            names.add(puzzle.name)
    return names
