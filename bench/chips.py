"""What each call of the chips' layer costs, in estimated Pico 2 time on the virtual board."""

import os
import subprocess

from fourfold.resources import firmware_folder
from fourfold.virtual import find_micropython
from fourfold_board.setup import speed
from tests.virtual.program import running

_PROGRAM = """
import time
from adafruit_ticks import ticks_ms
from fourfold_board.sensing.calibration import Calibration
from fourfold_board.chips import Chips

chips = Chips()
calibration = Calibration()
display, strip, fields = chips.display, chips.strip, chips.hall.fields
TEXT = "Take the tall light round hollow piece off b2, and put it back on the shelf."

def time_it(name, work, times=1):
    worst = 0
    for _ in range(times):
        began = time.monotonic_ns()
        try:
            work()
        except OSError:
            pass
        worst = max(worst, time.monotonic_ns() - began)
        time.sleep(0.005)
    print(name + "|" + str(worst / 1e6))

def draw():
    display.step(ticks_ms())

time_it("hall.scan", chips.hall.scan, 3)
time_it("cell_levels", lambda: calibration.cell_levels(fields, [0] * 16))
time_it("angle, four tiles", lambda: [calibration.angle(tile, fields) for tile in range(4)])
time_it("pad.step", lambda: chips.pad.step(ticks_ms()), 300)
time_it("display.step, starting the panel", draw)
for name, picture in (("text", None), ("a piece", ("piece", 6)), ("stacks", ("stacks", [60] * 16))):
    display.show("Your move", TEXT[: 40 if picture else None], "OK: go on", picture)
    time_it("display.step, laying out " + name, draw)
    time_it("display.step, a page of " + name, draw, 10)
for count in (4, 32, 84):
    colors = dict.fromkeys(range(count), 0x00A0FF + count)
    time_it("strip.show, " + str(count) + " lights changed", lambda: strip.show(colors, 40))
time_it("strip.show, none changed", lambda: strip.show(colors, 40))
time_it("memory.read, opening the chip", lambda: chips.memory.read(0, 1))
for count in (20, 192):
    time_it("memory.read, " + str(count) + " bytes", lambda: chips.memory.read(0, count))
    time_it("memory.write, " + str(count) + " bytes", lambda: chips.memory.write(0, bytes(count)))
time_it("buttons.step", lambda: chips.buttons.step(ticks_ms()))
"""
_SLICES = """
import sys, time
class Time:  # the self-test's clock, which desktop MicroPython lacks
    monotonic_ns = time.time_ns
sys.modules["time"] = Time
from fourfold_board.setup.speed import SLICES, search
times = []
for _ in range(100):
    thinking, began = search(), time.ticks_us()
    for _ in range(SLICES):
        thinking.step()
    times.append(time.ticks_diff(time.ticks_us(), began))
print(min(times) * 1000 // SLICES)
"""


def costs(broken: bool) -> dict[str, float]:
    """The longest of each call in ms, with two tags on the pad or with every chip dead."""
    with running(_PROGRAM) as board:
        board.world.pad[:] = ["TLRH", "SDQF"]
        if broken:
            board.faults.pad = "absent"
            board.faults.dead_display = board.faults.dead_memory = True
            board.faults.dead_multiplexers.update(range(4))
        board.run(8000)
        rows = [line.split("|") for line in board.console.splitlines()]
    return {name: float(ms) for name, ms in rows}


def main() -> None:
    working, broken = costs(False), costs(True)
    print(f"{'simulated Pico 2 ms':40} working    dead")
    for name, ms in working.items():
        print(f"{name:40} {ms:7.1f} {broken[name]:7.1f}")
    paths = os.environ | {"MICROPYPATH": str(firmware_folder() / "lib")}
    took = subprocess.check_output([find_micropython(), "-c", _SLICES], env=paths, text=True)
    print(
        f"the self-test's slice on desktop MicroPython: {int(took)} ns ({speed.SLICE_NS} assumed)"
    )


if __name__ == "__main__":
    main()
