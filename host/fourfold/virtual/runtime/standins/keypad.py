"""Keys that are scanned in the background, with a queue of their changes."""

import _wires
from microcontroller import Pin
from supervisor import _ticks_at


class Event:
    __slots__ = ("key_number", "pressed", "timestamp")

    def __init__(self) -> None:
        self.key_number, self.pressed, self.timestamp = 0, True, 0


class Keys:
    def __init__(self, pins: "list[Pin]", *, value_when_pressed: bool) -> None:
        if value_when_pressed:
            raise ValueError("an RP2350's pull-downs can latch")
        self.events = self
        _wires.scan_keys(*[pin._claim() for pin in pins])

    def reset(self) -> None:
        _wires.reset_keys()

    def get_into(self, event: Event) -> bool:
        change = _wires.next_key()
        if change:
            event.key_number, event.pressed = change[:2]
            event.timestamp = _ticks_at(change[2])
        return bool(change)
