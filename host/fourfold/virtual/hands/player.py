"""A player's hands, which carry out the lines of a `fourfold sim` script."""

from collections.abc import Callable, Iterator

from fourfold.errors import FourfoldError
from fourfold.messages import State
from fourfold.virtual.board import VirtualBoard
from fourfold.virtual.hands import script
from fourfold.virtual.hands.choosing import Choosing
from fourfold.virtual.hands.menus import Menus
from fourfold.virtual.hands.motions import Motions, Waits
from fourfold.virtual.hands.overlap import Overlap
from fourfold_board.sensing.noise import REST_MS

_SLICE_MS = 10  # between calls of `between`
_POLL_MS = 40
_NOTICE_MS = 120  # by when the board has seen that something happened
_PAD_MS = 280  # and this besides for the pad: a tag has left after three polls, at ten a second
_SETTLE_MS, _BOOT_MS, _THINK_MS = 8000, 30_000, 120_000  # after these the hands stop waiting
_MOST_STEPS = 200  # clearing a full table and setting another takes under 100


class Hands:
    """`look` gives the board's state. `between` is called every few virtual ms during `do`."""

    def __init__(
        self,
        board: VirtualBoard,
        look: Callable[[], State | None] | None = None,
        between: Callable[[], object] | None = None,
    ) -> None:
        self._board = board
        self._look = look or board.state
        self._between = between
        play, pitch = board.sensors.play, board.sensors.pitch
        self._motions = motions = Motions(board.world, board.seed, board.spread, play, pitch)
        self._menus = menus = Menus(motions, self._look)
        self._overlap = Overlap()
        self._begun = False
        self._verbs: dict[str, Callable[..., Waits]] = {
            "new": menus.new,
            "undo": menus.undo,
            "take": lambda *values: motions.take(*reversed(values)),
            "follow": self._follow,
            "wait": lambda ms: iter([ms]),
            "drift": lambda *values: _at_once(lambda: board.world.drift(*values)),
            "unplug": lambda: _at_once(board.unplug),
            "plug": lambda: _at_once(board.plug),
            "powercut": lambda: _at_once(board.power_cut),
        }
        if not board.has("hall"):
            self._verbs |= Choosing(motions, self._look, self._settle).verbs()
        elif not board.has("tiles"):
            self._verbs |= dict.fromkeys(("turn", "square"), _no_tiles)

    def do(self, line: str) -> None:
        """Carry out a line in virtual time. Raises FourfoldError if it cannot be done."""
        self._spend(self.acts(line))

    @property
    def busy(self) -> bool:
        """Whether a line that ended in `&` is still going on."""
        return self._overlap.busy

    def finish(self) -> None:
        """Let every such line end, and the board settle."""
        if self.busy:
            self._spend(self._settle())

    def menu(self, *labels: str) -> None:
        """Open the menu at its top and choose these options, by pressing the buttons."""
        self.finish()
        for waits in (self._await(_booted, _BOOT_MS), self._menus.choose(*labels), self._settle()):
            self._spend(waits)

    def acts(self, line: str) -> Iterator[float]:
        """As `do`, but yields each wait in ms, and leaves it to the caller to run the board."""
        parsed = script.parse(line)
        if parsed is None:
            return
        verb, values, ending = parsed
        if not self._begun or verb in ("new", "undo", "follow"):
            yield from self._overlap.finish()
            yield from self._await(_booted, _BOOT_MS)
        if not self._begun:
            # A board takes whatever it finds at its first look to be left over from the last game.
            self._begun = True
            yield from self._await(lambda state: state["settled"], _SETTLE_MS)
        pad = list(self._board.world.pad)
        waits = (self._verbs.get(verb) or getattr(self._motions, verb))(*values)
        if ending == "&":
            self._overlap.start(line, waits)
        else:
            yield from self._overlap.beside(waits)
        if not ending and verb != "wait":
            padding = self.busy or verb in ("pad", "lift")
            yield from self._overlap.finish()
            if padding and pad != self._board.world.pad:
                yield _PAD_MS
            yield from self._settle()

    def _spend(self, waits: Waits) -> None:
        for ms in waits:
            while ms > 0:
                part = min(ms, _SLICE_MS) if self._between else ms
                self._board.run(part)
                ms -= part
                if self._between:
                    self._between()

    def _await(self, ready: Callable[[State], object], most_ms: int) -> Waits:
        for _ in range(most_ms // _POLL_MS):
            state = self._look()
            if not self._board.powered or (state is not None and ready(state)):
                return
            yield _POLL_MS

    def _settle(self) -> Waits:
        yield from self._overlap.finish()
        # A noisy board averages for longer, and so is slower to notice a weak tube.
        state = self._look()
        longer = state.get("rest_ms", REST_MS) - REST_MS if state else 0
        yield _NOTICE_MS * (2 if longer else 1) + longer // 2
        if self._look() is None:
            yield from self._await(_booted, _BOOT_MS)
        yield from self._await(lambda state: state["settled"], _SETTLE_MS)

    def _follow(self) -> Waits:
        yield from self._await(lambda state: state["settled"], _SETTLE_MS)
        for _ in range(_MOST_STEPS):
            yield from self._await(lambda state: not self._thinking(state), _THINK_MS)
            state = self._look()
            if state is None or _asks_person(state):
                return
            if self._thinking(state):
                raise FourfoldError(f"no move came in {_THINK_MS // 1000} s: {state['status']}")
            if state["steps"]:
                self._motions.forget_slack()
                before = self._board.world.snapshot()
                yield from self._obey(state["steps"][0])
                if state["question"] and self._board.world.snapshot() == before:
                    return  # there was nothing to put right, so the question must be answered
            elif state["settled"]:
                return
            else:
                yield from self._await(lambda state: state["settled"], _SETTLE_MS)
                if not ((state := self._look()) and state["settled"]):
                    return
        raise FourfoldError(f"the board still asks for more after {_MOST_STEPS} steps")

    def _thinking(self, state: State) -> bool:
        # With no pieces the board makes the opponent's move itself, and has no cursor until then.
        moving = not self._board.has("hall") and state["to_act"] and not state.get("cursor")
        waiting = state["ask"] is not None or bool(moving)
        return waiting and not (state["steps"] or _asks_person(state))

    def _obey(self, step: str) -> Waits:
        try:
            yield from self.acts(step)
        except FourfoldError as error:
            raise FourfoldError(f"the board asks for `{step}`, but {error}") from None


def _at_once(act: Callable[[], None]) -> Waits:
    act()
    yield 0


def _no_tiles(*_: object) -> Waits:
    raise FourfoldError("this board has no tiles to turn")


def _booted(_state: State) -> bool:
    return True


def _asks_person(state: State) -> bool:
    question = state["question"]
    taught = state["guide"] == "lesson"
    return bool(taught or state["warning"] or (question and not question.get("optional")))
