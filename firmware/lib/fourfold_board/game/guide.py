"""What the hands can be asked to do. A step is a verb, a thing and a place."""

from fourfold_games import grid
from fourfold_games.tubes import TUBES, placed_cell, placed_tube

TYPE_CHECKING = False
if TYPE_CHECKING:
    Step = tuple[str, str, int]

PAD, LIFT, PUT, TAKE, STACK, TURN, SQUARE = "pad", "lift", "put", "take", "stack", "turn", "square"
# The thing of a turn, by its quarters clockwise.
TURNS = ("", "+90", "+180", "-90")

# A step as a line of `fourfold sim`, in words, and in large type.
_SAID = {
    PAD: ("pad {thing}", "Put {thing} on the pad.", "To the pad"),
    LIFT: ("lift", "Clear the pad.", "Clear pad"),
    PUT: ("put {thing} {cell}", "Put {thing} on {cell}.", "Put on {cell}"),
    TAKE: ("take {thing} {cell}", "Take {thing} off {cell}.", "Take {cell}"),
    STACK: ("stack {cell} {thing}", "{cell} should hold {thing}.", "Check {cell}"),
    TURN: ("turn {tile} {thing}", "Turn tile {tile} {thing}.", "Turn {tile}"),
    SQUARE: ("square {tile}", "Turn tile {tile} until it clicks.", "Turn {tile}"),
}
_TURN_WORDS = {"+90": "clockwise", "+180": "half way round", "-90": "anticlockwise"}
# Degrees. From further off, the nearest detent may be the next, and reaching that is a move.
NEAR_DETENT = 35


def _fill(text: str, thing: str, place: int) -> str:
    return text.format(thing=thing, cell=grid.CELLS[place], tile=grid.TILES[place & 3])


def line(step: "Step") -> str:
    verb, thing, place = step
    return " ".join(_fill(_SAID[verb][0], thing, place).split())


def headline(step: "Step") -> str:
    return _fill(_SAID[step[0]][2], "", step[2])


def placed(move: int) -> "str | None":
    """A move's tube and cell, as they stand in a line. None for no move."""
    return TUBES[placed_tube(move)] + " " + grid.CELLS[placed_cell(move)] if move >= 0 else None


def words(step: "Step", thing: str) -> str:
    """A step as a sentence, given the game's words for its thing."""
    verb, code, place = step
    if verb == STACK and not code:
        return "Clear " + grid.CELLS[place] + "."
    if verb == TURN:
        thing = _TURN_WORDS.get(code) or "until it clicks, " + _TURN_WORDS[code[0] + "90"]
    return _fill(_SAID[verb][1], thing, place)


def tiles_back(turned: "list[int]", askew: int, degrees: "list[int] | None" = None) -> "list[Step]":
    """The steps that bring each tile back to its detent, which lies so many `degrees` clockwise."""
    found = []
    for tile, quarters in enumerate(turned):
        if askew >> tile & 1:
            far = degrees[tile] if degrees and abs(degrees[tile]) > NEAR_DETENT else 0
            found.append((TURN, f"{far:+d}", tile) if far else (SQUARE, "", tile))
        elif quarters:
            found.append((TURN, TURNS[-quarters % 4], tile))
    return found
