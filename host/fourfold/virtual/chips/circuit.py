"""Everything round the Pico that keeps its state when the Pico restarts."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from fourfold.resources import hardware
from fourfold.virtual.chips.cable import Cable
from fourfold.virtual.chips.fram import Fram
from fourfold.virtual.chips.hall import Hall
from fourfold.virtual.chips.magnets import CHANNELS
from fourfold.virtual.chips.pn532 import Pn532
from fourfold.virtual.chips.sensors import Sensors
from fourfold.virtual.chips.ssd1306 import Ssd1306
from fourfold.virtual.chips.string import String
from fourfold.virtual.clock import Clock
from fourfold.virtual.faults import Faults
from fourfold.virtual.heap import Heap
from fourfold.virtual.world import BUTTONS, World

POWER_CUT = "power cut"
_BOUNCE_US, _CHATTER_US = 3000, 10  # while it bounces, a contact may change so often
_CHAIN = hardware()["lights"]
_LIGHTS = 16 * _CHAIN["per_cell"] + _CHAIN["shelf"] + _CHAIN["pad"]


class Strip:
    """A chain of NeoPixels, each of which keeps the first three bytes that reach it: G, R, B."""

    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._grb = bytearray(3 * _LIGHTS)

    def receive(self, data: bytes) -> None:
        count = min(len(data) // 3, _LIGHTS) * 3
        self._grb[:count] = data[:count]

    @property
    def rgb(self) -> bytes:
        rgb = bytearray(self._grb)
        rgb[0::3], rgb[1::3] = self._grb[1::3], self._grb[0::3]
        for light in self._faults.dead_lights:
            rgb[3 * light : 3 * light + 3] = bytes(3)
        return bytes(rgb)


class Buttons:
    """Four switches to ground, whose contacts bounce."""

    def __init__(self, faults: Faults, seed: int) -> None:
        self._faults = faults
        self._dice = {name: Random(f"button {seed} {name}") for name in BUTTONS}
        self._held: set[str] = set()
        self._steady_at = dict.fromkeys(BUTTONS, 0.0)
        self._bounces = dict.fromkeys(BUTTONS, 0)  # a bit for each instant of the last bounce

    def follow(self, held: set[str], now_us: float) -> None:
        if held != self._held:
            for name in held ^ self._held:
                self._steady_at[name] = now_us + _BOUNCE_US
                self._bounces[name] = self._dice[name].getrandbits(_BOUNCE_US // _CHATTER_US + 1)
            self._held = set(held)

    def bouncing(self, us: float) -> bool:
        return us < max(self._steady_at.values())

    def closed(self, name: str, us: float) -> bool:
        """Whether the switch on the pin that is meant for this button conducts."""
        faults = self._faults
        for one, other in faults.swapped_buttons:
            name = {one: other, other: one}.get(name, name)
        if name in faults.stuck_buttons or name in faults.dead_buttons:
            return name in faults.stuck_buttons
        left_us = self._steady_at[name] - us
        if left_us > 0:
            return bool(self._bounces[name] >> int(left_us / _CHATTER_US) & 1)
        return name in self._held


@dataclass(frozen=True)
class Models:
    """What a circuit is made of. As it stands, the full board."""

    hall: Callable[..., Sensors] = Hall
    multiplexers: int = 4
    channels: int = CHANNELS  # in use, on each
    memory: Callable[..., Fram] = Fram
    strip: Callable[..., Strip | String] = Strip
    places: frozenset[str] = frozenset({"hall", "tiles", "pad", "strip", "memory"})  # with a part
    settings: dict[str, str] = field(default_factory=dict)  # in the drive's settings.toml


class Circuit:
    def __init__(
        self,
        seed: int,
        rough: bool,
        memory: bytes | None,
        noise: float | None = None,
        magnets: float = 1,
        models: Models | None = None,
    ) -> None:
        self.models = models = models or Models()
        self.chance = Random(f"circuit {seed}")
        self.serial_number = self.chance.randbytes(8)
        self.clock = clock = Clock()
        self.faults = faults = Faults()
        self.world = World()
        self.hall = models.hall(clock, faults, seed, rough, noise, magnets)
        self.pn532 = Pn532(clock, faults, self._tags)
        self.display = Ssd1306(faults)
        self.fram = models.memory(memory, faults, lambda: clock.give_way(POWER_CUT), clock)
        self.strip = models.strip(faults)
        self.buttons = Buttons(faults, seed)
        self.cable = Cable(clock, faults)
        self.tone = 0
        self.console = ""
        self.longest_pass_us = 0.0
        self.passes: Counter[int] = Counter()  # by their ms, rounded up
        self.heap = Heap()
        self.reading: dict[str, Any] | None = None  # a trace's, in place of the world

    def refresh(self, now_us: float) -> None:
        """Let the chips feel what has changed on the table."""
        if self.reading is None:
            self.hall.follow(self.world, now_us)
            self.buttons.follow(self.world.buttons, now_us)
        else:
            self.hall.impose(self.reading["fields"])
            self.buttons.follow(set(self.reading["buttons"]), -_BOUNCE_US)

    def lose_power(self) -> None:
        self.fram.lose_power()
        self.pn532.power_up()
        self.display.power_up()
        self.strip.receive(bytes(3 * _LIGHTS))

    def _tags(self) -> list[bytes]:
        if self.reading is None:
            return [self.world.tags[name] for name in self.world.pad]
        return [bytes.fromhex(self.reading["uid"])] if self.reading["uid"] else []
