"""The compiled search: can the player who must offer reach a given score?

A win scores the number of cells that were empty before the winning placement, so a quicker win
scores more; a loss scores the negative, and a draw 0. The search answers only yes or no, and never
offers a piece that loses at once.

It does not know which piece stands where, only what each group could still win with. Boards that
differ in nothing else are one position to it, whatever their rules, which saves most of the work.
"""

import numpy as np
from numba.core import types
from numpy.typing import NDArray

from fourfold.engines.any4.ending import survives_five, survives_four
from fourfold.engines.any4.lanes import (
    Lanes,
    Vector,
    at_least,
    bit_counts,
    gatherer,
    kept,
    lane,
    loader,
    lowest,
    others,
    put,
    total,
    where_equal,
    widened,
    word,
)
from fourfold.engines.any4.position import GROUP_LANES, GROUPS_OF, PIECES_WITH
from fourfold.engines.budget import NODES, Meter
from fourfold.engines.compiled import compiled, spend
from fourfold.engines.machine import (
    POINTER,
    Pointer,
    bit_count,
    first_bit,
    mixed,
    pointer_to,
)
from fourfold_games.any4 import MARKS

NO, YES, UNKNOWN = 0, 1, -1

_PER_GROUP, _PER_CELL = Lanes(GROUP_LANES, 8), Lanes(16, 16)
per_group, _per_cell = loader(_PER_GROUP), loader(_PER_CELL)
# A cell in fewer groups than the most names some of them twice, which an OR does not mind.
_by_cell = gatherer(
    [[own[k % len(own)] for own in GROUPS_OF] for k in range(max(map(len, GROUPS_OF)))]
)

_MARKS = np.array(list(MARKS), np.int64)
_THROUGH = np.array([[g in own for g in range(GROUP_LANES)] for own in GROUPS_OF], np.uint8)
_INDEX = np.arange(16, dtype=np.uint16)
_SETS = np.arange(GROUP_LANES, dtype=np.uint8)  # of five cells
_BIT = (1 << _INDEX).astype(np.uint16)
_LACKING = np.array([~PIECES_WITH[1 << mark] & 0xFFFF for mark in range(8)], np.int64)
# Row `4 * piece + trait`: the piece's mark for that trait, and the pieces that lack the mark.
_OWN = [
    [trait + (0 if piece >> trait & 1 else 4)] * 16 for piece in range(16) for trait in range(4)
]
_OWN_MARK, _OWN_LACKING = (1 << np.array(_OWN)).astype(np.uint16), _LACKING[_OWN].astype(np.uint16)
# For each byte of a set of pieces, a byte for each mark: how many of those pieces have it.
_SUPPLY = np.array(
    [
        sum((byte << half & PIECES_WITH[1 << mark]).bit_count() << 8 * mark for mark in range(8))
        for half in (0, 8)
        for byte in range(256)
    ]
)
_EACH_BYTE, _BYTES_TO_BITS = 0x0101010101010101, 0x0102040810204080
_SALTS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85, 0x27BB2EE687B0B0FD)

_TRIED = 0xFFFF  # in a vector of `rank << 4 | move`, a lane with no move left
_CHECK = -1 << 10  # an entry is 54 bits of hash, then the least and the most score in 5 bits each
# A table's head. LAST_CELL is the cell that was tried last: after a NO, most often the refutation.
# For each count of empty cells it then has a list of turns, and each turn's replies in 4 words.
_SLOT_MASK, LAST_CELL, _TURNS = range(3)
_MOST_TURNS = 256
_REPLIES = _TURNS + 17 * _MOST_TURNS
_HEAD = _REPLIES * 5
_LEAST, _MOST = -16, 15
# With fewer cells left than these, searching costs less than the table, or than ranking all turns.
_REMEMBER_FROM, _RANK_FROM = 7, 6

_inlined = compiled(forceinline=True, no_cpython_wrapper=True, _nrt=False)


def new_table(bits: int) -> NDArray[np.int64]:
    """An empty transposition table, with `2 ** bits` slots after its head."""
    table = np.zeros(_HEAD + (1 << bits), np.int64)
    table[_SLOT_MASK] = (1 << bits) - 1
    return table


@_inlined
def _possible(gaps: Vector, left: int) -> Vector:
    """For each group, the marks of which enough pieces are left to fill its gaps."""
    supply = _SUPPLY[left & 255] + _SUPPLY[256 + (left >> 8)]
    possible = gaps & 0
    for count in range(1, 5):
        enough = supply + (16 - count) * _EACH_BYTE >> 4 & _EACH_BYTE
        possible = where_equal(gaps, count, enough * _BYTES_TO_BITS >> 56, possible)
    return possible


