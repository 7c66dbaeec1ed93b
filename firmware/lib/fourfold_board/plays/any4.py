"""Any4 on the table: an offer is a piece on the pad, and a cell reads only a piece's color."""

from fourfold_board import guide, lights
from fourfold_board._events import TAP_MS, by_socket, cell_of, since, socket_of
from fourfold_board._offers import Offers, reads
from fourfold_board.match import HUMAN, MENDING, NOTHING, SETTING_UP
from fourfold_board.plays.play import LOST, Play, Question, _which_move
from fourfold_board.table import CROWD, STRANGER, UNKNOWN
from fourfold_games import grid
from fourfold_games.any4 import EMPTY, LEVELS, PIECES, PLACE, Any4, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board._events import Event
    from fourfold_board._offers import Put, Tap
    from fourfold_board.guide import Step
    from fourfold_board.lights import Mark
    from fourfold_board.match import Match
    from fourfold_board.plays.play import Picture
    from fourfold_board.table import Table

# What a cell reads with each piece on it, and with none.
_READS = bytes([reads(piece) for piece in range(16)] + [0])


class Any4Play(Play):
    levels = LEVELS

    def __init__(self, match: "Match", table: "Table") -> None:
        super().__init__(match, table)
        assert isinstance(match.game, Any4)
        self.game = match.game
        self.forgiving = self.game.level == "beginner" and not match.online
        self.warnings = 2 if self.forgiving else 0
        self._risky: list[int] | None = None
        self._offers = Offers()

    def stacks(self) -> bytes:
        return bytes([_READS[piece] for piece in self.game.cells])

    def hear(self, events: "list[Event]") -> None:
        self._offers.hear(events, self.table.in_hand)

    def forget(self, unseen: bool) -> None:
        table, offers = self.table, self._offers
        wanted = by_socket(self.stacks(), self.match.home)
        offers.begin(wanted, by_socket(table.stacks, table.quarters), table.log.ms)
        for put in offers.puts:
            put.doubted = not unseen or self.match.phase == MENDING

    def move_shown(self, wrong: "list[int]", turned: "list[int]") -> int:
        match, table, offers = self.match, self.table, self._offers
        put = offers.puts[0] if offers.puts else None
        move = self._offer(put) if self.game.offered is None else self._placement(put)
        self.pending = move != NOTHING and put is not None
        if put and move != NOTHING and put.told is not None:
            return move
        strays = len(wrong) - len(offers.puts)
        hidden = any(turned) or table.askew or table.away or table.unread & ~table.blind
        if hidden or offers.missing or strays > 0:
            return NOTHING
        if match.held != NOTHING and not table.pad_works and not wrong:
            return match.held  # picked with the buttons, so there is nothing to see
        return move if put is None or self._closed(put) else NOTHING

    def move_changed(self) -> int:
        offers, table = self._offers, self.table
        if len(offers.puts) != 1 or not self._may_change() or table.askew:
            return NOTHING
        put, socket = offers.puts[0], socket_of(self.game.moves[-1] - PLACE, self.match.home)
        alone = put.amid == offers.missing == 1 << socket and table.quarters == self.match.home
        same = put.stack == reads(self.game.moves[-2]) and not (put.doubted and not put.unseen)
        offering = any([self._free(tap.piece) and not put.stayed(tap) for tap in put.taps])
        if alone and same and not offering and self._closed(put):
            return PLACE + cell_of(put.socket, self.match.home)
        return NOTHING

    def lifted(self, wrong: "list[int]") -> bool:
        alone = self._may_change() and wrong == [self.game.moves[-1] - PLACE]
        return alone and not self.table.stacks[wrong[0]]

    def played_on(self) -> bool:
        return bool(self._offers.puts)

    def told(self, move: int) -> None:
        socket = socket_of(move >> 4, self.match.home)
        for put in self._offers.puts:
            if put.socket == socket:
                self._offers.tell(put, move & 15)
                return

    def made(self, move: int) -> None:
        if move >= PLACE:
            socket = socket_of(move - PLACE, self.match.home)
            self._offers.placed(socket, reads(self.game.moves[-2]))

    def unmade(self, move: int) -> None:
        if move >= PLACE:
            self._offers.lifted(socket_of(move - PLACE, self.match.home))

    def cleared(self) -> None:
        self._offers.clear()

    def begun_again(self) -> bool:
        puts, pad = self._offers.puts, self.table.pad
        # The computer's placement needs the offer first.
        waits = self.match.seats[1] != HUMAN and pad is not None and pad >= 0
        return waits or (bool(puts) and self._closed(puts[0]))

    def inherit(self, last: Play) -> None:
        assert isinstance(last, Any4Play)
        self._offers = last._offers

    def _free(self, piece: "int | None") -> bool:
        return piece is not None and piece >= 0 and not self.game.used >> piece & 1

    def _may_change(self) -> bool:
        game, match = self.game, self.match
        placed = len(game.moves) > match.setup and game.offered is None
        return self.forgiving and placed and match.seat == HUMAN

    def _closed(self, put: "Put") -> bool:
        """Whether a piece has rested, or the next offer has begun."""
        unrested = self.table.unrested >> cell_of(put.socket, self.table.quarters) & 1
        return not unrested or self._offers.followed()

    def _offer(self, put: "Put | None") -> int:
        """The piece that has surely been offered, or that a warning holds."""
        match, offers = self.match, self._offers
        if put and put.told is not None:
            return put.told
        for tap in put.offer if put else offers.taps:
            fits = self._free(tap.piece) and self._allows(tap.piece) and not tap.stray
            if tap.rested and fits and not self._warned(tap, put):
                return tap.piece
        if put is None:
            return self._held()
        if match.seat == HUMAN:
            tapped = [piece for piece in put.tapped() if piece < 0 or self._free(piece)]
            piece = tapped[0] if len(tapped) == 1 and not put.unseen else NOTHING
        else:
            piece = match.asked
            put.doubted = put.doubted or piece == NOTHING  # it came before the choice
        return piece if piece >= 0 and self._is(put, piece) else NOTHING

    def _warned(self, tap: "Tap", put: "Put | None") -> bool:
        """Whether a warning holds a tap. The first time, that may spend one."""
        if tap.warned is None and put is None and self.match.seat == HUMAN:
            tap.warned = tap.piece == self.match.held or self.warns(tap.piece)
        return bool(tap.warned)

    def _held(self) -> int:
        """The piece that a warning holds: until it is lifted or, after a tap, while that stands."""
        taps = [tap for tap in self._offers.taps if self._free(tap.piece) and not tap.stray]
        if not taps or not self._warned(taps[-1], None):
            return NOTHING
        tap = taps[-1]
        if tap.left is not None and (tap.rested or since(self.table.log.ms, tap.left) > TAP_MS):
            return NOTHING
        self.match.held = tap.piece
        return tap.piece

    def _placement(self, put: "Put | None") -> int:
        if put is None:
            return NOTHING
        move = PLACE + cell_of(put.socket, self.match.home)
        sure = put.told is not None or self._is(put, self.game.moves[-1])
        return move if sure and self._allows(move) else NOTHING

    def _is(self, put: "Put", piece: int) -> bool:
        """Whether nothing speaks against a new piece being this one, placed as a move."""
        if put.doubted or put.amid or put.stack != reads(piece):
            return False
        if self._on_pad(put, piece) or self._swapped(put, piece):
            return False
        rivals = self._offers.rivals()
        return len(rivals) == 1 or not (
            put.unseen or any([r.stack == put.stack for r in rivals[1:]])
        )

    def _on_pad(self, put: "Put", piece: int) -> bool:
        return any([tap.piece == piece and put.stayed(tap) for tap in put.taps])

    def _swapped(self, put: "Put", piece: int) -> bool:
        """A cell cannot tell a piece from another of its color that had just left the pad."""
        other = put.in_hand
        return other != piece and self._free(other) and reads(other or 0) == put.stack

    def unsure(self) -> bool:
        match, in_hand = self.match, self.table.in_hand
        due = match.asked if self.game.offered is None else self.game.offered
        return due != NOTHING and in_hand != due and self._free(in_hand)

    def way_back(self, wrong: "list[int]", turned: "list[int]") -> "tuple[str, list[Step]]":
        game, table, stale = self.game, self.table, self.match.stale
        tiles = self._tiles_back(turned)
        if tiles:
            return "Tiles do not turn in Any4.", tiles
        if self.pending or (self._offers.missing and self.match.phase != SETTING_UP):
            # The moves that were made around a mishap may yet stay.
            puts_made = [put for put in self._offers.puts if not put.amid]
            placed = [cell_of(put.socket, table.quarters) for put in puts_made]
            wrong = [cell for cell in wrong if cell not in placed]
        takes = [(guide.TAKE, "", cell) for cell in wrong if table.stacks[cell]]
        puts = [
            (guide.PUT, PIECES[game.cells[cell]], cell)
            for cell in wrong
            if game.cells[cell] != EMPTY and not stale >> cell & 1
        ]
        lifts = [] if table.pad in (None, game.offered) else [(guide.LIFT, "", 0)]
        if self.match.phase == SETTING_UP:
            return "", takes + lifts + puts
        if self.pending or (wrong and game.offered is None and (table.pad or 0) >= 0):
            lifts = []  # the next offer, or the missing piece: either way it can wait
        if wrong:
            return self._cell_trouble(wrong, len(takes), len(puts)), takes + puts + lifts
        return (self._pad_trouble(), lifts) if lifts else ("", [])

    def _cell_trouble(self, wrong: "list[int]", extra: int, missing: int) -> str:
        match, offered, puts = self.match, self.game.offered, self._offers.puts
        if missing:
            gone = "The last piece is lifted." if self.lifted(wrong) else "A piece is missing."
            return "A piece has moved." if extra else gone
        if not puts or UNKNOWN in [self.table.stacks[cell] for cell in wrong]:
            return "Something is not standing on its cell."
        put, due = puts[0], match.asked if offered is None else offered
        if put.unseen or put.amid or (put.doubted and match.seat == HUMAN):
            return LOST
        if match.seat != HUMAN and match.asked == NOTHING:
            return "Wait for the offer." if offered is None else "Wait for the move."
        if due == NOTHING:
            seen = extra > 1 or any([self._free(tap.piece) for tap in put.taps])
            return LOST if seen else "No offer was seen: a piece must be offered on the pad."
        if put.stack != reads(due) or self._on_pad(put, due):
            return "That is not the offered piece."
        if self._swapped(put, due):
            return "Perhaps that is not the offered piece."
        if offered is None or self._allows(PLACE + cell_of(put.socket, match.home)):
            return "One piece at a time." if extra > 1 else LOST
        return "Wrong cell."

    def _pad_trouble(self) -> str:
        pad = self.table.pad
        if pad == STRANGER:
            return "The tag on the pad is unknown."
        if pad == CROWD:
            return "Two pieces are on the pad."
        if self.game.offered is not None:
            return "Wrong piece: " + PIECES[self.game.offered] + " was offered."
        if pad is not None and self.game.used >> pad & 1:
            return PIECES[pad] + " has been played."
        if self.match.seat == HUMAN:
            return "That offer was for a later move."
        return "Wait for the offer." if self.match.asked == NOTHING else "Wrong piece."

    def question(self, way_back: "list[Step]") -> "Question | None":
        game, table = self.game, self.table
        if way_back:
            return self._ask_of_piece() if way_back[0][0] == guide.TAKE else None
        if table.pad_works if game.offered is None else not table.blind:
            return None
        moves = [m for m in game.legal() if m < PLACE or table.blind >> m - PLACE & 1]
        moves = [move for move in moves if self._allows(move)]
        if not moves:
            return None
        text = "Pick the piece to offer:" if game.offered is None else "Placed on a dead cell?"
        return Question(text, [game.token(m) for m in moves], [(NOTHING, m) for m in moves])

    def _ask_of_piece(self) -> "Question | None":
        offers, offered = self._offers, self.game.offered
        if not offers.puts or offers.missing or self.pending or self.match.phase == SETTING_UP:
            return None
        first, rivals = offers.puts[0], offers.rivals()
        cells = [cell_of(put.socket, self.match.home) for put in rivals]
        tapped = [tap.piece for tap in reversed(first.taps) if self._free(tap.piece)]
        pieces = [offered] if offered is not None else tapped + self.game.legal()
        moves: list[tuple[str, int]] = []
        for put, cell in zip(rivals, cells):
            for piece in pieces:
                fits = put.stack == reads(piece) and not self._on_pad(put, piece)
                fits = fits and self._allows(piece if offered is None else PLACE + cell)
                choice = f"{PIECES[piece]} on {grid.CELLS[cell]}", cell << 4 | piece
                if fits and choice not in moves:
                    moves.append(choice)
        text = (
            "Which piece came next?" if rivals[1:] else f"On {grid.CELLS[cells[0]]}: which piece?"
        )
        tap = offered is None and bool(tapped) and self.match.seat == HUMAN and not first.doubted
        question = _which_move(text, moves, tap and bool(moves) and moves[0][1] & 15 in tapped)
        if question:
            question.optional = not (tap or (first.unseen and not first.doubted))
            question.cells = cells
        return question

    def steps_for(self, move: int) -> "list[Step]":
        if move < PLACE:
            return [(guide.PAD, PIECES[move], 0)]
        return [(guide.PUT, self.game.tokens[-1], move - PLACE)]

    def warns(self, move: int) -> bool:
        left = self.match.warnings
        player = self.game.player_of(len(self.game.moves)) - 1
        if move >= PLACE or not left[player] or not self.game.winning_cells(move):
            return False
        left[player] -= 1
        return True

    def warning(self) -> str:
        piece = self.match.held
        cells = " or ".join([grid.CELLS[cell] for cell in self.game.winning_cells(piece)])
        return f"Risky: {PIECES[piece]} wins on {cells}. Take it back, or OK to offer anyway."

    def moved(self) -> None:
        super().moved()
        self._risky = None

    def risky(self) -> "list[int]":
        if not self.coach or self.match.seat != HUMAN:
            return []
        if self._risky is None:
            self._risky = self.game.risky()
        return self._risky

    def title(self) -> str:
        return "Any4 " + self.game.level

    def prompt(self) -> str:
        if self.game.offered is None:
            return "put a piece on the pad to offer it."
        return "place " + self.thing(self.game.tokens[-1]) + "."

    def thing(self, code: str) -> str:
        return f"{code} ({describe(PIECES.index(code))})" if code in PIECES else "the piece"

    def picture(self, step: "Step | None") -> "Picture | None":
        if step:
            return ("piece", PIECES.index(step[1])) if step[1] in PIECES else None
        piece = self.game.offered if self.match.held == NOTHING else self.match.held
        return None if piece is None else ("piece", piece)

    def marks(self) -> "list[Mark]":
        held, offered = self.match.held, self.game.offered
        if held != NOTHING:
            cells = self.game.winning_cells(held)
            warned = [lights.pad(lights.RISK, lights.BLINK)]
            warned.append(lights.slot(held, lights.RISK, lights.BLINK))
            return warned + [lights.cell(cell, lights.RISK, lights.BLINK) for cell in cells]
        found = [lights.slot(piece, lights.RISK, lights.STEADY) for piece in self.risky()]
        for move in self.losing:
            if move not in self.risky():
                where = lights.slot if move < PLACE else lights.cell
                found.append(where(move % PLACE, lights.DOUBT, lights.PULSE))
        if self.match.seat == HUMAN:
            found.append(lights.pad(lights.DO, lights.PULSE if offered is None else lights.STEADY))
        return found

    def step_marks(self, step: "Step", color: int, beat: int) -> "list[Mark]":
        found = super().step_marks(step, color, beat)
        if step[1] in PIECES:
            found.append(lights.slot(PIECES.index(step[1]), color, beat))
        return found

    def drawing(self) -> "list[Mark]":
        """A cell's four lights are its piece's four traits; the shelf lights the offer."""
        game = self.game
        found = [
            lights.size(cell, trait, lights.SIDES[piece >> 3 - trait & 1], lights.STEADY)
            for cell, piece in enumerate(game.cells)
            if piece != EMPTY
            for trait in range(4)
        ]
        if game.offered is not None:
            found.append(lights.slot(game.offered, lights.DO, lights.PULSE))
        return found
