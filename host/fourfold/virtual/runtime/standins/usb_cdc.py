"""The second USB serial port, which exists only if `boot.py` asked for it."""

import _wires

_POLL_US = 1000
_BUFFER = 256


class Serial:
    def __init__(self) -> None:
        self.timeout: float | None = 1.0
        self.write_timeout: float | None = None

    @property
    def connected(self) -> bool:
        return bool(_wires.usb_connected())

    @property
    def in_waiting(self) -> int:
        return int(_wires.usb_waiting())

    @property
    def out_waiting(self) -> int:
        return int(_wires.usb_unsent())

    def read(self, size: int = 1) -> bytes:
        """Blocks until it has `size` bytes or `timeout` has passed."""
        got: bytes = _wires.usb_read(size)
        waited = 0
        while len(got) < size and (self.timeout is None or waited < self.timeout * 1e6):
            _wires.stall(_POLL_US)
            waited += _POLL_US
            got += _wires.usb_read(size - len(got))
        return got

    def readinto(self, buf: bytearray) -> int:
        got = self.read(len(buf))
        buf[: len(got)] = got
        return len(got)

    def write(self, buf: bytes) -> int:
        """Blocks until all is taken or `write_timeout` has passed."""
        whole, timeout = memoryview(buf), self.write_timeout
        sent: int = _wires.usb_write(bytes(whole[:_BUFFER]))
        waited = 0
        while sent < len(whole) and (timeout is None or waited < timeout * 1e6):
            _wires.stall(_POLL_US)
            waited += _POLL_US
            sent += _wires.usb_write(bytes(whole[sent : sent + _BUFFER]))
        return sent

    def reset_input_buffer(self) -> None:
        _wires.usb_read(self.in_waiting)


data = Serial() if _wires.usb_enabled() else None


def enable(*, console: bool = True, data: bool = False) -> None:
    if not _wires.usb_enable(data):
        raise RuntimeError("Cannot change USB devices now")