@_inlined
def outlook(marks: Vector, gaps: Vector, empty: int, left: int) -> tuple[Vector, Vector]:
    """For each empty cell: the marks with which a piece there would make three of a kind, and the
    pieces that the threats on all other cells leave safe."""
    vacant = _per_cell(_BIT, 0) & empty
    threats = widened(_by_cell(where_equal(gaps, 1, marks, 0)))
    standing = others(where_equal(vacant, 0, 0, threats))
    spared = where_equal(vacant, 0, 0, left)
    for mark in range(8):
        spared = where_equal(standing & 1 << mark, 0, spared, spared & _LACKING[mark])
    return widened(_by_cell(where_equal(gaps, 2, marks, 0))), spared


@_inlined
def replies_to(pairs: Vector, spared: Vector, piece: int) -> Vector:
    """For each cell, the pieces that are safe to offer once `piece` stands there."""
    replies = spared & ~(1 << piece)
    for row in range(4 * piece, 4 * piece + 4):
        made = pairs & _per_cell(_OWN_MARK, row)
        replies = where_equal(made, 0, replies, replies & _per_cell(_OWN_LACKING, row))
    return replies


@_inlined
def _hashed(table: Pointer, marks: Vector, empty: int, left: int, piece: int) -> tuple[int, int]:
    """A position's slot and its check, from two separate hashes."""
    first = mixed(word(marks, 0) ^ _SALTS[0], word(marks, 1) ^ _SALTS[1])
    second = mixed(word(marks, 2) ^ _SALTS[2], (empty | left << 16 | piece << 32) ^ _SALTS[3])
    slot = _HEAD + (mixed(first ^ second, _SALTS[0]) & table[_SLOT_MASK])
    return slot, mixed(first, second) & _CHECK


@_inlined
def _bounds(entry: int, check: int) -> tuple[int, int]:
    """The least and the most score that a table's entry allows."""
    if entry & _CHECK != check:
        return _LEAST, _MOST
    return (entry >> 5 & 31) + _LEAST, (entry & 31) + _LEAST


@_inlined
def _ends_it(marks: Vector, empty: int, left: int, offers: int) -> bool:
    """With four or five cells empty: whether any of these safe offers wins."""
    count, sets = bit_count(empty), marks & 0
    while empty:
        sets = sets + sets | per_group(_THROUGH, first_bit(empty))
        empty &= empty - 1
    needs, live = marks & 0, at_least(marks, 1)
    while live:
        group = first_bit(live)
        live &= live - 1
        needs = where_equal(
            per_group(_SETS, 0), lane(sets, group), needs | lane(marks, group), needs
        )
    packed, pieces = 0, left
    while pieces:
        packed = packed << 8 | _MARKS[first_bit(pieces)]
        pieces &= pieces - 1
    while offers:
        at = 8 * bit_count(left >> first_bit(offers) + 1)
        offers &= offers - 1
        turned = packed >> at | packed << 8 * count - at
        if not (survives_five(needs, turned) if count == 5 else survives_four(needs, turned)):
            return True
    return False


@_inlined
def _listed(table: Pointer, end: int, pairs: Vector, spared: Vector, cell: int, offers: int) -> int:
    """List a cell's turns, by the replies that each leaves. Gives the end, or 0 if one wins."""
    while offers:
        offer = first_bit(offers)
        offers &= offers - 1
        replies = replies_to(pairs, spared, offer)
        freedom = total(bit_counts(replies))
        if freedom == 0:
            return 0
        table[end] = freedom << 24 | cell << 20 | offer << 16 | end
        put(table, _REPLIES + 4 * end, replies)
        end += 1
    return end


@_inlined
def _taken(table: Pointer, start: int, end: int) -> int:
    """The turn that leaves the fewest replies. The list then begins one later."""
    best, turn = start, table[start]
    for at in range(start + 1, end):
        if table[at] < turn:
            best, turn = at, table[at]
    table[best] = table[start]
    return int(turn)


