"""The referee asks one question: which legal moves explain what the hands did, and end at the
table as it stands?

One explanation is played, and several become a question. With none, the guide shows the way back,
as it does after Undo and for a new game.
"""

from fourfold_board.game import plugins
from fourfold_board.game.guide import LOST, NO_MOVE, TOLD
from fourfold_board.game.state import HUMAN, MENDING, NOTHING, PLAYING, SETTING_UP, GameState
from fourfold_board.sensing import contents
from fourfold_games import grid, tubes
from fourfold_games.errors import IllegalError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.guide import Question, Step
    from fourfold_board.game.help import Help
    from fourfold_board.game.interfaces import MoveReader, RepairGuide
    from fourfold_board.sensing.table import Table

# What OK does beside the way back.
UNDO, NEW_GAME, ASK_AGAIN = "undo", "again", "ask"
# How a game comes to the table: it must be set up; it was there as the power went; or hands have
# begun it on the table that they cleared after the last.
NEW, RESUMED, PLAYED_ON = range(3)


class Referee:
    state: GameState

    def __init__(self, table: "Table") -> None:
        self._table = table
        self._reader: MoveReader = None  # type: ignore[assignment]
        self.cause = ""
        self.way_back: list[Step] = []
        self.question: Question | None = None
        self.ok: str | None = None

    def seat(self, state: GameState, how: int) -> None:
        """Take charge of a game that is NEW, RESUMED or PLAYED_ON."""
        table, game = self._table, state.game
        last, resumed = self._reader if how == PLAYED_ON else None, how == RESUMED
        if how == PLAYED_ON:
            state.phase, state.home = PLAYING, self.cleared or state.home
        elif how == NEW:
            state.stale = self._stale_cells(state)
            state.phase, state.home = SETTING_UP, [NOTHING] * 4
            state.asked = state.held = state.open = NOTHING
            table.rebase()
        plugins.prepare(game)
        self.state, self.resumed = state, resumed  # resumed, until the table has agreed
        self.help: Help = plugins.part(game, plugins.HELP)(state)
        self._reader = plugins.part(game, plugins.READER)(state, table, self._warns, last)
        self._repair: RepairGuide = plugins.part(game, plugins.REPAIR)(state, table, self._reader)
        state.warnings = state.warnings or [self.help.warnings] * 2
        self.cleared: list[int] | None = None  # the tiles, once emptied after the result
        self._content()
        self.question = None
        self._due = self._nudged = True
        if resumed and game.over:
            self._watch_clearing()

    @property
    def unjudged(self) -> bool:
        """Whether the table is to be looked at, once it is at rest."""
        return self._due or self._table.changed

    @property
    def news(self) -> bool:
        """Whether it is to be looked at now."""
        return self._nudged or self._table.log.news

    @property
    def pending(self) -> bool:
        """Whether a move has been made, and waits for the table to be put right."""
        return self._reader.pending and bool(self.way_back)

    @property
    def unsure(self) -> bool:
        return self._reader.unsure()

    @property
    def awaits_ok(self) -> bool:
        return self.state.held != NOTHING or bool(self.question) or self.ok == ASK_AGAIN

    @property
    def can_undo(self) -> bool:
        return self._undo_to() is not None

    @property
    def can_correct(self) -> bool:
        state = self.state
        decided = state.online or state.lesson or state.termination
        return len(state.game.moves) > state.setup and not (
            decided or state.game.result == "matched"
        )

    @property
    def begun_again(self) -> bool:
        """Whether the table was cleared after the result, and hands have played on it."""
        return self.cleared is not None and self._reader.begun_again()

    def shown(self) -> object:
        """All that a look may change for the players to see, short of a move."""
        state = self.state
        return state.open, state.held, state.phase, state.warnings[:], bool(self.way_back)

    def look_again(self) -> None:
        self._due = True

    def look(self, at_rest: bool) -> bool:
        """True if that made a move. Only a table at rest can give a result or a complaint."""
        state, table, reader = self.state, self._table, self._reader
        if at_rest:
            self._due = False
            table.judged()
        if not self._listen(at_rest):
            return False
        turned = table.turned(state.home)
        wrong = self._wrong_cells(turned)
        reader.pending = False
        if state.phase != SETTING_UP and not table.log.broken:
            self._open(reader.placed(wrong))
            if self._change(reader.move_changed(), at_rest):
                return True
            move = reader.move_shown(wrong, turned)
            if move != NOTHING:
                return self._make(move, at_rest)
        state.held = NOTHING
        if at_rest or self.way_back or state.phase != PLAYING:
            self._guide(wrong, turned, at_rest)
        return False

    def coach(self) -> bool:
        """Give Coach a slice, if it has work to do. True if it had."""
        if not self.help.coaching:
            return False
        self.help.step()
        self._due = self._due or not self.help.coaching
        return True

    def ask_for(self, move: int) -> None:
        """The opponent or the lesson has chosen this move, for hands to make."""
        self.state.asked, self._due = move, True

    def point(self, way: int) -> None:
        """Left or right: the question's next answer, or no more of a held move that was picked."""
        question = self.question
        if question:
            question.at = (question.at + way) % len(question.options)
        elif not (self._table.pad_works or self.state.nested):
            self.state.held, self._due = NOTHING, True

    def confirm(self) -> bool:
        """OK, to a held move, a question or the offer to ask again. True if a move was made."""
        question = self.question
        if self.state.held != NOTHING:
            self._commit(self.state.held)
            return True
        cell, answer = question.answers[question.at] if question else (NO_MOVE, 0)
        if cell >= 0:
            return self._declare(cell, answer)
        if cell == NO_MOVE:
            self._declined, self._due = bool(question), True
            return False
        self.question = None
        if cell == TOLD:
            self._reader.told(answer)
            self._due = self._nudged = True
        return cell != TOLD and self._propose(answer)

    def undo(self) -> None:
        count = self._undo_to()
        if count is None:
            raise IllegalError("there is nothing to undo here")
        self._go_back(count)

    def correct(self) -> None:
        """Take back the last move, which was misread. The opponent's choice stands."""
        state = self.state
        if not self.can_correct:
            raise IllegalError("there is no move to correct here")
        move = state.game.moves[-1]
        self._go_back(len(state.game.moves) - 1)
        state.asked = NOTHING if state.seat == HUMAN else move

    def end(self, result: str, termination: str) -> None:
        self.state.game.result, self.state.termination = result, termination
        self._forget()

    def vouch(self) -> None:
        """The player says that the tiles are seated, or else that the table is the game."""
        state, table = self.state, self._table
        self._due = True
        if table.askew:
            for tile in range(4):
                table.declare_seated(tile)
            return
        state.stale, table.nested = 0, state.nested
        state.home, state.phase = list(table.quarters), SETTING_UP
        state.held = state.open = NOTHING
        for cell, stack in enumerate(self._reader.stacks()):
            if table.stacks[cell] != stack:
                table.declare(cell, stack)

    def recalibrated(self) -> None:
        """The sensors' zeros and the tiles' detents are new, so the table must be learned anew."""
        self._table.clear()
        self._table.nested = self.state.nested
        self.state.home, self.state.phase = [NOTHING] * 4, SETTING_UP

    def _listen(self, at_rest: bool) -> bool:
        """Pass the events on. True if there is a game, and enough is known to judge it."""
        state, table, reader = self.state, self._table, self._reader
        reader.hear(table.take_events())
        known, self._nudged = not table.awaited, False
        if state.home[0] == NOTHING and (known or at_rest):
            state.home = list(table.quarters)
        if known and table.log.broken:
            table.log.broken = False
            if self.cleared is None:
                reader.forget(True)
        if state.game.over:
            if known and not table.away:
                self._watch_clearing()
            return False
        return at_rest or not (table.log.broken or state.home[0] == NOTHING)

    def _watch_clearing(self) -> None:
        table = self._table
        seen = [stack for cell, stack in enumerate(table.stacks) if not table.blind >> cell & 1]
        if not (self.state.online or any(seen)):
            self.cleared = list(table.quarters)
            table.rebase()
            table.is_empty()
            self._reader.cleared()

    def _open(self, placed: int) -> None:
        if placed != self.state.open:
            self.state.open = placed
            self.help.placement_changed()

    def _make(self, move: int, at_rest: bool) -> bool:
        state = self.state
        if self._reader.warned:
            state.held = move
        if state.phase == MENDING and move != state.held:
            state.phase = PLAYING
        self._content()
        if not at_rest and state.ended_by(move):
            return False
        if not self._reader.played_on():
            return self._propose(move)
        self._commit(move)
        return True

    def _propose(self, move: int) -> bool:
        """Make a legal move, unless a warning holds it. True if it was made."""
        state = self.state
        if move == state.held or self.help.coaching:
            return False
        if state.seat == HUMAN and self._warns(move):
            state.held = move
            return False
        self._commit(move)
        return True

    def _warns(self, move: int) -> bool:
        """Whether to hold a person's move. That spends a warning, in a game that counts them."""
        left, player = (
            self.state.warnings,
            self.state.game.player_of(len(self.state.game.moves)) - 1,
        )
        if not self.help.warns(move):
            return False
        left[player] = max(0, left[player] - 1)
        return True

    def _commit(self, move: int) -> None:
        self.state.play(move)
        self._reader.made(move)
        self._forget()

    def _change(self, move: int, at_rest: bool) -> bool:
        """Put another move in place of the last. True if that was done."""
        if move == NOTHING:
            return False
        state, last = self.state, self.state.game.moves[-1]
        state.undo()
        if not at_rest and state.ended_by(move):
            state.play(last)
            return False
        self._reader.unmade(last)
        self._commit(move)
        return True

    def _declare(self, cell: int, stack: int) -> bool:
        """The player says what a cell holds. True if that changes the size of a tube played."""
        base = self._table.base_stacks[cell]
        self._table.declare(cell, stack)
        if not contents.lost(base, stack) or self.state.online:
            return False
        while (move := self._reader.move_made()) != NOTHING:
            self._commit(move)
        self._resize(cell, tubes.tubes_in(base & ~stack)[0], tubes.tubes_in(stack & ~base)[0])
        self._reader.forget(False)
        self._forget()
        return True

    def _resize(self, cell: int, was: int, tube: int) -> None:
        """A tube that was played is another than it seemed. Mend its move, if a person chose it."""
        state, moves = self.state, self.state.game.moves
        for index in range(len(moves) - 1, state.setup - 1, -1):
            move = moves[index]
            cell = grid.carried(cell, tubes.turned_tile(move), -tubes.turned_way(move))
            if move & ~tubes.TURN == tubes.placement(was, cell):
                if state.chosen_here(index):
                    state.rewrite(index, tubes.placement(tube, cell) | move & tubes.TURN)
                return

    def _guide(self, wrong: "list[int]", turned: "list[int]", at_rest: bool) -> None:
        state, table, reader = self.state, self._table, self._reader
        cause, way_back, question = self._repair.advise(wrong, turned, at_rest)
        if not way_back and not table.log.broken:
            if state.phase == SETTING_UP:
                moving = table.away or table.awaited
                if moving or (self.resumed and not at_rest):  # the pad may hold a piece
                    return
                reader.forget(False)
                self._nudged = True
                if not any(table.stacks):
                    table.is_empty()
            state.phase, self.resumed = PLAYING, False
            self._content()
        if not at_rest:
            return
        if way_back and state.phase == PLAYING:
            state.phase = MENDING
        if question and self.question and question.answers == self.question.answers:
            question.at = self.question.at
        # What is left to put back after that is no more the players' fault than the first was.
        self.cause = LOST if way_back and self.cause == LOST else cause
        self.way_back, self.question, self.ok = way_back, question, None
        if question and self._declined and (NO_MOVE, 0) in question.answers:
            self.question, self.ok = None, ASK_AGAIN
        elif way_back and state.phase != SETTING_UP and not state.online:
            if not any(turned) and reader.lifted(wrong):
                self.ok = UNDO
            elif not any(table.stacks) and any(reader.stacks()):
                self.ok = NEW_GAME
        if way_back and not (self.question and self.question.insists):
            reader.guided()

    def _content(self) -> None:
        if self.way_back:
            self.question = None
        self.cause, self.way_back = "", []
        self.ok, self._declined = None, False

    def _go_back(self, count: int) -> None:
        state = self.state
        while len(state.game.moves) > count:
            self._reader.unmade(state.game.moves[-1])
            state.undo()
        state.phase, self.cleared = SETTING_UP, None
        self._forget()

    def _forget(self) -> None:
        self.state.asked = self.state.held = self.state.open = NOTHING
        self._content()
        self.question, self._reader.pending = None, False
        self._due = self._nudged = True
        self.help.position_changed()

    def _undo_to(self) -> "int | None":
        """How many moves are left after Undo: those before a person's last decision."""
        state = self.state
        if (self.help.forgiving or state.nested) and not state.online:
            for index in range(self.help.last_decision(), state.setup - 1, -1):
                if state.chosen_here(index):
                    return index
        return None

    def _stale_cells(self, new: GameState) -> int:
        """A cell cannot tell pieces of one color apart, so all but the known ones must go first."""
        old = self.state if self._reader else None
        known = old and new.game.moves and old.phase == PLAYING and not old.game.over
        had = old.game.board() if old and known else {}
        wanted = new.game.board() if had else {}
        stale = 0
        for cell, name in enumerate(grid.CELLS):
            if self._table.stacks[cell] and (name not in had or had[name] != wanted.get(name)):
                stale |= 1 << cell
        return stale

    def _wrong_cells(self, turned: "list[int]") -> "list[int]":
        """The cells that differ from the game, but for those on tiles out of place."""
        state, table = self.state, self._table
        # At rest, for a tube on its way up can hide the one that it leaves behind.
        if table.nested != state.nested and not (any(table.stacks) or table.unrested):
            table.expect(state.nested)
            state.stale = 0xFFFF
        # Pieces of the other kind are read as such until the last of them is gone.
        foreign = table.nested != state.nested
        if foreign:
            state.stale = 0xFFFF
        wrong, stacks = [], self._reader.stacks()
        for cell in range(16):
            wanted, tile = stacks[cell], grid.TILE_OF[cell]
            if turned[tile] or table.askew >> tile & 1:
                continue
            stale = state.stale >> cell & 1
            # A dead sensor's cell is taken on trust, but for a tube that was just declared.
            trusted = table.blind >> cell & 1 and (state.phase == SETTING_UP or not table.nested)
            if trusted and table.stacks[cell] != (0 if stale else wanted):
                table.declare(cell, 0 if stale else wanted)
            if stale and (table.stacks[cell] or foreign):
                wrong += [cell] if table.stacks[cell] else []
                continue
            state.stale &= ~(1 << cell)
            table.trust(cell, wanted)
            if table.stacks[cell] != wanted:
                wrong.append(cell)
        return wrong
