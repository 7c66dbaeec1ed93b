"""Two people with a family's habits, through the pins, in a world that is rough in one way or all.

The game, the habits and the mishaps are dealt from the seed before a piece is touched, so any two
firmwares meet the same games. The players look at the board after each move. They answer it
truthfully and obey it, and the game that they meant is never changed to suit it.
"""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import NamedTuple

from fourfold.errors import FourfoldError
from fourfold.resources import hardware
from fourfold_games import any4, grid, tubes
from fourfold_games.catalog import described, replayed
from tests.scene import Scene, in_words
from tests.soak.clumsy import said, truth_of_cell

ONE_IN_FOUR = 0.25  # of moves have a habit, and as many have each mishap of the world
MOST_TRIES = 120  # to put a table right
FAULTS = ("wrong in silence", "wrong with a complaint", "false results", "stuck")
# What the board must ask about or point out, as it cannot know or the table is left wrong.
MUST_STOP = {
    "any4": (
        "another piece handed over",
        "a second tap too quick to read",
        "the pad forgotten",
        "two old pieces swapped",
        "a tube left on a cell",
    ),
    "quest": (
        "a second tube on the first",
        "a size 1 added as its tile turns",
        "a size 1 taken as its tile turns",
        "a knock with no tube",
    ),
}
# What it should follow in silence.
HARMLESS = {
    "any4": ("a second thought on the pad", "a spare rested on a cell", "a finger kept on it"),
    "quest": (
        "a finger kept on it",
        "a turn tried and taken back",
        "a tube held above its cell",
        "a turn that wobbles short",
        "a zero that jumps in play",
    ),
}


class World(NamedTuple):
    noise: float = None  # µT
    magnets: float = 1
    all_zeros: float = 0  # µT by which they move while the power is off
    one_zero: float = 0
    passing: float = 0  # µT, over one cell for three seconds
    high: float = 0  # mm at which a tube rests. Half of those settle later

    @classmethod
    def drawn(cls, dice):
        """From anywhere in what the board must stand."""
        return cls(*(dice.uniform(*hardware()["world"][row]) for row in cls._fields))

    @classmethod
    def limits(cls):
        """The worst of everything at once."""
        worst = cls(*(max(hardware()["world"][row]) for row in cls._fields))
        return worst._replace(magnets=min(hardware()["world"]["magnets"]))


class Spoiled(Exception):
    """The game cannot go on as it was meant."""


