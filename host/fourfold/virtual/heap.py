"""When a Pico 2 must stop to collect its garbage, and for how long.

CPython cannot count a Pico's allocation, so the heap is taken to fill all the time at the most
that the firmware may allocate in play. A test on MicroPython holds it to that, and to its size.
"""

PLAY_BYTES_A_SECOND, IDLE_BYTES_A_SECOND = 50_000, 10_000
# A Pico's bytes for each on 64-bit desktop MicroPython, from the first release on both.
LIVE_SHARE, GARBAGE_SHARE = 0.70, 0.58
DESKTOP_LIVE_BYTES = 360 * 1024
LIVE_BYTES = round(DESKTOP_LIVE_BYTES * LIVE_SHARE)
# On an emulated Pico 2, a collection of that heap took 17.5 ms with 189 KB live.
COLLECT_US = 17_500 * LIVE_BYTES / (189 * 1024)
COUNT_US = 2000  # for `gc.mem_alloc`, which walks the whole heap: an estimate


class Heap:
    def __init__(self) -> None:
        self._collected_us = 0.0

    def allocated(self, now_us: float) -> int:
        return LIVE_BYTES + int((now_us - self._collected_us) * PLAY_BYTES_A_SECOND / 1e6)

    def collected(self, now_us: float) -> None:
        self._collected_us = now_us
