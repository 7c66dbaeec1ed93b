"""How importing, listing and opening games grow with the library: `python -m bench.library`."""

import argparse
import io
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from fourfold.cli.tables import table
from fourfold.library.entries import Filter
from fourfold.library.importing import Import
from fourfold.library.library import Library
from fourfold.records import Record
from fourfold.records.record import from_game
from fourfold.records.writer import record_text
from fourfold_games.catalog import new_game

STAGES = 10
DIFFERENT_GAMES = 500


def _games() -> list[Record]:
    """Whole games by chance, half Any4 and half Quest."""
    dice, records = random.Random(1), []
    for number in range(DIFFERENT_GAMES):
        game = new_game(("any4", "quest")[number % 2])
        while not game.over:
            game.play(dice.choice(game.legal()))
        tags = {"Date": f"2026-{number % 12 + 1:02}-01", "Player1": "Ada", "Player2": "Computer"}
        records.append(from_game(game, tags))
    return records


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _looks(folder: Path, library: Library) -> dict[str, float]:
    """The least of five times for each thing that a person waits for, in ms."""
    middle, nobody = library.count() // 2, Filter(player="nobody")
    works = {
        "open the library": lambda: Library(folder).close(),
        "list the newest 50": library.latest,
        "list 50 from the middle": lambda: library.latest(before=middle),
        "count the games": library.count,
        "search every name in vain": lambda: library.latest(nobody),
        "open and replay one game": lambda: library.entry(middle).record.replay(),
    }
    return {name: 1000 * min(_seconds(work) for _ in range(5)) for name, work in works.items()}


def main(count: int = 100_000) -> None:
    games, step = _games(), count // STAGES
    imports, looks = [], []
    with tempfile.TemporaryDirectory() as name, Library(name) as library:
        for start in range(0, step * STAGES, step):
            text = "".join(
                record_text(games[n % len(games)].retagged({"Round": str(n)}))
                for n in range(start, start + step)
            )
            stream = io.BytesIO(text.encode())
            imports.append(_seconds(Import(library, stream).finish))
            looks.append(_looks(Path(name), library))
        total = library.count()
        size = sum(path.stat().st_size for path in Path(name).iterdir())
    rows = [("import, per game", *(1000 * imports[n] / step for n in (0, -1)))]
    rows += [(work, looks[0][work], looks[-1][work]) for work in looks[0]]
    heading = ("ms of processor time", f"{step:,} games", f"{total:,} games", "ratio")
    print(table([heading, *((w, f"{a:.3f}", f"{b:.3f}", f"{b / a:.2f}") for w, a, b in rows)]))
    print(f"{total:,} games: {sum(imports):.0f} s to import, {size / 1e6:.0f} MB on disk")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    main(parser.parse_args().games)
