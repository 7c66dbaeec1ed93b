"""Carries out the host's messages. A command is done once, in slices, and then answered."""

from fourfold_board.match import COMPUTER, HUMAN, REMOTE, SEATS, Match
from fourfold_board.plays import play_for
from fourfold_board.wire import BUTTONS, LONGEST_NOTICE
from fourfold_games import catalog
from fourfold_games.errors import IllegalError, MalformedError, RuleError
from fourfold_games.game import WINS, one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from fourfold_board.board import Board
    from fourfold_board.wire import Body
    from fourfold_games.game import Game

COMMANDS = ("new", "again", "undo", "press", "end", "set", "say", "exhibit", "cue", "correct")
LONGEST_TERMINATION = 16


def _text(body: "Body", key: str) -> str:
    value = body.get(key)
    if value is not None and not isinstance(value, str):
        raise MalformedError(key + " must be text")
    return value or ""


class Orders:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._last = 0
        self._error: str | None = None
        self.work: Iterator[None] | None = None

    def receive(self, verb: str, body: "Body") -> None:
        board = self._board
        sitting = board.sitting
        if verb == "hello":
            board.stream.greet()
            if body["fresh"]:
                self._last, self.work = 0, None
        elif verb == "ping":
            if body.get("seen") != board.reporter.state.get("n"):
                board.stream.state_due = True
        elif verb == "kept":
            board.stream.kept(body.get("id"))
        elif verb == "move":
            sitting.opponent.answer(sitting.match, body.get("ask"), body.get("move"))
            sitting.answered()
        elif verb == "coach":
            self.work = self.work or self._coach(body)
        elif verb in COMMANDS and isinstance(body.get("n"), int) and not self.work:
            if body["n"] > self._last:
                self._last, self.work = body["n"], self._command(verb, body)
            elif body["n"] == self._last:
                board.link.send("done", {"n": self._last, "error": self._error})

    def step(self) -> bool:
        if not self.work:
            return False
        for _ in self.work:
            return True
        self.work = None
        return True

    def _coach(self, body: "Body") -> "Iterator[None]":
        sitting = self._board.sitting
        play, game, tokens = sitting.referee.play, sitting.match.game, body.get("losing")
        losing = []
        for token in tokens[:32] if isinstance(tokens, list) else ():
            try:
                losing.append(game.parse(str(token)))
            except RuleError:
                return
            yield
        here = (body.get("id"), body.get("moves")) == (sitting.match.id, game.text())
        if here and play.coach and sitting.match.seat == HUMAN:
            play.losing = [move for move in losing if not game.refusal(move)]
            sitting.changed = True

    def _command(self, verb: str, body: "Body") -> "Iterator[None]":
        board = self._board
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
        while board.reporter.behind or board.stream.state_due:
            yield
        board.link.send("done", {"n": self._last, "error": self._error})

    def _position(self, body: "Body") -> "Generator[None, None, Game]":
        name, last = _text(body, "game"), self._board.sitting.match.game
        options = last.options() if name == last.name else {}
        for key in ("level", "lines", "card"):
            options[key] = _text(body, key) or options.get(key, "")
        yield
        game = catalog.new_game(name, **options)
        for token in _text(body, "moves").split():
            yield
            try:
                game.play_token(token)
            except RuleError as error:
                raise IllegalError(f"{token[:20]}: {error}") from None
        yield
        return game

    def _start(self, game: "Game", body: "Body") -> None:
        board, online = self._board, body.get("online") is True
        last = board.sitting.match
        usual = [HUMAN, COMPUTER] if len(last.seats) < 2 or last.online else last.seats
        seats = [HUMAN] if game.name == "cards" else body.get("seats") or usual
        count = 1 if game.name == "cards" else 2
        if (
            not isinstance(seats, list)
            or len(seats) != count
            or any([s not in SEATS for s in seats])
        ):
            raise MalformedError("seats must be two of: " + ", ".join(SEATS))
        if HUMAN not in seats or (REMOTE in seats) != online:
            raise IllegalError("one seat must be human, and the other is remote only online")
        identity = _text(body, "id")
        if identity and (len(identity) != 16 or identity.strip("0123456789abcdef")):
            raise MalformedError("an id is 16 hex digits in lower case")
        board.sitting.start(game, seats, identity, online)
        board.menu.close()
        self._exhibit(None)

    def _exhibit(self, game: "Game | None") -> None:
        panel = self._board.panel
        if game:
            panel.exhibit = play_for(
                Match(game, [], "", False), self._board.sitting.table
            ).drawing()
        else:
            panel.exhibit = None
        panel.lights_due = True
        panel.wake()

    def _at_once(self, verb: str, body: "Body") -> None:
        board = self._board
        sitting = board.sitting
        if verb == "again":
            sitting.again()
            board.menu.close()
        elif verb == "undo":
            sitting.undo()
        elif verb == "correct":
            sitting.correct()
        elif verb == "press":
            board.controls.press(one_of("button", _text(body, "button"), BUTTONS))
        elif verb == "set":
            sitting.choose(body)
        elif verb == "say":
            board.panel.notice(_text(body, "text")[:LONGEST_NOTICE])
        elif verb == "cue":
            if not board.controls.cue(one_of("cue", _text(body, "show"), ("hint", "card"))):
                raise IllegalError("only a card has hints")
        elif body.get("id") != sitting.match.id:
            raise IllegalError("that game is not on the table")
        else:
            result = one_of("result", _text(body, "result"), WINS + ("draw",))
            why = _text(body, "termination") or "resigned"
            if len(why.encode()) > LONGEST_TERMINATION:
                raise MalformedError("a termination has at most 16 bytes")
            sitting.end(result, why)
