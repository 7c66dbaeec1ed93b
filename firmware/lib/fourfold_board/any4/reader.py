"""Which Any4 moves the taps and placements are, by the rules of the game in play."""

from fourfold_board.any4.history import Offers, reads
from fourfold_board.game.state import HUMAN, MENDING, NOTHING
from fourfold_board.sensing.events import TAP_MS, by_socket, cell_of, since, socket_of
from fourfold_games.any4 import PLACE, Any4

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold_board.any4.history import Put, Tap
    from fourfold_board.game.state import GameState
    from fourfold_board.sensing.events import Event
    from fourfold_board.sensing.table import Table

# What a cell reads with each piece on it, and with none.
_READS = bytes([reads(piece) for piece in range(16)] + [0])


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
        self.offers: Offers = last.offers if last else Offers()
        self.pending = self.warned = False

    def stacks(self) -> bytes:
        return bytes([_READS[piece] for piece in self.game.cells])

    def hear(self, events: "list[Event]") -> None:
        self.offers.hear(events, self.table.in_hand)

    def forget(self, unseen: bool) -> None:
        table, offers = self.table, self.offers
        wanted = by_socket(self.stacks(), self.state.home)
        offers.begin(wanted, by_socket(table.stacks, table.quarters), table.log.ms)
        for put in offers.puts:
            put.doubted = not unseen or self.state.phase == MENDING

    def placed(self, wrong: "list[int]") -> int:
        return NOTHING

    def move_made(self) -> int:
        return NOTHING

    def guided(self) -> None:
        pass

    def move_shown(self, wrong: "list[int]", turned: "list[int]") -> int:
        state, table, offers = self.state, self.table, self.offers
        put, self.warned = offers.puts[0] if offers.puts else None, False
        move = self._offer(put) if self.game.offered is None else self._placement(put)
        self.pending = move != NOTHING and put is not None
        if put and move != NOTHING and put.told is not None:
            return move
        strays = len(wrong) - len(offers.puts)
        hidden = any(turned) or table.askew or table.away or table.awaited
        if hidden or offers.missing or strays > 0:
            return NOTHING
        if state.held != NOTHING and not table.pad_works and not wrong:
            return state.held  # picked with the buttons, so there is nothing to see
        return move if put is None or self._closed(put) else NOTHING

    def move_changed(self) -> int:
        offers, table = self.offers, self.table
        if len(offers.puts) != 1 or not self._may_change() or table.askew:
            return NOTHING
        put, socket = offers.puts[0], socket_of(self.game.moves[-1] - PLACE, self.state.home)
        alone = put.amid == offers.missing == 1 << socket and table.quarters == self.state.home
        same = put.stack == reads(self.game.moves[-2]) and not put.doubted
        offering = any([self.free(tap.piece) and not put.stayed(tap) for tap in put.taps])
        if alone and same and not offering and self._closed(put):
            return PLACE + cell_of(put.socket, self.state.home)
        return NOTHING

    def lifted(self, wrong: "list[int]") -> bool:
        alone = self._may_change() and wrong == [self.game.moves[-1] - PLACE]
        return alone and not self.table.stacks[wrong[0]]

    def played_on(self) -> bool:
        return bool(self.offers.puts)

    def told(self, move: int) -> None:
        socket = socket_of(move >> 4, self.state.home)
        for put in self.offers.puts:
            if put.socket == socket:
                self.offers.tell(put, move & 15)
                return

    def made(self, move: int) -> None:
        if move >= PLACE:
            socket = socket_of(move - PLACE, self.state.home)
            self.offers.placed(socket, reads(self.game.moves[-2]))

    def unmade(self, move: int) -> None:
        if move >= PLACE:
            self.offers.lifted(socket_of(move - PLACE, self.state.home))

    def cleared(self) -> None:
        self.offers.clear()

    def begun_again(self) -> bool:
        puts, pad = self.offers.puts, self.table.pad
        # The computer's placement needs the offer first.
        waits = self.state.seats[1] != HUMAN and pad is not None and pad >= 0
        return waits or (bool(puts) and self._closed(puts[0]))

    def unsure(self) -> bool:
        state, in_hand = self.state, self.table.in_hand
        due = state.asked if self.game.offered is None else self.game.offered
        return due != NOTHING and in_hand != due and self.free(in_hand)

    def free(self, piece: "int | None") -> bool:
        return piece is not None and piece >= 0 and not self.game.used >> piece & 1

    def _may_change(self) -> bool:
        game, state = self.game, self.state
        placed = len(game.moves) > state.setup and game.offered is None
        return game.level == "beginner" and not state.online and placed and state.seat == HUMAN

    def _closed(self, put: "Put") -> bool:
        """Whether a piece has rested, or the next offer has begun."""
        unrested = self.table.unrested >> cell_of(put.socket, self.table.quarters) & 1
        return not unrested or self.offers.followed()

    def _offer(self, put: "Put | None") -> int:
        """The piece that has surely been offered, or that a warning holds."""
        state, offers = self.state, self.offers
        if put and put.told is not None:
            return put.told
        for tap in put.offer if put else offers.taps:
            fits = self.free(tap.piece) and self.state.allows(tap.piece) and not tap.stray
            if tap.rested and fits and not self._warned(tap, put):
                return tap.piece
        if put is None:
            return self._held()
        if state.seat == HUMAN:
            tapped = [piece for piece in put.tapped() if piece < 0 or self.free(piece)]
            piece = tapped[0] if len(tapped) == 1 and not put.unseen else NOTHING
        else:
            piece = state.asked
            put.doubted = put.doubted or piece == NOTHING  # it came before the choice
        return piece if piece >= 0 and self._is(put, piece) else NOTHING

    def _warned(self, tap: "Tap", put: "Put | None") -> bool:
        """Whether a warning holds a tap. The first time, that may spend one."""
        if tap.warned is None and put is None and self.state.seat == HUMAN:
            tap.warned = tap.piece == self.state.held or self._warns(tap.piece)
        return bool(tap.warned)

    def _held(self) -> int:
        """The piece that a warning holds: until it is lifted or, after a tap, while that stands."""
        taps = [tap for tap in self.offers.taps if self.free(tap.piece) and not tap.stray]
        if not taps or not self._warned(taps[-1], None):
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
        if put.doubted or put.amid or put.stack != reads(piece):
            return False
        if on_pad(put, piece) or self.swapped(put, piece):
            return False
        rivals = self.offers.rivals()
        return len(rivals) == 1 or not (
            put.unseen or any([r.stack == put.stack for r in rivals[1:]])
        )

    def swapped(self, put: "Put", piece: int) -> bool:
        """A cell cannot tell a piece from another of its color that had just left the pad."""
        other = put.in_hand
        return other != piece and self.free(other) and reads(other or 0) == put.stack
