"""Tests every chip, button, light and sensor, and measures what the design only calculated."""

from fourfold_board import pins
from fourfold_board.setup import findings, kit, pieces
from fourfold_board.setup.chiptest import ChipTest
from fourfold_board.setup.parts import sensor_name
from fourfold_board.setup.rest import Rest
from fourfold_board.setup.scale import Scale
from fourfold_board.setup.speed import timings
from fourfold_board.setup.survey import Survey
from fourfold_board.ui import lights
from fourfold_games.any4 import PIECES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CHIPS_MS = 2000  # an absent reader has failed three times by then
_OFF_LEARNED = 15  # hundredths by which one sensor, uncalibrated, may read outside a learned size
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


class SelfTest(ChipTest):
    _survey: "Survey | None" = None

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

    def _report(self, finished: bool) -> "list[str]":
        survey = self._survey
        if survey:
            self._faults += survey.faults() + findings.of_piece(survey.steps)
            for key in ("noise", "steps", "hubs", "seating"):
                self._figures[key] = getattr(survey, key)
        return super()._report(finished)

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
        yield from timings(self._figures)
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
        self._faults += chips.faults()
        self._faults += [] if chips.pad.fault else self._slow_pad()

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

    def _sensors(self) -> "Iterator[None]":
        survey = self._survey = Survey()
        yield from self.follow(survey, to_first_fault=False)
        good = [sensor for sensor, got in sorted(survey.answers.items()) if got == sensor]
        if not good:
            return
        rest = Rest(survey.usual_noise)
        rest.watched = good
        self.show("Leave the board empty and still.", "OK: skip")
        dark = yield from self.mean(rest)
        yield from self._fill(_LEVEL, _UP)
        lit = (yield from self.mean(rest)) and (yield from self.mean(rest))
        yield from self._fill(_LEVEL, _DOWN)
        if dark and lit:
            shift = self._figures["shift"] = max([abs(lit[s] - dark[s]) for s in good])
            if shift > findings.SHIFT_UT:
                self._faults.append(
                    f"The lights shift the readings by {shift} uT. Give them a ground of their own."
                )
        scale = Scale(self)
        scale.use(rest, good[0], (dark or survey.empty)[good[0]])
        yield from self._tubes(scale)

    def _tubes(self, scale: Scale) -> "Iterator[None]":
        """One tube of each size is held against the others, and against what was learned."""
        steps = self._figures["tubes"] = [0] * 4
        for size in range(4):
            ask = f"Set a black size {size + 1} tube on {scale.cell}, by itself."
            steps[size] = yield from scale.weigh(ask, "OK: skip")
            if steps[size]:
                yield from scale.clear(steps[size])
        self.light()
        yield
        strays = pieces.fit(steps, kit.TUBE_SETS, pieces.OFF_ALONE)[1]
        for size, step in enumerate(steps):
            least, most = self.health.levels.tubes[2 * size : 2 * size + 2]
            fits = least * (100 - _OFF_LEARNED) <= 100 * step <= most * (100 + _OFF_LEARNED)
            if size in strays or (step and least and not fits):
                due = strays.get(size, (least + most) // 2)
                self._faults.append(
                    f"The black size {size + 1} tube gives {step} uT, not about {due}. "
                    + "Choose Set up, Check the pieces."
                )
