"""Tubes on the table: a placement stays open to change until a tile has turned."""

from fourfold_board import _stacks, guide, lights, steps
from fourfold_board._events import by_socket, cell_of, socket_of
from fourfold_board._turns import Turns
from fourfold_board.match import HUMAN, NOTHING, PLAYING, SETTING_UP
from fourfold_board.plays.play import LOST, Play, Question, _which_move
from fourfold_board.table import UNKNOWN
from fourfold_games import grid
from fourfold_games.tubes import EITHER, TUBES, TubeGame, describe, split_move, tubes_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board._events import Event
    from fourfold_board._turns import Turn
    from fourfold_board.guide import Step
    from fourfold_board.lights import Mark
    from fourfold_board.match import Match
    from fourfold_board.plays.play import Picture
    from fourfold_board.table import Table

    Beyond = tuple[str, list[Step], Question | None, list[int]]

# A placement is a move without its turn.
PLACEMENT = ~7


def stack_marks(stacks: "bytes | bytearray") -> "list[Mark]":
    """Each tube on its size's light, in its side's color."""
    return [
        lights.size(cell, tube & 3, lights.SIDES[tube >> 2], lights.STEADY)
        for cell, stack in enumerate(stacks)
        for tube in tubes_in(stack)
    ]


def _in_words(move: int) -> str:
    tube, cell, tile, quarters = split_move(move)
    way = "clockwise" if quarters > 0 else "anticlockwise"
    return f"{describe(tube)} on {grid.CELLS[cell]}, {grid.TILES[tile]} {way}"


def _sentence(reason: str) -> str:
    return reason + "." if reason[1].isdigit() else reason[0].upper() + reason[1:] + "."


