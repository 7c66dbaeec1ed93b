"""A builder who reads the display and does as it says."""

import re
from dataclasses import replace

from fourfold.virtual import Hands
from fourfold_board.link import framing
from fourfold_board.setup.pieces import ORDINALS
from fourfold_games.any4 import PIECES, describe
from tests.chips.screen import words

_BY_WORDS = {describe(piece): name for piece, name in enumerate(PIECES)}


class Builder:
    """`answers` maps a pattern on the display to the lines done in place of the usual."""

    def __init__(self, board, host=False):
        self.board = board
        self.hands = Hands(board, between=self._listen if host else None)
        self.answers = {}
        self.piece = "SLQF"  # that is carried round the cells
        self.cell = "b3"  # when any will do
        self.seen = []
        self.reports = []
        self._port = None
        self._pinged = 0
        self._lines = framing.Lines(framing.LONGEST_TO_HOST)

    def do(self, *lines):
        for line in lines:
            self.hands.do(line + " !")

    def read(self):
        """The display's words, once they have stopped changing."""
        text, still = None, 0
        while still < 2 or not text:
            self.do("wait 50")
            before, text = text, words(self.board.screen)
            still = still + 1 if text == before else 0
        if text not in self.seen[-1:]:
            self.seen.append(text)
        return text

    def until(self, pattern):
        """Obey the display until it shows this."""
        done = None
        end = self.board.now_ms + 200_000
        while not re.search(pattern, text := self.read()):
            assert self.board.now_ms < end, self.seen[-5:]
            if text != done:
                self.do(*self._deed(text))
                done = text
        return text

    def weigh(self, name, cell, number=0):
        """Set a piece down, and press OK if the board does not feel it."""
        asked = self.read()
        self.do(f"put {name} {cell}")
        pieces = self.board.world.pieces
        pieces[-1] = replace(pieces[-1], number=number)
        return [] if any(self.read() != asked for _ in range(40)) else ["press ok"]

    def said(self, pattern):
        """Each match of this, in all that the display has shown."""
        return re.findall(pattern, " ".join(self.seen))

    def _deed(self, text):
        for pattern, lines in self.answers.items():
            if re.search(pattern, text):
                return lines() if callable(lines) else lines
        world = self.board.world
        lift = ["lift"] * bool(world.pad)
        cells = world.snapshot()["cells"]
        clear = [f"take {cell}" for cell in cells]
        deeds = {
            r"no beep": lambda: ["press ok"],
            r"Turn tile (\w)": lambda tile: [f"turn {tile} +90"],
            r"solid piece on (a4)\. Then|Move the piece to (\w\d)": lambda first, later: [
                *clear,
                f"put {self.piece} {first or later}",
            ],
            r"black size (\d) tube on (\w\d)": lambda size, cell: [f"put K{size} {cell}"],
            r"on any cell": lambda: [f"put K4 {self.cell}"],
            r"the (\w+) (black|red) (\d) on (\w\d)": lambda nth, color, size, cell: self.weigh(
                "KR"[color == "red"] + size, cell, ORDINALS.index(nth)
            ),
            r"et the (.*) piece on (\w\d). No": lambda piece, at: self.weigh(_BY_WORDS[piece], at),
            r"Move that piece to (\w\d)": lambda cell: self.weigh(world.pad[0], cell),
            r"Take it off. OK: go": lambda: [*clear, "press ok"],
            r"Take (?:the piece|it) off": lambda: clear,
            r"Take every piece off": lambda: [*lift, *clear, "press ok"],
            r"Put the (.*) piece on the pad": lambda piece: [f"pad {_BY_WORDS[piece]}"],
            r"Put any": lambda: ["pad SDQF"],
            r"Lift th": lambda: lift,
            r"Press ([A-Z]+)": lambda button: [f"press {button.lower()}"],
            r"OK: start|OK: go on|> Yes": lambda: ["press ok"],
        }
        for pattern, deed in deeds.items():
            if found := re.search(pattern, text):
                return deed(*found.groups())
        return []

    def _listen(self):
        if self._port is None and self.board.state():
            self._port = self.board.port()
            self._port.write(framing.encode("hello", {"protocol": framing.PROTOCOL, "session": 1}))
        if self._port:
            if self.board.now_ms > self._pinged + 400:
                self._pinged = self.board.now_ms
                self._port.write(framing.encode("ping", {"seen": self.board.state()["n"]}))
            messages = self._lines.feed(self._port.read(4096))
            self.reports += [body for verb, body in messages if verb == "report"]
