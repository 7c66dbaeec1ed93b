"""Time since power-up."""

import struct

import _wires


def monotonic() -> float:
    """Seconds in CircuitPython's 30-bit float, which loses its milliseconds within hours."""
    bits = struct.unpack("<I", struct.pack("<f", _wires.uptime_us() // 1000 / 1000))[0]
    return float(struct.unpack("<f", struct.pack("<I", bits & ~3))[0])


def monotonic_ns() -> int:
    return int(_wires.uptime_us()) * 1000


def sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _wires.sleep(int(seconds * 1000 + 0.5) * 1000)  # CircuitPython rounds to milliseconds
