"""The game on the table, and all that a player or the host can do to it, journalled."""

import os
from binascii import hexlify

from fourfold_board.game.lesson import Lesson, first_game
from fourfold_board.game.opponent import Opponent
from fourfold_board.game.play import NO_MOVE, TOLD
from fourfold_board.game.referee import ASK_AGAIN, NEW_GAME, UNDO, Referee
from fourfold_board.game.state import COMPUTER, HUMAN, NOTHING, PLAYING, SETTING_UP, GameState
from fourfold_board.link.framing import NO_HOST
from fourfold_board.sensing.table import Table
from fourfold_board.storage import journal as notes
from fourfold_board.storage import settings
from fourfold_board.storage.players import USUAL, Players
from fourfold_board.storage.saved_games import SavedGames
from fourfold_games import catalog, deck, grid
from fourfold_games.cards import Cards
from fourfold_games.errors import IllegalError, RuleError
from fourfold_games.game import WINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from fourfold_games.game import Game

LONGEST_GAME_MS = 65_535_000  # a best time is two bytes of seconds
# The table's note is rewritten for its drift alone only this often.
DRIFT_SAVE_MS = 300_000
_DRIFT_BYTES = 32


class Session:
    def __init__(self, journal: notes.Journal, resume: bool) -> None:
        self.journal = journal
        self.settings = settings.unpack_settings(journal.get(notes.SETTINGS))
        self.best = settings.unpack_best(journal.get(notes.PROGRESS))
        self.opponent = Opponent()
        self.people, self.aside, self.lesson = Players(journal), SavedGames(journal), Lesson()
        self.work: Iterator[None] | None = None  # the bringing back of a game that is aside
        self.swapped = False  # the two people have changed seats for this game
        self.unsaved_agreed = False  # the player would rather not drop a game for this one
        self.host_excuse = NO_HOST  # empty while a host is ready to think
        self.changed = True
        self._saved_table = (journal.get(notes.TABLE) if resume else None) or b""
        self._saved_match = journal.get(journal.game) or b""
        self._ms = self._unsaved_ms = self._jumps = 0
        self.table = Table.unpack(self._saved_table) if self._saved_table else Table()
        self.first_run = not (self._saved_match and resume)
        if self.first_run:
            if self._saved_match:
                journal.next_game()
            self._seat(self._match(catalog.new_game("any4"), [HUMAN, COMPUTER]), True)
        else:
            match = GameState.unpack(self._saved_match)
            for _ in match.replay():
                pass
            self._seat(match, False)

    @property
    def in_progress(self) -> bool:
        """Whether another game would cut this one short."""
        match = self.match
        played = len(match.game.moves) > match.setup and not match.lesson
        return not match.game.over and (match.online or played)

    @property
    def clock_ms(self) -> "int | None":
        """The time so far, in a game against the clock, unless that has missed some of it."""
        match = self.match
        if not self.referee.play.raced:
            return None
        return (match.ms or None) if match.game.over else self._ms if match.timed else None

    def start(
        self,
        game: "Game",
        seats: "list[str]",
        identity: str = "",
        online: bool = False,
        people: "list[int] | None" = None,
        score: "list[int] | None" = None,
        lesson: bool = False,
    ) -> None:
        """Leave the present game for this one. Its moves, if any, are a position to set up."""
        match = self._next_match(game, seats, identity, online)
        match.people, match.score = people or match.people, score or match.score
        match.stale, match.lesson = self._stale_cells(game), lesson
        self.table.rebase()
        self._seat(match, True)

    def teach(self, kind: "type[Game]") -> None:
        game = first_game(kind)
        if game is None:
            raise IllegalError("there is no lesson in " + kind.title)
        self.start(game, [HUMAN, COMPUTER][: len(game.seats)], lesson=True)

    def carry_on(
        self, setup: int, ms: int, strength: str, warnings: "list[int] | None", assisted: bool
    ) -> None:
        """The game that has just been started was played here before, as far as it has come."""
        match = self.match
        match.setup, match.strength, match.assisted = setup, strength, assisted or setup > 0
        match.begun, match.timed, match.warnings = True, False, warnings or match.warnings
        match.ms = self._ms = min(ms, LONGEST_GAME_MS)
        self.opponent.forget()
        self._configure()
        self.save()

    def assist(self) -> None:
        """An engine has helped with the game, away from the board."""
        if not self.match.game.over:
            self.match.assisted = True
            self.save()

    def again(self, swap: bool = False) -> None:
        """With `swap`, two people who have finished a game change seats."""
        match = self.match
        if match.online:
            raise IllegalError("an online match is played again from the host's page")
        people, score = self._next_people()
        swap = swap and match.shared and match.game.over and not match.others_next
        if swap:
            people.reverse()
            score.reverse()
        self.start(catalog.replayed(match.game, 0), match.seats, "", False, people, score)
        self.swapped = swap

    def next_card(self) -> "int | None":
        """After a card of the deck or the lesson is matched: the next that has not been."""
        match, best = self.match, self.best
        index = -1 if match.lesson else self.referee.play.scored()
        if match.game.result != "matched" or index is None:
            return None
        for step in range(1, deck.SIZE):
            following = (index + step) % deck.SIZE
            if following >= len(best) or not best[following]:
                return following
        return (index + 1) % deck.SIZE

    def put_aside(self) -> None:
        """Keep the game for later, and begin another like it."""
        if self.match.online or not self.in_progress:
            raise IllegalError("there is no game to put aside")
        if self.aside.full:
            raise IllegalError("three games are aside already: resume one of them first")
        self.aside.keep(self.match.pack())
        self.again()

    def bring_back(self, place: int) -> None:
        """Resume a game that is aside. One in progress takes its place."""
        self.work = self._bring_back(place)

    def hint(self, told: bool, piece: str = "") -> None:
        """Set about a hint: where to look or, if `told`, the move. The game is then assisted."""
        match, play = self.match, self.referee.play
        if match.lesson:
            play.hint = match.asked
        elif match.online or not play.can_hint():
            raise IllegalError("there is no hint now")
        else:
            match.assisted, match.begun = True, match.begun or play.coached
            play.hinting = play.find_hint(told, piece)
            self.opponent.consult(play, self.host_excuse)
        self.save()

    @property
    def working(self) -> bool:
        return bool(self.work or (self.referee.play.hinting and not self.opponent.hint_ask))

    def step(self) -> None:
        """Give a slice to the game that is being brought back, or else to the hint."""
        play = self.referee.play
        for _ in self.work or play.hinting or ():
            return
        self.work = play.hinting = None
        self.save()

    def meet(self, keys: object, names: object) -> None:
        """The host says whom it knows. If others play from now on, the next game is theirs."""
        match, count = self.match, self.match.seats.count(HUMAN)
        were = self.people.keys(USUAL)[:count]
        if not self.people.learn(keys, names):
            return
        now = self.people.keys(USUAL)[:count]
        # New keys for those who sit here already mean only that the host has merged somebody.
        merged = set(were) != set(now) == set(match.people[:count])
        if now != were and not (merged or were[0] in USUAL):
            if match.begun:
                match.others_next = True
            else:
                match.people, match.score, self.swapped = list(USUAL), [0, 0], False
        self._configure()
        self.save()

    def seat(self, identity: object, people: "list[int]") -> None:
        """The host has this game under other keys, as when it has found two people to be one."""
        self.aside.seat(identity, people)
        if identity == self.match.id:
            self.match.people = people
            self._configure()
            self.save()

    def make_room(self, dropping: bool) -> None:
        """The journal is full: the player gives up its oldest game, or the saving of this one."""
        self.unsaved_agreed = not dropping
        if dropping and self.journal.room <= 0:
            self.journal.hand_over()

    def undo(self) -> None:
        self._take_back(self.referee.undo)

    def correct(self) -> None:
        """Take back the last move, which was misread. The game is then assisted."""
        self._take_back(self.referee.correct)

    def end(self, result: str, termination: str) -> None:
        """Give the game a result that its moves do not reach."""
        game = self.match.game
        if result not in game.results:
            raise IllegalError(game.title + " cannot end with the result " + result)
        if not self.match.game.over:
            self.referee.end(result, termination)
            self._position_changed()

    def choose(self, changes: "dict[str, Any]") -> None:
        """Change settings."""
        self.settings.update(settings.checked(changes))
        self.journal.put(notes.SETTINGS, settings.pack_settings(self.settings))
        self._configure()
        self.table.look_again()
        self.save()

    def confirm(self) -> None:
        """OK: make the held move anyway, answer the question, or do what the display offers."""
        referee, match = self.referee, self.match
        if match.held != NOTHING:
            referee.commit(match.held)
            self._position_changed()
        elif referee.question:
            self._answer(*referee.question.answers[referee.question.at])
        elif referee.ok == ASK_AGAIN:
            referee.decline()
        elif referee.ok == UNDO:
            self.undo()
        elif (card := self.next_card()) is not None:
            self.start(Cards(deck.pattern(card)), match.seats, "", False, self._next_people()[0])
        elif referee.ok == NEW_GAME or (match.game.over and not match.online):
            self.again(True)

    def decline(self) -> None:
        """Left or right: take back a held move that was picked with the buttons."""
        if not self.table.pad_works and not self.referee.play.nested:
            self.match.held = NOTHING
            self.table.look_again()

    def judge(self) -> None:
        """Let the referee look at the table, which is at rest."""
        self.table.judged()
        if not self._judged(self.referee.judge()):
            self.save()

    def glimpse(self) -> bool:
        """Let the referee follow hands that are still moving. True if they had done anything."""
        if not self.table.log.news:
            return False
        shown = self._shown()
        if not self._judged(self.referee.glimpse()) and shown != self._shown():
            self.save()
        return True

    def coach(self) -> bool:
        """Give Coach a slice, if it has work to do. True if it had."""
        play = self.referee.play
        if not play.coaching:
            return False
        for _ in play.coaching:
            return True
        play.coaching = None
        self.table.look_again()
        return True

    def advise(self, losing: "list[int]") -> None:
        """The host says that these moves lose further ahead."""
        play, match = self.referee.play, self.match
        if play.coach and match.seat == HUMAN:
            play.losing = [move for move in losing if not match.game.refusal(move)]
            self.changed = True

    def resume(self) -> None:
        """The game is on show again, after it was put aside."""
        self.changed = True

    def viewed(self) -> None:
        self.changed = False

    def recalibrated(self) -> None:
        """The sensors' zeros and the tiles' detents are new, so the table must be learned anew."""
        self.table.clear()
        self.table.nested = self.referee.play.nested
        self.match.home, self.match.phase = [NOTHING] * 4, SETTING_UP
        self.save()

    def tick(self, elapsed: int) -> None:
        match = self.match
        if match.game.over and self.referee.cleared is None:
            self._ms = 0  # the next game's time runs from the empty table, however it is begun
        elif match.phase != SETTING_UP:
            self._ms = min(self._ms + elapsed, LONGEST_GAME_MS)
        self._unsaved_ms = min(self._unsaved_ms + elapsed, DRIFT_SAVE_MS)
        if self.journal.full and self.journal.room > 0:
            self.journal.next_game()
            self.save()
        self.opponent.follow(match, self.host_excuse)
        if self.opponent.wait(match, elapsed, self.host_excuse):
            self.changed = True
        if self._unsaved_ms == DRIFT_SAVE_MS:
            self.table.look_again()

    def answered(self) -> None:
        """The opponent has chosen a move, or the host has failed to."""
        self.table.look_again()
        self.save()

    def save(self) -> None:
        self.changed = True
        self._ask_for_lesson()
        self.opponent.follow(self.match, self.host_excuse)
        if self.match.begun and min(self.match.people) in USUAL:
            self.match.people = self.people.keys(self.match.people)
        journal = self.journal
        if not (journal.loaded or self.match.begun):
            return  # the game that the FRAM holds may yet come back
        match = self.match.pack()
        if match != self._saved_match and not journal.full:
            self._saved_match = match
            journal.put(journal.game, match)
        if self.table.awaited and not self.table.log.broken:
            return  # its levels are still those from before a turn
        table = self.table.pack()
        same = table[:-_DRIFT_BYTES] == self._saved_table[:-_DRIFT_BYTES]
        if not same or self._unsaved_ms == DRIFT_SAVE_MS or self._jumps != self.table.jumps:
            self._saved_table, self._unsaved_ms, self._jumps = table, 0, self.table.jumps
            journal.put(notes.TABLE, table)

    def _ask_for_lesson(self) -> None:
        match = self.match
        if match.lesson and match.asked == NOTHING and not match.game.over:
            try:
                match.asked = self.lesson.move(match.game)
            except RuleError:
                match.lesson, match.assisted = False, True

    def _take_back(self, how: "Callable[[], None]") -> None:
        over = self.match.game.over
        how()
        if over:
            self._ms = self.match.ms
            self.journal.next_game()  # the host may have the result, and must be told anew
        self._position_changed()

    def _next_people(self) -> "tuple[list[int], list[int]]":
        """Who plays again, and their score."""
        match = self.match
        return (list(USUAL), [0, 0]) if match.others_next else (match.people[:], match.tally())

    def _bring_back(self, place: int) -> "Iterator[None]":
        kept = GameState.unpack(self.aside.places[place])
        yield from kept.replay()
        leaving = self.match.pack() if self.in_progress and not self.match.online else b""
        self.start(kept.game, kept.seats, kept.id, False, kept.people, kept.score)
        self.carry_on(kept.setup, kept.ms, kept.strength, kept.warnings, kept.assisted)
        self.aside.keep(leaving, place)

    def _answer(self, cell: int, answer: int) -> None:
        referee = self.referee
        if cell == TOLD:
            referee.play.told(answer)
            referee.question = None
            self.table.glimpse_again()
        elif cell == NO_MOVE:
            referee.decline()
        elif cell != NOTHING:
            if referee.declare(cell, answer):
                self._position_changed()
        elif referee.propose(answer):
            self._position_changed()
        else:
            referee.question = None
            self.save()

    def _shown(self) -> object:
        match = self.match
        return match.open, match.held, match.phase, match.warnings[:], bool(self.referee.way_back)

    def _judged(self, moved: bool) -> bool:
        """See to what the referee has found. True if the game is another for it."""
        if moved:
            self._position_changed()
        elif self.referee.begun_again:
            self._play_on()
        else:
            return False
        return True

    def _play_on(self) -> None:
        """Start the same game again, with what hands have done on the cleared table."""
        last, ms = self.referee, self._ms
        match = self._next_match(catalog.replayed(last.match.game, 0), last.match.seats)
        match.phase, match.home, match.ms = PLAYING, last.cleared or match.home, ms
        match.people, match.score = self._next_people()
        self._seat(match, True)
        self.referee.play.inherit(last.play)

    def _next_match(
        self, game: "Game", seats: "list[str]", identity: str = "", online: bool = False
    ) -> GameState:
        if self.match.worth_keeping or self.journal.handed >= self.journal.game:
            self.journal.next_game()
        return self._match(game, seats, identity, online)

    def _match(
        self, game: "Game", seats: "list[str]", identity: str = "", online: bool = False
    ) -> GameState:
        match = GameState(game, seats, identity or hexlify(os.urandom(8)).decode(), online)
        match.setup = len(game.moves)
        return match

    def _stale_cells(self, game: "Game") -> int:
        """A cell cannot tell pieces of one color apart, so all but the known ones must go first."""
        old = self.match
        had = old.game.board() if game.moves and old.phase == PLAYING and not old.game.over else {}
        wanted = game.board() if had else {}
        stale = 0
        for cell, name in enumerate(grid.CELLS):
            if self.table.stacks[cell] and (name not in had or had[name] != wanted.get(name)):
                stale |= 1 << cell
        return stale

    def _seat(self, match: GameState, new: bool) -> None:
        self.changed, self.swapped, self.work, self.lesson = True, False, None, Lesson()
        self.unsaved_agreed = False
        self.referee = Referee(match, self.table, not new)
        self.match = match
        self._ms = match.ms
        play = self.referee.play
        if new:
            match.warnings = [play.warnings] * 2
        self.opponent.forget()
        self._configure()
        self.table.glimpse_again()
        self.save()
        self.aside.drop(match.id)

    def _configure(self) -> None:
        match, play = self.match, self.referee.play
        coach = self.settings["coach"] and play.coached and not (match.online or match.lesson)
        self.names = self.people.names(match.people)
        names = iter(self.names)
        for seat, who in enumerate(match.seats):
            play.names[seat] = next(names) if who == HUMAN else None
        play.configure(coach, self.settings["patient"])
        if not match.begun:
            hinted = match.assisted and not play.coached
            match.assisted = coach or hinted or (match.setup > 0 and not match.online)
            match.strength = self.settings["strength"]
            if match.strength == "adaptive":
                rung = self.people.rung(match.people[0], catalog.GAMES.index(match.game.name))
                match.strength = catalog.LADDER[rung - 1]
            elif match.strength == "level":
                rank = play.levels.index(match.game.level) if play.levels else 0
                match.strength = catalog.STRENGTHS[min(rank, len(catalog.STRENGTHS) - 1)]
        elif coach and not match.game.over:
            match.assisted = True

    def _adapt(self) -> None:
        """The adaptive strength goes up one after the person's win, and down after a loss."""
        match, result = self.match, self.match.game.result
        counts = COMPUTER in match.seats and not (match.assisted or match.lesson)
        if result in WINS and counts and self.settings["strength"] == "adaptive":
            step = 1 if match.seats[WINS.index(result)] == HUMAN else -1
            game = catalog.GAMES.index(match.game.name)
            self.people.set_rung(match.people[0], game, catalog.rung_of(match.strength) + step)

    def _position_changed(self) -> None:
        match = self.match
        match.ms = self._ms if match.timed or not self.referee.play.raced else 0
        self.opponent.forget()
        self.table.look_again()
        self.save()
        self._adapt()
        index = self.referee.play.scored()
        if index is not None and not match.assisted:
            self.best += [0] * (index + 1 - len(self.best))
            seconds = max(1, match.ms // 1000) if match.timed else settings.NO_TIME
            self.best[index] = min(seconds, self.best[index] or seconds)
            self.journal.put(notes.PROGRESS, settings.pack_best(self.best))
