"""The I2C and SPI controllers."""

import _wires
from microcontroller import Pin

_ENODEV = 19


def _part(buffer: "bytes | bytearray", start: int, end: "int | None") -> bytes:
    return bytes(memoryview(buffer)[start:end])


def _count(buffer: bytearray, start: int, end: "int | None") -> int:
    return len(memoryview(buffer)[start:end])


class _Bus:
    def __init__(self, *pins: Pin) -> None:
        self._numbers = [pin._claim() for pin in pins]
        self._pins = pins
        self._locked = False

    def deinit(self) -> None:
        for pin in self._pins:
            pin._release()
        self._pins, self._locked = (), False

    def try_lock(self) -> bool:
        if not self._pins:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        was, self._locked = self._locked, True
        return not was

    def unlock(self) -> None:
        self._locked = False

    def _check(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")


class I2C(_Bus):
    def __init__(self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255) -> None:
        if not _wires.has_pull_ups(scl._number, sda._number):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        super().__init__(scl, sda)
        self._hz = frequency

    def _transfer(self, address: int, sent: bytes, count: int) -> bytes:
        self._check()
        answer: bytes | None = _wires.i2c(self._hz, address, sent, count)
        if answer is None:
            raise OSError(_ENODEV, "No such device")
        return answer

    def probe(self, address: int) -> bool:
        self._check()
        return _wires.i2c(self._hz, address, b"", 0) is not None

    def scan(self) -> "list[int]":
        return [address for address in range(0x08, 0x78) if self.probe(address)]

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: "int | None" = None
    ) -> None:
        self._transfer(address, _part(buffer, start, end), 0)

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: "int | None" = None
    ) -> None:
        self.writeto_then_readfrom(address, b"", buffer, in_start=start, in_end=end)

    def writeto_then_readfrom(
        self,
        address: int,
        out_buffer: bytes,
        in_buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: "int | None" = None,
        in_start: int = 0,
        in_end: "int | None" = None,
    ) -> None:
        count = _count(in_buffer, in_start, in_end)
        answer = self._transfer(address, _part(out_buffer, out_start, out_end), count)
        in_buffer[in_start : in_start + count] = answer


class SPI(_Bus):
    def __init__(self, clock: Pin, MOSI: Pin, MISO: Pin) -> None:
        super().__init__(clock, MOSI, MISO)
        self.frequency = 250_000

    def configure(
        self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0, bits: int = 8
    ) -> None:
        self._check()
        if (polarity, phase, bits) != (0, 0, 8):
            raise NotImplementedError("only SPI mode 0 with 8 bits is modelled")
        self.frequency = baudrate

    def _exchange(self, sent: bytes) -> bytes:
        self._check()
        clock, mosi, miso = self._numbers
        answer: bytes = _wires.spi(clock, mosi, miso, self.frequency, sent)
        return answer

    def write(self, buffer: bytes, *, start: int = 0, end: "int | None" = None) -> None:
        self._exchange(_part(buffer, start, end))

    def readinto(
        self, buffer: bytearray, *, start: int = 0, end: "int | None" = None, write_value: int = 0
    ) -> None:
        count = _count(buffer, start, end)
        buffer[start : start + count] = self._exchange(bytes([write_value]) * count)

    def write_readinto(
        self,
        out_buffer: bytes,
        in_buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: "int | None" = None,
        in_start: int = 0,
        in_end: "int | None" = None,
    ) -> None:
        sent = _part(out_buffer, out_start, out_end)
        if len(sent) != _count(in_buffer, in_start, in_end):
            raise ValueError("buffer slices must be of equal length")
        in_buffer[in_start : in_start + len(sent)] = self._exchange(sent)
