"""Reads one line of a `fourfold sim` script."""

from collections.abc import Callable
from math import isfinite
from typing import Any, NamedTuple

from fourfold.errors import FourfoldError
from fourfold.virtual.world import BUTTONS, UNKNOWN
from fourfold_games import any4, grid, tubes
from fourfold_games.errors import RuleError

_LONGEST_LINE = 1000
_LONGEST_WAIT_MS = 3_600_000
_MOST_DEGREES = 3600
_HIGHEST_MM = 200
_MOST_UT = 20_000
# What editors put in place of a minus, commas between words, and a byte-order mark.
_TYPOGRAPHY = str.maketrans("\u2212\u2013\u2014,\ufeff", "---  ")


class Line(NamedTuple):
    verb: str
    values: list[Any]
    ending: str  # `!` not to wait for the board, `&` not even for the motion, or nothing


def _piece(word: str) -> str:
    if len(word) == 2 and word[1].isdigit():
        return tubes.TUBES[tubes.parse_tube(word)]
    if len(word) != 4:
        raise FourfoldError("a piece is like TLRH or K3")
    return any4.PIECES[any4.parse_piece(word)]


def _tagged(word: str) -> str:
    if word == UNKNOWN:
        return word
    if word.upper() in tubes.TUBES:
        raise FourfoldError("only Any4 pieces go on the pad")
    return _piece(word)


def _tile(word: str) -> int:
    if word.upper() not in tuple(grid.TILES):
        raise FourfoldError("a tile is A, B, C or D")
    return grid.TILES.index(word.upper())


def _button(word: str) -> str:
    if word not in BUTTONS:
        raise FourfoldError("a button is " + ", ".join(BUTTONS))
    return word


def _number(unit: str, least: float, most: float) -> Callable[[str], float]:
    def read(word: str) -> float:
        try:
            value = float(word.removesuffix(unit).removesuffix("°"))
        except ValueError:
            raise FourfoldError(f"{word[:20]!r} is not a number") from None
        if not isfinite(value) or not least <= value <= most:
            raise FourfoldError(f"{unit} must be from {least} to {most}")
        return value

    return read


_READERS: dict[str, Callable[[str], Any]] = {
    "PIECE": _piece,
    "TAG": _tagged,
    "CELL": grid.parse_cell,
    "TILE": _tile,
    "BUTTON": _button,
    "DEGREES": _number("degrees", -_MOST_DEGREES, _MOST_DEGREES),
    "MS": _number("ms", 0, _LONGEST_WAIT_MS),
    "MM": _number("mm", 0, _HIGHEST_MM),
    "UT": _number("ut", -_MOST_UT, _MOST_UT),
    "WORD": str,
}
# Each verb's forms. A last word that ends in `...` may come any number of times.
FORMS = {
    "new": ("WORD WORD...",),
    "pad": ("TAG", "TAG TAG"),
    "lift": ("",),
    "put": ("PIECE CELL",),
    "take": ("CELL", "PIECE CELL"),
    "stack": ("CELL PIECE...",),
    "hover": ("PIECE CELL MM",),
    "slide": ("PIECE CELL CELL...",),
    "turn": ("TILE DEGREES", "TILE DEGREES MS"),
    "square": ("TILE",),
    "press": ("BUTTON",),
    "hold": ("BUTTON",),
    "release": ("BUTTON",),
    "undo": ("",),
    "follow": ("",),
    "drift": ("UT", "UT CELL"),
    "wait": ("MS",),
    "unplug": ("",),
    "plug": ("",),
    "powercut": ("",),
}
_MOTIONS = ("pad", "lift", "put", "take", "stack", "hover", "slide", "turn", "square", "press")


def parse(text: str) -> Line | None:
    """The line's meaning, or None if it is blank or a comment."""
    if len(text) > _LONGEST_LINE:
        raise FourfoldError(f"a line has at most {_LONGEST_LINE} characters")
    plain = text.partition("#")[0].translate(_TYPOGRAPHY).strip().lower()
    if not plain:
        return None
    ending = plain[-1] if plain.endswith(("!", "&")) else ""
    verb, *words = plain.removesuffix("&").strip().removesuffix("!").split() or [plain]
    if verb not in FORMS:
        raise FourfoldError(f"hands cannot {verb[:20]!r}; they can " + ", ".join(FORMS))
    if ending == "&" and verb not in _MOTIONS:
        raise FourfoldError("only these can go on beside other lines: " + ", ".join(_MOTIONS))
    for form in FORMS[verb]:
        kinds = form.split()
        if form.endswith("..."):
            repeated = kinds.pop().removesuffix("...")
            kinds += [repeated] * (len(words) - len(kinds))
        if len(kinds) == len(words):
            try:
                values = [_READERS[kind](word) for kind, word in zip(kinds, words, strict=True)]
            except RuleError as error:
                raise FourfoldError(str(error)) from None
            return Line(verb, values, ending)
    usage = " or ".join(f"`{verb} {form}".rstrip() + "`" for form in FORMS[verb])
    raise FourfoldError(f"write it as {usage}")