class TubePlay(Play):
    nested = True

    def __init__(self, match: "Match", table: "Table") -> None:
        super().__init__(match, table)
        assert isinstance(match.game, TubeGame)
        self.game = match.game
        self._turns = Turns()
        # While a move is pending: the cause, way back, question and turned tiles that follow it.
        self._beyond: Beyond = ("", [], None, [])

    def stacks(self) -> bytearray:
        return self.game.cells

    def stacks_now(self) -> bytearray:
        stacks, placed = bytearray(self.game.cells), self.match.open
        if placed != NOTHING:
            stacks[placed >> 3 & 15] |= 1 << (placed >> 7)
        return stacks

    def hear(self, events: "list[Event]") -> None:
        self._turns.hear(events)

    def forget(self, unseen: bool) -> None:
        match, table = self.match, self.table
        likely = bytes([table.likely(cell) for cell in range(16)])
        self._turns.begin(by_socket(self.game.cells, match.home), by_socket(likely, table.quarters))
        if unseen:
            placed = match.open if match.phase == PLAYING else NOTHING
            if placed != NOTHING:
                placed = placed >> 7 << 7 | socket_of(placed >> 3 & 15, match.home) << 3
            self._turns.lump(self._turned(), placed)

    def begin(self, wrong: "list[int]") -> None:
        table, turns = self.table, self._turns
        if turns.turns and not turns.turns[0].told and table.quarters == self.match.home:
            placed = self._placement(self._changes(wrong), NOTHING)
            if not (table.askew or table.away) and (not wrong or placed != NOTHING):
                self.forget(False)  # all is back where the game has it
        home = self.match.home
        changes = [(cell_of(s, home), stack & turns.now[s]) for s, _, stack in turns.placed()]
        placed = self._placement(changes, self.match.open)
        # A tube that turns up while another is missing may be that one, knocked.
        knocked = placed != self.match.open and turns.lacking() and self._sure(0) == NOTHING
        self._open(NOTHING if knocked else placed)

    def move_shown(self, wrong: "list[int]", turned: "list[int]") -> int:
        table, turns = self.table, self._turns
        move = self._sure(0)
        self.pending = move != NOTHING
        if not self.pending or turns.turns[0].told:
            return move
        followed = len(turns.turns) > 1 and bool(turns.turns[1].changes or turns.turns[1].steps)
        if followed and not (turns.lacking() or table.askew):
            return move
        self._beyond = self._look_beyond()
        if self._beyond[1]:
            return NOTHING
        # Until the next tube lands, the tile may go on and another may be knocked.
        tile = 1 << (move >> 1 & 3)
        closed = turns.open() or followed or not (table.unrested_tiles & tile or table.away)
        return move if closed else NOTHING

    def played_on(self) -> bool:
        turns = self._turns
        return bool(turns.turns[0].told or turns.turns[1:] or turns.open())

    def told(self, move: int) -> None:
        game, table, turns, home = self.game, self.table, self._turns, self.match.home
        if move in turns.guesses(game, home):
            socket = turns.tell(move, game.cells[move >> 3 & 15], home)
            cell = cell_of(socket, table.quarters)
            if table.stacks[cell] != turns.now[socket] != UNKNOWN:
                table.declare(cell, turns.now[socket])

    def cleared(self) -> None:
        self._turns.begin(bytes(16), bytes(16))

    def begun_again(self) -> bool:
        turns, table = self._turns, self.table
        made = len([turn for turn in turns.turns if turn.changes])
        return made > 1 or (made == 1 and bool(turns.open() or not table.unrested_tiles))

    def inherit(self, last: Play) -> None:
        assert isinstance(last, TubePlay)
        self._turns = last._turns

    def _turned(self) -> "list[int]":
        return [(self.table.quarters[tile] - self.match.home[tile]) % 4 for tile in range(4)]

    def _sure(self, index: int) -> int:
        """The move that a turn surely is, if that is legal now."""
        match, turns = self.match, self._turns
        move = turns.move(index, match.home) if index < len(turns.turns) else NOTHING
        if move == NOTHING or self.game.over or self.game.refusal(move):
            return NOTHING
        if match.seat == HUMAN:
            return move if turns.turns[index].sure else NOTHING
        return move if move == match.asked else NOTHING

    def _look_beyond(self) -> "Beyond":
        """Suppose that the moves which were surely made are in the game, and compare the table."""
        match, table, game = self.match, self.table, self.game
        kept, count = (match.home, match.open, match.asked), 0
        match.home = list(match.home)
        move = self._sure(0)
        while move != NOTHING:
            game.play(move)
            self._turn_home(move, 1)
            match.asked, count = NOTHING, count + 1
            move = self._sure(count)
        turned = self._turned()
        wrong = [cell for cell in range(16) if table.stacks[cell] != game.cells[cell]]
        if game.over:  # a tube that came too late takes nothing from the result
            wrong = [c for c in wrong if not _stacks.grew(game.cells[c], table.stacks[c])]
        changes = self._changes(wrong)
        match.open = NOTHING if game.over or any(turned) else self._placement(changes[:1], NOTHING)
        cause, way_back = self._way_back(wrong, turned, count)
        question = self._ask_of_cell(way_back) if way_back else None
        for _ in range(count):
            game.undo()
        match.home, match.open, match.asked = kept
        return cause, way_back, question, turned

    def _changes(self, wrong: "list[int]") -> "list[tuple[int, int]]":
        """These cells with their stacks, in the order in which they changed."""
        order = [cell_of(socket, self.table.quarters) for socket in self._turns.open()]
        cells = [cell for cell in order if cell in wrong] + [c for c in wrong if c not in order]
        return [(cell, self.table.likely(cell)) for cell in cells]

    def _open(self, placement: int) -> None:
        self.match.open = placement

    def _with_turn(self, turned: "list[int]") -> int:
        """The open placement with the one quarter turn that the tiles show, legal or not."""
        quarters = max(turned)
        return self.match.open | turned.index(quarters) << 1 | quarters >> 1

    def _placement(self, changes: "list[tuple[int, int]]", placed: int) -> int:
        """`placed` if its tube is still among these cells and stacks, else their one new tube."""
        cells = self.game.cells
        for cell, stack in changes if placed != NOTHING else ():
            if cell == placed >> 3 & 15 and stack != UNKNOWN and stack >> (placed >> 7) & 1:
                return placed
        if len(changes) != 1:
            return NOTHING
        cell, stack = changes[0]
        added = tubes_in(stack & ~cells[cell]) if _stacks.grew(cells[cell], stack) else []
        if len(added) != 1 or self.game.placement_refusal(added[0], cell):
            return NOTHING
        placed = added[0] << 7 | cell << 3
        return placed if self._allows(placed, PLACEMENT) else NOTHING

    def way_back(self, wrong: "list[int]", turned: "list[int]") -> "tuple[str, list[Step]]":
        return self._beyond[:2] if self.pending else self._way_back(wrong, turned, 0)

    def _way_back(
        self, wrong: "list[int]", turned: "list[int]", made: int
    ) -> "tuple[str, list[Step]]":
        """The way to the game, which holds the first so many turns."""
        table, stale = self.table, self.match.stale
        tiles, turns = self._tiles_back(turned), self._turns.turns[made:]
        # What was only knocked comes first, since the moves made around it may yet stay.
        if turns and not turns[0].changes:
            tiles.sort(key=lambda step: step[2] - 4 * bool(turns[0].turned[step[2]]))
        tiles = [step for step in tiles if table.askew >> step[2] & 1] or tiles
        lacking = self._turns.lacking()
        if lacking and turns and turns[0].changes and not (turns[0].unseen or table.askew):
            cell = cell_of(lacking[0][0], table.quarters)
            known = table.stacks[cell] != UNKNOWN
            if known and lacking[0][1] & self.game.cells[cell_of(lacking[0][0], self.match.home)]:
                return "A tube is missing.", [(guide.PUT, TUBES[tubes_in(lacking[0][1])[0]], cell)]
        if tiles:
            return self._tile_trouble(turned, turns, made), tiles
        takes: list[Step] = []
        puts: list[Step] = []
        stacks = self.stacks_now()
        for cell in wrong:
            stack, wanted = table.stacks[cell], 0 if stale >> cell & 1 else stacks[cell]
            if stack == UNKNOWN or stale >> cell & 1:
                takes.append((guide.STACK, " ".join([TUBES[t] for t in tubes_in(wanted)]), cell))
            else:
                takes += [(guide.TAKE, TUBES[tube], cell) for tube in tubes_in(stack & ~wanted)]
                puts += [(guide.PUT, TUBES[tube], cell) for tube in tubes_in(wanted & ~stack)]
        if self.match.phase == SETTING_UP or not (takes or puts):
            return "", takes + puts
        return self._cell_trouble(takes, bool(puts)), takes + puts

    def _tile_trouble(self, turned: "list[int]", turns: "list[Turn]", made: int) -> str:
        match = self.match
        if self.table.askew:
            return "A tile is askew."
        if made == 1 and turned.count(0) == 3 and turns and not turns[0].changes:
            return "Two tiles are turned."
        if any([turn.doubtful for turn in turns]) or any([turn.changes for turn in turns[1:]]):
            return LOST
        if match.phase == SETTING_UP or made or len(turns) != 1:
            return "A tile is turned." if turned.count(0) == 3 else "Tiles are turned."
        if turned.count(0) != 3:
            return LOST
        if not turns[0].changes:
            return "Place a tube before the turn."
        if 2 in turned:
            return "A tile is a half turn out."
        if self._turns.move(0, match.home) == NOTHING or match.open == NOTHING:
            return "The tubes were not right before the turn."
        if not turns[0].sure:
            return "A tile is turned."
        move = self._with_turn(turned)
        allowed = self.game.turns() if match.seat == HUMAN else (match.asked & 7,)
        return "Wrong way." if move & 7 ^ 1 in allowed else "Wrong tile."

    def _cell_trouble(self, takes: "list[Step]", missing: bool) -> str:
        if missing:
            return "A tube has moved." if takes else "A tube is missing."
        verb, code, cell = takes[0]
        if verb == guide.STACK:
            return "A cell does not read right."
        if self.match.open != NOTHING:
            return "That is a second tube: turn a tile first."
        if len(takes) > 1:
            return "One tube at a time."
        tube, asked = TUBES.index(code), self.match.asked
        reason = self.game.placement_refusal(tube, cell)
        if reason:
            wrong_color = tube not in self.game.own_tubes()
            return "Wrong color: " + reason + "." if wrong_color else _sentence(reason)
        if asked == NOTHING:
            return "Wait for the move."
        return "Wrong cell." if asked >> 7 == tube else "Wrong size."

    def question(self, way_back: "list[Step]") -> "Question | None":
        if not way_back:
            asks = self.table.blind and self.match.open == NOTHING
            return self._ask_of_dead_cells() if asks else None
        question = self._beyond[2] if self.pending else self._ask_of_turn()
        if question is None or question.optional:
            self._turns.guide(self._beyond[3] if self.pending else self._turned())
        return question if question or self.pending else self._ask_of_cell(way_back)

    def _ask_of_turn(self) -> "Question | None":
        match, table, turns = self.match, self.table, self._turns
        apart = table.askew or match.phase == SETTING_UP
        moves = [] if apart else turns.guesses(self.game, match.home)
        moves = [move for move in moves if self._allows(move)]
        doubtful = bool(moves) and turns.turns[0].doubtful
        named = [(_in_words(move), move) for move in moves]
        question = _which_move(
            "Which move came next?", named, doubtful and not turns.turns[0].unseen
        )
        if question:
            question.optional = not doubtful
            question.cells = [cell_of(s, table.quarters) for s, _, _ in turns.placed()]
        return question

    def _ask_of_cell(self, way_back: "list[Step]") -> "Question | None":
        table, stacks = self.table, self.stacks_now()
        verb, code, cell = way_back[0]
        if verb != guide.STACK or self.match.stale >> cell & 1:
            return None
        base = table.base_stacks[cell]
        step = table.step_from_base(cell)
        if base == UNKNOWN or base & ~stacks[cell] or abs(step) > 2 * steps.STEP_UT[3]:
            return None
        tubes = [tube for tube in _stacks.nearest(step) if not base & EITHER << (tube & 3)]
        options = [describe(tube) for tube in tubes]
        answers = [(cell, base | 1 << tube) for tube in tubes]
        name, unchanged = grid.CELLS[cell], [(cell, base)]
        if table.shaken >> cell & 1 and base == stacks[cell]:
            text = f"Is there {'just ' + self.thing(code) if code else 'nothing'} on {name}?"
            return Question(text, ["yes"] + ["also " + o for o in options], unchanged + answers)
        return Question(
            f"Which one tube is new on {name}?", options + ["none"], answers + unchanged
        )

    def _ask_of_dead_cells(self) -> "Question | None":
        game = self.game
        placements = [
            (tube, cell)
            for cell in range(16)
            if self.table.blind >> cell & 1
            for tube in game.own_tubes()
            if not game.placement_refusal(tube, cell)
            and self._allows(tube << 7 | cell << 3, PLACEMENT)
        ]
        options = [f"{describe(tube)} on {grid.CELLS[cell]}" for tube, cell in placements]
        answers = [(cell, game.cells[cell] | 1 << tube) for tube, cell in placements]
        return Question("Placed on a dead cell?", options, answers) if options else None

    def steps_for(self, move: int) -> "list[Step]":
        tube, cell, tile, quarters = split_move(move)
        turn = [(guide.TURN, guide.TURNS[quarters], tile)]
        return [(guide.PUT, TUBES[tube], cell)] + turn if self.match.open == NOTHING else turn

    def made(self, move: int) -> None:
        self._turn_home(move, 1)
        if self._turns.turns:
            self._turns.played()

    def unmade(self, move: int) -> None:
        self._turn_home(move, -1)

    def _turn_home(self, move: int, way: int) -> None:
        _, _, tile, quarters = split_move(move)
        self.match.home[tile] = (self.match.home[tile] + way * quarters) % 4

    def prompt(self) -> str:
        placed, turns = self.match.open, self.game.turns()
        if len(turns) == 1:
            turn = f"turn tile {grid.TILES[turns[0] >> 1]} clockwise."
        else:
            turn = "turn any tile" + ("." if 1 in turns else " clockwise.")
        if placed == NOTHING:
            own = self.game.own_tubes()
            color = "" if len(own) == 8 else describe(own[0])[:-1]
            return f"place a {color}tube, then {turn}"
        return f"{describe(placed >> 7)} is on {grid.CELLS[placed >> 3 & 15]}. Now {turn}"

    def thing(self, code: str) -> str:
        return ", ".join([describe(TUBES.index(c)) for c in code.split() if c in TUBES])

    def picture(self, step: "Step | None") -> "Picture | None":
        return None

    def marks(self) -> "list[Mark]":
        placed, turns = self.match.open, self.game.turns()
        if placed == NOTHING:
            return []
        forced = len(turns) == 1 and self.match.seat == HUMAN
        found = lights.chase(turns[0] >> 1, 1, lights.DO) if forced else []
        tube = placed >> 7
        found.append(
            lights.size(placed >> 3 & 15, tube & 3, lights.SIDES[tube >> 2], lights.STEADY)
        )
        return found

    def step_marks(self, step: "Step", color: int, beat: int) -> "list[Mark]":
        verb, code, cell = step
        if verb in (guide.PUT, guide.TAKE):
            return [lights.size(cell, TUBES.index(code) & 3, color, beat)]
        return super().step_marks(step, color, beat)

    def drawing(self) -> "list[Mark]":
        return stack_marks(self.game.cells)
