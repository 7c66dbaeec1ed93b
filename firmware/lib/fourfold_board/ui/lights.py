"""What the lights mean, and how they beat. A mark is a run of lights with a color and a beat.

Every meaning has its own beat or place as well as its own color, and none of them is green.
"""

from fourfold_board import pins
from fourfold_games import grid
from fourfold_games.any4 import EMPTY, Any4
from fourfold_games.tubes import TubeGame, tubes_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_games.game import Game

    Mark = tuple[int, int, int, int]  # first light, how many, color, beat

DO = 0x00A0FF  # put it here, turn this
WRONG = 0xFF5000
SEEN = 0x808080  # the board has noticed a piece, and waits for it to rest
RISK = 0xFF0080  # loses at once
DOUBT = 0x6020C0  # loses further ahead
WIN = 0xFFC000
SIDES = (0x2040FF, 0xFF2000)  # black and red

STEADY, PULSE, BLINK, CHASE = range(4)  # a chase's four cells have CHASE to CHASE + 3
FRAME_MS = 125
# Each beat's strength in eight frames, in eighths. No mark ever goes quite dark.
_BEATS = (
    b"\x08\x08\x08\x08\x08\x08\x08\x08",
    b"\x08\x08\x06\x04\x02\x02\x04\x06",
    b"\x08\x08\x01\x01\x08\x08\x01\x01",
    b"\x08\x08\x01\x01\x01\x01\x01\x01",
    b"\x01\x01\x08\x08\x01\x01\x01\x01",
    b"\x01\x01\x01\x01\x08\x08\x01\x01",
    b"\x01\x01\x01\x01\x01\x01\x08\x08",
)

SHELF = pins.SHELF_LIGHT
PAD = pins.PAD_LIGHT
COUNT = pins.LIGHT_COUNT
_CHAIN = list(b"".join(grid.TILE_CELLS))
_FIRST = bytes([4 * _CHAIN.index(number) for number in range(16)])


def cell(number: int, color: int, beat: int) -> "Mark":
    return _FIRST[number], 4, color, beat


def cells(numbers: "bytes | list[int]", color: int, beat: int) -> "list[Mark]":
    return [cell(number, color, beat) for number in numbers]


def size(number: int, index: int, color: int, beat: int) -> "Mark":
    """One of a cell's four lights: index 0 is for size 1."""
    return _FIRST[number] + index, 1, color, beat


def slot(piece: int, color: int, beat: int) -> "Mark":
    return SHELF + piece, 1, color, beat


def pad(color: int, beat: int) -> "Mark":
    return PAD, COUNT - PAD, color, beat


def chase(tile: int, way: int, color: int) -> "list[Mark]":
    """Light that runs round a tile: clockwise if `way` is 1, else anticlockwise."""
    return [cell(c, color, CHASE + way * i % 4) for i, c in enumerate(grid.TILE_CELLS[tile])]


def stacks(held: "bytes | bytearray") -> "list[Mark]":
    """Each tube on its size's light, in its side's color."""
    return [
        size(number, tube & 3, SIDES[tube >> 2], STEADY)
        for number, stack in enumerate(held)
        for tube in tubes_in(stack)
    ]


def drawing(game: "Game") -> "list[Mark]":
    """In Any4 a cell's four lights are its piece's four traits, and the shelf lights the offer."""
    if isinstance(game, TubeGame):
        return stacks(game.cells)
    assert isinstance(game, Any4)
    found = [
        size(number, trait, SIDES[piece >> 3 - trait & 1], STEADY)
        for number, piece in enumerate(game.cells)
        if piece != EMPTY
        for trait in range(4)
    ]
    if game.offered is not None:
        found.append(slot(game.offered, DO, PULSE))
    return found


def frame(marks: "list[Mark]", number: int) -> "dict[int, int]":
    """Each lit light's color in this frame. Later marks cover earlier ones."""
    colors = {}
    for first, count, color, beat in marks:
        eighths = _BEATS[beat][number & 7]
        if eighths < 8:
            color = (color >> 3 & 0x1F1F1F) * eighths
        for light in range(first, first + count):
            colors[light] = color
    return colors
