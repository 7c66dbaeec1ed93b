"""Checks a trace of the protocol's `readings` messages before the virtual board replays it."""

from collections.abc import Iterable
from typing import Any

from fourfold.errors import FourfoldError
from fourfold.virtual.chips.magnets import SENSORS
from fourfold.virtual.world import BUTTONS

_TICKS_PERIOD = 1 << 29
_LONGEST_UID = 10  # bytes, in ISO 14443A


def checked_readings(readings: Iterable[dict[str, Any]]) -> list[tuple[int, dict[str, Any]]]:
    """Each reading with its time in ms from the first. The board's `ms` may wrap between them."""
    timed: list[tuple[int, dict[str, Any]]] = []
    for number, reading in enumerate(readings, 1):
        try:
            clean = _cleaned(reading)
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise FourfoldError(f"reading {number} of the trace is damaged: {cause}") from None
        at, before = timed[-1] if timed else (0, clean)
        gap = (clean["ms"] - before["ms"]) % _TICKS_PERIOD
        if gap > _TICKS_PERIOD // 2:
            raise FourfoldError(f"reading {number} of the trace is older than the one before it")
        timed.append((at + gap, clean))
    if not timed:
        raise FourfoldError("the trace has no readings")
    return timed


def _cleaned(reading: dict[str, Any]) -> dict[str, Any]:
    fields = [int(value) for value in reading["fields"]]
    uid, buttons = reading.get("uid") or "", list(reading.get("buttons") or ())
    if len(fields) != SENSORS:
        raise ValueError(f"it has {len(fields)} fields, not {SENSORS}")
    if len(bytes.fromhex(uid)) > _LONGEST_UID:
        raise ValueError(f"a tag's uid has at most {_LONGEST_UID} bytes")
    if not set(buttons) <= set(BUTTONS):
        raise ValueError("the buttons are " + ", ".join(BUTTONS))
    return {"ms": int(reading["ms"]), "fields": fields, "uid": uid, "buttons": buttons}
