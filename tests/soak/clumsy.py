"""A player who means a game, and gets there by way of every slip that hands can make."""

from collections import Counter
from random import Random

from fourfold.errors import FourfoldError
from fourfold_games import any4, deck, grid, tubes
from fourfold_games.cards import card_text
from fourfold_games.catalog import new_game
from fourfold_games.quest import LEVELS, LINE_SETS

SLIPS = 0.3  # of moves are preceded by one


def draw_game(dice):
    """The options and seats of a game in any mode."""
    name = dice.choice(["any4", "any4", "quest", "quest", "cards"])
    if name == "cards":
        return {"game": name, "card": card_text(deck.pattern(dice.randrange(deck.SIZE)))}, ["human"]
    seats = [["human", "human"], ["human", "computer"], ["computer", "human"]]
    if name == "any4":
        return {"game": name, "level": dice.choice(any4.LEVELS)}, dice.choice(seats[:2])
    options = {"game": name, "level": dice.choice(LEVELS), "lines": dice.choice(LINE_SETS)}
    return options, dice.choice(seats)


def said(move):
    """A move as a question offers it."""
    tube, cell, tile, way = tubes.split_move(move)
    words = f"{tubes.describe(tube)} on {grid.CELLS[cell]}, {grid.TILES[tile]} "
    return words + ("clockwise" if way > 0 else "anticlockwise")


def truth_of_cell(question, world):
    """The true answer to "What is on b2?"."""
    there = world.snapshot()["cells"].get(question["text"][-3:-1], [])
    told = [tubes.describe(tubes.TUBES.index(n)) if n in tubes.TUBES else n for n in there]
    return ", ".join(told) or "nothing"


