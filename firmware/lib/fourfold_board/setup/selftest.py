"""Tests every chip, button, light and sensor, and measures what the design only calculated."""

import gc
from time import monotonic_ns

from fourfold_board import pins
from fourfold_board.parts import sensor_name
from fourfold_board.sensing import bands
from fourfold_board.setup import findings
from fourfold_board.setup.activity import Activity
from fourfold_board.setup.rest import Rest
from fourfold_board.setup.speed import SLICE_NS, SLICES, search
from fourfold_board.setup.survey import Survey
from fourfold_board.ui import lights
from fourfold_games.any4 import PIECES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

_BUTTON_MS = 15_000
_CHIPS_MS = 2000  # an absent reader has failed three times by then
_MOST_FAULTS = 12  # so that the report fits a line of the link
# At this level of one color, the whole chain draws the cap's current.
_LEVEL = 255 * pins.CAP_MA // pins.CHANNEL_MA // pins.LIGHT_COUNT
_COLORS = (("red", _LEVEL << 16), ("green", _LEVEL << 8), ("blue", _LEVEL))
_UP, _DOWN = range(0, pins.LIGHT_COUNT + 1, 21), range(pins.LIGHT_COUNT, -1, -21)


def _group(light: int) -> str:
    if light < pins.SHELF_LIGHT:
        return sensor_name(light // 16 * pins.CHANNELS + light // 4 % 4)
    if light < pins.PAD_LIGHT:
        return "shelf " + PIECES[light - pins.SHELF_LIGHT][:2]
    return "pad"


def _place(light: int) -> str:
    if pins.SHELF_LIGHT <= light < pins.PAD_LIGHT:
        return "shelf " + PIECES[light - pins.SHELF_LIGHT]
    return _group(light) + (", size " if light < pins.SHELF_LIGHT else " ") + str(light % 4 + 1)


class SelfTest(Activity):
    title = "Self-test"

    def __init__(self, board: "Any") -> None:
        super().__init__(board)
        self._faults: "list[str]" = []
        self._figures: "dict[str, Any]" = {}
        self._survey: "Survey | None" = None
        self._sent = False

    def script(self) -> "Iterator[None]":
        yield from self._chips()
        if (yield from self._buttons()):
            yield from self._sound()
            yield from self._lights()
            yield from self._pad()
            yield from self.tell("Take every piece off and seat each tile.")
            yield from self._sensors()
        yield
        faults = self._report(finished=True)
        for number, fault in enumerate(faults):
            self.title = f"Fault {number + 1} of {len(faults)}"
            yield from self.tell(fault)
        self.title = "Self-test: " + ("failed" if faults else "passed")
        yield from self.tell(self._summary(), "OK: done")

    def leave(self) -> None:
        if not self._sent:
            self._report(finished=False)

    def _report(self, finished: bool) -> "list[str]":
        survey, faults = self._survey, self._faults
        if survey:
            faults = faults + survey.faults() + findings.of_piece(survey.steps)
            for key in ("noise", "steps", "hubs", "seating"):
                self._figures[key] = getattr(survey, key)
        self._figures["faults"], self._figures["finished"] = faults[:_MOST_FAULTS], finished
        self.health.send("report", self._figures)
        self._sent = True
        return faults

    def _summary(self) -> str:
        figures = self._figures
        times = f"Slice {figures['slice_us'] // 1000}, GC {figures['collect_us'] // 1000} ms"
        lines = [times, f"Free heap {figures['free'] // 1024} KB"]
        if "tubes" in figures:
            lines.append(f"Noise {max(figures['noise'])} uT")
            lines.append(f"Piece {sum(figures['steps']) // 16}, tubes:")
            lines.append(" ".join([str(step) for step in figures["tubes"]]) + " uT")
        return "\n".join(lines)

    def _chips(self) -> "Iterator[None]":
        chips = self.chips
        self.show("Checking the chips.")
        self.light()
        yield
        began = monotonic_ns()
        gc.collect()
        self._figures["collect_us"] = (monotonic_ns() - began) // 1000
        yield
        self._figures["free"] = gc.mem_free()  # type: ignore[attr-defined]
        yield
        thinking, spent = search(), 0
        for _ in range(SLICES):
            yield
            began = monotonic_ns()
            thinking.step()
            spent += monotonic_ns() - began
        self._figures["slice_us"] = spent // (1000 * SLICES)
        self._figures["slower"] = spent // (SLICE_NS * SLICES)
        age = 0
        while age < _CHIPS_MS:
            yield
            age += self.elapsed
        try:
            # The journal's slots stop short of the last byte, so changing it harms nothing.
            last = chips.memory.read(0x7FFF, 1)[0]
            chips.memory.write(0x7FFF, bytes((last ^ 0xFF,)))
        except OSError:
            pass  # the chip has put it into words
        # A dead sensor is left to the survey, which names each one.
        self._faults += [fault for fault in chips.faults() if fault != chips.hall.fault]
        if not chips.pad.fault and not chips.pad.irq_works:
            self._faults.append(f"The pad is slow: its IRQ does not reach {pins.PAD_IRQ}.")

    def _buttons(self) -> "Generator[None, None, bool]":
        """True if they all work, as the rest of the test needs."""
        wires, before = dict(pins.BUTTONS), len(self._faults)
        self.back_leaves = False
        for name, wire in pins.BUTTONS:
            self.show("Press " + name.upper() + ".")
            age = 0
            yield
            while not self.press and age < _BUTTON_MS:
                age += self.elapsed
                yield
            if not self.press:
                how = "is stuck" if self.chips.buttons.held(name) else "does not answer"
                self._faults.append(f"The {name} button ({wire}) {how}.")
            elif self.press != name:
                self._faults.append(
                    f"The {name} button reaches {wires[self.press]}, and should reach {wire}."
                )
        self.back_leaves = True
        return len(self._faults) == before

    def _sound(self) -> "Iterator[None]":
        self.chips.piezo.play(((880, 300), (1320, 300), (1760, 300)))
        if (yield from self.choose("Did you hear three rising notes?", ("Yes", "No"))):
            self._faults.append(f"The piezo on {pins.PIEZO} is silent.")

    def _fill(self, color: int, counts: range) -> "Iterator[None]":
        """Light so much of the chain in each pass: all at once would take too long."""
        for count in counts:
            self.chips.strip.show(dict.fromkeys(range(count), color), 100)
            yield

    def _lights(self) -> "Iterator[None]":
        for name, color in _COLORS:
            yield from self._fill(color, _UP)
            question = f"Are all {pins.LIGHT_COUNT} lights {name}?"
            wrong = yield from self.choose(question, ("Yes", "No"))
            if wrong:
                groups = [_group(at) for at in range(0, pins.LIGHT_COUNT, 4)]
                first = 4 * (yield from self.choose("First wrong one is at", groups))
                places = [_place(first + at) for at in range(4)]
                light = first + (yield from self.choose("Which light?", places))
                source = f"light {light}" if light else pins.LIGHTS + " and the level shifter"
                self._faults.append(
                    f"Light {light + 1} ({_place(light)}) is not {name}. Check it, and its "
                    + f"data from {source}."
                )
            yield from self._fill(color, _DOWN)
            if wrong:
                return

    def _pad(self) -> "Iterator[None]":
        pad = self.chips.pad
        if pad.fault:
            return
        self.show("Put any Any4 piece on the pad.", "OK: it is there")
        self.light(lights.pad(lights.DO, lights.STEADY))
        yield
        while not pad.uid and self.press != "ok":
            yield
        self.light()
        if not pad.uid and (yield from self.choose("Is a tag on the pad?", ("No, skip", "Yes"))):
            self._faults.append("The pad reads no tag. Check that no magnet or metal is too near.")

    def _rested(self, rest: Rest) -> "Generator[None, None, list[int] | None]":
        """The next mean at rest, or None if OK is pressed first."""
        while True:
            yield
            mean = rest.feed(self.elapsed, self.chips.hall.fields)
            if mean or self.press == "ok":
                return mean

    def _sensors(self) -> "Iterator[None]":
        survey = self._survey = Survey()
        yield from self.follow(survey, to_first_fault=False)
        good = [sensor for sensor, got in sorted(survey.answers.items()) if got == sensor]
        if not good:
            return
        rest = Rest(survey.usual_noise)
        rest.watched = good
        self.show("Leave the board empty and still.", "OK: skip")
        dark = yield from self._rested(rest)
        yield from self._fill(_LEVEL, _UP)
        lit = (yield from self._rested(rest)) and (yield from self._rested(rest))
        yield from self._fill(_LEVEL, _DOWN)
        if dark and lit:
            shift = self._figures["shift"] = max([abs(lit[s] - dark[s]) for s in good])
            if shift > bands.SAME_UT // 2:
                self._faults.append(
                    f"The lights shift the readings by {shift} uT. Give them a ground of their own."
                )
        self._figures["tubes"] = [0] * 4
        rest.watched = good[:1]
        for size in range(1, 5):
            yield from self._tube(size, rest, (dark or survey.empty)[good[0]])

    def _tube(self, size: int, rest: Rest, empty: int) -> "Iterator[None]":
        sensor = rest.watched[0]
        cell = sensor_name(sensor)
        for wanted in (True, False):
            put = f"Set a black size {size} tube on {cell}, by itself."
            self.show(put if wanted else "Take it off.", "OK: skip")
            while True:
                mean = yield from self._rested(rest)
                if not mean:
                    return
                step = mean[sensor] - empty
                if (abs(step) >= bands.SAME_UT) == wanted:
                    break
            if wanted:
                self._figures["tubes"][size - 1] = step
                sizes = self.health.sizes
                scaled = sizes.evened(step * 1000 // sizes.strength)
                if step < 0 or bands.classify(scaled) != (size, True):
                    self._faults.append(
                        f"The black size {size} tube gives {step} uT, not {bands.STEP_UT[size - 1]}"
                        + ". Choose Set up, Check the pieces."
                    )
