"""A dialogue with the builder, written as a generator that yields once each pass of the loop."""

from adafruit_ticks import ticks_diff

from fourfold_board.ui import lights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from fourfold_board.chips import Chips
    from fourfold_board.chips.layout import Picture
    from fourfold_board.health import Health
    from fourfold_board.sensing.levels import Levels
    from fourfold_board.setup.rest import Rest
    from fourfold_board.setup.survey import Survey
    from fourfold_board.ui.lights import Mark

_PERCENT = 40
_OVERDUE_MS = 5000
YES = ((1320, 60),)
NO = ((330, 200),)


class Activity:
    title = ""

    def __init__(self, health: "Health") -> None:
        self.health = health
        self.chips: "Chips" = health.chips
        self.press: "str | None" = None
        self.elapsed = 0  # ms since the last pass
        self.back_leaves = True
        self.text = ""
        self._now: "int | None" = None
        self._script = self.script()

    def step(self, now: int, press: "str | None") -> bool:
        """Take one pass, and return True when finished."""
        self.elapsed = 0 if self._now is None else max(0, min(1000, ticks_diff(now, self._now)))
        self._now, self.press = now, press
        if not (press == "back" and self.back_leaves):
            for _ in self._script:
                return False
        self.light()
        self.leave()
        return True

    def script(self) -> "Iterator[None]":
        raise NotImplementedError

    def leave(self) -> None:
        """Called once, at the script's end or when Back cuts it short."""

    def show(self, text: str, footer: str = "", picture: "Picture" = None) -> None:
        self.text = text
        self.chips.display.show(self.title, text, footer, picture)

    def light(self, *marks: "Mark") -> None:
        self.chips.strip.show(lights.frame(list(marks), 0), _PERCENT)

    def tell(self, text: str, footer: str = "OK: go on") -> "Iterator[None]":
        """Show this until OK is pressed."""
        self.show(text, footer)
        yield
        while self.press != "ok":
            yield

    def refuse(self, faults: "Sequence[str]") -> "Iterator[None]":
        """Tell of each fault in turn."""
        for fault in faults:
            self.chips.piezo.play(NO)
            yield from self.tell(fault)

    def mean(self, rest: "Rest") -> "Generator[None, None, list[int] | None]":
        """The next mean at rest, or None if OK is pressed first."""
        while True:
            yield
            if self.press == "ok":
                return None
            if mean := rest.feed(self.elapsed, self.chips.hall.fields):
                return mean

    def learn(self, levels: "Levels") -> "Iterator[None]":
        """Keep these levels, which takes a pass of its own."""
        yield
        self.health.keep_levels(levels)
        yield

    def choose(self, question: str, options: "Sequence[str]") -> "Generator[None, None, int]":
        at, self.text = 0, question
        while True:
            self.chips.display.show_list(question, options, at)
            yield
            if self.press == "ok":
                return at
            at = (at + (self.press == "right") - (self.press == "left")) % len(options)

    def follow(self, survey: "Survey", to_first_fault: bool) -> "Iterator[None]":
        """Lead the builder through a survey of the sensors."""
        done = 0
        while survey.prompt and not (to_first_fault and (survey.idle_faults or survey.hub_faults)):
            # OK means that the sensors missed a deed, so a press out of habit must not count.
            overdue = survey.asked_ms > _OVERDUE_MS
            self.show(survey.prompt, "Done, but no beep? OK" if overdue else "Then wait for a beep")
            if survey.progress != done:
                done = survey.progress
                self.chips.piezo.play(YES)
                if survey.cell >= 0:
                    self.light(lights.cell(survey.cell, lights.DO, lights.STEADY))
                elif survey.tile >= 0:
                    self.light((16 * survey.tile, 16, lights.DO, lights.STEADY))
                else:
                    self.light()
            yield
            survey.feed(self.elapsed, self.chips.hall.fields)
            if overdue and self.press == "ok":
                survey.insist()
        self.light()
