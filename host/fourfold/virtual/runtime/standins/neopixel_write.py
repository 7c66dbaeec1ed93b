"""Sends bytes down a NeoPixel chain."""

import _wires
from digitalio import DigitalInOut


def neopixel_write(digitalinout: DigitalInOut, buf: bytes) -> None:
    digitalinout._check()
    _wires.light(digitalinout._number, bytes(buf))
