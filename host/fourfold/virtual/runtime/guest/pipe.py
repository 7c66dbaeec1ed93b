"""`_wires` for MicroPython: the same calls, carried to the chip models over standard I/O.

A call is a line of JSON. An answer is a header, then JSON or plain bytes. To spare round trips,
the multiplexers' pins and the time spent ride along with the next call, and each header brings
the time and the inputs. Nothing large is allocated, so the heap that fails is the firmware's.
"""

import json
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Kind, length, uptime in µs, pins held high, pins held low, link connected, bytes waiting.
HEADER = "<BHqIIBH"
VALUE, BYTES, SAMPLES, RAISE, PROBE = range(5)
BURST = 9  # conversions fetched ahead for each state of the multiplexers
_MOST_STATES = 32
_FRESH_US = 8000  # how long inputs and samples that were fetched ahead stay good
_CALL_US = 5  # so that a loop which only watches the clock still gets on
_ERRORS = {kind.__name__: kind for kind in (MemoryError, OSError, ValueError, ZeroDivisionError)}


class Pipe:
    def __init__(
        self, mux_pins: int, conversion_us: int, probes: "dict[str, Callable[[], Any]]"
    ) -> None:
        self._mux_pins = self._levels = mux_pins
        self._conversion_us = conversion_us
        self._probes = probes
        self._stdin: Any = sys.stdin.buffer
        self._us = self._spent = self._high = self._low = self._connected = self._waiting = 0
        self._samples = bytearray(2 * BURST * _MOST_STATES)
        self._sampled_at = 0
        self._states: list[int] = []
        self._left: dict[int, int] = {}  # for each of those states, where its next sample is

    def __getattr__(self, name: str) -> "Callable[..., Any]":
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *values: self.call(name, *values)

    def call(self, name: str, *values: "Any") -> "Any":
        self._send(name, [[v.hex()] if isinstance(v, bytes) else v for v in values])
        while True:
            header = self._stdin.read(struct.calcsize(HEADER))
            if not header:
                sys.exit()
            kind, length, self._us, self._high, self._low, self._connected, self._waiting = (
                struct.unpack(HEADER, header)
            )
            if kind == SAMPLES:
                return self._stdin.readinto(memoryview(self._samples)[:length])
            body = self._stdin.read(length)
            if kind == BYTES:
                return body
            value = json.loads(body)
            if kind == VALUE:
                return value
            if kind == RAISE:
                raise _ERRORS.get(value[0], RuntimeError)(value[1])
            self._answer(self._probes[value]())

    def _send(self, name: str, values: "list[Any]") -> None:
        sys.stdout.write(json.dumps([self._spent, name, values]) + "\n")
        self._spent = 0

    def _answer(self, value: "Any") -> None:
        """A state goes key by key, as all of it at once would be a large string."""
        if isinstance(value, dict):
            for key in value:
                self._send("part", [key, value[key]])
            value = {}
        self._send("probed", [value])

    def _refresh(self) -> None:
        self._spent += _CALL_US
        if self._spent > _FRESH_US:
            self.call("stall", 0)

    def uptime_us(self) -> int:
        self._refresh()
        return self._us + self._spent

    def sense(self, pin: int) -> "bool | None":
        self._refresh()
        return True if self._high >> pin & 1 else False if self._low >> pin & 1 else None

    def usb_connected(self) -> bool:
        self._refresh()
        return bool(self._connected)

    def usb_waiting(self) -> int:
        self._refresh()
        return self._waiting

    def drive(self, pin: int, level: bool) -> None:
        bit = 1 << pin
        if not bit & self._mux_pins:
            self.call("drive", pin, bool(level))
        elif level:
            self._levels |= bit
        else:
            self._levels &= ~bit

    def convert(self) -> int:
        self._spent += self._conversion_us
        levels = self._levels
        at = self._left.get(levels, -1)
        if at < 0 or self._us + self._spent > self._sampled_at + _FRESH_US:
            self._fetch()
            at = self._left[levels]
        self._left[levels] = at + 2 if (at + 2) % (2 * BURST) else -1
        return self._samples[at] | self._samples[at + 1] << 8

    def _fetch(self) -> None:
        """Get samples for every state of the multiplexers that the firmware has lately used."""
        if self._levels not in self._states:
            self._states.append(self._levels)
        if len(self._states) > _MOST_STATES:
            del self._left[self._states.pop(0)]
        self.call("samples", *self._states)
        self._sampled_at = self._us
        for index, levels in enumerate(self._states):
            self._left[levels] = 2 * BURST * index
