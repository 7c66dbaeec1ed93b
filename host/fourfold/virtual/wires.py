"""The Pico's side of every wire. The stand-ins import this object as `_wires`.

Pins are GPIO numbers. Arguments and results are plain values, so that they can cross a pipe.
"""

import os
from collections.abc import Iterable
from functools import cache
from math import ceil, inf

from fourfold.resources import hardware
from fourfold.virtual import heap
from fourfold.virtual.chips import fram
from fourfold.virtual.chips.circuit import Circuit
from fourfold.virtual.chips.converter import NOTHING
from fourfold.virtual.keys import KeyScanner
from fourfold_board.pins import HEAP_BYTES

RESET, RELOAD = "reset", "reload"
_CONSOLE_KEPT = 100_000  # characters
_LIGHT_BYTE_US, _LIGHT_LATCH_US = 10, 300
_SENSOR_US = 200  # from one sensor to the next, in a scan
_I2C_SETUP_US, _SPI_SETUP_US, _USB_CALL_US = 30, 10, 20  # estimates


def _pin(name: str) -> int:
    return int(name.removeprefix("GP"))


_NAMES = hardware()["pins"]
_PINS = {key: _pin(name) for key, name in _NAMES.items() if isinstance(name, str)}
_BUTTONS = {_pin(name): button for button, name in _NAMES["buttons"].items()}
_REGULATOR_MODE = _pin(hardware()["sensor"]["regulator_mode"])
_SELECTS = [_pin(name) for name in _NAMES["mux_select"]]
_ENABLES = [_pin(name) for name in _NAMES["mux_enable"]]


@cache
def _selections(multiplexers: int, channels: int) -> dict[int, int]:
    """For each state of the multiplexers' pins, the sensor that reaches the converter."""
    found = {}
    for enables in range(16):
        tiles = [tile for tile in range(multiplexers) if not enables >> tile & 1]
        for channel in range(8):
            levels = sum((channel >> bit & 1) << pin for bit, pin in enumerate(_SELECTS))
            levels += sum((enables >> tile & 1) << pin for tile, pin in enumerate(_ENABLES))
            alone = len(tiles) == 1 and channel < channels
            found[levels] = channels * tiles[0] + channel if alone else NOTHING
    return found


MUX_PINS = sum(1 << pin for pin in _SELECTS + _ENABLES)
INPUT_PINS = (*_BUTTONS, _PINS["pad_irq"])