class Family:
    def __init__(self, seed, world=World(), rough=True, habits=True, **board):  # noqa: B008
        self.seed, self.world, self.habits = seed, world, habits
        self.scene = Scene(
            seed=seed, rough=rough, noise=world.noise, magnets=world.magnets, **board
        )
        self.counts, self.log, self.stories = Counter(), [], []

    def play(self, *names):
        with self.scene:
            for number, name in enumerate(names):
                try:
                    self.play_game(name, f"{self.seed} {number}")
                except Spoiled as fault:
                    self.note(str(fault))
            assert "Traceback" not in self.scene.board.console, self.scene.board.console
        return self.counts

    def note(self, what):
        self.counts[what] += 1
        state = self.scene.state or {}
        shown = {key: state.get(key) for key in ("moves", "open", "problem", "question")}
        self.stories.append(f"{what}: {self.habit}; {self.log[-16:]}\n{self.game.text()}\n{shown}")

    def play_game(self, name, key):
        dice = Random(f"game {key}")
        level = dice.choice(any4.LEVELS) if name == "any4" else "basic"
        meant = described(name, {"level": level, "lines": "straight"})
        while not meant.over:
            meant.play(dice.choice(meant.legal()))
        self.game, self.habit = replayed(meant, 0), None
        self.scene.world.pieces.clear()
        self.scene.world.pad.clear()
        self.do("wait 1500", f"new {name} {level} human" + " straight" * (name == "quest"))
        self.attend()
        each = 2 if name == "any4" else 1
        for index in range(0, len(meant.moves), each):
            self.turn(meant.tokens[index : index + each], f"{key} {index}")
        self.counts["games"] += 1

    def turn(self, tokens, key):
        """One placement, with the offer or the turn that goes with it."""
        name, dice = self.game.name, Random(f"habit {key}")
        self.dice, self.habit, self.stopped = dice, None, False
        self.mishaps(Random(f"world {key}"))
        if dice.random() < ONE_IN_FOUR and self.habits:
            self.habit = dice.choice(MUST_STOP[name] + HARMLESS[name])
        needless = self.stopped
        self.make(tokens)
        self.attend()
        meant = self.game.tokens[:]
        for _ in range(6):
            made = self.scene["moves"].split()
            if made == meant:
                break
            self.counts["moves made again"] += 1
            self.game, habit, self.habit = replayed(self.game, 0), self.habit, None
            self.game.play_tokens(made[: len(made) - len(made) % len(tokens)])
            self.make(meant[len(self.game.tokens) :][: len(tokens)], again=True)
            self.habit = habit
            self.attend()
        else:
            raise Spoiled("stuck")
        if self.scene["open"]:  # a stray tube that could be the next player's
            self.do(f"take {self.scene['open']}")
            self.attend()
        self.counts.update(["moves", self.habit or "plain moves"])
        if needless or (self.stopped and self.habit not in MUST_STOP[name]):
            self.note("needless stops")

    def do(self, *lines):
        for line in lines:
            self.log.append(line)
            self.scene.do(line)

    # The world.

    def mishaps(self, dice):
        world = self.world
        for kind in ("all_zeros", "one_zero", "passing", "settles"):
            strikes, cell, way = dice.random(), dice.choice(grid.CELLS), dice.choice([1, -1])
            if strikes >= ONE_IN_FOUR or not getattr(world, kind, world.high):
                continue
            if kind == "all_zeros":
                way = -1 if sum(self.scene.world.zeros) > 0 else 1
                self.do("powercut !", f"drift {way * world.all_zeros}", "wait 1500")
            elif kind == "one_zero":
                self.do("powercut !", f"drift {way * world.one_zero} {cell}", "wait 1500")
            elif kind == "passing":
                self.do(f"drift {way * world.passing} {cell}", "wait 2500")
                self.attend()
                self.do(f"drift {-way * world.passing} {cell}")
            else:
                self.settle(way)
            self.attend()
        self.high = world.high * (dice.random() < ONE_IN_FOUR)

    def settle(self, way):
        pieces = self.scene.world.pieces
        for piece in [piece for piece in pieces if piece.lift and way > 0][:1]:
            pieces[pieces.index(piece)] = replace(piece, lift=0, lodged=False)
            self.log.append(f"({piece.name} settles)")
            self.do("wait 1000")

    # The hands.

    def make(self, tokens, again=False):
        if self.game.name == "any4":
            self.make_any4(*tokens, self.habit)
        else:
            self.make_tube(self.game.parse(tokens[0]), self.habit, again)
        self.game.play_tokens(tokens)

    def pause(self, least, most):
        return f"wait {self.dice.uniform(least, most):.0f}"

    def make_any4(self, piece, cell, habit):
        pick, board = self.dice.choice, self.game.board()
        spares = [name for name in any4.PIECES if name not in [*self.game.tokens, piece]]
        twins = [name for name in spares if name[1] == piece[1]]
        others = [name for name in grid.CELLS if name not in [*board, cell]]
        pairs = [(a, b) for a in board for b in board if a < b and board[a][0][1] == board[b][0][1]]
        offer, put = [f"pad {piece} !", self.pause(250, 1500)], [f"put {piece} {cell}"]
        if habit == "another piece handed over" and twins:
            offer = [f"pad {pick(twins)} !", self.pause(250, 1500), "lift !", self.pause(0, 1000)]
        elif habit == "a second tap too quick to read" and twins:
            offer = [f"pad {pick(twins)} !", "wait 250", f"pad {piece} !", self.pause(0, 60)]
        elif habit == "the pad forgotten":
            offer = []
        elif habit == "a second thought on the pad" and spares:
            offer = [f"pad {pick(spares)} !", self.pause(500, 2000), *offer]
        elif habit == "a spare rested on a cell" and spares:
            spare, where = pick(twins or spares), pick([cell, *others])
            offer = [f"pad {piece}", "lift !", f"put {spare} {where} !", self.pause(300, 2000)]
            offer.append(f"take {where} !")
        elif habit == "a finger kept on it" and others:
            first = pick(others)
            put = [f"put {piece} {first} !", self.pause(300, 900), f"slide {piece} {first} {cell}"]
        elif habit == "two old pieces swapped" and pairs:
            one, other = pick(pairs)
            self.do(
                f"take {one} !", f"put {board[other][0]} {one} !", f"put {board[one][0]} {other}"
            )
            self.attend()
        elif habit == "a tube left on a cell" and others:
            self.do(f"put {pick('KR')}1 {pick(others)}")
            self.attend()
        self.do(*offer, *put)

    def make_tube(self, move, habit, again):
        game, pick = self.game, self.dice.choice
        tube, cell, tile, way = tubes.split_move(move)
        name, where = tubes.TUBES[tube], grid.CELLS[cell]
        room = [c for c in range(16) if c != cell and not game.placement_refusal(tube, c)]
        put, turn = [f"put {name} {where} !"], [f"turn {grid.TILES[tile]} {90 * way}"]
        riders = grid.TILE_CELLS[tile]
        if again and self.scene["open"]:
            placed = self.scene["open"] == f"{name} {where}"
            put = [] if placed else [f"take {self.scene['open']}", *put]
        if habit == "a finger kept on it" and room:
            first = grid.CELLS[pick(room)]
            put = [f"put {name} {first} !", self.pause(300, 900), f"slide {name} {first} {where} !"]
        elif habit == "a tube held above its cell":
            put[:0] = [
                f"hover {name} {where} {self.dice.uniform(3, 20):.0f} !",
                self.pause(100, 1500),
            ]
        elif habit == "a turn tried and taken back":
            tried, back = pick(grid.TILES), pick([90, -90])
            turn[:0] = [f"turn {tried} {-back} !", self.pause(200, 900), f"turn {tried} {back} !"]
        elif habit == "a turn that wobbles short":
            short = way * self.dice.randint(5, 12)
            turn = [f"turn {grid.TILES[tile]} {90 * way - short} !", self.pause(300, 1200)]
            turn.append(f"turn {grid.TILES[tile]} {short}")
        elif habit == "a zero that jumps in play":
            self.do(
                f"drift {self.dice.randint(-300, 300)} {pick(grid.CELLS)} !", self.pause(0, 500)
            )
        elif habit == "a knock with no tube":
            self.do(f"turn {pick([t for t in grid.TILES if t not in game.text()[-2:]])} 90")
            self.attend()
        elif habit == "a second tube on the first":
            sizes = [
                t for t in game.own_tubes() if t != tube and not game.placement_refusal(t, cell)
            ]
            for first in [tubes.TUBES[pick(sizes)]] if sizes else []:
                put[:0] = [f"put {first} {where} !", f"hover {name} {where} 9 !", "wait 300"]
        elif habit == "a size 1 added as its tile turns":
            free = [c for c in riders if c != cell and not game.cells[c] & tubes.EITHER]
            ones = [t for t in (0, 4) if game.left[t] > (t == tube)]
            if free and ones:
                turn[:0] = [f"put {tubes.TUBES[pick(ones)]} {grid.CELLS[pick(free)]} &", "wait 455"]
        elif habit == "a size 1 taken as its tile turns":
            for c in [c for c in riders if game.cells[c] & tubes.EITHER][:1]:
                one = tubes.TUBES[tubes.tubes_in(game.cells[c])[0]]
                turn = [turn[0] + " &", "wait 60", f"take {one} {grid.CELLS[c]}"]
        self.do(*put)
        if self.high and not again:
            self.scene.lodge(self.scene.world.pieces[-1].name, self.high)
            self.log.append(f"({self.high:.1f} mm high)")
        self.do(self.pause(150, 900), *turn)

    # Looking at the board.

    def attend(self):
        """Answer and obey until the board is content. Its record must be true all the while."""
        for _ in range(MOST_TRIES):
            self.scene.until(lambda: self.scene.state and self.scene.state["settled"], 60_000)
            state = self.scene.state
            self.check(state)
            if not (state["problem"] or state["question"]):
                return self.compare(state)
            self.stopped = True
            self.log.append(f"({state['problem']})")
            if not (state["question"] and self.answered(state)):
                self.obey(state)
        raise Spoiled("stuck")

    def check(self, state):
        moves = state["moves"].split()
        # An offer that is still open is not in the record for good.
        moves = moves[: len(moves) - len(moves) % 2] if self.game.name == "any4" else moves
        if moves != self.game.tokens[: len(moves)]:
            if state["result"] != "unfinished":
                raise Spoiled("false results")
            raise Spoiled("wrong with a complaint" if state["problem"] else "wrong in silence")

    def recorded(self, state):
        game = replayed(self.game, 0)
        game.play_tokens(state["moves"].split())
        board = game.board()
        if state["open"]:
            tube, cell = state["open"].split()
            board[cell] = [*board.get(cell, []), tube]
        return board

    def differing(self, state):
        there, wanted = self.scene.world.snapshot()["cells"], self.recorded(state)
        return [c for c in grid.CELLS if sorted(there.get(c, [])) != sorted(wanted.get(c, []))]

    def compare(self, state):
        """A board that is content with a table that is not its record has missed something."""
        if state["result"] == "unfinished" and self.differing(state):
            self.note("wrong tables unnoticed")
            self.overrule(state)

    def answered(self, state):
        question, rest = state["question"], self.game.tokens[len(state["moves"].split()) :]
        if "no move" not in question["options"]:
            truth = truth_of_cell(question, self.scene.world)
        elif self.game.name == "any4":
            truth = in_words(" on ".join(self.game.tokens[-2:])) if rest else None
        else:
            truth = said(self.game.moves[-len(rest)]) if rest else None
        if truth not in question["options"]:
            truth = "no move" if "no move" in question["options"] else None
            if not truth or question["optional"]:
                return False
        self.log.append(f"({question['text']} {truth})")
        self.counts["questions"] += 1
        self.scene.pick(truth)
        return True

    def obey(self, state):
        before = self.scene.world.snapshot()
        try:
            self.scene.hands._motions.forget_slack()
            self.do(state["steps"][0])
        except FourfoldError:
            pass
        if self.scene.world.snapshot() == before and self.scene["problem"] == state["problem"]:
            self.note("false complaints")
            self.overrule(state)

    def overrule(self, state):
        """Make the table as the record has it, and tell the board so."""
        for tile, degrees in zip(grid.TILES, state["tiles"], strict=True):
            self.do(*[f"turn {tile} {-degrees} !", f"square {tile}"] * (abs(degrees) > 5))
        state = self.scene.state | {"open": None}
        wanted = self.recorded(state)
        there, cells = self.scene.world.snapshot()["cells"], self.differing(state)
        for cell in cells:  # a tube that one cell lacks may be in another
            kept = [name for name in there.get(cell, []) if name in wanted.get(cell, [])]
            self.do(*[f"stack {cell} {' '.join(kept)}"] * (kept != there.get(cell, [])))
        for cell in self.differing(state):
            self.do(f"stack {cell} {' '.join(wanted.get(cell, []))}")
        if self.scene["problem"] or self.scene["open"]:
            self.scene.vouch()
