"""Which Any4 moves the taps and placements are, by the rules of the game in play."""

from fourfold_board.any4.history import Offers
from fourfold_board.game.state import HUMAN, MENDING, NOTHING
from fourfold_board.sensing.events import TAP_MS, by_socket, cell_of, since, socket_of
from fourfold_board.sensing.levels import UNKNOWN, stronger
from fourfold_games.any4 import MARKS, PLACE, Any4

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold_board.any4.history import Put, Tap
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.events import Event
    from fourfold_board.sensing.table import Table

_STRAIGHT_MS = 3000  # in which a piece that is alike to others must get from the pad to its cell
_BETWEEN = 20  # the tracker's margin, seven to one, within which a reading may be either strength


def on_pad(put: "Put", piece: int) -> bool:
    """Whether this piece was still on the pad when that one landed."""
    return any([tap.piece == piece and put.stayed(tap) for tap in put.taps])


class Reader:
    def __init__(
        self,
        state: "GameState",
        table: "Table",
        warns: "Callable[[int], bool]",
        last: "Reader | None",
    ) -> None:
        assert isinstance(state.game, Any4)
        self.game = state.game
        self.state, self.table = state, table
        self._warns = warns
        self.offers: Offers = last.offers if last else Offers(table.cells.levels.code)
        self.pending = self.warned = False

    def stacks(self) -> bytes:
        code = self.table.cells.levels.code
        return bytes([code[piece] for piece in self.game.cells])

    def code(self, piece: int) -> int:
        """What a cell reads with this piece on it."""
        return self.table.cells.levels.code[piece]

    def hear(self, events: "list[Event]") -> None:
        self.offers.hear(events)

    def forget(self, unseen: bool) -> None:
        table, offers = self.table, self.offers
        wanted = by_socket(self.stacks(), self.state.home)
        offers.begin(wanted, by_socket(table.cells.stacks, table.tiles.quarters), table.log.ms)
        for put in offers.puts:
            put.doubted = not unseen or self.state.phase == MENDING

    def placed(self, wrong: "list[int]") -> int:
        return NOTHING

    def guided(self) -> None:
        """A piece that reads between two strengths is the one that the guide asks for there."""
        cells, home = self.table.cells, self.table.tiles.quarters == self.state.home
        for cell, wanted in enumerate(self.stacks() if home else ()):
            if wanted and cells.stacks[cell] == UNKNOWN:
                cells.favour(cell, wanted)
            elif wanted and cells.stacks[cell] not in (0, wanted):
                cells.favour(cell, wanted, _BETWEEN)

    def move_shown(self, wrong: "list[int]", turned: "list[int]") -> int:
        state = self.state
        offers = self.offers
        put, self.warned = offers.puts[0] if offers.puts else None, False
        move = self._offer(put) if self.game.offered is None else self._placement(put)
        self.pending = move != NOTHING and put is not None
        if put and move != NOTHING and put.told is not None:
            return move
        if not self.agrees(wrong, turned):
            return NOTHING
        if state.held != NOTHING and not self.table.pad.works and not wrong:
            return state.held  # picked with the buttons, so there is nothing to see
        return move if put is None or self._closed(put) else NOTHING

    def agrees(self, wrong: "list[int]", turned: "list[int]") -> bool:
        """Whether the table is the game, but for pieces that may be its next moves."""
        strays = len(wrong) > len(self.offers.puts)
        return self.table.seated and not (any(turned) or self.offers.missing or strays)

    def taken_back(self) -> bool:
        game, offers = self.game, self.offers
        put = offers.puts[0] if offers.puts else None
        if game.offered is not None:
            another = self._tapped(put) not in (game.offered, NOTHING)
            return another and self.state.shared and self.table.seated
        if put is None or offers.puts[1:] or not self.table.seated:
            return False
        socket = socket_of(game.moves[-1] - PLACE, self.state.home)
        followed = offers.single(put.stack) or (put.amid == offers.missing and not put.doubted)
        alone = followed and offers.missing == 1 << socket
        offering = any([self.free(tap.piece) for tap in put.left_pad()])
        same = (
            put.stack == self.code(game.moves[-2]) and self.table.tiles.quarters == self.state.home
        )
        if not (alone and same and not offering and self._closed(put)):
            return False
        put.doubted = put.unseen = False
        return True

    def lifted(self, wrong: "list[int]") -> bool:
        game = self.game
        placed = len(game.moves) > self.state.setup and game.offered is None
        own = placed and self.state.chosen_here(len(game.moves) - 1)
        return own and wrong == [game.moves[-1] - PLACE] and not self.table.cells.stacks[wrong[0]]

    def played_on(self) -> bool:
        return bool(self.offers.puts)

    def told(self, move: int) -> bool:
        socket = socket_of(move >> 4, self.state.home)
        for put in [put for put in self.offers.puts if put.socket == socket]:
            self.offers.tell(put, move & 15)
            self.table.cells.declare(move >> 4, self.code(move & 15))
        return self.game.offered not in (None, move & 15)

    def made(self, move: int) -> None:
        if move >= PLACE:
            socket = socket_of(move - PLACE, self.state.home)
            self.offers.placed(socket, self.code(self.game.moves[-2]))

    def unmade(self, move: int) -> None:
        if move >= PLACE:
            self.offers.lifted(socket_of(move - PLACE, self.state.home))

    def cleared(self) -> None:
        self.offers.clear()

    def begun_again(self) -> bool:
        puts, pad = self.offers.puts, self.table.pad.piece
        # The computer's placement needs the offer first.
        waits = self.state.seats[1] != HUMAN and pad is not None and pad >= 0
        return waits or (bool(puts) and self._closed(puts[0]))

    def free(self, piece: "int | None") -> bool:
        return piece is not None and piece >= 0 and not self.game.used >> piece & 1

    def _closed(self, put: "Put") -> bool:
        """Whether a piece has rested, or the next offer has begun."""
        unrested = self.table.cells.unrested >> cell_of(put.socket, self.table.tiles.quarters) & 1
        return not unrested or self.offers.followed()

    def _tapped(self, put: "Put | None") -> int:
        """The last piece to rest on the pad or, once one is placed, the tapped one that it is."""
        if put is None:
            for tap in reversed(self.offers.taps):
                if tap.rested and not tap.stray and self._may_offer(tap.piece):
                    return tap.piece
            return NOTHING
        # A piece that had come to rest on the pad by then, and is still there, may be the offer.
        outbid = any([self._may_offer(tap.piece) for tap in put.resting()])
        for tap in put.left_pad() if put.told is None and not outbid else ():
            stood = tap in put.offer or since(put.ms, tap.left or 0) <= TAP_MS
            if stood and not tap.stray and self._may_offer(tap.piece):
                if self._is(put, tap.piece):
                    return tap.piece
                if stronger(self.code(tap.piece), put.stack):
                    break  # held above the cell, it could read as a piece that was tapped before it
        return NOTHING if put.told is None else put.told

    def _may_offer(self, piece: int) -> bool:
        return piece == self.game.offered or (self.free(piece) and self.state.allows(piece))

    def _offer(self, put: "Put | None") -> int:
        """The piece that has surely been offered, or that a warning holds."""
        state, piece = self.state, self._tapped(put)
        if put is None:
            held = self._held()
            taps = [tap for tap in self.offers.taps if tap.rested and tap.piece == piece != NOTHING]
            return piece if held == NOTHING and taps and not self._warned(taps[-1], None) else held
        if piece == NOTHING and state.seat != HUMAN:
            put.doubted = put.doubted or state.asked == NOTHING  # it came before the choice
            piece = (
                state.asked if state.asked != NOTHING and self._is(put, state.asked) else NOTHING
            )
        rested = [
            t.piece for t in put.offer if not (t.stray or t.warned) and self._may_offer(t.piece)
        ]
        return rested[-1] if piece == NOTHING and rested else piece

    def _warned(self, tap: "Tap", put: "Put | None") -> bool:
        """Whether a warning holds a tap. The first time, that may spend one."""
        if tap.warned is None and put is None and self.state.seat == HUMAN:
            tap.warned = tap.piece == self.state.held or self._warns(tap.piece)
        return bool(tap.warned)

    def _held(self) -> int:
        """The piece that a warning holds: until it is lifted or, after a tap, while that stands."""
        taps = [tap for tap in self.offers.taps if self.free(tap.piece)]
        if not taps or taps[-1].stray or not self._warned(taps[-1], None):
            return NOTHING
        tap = taps[-1]
        if tap.left is not None and (tap.rested or since(self.table.log.ms, tap.left) > TAP_MS):
            return NOTHING
        self.warned = True
        return tap.piece

    def _placement(self, put: "Put | None") -> int:
        if put is None:
            return NOTHING
        move = PLACE + cell_of(put.socket, self.state.home)
        sure = put.told is not None or self._is(put, self.game.moves[-1])
        return move if sure and self.state.allows(move) else NOTHING

    def _is(self, put: "Put", piece: int) -> bool:
        """Whether nothing speaks against a new piece being this one, placed as a move."""
        if put.doubted or put.amid or put.stack != self.code(piece) or on_pad(put, piece):
            return False
        rivals = self.offers.rivals()[1:]
        if rivals and (put.unseen or any([rival.stack == put.stack for rival in rivals])):
            return False
        return not self.may_be_another(put, piece)

    def may_be_another(self, put: "Put", piece: int) -> bool:
        """Whether a piece that reads the same could be the one that was placed, for all it says."""
        loose = [p for p in range(16) if self.free(p) or p == self.game.offered]
        alike = [p for p in loose if p != piece and self.code(p) == put.stack]
        if not alike:
            return False
        taps = put.left_pad()
        if not taps or taps[0].piece != piece or any([tap.warned for tap in put.taps]):
            return True
        late = since(put.ms, taps[0].left or 0) > _STRAIGHT_MS
        return late or self.decides(cell_of(put.socket, self.state.home), piece, alike)

    def decides(self, cell: int, piece: int, alike: "list[int]") -> bool:
        """Whether the result hangs on which of these pieces is on the cell."""
        wins = 0
        for gap, shared in self.game.threats():
            wins |= shared * (gap == cell)
        return any([bool(MARKS[p] & wins) != bool(MARKS[piece] & wins) for p in alike])
