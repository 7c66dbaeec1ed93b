"""Two players who never wait for the board, and only now and then look at it."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

from fourfold.errors import FourfoldError
from fourfold_games import any4, grid, tubes
from fourfold_games.catalog import new_game
from tests.scene import in_words
from tests.soak.clumsy import draw_game, said, truth_of_cell

CARRY_MS, LANDING_MS = 300, 450  # from the start of a `pad`, and of a `put`
SLIPS = 0.12  # of moves, in a game with slips
GLANCES = 0.15  # of moves are followed by a look at the board, in a game with slips
LONGEST_PAUSE_MS = 1500
MOST_ATTEMPTS = 12  # at one move, counting those that a look at the board cut short
MOST_TRIES = 150  # to put a table right; clearing a full one takes about 40


class Pace(NamedTuple):
    """Milliseconds on the pad, from a landing to the next action, and from a turn to a landing."""

    pad: float
    landed: float
    turned: float

    def times(self, speed):
        return Pace(*(ms / speed for ms in self))


# The next player reaches 250 ms before a turn ends, and so lands 200 ms after it.
STATED = Pace(250, 150, LANDING_MS - 250)


class Pins:
    """A scene, as these players use it."""

    def __init__(self, scene):
        self.scene, self.hands, self.world, self.do = scene, scene.hands, scene.world, scene.do

    def start(self, options, seats):
        self.scene.do("plug").command("new", seats=seats, **options)

    def answer(self, index):
        question = self.state["question"]
        self.do(*["press right !"] * ((index - question["at"]) % len(question["options"])))
        self.press_ok()

    def press_ok(self):
        self.do("press ok")

    def again(self):
        self.hands.menu("Play Again")

    def vouch(self):
        self.scene.vouch()

    @property
    def state(self):
        return self.scene.state

    @property
    def record(self):
        return (state := self.state) and (state["id"], state["moves"].split())

    @property
    def complains(self):
        return bool((state := self.state) and state["problem"])


class Hasty:
    """With a `pace` they keep to it and never slip. Without, pauses are drawn, and they do."""

    def __init__(self, rig, seed, pace=None):
        self.rig, self.seed, self.pace, self.dealt = rig, seed, pace, 0
        self.counts = Counter()
        self.log, self.troubled = [], False
        self.made, self.asked, self.last_id, self.disturbed = [], [], None, set()

    def play_many(self, count):
        """Games in every mode. One in four is the last again, begun by clearing the table."""
        games = []
        for _ in range(count):
            self.dealt, self.tries = self.dealt + 1, Counter()
            self.dice = Random(f"hasty {self.seed} {self.dealt}")
            again = bool(games) and self.seats[0] == "human" and self.dice.random() < 0.25
            kind = (self.options, self.seats) if again else draw_game(self.dice)
            games.append(self.play(*kind, again))
        return games

    def play(self, options, seats, again=False):
        """Play a game to its end. `again`, they clear the table and begin without a button."""
        self.options, self.seats, self.game = options, seats, new_game(**options)
        self.made, self.open, self.last_id = [], None, self.rig.record and self.rig.record[0]
        self.rig.world.pad.clear()
        self.rig.world.pieces.clear()
        if not again:
            self.rig.start(options, seats)
            self.attend()
        self.do("wait 400")
        self.troubled = False
        while not self.game.over:
            self.move()
            if self.game.over or (not self.pace and self.dice.random() < GLANCES):
                self.attend()
        assert self.rig.state["result"] == self.game.result, self.story()
        self.counts.update({"games": 1, "quiet games": not self.troubled, "moves": len(self.made)})
        return self.game

    # Playing.

    def do(self, *lines):
        for line in lines:
            self.log += [line] if line not in ("wait 10", "wait 30", "wait 250") else []
            try:
                self.rig.do(line)
            except FourfoldError as error:
                raise AssertionError(f"{error}: {self.story()}") from None
            self.check()

    def check(self):
        """At every moment, the record is of moves that were made."""
        record = self.rig.record
        if record and record[0] != self.last_id:
            made = self.made + self.asked
            assert record[1] == made[: len(record[1])], "A wrong move: " + self.story()
            self.troubled = self.rig.complains or self.troubled

    def story(self):
        state = self.rig.state or {}
        said = {key: state.get(key) for key in ("moves", "open", "problem", "steps", "question")}
        table = self.rig.world.snapshot()
        return f"{self.options} {self.seats}\n{self.log[-40:]}\n{self.made}\n{said}\n{table}"

    def pause(self, kind):
        if self.pace:
            return getattr(self.pace, kind)
        # Half are drawn from the first fifth, where the races are.
        ms = self.dice.uniform(0, self.dice.choice([LONGEST_PAUSE_MS, LONGEST_PAUSE_MS / 5]))
        return ms - 100 if kind == "turned" else ms

    def wait(self, ms):
        if not self.pace and self.dice.random() < 0.004:
            self.counts["power cuts"] += 1
            self.do("powercut !")
        self.do(f"wait {max(0, ms):.0f}")

    def finish(self):
        while self.rig.hands.busy:
            self.do("wait 10")

    def note(self, move):
        self.game.play(move)
        self.made, self.asked = list(self.game.tokens), []

    def move(self):
        by_person = self.seats[self.game.to_act - 1] == "human"
        # Each move has streams of its own, so one that the board lost is made again, the same.
        key = f"hasty {self.seed} {self.dealt} {len(self.made)}"
        self.tries[key] += 1
        assert self.tries[key] <= MOST_ATTEMPTS, "The move never goes in: " + self.story()
        self.dice = Random(f"{key} {self.tries[key]}")
        move = self.choose(Random(key)) if by_person else self.read_lights()
        if move is None:
            return
        # Hands that blunder into just the move that the computer asks for have made it.
        self.asked = [] if by_person else [self.game.token(move)]
        if not self.pace and self.dice.random() < SLIPS and self.slip(move, by_person):
            return
        if self.game.name == "any4":
            self.move_any4(move, by_person)
        elif {move >> 1 & 3, grid.TILE_OF[move >> 3 & 15]} & self.disturbed:
            self.attend()
        else:
            self.move_tube(move)

    def choose(self, dice):
        game = self.game
        moves = game.legal()
        if game.name == "cards" and dice.random() > 0.02:
            moves = game.good_moves()
        move = dice.choice(moves)
        if self.open and (tubes.TUBES[move >> 7], move >> 3 & 15) != self.open:
            moves = [m for m in game.legal() if (tubes.TUBES[m >> 7], m >> 3 & 15) == self.open]
            return dice.choice(moves)
        return move

    def read_lights(self):
        """The computer's move: for that alone they must wait. None if they had to attend."""
        for _ in range(2000):
            state = self.rig.state
            if self.rig.record and self.rig.record[1] == self.made and state["guide"] == "move":
                words = [step.split() for step in state["steps"]]
                if self.game.name == "any4":
                    return self.game.parse(words[0][-1])
                tube, cell = state["open"].split() if state["open"] else words[0][1:]
                return self.game.parse(f"{tube}{cell}/{words[-1][1]}{words[-1][2][0]}")
            waits = state and state["settled"] and state["ask"] is None and not self.rig.hands.busy
            if waits or (state and state["warning"]) or self.rig.complains:
                return self.attend()
            self.do("wait 30")
        raise AssertionError("The computer never moved: " + self.story())

    def move_any4(self, move, by_person):
        game, token = self.game, self.game.token(move)
        if game.offered is None:
            self.note(move)
            if by_person or self.dice.random() < 0.5:
                self.do(f"pad {token} !")
                if self.seats[game.to_act - 1] == "human":
                    self.wait(self.pause("pad"))
                else:
                    self.do("wait 700")  # the computer chooses only once the offer is made
        elif grid.TILE_OF[move - any4.PLACE] in self.disturbed:
            self.attend()
        else:
            self.note(move)
            self.do(f"put {game.tokens[-2]} {token} &")
            # The next piece is on its way to the pad meanwhile.
            self.wait(LANDING_MS + self.pause("landed") - CARRY_MS)
            if not game.over and self.seats[game.to_act - 1] != "human":
                self.finish()

    def move_tube(self, move):
        tube, cell, tile, way = tubes.split_move(move)
        if not self.open:
            self.do(f"put {tubes.TUBES[tube]} {grid.CELLS[cell]} !")
            self.wait(self.pause("landed"))
        self.finish()
        self.open, ms = None, self.dice.uniform(250, 600)
        self.note(move)
        self.do(f"turn {grid.TILES[tile]} {90 * way:+} {ms:.0f} &")
        self.wait(ms + self.pause("turned") - LANDING_MS)

    # Slipping.

    def slip(self, move, by_person):
        """Do something that is no move. True if they then looked at the board."""
        if self.open or self.disturbed:
            return False
        self.finish()
        kinds = self.any4_slips if self.game.name == "any4" else self.tube_slips
        name, lines = self.dice.choice([*kinds(move, by_person).items(), *self.knocks().items()])
        self.counts[name] += 1
        self.do(*lines)
        if name in ("knocked tiles", "knocked pieces"):
            place = lines[-2].split()[1 if name == "knocked tiles" else 2]
            self.disturbed = {grid.TILES.find(place) if place in grid.TILES else tile_of(place)}
        if name == "wrong moves of the hands" or (self.disturbed and self.dice.random() < 0.5):
            self.attend()
            return True
        return False

    def rest(self, longest=LONGEST_PAUSE_MS):
        return f"wait {self.dice.uniform(0, longest):.0f}"

    def knocks(self):
        pick, board = self.dice.choice, self.game.board()
        degrees = pick([12, 30, 50, 75, 90, 180]) * pick([1, -1])
        # To turn a tile on before it has rested is to change that move, and no knock.
        tile = pick([name for name in grid.TILES if f"/{name}" not in "".join(self.made[-1:])])
        found = {"knocked tiles": [f"turn {tile} {degrees:+} 150 !", self.rest()]}
        # At Beginner, lifting the last piece begins a change of that move.
        cells = [cell for cell in sorted(board) if [cell] != self.made[-1:]]
        # No board can know of a piece that comes and goes while its power is off.
        if cells and self.rig.record and self.rig.record[0] != self.last_id:
            cell = pick(cells)  # a piece that has lain for less than 150 ms was never placed
            found["knocked pieces"] = [
                "wait 150",
                f"take {pick(board[cell])} {cell} !",
                self.rest(),
            ]
        return found

    def any4_slips(self, move, by_person):
        game, pick = self.game, self.dice.choice
        empty = [name for name in grid.CELLS if name not in game.board()]
        if game.offered is None:
            other = game.token(pick(game.legal()))
            return {"changes of mind": [f"pad {other} !", self.rest(200), "lift !"]}
        piece, cell = game.tokens[-1], pick(empty)
        found = {
            "hovers": [f"hover {piece} {cell} {pick([5, 10, 20])} !", self.rest()],
            "changes of mind": [f"put {piece} {cell} !", self.rest(200), f"take {cell} !"],
            "slides": [f"slide {piece} {pick(grid.CELLS)} {pick(grid.CELLS)} {cell} !"],
        }
        found["slides"].append(f"take {cell} !")
        spare = [name for name in any4.PIECES if name not in game.tokens]
        if spare:
            found["wrong moves of the hands"] = [f"put {pick(spare)} {cell} !", self.rest()]
        return found

    def tube_slips(self, move, by_person):
        game, pick = self.game, self.dice.choice
        tube, cell, tile, _ = tubes.split_move(pick(game.legal()))
        name, where = tubes.TUBES[tube], grid.CELLS[cell]
        own, goal = tubes.TUBES[move >> 7], grid.CELLS[pick([move >> 3 & 15, cell])]
        goal = goal if not game.placement_refusal(move >> 7, grid.parse_cell(goal)) else None
        put, take = f"put {name} {where} !", f"take {name} {where} !"
        wrong = [f"turn {grid.TILES[tile]} {pick([180, -180, 50, -50]):+} !"]
        if len(game.turns()) < 8:
            wrong.append(f"turn {grid.TILES[tile]} -90 !")
        found = {
            "changes of mind": [put, self.rest(), take],
            "wrong moves of the hands": [put, self.rest(), pick(wrong), self.rest()],
        }
        if goal:
            found["hovers"] = [f"hover {own} {goal} {pick([2, 5, 10, 20])} !", self.rest()]
        return found

    # Looking at the board.

    def attend(self):
        """Answer the board and obey it until it is content. Then play on from its record."""
        self.finish()
        for piece in [piece for piece in self.rig.world.pieces if piece.lift]:
            self.do(f"take {piece.name} {grid.CELLS[self.rig.world.cell_of(piece)]} !")
        for _ in range(MOST_TRIES):
            state = self.settled()
            game = new_game(**self.options)
            game.play_tokens(state["moves"].split() if state["id"] != self.last_id else [])
            if state["id"] == self.last_id:
                # After a matched card, OK would deal the next.
                (self.rig.again if state["result"] == "matched" else self.rig.press_ok)()
            elif state["warning"]:
                self.warned(state)
            elif not (state["question"] and self.answered(state, game)):
                if state["problem"]:
                    self.obey(state, game)
                elif not self.restored(game, state["open"]):
                    break
        else:
            raise AssertionError("The board is stuck: " + self.story())
        lost = len(self.made) - len(game.moves)
        if lost > (game.name == "any4" and game.offered is None):  # a tap alone is no offer yet
            self.troubled = True
            self.counts["moves made again"] += lost
        self.game, self.made, self.asked, self.disturbed = game, list(game.tokens), [], set()
        tube, _, cell = (state["open"] or "").partition(" ")
        self.open = (tube, grid.parse_cell(cell)) if tube else None

    def settled(self):
        self.do("wait 200")
        for _ in range(300):
            state = self.rig.state
            if state and state["settled"]:
                return state
            self.do("wait 250")
        raise AssertionError("The board never settles: " + self.story())

    def warned(self, state):
        if len(self.made) > len(state["moves"].split()) and self.rig.world.pad == self.made[-1:]:
            self.rig.press_ok()
        else:
            self.do(*["lift"] * bool(self.rig.world.pad), "wait 5500")

    def answered(self, state, game):
        question, rest = state["question"], self.made[len(game.moves) :]
        options, truth = question["options"], "no move"
        if "no move" not in options:
            truth = truth_of_cell(question, self.rig.world)
        elif rest and game.name == "any4":
            truth = in_words(
                " on ".join((game.tokens[-1:] * (game.offered is not None) + rest)[:2])
            )
        elif rest:
            truth = said(game.parse(rest[0]))
        truth = truth if truth in options else "no move"
        if truth not in options or (
            truth == "no move" and question["optional"] and self.dice.random() < 0.5
        ):
            return False
        self.log.append(f"({question['text']} {truth})")
        self.counts["questions answered"] += 1
        self.rig.answer(options.index(truth))
        return True

    def obey(self, state, game):
        """Do the first step: often only half of it, and often without waiting."""
        step, before = state["steps"][0], self.rig.world.snapshot()
        verb, *words = step.split()
        self.counts["steps obeyed"] += 1
        if verb == "turn" and self.dice.random() < 0.4:
            step = f"turn {words[0]} {int(words[1]) / 2:+}"
            self.counts["steps obeyed halfway"] += 1
        self.log.append(f"({state['problem']})")
        with suppress(FourfoldError):  # the board may have misread what is there
            self.log.append(step)
            self.rig.hands._motions.forget_slack()
            self.rig.do(step + " !")
        self.check()
        if self.rig.world.snapshot() == before:
            for tile, degrees in zip(grid.TILES, state["tiles"], strict=True):
                self.do(*[f"turn {tile} {-degrees} !", f"square {tile}"] * (abs(degrees) > 5))
            self.restored(game, None)
            state = self.settled()
            if state["problem"] and state["moves"] == game.text():
                self.vouch()

    def vouch(self):
        self.log.append("(The table is right)")
        self.counts["tables vouched for"] += 1
        self.rig.vouch()

    def restored(self, game, placed):
        """Put back what differs from the record, whatever the board says. True if any did."""
        wanted, there = game.board(), self.rig.world.snapshot()["cells"]
        if placed:
            tube, cell = placed.split()
            wanted[cell] = [*wanted.get(cell, []), tube]
        cells = [c for c in grid.CELLS if sorted(wanted.get(c, [])) != sorted(there.get(c, []))]
        if cells:
            self.troubled = True
            self.counts["tables put right unasked"] += 1
        if cells and there == game.board():
            self.vouch()  # the open tube is only in the board's mind
            return True
        for cell in cells:
            kept = [name for name in there.get(cell, []) if name in game.board().get(cell, [])]
            self.do(f"stack {cell} {' '.join(kept)}")
        for cell in cells:
            self.do(f"stack {cell} {' '.join(game.board().get(cell, []))}")
        return bool(cells)


def tile_of(cell):
    return grid.TILE_OF[grid.parse_cell(cell)]
