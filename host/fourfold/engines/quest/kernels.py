"""The three looks at a position from which the searches are built, each through eight views.

Placing and then turning is the same as turning and then placing. So one look at a turned board
judges all its placements, and a move is a turn and a slot of the turned board.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from operator import add, or_
from typing import Any

from numba.core import types

from fourfold.engines.compiled import compiled, intrinsic
from fourfold.engines.quest import layout
from fourfold.engines.quest.layout import LANES, QUARTER, SHIFTS, Words
from fourfold.engines.quest.vector import Memory, Vector, sizes_with_fewer, spread, variable
from fourfold_games.quest import LINE_SETS, Quest
from fourfold_games.tubes import SUPPLY

STACK, STAIR, ROW = range(3)
# A family of lines: their kind, the step from one slot to the next, and a mask of first slots.
Family = tuple[int, int, int]


def families(lines: str) -> list[Family]:
    game = Quest(lines=lines)
    starts = defaultdict(int, {(STACK, 16): 0xFFFF})
    for row in game.rows:
        step = row[1] - row[0]
        starts[ROW, step] |= layout.EVERY_SIZE << row[0]
        if game.stairs:
            starts[STAIR, 16 + step] |= 1 << row[0]
            starts[STAIR, 16 - step] |= 1 << row[3]
    return [(kind, step, mask) for (kind, step), mask in starts.items()]


def _through(views: Memory, board: Vector, shifts: int = QUARTER) -> Vector:
    return reduce(or_, [(board & views[n * LANES]) << SHIFTS[n] for n in range(shifts)])


def _needs(board: Vector, lines: list[Family]) -> Vector:
    """The slots whose line has its three other tubes. A line is made if the board has one too."""
    found = []
    for _, step, mask in lines:
        a, b, c, d = (board >> n * step for n in range(4))
        ab, cd = a & b & mask, c & d & mask
        found += [b & cd, (a & cd) << step, (ab & d) << 2 * step, (ab & c) << 3 * step]
    return reduce(or_, found)


class _Look:
    """What a kernel is given."""

    def __init__(self, builder: Any, work: Memory, mine: Any, theirs: Any, played: Any) -> None:
        self.builder, self.work, self.mine, self.theirs = builder, work, mine, theirs
        whole = played.type
        phase = builder.mul(builder.and_(played, whole(3)), whole(layout.PHASE))
        self.views = work.at(layout.VIEWS).at(phase)
        self.frame = work.at(layout.FRAMES).at(builder.mul(played, whole(layout.FRAME)))

    def boards(self, views: int, shifts: int = QUARTER) -> list[Vector]:
        words = (spread(self.builder, word) for word in (self.mine, self.theirs))
        return [_through(self.views.at(views), word, shifts) for word in words]


def _kernel(body: Callable[[_Look, list[Family]], Any]) -> Any:
    """An intrinsic `(work, mine, theirs, played)`, with a copy of `body` for each set of lines."""

    def typed(_typing: Any, work: Any, _mine: Any, _theirs: Any, _played: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            # A copy in each caller would double the time to compile, for no gain.
            builder.function.attributes.add("noinline")
            memory = Memory(builder, context.make_array(work)(context, builder, values[0]).data)
            look, chosen = _Look(builder, memory, *values[1:]), memory.word(layout.LINES)
            result = variable(builder, chosen.type(0))
            for index, lines in enumerate(LINE_SETS):
                with builder.if_then(builder.icmp_signed("==", chosen, chosen.type(index))):
                    builder.store(body(look, families(lines)), result)
            return builder.load(result)

        return types.int64(work, types.int64, types.int64, types.int64), emit

    return intrinsic(typed)


@_kernel
def _turn(look: _Look, lines: list[Family]) -> Any:
    mine, theirs = look.boards(layout.AHEAD)
    free = ~(mine | theirs) & sizes_with_fewer(look.builder, look.mine, SUPPLY)
    needs = _needs(mine, lines)
    lined = free & (needs | (needs & mine).any())
    handed = (_needs(theirs, lines) & theirs).any()
    rest = free & ~lined & ~handed
    last = ~((mine | theirs).count() - (layout.TUBES - 1)).any()
    draws = lined & handed | rest & last
    frame = look.frame
    frame[layout.MINE], frame[layout.THEIRS] = mine, theirs
    frame[layout.WINS], frame[layout.DRAWS] = lined & ~handed, draws
    frame[layout.OPEN] = rest & ~last
    return draws.reduce("or")


@_kernel
def _guard(look: _Look, lines: list[Family]) -> Any:
    builder = look.builder
    mine, theirs = look.boards(layout.AHEAD)
    needs = _needs(mine, lines)
    made = (needs & mine).any()
    wanted = needs & ~(mine | theirs) & sizes_with_fewer(builder, look.mine, SUPPLY)
    danger = made | wanted.any()
    somewhere = danger.reduce("or")
    result = variable(builder, somewhere.type(-1))
    with builder.if_then(builder.icmp_signed("!=", somewhere, somewhere.type(0))):
        block = wanted & ~(made | (wanted & wanted - 1).any())
        ties = _needs(theirs, lines)
        answers = ~danger | block | ties | (ties & theirs).any()
        builder.store(_through(look.views.at(layout.BACK), answers).reduce("and"), result)
    return builder.load(result)


@_kernel
def _score(look: _Look, lines: list[Family]) -> Any:
    builder, boards = look.builder, look.boards(layout.OUTLOOK, len(SHIFTS))
    totals = []
    for side, word in enumerate((look.mine, look.theirs)):
        own = boards[side]
        within = [sizes_with_fewer(builder, word, tubes + 2) for tubes in range(3)]
        usable = own | ~boards[1 - side] & within[-1]
        counts = defaultdict(list)
        for kind, step, mask in lines:
            pairs = usable & usable >> step
            alive = pairs & pairs >> 2 * step & mask
            both, either = own & own >> step, own | own >> step
            far_both, far_either = both >> 2 * step, either >> 2 * step
            two = both | far_both | either & far_either
            three = both & far_either | far_both & either
            for level, reached in enumerate((either | far_either, two, three)):
                # A row takes the whole supply of its size, so a tube elsewhere spoils it.
                counted = alive & reached & within[level] if kind == ROW else alive & reached
                counts[9 * side + 3 * kind + level].append(counted.count())
        terms = [
            reduce(add, parts).times(spread(builder, look.work.word(layout.WEIGHTS + weight)))
            for weight, parts in counts.items()
        ]
        totals.append(reduce(add, terms))
    return (totals[0] - totals[1]).reduce("add")


# No function here keeps an array, so Numba need not count references to them.
INNER = {"_nrt": False, "no_cpython_wrapper": True}


@compiled(**INNER)
def turn(work: Words, mine: int, theirs: int, played: int) -> bool:
    """Fill this position's frame, and say whether the mover can draw at once."""
    work[layout.UNCOUNTED] += 1
    return bool(_turn(work, mine, theirs, played))


@compiled(**INNER)
def guard(work: Words, mine: int, theirs: int, played: int) -> int:
    """The slots in which one more of `theirs` would leave the mover with no win at once."""
    work[layout.UNCOUNTED] += 1
    return int(_guard(work, mine, theirs, played))


@compiled(**INNER)
def score(work: Words, mine: int, theirs: int, played: int) -> int:
    """A guess at the position's worth to the mover."""
    work[layout.UNCOUNTED] += 1
    return int(_score(work, mine, theirs, played))
