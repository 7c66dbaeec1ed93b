"""An Any4 position that is typed as pieces on cells, such as `a1=TLRH b2=SDQF TDRH`."""

import re

from fourfold.records.moves import plain, quoted
from fourfold_games import grid
from fourfold_games.any4 import PIECES, PLACE, TRAITS, Any4, describe, parse_piece
from fourfold_games.errors import IllegalError, MalformedError, RuleError

LONGEST = 2000  # characters; sixteen pieces in words take about 550
_HAND = 16  # in place of a cell
_LETTERS = {word: pair[n] for _, _, pair, words in TRAITS for n, word in enumerate(words)}
_LETTERS["flat"] = _LETTERS["solid"]
_IDLE = {"on", "at", "in", "and", "to", "the", "a"}
_HELD = {"hand", "pad", "offer", "offered", "place"}
_SIGNS = re.compile(r"[a-d][1-4]\s*=\s*[a-z]{4}|[a-z]\s*=\s*[a-d][1-4]|\bon\s+[a-d][1-4]\b", re.I)
_COMMENT = re.compile(r"\{[^}]*\}?")


def is_position(text: str) -> bool:
    """Whether text that could be moves is pieces on cells."""
    return bool(_SIGNS.search(plain(_COMMENT.sub(" ", text))))


def names_the_hand(text: str) -> bool:
    """Whether text says only which piece is in hand, as the last line of a position may."""
    try:
        return len(text) <= LONGEST and (True, _HAND) in _items(text)
    except RuleError:
        return False


def any4_position(text: str, level: str = "medium") -> Any4:
    """A game that has reached this position, or a RuleError that says what is wrong with it.

    Each piece is four letters or four words, before or after its cell. One with no cell is in hand.
    """
    if len(text) > LONGEST:
        raise MalformedError(f"a position has at most {LONGEST:,} characters")
    game, places = Any4(level), _places(_items(text))
    for cell, piece in sorted(places.items()):
        if game.over:
            break
        game.play(piece)
        if cell != _HAND:
            game.play(PLACE + cell)
    if game.wins():
        how, cells = game.wins()[0]
        where = " ".join(grid.CELLS[cell] for cell in cells)
        raise IllegalError(f"the position is won already, on {where}: {how}")
    return game


def _items(text: str) -> list[tuple[bool, int]]:
    """Whether each thing named is a place, and which cell or piece it is."""
    items: list[tuple[bool, int]] = []
    words: list[str] = []
    for word in re.findall(r"\w+", plain(text).lower()):
        if word in _LETTERS:
            words.append(word)
            if len(words) == len(TRAITS):
                items.append((False, _piece("".join(map(_LETTERS.__getitem__, words)), words)))
                words = []
        elif word not in _IDLE:
            _refuse_part(words)
            if word in grid.CELLS or word in _HELD:
                items.append((True, grid.CELLS.index(word) if word in grid.CELLS else _HAND))
            else:
                items.append((False, _piece(word, [word])))
    _refuse_part(words)
    return items


def _refuse_part(words: list[str]) -> None:
    if words:
        raise MalformedError(f"{quoted(' '.join(words))}: a piece needs all four of its traits")


def _piece(letters: str, typed: list[str]) -> int:
    try:
        return parse_piece(letters)
    except RuleError as error:
        raise type(error)(f"{quoted(' '.join(typed))}: {error}") from None


def _places(items: list[tuple[bool, int]]) -> dict[int, int]:
    places: dict[int, int] = {}
    while items:
        (is_place, value), *items = items
        if items and items[0][0] != is_place:
            other = items.pop(0)[1]
            cell, piece = (value, other) if is_place else (other, value)
        elif is_place:
            raise MalformedError(f"{_named(value)} is given no piece")
        else:
            cell, piece = _HAND, value
        if cell in places:
            raise IllegalError(f"{_named(cell)} is given two pieces")
        if piece in places.values():
            raise IllegalError(f"{PIECES[piece]} ({describe(piece)}) is there twice")
        places[cell] = piece
    return places


def _named(place: int) -> str:
    return "the hand" if place == _HAND else grid.CELLS[place]
