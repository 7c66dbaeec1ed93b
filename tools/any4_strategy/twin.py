"""The board's strategy again, compiled: the same turn after the same count of slices.

The board's own code would take days to walk every line. Tests hold this to it, on a sample.
"""

import numpy as np
from numpy.typing import NDArray

from fourfold.engines.any4 import search
from fourfold.engines.any4.lanes import bit_counts, total
from fourfold.engines.any4.position import GROUP_LANES, GROUPS, PIECES_WITH
from fourfold.engines.budget import Meter
from fourfold.engines.compiled import compiled
from fourfold.engines.machine import bit_count, first_bit
from fourfold_games.any4 import MARKS
from fourfold_games.compact.any4_lines import WORD
from fourfold_games.compact.any4_proof import FUEL, MOST_EMPTY
from fourfold_games.compact.any4_strategy import SEARCH_SLICES

Words = NDArray[np.int64]
Bytes = NDArray[np.uint8]

NONE, SKIPPED = -1, -2
# A row of `answer_all`. HELD is the solver's word on the reply, or NONE if it was not asked.
TURN, REPLY, SLICES, HELD = range(4)

_CELLS = np.array([sum(1 << cell for cell in group) for group in GROUPS], np.int64)
_MARKS, _WITH = np.array(list(MARKS), np.int64), np.array(PIECES_WITH, np.int64)
# The parts of the workspace.
_SETS = 1 << MOST_EMPTY
_SIZES = (2, 16, 16, 16, 16, 16, 8, 32, 256, _SETS, _SETS, _SETS)
(
    FUEL_LEFT,
    _CELL_AT,
    _PIECE_AT,
    _THROUGH,
    _SUITS,
    _KILLERS,
    _BY_MARK,
    _FOUND,
    _RANKED,
    _NEAR,
    _FIRST_CELL,
    _FIRST_PIECE,
) = (sum(_SIZES[:part]) for part in range(len(_SIZES)))
_PAUSES = FUEL_LEFT + 1

_inner = compiled(_nrt=False)


def workspace() -> Words:
    return np.zeros(sum(_SIZES), np.int64)


@_inner
def _place(before: Bytes, after: Bytes, piece: int, cell: int) -> int:
    """Boards are as `search.reaches` takes them. Gives the marks that then win."""
    wanted = 0
    for group in range(len(_CELLS)):
        through = _CELLS[group] >> cell & 1
        after[group] = before[group] & (_MARKS[piece] if through else 255)
        after[GROUP_LANES + group] = before[GROUP_LANES + group] - through
        if after[GROUP_LANES + group] == 1:
            wanted |= after[group]
    return wanted


@_inner
def _insert(work: Words, start: int, end: int, value: int) -> None:
    while end > start and work[end - 1] > value:
        work[end] = work[end - 1]
        end -= 1
    work[end] = value


@_inner
def rank(work: Words, board: Bytes, spare: Bytes, empty: int, left: int, held: int) -> int:
    """Sort the safe turns, as `ranked` gives them, and count them."""
    count = 0
    for cell in range(16):
        if empty >> cell & 1:
            offers = left & ~_WITH[_place(board, spare, held, cell)]
            marks, gaps = search.per_group(spare, 0), search.per_group(spare, 1)
            pairs, spared = search.outlook(marks, gaps, empty ^ 1 << cell, left)
            while offers:
                offer = first_bit(offers)
                offers &= offers - 1
                replies = total(bit_counts(search.replies_to(pairs, spared, offer)))
                _insert(work, _RANKED, _RANKED + count, replies << 8 | cell << 4 | offer)
                count += 1
    return count


def ranked(work: Words, count: int) -> list[int]:
    return [entry & 255 for entry in work[_RANKED : _RANKED + count].tolist()]


@_inner
def _number_lines(work: Words, board: Bytes, count: int) -> int:
    """As `Lines.find`, in one word. Gives the set of all lines."""
    possible = 255  # a byte for each number of pieces
    for index in range(count):
        possible |= (possible & _MARKS[work[_PIECE_AT + index]] * 0x01010101) << 8
        work[_THROUGH + index] = work[_SUITS + index] = work[_KILLERS + index] = 0
    found = 0
    for group in range(len(_CELLS)):
        lack = np.int64(board[GROUP_LANES + group])
        shared = board[group] & possible >> 8 * lack & 255
        if lack and shared:
            gaps = 0
            for index in range(count):
                gaps |= (_CELLS[group] >> work[_CELL_AT + index] & 1) << index
            _insert(work, _FOUND, _FOUND + found, lack << 24 | gaps << 8 | shared)
            found += 1
    for mark in range(8):
        work[_BY_MARK + mark] = 0
    lines = 0
    for index in range(found):
        gaps, shared = work[_FOUND + index] >> 8 & 0xFFFF, work[_FOUND + index] & 255
        for earlier in range(index):
            if not work[_FOUND + earlier] >> 8 & 0xFFFF & ~gaps:
                shared &= ~work[_FOUND + earlier]
        while shared and lines < 2 * WORD:
            work[_BY_MARK + first_bit(shared)] |= 1 << lines
            shared &= shared - 1
            for cell in range(count):
                work[_THROUGH + cell] |= (gaps >> cell & 1) << lines
            lines += 1
    for index in range(count):
        for mark in range(8):
            if _MARKS[work[_PIECE_AT + index]] >> mark & 1:
                work[_SUITS + index] |= work[_BY_MARK + mark]
    return (1 << lines) - 1


