"""A virtual board as a test sees it: hands go in; display, lights and library come out."""

from dataclasses import replace

from fourfold.station.simulation import Simulation, lit_places
from fourfold.virtual import VirtualBoard
from fourfold_board.ui import lights
from fourfold_games import any4
from tests.chips.screen import words

COLORS = ("DO", "WRONG", "SEEN", "RISK", "DOUBT", "WIN")
PALETTE = {name: getattr(lights, name) for name in COLORS}
PALETTE |= {"BLACK": lights.SIDES[0], "RED": lights.SIDES[1]}
# After these the next piece to be offered wins on d1 if it is tall.
THREE_TALL = "TLRH a1 TDQF b1 TLQH c1"
# Black has size 1 on c1, c2 and c3, and a turn of tile A or D disturbs none of them.
THREE_BLACK = "1c1/A+ 2a1/A+ 1c2/A+ 3a1/A+ 1c3/A+ 4a2/A+"


def meaning(color):
    """The palette's name for a light's color, however bright it is."""

    def hue(rgb):
        parts = rgb.to_bytes(3, "big")
        return [part / max(parts) for part in parts]

    seen = hue(int(color[1:], 16))
    return min(
        PALETTE, key=lambda n: sum(abs(a - b) for a, b in zip(hue(PALETTE[n]), seen, strict=True))
    )


def lines_for(moves):
    """What plain hands do to make these moves, from the start of a game."""
    tokens = moves.split()
    for index, token in enumerate(tokens):
        if token in any4.PIECES:
            yield f"pad {token}"
        elif len(token) == 2:
            yield f"put {tokens[index - 1]} {token}"
        else:
            token = token if token[0] in "KR" else "KR"[index % 2] + token
            yield f"put {token[:2]} {token[2:4]}"
            yield f"turn {token[5]} {token[6]}90"


def in_words(text):
    return " ".join(
        any4.describe(any4.PIECES.index(w)) if w in any4.PIECES else w for w in text.split()
    )


class Scene(Simulation):
    def __init__(self, data=None, engines=None, plugged=True, **board):
        super().__init__(VirtualBoard(**board), data, engines)
        self.world = self.board.world
        if not plugged:
            self.board.unplug()

    def __getitem__(self, key):
        return self.look()[key]

    @property
    def state(self):
        return self.board.state()

    def do(self, *lines):
        for line in lines:
            self.hands.do(line)
        return self

    def lodge(self, name, mm):
        """The last piece of this name now rests so high, as on a crumb. At 0 it has settled."""
        pieces = self.world.pieces
        at = max(index for index, piece in enumerate(pieces) if piece.name == name)
        pieces[at] = replace(pieces[at], lift=mm, lodged=bool(mm))
        return self

    def play(self, moves):
        """Bring a game between people from where it is to these moves."""
        done = len(list(lines_for(self["moves"])))
        self.do(*list(lines_for(moves))[done:])
        assert (self["moves"], self["problem"]) == (moves, None)
        return self

    def set(self, *labels):
        """Step settings on, by their labels in the menu."""
        for label in labels:
            self.hands.menu("Settings", label)
            self.do("press back", "press back")
        return self

    def choose(self, *labels):
        """Walk the menu as a person would, who is then asked whatever the board asks."""
        if not self["menu"]:
            self.do("press back")
        for label in labels:
            assert label in self["menu"]["options"], self["menu"]
            while self["menu"]["options"][self["menu"]["at"]] != label:
                self.do("press right")
            self.do("press ok")
        return self

    def vouch(self):
        self.hands.menu("The table is right")

    def pick(self, option):
        """Answer the board's question. An Any4 piece may be given by its letters."""
        option = in_words(option)
        while self["question"]["options"][self["question"]["at"]] != option:
            assert option in self["question"]["options"]
            self.do("press right")
        return self.do("press ok")

    def command(self, verb, **keys):
        self.until(lambda: self.state)  # the board may be starting
        self.until(lambda: self.client.connection.state)
        done = self.client.connection.command(verb, keys)
        self.until(done.done)
        done.result()
        return self.do("wait 200")

    def until(self, happened, ms=15_000):
        """Wait for something, and return how many virtual milliseconds it took."""
        start = self.board.now_ms
        while not happened():
            assert self.board.now_ms - start < ms, "it never happened"
            self.do("wait 10")
        return self.board.now_ms - start

    @property
    def screen(self):
        return words(self.board.screen)

    def lit(self, ms=1000):
        """What each place's lights mean, at their brightest over one whole beat."""
        brightest = {}
        for _ in range(max(1, ms // 100)):
            for place, colors in lit_places(self.board.lights).items():
                known = brightest.get(place, colors)
                brightest[place] = [max(pair) for pair in zip(known, colors, strict=True)]
            self.do(f"wait {min(ms, 100)}")
        return {
            place: "".join(dict.fromkeys(meaning(c) for c in colors if c != "#000000"))
            for place, colors in brightest.items()
        }

    def sizes_lit(self, cell):
        colors = lit_places(self.board.lights).get(cell, [])
        return [size for size, color in enumerate(colors, 1) if color != "#000000"]

    def games(self):
        """The library's games as (moves, result), oldest first, once the link has drained."""
        self.drain()
        return [(entry.record.moves, entry.record.result) for entry in self.library.entries()]
