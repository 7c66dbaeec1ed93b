"""Explains what hands did with tubes and tiles as the moves of a game.

The events since the table last agreed with the game are kept as turns, each with the tubes that
came before it. Whatever was taken back cancels, so a change of mind leaves no trace. The oldest
turn is then a move, or a choice between moves, or neither. Turns behind it wait, so that a player
who answers for one missed move keeps all that followed.
"""

from fourfold_board.game.state import NOTHING
from fourfold_board.sensing.events import (
    FOUND,
    LAG_MS,
    LEAVES,
    READS,
    SEATS,
    STIRS,
    cell_of,
    since,
    socket_of,
)
from fourfold_board.sensing.levels import UNKNOWN, grew, lost
from fourfold_board.tubes.turn import Start, Turn, one_turn, placement_in
from fourfold_games import grid
from fourfold_games.tubes import make_move, placed_tube, split_move, tubes_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold_board.sensing.events import Event
    from fourfold_board.sensing.levels import Levels
    from fourfold_board.tubes.turn import Change

# A cell that is read later than this after its tile has clicked may hold the next tube already.
_PROMPT_MS = 40
_MOST_TURNS = 40  # more than a game has


class Turns:
    def __init__(self, levels: "Levels", won_narrowly: "Callable[[int], bool]") -> None:
        self.levels, self._won_narrowly = levels, won_narrowly
        self.now = bytearray(16)  # by socket, as are all stacks here
        self._steps: dict[int, int] = {}
        self._landed = [0] * 16
        self._starts = [Start(0, self.now, {}) for _ in range(4)]  # of each tile's last turn
        self._missed = False  # a tube has come, or may have, and has not been found
        self._doubted = 0  # a bit for each socket that changed unseen, among other changes
        self.begin(bytes(16), self.now)

    def begin(self, wanted: "bytes | bytearray", stacks: "bytes | bytearray") -> None:
        """Forget all turns. The game wants these stacks, and the table has those."""
        self.turns: list[Turn] = []
        self._guided = False  # the way back has been shown, so hands may be following it
        self._asked = [0] * 4  # the quarters by which it has asked for each tile to be turned
        self.now = bytearray(stacks)
        self._known = bytearray(wanted)  # what the game and the turns account for
        self._order = [socket for socket in range(16) if wanted[socket] != stacks[socket]]

    def drop_steps(self) -> None:
        """The steps that no tube explained were the table being set, and begin no move."""
        self._steps = {}

    def lump(
        self, turned: "list[int]", placed: int, mending: bool, steps: "dict[int, int]"
    ) -> None:
        """All that differs from the game came unseen, but for the tube that had been `placed`."""
        changes, self._steps = self.placed(), steps
        seen = len(changes) == 1 and placement_in(changes[0]) == placed != NOTHING
        if any(turned) or len(changes) > 1:
            turn = self._add(changes, turned, seen and not (steps or mending))
            turn.unseen, turn.mending = True, mending
            self._doubted = 0 if seen else sum([1 << change[0] for change in changes])
        elif seen and changes[0][0] in steps:  # it may have been a larger one, on its way down
            self._doubted = 1 << changes[0][0]

    def hear(self, events: "list[Event]") -> None:
        jumps: dict[int, int] = {}  # these come in one go with their tile's leaving
        for kind, place, value, step, ms in events:
            if kind == READS:
                self._reads(place, value, step, ms)
                for start in self._starts:
                    if since(ms, start.ms) <= LAG_MS:
                        start.stacks[place] = value
            elif kind == FOUND:
                if value == self.now[place] != UNKNOWN and self._much(step, place):
                    self._starts[grid.TILE_OF[place]].jumps[place] = step
                self._reads(place, value, step, ms)
            elif kind == STIRS:
                jumps[place] = step
            elif kind == LEAVES:
                self._starts[place], jumps = Start(ms, self.now, jumps), {}
            elif kind == SEATS:
                self._seats(place, value, step <= _PROMPT_MS, ms)

    def guide(self, turned: "list[int]") -> None:
        """The way back is on show, from tiles that are turned so far."""
        self._guided, self._asked = True, [-quarters % 4 for quarters in turned]

    def open(self) -> "list[int]":
        """The sockets that have gained something since the last turn, oldest first."""
        return [s for s in self._order if not lost(self._known[s], self.now[s])]

    def lacking(self) -> "list[tuple[int, int]]":
        """Each socket that has lost tubes which the game or a turn counts on, with those tubes."""
        known, now = self._known, self.now
        return [(s, known[s] & ~now[s]) for s in self._order if lost(known[s], now[s])]

    def placed(self) -> "list[Change]":
        """What has been put down for the next move."""
        if self.turns:
            return self.turns[0].changes
        return [(socket, self._known[socket], self.now[socket]) for socket in self.open()]

    def move(self, index: int, home: "list[int]") -> int:
        """The one move that a turn can be, legal or not, with the tiles at `home` before it."""
        turn = self.turns[index]
        quarters = max(turn.turned)
        if len(turn.changes) != 1 or turn.turned.count(0) != 3 or quarters == 2:
            return NOTHING
        placed = placement_in(turn.changes[0])
        socket = turn.changes[0][0]
        if placed == NOTHING or not (turn.told or self.now[socket] >> placed_tube(placed) & 1):
            return NOTHING
        cell = cell_of(socket, home)
        return make_move(placed_tube(placed), cell, turn.turned.index(quarters), quarters)

    def tell(self, move: int, was: int, home: "list[int]") -> int:
        """The player says that this was the move, onto a stack that `was`. Returns its socket."""
        tube, cell, tile, quarters = split_move(move)
        socket, stack = socket_of(cell, home), was | 1 << tube
        rest = self.turns[0]
        read = ([after for s, _, after in rest.changes if s == socket] + [was])[0]
        rest.changes = [change for change in rest.changes if change[0] != socket]
        if grew(stack, read):
            rest.changes.append((socket, stack, read))
        elif read == stack:
            rest.steps.pop(socket, 0)
        else:
            self._correct(socket, read, stack)
            levels = self.levels
            step = rest.steps.pop(socket, 0) if read in (UNKNOWN, was) else levels.step(was, read)
            step -= levels.step(was, stack)
            if 2 * abs(step) >= levels.weakest:  # a later tube may be there too
                rest.steps[socket] = step
        rest.turned[tile] = (rest.turned[tile] - quarters) % 4
        rest.sure = self._missed = False
        if rest.void:
            self._dissolve(0)
        turn = Turn([(socket, was, stack)], one_turn(tile, quarters), True)
        turn.told = True
        self.turns.insert(0, turn)
        return socket

    def reopen(self, move: int, socket: int) -> bool:
        """Take the game's last move back in, if hands have undone its turn or changed its tube."""
        tube, _, tile, quarters = split_move(move)
        known, now = self._known[socket], self.now[socket]
        before, turned = known & ~(1 << tube), one_turn(tile, quarters)
        if not self.turns and self._order == [socket] and now != known:
            if lost(known, now) and placement_in((socket, before, now)) != NOTHING:
                self._add([(socket, before, now)], turned, False)
            return bool(self.turns)
        # A socket that has lost a tube may also have gained the next, which closed the move.
        elsewhere = any([other != socket for other, _ in self.lacking()])
        for index, turn in enumerate(self.turns):
            if turn.changes or turn.unseen or elsewhere:
                break
            if turn.turned[tile] not in (0, quarters % 4):
                self.turns.pop(index)
                # The tube is as good for a turn that came after this one was taken back.
                heirs = [heir for heir in self.turns[index : index + 1] if heir.sure and not index]
                self.turns.insert(0, Turn([(socket, before, known)], turned, True))
                taken = self._takes_back(tile, turn.turned[tile])
                for heir in heirs:
                    heir.sure = True
                return taken
        return False

    def played(self) -> None:
        """The oldest turn is in the game now."""
        self.turns.pop(0)
        if not self.turns:
            self._guided, self._asked = False, [0] * 4

    def dissolve(self) -> None:
        """The turns have come to nothing, all taken together."""
        while self.turns:
            self._dissolve(len(self.turns) - 1)

    def _reads(self, socket: int, stack: int, step: int, ms: int) -> None:
        hint = self._steps.get(socket, 0)  # a step that was in doubt may turn out to be this tube
        if step and stack in (UNKNOWN, self._known[socket]):
            # A tube that a longer look puts in doubt is still there, unlike one that was lifted.
            now = self.now[socket]
            undone = UNKNOWN not in (stack, now) and step * self.levels.step(stack, now) < 0
            self._steps[socket] = 0 if undone else step
        if not self._steps.get(socket):
            self._steps.pop(socket, None)
        for turn in self.turns if lost(self._known[socket], stack) else ():
            # Putting its tube back, as the guide will ask, must not be what makes it a move.
            turn.sure &= not any([s == socket and a & ~b & ~stack for s, b, a in turn.changes])
        self.now[socket] = stack
        if socket not in self._order and not (hint and abs(step - hint) <= abs(hint)):
            self._landed[socket] = ms
            self._doubted &= ~((stack != self._known[socket]) << socket)
        self._reorder(socket)

    def _much(self, step: int, socket: int) -> bool:
        """Whether a step is more than a moving tile, or another sensor, makes of this stack."""
        return step != 0 and 3 * abs(step) > self.levels.weight(self.now[socket], True)

    def _reorder(self, socket: int) -> None:
        differs = self.now[socket] != self._known[socket]
        if differs and socket not in self._order:
            self._order.append(socket)
        elif not differs and socket in self._order:
            self._order.remove(socket)

    def _seats(self, tile: int, quarters: int, prompt: bool, ms: int) -> None:
        """A tile is in another detent. Its cells were read at once if `prompt`."""
        start = self._starts[tile]
        # What lands once the tile is moving is the next player's, if this turn has its tube.
        sockets = [s for s in self.open() if since(self._landed[s], start.ms) <= LAG_MS]
        sure = True
        if not sockets:
            sockets = self.open()
            sure = all([prompt and self._was_landing(s, start.jumps.get(s, 0)) for s in sockets])
        if not sockets:
            self._steps.update(start.jumps)
        else:
            # With no turn left to ask about, that tube's move would be skipped in silence.
            sure, self._missed = sure and not (self._missed and not self.turns), False
        blurred = not sure and any([socket in start.jumps for socket in sockets])
        # With two more tubes down before it stopped, the tile may have made three turns as one.
        sure = sure and self._asked[tile] not in (quarters, 2) and self._new_tubes() < 3
        self._asked[tile] = 0
        if not sockets and self._takes_back(tile, quarters):
            return
        changes = []
        for socket in sockets:
            stack = start.stacks[socket] if self._joined(socket, start) else self.now[socket]
            changes.append((socket, self._known[socket], stack))
            self._landed[socket] = ms
            blurred = blurred or self._hovered(socket, start)
            sure = sure and not (blurred or self._strayed(socket, start))
        if len(self.turns) < _MOST_TURNS:
            turn = self._add(changes, one_turn(tile, quarters), sure)
            turn.blurred = blurred
            turn.narrow = any([self._won_narrowly(socket) for socket in sockets])
        self._steps = {s: step for s, step in self._steps.items() if grid.TILE_OF[s] == tile}

    def _joined(self, socket: int, start: Start) -> bool:
        """Whether a socket had a new tube as a turn began, and has had another since."""
        then = start.stacks[socket]
        return grew(self._known[socket], then) and grew(then, self.now[socket])

    def _hovered(self, socket: int, start: Start) -> bool:
        """Whether a tube may have been read on its way down, as it went on to add to the level."""
        if socket not in start.jumps:
            return False
        known, then = self._known[socket], start.stacks[socket]
        jump = start.jumps[socket]
        nearer = grew(known, then) and jump * self.levels.step(known, then) > 0
        return self._joined(socket, start) or (nearer and self._much(jump, socket))

    def _strayed(self, socket: int, start: Start) -> bool:
        """Whether a socket's new tube may have come unseen, or be one that is gone elsewhere."""
        known, now = self._known, self.now
        if self._doubted >> socket & 1:
            return True
        if any([gone & now[socket] & ~known[socket] for _, gone in self.lacking()]):
            return True
        late = now[socket] & ~start.stacks[socket] > 0 and not self._joined(socket, start)
        return late and any([lost(start.stacks[s], now[s] | known[s]) for s in range(16)])

    def _new_tubes(self) -> int:
        """How many have come since the last turn. A socket in doubt counts for one."""
        gained = [
            self.now[s] & ~self._known[s] if self.now[s] != UNKNOWN else 1 for s in self._order
        ]
        return sum([len(tubes_in(tubes)) for tubes in gained])

    def _was_landing(self, socket: int, jump: int) -> bool:
        """Whether a tube that was first read after the turn was touching down as that began."""
        known, stack = self._known[socket], self.now[socket]
        if placement_in((socket, known, stack)) == NOTHING:
            return False
        # What was seen then must be most of it: it may have been a few millimetres up.
        return 55 <= 100 * jump // self.levels.step(known, stack) <= 140

    def _add(self, changes: "list[Change]", turned: "list[int]", sure: bool) -> Turn:
        turn = Turn(changes, list(turned), sure)
        turn.steps = dict(self._steps)
        for socket, _, after in changes:
            self._known[socket] = after
            self._reorder(socket)
        self.turns.append(turn)
        return turn

    def _takes_back(self, tile: int, quarters: int) -> bool:
        """Add a turn with no tube to the tile's last, unless that is a move and play went on."""
        later: list[Turn] = []
        for index in range(len(self.turns) - 1, -1, -1):
            turn = self.turns[index]
            if turn.turned[tile]:
                if turn.told or ((turn.changes or turn.unseen) and later):
                    return False
                for other in later:
                    # One missed move would leave these the wrong player's. Two would not.
                    other.excused += turn.quarters
                    apart = all([grid.TILE_OF[s] != tile for s, _, _ in other.changes])
                    other.sure &= apart and other.excused < 2
                turn.turned[tile] = (turn.turned[tile] + quarters) % 4
                turn.sure &= not self._guided
                if turn.void:
                    self._dissolve(index)
                return True
            if turn.changes:
                later.append(turn)
        return False

    def _dissolve(self, index: int) -> None:
        """A turn has come to nothing. Its tubes go to the next, or are open again."""
        turn = self.turns.pop(index)
        if index == len(self.turns):
            self._missed |= turn.may_hide_moves
            for socket, before, after in turn.changes:
                # A tube that seems gone may only be hidden, by one of the other color.
                self._missed |= lost(after, self.now[socket])
                self._known[socket] = before
                self._landed[socket] = self._starts[grid.TILE_OF[socket]].ms
                self._reorder(socket)
            self._steps.update(turn.steps)
        elif turn.changes or turn.may_hide_moves:
            heir = self.turns[index]
            afters = {socket: after for socket, _, after in heir.changes}
            changes = [(s, before, afters.pop(s, after)) for s, before, after in turn.changes]
            heir.changes = changes + [change for change in heir.changes if change[0] in afters]
            heir.sure = False
            heir.steps.update(turn.steps)

    def _correct(self, socket: int, read: int, stack: int) -> None:
        """A socket that was `read` held `stack`. What came onto it later stands."""

        def corrected(later: int) -> int:
            if later == read:
                return stack
            return later if UNKNOWN in (read, later) else later & ~read | stack

        for turn in self.turns:
            turn.changes = [
                (s, corrected(before), corrected(after)) if s == socket else (s, before, after)
                for s, before, after in turn.changes
            ]
            turn.changes = [change for change in turn.changes if change[1] != change[2]]
        self._known[socket] = corrected(self._known[socket])
        self.now[socket] = corrected(self.now[socket])
        self._reorder(socket)
