"""The referee asks one question: which legal moves explain what the hands did, and end at the
table as it stands?

One explanation is played, and several become a question. With none, the guide shows the way back,
as it does after Undo and for a new game.
"""

from fourfold_board.game.play import LOST, NO_MOVE
from fourfold_board.game.plugins import play_for
from fourfold_board.game.state import HUMAN, MENDING, NOTHING, PLAYING, SETTING_UP, GameState
from fourfold_board.sensing import contents
from fourfold_games import grid
from fourfold_games.errors import IllegalError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.game.guide import Step
    from fourfold_board.game.play import Question
    from fourfold_board.sensing.table import Table

# What OK does beside the way back.
UNDO, NEW_GAME, ASK_AGAIN = "undo", "again", "ask"


class Referee:
    def __init__(self, match: GameState, table: "Table", resumed: bool) -> None:
        self.match = match
        self.table = table
        self.play = play_for(match, table)
        self.play.resumed = resumed
        self.cause = ""
        self.way_back: list[Step] = []
        self.question: Question | None = None
        self.ok: str | None = None
        self.cleared: list[int] | None = None  # the tiles, once emptied after the result
        self._declined = False
        if resumed and match.game.over:
            self._watch_clearing()

    @property
    def can_undo(self) -> bool:
        return self._undo_to() is not None

    @property
    def can_correct(self) -> bool:
        match = self.match
        decided = (
            match.online or match.lesson or match.termination or match.game.result == "matched"
        )
        return len(match.game.moves) > match.setup and not decided

    @property
    def begun_again(self) -> bool:
        """Whether the table was cleared after the result, and hands have played on it."""
        return self.cleared is not None and self.play.begun_again()

    def judge(self) -> bool:
        """Look at a table at rest. True if that made a move, and so must be done again."""
        return self._look(True)

    def glimpse(self) -> bool:
        """As `judge`, while hands still move: there is no result then, and no complaint."""
        return self._look(False)

    def propose(self, move: int) -> bool:
        """Make a legal move, unless a warning holds it. True if it was made."""
        match = self.match
        if move == match.held or self.play.coaching:
            return False
        if match.seat == HUMAN and self.play.warns(move):
            match.held = move
            return False
        self.commit(move)
        return True

    def commit(self, move: int) -> None:
        match = self.match
        match.game.play(move)
        match.begun = True
        self.play.made(move)
        self._forget()

    def undo(self) -> None:
        count = self._undo_to()
        if count is None:
            raise IllegalError("there is nothing to undo here")
        self.match.assisted = self.match.assisted or not self.play.forgiving
        self._go_back(count)

    def correct(self) -> None:
        """Take back the last move, which was misread. The opponent's choice stands."""
        match = self.match
        if not self.can_correct:
            raise IllegalError("there is no move to correct here")
        move = match.game.moves[-1]
        self._go_back(len(match.game.moves) - 1)
        match.assisted, match.asked = True, NOTHING if match.seat == HUMAN else move

    def declare(self, cell: int, stack: int) -> bool:
        """The player says what a cell holds. True if that changes the size of a tube played."""
        table, play = self.table, self.play
        base = table.base_stacks[cell]
        table.declare(cell, stack)
        if not contents.lost(base, stack) or self.match.online:
            return False
        while (move := play.move_made()) != NOTHING:
            self.commit(move)
        play.resize(cell, base & ~stack, stack & ~base)
        play.forget(False)
        self._forget()
        return True

    def decline(self) -> None:
        """The player says that hands made none of the moves asked about, or thinks again."""
        self._declined = self.question is not None
        self.table.look_again()

    def end(self, result: str, termination: str) -> None:
        self.match.game.result, self.match.termination = result, termination
        self._forget()

    def vouch(self) -> None:
        """The player says that the tiles are seated, or else that the table is the game."""
        match, table = self.match, self.table
        if table.askew:
            for tile in range(4):
                table.declare_seated(tile)
            return
        match.stale, table.nested = 0, self.play.nested
        match.home, match.phase = list(table.quarters), SETTING_UP
        match.held = match.open = NOTHING
        for cell, stack in enumerate(self.play.stacks()):
            if table.stacks[cell] != stack:
                table.declare(cell, stack)
        table.look_again()

    def _look(self, at_rest: bool) -> bool:
        match, table, play = self.match, self.table, self.play
        if not self._listen(at_rest):
            return False
        turned = table.turned(match.home)
        wrong = self._wrong_cells(turned)
        play.pending = False
        if match.phase != SETTING_UP and not table.log.broken:
            play.begin(wrong)
            if self._change(play.move_changed(), at_rest):
                return True
            move = play.move_shown(wrong, turned)
            if move != NOTHING:
                return self._make(move, at_rest)
        match.held = NOTHING
        if at_rest or self.way_back or match.phase != PLAYING:
            self._guide(wrong, turned, at_rest)
        return False

    def _listen(self, at_rest: bool) -> bool:
        """Pass the events on. True if there is a game, and enough is known to judge it."""
        match, table, play = self.match, self.table, self.play
        play.hear(table.take_events())
        known = not table.awaited
        if match.home[0] == NOTHING and (known or at_rest):
            match.home = list(table.quarters)
        if known and table.log.broken:
            table.log.broken = False
            if self.cleared is None:
                play.forget(True)
        if match.game.over:
            if known and not table.away:
                self._watch_clearing()
            return False
        return at_rest or not (table.log.broken or match.home[0] == NOTHING)

    def _watch_clearing(self) -> None:
        table = self.table
        seen = [stack for cell, stack in enumerate(table.stacks) if not table.blind >> cell & 1]
        if not (self.match.online or any(seen)):
            self.cleared = list(table.quarters)
            table.rebase()
            table.is_empty()
            self.play.cleared()

    def _make(self, move: int, at_rest: bool) -> bool:
        match = self.match
        if match.phase == MENDING and move != match.held:
            match.phase = PLAYING
        self._content()
        if not at_rest and self._ends(move):
            return False
        if not self.play.played_on():
            return self.propose(move)
        self.commit(move)
        return True

    def _change(self, move: int, at_rest: bool) -> bool:
        """Put another move in place of the last. True if that was done."""
        if move == NOTHING:
            return False
        game = self.match.game
        last = game.moves[-1]
        game.undo()
        if not at_rest and self._ends(move):
            game.play(last)
            return False
        self.play.unmade(last)
        self.commit(move)
        return True

    def _ends(self, move: int) -> bool:
        game = self.match.game
        game.play(move)
        over = game.over
        game.undo()
        return over

    def _guide(self, wrong: "list[int]", turned: "list[int]", at_rest: bool) -> None:
        match, table, play = self.match, self.table, self.play
        cause, way_back = play.way_back(wrong, turned)
        if not way_back and not table.log.broken:
            if match.phase == SETTING_UP:
                moving = table.away or table.awaited
                if moving or (play.resumed and not at_rest):  # the pad may hold a piece
                    return
                play.forget(False)
                table.log.nudge()
                if not any(table.stacks):
                    table.is_empty()
            match.phase, play.resumed = PLAYING, False
            self._content()
        if not at_rest:
            return
        if way_back and match.phase == PLAYING:
            match.phase = MENDING
        # What is left to put back after that is no more the players' fault than the first was.
        cause = LOST if way_back and self.cause == LOST else cause
        asked, question = self.question, play.question(way_back)
        self.cause, self.way_back, self.question, self.ok = cause, way_back, question, None
        if question and asked and question.answers == asked.answers:
            question.at = asked.at
        if question and self._declined and (NO_MOVE, 0) in question.answers:
            self.question, self.ok = None, ASK_AGAIN
            play.declined()
        elif way_back and match.phase != SETTING_UP and not match.online:
            if not any(turned) and play.lifted(wrong):
                self.ok = UNDO
            elif not any(table.stacks) and any(play.stacks()):
                self.ok = NEW_GAME

    def _content(self) -> None:
        if self.way_back:
            self.question = None
        self.cause, self.way_back, self.ok, self._declined = "", [], None, False

    def _go_back(self, count: int) -> None:
        match = self.match
        while len(match.game.moves) > count:
            self.play.unmade(match.game.moves[-1])
            match.game.undo()
        match.phase, self.cleared = SETTING_UP, None
        self._forget()

    def _forget(self) -> None:
        self.match.asked = self.match.held = self.match.open = NOTHING
        self._content()
        self.question, self.play.pending = None, False
        self.table.log.nudge()
        self.play.moved()

    def _undo_to(self) -> "int | None":
        """How many moves are left after Undo: those before a person's last decision."""
        match, play, last = self.match, self.play, self.play.last_decision()
        if (play.forgiving or play.nested) and not (match.online or match.lesson):
            for index in range(last, match.setup - 1, -1):
                if match.seats[match.game.player_of(index) - 1] == HUMAN:
                    return index
        return None

    def _wrong_cells(self, turned: "list[int]") -> "list[int]":
        """The cells that differ from the game, but for those on tiles out of place."""
        match, table = self.match, self.table
        # At rest, for a tube on its way up can hide the one that it leaves behind.
        if table.nested != self.play.nested and not (any(table.stacks) or table.unrested):
            table.expect(self.play.nested)
            match.stale = 0xFFFF
        # Pieces of the other kind are read as such until the last of them is gone.
        foreign = table.nested != self.play.nested
        if foreign:
            match.stale = 0xFFFF
        wrong, stacks = [], self.play.stacks()
        for cell in range(16):
            wanted, tile = stacks[cell], grid.TILE_OF[cell]
            if turned[tile] or table.askew >> tile & 1:
                continue
            stale = match.stale >> cell & 1
            # A dead sensor's cell is taken on trust, but for a tube that was just declared.
            trusted = table.blind >> cell & 1 and (match.phase == SETTING_UP or not table.nested)
            if trusted and table.stacks[cell] != (0 if stale else wanted):
                table.declare(cell, 0 if stale else wanted)
            if stale and (table.stacks[cell] or foreign):
                wrong += [cell] if table.stacks[cell] else []
                continue
            match.stale &= ~(1 << cell)
            table.trust(cell, wanted)
            if table.stacks[cell] != wanted:
                wrong.append(cell)
        return wrong
