"""Whole games on a virtual board, for the MicroPython tests and `bench/heap.py`."""

from random import Random

from fourfold.records.moves import game_of
from fourfold.virtual import Hands
from fourfold_board.link import framing
from fourfold_games import grid, tubes

TICKS_PERIOD_MS = 1 << 29
FIRST_WRAP_MS = 65_536
HOUR_MS = 3_600_000
GAMES = ("new any4 expert computer", "new quest basic computer", "new cards 12")


class Listener:
    """The least of a host: it watches everything, keeps each game, and has no engine."""

    def __init__(self, board):
        self.board, self.port = board, board.port()
        self.lines = framing.Lines(framing.LONGEST_TO_HOST)
        self.games = {}
        self.greeted = False
        self.seen = self.next_ping = 0

    def send(self, verb, **body):
        self.port.write(framing.encode(verb, body))

    def step(self):
        for verb, body in self.lines.feed(self.port.read(4096)):
            self.greeted |= verb == "hello"
            if verb == "state":
                self.seen = body["n"]
            elif verb == "game":
                self.games[body["id"]] = body
                self.send("kept", id=body["id"])
        if self.board.now_ms >= self.next_ping:
            self.next_ping = self.board.now_ms + 400
            if not self.greeted:
                self.send("hello", protocol=framing.PROTOCOL, session=1)
            self.send("ping", seen=self.seen, watch=["lights", "screen"], engine=False)


def seated(board):
    """Hands for a board, and a host that listens while they move."""
    host = Listener(board)
    return Hands(board, between=host.step), host


def lines_for(game, move):
    if game.name == "any4":
        offer = game.offered is None
        return [f"pad {game.token(move)}" if offer else f"put {game.tokens[-1]} {game.token(move)}"]
    tube, cell, tile, quarters = tubes.split_move(move)
    return [
        f"put {tubes.TUBES[tube]} {grid.CELLS[cell]}",
        f"turn {grid.TILES[tile]} {90 * quarters}",
    ]


def set_up(hands, new):
    hands.do(new)
    hands.do("follow")


def play_out(board, hands, seed=0):
    """Play the person's side to the end, checking that each move is taken. Returns the state."""
    dice = Random(seed)
    while (state := board.state())["to_act"]:
        game = game_of(state)
        move = dice.choice(game.good_moves() if game.name == "cards" else game.legal())
        for line in lines_for(game, move):
            hands.do(line)
        game.play(move)
        assert board.state()["moves"] == game.text(), (board.state(), board.console)
        hands.do("follow")
    assert state["result"] == game_of(state).result
    assert (board.console, board.resets) == ("", 0), board.console
    return state


def idle_until(board, hands, ms):
    """Jump the clock six hours at a time, letting the firmware run after each."""
    while board.now_ms < ms:
        board.skip(min(6 * HOUR_MS, ms - board.now_ms))
        hands.do("wait 100")


def play_across_wrap(board, hands, wrap, new):
    """Begin a game two seconds before the tick counter wraps, and end it after."""
    wraps_at = FIRST_WRAP_MS + wrap * TICKS_PERIOD_MS
    set_up(hands, new)
    idle_until(board, hands, wraps_at - 2000)
    assert board.now_ms < wraps_at
    state = play_out(board, hands)
    assert board.now_ms > wraps_at
    return state