@_inner
def _build(work: Words, count: int) -> None:
    """As `Proof.build`."""
    work[_NEAR] = -1
    for member in range(count):
        top, mask = 1 << member, work[_THROUGH + member]
        work[_NEAR + top] = -1
        for other in range(member):
            second, apart = 1 << other, ~(mask & work[_THROUGH + other])
            for rest in range(second):
                both = work[_NEAR + (top | rest)] & work[_NEAR + (second | rest)]
                work[_NEAR + (top | second | rest)] = both & apart
        for first, words in ((_FIRST_CELL, _THROUGH), (_FIRST_PIECE, _SUITS)):
            work[first + top], weight = member, bit_count(work[words + member])
            for rest in range(1, top):
                rival = work[first + rest]
                heavier = weight > bit_count(work[words + rival])
                work[first + (top | rest)] = member if heavier else rival


@compiled("boolean(int64[::1], int64, int64, int64, int64, int64)", _nrt=False)
def _ply(work: Words, live: int, cells: int, pieces: int, held: int, horizon: int) -> bool:
    """As `ply` in `Proof`. The answer means nothing once the slices have run out."""
    left, untried = bit_count(cells) - 1, cells
    cell = work[_KILLERS + left]
    if not cells >> cell & 1:
        cell = work[_FIRST_CELL + cells]
    while True:
        work[FUEL_LEFT] -= 2 + left
        if work[FUEL_LEFT] < 0 and work[_PAUSES] < SEARCH_SLICES:
            work[FUEL_LEFT] = FUEL
            work[_PAUSES] += 1
        if work[_PAUSES] == SEARCH_SLICES:
            return False
        empty = cells ^ 1 << cell
        after = live & (work[_SUITS + held] | ~work[_THROUGH + cell])
        threats, offers = after & work[_NEAR + empty], pieces
        while offers:
            piece = work[_FIRST_PIECE + offers]
            if not threats & work[_SUITS + piece] and (
                left == horizon or not _ply(work, after, empty, pieces ^ 1 << piece, piece, horizon)
            ):
                break
            offers ^= 1 << piece
        untried ^= 1 << cell
        if offers or not untried:
            work[_KILLERS + left] = cell
            return offers != 0
        cell = work[_FIRST_CELL + untried]


@_inner
def _searched(work: Words, board: Bytes, empty: int, left: int, held: int, turns: int) -> int:
    count, pieces = 0, 1
    work[_PIECE_AT], work[FUEL_LEFT] = held, FUEL
    for index in range(16):
        if empty >> index & 1:
            work[_CELL_AT + count] = index
            count += 1
        if left >> index & 1:
            work[_PIECE_AT + pieces] = index
            pieces += 1
    lines = _number_lines(work, board, count)
    _build(work, count)
    every, first = (1 << count) - 1, 0
    horizon, winning = 1 + count % 2, False
    while horizon > 0:
        for index in range(first, turns):
            turn = work[_RANKED + index] & 255
            cell = bit_count(empty & (1 << (turn >> 4)) - 1)
            piece = 1 + bit_count(left & (1 << (turn & 15)) - 1)
            work[FUEL_LEFT] -= 8
            live = lines & (work[_SUITS] | ~work[_THROUGH + cell])
            fails = _ply(work, live, every ^ 1 << cell, every ^ 1 ^ 1 << piece, piece, horizon)
            if work[_PAUSES] == SEARCH_SLICES:
                return int(work[_RANKED + first] & 255)
            if not fails:
                if winning:
                    return int(turn)
                break
            first += not winning
        if first == turns:
            return NONE
        horizon, winning = horizon - 2 if winning else count - 4, True
    return int(work[_RANKED + first] & 255)


@_inner
def answer_all(
    work: Words,
    meter: Meter,
    table: Words,
    boards: Bytes,
    empty: int,
    left: int,
    held: int,
    given: Words,
    rows: Words,
) -> int:
    """Write a row for each safe turn of the person, who holds a piece on the first of three boards.

    `given` has for each turn its stored reply, NONE or SKIPPED. The solver is asked from seven
    pieces placed. Gives the count of rows.
    """
    count = 0
    for cell in range(16):
        offers = left & ~_WITH[_place(boards[0], boards[1], held, cell)] if empty >> cell & 1 else 0
        while offers:
            offer = first_bit(offers)
            offers &= offers - 1
            reply, cells, pieces = given[cell << 4 | offer], empty ^ 1 << cell, left ^ 1 << offer
            if reply == SKIPPED:
                continue
            late, work[_PAUSES], kept = bit_count(cells) <= MOST_EMPTY, 0, NONE
            turns = rank(work, boards[1], boards[2], cells, pieces, offer) if reply == NONE else 0
            if turns and late:
                reply = _searched(work, boards[1], cells, pieces, offer, turns)
            elif turns:
                reply = work[_RANKED] & 255
            if late:
                kept = 0
            if late and reply != NONE and cells >> (reply >> 4) & 1:
                safe = pieces & ~_WITH[_place(boards[1], boards[2], offer, reply >> 4)]
                rest, chosen = cells ^ 1 << (reply >> 4), safe & 1 << (reply & 15)
                kept = chosen and search.reaches(meter, table, boards[2], rest, pieces, chosen, 0)
            rows[count, TURN], rows[count, REPLY] = cell << 4 | offer, reply
            rows[count, SLICES], rows[count, HELD] = work[_PAUSES], kept
            count += 1
    return count
