"""Carries out the host's messages. A command is done once, in slices, and then answered."""

from fourfold_board.game.session import LONGEST_GAME_MS
from fourfold_board.game.state import COMPUTER, HUMAN, REMOTE, SEATS, GameState
from fourfold_board.link.framing import BUTTONS, LONGEST_NOTICE
from fourfold_board.ui.lights import drawing
from fourfold_games import catalog, compact
from fourfold_games.errors import IllegalError, MalformedError, RuleError
from fourfold_games.game import WINS, one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Protocol

    from fourfold_board.game.opponent import Opponent
    from fourfold_board.game.referee import Referee
    from fourfold_board.game.saved_games import SavedGames
    from fourfold_board.game.session import Session
    from fourfold_board.link.framing import Body
    from fourfold_board.link.port import Link
    from fourfold_board.link.updates import Updates
    from fourfold_board.ui.controls import Controls
    from fourfold_board.ui.menu import Menu
    from fourfold_board.ui.outputs import Outputs
    from fourfold_board.ui.report import Reporter
    from fourfold_games.game import Game

    class _Parts(Protocol):
        saved: SavedGames
        referee: Referee
        opponent: Opponent
        session: Session
        outputs: Outputs
        menu: Menu
        link: Link
        controls: Controls
        reporter: Reporter
        updates: Updates


COMMANDS = (
    "new",
    "again",
    "undo",
    "press",
    "end",
    "set",
    "say",
    "exhibit",
    "cue",
    "correct",
    "assist",
    "learn",
    "aside",
)
LONGEST_TERMINATION = 16


def _text(body: "Body", key: str) -> str:
    value = body.get(key)
    if value is not None and not isinstance(value, str):
        raise MalformedError(key + " must be text")
    return value or ""


def _two_keys(people: object) -> bool:
    keys = people if isinstance(people, list) else []
    return len(keys) == 2 and all([isinstance(key, int) and 0 <= key < 0x10000 for key in keys])


def _carry_on(state: GameState, body: "Body") -> None:
    """`new` brings back a game that was played here before."""
    setup, seconds = body["setup"], body.get("seconds") or 0
    warnings = body.get("warnings") or [0, 0]
    counts = [setup, seconds] + (warnings if isinstance(warnings, list) else [])
    if len(counts) != 4 or any([not isinstance(count, int) or count < 0 for count in counts]):
        raise MalformedError("setup, seconds and the two warnings must be counts")
    if setup > len(state.game.moves) or max(warnings) > 255:
        raise IllegalError("setup or warnings is too large")
    strength = catalog.LADDER[catalog.rung_of(_text(body, "strength") or "medium") - 1]
    ms, left = min(1000 * seconds, LONGEST_GAME_MS), body.get("warnings") or []
    state.carry_on(setup, ms, strength, left, bool(body.get("assisted")))


