"""The known answers in `vectors/`."""

import json
from pathlib import Path

from fourfold_games.catalog import described

VECTORS = Path(__file__).parent / "vectors"


def rows(name):
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]


def game_of(name, row):
    game = described(name, row)
    for token in row["moves"].split():
        game.play_token(token)
    return game
