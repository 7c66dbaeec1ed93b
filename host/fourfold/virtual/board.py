"""The virtual board as its users see it: power, time, the link, and what it shows."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import serial

from fourfold.boards import USUAL
from fourfold.errors import FourfoldError
from fourfold.messages import State
from fourfold.resources import firmware_folder
from fourfold.virtual.chips.cable import Port
from fourfold.virtual.chips.circuit import POWER_CUT, Circuit
from fourfold.virtual.chips.converter import MOST_NOISE_UT
from fourfold.virtual.fitted import models_of, set_up
from fourfold.virtual.runtime.cpython import CPython
from fourfold.virtual.runtime.micro import MicroPython
from fourfold.virtual.trace import checked_readings
from fourfold.virtual.wires import RELOAD, RESET, Wires

# A Pico 2's 408 KB hold about what 640 KB do here, stand-ins included. Compiling the set-up in a
# fragmented heap needs nearly all of that, so this leaves some room.
_HEAP = 700 * 1024
_WEAKEST, _STRONGEST = 0.2, 3


class VirtualBoard:
    """A board that has just been given power. Nothing happens until `run`.

    `seed` fixes its parts, their noise and the firmware's `random`. `rough` draws the parts from
    the whole of their tolerances. Its FRAM holds `memory` if that is given, else a calibration and
    the tags if `calibrated`, else nothing. With `micropython`, that program runs the firmware in
    `heap` bytes. `firmware` is another folder to take `boot.py` and `code.py` from. `noise` is
    one scan's in µT, and `magnets` scales those of every piece. `kind` is `full`, `starter`
    or `pocket`.
    """

    def __init__(
        self,
        seed: int = 0,
        rough: bool = False,
        memory: bytes | None = None,
        calibrated: bool = True,
        micropython: Path | None = None,
        heap: int = _HEAP,
        firmware: Path | None = None,
        noise: float | None = None,
        magnets: float = 1,
        kind: str = USUAL,
    ) -> None:
        if not 0 <= (noise or 0) <= MOST_NOISE_UT:
            raise FourfoldError(f"the noise must be from 0 to {MOST_NOISE_UT} µT")
        if not _WEAKEST <= magnets <= _STRONGEST:
            raise FourfoldError(f"the magnets must be from {_WEAKEST} to {_STRONGEST} of nominal")
        self._circuit = circuit = Circuit(seed, rough, memory, noise, magnets, models_of(kind))
        self.kind = kind
        self.sensors, self.memory_chip = circuit.hall, circuit.fram
        self.passes = circuit.passes  # how many of the loop's have taken each number of ms
        self.seed = seed
        self.world = circuit.world
        self.faults = circuit.faults
        self.memory = circuit.fram.cells
        self.powered = False
        self.resets = 0  # by the watchdog or by the firmware itself
        self.power_cuts = 0
        self.interpreter: CPython | MicroPython | None = None
        self._new_interpreter = partial(MicroPython, micropython, heap) if micropython else CPython
        self._folder = firmware or firmware_folder()
        self._clock = circuit.clock
        self._now_us = 0.0
        self._plugged = True
        self._trace: deque[tuple[float, dict[str, Any]]] = deque()
        if memory is None and calibrated:
            set_up(kind, circuit)
        self.power_on()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._switch_off()

    @property
    def spread(self) -> float:
        """The share of each tolerance from which its parts are drawn."""
        return self._circuit.hall.spread

    def has(self, place: str) -> bool:
        """Whether it has a part as its `hall`, `tiles`, `pad`, `strip` or `memory`."""
        return place in self._circuit.models.places

    # Time.

    @property
    def now_ms(self) -> int:
        return int(self._now_us // 1000)

    def run(self, ms: float) -> None:
        """Let time pass. Raises FirmwareError if an exception escapes the firmware."""
        end = self._now_us + ms * 1000
        while self._now_us < end:
            until = min(end, self._wires.bite_us, self._play_trace(end))
            self._circuit.refresh(self._now_us)
            reason = self._clock.run_until(until)
            self._now_us = min(until, self._wires.bite_us, self._clock.us)
            self._wires.keys.catch_up(self._now_us)
            if reason == POWER_CUT:
                self.power_cut()
            elif reason in (RESET, RELOAD) or self._now_us >= self._wires.bite_us:
                self._restart(reason)

    def skip(self, ms: float) -> None:
        """Jump the clock, as if the firmware had idled that long."""
        self._now_us += ms * 1000
        self._wires.skip(ms * 1000)

    def replay(self, readings: Iterable[dict[str, Any]] | None) -> None:
        """Feed the chips these `readings` messages from now on. None gives them the world again."""
        self._circuit.reading = None
        timed = [] if readings is None else checked_readings(readings)
        self._trace = deque((self._now_us + ms * 1000, reading) for ms, reading in timed)

    def _play_trace(self, end: float) -> float:
        """Bring the trace up to now, and return when it next changes."""
        while self._trace and self._trace[0][0] <= self._now_us:
            self._circuit.reading = self._trace.popleft()[1]
        return self._trace[0][0] if self._trace else end

    # Power.

    def power_on(self) -> None:
        if not self.powered:
            self.powered = True
            self._circuit.cable.plugged = self._plugged
            self._boot("POWER_ON")

    def power_off(self) -> None:
        self.power_cuts += self.powered
        self._switch_off()

    def power_cut(self) -> None:
        self.power_off()
        self.power_on()

    def _switch_off(self) -> None:
        self._halt()
        self.powered = self._circuit.cable.plugged = False
        self._circuit.cable.drop()
        self._circuit.lose_power()

    def _halt(self) -> None:
        self._clock.stop()
        self._clock.us = self._now_us
        self._wires.let_go()
        if self.interpreter:
            self.interpreter.close()
        self.interpreter = None

    def _restart(self, reason: str | None) -> None:
        self.resets += 1
        self._halt()
        if reason == RELOAD:
            self._clock.start(partial(self._execute, "code.py"))
        else:
            self._circuit.cable.drop()
            self._boot("SOFTWARE" if reason == RESET else "WATCHDOG")

    def _boot(self, reset_reason: str) -> None:
        self._wires = Wires(self._circuit, reset_reason)
        self._clock.start(partial(self._execute, "boot.py", "code.py"))

    def _execute(self, *scripts: str) -> None:
        for script in scripts:
            if self.interpreter:
                self.interpreter.close()
            self.interpreter = self._new_interpreter(self._wires)
            self.interpreter.execute(self._folder / script)
            self._wires.start_usb()

    # The link.

    def port(self) -> serial.SerialBase:
        """Open the link's port, or raise SerialException if it is not there or is in use."""
        return Port(self._circuit.cable)

    def unplug(self) -> None:
        self._plugged = self._circuit.cable.plugged = False
        self._circuit.cable.drop()

    def plug(self) -> None:
        self._plugged = True
        self._circuit.cable.plugged = self.powered

    # What can be seen and heard.

    @property
    def lights(self) -> bytes:
        """R, G and B for each light, in chain order."""
        return self._circuit.strip.rgb

    @property
    def screen(self) -> bytes:
        """The display's eight pages of 128 columns, lowest bit on top."""
        return self._circuit.display.screen

    @property
    def contrast(self) -> int:
        return self._circuit.display.contrast

    @property
    def tone(self) -> int:
        """The piezo's pitch in Hz, or 0."""
        return self._circuit.tone

    # What a debugger would show.

    @property
    def console(self) -> str:
        return self._circuit.console

    @property
    def memory_writes(self) -> int:
        """How many bytes the FRAM has been written."""
        return self._circuit.fram.written

    @property
    def longest_pass_ms(self) -> float:
        """The longest time between two feeds of the watchdog, less sleep. Set it to start anew."""
        return self._circuit.longest_pass_us / 1000

    @longest_pass_ms.setter
    def longest_pass_ms(self, ms: float) -> None:
        self._circuit.longest_pass_us = ms * 1000

    def state(self) -> State | None:
        """The protocol's `state`, asked of the running firmware in no time. None until it boots."""
        return self.interpreter.report() if self.interpreter else None