class Clumsy:
    """`rig` has `do(*lines)`, `state`, `world`, `vouch()` and `await_move()`."""

    def __init__(self, rig, seed):
        self.rig = rig
        self.seed, self.dealt = seed, 0
        self.counts = Counter()
        self.log = []

    def deal(self):
        """The next game. It has a stream of its own, as has each move, whatever the board did."""
        self.dealt += 1
        return draw_game(Random(f"clumsy {self.seed} {self.dealt}"))

    def play(self, options):
        """Play the game that is on the table to its end, and return what was meant."""
        self.game = game = new_game(**options)
        self.played = 0
        self.mend()
        if self.rig.world.snapshot()["cells"]:  # the board has overlooked the last game's pieces
            self.counts["wrong tables unnoticed"] += 1
            self.overrule(complained=False)
        while not game.over:
            self.played += 1
            self.dice = Random(f"clumsy {self.seed} {self.dealt} {self.played}")
            self.by_person = self.rig.state["seats"][game.to_act - 1] == "human"
            move = self.choose() if self.by_person else self.read_lights()
            if self.dice.random() < SLIPS:
                self.slip(move)
            (self.make_any4 if game.name == "any4" else self.make_tube)(move)
            if self.rig.state["warning"]:
                self.do("press ok")
            game.play(move)
            self.counts["moves"] += 1
            self.mend()
            if self.rig.state["undo"] and self.dice.random() < 0.05:
                self.undo()
        assert self.rig.state["result"] == game.result
        return game

    def do(self, *lines):
        self.log += lines
        try:
            self.rig.do(*lines)
        except FourfoldError as error:
            raise AssertionError(f"{error}: {self.story()}") from None
        for _ in range(4):  # a turn may leave each of its cells in doubt
            question = self.rig.state["question"]
            if question and "no move" not in question["options"] and not self.hovering():
                self.answer(question)

    def hovering(self):
        return any(piece.lift for piece in self.rig.world.pieces)

    def answer(self, question):
        """Say what the cell holds, if that is offered. Otherwise the steps will put it right."""
        truth = truth_of_cell(question, self.rig.world)
        if truth in question["options"]:
            self.counts["questions"] += 1
            presses = (question["options"].index(truth) - question["at"]) % len(question["options"])
            self.rig.do(*["press right"] * presses, "press ok")

    def check(self):
        assert self.rig.state["moves"] == self.game.text(), self.story()

    def story(self):
        return f"{self.log[-14:]}\n{self.rig.state}\n{self.rig.world.snapshot()}"

    def asks_the_impossible(self):
        """Whether the board wants a tube put where it is, or taken from where it is not, or
        holds a move back over a stack that is right."""
        verb, *what = (self.rig.state["steps"] or ["none"])[0].split()
        if verb == "take" and len(what) == 1:
            return what[0] not in self.rig.world.snapshot()["cells"]
        if verb in ("put", "take") and what[0] in tubes.TUBES and self.rig.state["problem"]:
            there = self.rig.world.snapshot()["cells"].get(what[1], [])
            return (what[0] in there) == (verb == "put")
        lost = self.rig.state["moves"] != self.game.text()
        if verb == "stack" and (lost or not self.rig.state["question"]):
            there = self.rig.world.snapshot()["cells"].get(what[0], [])
            return sorted(there) == sorted(what[1:])
        return False

    def overrule(self, complained=True):
        """Make the table as it is recorded, say that it is right, and make any lost move again."""
        self.counts["false complaints"] += complained
        game, meant = self.game, list(self.game.moves)
        while True:  # a move that was waiting may count as the table is put back
            while len(game.moves) > len(self.rig.state["moves"].split()):
                game.undo()
            for move in meant[len(game.moves) : len(self.rig.state["moves"].split())]:
                game.play(move)
            self.check()
            if not self.put_back():
                break
        if self.rig.state["problem"] or self.rig.state["open"]:
            self.rig.vouch()
            self.rig.do("wait 1500")
        for move in meant[len(game.moves) :]:
            self.counts["moves made again"] += 1
            self.make_tube(move)
            game.play(move)

    def put_back(self):
        """Put one thing as the game has it. False if all is so."""
        for tile, degrees in zip(grid.TILES, self.rig.state["tiles"], strict=True):
            if abs(degrees) > 45:
                self.rig.do(f"turn {tile} {-90 * round(degrees / 90)}")
                return True
        there, wanted = self.rig.world.snapshot()["cells"], self.game.board()
        for cell in grid.CELLS:
            if sorted(there.get(cell, [])) != sorted(wanted.get(cell, [])):
                self.rig.do(f"stack {cell} {' '.join(wanted.get(cell, []))}")
                return True
        return False

    def mend(self):
        """Do what the board asks until it is content. That must make no move, and must end."""
        for _ in range(100):
            if self.asks_the_impossible():
                self.overrule()
            self.check()
            if not self.rig.state["problem"]:
                return
            before = self.rig.world.snapshot()
            self.do(self.rig.state["steps"][0])
            assert self.rig.world.snapshot() != before or not self.rig.state["problem"], (
                self.story()
            )
        raise AssertionError("the board is stuck: " + self.story())

    def choose(self):
        game = self.game
        sound = game.name == "cards" and self.dice.random() > 0.02
        return self.dice.choice(game.good_moves() if sound else game.legal())

    def read_lights(self):
        self.rig.await_move()
        words = [step.split() for step in self.rig.state["steps"]]
        if self.game.name == "any4":
            return self.game.parse(words[0][-1])
        (_, tube, cell), (_, tile, degrees) = words
        return self.game.parse(f"{tube}{cell}/{tile}{degrees[0]}")

    def undo(self):
        game, seats = self.game, self.rig.state["seats"]
        game.undo()
        while seats[game.to_act - 1] != "human":
            game.undo()
        self.do("undo")
        self.counts["undos"] += 1
        self.mend()

    def slip(self, move):
        """Something that is no move. The board must see whatever leaves the table wrong."""
        pick = self.dice.choice
        lines = pick([*self.slips(move), ["powercut"], [f"wait {pick([500, 3000])}"]])
        self.do(*lines)
        if self.rig.state["warning"] and self.game.in_hand():  # the risky offer is back on the pad
            self.do("press ok")
        self.counts["slips"] += 1
        snapshot = self.rig.world.snapshot()
        unnoticed = snapshot["cells"] != self.game.board() and not self.rig.state["problem"]
        self.mend()
        if unnoticed or self.rig.world.snapshot()["cells"] != self.game.board():
            self.counts["wrong tables unnoticed"] += 1
            self.overrule(complained=False)

    def slips(self, move):
        game, pick = self.game, self.dice.choice
        board = game.board()
        # To turn back the last move's tile is no slip, but a change of mind.
        tiles = [tile for tile in grid.TILES if game.name == "any4" or tile not in game.text()[-2:]]
        found = [[f"turn {pick(tiles)} {pick([90, -90, 180, 30, -50, 12])}"]]
        if board:
            cell = pick(sorted(board))
            piece = pick(board[cell])
            found += [
                [f"take {piece} {cell}"],
                [f"take {piece} {cell} !", "wait 150", f"put {piece} {cell}"],
                [f"take {piece} {cell} !", "powercut"],
            ]
        return found + (self.any4_slips if game.name == "any4" else self.tube_slips)(move)

    def any4_slips(self, move):
        game, pick = self.game, self.dice.choice
        empty = [name for name in grid.CELLS if name not in game.board()]
        spare = [name for name in any4.PIECES if name not in game.tokens]
        if game.offered is None:
            # The computer's offer need not visit the pad, so to place that is no slip.
            unbidden = [name for name in spare if self.by_person or name != game.token(move)]
            found = [["pad unknown"]]
            found += [[f"put {pick(unbidden)} {pick(empty)}"]] if unbidden else []
            found.append([f"pad {pick(spare)} !", "wait 150", "lift"])
            others = [name for name in spare if name != game.token(move)]
            return found + ([[f"pad {pick(others)}"]] if others and not self.by_person else [])
        piece, cell = game.tokens[-1], pick(empty)
        found = [
            [f"hover {piece} {cell} {pick([8, 15, 30])}", "wait 700", f"take {cell}"],
            [f"put {piece} {cell} !", "wait 200", f"take {cell}"],
        ]
        found += [[f"put {pick(spare)} {cell}"]] if spare else []
        # Between two people, another piece on the pad is the offer until the first is there again.
        again = [f"pad {piece}"] * (self.rig.state["seats"] == ["human"] * 2)
        found += [[f"pad {pick(spare)}", *again]] if spare else []
        wrong_cell = not self.by_person and cell != game.token(move)
        return found + ([[f"put {piece} {cell}"]] if wrong_cell else [])

    def tube_slips(self, move):
        game, pick = self.game, self.dice.choice
        tube, cell, _, _ = tubes.split_move(pick(game.legal()))
        name, where, tile = tubes.TUBES[tube], grid.CELLS[cell], pick(grid.TILES)
        put, take = f"put {name} {where}", f"take {name} {where}"
        found = [
            [put, take],
            [put, "powercut", take],
            [f"hover {name} {where} {pick([4, 9, 20])}", "wait 700", take],
            [put, f"turn {tile} +180", f"turn {tile} -180", take],
            [put, f"turn {tile} -40", f"turn {tile} +40", take],
        ]
        if game.name == "quest" and game.left[tube ^ tubes.RED]:
            other = tubes.TUBES[tube ^ tubes.RED]
            found.append([f"put {other} {where}"])
            room = [c for c in range(16) if not game.cells[c] & tubes.EITHER << (tube & 3)]
            second = [grid.CELLS[c] for c in room if c != cell]
            if second:
                place = pick(second)
                found.append([put, f"put {other} {place}", f"take {other} {place}", take])
        return found

    def make_any4(self, move):
        game, token = self.game, self.game.token(move)
        if game.offered is None:
            self.do(f"pad {token}")
        elif self.dice.random() < 0.3:
            path = self.dice.sample([name for name in grid.CELLS if name != token], 2)
            self.do(f"slide {game.tokens[-1]} {' '.join(path)} {token}")
        else:
            self.do(f"put {game.tokens[-1]} {token}")
        if game.offered is not None:
            self.say_move(f"{any4.describe(game.offered)} on {token}")

    def make_tube(self, move):
        tube, cell, tile, way = tubes.split_move(move)
        self.do(f"put {tubes.TUBES[tube]} {grid.CELLS[cell]}")
        placed = f"{tubes.TUBES[tube]} {grid.CELLS[cell]}"
        if self.rig.state["problem"] and self.rig.state["open"] != placed:
            self.overrule()
            self.do(f"put {placed}")
        assert self.rig.state["open"] in (placed, None), self.story()
        self.counts["placements not seen"] += not self.rig.state["open"]
        parts = self.dice.choice([[90], [90], [120, -30], [-25, 115], [95, -9, 4], [45, 45]])
        slow = self.dice.choice(["", "", " 120", " 2500"])
        lines = [f"turn {grid.TILES[tile]} {way * degrees:+}{slow} !" for degrees in parts]
        self.do(*lines[:-1], lines[-1][:-2])
        self.say_move(said(move))

    def say_move(self, words):
        question = self.rig.state["question"]
        if question and words in question["options"]:
            self.counts["moves asked about"] += 1
            self.do(*["press right"] * question["options"].index(words), "press ok")
