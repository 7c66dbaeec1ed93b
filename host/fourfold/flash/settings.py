"""Adds the firmware's keys to a `settings.toml`, and leaves its other lines as they are."""

import re
import tomllib

from fourfold.errors import FourfoldError
from fourfold.text import NotTextError, text_of


def merged(theirs: bytes | None, ours: bytes) -> bytes:
    """Each of the firmware's settings is a least size, so a greater one stands."""
    if theirs is None:
        return ours
    try:
        text = text_of(theirs).encode()  # CircuitPython reads only UTF-8, with no mark
    except NotTextError as error:
        raise FourfoldError(
            f"in the drive's settings.toml, {error.fault}: save it as UTF-8, and flash again"
        ) from None
    newline = b"\r\n" if b"\r\n" in text else b"\n"
    for key, least in tomllib.loads(ours.decode()).items():
        # CircuitPython reads nothing below the first table, so a new key goes on top.
        root = re.split(rb"(?m)^[ \t]*\[", text)[0]
        found = re.search(rb"(?m)^[ \t]*%b[ \t]*=[ \t]*([^\s#]*)" % key.encode(), root)
        if found is None:
            text = f"{key} = {least}".encode() + newline + text
        elif _number(found[1]) < least:
            text = text[: found.start(1)] + str(least).encode() + text[found.end(1) :]
    return text


def _number(text: bytes) -> int:
    try:
        return int(text, 0)
    except ValueError:
        return 0
