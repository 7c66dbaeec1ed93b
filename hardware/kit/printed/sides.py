"""The shelf, the offer pad, the control panel and the tray for the tubes.

Each is drawn about its own middle, the way round that it lies on the table.
"""

from build123d import Part, Pos, RectangleRounded, extrude

from fourfold_games.any4 import PIECES
from kit.dimensions import CARRIER, FITTINGS, MODULE, PITCH, PRINTED, Point
from kit.printed import pieces
from kit.printed.solids import PILOT, SCREW_HOLE, about, block, foot, lettering, rod
from kit.printed.turntable import DECK, KEY_HEIGHT, KEY_PLACES, TABLE, TUNNEL, key_pockets

WIDTH = 92.0
_HALF = WIDTH / 2
STRIP = FITTINGS["strip"]
_WINDOW = 6.0

SHELF_TOP = TABLE + 10.6
SLOT_FLOOR = SHELF_TOP - 1.0
SHELF_STRIP = TABLE + 5.4  # the floor of the strips' tunnels
_SLOT_X, _STRIP_X = 28.5, 6.5

_LID, _WALL, _POST = 2.0, 1.6, 11.0
BOX_TOP = TABLE + 33.0  # the panel's
LID_TOP = BOX_TOP + _LID
PAD_TOP = DECK  # level with the bases
PAD_UNDER = PAD_TOP - _LID
_BOX_FLOOR = TABLE + 1.2
LID_SCREWS = [(x * (_HALF - _POST / 2), y * (PITCH - _POST / 2)) for x in (-1, 1) for y in (-1, 1)]

PAD_MIDDLE = (-6.0, 0.0)
PAD_LIGHTS = [(28.0, (n - 1.5) * STRIP["pitch"]) for n in range(4)]
PAD_STRIP = PAD_UNDER - STRIP["height"] - 0.6
DISPLAY = (0.0, 42.0)
BUTTONS = {"<": (-31.5, -48.0), ">": (-10.5, -48.0), "OK": (10.5, -48.0), "Back": (31.5, -48.0)}
CARRIER_MIDDLE = (_HALF - _WALL - CARRIER["side"] / 2 - 0.4, 14.0)
CARRIER_SEAT = TABLE + KEY_HEIGHT + 2.6

TRAY_SOCKETS = [(24.6 * x, 24.6 * y) for x in (-1, 1) for y in (-1, 1)]


def shelf_slots(far: bool) -> list[tuple[str, Point, Point]]:
    """Each slot of one half of the shelf: its piece, its middle and its light.

    The chain runs away from the first player past the tall pieces, beside the board, and comes
    back past the short ones.
    """
    slots = []
    for index, name in enumerate(PIECES):
        side = 1 if index < 8 else -1
        y = side * (index % 8 - 3.5) * STRIP["pitch"]
        if (y > 0) == far:
            y += -PITCH if far else PITCH
            slots.append((name, (side * _SLOT_X, y), (side * _STRIP_X, y)))
    return slots


def _emblem(name: str) -> Part:
    """The sunken field in a slot, less what stands up in it: the piece's likeness.

    The likeness is the piece from above, solid if it is dark, and large if it is tall.
    """
    z = (SLOT_FLOOR - 0.6, SLOT_FLOOR)
    at, size = (0.0, 0.0), 16.0 if "T" in name else 10.4

    def outline(width: float) -> Part:
        if "Q" in name:
            return block(about(at[0], width), about(at[1], width), z)
        return rod(width, z, at)

    likeness = outline(size)
    if "L" in name:
        likeness -= outline(size - 2.4)
    if "H" in name:
        hole = rod(5.0, z, at)
        likeness = likeness - hole if "D" in name else likeness + (hole - rod(2.6, z, at))
    return rod(25.6, z) - likeness


def shelf(far: bool) -> Part:
    """Half of the shelf. Both strips slide into tunnels that run on through the other half."""
    end = 1 if far else -1
    strip_z = (SHELF_STRIP, SHELF_STRIP + STRIP["height"] + 0.8)
    bay = (
        end * (4 * STRIP["pitch"] - PITCH),
        end * (PITCH - 4),
    )  # where the strips' ends are wired
    way = (TABLE, TABLE + 4.4)
    cuts = key_pockets(Pos(_HALF, 0))
    cuts.append(block(about(0, 2 * _STRIP_X + STRIP["width"] + 1), bay, (TABLE, strip_z[1])))
    cuts += [foot(at) for at in LID_SCREWS]
    if not far:
        cuts += [block(about(0, 12), (6, bay[0]), way), block((0, _HALF), about(0, 12), way)]
    for x in (-_STRIP_X, _STRIP_X):
        cuts.append(block(about(x, STRIP["width"] + 1), (-end * PITCH, bay[0]), strip_z))
    for name, middle, light in shelf_slots(far):
        cuts.append(rod(PRINTED["any4"]["foot"] + 1, (SLOT_FLOOR, SHELF_TOP), middle))
        cuts += [Pos(*middle) * _emblem(name), rod(_WINDOW, (strip_z[1], SHELF_TOP), light)]
    return block(about(0, WIDTH), about(0, MODULE), (TABLE, SHELF_TOP)) - cuts


