"""What the builder's own pieces add to a cell's field, in µT: one of the journal's notes.

Black and light pieces raise the field, and red and dark ones lower it. What a cell holds is a
*stack*, a byte: a bit for each tube, or else the `code` of an Any4 piece.
"""

import struct

from fourfold_games.any4 import DARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # A stack of one piece, its sign, its least and most, and its least when it sits 2 mm high.
    Kind = tuple[int, int, int, int, int]

UNKNOWN = 0xFF  # no stack is this: it would hold each size twice
_VERSION = 2
_FIELDS = "<B24H"
_FIRST_FIELDS = "<B4H"  # version 1 had one step for each size, and none for Any4
# Hundredths of its field that a tube of each size loses 2 mm up. The field study checks these.
SAG = (13, 11, 14, 25)
# What is supposed until a level is learned. Every tube may then be any size, and so is asked about.
_ANY_TUBE, _ANY_PIECE = (370, 8000), (700, 20000)
# Two Any4 pieces are alike unless the stronger is so many hundredths of the other, and this far on.
_APART, _APART_UT = 112, 250


def grew(before: int, stack: int) -> bool:
    """Whether a stack is known, and is another with more tubes in it."""
    return before != stack != UNKNOWN and not before & ~stack


def lost(before: int, stack: int) -> bool:
    """Whether a stack is known to lack a tube that it had."""
    return UNKNOWN not in (before, stack) and bool(before & ~stack)


def stronger(code: int, other: int) -> bool:
    """Whether an Any4 piece has another's color, and a greater level."""
    return code > other and code >> 4 == other >> 4


class Levels:
    """`tubes` has the least and most of each size, and `pieces` each Any4 piece's own level.

    All are magnitudes, and 0 where nothing has been learned.
    """

    def __init__(
        self, tubes: "Sequence[int]" = (0,) * 8, pieces: "Sequence[int]" = (0,) * 16
    ) -> None:
        self.tubes, self.pieces = list(tubes), list(pieces)
        self.tube_kinds: list[Kind] = []
        for tube in range(8):
            at = 2 * (tube & 3)
            least, most = tubes[at : at + 2] if all(tubes) else _ANY_TUBE
            sagged = least * (100 - SAG[tube & 3]) // 100
            self.tube_kinds.append((1 << tube, 1 if tube < 4 else -1, least, most, sagged))
        self.weakest = self.tube_kinds[0][2]
        self.code = bytearray(17)  # by Any4 piece, and 0 for none. Alike pieces share one
        self.piece_kinds: list[Kind] = []
        self._sort(0x01, 1)
        self._sort(0x10, -1)

    def _sort(self, code: int, sign: int) -> None:
        """Give codes to the pieces of one color, the weakest first."""
        order = sorted(
            [(ut, p) for p, ut in enumerate(self.pieces) if (p & DARK > 0) == (sign < 0)]
        )
        least = order[0][0]
        for index, (level, piece) in enumerate(order):
            self.code[piece] = code
            stronger = order[index + 1][0] if index < 7 else 1 << 20
            apart = stronger >= max(level * _APART // 100, level + _APART_UT)
            if index == 7 or (apart and all(self.pieces)):
                low, high = (least, level) if all(self.pieces) else _ANY_PIECE
                self.piece_kinds.append((code, sign, low, high, low))
                code, least = code + 1, stronger

    def reach(self, stack: int, nested: bool, way: int) -> int:
        """The furthest up (1) or down (-1) that a seated stack's level can be."""
        total = 0
        for code, sign, least, most, _ in self.tube_kinds if nested else self.piece_kinds:
            if stack & code if nested else stack == code:
                total += sign * (most if sign == way else least)
        return total

    def fits(self, stack: int, level: int, slack: int) -> bool:
        """Whether a stack of tubes can give this level, with some of them a little high."""
        slack += self.weight(stack, True) * SAG[2] // 100
        return self.reach(stack, True, -1) - slack <= level <= self.reach(stack, True, 1) + slack

    def room(self, stack: int, level: int, way: int) -> int:
        """How far up (1) or down (-1) a level could go, if a tube of its stack sat high."""
        own = stack & 15 if way > 0 else stack >> 4
        size = 3 if own > 7 else 2 if own > 3 else own >> 1  # the largest sags the most
        sag = own and self.tube_kinds[size][3] * SAG[size] // 100
        return sag and max(0, min(sag, way * (self.reach(stack, True, way) - level)))

    def usual(self, stack: int, nested: bool = True) -> int:
        return (self.reach(stack, nested, 1) + self.reach(stack, nested, -1)) // 2

    def step(self, before: int, after: int, nested: bool = True) -> int:
        """The usual change of level from one stack to another."""
        return self.usual(after, nested) - self.usual(before, nested)

    def weight(self, stack: int, nested: bool) -> int:
        """The sum of a stack's fields, whatever their signs: its errors grow with that."""
        if not nested:
            return abs(self.usual(stack, False))
        return self.usual((stack | stack >> 4) & 15)

    def nearest(self, step: int) -> "list[int]":
        """The four tubes that move a level this way, the likeliest first."""
        tubes = [0, 1, 2, 3] if step > 0 else [4, 5, 6, 7]
        tubes.sort(key=lambda tube: abs(step - self.usual(1 << tube)))
        return tubes

    def pack(self) -> bytes:
        return struct.pack(_FIELDS, _VERSION, *(self.tubes + self.pieces))

    @classmethod
    def unpack(cls, data: bytes) -> "Levels":
        """The levels that `pack` gave, in any release. Raises ValueError for anything else."""
        if len(data) == struct.calcsize(_FIRST_FIELDS) and data[0] == 1:
            steps = struct.unpack(_FIRST_FIELDS, data)[1:]
            return cls([step * share // 100 for step in steps for share in (88, 112)])
        if len(data) != struct.calcsize(_FIELDS) or data[0] != _VERSION:
            raise ValueError("the pieces' levels are damaged, or from a newer firmware")
        numbers = struct.unpack(_FIELDS, data)
        return cls(numbers[1:9], numbers[9:])