@compiled(
    types.int64(POINTER, POINTER, _PER_GROUP, _PER_GROUP, _PER_CELL, *[types.int64] * 4),
    no_cpython_wrapper=True,
    _nrt=False,
)
def _places(
    meter: Pointer,
    table: Pointer,
    marks: Vector,
    gaps: Vector,
    replies: Vector,
    empty: int,
    left: int,
    piece: int,
    goal: int,
) -> int:
    """Can the holder of a safe piece place it, and reach `goal` with an offer from those `left`?

    `replies` is the safe offers that each cell leaves.
    """
    meter[NODES] += 1
    if meter[NODES] & 1023 == 0 and spend(meter, 0):
        return UNKNOWN
    empties = bit_count(empty) - 1
    untouched = marks & _possible(gaps, left)
    joined = marks & _MARKS[piece] & _possible(gaps - 1, left)
    if at_least(untouched | joined, 1) == 0:
        return YES if goal <= 0 else NO
    if 4 <= empties <= 5 and 0 < goal <= empties - 3:
        unseen = at_least(replies, 1)
        while unseen:
            cell = first_bit(unseen)
            unseen &= unseen - 1
            after = where_equal(per_group(_THROUGH, cell), 0, untouched, joined)
            if _ends_it(after, empty ^ 1 << cell, left, lane(replies, cell)):
                return YES
        return NO
    slot, check, least, most = 0, 0, _LEAST, _MOST
    if empties >= _REMEMBER_FROM:
        slot, check = _hashed(table, marks, empty, left, piece)
        least, most = _bounds(table[slot], check)
        if least >= goal or most < goal:
            return YES if least >= goal else NO

    index = _per_cell(_INDEX, 0)
    cells = where_equal(replies, 0, _TRIED, bit_counts(replies) << 4 | index)
    answer = NO
    start = end = _TURNS + _MOST_TURNS * empties
    while answer == NO and lowest(cells) != _TRIED:
        cell = lowest(cells) & 15
        cells = where_equal(index, cell, _TRIED, cells)
        through = per_group(_THROUGH, cell)
        after = where_equal(through, 0, untouched, joined)
        pairs, spared = outlook(after, gaps - through, empty ^ 1 << cell, left)
        end = _listed(table, end, pairs, spared, cell, lane(replies, cell))
        if end == 0 or (goal <= 0 and at_least(after, 1) == 0):
            table[LAST_CELL] = cell
            return YES
        if goal > max(0, empties - 3) or (empties >= _RANK_FROM and lowest(cells) != _TRIED):
            continue
        while answer == NO and start < end:
            turn = _taken(table, start, end)
            start += 1
            cell, offer = turn >> 20 & 15, turn >> 16 & 15
            through = per_group(_THROUGH, cell)
            reply = _places(
                meter,
                table,
                where_equal(through, 0, untouched, joined),
                gaps - through,
                kept(table, _REPLIES + 4 * (turn & 0xFFFF), replies),
                empty ^ 1 << cell,
                left ^ 1 << offer,
                offer,
                1 - goal,
            )
            if reply == UNKNOWN:
                return UNKNOWN
            table[LAST_CELL] = cell
            answer = NO if reply == YES else YES
    if slot:
        least, most = (goal, most) if answer == YES else (least, goal - 1)
        table[slot] = check | least - _LEAST << 5 | most - _LEAST
    return answer


@compiled(_nrt=False)
def reaches(
    meter: Meter,
    table: NDArray[np.int64],
    groups: NDArray[np.uint8],
    empty: int,
    left: int,
    offers: int,
    goal: int,
) -> int:
    """YES if one of `offers`, which must all be safe, scores `goal` or more; UNKNOWN if cut short.

    `groups` is each group's marks and then each group's gaps, both padded to GROUP_LANES.
    """
    if goal > bit_count(empty) - 1:
        return NO
    if goal <= min(0, 2 - bit_count(empty)):
        return YES
    gaps = per_group(groups, 1)
    marks = per_group(groups, 0) & _possible(gaps, left)
    words, start = pointer_to(table), _TURNS + _MOST_TURNS * bit_count(empty)
    pairs, spared = outlook(marks, gaps, empty, left)
    end = _listed(words, start, pairs, spared, 0, offers)
    if end == 0:
        return YES
    for at in range(start, end if goal <= max(0, bit_count(empty) - 3) else start):
        turn = _taken(words, at, end)
        offer, replies = turn >> 16 & 15, kept(words, _REPLIES + 4 * (turn & 0xFFFF), spared)
        rest = left ^ 1 << offer
        reply = _places(
            pointer_to(meter), words, marks, gaps, replies, empty, rest, offer, 1 - goal
        )
        if reply != YES:
            return UNKNOWN if reply == UNKNOWN else YES
    return NO
