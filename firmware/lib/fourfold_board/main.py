"""The endless loop, with its watchdog and its last resort."""

import gc
import time
import traceback

import microcontroller
import supervisor
from adafruit_ticks import ticks_diff, ticks_ms
from watchdog import WatchDogMode

from fourfold_board.chips import Chips
from fourfold_board.loop import Board

# CircuitPython's longest. Loading the set-up's modules from source is the longest harmless pause.
WATCHDOG_S = 8
# So many errors, each within this time of the last, mean that the game itself brings them on.
CRASHES_TO_GIVE_UP = 3
CRASH_LOOP_MS = 10_000
LONGEST_TRACEBACK = 1500

board: "Board | None" = None


def _play(chips: Chips, crash: str, resume: bool) -> None:
    global board
    board = None
    gc.collect()
    microcontroller.watchdog.feed()
    board = Board(chips, crash, resume)
    while not board.outdated:
        microcontroller.watchdog.feed()
        spare_ms = board.step()
        if spare_ms > 0:
            time.sleep(spare_ms / 1000)


def run() -> None:
    supervisor.runtime.autoreload = False
    watchdog = microcontroller.watchdog
    watchdog.timeout = WATCHDOG_S
    watchdog.mode = WatchDogMode.RESET
    hung = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
    crash = "The watchdog restarted the board." if hung else ""
    chips = Chips()
    crashes = 0
    while True:
        started = ticks_ms()
        try:
            _play(chips, crash, crashes != CRASHES_TO_GIVE_UP)
            crash, crashes = "", 0
        except KeyboardInterrupt:
            # Ctrl-C on the console: a maker who wants the REPL must not be reset out of it.
            watchdog.mode = None
            raise
        except Exception as error:
            crash = "".join(traceback.format_exception(error))[-LONGEST_TRACEBACK:]
            print(crash)
            soon = 0 <= ticks_diff(ticks_ms(), started) < CRASH_LOOP_MS
            crashes = crashes + 1 if soon else 1
            if crashes > CRASHES_TO_GIVE_UP:
                microcontroller.reset()
