"""What the page is shown of a real board."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fourfold.link.conversation import Message
from fourfold.messages import Lights, Screen, State, is_a
from fourfold.station.position import table_of
from fourfold_board.ui import lights

_PAGE = 128


class Mirror:
    """A real board, as it describes itself over the link."""

    def __init__(self) -> None:
        self.lights = bytes(3 * lights.COUNT)
        self.screen = bytearray(8 * _PAGE)
        self.table: dict[str, Any] = {"cells": {}, "pad": None, "tiles": [0] * 4}

    def hear(self, messages: list[Message]) -> None:
        for verb, body in messages:
            # What cannot be read leaves the mirror as it was.
            with suppress(ValueError):
                self._hear(verb, body)

    def _hear(self, verb: str, body: Mapping[str, object]) -> None:
        if verb == "state" and is_a(body, State):
            self.table = table_of(body)
        elif verb == "lights" and is_a(body, Lights):
            rgb = bytes.fromhex(body["rgb"])
            self.lights = rgb if len(rgb) == len(self.lights) else self.lights
        elif verb == "screen" and is_a(body, Screen):
            data = base64.b64decode(body["data"])
            if len(data) == _PAGE:
                self.screen[body["page"] * _PAGE : (body["page"] + 1) * _PAGE] = data
