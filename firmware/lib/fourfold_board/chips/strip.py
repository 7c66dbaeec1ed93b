"""The chain of lights, held under its share of USB's current.

Nothing comes back from the lights, so only the self-test, by eye, can find a fault.
"""

from neopixel_write import neopixel_write

from fourfold_board import pins
from fourfold_board.chips.wires import output

_CAP = 255 * pins.CAP_MA // pins.CHANNEL_MA  # the most that all channels may add up to


class Strip:
    def __init__(self) -> None:
        self.rgb = bytearray(3 * pins.LIGHT_COUNT)
        self._colors: "dict[int, int]" = {}
        self.frames = 0  # changes whenever `rgb` may have
        self._scale = self._percent = 0
        self._pin = output(pins.LIGHTS, False)
        self._data = bytearray(self.rgb)  # as the lights take it: green, red, blue
        neopixel_write(self._pin, self._data)

    def show(self, colors: "dict[int, int]", percent: int) -> None:
        """Light these, by place in the chain, and no others."""
        before = self._colors
        if percent == self._percent and colors == before:
            return
        total = 1
        for light in colors:
            color = colors[light]
            total += (color >> 16 & 255) + (color >> 8 & 255) + (color & 255)
        scale = max(0, min(256, percent * 256 // 100, _CAP * 256 // total))
        for light in before:
            if light not in colors:
                self._set(light, 0, 0)
        rescaled = scale != self._scale
        for light in colors:
            color = colors[light]
            if rescaled or color != before.get(light):
                self._set(light, color, scale)
        self._colors = colors.copy()
        self._percent = percent
        self._scale = scale
        self.frames = self.frames + 1 & 0xFFFF
        neopixel_write(self._pin, self._data)

    def _set(self, light: int, color: int, scale: int) -> None:
        if 0 <= light < pins.LIGHT_COUNT:
            rgb, data = self.rgb, self._data
            at = 3 * light
            rgb[at] = data[at + 1] = (color >> 16 & 255) * scale >> 8
            rgb[at + 1] = data[at] = (color >> 8 & 255) * scale >> 8
            rgb[at + 2] = data[at + 2] = (color & 255) * scale >> 8