class Commands:
    def __init__(self, board: "_Parts") -> None:
        self._saved, self._referee = board.saved, board.referee
        self._opponent, self._session = board.opponent, board.session
        self._outputs, self._menu = board.outputs, board.menu
        self._link, self._controls = board.link, board.controls
        self._reporter, self._updates = board.reporter, board.updates
        self._last = 0
        self._error: str | None = None
        self.work: Iterator[None] | None = None

    def receive(self, verb: str, body: "Body") -> None:
        session = self._session
        if verb == "hello":
            self._updates.greet()
            if body["fresh"]:
                self._last, self.work = 0, None
        elif verb == "ping":
            self._updates.seen(body.get("seen"))
            self._opponent.allow(body.get("patience"))
        elif verb == "kept":
            self._updates.kept(body.get("id"))
        elif verb == "move":
            session.hear(body.get("ask"), body.get("move"), body.get("outlook"))
        elif verb == "people":
            session.meet(body.get("keys"), body.get("names"))
        elif verb == "seat" and _two_keys(body.get("people")):
            session.seat(body.get("id"), body["people"])
        elif verb == "forget":
            self._saved.drop(body.get("id"))
        elif verb == "coach":
            self.work = self.work or self._coach(body)
        elif verb in COMMANDS and isinstance(body.get("n"), int) and not self.work:
            if body["n"] > self._last:
                self._last, self.work = body["n"], self._command(verb, body)
            elif body["n"] == self._last:
                self._link.send("done", {"n": self._last, "error": self._error})

    def step(self) -> bool:
        if not self.work:
            return False
        for _ in self.work:
            return True
        self.work = None
        return True

    def _coach(self, body: "Body") -> "Iterator[None]":
        session = self._session
        game, tokens = self._referee.state.game, body.get("losing")
        losing = []
        for token in tokens[:32] if isinstance(tokens, list) else ():
            try:
                losing.append(game.parse(str(token)))
            except RuleError:
                return
            yield
        if (body.get("id"), body.get("moves")) == (self._referee.state.id, game.text()):
            session.advise(losing)

    def _command(self, verb: str, body: "Body") -> "Iterator[None]":
        self._error = None
        try:
            if verb in ("new", "exhibit"):
                game = (
                    (yield from self._position(body)) if verb == "new" or body.get("game") else None
                )
                if game and verb == "new":
                    self._start(game, body)
                else:
                    self._exhibit(game)
            else:
                self._at_once(verb, body)
        except RuleError as error:
            self._error = str(error)
        # The answer follows the state that shows the effect, and that follows the journal.
        while self._session.working or self._reporter.behind or self._updates.state_due:
            yield
        self._link.send("done", {"n": self._last, "error": self._error})

    def _position(self, body: "Body") -> "Generator[None, None, Game]":
        name, last = _text(body, "game"), self._referee.state.game
        options = last.options() if name == last.name else {}
        for key in catalog.OPTION_KEYS:
            options[key] = _text(body, key) or options.get(key, "")
        yield
        game = catalog.described(name, options)
        for token in _text(body, "moves").split():
            yield
            try:
                game.play_token(token)
            except RuleError as error:
                raise IllegalError(f"{token[:20]}: {error}") from None
        yield
        return game

    def _start(self, game: "Game", body: "Body") -> None:
        online, last = body.get("online") is True, self._referee.state
        usual = [HUMAN, COMPUTER] if len(last.seats) < 2 or last.online else last.seats
        if not compact.plays(game.name):
            usual = [HUMAN, HUMAN]
        count = len(game.seats)
        seats = [HUMAN] if count == 1 else body.get("seats") or usual
        if (
            not isinstance(seats, list)
            or len(seats) != count
            or any([s not in SEATS for s in seats])
        ):
            raise MalformedError("seats must be two of: " + ", ".join(SEATS))
        if COMPUTER in seats and not compact.plays(game.name):
            raise IllegalError("the computer does not play " + game.title)
        if HUMAN not in seats or (REMOTE in seats) != online:
            raise IllegalError("one seat must be human, and the other is remote only online")
        identity = _text(body, "id")
        if identity and (len(identity) != 16 or identity.strip("0123456789abcdef")):
            raise MalformedError("an id is 16 hex digits in lower case")
        people = body.get("people") or [0, 1]
        if not _two_keys(people):
            raise MalformedError("people must be two keys")
        state = GameState(game, seats, people, identity, online)
        if body.get("setup") is not None:
            _carry_on(state, body)
        self._session.start(state)
        self._menu.close()
        self._exhibit(None)

    def _exhibit(self, game: "Game | None") -> None:
        self._outputs.draw(drawing(game) if game else None)
        self._outputs.wake()

    def _at_once(self, verb: str, body: "Body") -> None:
        session = self._session
        if verb == "again":
            session.again(body.get("swap") is True)
            self._menu.close()
        elif verb == "learn":
            session.teach(catalog.kind_of(_text(body, "game")))
            self._menu.close()
        elif verb == "aside":
            session.put_aside()
        elif verb == "undo":
            session.undo()
        elif verb == "correct":
            session.correct()
        elif verb == "press":
            self._controls.press(one_of("button", _text(body, "button"), BUTTONS))
        elif verb == "set":
            session.choose(body)
        elif verb == "say":
            self._outputs.notice(_text(body, "text")[:LONGEST_NOTICE])
        elif verb == "cue":
            show = one_of("cue", _text(body, "show"), ("look", "hint", "card"))
            if not self._controls.cue(show, piece=_text(body, "piece")):
                raise IllegalError("this game has no card")
        elif body.get("id") != self._referee.state.id:
            raise IllegalError("that game is not on the table")
        elif verb == "assist":
            session.assist()
        else:
            result = one_of("result", _text(body, "result"), WINS + ("draw",))
            why = _text(body, "termination") or "resigned"
            if any([0xD800 <= ord(c) < 0xE000 for c in why]):
                raise MalformedError("a termination must be whole characters")
            if len(why.encode()) > LONGEST_TERMINATION:
                raise MalformedError("a termination has at most 16 bytes")
            session.end(result, why)
