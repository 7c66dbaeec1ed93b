"""How many games the board records with no question or complaint, as the hands get quicker."""

import argparse
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

from tests.link.engines import Careless
from tests.scene import Scene
from tests.soak.hasty import STATED, Hasty, Pins

SPEEDS = (0.5, 1, 1.5, 2, 3, 5, 10)  # times the stated pace
GAMES = {"any4": "Any4", "quest": "Quest", "cards": "cards"}
GAMES_A_BOARD = 5
PICTURE = Path(__file__).parents[1] / "docs/pictures/pace.png"


def on_one_board(speed: float, seed: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory() as folder,
        Scene(Path(folder), Careless(seed), seed=seed, rough=True) as scene,
    ):
        players = Hasty(Pins(scene), seed, STATED.times(speed))
        for _ in range(GAMES_A_BOARD):
            try:
                (game,) = players.play_many(1)
            except AssertionError as error:
                print(f"  at {speed} times, seed {seed}: {str(error)[:60]}")
                counts.update([players.options["game"], "wrong or stuck"])
                break
            counts.update([game.name] + [f"quiet {game.name}"] * (not players.troubled))
    return counts + Counter(again=players.counts["moves made again"], moves=players.counts["moves"])


def plot(results: dict[float, Counter[str]], path: Path) -> None:
    figure = Figure(figsize=(8, 3.8), dpi=110, layout="constrained")
    axes = figure.add_subplot(title="Games with no question or complaint (simulated)", ylabel="%")
    for (name, label), marker in zip(GAMES.items(), "os^", strict=True):
        shares = [100 * counts[f"quiet {name}"] / counts[name] for counts in results.values()]
        axes.plot(list(results), shares, marker=marker, label=label)
    paces = [STATED.times(speed) for speed in results]
    labels = ["\n".join(f"{ms:.0f}" for ms in pace) for pace in paces]
    axes.set(xscale="log", ylim=(-3, 103))
    axes.set_xticks(list(results), labels)
    axes.set_xticks([], minor=True)
    axes.set_xlabel("ms on the pad; from a landing to the next action; from a turn to a landing")
    axes.axvline(1, color="gray", linestyle=":", label="the stated pace")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=10, help="at each pace")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--picture", type=Path, default=PICTURE)
    args = parser.parse_args()
    print("Simulated, through the pins, with rough parts. Games with no question or complaint:")
    results, seeds = {}, range(args.first_seed, args.first_seed + args.boards)
    with ProcessPoolExecutor() as pool:
        for speed in SPEEDS:
            boards = pool.map(on_one_board, [speed] * len(seeds), seeds)
            results[speed] = counts = sum(boards, Counter())
            shares = [
                f"{GAMES[name]} {counts[f'quiet {name}']} of {counts[name]}" for name in GAMES
            ]
            print(
                f"{speed:5} times the pace: {', '.join(shares)}; {counts['again']} of "
                f"{counts['moves']} moves made again; {counts['wrong or stuck']} wrong or stuck",
                flush=True,
            )
    plot(results, args.picture)


if __name__ == "__main__":
    main()
