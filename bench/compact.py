"""Times the board's engines on desktop MicroPython, and estimates the times on a Pico 2."""

import argparse
import random
from collections import Counter

from fourfold.engines import any4
from fourfold.engines.budget import Budget
from fourfold.virtual.runtime.costs import PICO_SLOWER
from fourfold_games import compact
from fourfold_games.any4 import PLACE, Any4
from fourfold_games.catalog import replayed
from fourfold_games.quest import LEVELS, LINE_SETS
from tests.compact.plain import quiet_any4, random_quest
from tests.compact.strategy import boards_turns
from tests.compact.timing import on_micropython

BUDGET_MS = 2000
RUNS = 5
ENDLESS = 20_000  # slices
RULES = ("medium", "expert")


def pico_ms(report: dict[str, list[int]]) -> list[float]:
    return [us * PICO_SLOWER / 1000 for us in report["us"]]


def spread(values: list[float], digits: int = 0) -> str:
    values = sorted(values)
    marks = (("median", 0.5), ("90%", 0.9), ("99%", 0.99), ("worst", 1))
    return ", ".join(
        f"{name} {values[int(at * (len(values) - 1))]:.{digits}f}" for name, at in marks
    )


def any4_exact(count: int) -> None:
    print("Any4: ms until the search is exact, over offers and placements")
    for level in RULES:
        for placed in (10, 9, 8):
            each = count if placed > 8 else count // 4
            games = [quiet_any4(level, 2 * placed + n % 2, n) for n in range(each)]
            times = [sum(pico_ms(report)) for report in on_micropython(games, RUNS, ENDLESS)]
            inside = sum(time <= BUDGET_MS for time in times)
            print(f"  {level}, {placed} placed: {spread(times)}; {inside} of {each} within 2 s")


def slice_count(game: Any4) -> int:
    search, count = compact.search(game, "expert", 0), 1
    while not search.step():
        count += 1
    return count


def altered(game: Any4, dice: random.Random) -> Any4 | None:
    """The game with two pieces or two cells exchanged, unless that ends it."""
    first, second = dice.sample(dice.choice((range(PLACE), range(PLACE, PLACE + 16))), 2)
    twin = replayed(game, 0)
    assert isinstance(twin, Any4)
    for move in game.moves:
        twin.play({first: second, second: first}.get(move, move))
        if twin.over:
            return None
    return twin


def any4_hardest(steps: int) -> None:
    print(f"Any4: ms for the hardest offer found in {steps} steps of hill climbing")
    dice = random.Random(0)
    for level in RULES:
        for placed in (10, 9):
            game = max((quiet_any4(level, 2 * placed, n) for n in range(50)), key=slice_count)
            most = slice_count(game)
            for _ in range(steps):
                if (twin := altered(game, dice)) and (count := slice_count(twin)) >= most:
                    game, most = twin, count
            (report,) = on_micropython([game], RUNS, ENDLESS)
            print(f"  {level}, {placed} placed: {sum(pico_ms(report)):.0f}")


def slices() -> None:
    print("Slices: ms each, over whole games")
    games = {f"Any4 {r}": [quiet_any4(r, n % 26, n) for n in range(78)] for r in RULES}
    for level in LEVELS:
        games[f"Quest {level}"] = [
            random_quest(level, LINE_SETS[n % 3], n % 32, n) for n in range(96)
        ]
    for name, positions in games.items():
        reports = on_micropython(positions, RUNS, BUDGET_MS // compact.SLICE_MS)
        times = [ms for report in reports for ms in pico_ms(report)]
        print(
            f"  {name}: mean {sum(times) / len(times):.1f}, {spread(times, 1)};",
            f"start {max(pico_ms(report)[0] for report in reports):.1f};",
            f"sound within {max(sum(pico_ms(r)[: r['sound'] + 1]) for r in reports):.0f};",
            f"heap {max(report['heap'] for report in reports)} bytes",
        )


def strategy(count: int) -> None:
    print(f"Any4's stored strategy: each move of {count} games as each player")
    for level in RULES:
        games = [game for n in range(2 * count) for game in boards_turns(level, 1 + n % 2, n)[0]]
        reports = on_micropython(games, RUNS, ENDLESS, stored=True)
        print(
            f"  {level}, {len(games)} moves:",
            f"ms a move {spread([sum(pico_ms(r)) for r in reports])};",
            f"ms a slice {spread([ms for r in reports for ms in pico_ms(r)], 1)};",
            f"at most {max(len(r['us']) - 1 for r in reports)} slices",
        )


def against_the_host(count: int) -> None:
    print(f"Any4: the board's strength 8 against the host's, {count} games as each player")

    def expert(game: Any4, dice: random.Random) -> int:
        return any4.choose(game, "expert", Budget(nodes=1_000_000), dice.getrandbits(20))

    for level in RULES:
        for seat in (1, 2):
            results = Counter(boards_turns(level, seat, n, expert)[1].result for n in range(count))
            print(f"  {level}, as player {seat}: {dict(results)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000, help="in each row of Any4's times")
    args = parser.parse_args()
    any4_exact(args.positions)
    any4_hardest(args.positions)
    slices()
    strategy(args.positions // 10)
    against_the_host(args.positions // 25)


if __name__ == "__main__":
    main()