def _box(z: tuple[float, float], inside: list[Part], cuts: list[Part]) -> Part:
    """A box that is open from `z[0]` to its top, and is keyed to the base on its left."""
    body = block(about(0, WIDTH), about(0, MODULE), (TABLE, z[1]))
    body -= block(about(0, WIDTH - 2 * _WALL), about(0, MODULE - 2 * _WALL), z)
    over_keys = (TABLE, TABLE + KEY_HEIGHT + 1.6)
    body += [block((-_HALF, 12 - _HALF), about(y, 19), over_keys) for y in KEY_PLACES]
    body += [block(about(x, _POST), about(y, _POST), (TABLE, z[1])) for x, y in LID_SCREWS] + inside
    pilots = [rod(PILOT, (z[1] - 6, z[1]), at) for at in LID_SCREWS]
    return body - [*pilots, *map(foot, LID_SCREWS), *key_pockets(Pos(-_HALF, 0)), *cuts]


def _lid(under: float, cradled: list[float], at: Point, cuts: list[Part]) -> Part:
    """With four corners that hang from it and place a module, whose sides stay free for wires."""
    z, hanging = (under, under + _LID), (under - 4, under)
    (x, y), (wide, long) = at, (side + 0.6 for side in cradled)
    cradle = block(about(x, wide + 3.2), about(y, long + 3.2), hanging) - [
        block(about(x, wide), about(y, long), hanging),
        block(about(x, wide - 8), about(y, 2 * long), hanging),
        block(about(x, 2 * wide), about(y, long - 8), hanging),
    ]
    plate = block(about(0, WIDTH), about(0, MODULE), z) + cradle
    return plate - [*(rod(SCREW_HOLE, z, at) for at in LID_SCREWS), *cuts]


def _hatch(end: int) -> Part:
    """Where the pad's box and the panel's meet, so that the reader's wires stay short."""
    wall = (end * (PITCH - _WALL), end * PITCH)
    return block(about(-18, TUNNEL[0]), wall, (_BOX_FLOOR, _BOX_FLOOR + TUNNEL[1]))


def pad_box() -> Part:
    ledge = block(about(PAD_LIGHTS[0][0], STRIP["width"]), about(0, MODULE), (TABLE, PAD_STRIP))
    return _box((TABLE, PAD_UNDER), [ledge], [_hatch(-1)])


def pad_lid() -> Part:
    wide, engraved = PRINTED["any4"]["foot"], (PAD_TOP - 0.4, PAD_TOP)
    ring = rod(wide + 6, engraved, PAD_MIDDLE) - rod(wide + 3, engraved, PAD_MIDDLE)
    windows = [rod(_WINDOW, (PAD_UNDER, PAD_TOP), at) for at in PAD_LIGHTS]
    word = lettering("PAD", 14, engraved, (PAD_MIDDLE[0], -32))
    return _lid(PAD_UNDER, FITTINGS["reader"], PAD_MIDDLE, [ring, word, *windows])


def panel_box() -> Part:
    holes = [(CARRIER_MIDDLE[0] + x, CARRIER_MIDDLE[1] + y) for x, y in CARRIER["mounts"]]
    bosses = [rod(5.0, (_BOX_FLOOR, CARRIER_SEAT), at) for at in holes]
    pilots = [rod(PILOT, (CARRIER_SEAT - 5, CARRIER_SEAT), at) for at in holes]
    socket = CARRIER_SEAT + 1.6 + CARRIER["usb_height"]
    usb = block((_HALF - _WALL, _HALF), about(CARRIER_MIDDLE[1], 14), about(socket, 10))
    tunnel = block((-_HALF, 8 - _HALF), about(0, TUNNEL[0]), (TABLE, TABLE + TUNNEL[1]))
    return _box((_BOX_FLOOR, BOX_TOP), bosses, [*pilots, usb, tunnel, _hatch(1)])


def panel_lid(display: str = "display") -> Part:
    z = (BOX_TOP, LID_TOP)
    wide, tall = FITTINGS[display]["window"]
    cuts = [block(about(DISPLAY[0], wide), about(DISPLAY[1] + 1.5, tall), z)]  # the glass sits high
    for label, (x, y) in BUTTONS.items():
        cuts.append(rod(FITTINGS["button_hole"] + 0.3, z, (x, y)))
        cuts.append(lettering(label, 7.5, (LID_TOP - 0.4, LID_TOP), (x, y + 13)))
    cuts += [rod(2.5, z, (x, 0)) for x in (-6, 0, 6)]  # to let the piezo be heard
    return _lid(BOX_TOP, FITTINGS[display]["board"], DISPLAY, cuts)


def tray() -> Part:
    """Holds one player's sixteen tubes, as four nested stacks."""
    low, top = -2.0, PRINTED["tile"]["top"]
    plate = Pos(0, 0, low) * extrude(RectangleRounded(102, 102, 26), top - low)
    return plate - [Pos(*at) * pieces.socket(top) for at in TRAY_SOCKETS]