class Wires:
    """Made anew each time the processor starts."""

    def __init__(self, circuit: Circuit, reset_reason: str) -> None:
        self.clock = circuit.clock
        self.started_us = self.clock.us
        self.bite_us = inf  # when the watchdog resets the processor
        self.levels = -1  # a bit for each pin; one that is not driven counts as high
        self.collects = False  # whether collections are charged, as they are on CPython
        self.keys = KeyScanner(circuit.buttons, (), 0)
        self._circuit = circuit
        self._converter = circuit.hall.converter
        self._cable = circuit.cable
        self._reset_reason = reset_reason
        self._data_enabled = False
        self._booting = True
        self._watchdog_us = inf
        self._pass_began: float | None = None
        self.convert = self._converter.convert
        models, addresses = circuit.models, hardware()["i2c"]
        self._fitted = models.places
        self._selected = _selections(
            models.multiplexers * ("hall" in self._fitted), models.channels
        )
        self._i2c = {addresses["display"]: circuit.display.transfer}
        if "memory" in self._fitted:
            self._i2c[addresses["memory"]] = circuit.fram.transfer
            self._i2c[fram.ID_ADDRESS] = circuit.fram.identify

    def start_usb(self) -> None:
        """`boot.py` has ended."""
        self._booting = False

    def let_go(self) -> None:
        """The program has stopped: its pins float and its watchdog is off."""
        self.levels, self._converter.power_save = -1, True
        self._converter.select(NOTHING)
        self.bite_us = self._watchdog_us = inf
        self._pass_began = None
        self._circuit.tone = 0
        self._circuit.pn532.set_select(True)

    def skip(self, us: float) -> None:
        self.clock.us += us
        self.bite_us += us
        self.keys.catch_up(self.clock.us)
        self._circuit.heap.collected(self.clock.us)
        if self._pass_began is not None:
            self._pass_began += us

    # Time and the processor.

    def uptime_us(self) -> int:
        clock = self.clock
        if clock.us >= clock.deadline:
            clock.spend(0)
        return int(clock.us - self.started_us)

    def sleep(self, us: float) -> None:
        if self._pass_began is not None:
            self._pass_began += us
        self.clock.spend(us)

    def set_watchdog(self, us: int | None) -> None:
        self._watchdog_us = inf if us is None else us
        self.bite_us = self.clock.us + self._watchdog_us
        self.clock.deadline = min(self.clock.deadline, self.bite_us)
        self.clock.limit = min(self.clock.limit, self.bite_us)

    def feed(self) -> None:
        circuit, clock = self._circuit, self.clock
        clock.spend(0)
        if self._pass_began is None:
            circuit.heap.collected(clock.us)
        else:
            if self.collects and circuit.heap.allocated(clock.us) > HEAP_BYTES:
                self.collect()
            circuit.passes[ceil((clock.us - self._pass_began) / 1000)] += 1
            circuit.longest_pass_us = max(circuit.longest_pass_us, clock.us - self._pass_began)
        self._pass_began = clock.us
        self.bite_us = clock.us + self._watchdog_us
        if circuit.faults.hang:
            circuit.faults.hang = False
            clock.spend(inf)
        if circuit.faults.exception:
            error, circuit.faults.exception = circuit.faults.exception, None
            raise error

    def collect(self) -> None:
        self.clock.spend(heap.COLLECT_US)
        self._circuit.heap.collected(self.clock.us)

    def allocated(self) -> int:
        self.clock.spend(heap.COUNT_US)
        return self._circuit.heap.allocated(self.clock.us)

    def reset(self) -> None:
        self.clock.spend(0)
        self.clock.give_way(RESET)

    def reload(self) -> None:
        self.clock.spend(0)
        self.clock.give_way(RELOAD)

    def reset_reason(self) -> str:
        return self._reset_reason

    def serial_number(self) -> bytes:
        return self._circuit.serial_number

    def seed(self) -> int:
        return self._circuit.chance.getrandbits(30)

    def setting(self, key: str) -> str | None:
        return self._circuit.models.settings.get(key)

    def entropy(self, count: int) -> bytes:
        return os.urandom(count)

    def print(self, text: str) -> None:
        self._circuit.console = (self._circuit.console + text)[-_CONSOLE_KEPT:]

    # Pins.

    def drive(self, pin: int, level: bool) -> None:
        bit, before = 1 << pin, self.levels
        self.levels = levels = before | bit if level else before & ~bit
        if bit & MUX_PINS:
            self._converter.select(self._selected[levels & MUX_PINS])
        elif pin == _REGULATOR_MODE:
            self._converter.power_save = not level
        elif levels != before:
            self.clock.spend(0)
            if pin == _PINS["pad_select"]:
                self._circuit.pn532.set_select(level)
            elif pin == _PINS["pad_reset"]:
                self._circuit.pn532.set_reset(level)

    def sense(self, pin: int) -> bool | None:
        """The level that the circuit gives a pin, or None if it floats."""
        self.clock.spend(0)
        if pin in _BUTTONS:
            return False if self._circuit.buttons.closed(_BUTTONS[pin], self.clock.us) else None
        wired = pin == _PINS["pad_irq"] and "pad" in self._fitted
        return self._circuit.pn532.irq() if wired else None

    def scan_keys(self, *pins: int) -> None:
        self.clock.spend(0)
        names = [_BUTTONS.get(pin) for pin in pins]
        self.keys = KeyScanner(self._circuit.buttons, names, self.clock.us)

    def reset_keys(self) -> None:
        self.clock.spend(0)
        self.keys.reset(self.clock.us)

    def next_key(self) -> tuple[int, bool, int] | None:
        """The oldest change that is unread: the key, whether it went down, and the uptime then."""
        self.clock.spend(0)
        self.keys.catch_up(self.clock.us)
        if not self.keys.events:
            return None
        key, down, us = self.keys.events.popleft()
        return key, down, int(us - self.started_us)

    def is_sensor_input(self, pin: int) -> bool:
        return pin == _PINS["mux_out"]

    def samples(self, states: Iterable[int], count: int) -> list[int]:
        """What `convert` would give, `count` times with the pins at each of these levels."""
        us, values, convert = self.clock.us, [], self.convert
        for levels in states:
            self._converter.select(self._selected[levels & MUX_PINS])
            values += [convert() for _ in range(count)]
            self.clock.us += _SENSOR_US
        self.clock.us = us
        return values

    def sound(self, pin: int, hz: int) -> None:
        self.clock.spend(0)
        if pin == _PINS["piezo"]:
            self._circuit.tone = hz

    def light(self, pin: int, data: bytes) -> None:
        self.clock.spend(len(data) * _LIGHT_BYTE_US + _LIGHT_LATCH_US)
        if pin == _PINS["lights"] and "strip" in self._fitted:
            self._circuit.strip.receive(data)

    # Buses.

    def has_pull_ups(self, scl: int, sda: int) -> bool:
        return (scl, sda) == (_PINS["i2c_scl"], _PINS["i2c_sda"])

    def i2c(self, hz: int, address: int, sent: bytes, count: int) -> bytes | None:
        """Write, then read `count` bytes. None if no chip acknowledges."""
        byte_us = 9e6 / hz
        self.clock.spend(_I2C_SETUP_US + byte_us)
        answer = self._i2c[address](sent, count) if address in self._i2c else None
        if answer is not None:
            self.clock.spend((len(sent) + count + bool(sent and count)) * byte_us)
        return answer

    def spi(self, clock: int, mosi: int, miso: int, hz: int, sent: bytes) -> bytes:
        self.clock.spend(_SPI_SETUP_US + len(sent) * 8e6 / hz)
        wired = (clock, mosi, miso) == (_PINS["spi_sck"], _PINS["spi_mosi"], _PINS["spi_miso"])
        if not (wired and "pad" in self._fitted):
            return bytes(len(sent))
        return self._circuit.pn532.exchange(sent)

    # The link.

    def usb_enable(self, data: bool) -> bool:
        """False once it is too late."""
        if self._booting:
            self._data_enabled = data
        return self._booting

    def usb_enabled(self) -> bool:
        return self._data_enabled

    def usb_connected(self) -> bool:
        return self._cable.port is not None

    def usb_waiting(self) -> int:
        self.clock.spend(0)
        return self._cable.waiting()

    def usb_unsent(self) -> int:
        self.clock.spend(0)
        return self._cable.unsent()

    def usb_read(self, count: int) -> bytes:
        self.clock.spend(_USB_CALL_US)
        return self._cable.board_read(count)

    def usb_write(self, data: bytes) -> int:
        self.clock.spend(_USB_CALL_US)
        return self._cable.board_write(data)

    def stall(self, us: float) -> None:
        """Wait inside a call that blocks. Unlike sleep, this counts towards the pass."""
        self.clock.spend(us)
