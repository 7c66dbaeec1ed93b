"""The heap that the firmware needs on 64-bit desktop MicroPython, and the garbage that it makes."""

import tempfile
from functools import partial
from pathlib import Path

from serial import SerialException

from fourfold.errors import FourfoldError
from fourfold.virtual import FirmwareError, Hands, VirtualBoard, find_micropython
from fourfold.virtual import heap as pico
from fourfold.virtual.runtime import catalog
from fourfold.virtual.runtime.micro import MicroPython
from tests.micropython import counting, scenes
from tests.virtual.program import running

KB = 1024
AIM = pico.DESKTOP_LIVE_BYTES
AMPLE = 700 * KB
STEP = 8 * KB
DAYS = 30
USED = "less the empty places for names"
# What each part imports, in this order. On a Pico the first is built in, and takes no heap.
PARTS = {
    "stand-ins": sorted(catalog.STANDINS)
    + [f"adafruit_bus_device.{bus}_device" for bus in ("i2c", "spi")],
    "the chips' code": ["fourfold_board.chips"],
    "the rest of the code that boots": ["fourfold_board.main"],
}


def imported_bytes() -> dict[str, int]:
    """The live bytes after each part has been imported."""
    program = "import gc\n" + "".join(
        f"import {', '.join(modules)}\ngc.collect()\nprint(gc.mem_alloc())\n"
        for modules in PARTS.values()
    )
    with running(program, micropython=find_micropython()) as board:
        board.run(1000)
        return dict(zip(PARTS, map(int, board.console.split()), strict=True))


def live_bytes(board: VirtualBoard) -> int:
    assert isinstance(board.interpreter, MicroPython)
    return board.interpreter.live_bytes()


def used_bytes(board: VirtualBoard) -> int:
    assert isinstance(board.interpreter, MicroPython)
    return board.interpreter.live_bytes() - board.interpreter.spare_name_bytes()


def played_bytes(heap: int) -> dict[str, int]:
    """The live bytes after booting, and after each game of one session with a host watching."""
    with VirtualBoard(micropython=find_micropython(), heap=heap) as board:
        hands, _ = scenes.seated(board)
        hands.do("wait 1000")
        live = {"booted, with Any4 set up": live_bytes(board)}
        for new in scenes.GAMES:
            scenes.set_up(hands, new)
            state = scenes.play_out(board, hands)
            live[f"after {state['game']}"] = live_bytes(board)
        live[USED] = used_bytes(board)
    return live


def garbage(folder: Path) -> dict[str, float]:
    """A Pico's bytes a second, from the desktop's. The host watches the lights and the display."""
    with counting.counted_board(folder) as board:
        hands = Hands(board)
        for line in ("new any4 medium human", "wait 6000"):
            hands.do(line)
        rates = {"idle": counting.rate(board, partial(hands.do, "wait 4000"))}
        hands, _ = scenes.seated(board)
        hands.do("wait 2000")
        rates["idle, with a host"] = counting.rate(board, partial(hands.do, "wait 4000"))
        for new in scenes.GAMES:
            scenes.set_up(hands, new)
            rates[new.split()[1]] = counting.rate(board, partial(scenes.play_out, board, hands))
    return {name: rate * pico.GARBAGE_SHARE for name, rate in rates.items()}


def least_heap(too_small: int) -> int:
    enough = AMPLE
    while enough - too_small > STEP:
        heap = (enough + too_small) // 2 // KB * KB
        try:
            played_bytes(heap)
        except (FirmwareError, FourfoldError, AssertionError, SerialException):
            too_small = heap
        else:
            enough = heap
    return enough


def month() -> None:
    print(f"\n{DAYS} days, with the three games played at each wrap of the ticks, one across it:")
    with VirtualBoard(micropython=find_micropython()) as board:
        hands, _ = scenes.seated(board)
        end = DAYS * 24 * scenes.HOUR_MS
        for wrap in range(end // scenes.TICKS_PERIOD_MS + 1):
            order = scenes.GAMES[wrap % 3 :] + scenes.GAMES[: wrap % 3]
            scenes.play_across_wrap(board, hands, wrap, order[0])
            for new in order[1:]:
                scenes.set_up(hands, new)
                scenes.play_out(board, hands)
            scenes.set_up(hands, scenes.GAMES[0])
            hands.do("wait 2000")
            print_day(board)
        scenes.idle_until(board, hands, end)
        print_day(board)


def print_day(board: VirtualBoard) -> None:
    print(f"  day {board.now_ms / 24 / scenes.HOUR_MS:4.1f}  {live_bytes(board) / KB:6.1f} KB live")


def main() -> None:
    live = imported_bytes() | played_bytes(AMPLE)
    harness = before = live.pop("stand-ins")
    print(f"Live heap in KB, less {harness / KB:.0f} KB of stand-ins (the ceiling is {AIM // KB}):")
    for part, total in live.items():
        print(f"  {part:34}{(total - before) / KB:+7.1f}{(total - harness) / KB:7.1f}")
        before = total
    least = least_heap(max(live.values()))
    print(
        f"The least cap that boots and plays all three, within {STEP // KB} KB: {least // KB} KB,"
        f" or {(least - harness) // KB} KB less the stand-ins."
    )
    print("\nGarbage, in a Pico's KB a second:")
    with tempfile.TemporaryDirectory() as folder:
        for name, rate in garbage(Path(folder)).items():
            print(f"  {name:34}{rate / 1000:7.1f}")
    month()


if __name__ == "__main__":
    main()
