"""A family's games as each part of the world gets rougher, out past where the board breaks."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

from fourfold.errors import FourfoldError
from fourfold.resources import hardware
from tests.soak.family import FAULTS, Family, World

# Each row's label, and the values tried.
ROWS = {
    "noise": ("one scan's noise, µT", (11, 60, 100, 140)),
    "magnets": ("all magnets, of nominal", (0.4, 0.55, 0.7, 1.2)),
    "all_zeros": ("every zero moved while off, µT", (300, 2000, 6000)),
    "one_zero": ("one zero moved while off, µT", (300, 450, 600)),
    "passing": ("a passing magnet, µT", (200, 400, 800)),
    "high": ("a tube that rests high, mm", (1, 2, 3, 4)),
}
PICTURE = Path(__file__).parents[1] / "docs/pictures/world.png"


def on_one_board(row: str, value: float, seed: int) -> Counter[str]:
    family = Family(seed, World(**{row: value}), habits=False)
    try:
        return family.play("quest", "any4")
    except (AssertionError, FourfoldError):  # the board could not be played at all
        return family.counts + Counter(stuck=1)


def shares(counts: Counter[str]) -> tuple[int, int, int]:
    """The games that went wrong or stuck, the needless stops, and all the moves that were tried."""
    spoiled = sum(counts[fault] for fault in FAULTS)
    return spoiled, counts["needless stops"], counts["moves"] + spoiled


def plot(results: dict[str, dict[float, Counter[str]]], path: Path) -> None:
    figure = Figure(figsize=(9, 5.2), dpi=110, layout="constrained")
    figure.suptitle("Moves that went badly, % (simulated). The board must stand the shaded part")
    lines = (("wrong or stuck", "s-C3"), ("a needless stop", "o--C0"))
    for axes, (row, points) in zip(figure.subplots(2, 3).flat, results.items(), strict=True):
        counted = [shares(counts) for counts in points.values()]
        axes.axvspan(*hardware()["world"][row], color="0.92")
        for index, (name, style) in enumerate(lines):
            axes.plot(list(points), [100 * c[index] / c[2] for c in counted], style, label=name)
        axes.set_yscale("symlog", linthresh=1)
        axes.set_yticks([0, 1, 10, 100], ["0", "1", "10", "100"])
        axes.set(xlabel=ROWS[row][0], ylim=(-0.1, 130))
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False, loc="upper left")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=6, help="at each point, for two games each")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--picture", type=Path, default=PICTURE)
    args = parser.parse_args()
    print("Simulated, through the pins, with rough parts and no habits:")
    results: dict[str, dict[float, Counter[str]]] = {row: {} for row in ROWS}
    seeds = range(args.first_seed, args.first_seed + args.boards)
    with ProcessPoolExecutor() as pool:
        for row, (_, values) in ROWS.items():
            for value in values:
                boards = pool.map(on_one_board, [row] * len(seeds), [value] * len(seeds), seeds)
                results[row][value] = counts = sum(boards, Counter())
                print(f"{row:10}{value:6}: {dict(counts)}", flush=True)
    plot(results, args.picture)


if __name__ == "__main__":
    main()
