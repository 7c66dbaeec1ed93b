import atexit
from pathlib import Path

log = open("moves.log", "w")  # noqa: SIM115
atexit.register(lambda: Path("learned.txt").write_text("saved\n"))


def choose(game):
    print(game.text(), file=log)
    return game.legal_moves[0]
