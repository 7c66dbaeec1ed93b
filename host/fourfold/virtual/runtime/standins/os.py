"""The chip's random number generator. No seed repeats it, so games get different ids."""

import _wires


def urandom(size: int) -> bytes:
    return bytes(_wires.entropy(size))
