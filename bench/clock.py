"""Checks the virtual clock's prices against desktop MicroPython, and how fast virtual time runs.

The clock is right if it charges each workload 150 times what MicroPython takes for it here. The
prices were set on one machine, so on another all the ratios move together; their spread does not.
"""

import subprocess
import time
from pathlib import Path
from statistics import geometric_mean

from fourfold.resources import firmware_folder
from fourfold.virtual import Hands, VirtualBoard, find_micropython
from fourfold.virtual.runtime.catalog import source_of
from fourfold.virtual.runtime.costs import PICO_SLOWER
from tests.virtual.program import running

TRIES = 30  # the least of these is taken, since the machine may be busy
SETUP = """
from fourfold_board.link import framing
from fourfold_board.sensing.calibration import Calibration
from fourfold_games import catalog, compact, deck
def played(name, moves):
    game = catalog.new_game(name)
    for token in moves.split():
        game.play_token(token)
    return game
def each_move(game):
    for move in game.legal()[:40]:
        game.play(move)
        game.undo()
def think(game):
    search = compact.search(game, "expert", 1)
    for _ in range(30):
        if search.step():
            break
ANY4, QUEST = "TLRH b2 SDQF c3 TDRF a2 SLQH d1 SLRF", "3b2/A+ 1c4/B- 2a1/D+ 4d1/C+"
any4, quest = played("any4", ANY4), played("quest", QUEST)
think(any4), think(quest)
calibration, levels = Calibration(), [0] * 16
fields = [10, 20, 30, 40, 4000, 900] * 4
state = {"key%d" % n: ["put K3 b2", n, None] for n in range(20)}
"""
WORKLOADS = {
    "Any4's rules": "for _ in range(10): each_move(any4)",
    "Quest's rules": "each_move(quest)",
    "reading moves": "for _ in range(10): played('quest', QUEST)",
    "Any4's engine": "think(any4)",
    "Quest's engine": "think(quest)",
    "dealing cards": "for n in range(10): deck.deal(n, 3)",
    "levels and angles": "for n in range(100): calibration.cell_levels(fields, levels); "
    "calibration.angle(n & 3, fields)",
    "the link's lines": "for _ in range(10): framing.decode(framing.encode('state', state))",
}
# Only MicroPython can compile these again and again. The virtual board imports them once.
COMPILED = ("fourfold_games.grid", "fourfold_games.tubes", "fourfold_games.quest")


def program(now_us: str, imports: str, tries: int) -> str:
    """Prints the least µs of `imports`, and then of each workload."""
    text = "import time, fourfold_games.game\n"
    for work in (imports, *WORKLOADS.values()):
        text += f"def timed():\n t = {now_us}\n {work}\n return {now_us} - t\n"
        text += f"print(min([timed() for _ in range({tries})]))\n"
        text += SETUP if work is imports else ""
    return text


def desktop_us() -> list[int]:
    sources = [Path(str(source_of(name))).read_text(encoding="utf-8") for name in COMPILED]
    text = program("time.ticks_us()", f"for s in {sources!r}: compile(s, 'x', 'exec')", TRIES)
    command = [str(find_micropython()), "-X", "heapsize=400K", "-c", text]
    place = {"MICROPYPATH": str(firmware_folder() / "lib")}
    runs = [subprocess.check_output(command, env=place).split() for _ in range(5)]
    return [min(map(int, times)) for times in zip(*runs, strict=True)]


def virtual_us() -> list[int]:
    text = program("time.monotonic_ns() // 1000", "import " + ", ".join(COMPILED), 1)
    with running(text) as board:
        board.run(600_000)
        return [int(us) for us in board.console.split()]


def speed() -> float:
    """Virtual seconds for each second of this process's CPU, in a game of Quest with no host."""
    with VirtualBoard() as board:
        hands = Hands(board)
        hands.do("new quest basic human")
        began_ms, began = board.now_ms, time.process_time()
        for cell in ("a1", "b2", "c3", "d4"):
            for tube in ("K1", "R2"):
                hands.do(f"put {tube} {cell}")
                hands.do("turn A +90")
        return (board.now_ms - began_ms) / 1000 / (time.process_time() - began)


def main() -> None:
    print(f"{'workload':20}{'desktop µs':>12}{'charged µs':>12}{f'ratio / {PICO_SLOWER}':>14}")
    ratios = []
    for name, real, charged in zip(
        ("compiling", *WORKLOADS), desktop_us(), virtual_us(), strict=True
    ):
        ratios.append(charged / real / PICO_SLOWER)
        print(f"{name:20}{real:12}{charged:12}{ratios[-1]:14.2f}")
    print(
        f"Geometric mean {geometric_mean(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}."
    )
    print(f"The virtual board plays at {speed():.0f} times real time.")


if __name__ == "__main__":
    main()
