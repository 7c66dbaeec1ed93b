"""Finds the puzzles in games between weak strengths, and proves each. It is seeded."""

import json
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from fourfold.engines.available import engine_for
from fourfold.engines.budget import Budget
from fourfold.engines.compact import boards_move
from fourfold.study.puzzles import FILE
from fourfold_games.catalog import new_game
from fourfold_games.game import Game
from fourfold_games.tubes import TURN

EACH = 10
# For each game: the longest win, and how many moves may have to be set up.
GRADES = {"any4": (4, range(11, 20, 2)), "quest": (3, range(7, 13))}


def proof(game: Game, longest: int) -> tuple[int, list[int]] | None:
    """In how few placements the player to place wins, if in `longest`, and every move that does."""
    for within in range(1, longest + 1):
        if good := engine_for(game.name).winning_moves(game, Budget(), within):
            return within, good
    return None


def _found(name: str) -> Iterator[dict[str, Any]]:
    longest, lengths = GRADES[name]
    left = dict.fromkeys(range(1, longest + 1), EACH)
    for seed in count():
        dice, game = Random(seed), new_game(name)
        length = dice.choice(lengths)
        while not game.over and len(game.moves) < length:
            game.play(boards_move(game, "4", dice.getrandbits(24)) or 0)
        wanted = max((within for within in left if left[within]), default=0)
        if not wanted:
            return
        within, good = (None if game.over else proof(game, wanted)) or (0, [])
        # One placement is the answer. In Quest, several turns may do after it.
        if left.get(within) and len({m & ~TURN if name == "quest" else m for m in good}) == 1:
            left[within] -= 1
            print(name, left, flush=True)
            options = {"game": name, **game.options()}
            tokens = sorted(map(game.token, good))
            yield {"options": options, "within": within, "moves": game.text(), "good": tokens}


def main() -> None:
    rows = [row for name in GRADES for row in _found(name)]
    rows.sort(key=lambda row: (row["options"]["game"], row["within"], len(row["moves"])))
    FILE.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    main()
