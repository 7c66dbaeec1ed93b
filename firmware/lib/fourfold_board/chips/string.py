"""A string with one light for each cell, which shows the cells' part of the full board's chain."""

from neopixel_write import neopixel_write

from fourfold_board import pins
from fourfold_board.chips.wires import output
from fourfold_games.grid import TILE_CELLS

_CAP = 255 * pins.CAP_MA // pins.CHANNEL_MA  # the most that all channels may add up to
_CELLS = b"".join(TILE_CELLS)  # in the order of the chain, where each has four lights
_SHOWN = 1  # of those four. They differ only in a drawn position, where this is the piece's color


class String:
    def __init__(self) -> None:
        self.rgb = bytearray(3 * pins.LIGHT_COUNT)  # as the full board's chain would be
        self.frames = 0
        self._pin = output(pins.LIGHTS, False)
        self._data = bytearray(3 * 16)
        self.arrange(bytes(range(3)), bytes(range(16)))
        neopixel_write(self._pin, self.rgb)  # a long string still shows the boot's glow

    def arrange(self, order: bytes, path: bytes) -> None:
        """Say which of red, green and blue each byte is, and which cell each light is under."""
        self._order = order
        self._starts = bytes([3 * list(path).index(cell) for cell in _CELLS])
        self._shown: "tuple[dict[int, int], int] | None" = None

    def show(self, colors: "dict[int, int]", percent: int) -> None:
        """Light these, by place in the full board's chain, and no others."""
        lit = {at >> 2: colors[at] for at in colors if at < pins.SHELF_LIGHT and at & 3 == _SHOWN}
        if (lit, percent) == self._shown:
            return
        before, self._shown = self._shown, (lit, percent)
        total = 1
        for color in lit.values():
            total += (color >> 16) + (color >> 8 & 255) + (color & 255)
        scale = min(percent * 256 // 100, _CAP * 256 // total)
        for place in before[0] if before else range(16):
            if place not in lit:
                self._set(place, 0, 0)
        for place, color in lit.items():
            self._set(place, color, scale)
        self.frames = self.frames + 1 & 0xFFFF
        neopixel_write(self._pin, self._data)

    def _set(self, place: int, color: int, scale: int) -> None:
        rgb, at = self.rgb, 12 * place
        rgb[at] = rgb[at + 3] = rgb[at + 6] = rgb[at + 9] = (color >> 16) * scale >> 8
        rgb[at + 1] = rgb[at + 4] = rgb[at + 7] = rgb[at + 10] = (color >> 8 & 255) * scale >> 8
        rgb[at + 2] = rgb[at + 5] = rgb[at + 8] = rgb[at + 11] = (color & 255) * scale >> 8
        data, order = self._data, self._order
        start = self._starts[place]
        data[start] = rgb[at + order[0]]
        data[start + 1] = rgb[at + order[1]]
        data[start + 2] = rgb[at + order[2]]
