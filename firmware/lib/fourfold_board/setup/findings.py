"""Names the faulty part, and its wires, from what a survey has read."""

from math import sqrt

from fourfold_board.pins import (
    CHANNELS,
    HUB_CHANNEL,
    MUX_ENABLE,
    MUX_OUT,
    MUX_SELECT,
    RAIL_UT,
    SENSORS,
)
from fourfold_board.sensing.calibration import HUB_UT
from fourfold_board.setup.parts import sensor_fault, sensor_name, sensor_place
from fourfold_games.grid import TILE_CELLS, TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Fields = Sequence[int]

NOISE_UT = 85  # the most that play can average away; 22 is expected
_ODD_NOISE_UT = 40  # one sensor may have this much, or twice what most of them have
SEATING = 30  # tenths of a degree
EMPTY_UT = 2200  # twice what an empty cell's offset and the Earth's field can make
SHIFT_UT = 50  # the most that the lights may move a reading
_ROUND_UT = 150  # more than a hub's magnet changes its cells' readings in a turn
_GAIN = 4  # a cell may differ from the usual by one part in so many
_FELT_UT = HUB_UT // 4


def noise_limit(noise: "Fields") -> int:
    """The noise past which a sensor is faulty, given that of all that answer."""
    return min(NOISE_UT, max(_ODD_NOISE_UT, 2 * sorted(noise)[len(noise) // 2])) if noise else 0


def of_idle(empty: "Fields", noise: "Fields", tiles: str = TILES) -> "list[str]":
    """What is wrong with the readings of an empty board, under these tiles."""
    found = []
    sensors = [s for s in range(SENSORS) if TILES[s // CHANNELS] in tiles]
    dead = [s for s in sensors if abs(empty[s]) >= RAIL_UT]
    for tile in range(4):
        here = [s for s in dead if s // CHANNELS == tile]
        if len(here) == CHANNELS:
            found.append(sensor_fault(63 << CHANNELS * tile))
        else:
            found += [sensor_fault(1 << sensor) for sensor in here]
    if len(dead) == SENSORS:
        return [sensor_fault((1 << SENSORS) - 1)]
    limit = noise_limit([noise[s] for s in sensors if s not in dead])
    noisy = [s for s in sensors if noise[s] > limit and s not in dead]
    if len(noisy) > CHANNELS:
        most = max([noise[sensor] for sensor in noisy])
        found.append(
            f"{len(noisy)} sensors are noisy, up to {most} uT. Check their ground, and the "
            + f"wire to {MUX_OUT}."
        )
    else:
        found += [f"Sensor {sensor_place(s)} is noisy: {noise[s]} uT." for s in noisy]
    for sensor in sensors:
        if sensor % CHANNELS < HUB_CHANNEL and EMPTY_UT < abs(empty[sensor]) < RAIL_UT:
            found.append(
                f"Sensor {sensor_place(sensor)} reads {empty[sensor]} uT when empty: a piece or "
                + "magnet is near, or it is swapped with a hub's."
            )
    return found


def hub_move(tile: int, before: "Fields", after: "Fields") -> int:
    """How far a hub's pair of readings has moved, in µT."""
    x = CHANNELS * tile + HUB_CHANNEL
    across, along = float(after[x] - before[x]), float(after[x + 1] - before[x + 1])
    return round(sqrt(across * across + along * along))


def of_still_hub(tile: int, stops: "Sequence[Fields]", tiles: str = TILES) -> str:
    """Why a tile that was turned did not seem to turn."""
    for other in range(4):
        if (
            other != tile
            and TILES[other] in tiles
            and hub_move(other, stops[-2], stops[-1]) > _FELT_UT
        ):
            return _swapped_boards(tile, other)
    x = CHANNELS * tile + HUB_CHANNEL
    still = [s for s in (x, x + 1) if _spread(stops, s) < _FELT_UT]
    if len(still) == 1:
        return _unfeeling(still[0], "its tile turn")
    how = "is missing, or lies on its side" if still else "is weak, or too high"
    return f"The hub magnet of tile {TILES[tile]} {how}."


def of_turn(tile: int, stops: "Sequence[Fields]") -> "tuple[int, int, str | None]":
    """From the five stops of a full turn: the hub's field, the detent's seating, and any fault."""
    name, first = TILES[tile], CHANNELS * tile
    x = first + HUB_CHANNEL
    field = (hub_move(tile, stops[0], stops[2]) + hub_move(tile, stops[1], stops[3])) // 4
    seating = hub_move(tile, stops[0], stops[4]) * 573 // max(field, 1)
    xs, ys = [[stop[s] for stop in stops] for s in (x, x + 1)]
    turning = (xs[0] - xs[2]) * (ys[1] - ys[3]) - (xs[1] - xs[3]) * (ys[0] - ys[2])
    skew = max([abs(axis[0] + axis[2] - axis[1] - axis[3]) for axis in (xs, ys)])
    still = [s for s in (x, x + 1) if _spread(stops, s) < _FELT_UT]
    fault = None
    if still:
        fault = _unfeeling(still[0], "its tile turn")
    elif seating > SEATING or skew > field // 4:
        fault = f"Tile {name} does not stop in four even detents. Check its detents and bearing."
    elif turning < 0:
        fault = (
            f"Tile {name} reads as turning anticlockwise. On board {name}, channels "
            + f"{HUB_CHANNEL} and {HUB_CHANNEL + 1} are swapped or one sensor is reversed."
        )
    elif max([_spread(stops, s) for s in range(first, x)]) > _ROUND_UT:
        fault = f"A piece, a magnet or steel goes round with tile {name}."
    return field, seating, fault


def of_cells(answers: "dict[int, int]", steps: "Fields") -> "list[str]":
    """What is wrong, given which sensor answered for which, and each cell's step."""
    felt = sorted([step for step in steps if step])
    if not felt:
        return ["No cell felt the piece. Are its magnets in?"] if answers else []
    usual = felt[len(felt) // 2]
    strays = {asked: got for asked, got in answers.items() if got not in (asked, -1)}
    found = _of_strays(strays)
    for asked in sorted(answers):
        step = steps[TILE_CELLS[asked // CHANNELS][asked % CHANNELS]]
        if not step:
            found.append(_unfeeling(asked, "a piece"))
        elif (step < 0) != (usual < 0):
            found.append(f"Sensor {sensor_place(answers[asked])} is reversed.")
        elif abs(step - usual) > abs(usual) // _GAIN:
            found.append(
                f"Sensor {sensor_place(answers[asked])} gives {step} uT where the others give "
                + f"{usual}. Check its height and its part number."
            )
    return found


def of_piece(steps: "Fields") -> "list[str]":
    """What is wrong with the piece that was carried round. It spoils no calibration."""
    if sum(steps) < 0:
        return ["The piece read as dark or red. If it is not, its magnets are reversed."]
    return []


def _of_strays(strays: "dict[int, int]") -> "list[str]":
    boards = {(asked // CHANNELS, got // CHANNELS) for asked, got in strays.items()}
    shifts = {(asked % CHANNELS, got % CHANNELS) for asked, got in strays.items()}
    if len(boards) == 4 and len(strays) == 4 * len(shifts) and all(a == b for a, b in boards):
        return ["The select wires are out of order. Check " + ", ".join(MUX_SELECT) + "."]
    found = []
    for asked in sorted(strays):
        got = strays[asked]
        if asked % CHANNELS == got % CHANNELS:
            fault = _swapped_boards(asked // CHANNELS, got // CHANNELS)
        elif strays.get(got) == asked:
            one, other = sorted((asked, got))
            fault = f"Sensors {sensor_place(one)} and {sensor_place(other)} are swapped."
        else:
            fault = f"A piece on {sensor_name(asked)} is felt by sensor {sensor_place(got)}."
        if fault not in found:
            found.append(fault)
    return found


def _swapped_boards(tile: int, other: int) -> str:
    one, two = sorted((tile, other))
    return (
        f"Boards {TILES[one]} and {TILES[two]} are swapped. Check the enables on "
        + f"{MUX_ENABLE[one]} and {MUX_ENABLE[two]}."
    )


def _unfeeling(sensor: int, what: str) -> str:
    return f"Sensor {sensor_place(sensor)} does not feel {what}."


def _spread(stops: "Sequence[Fields]", sensor: int) -> int:
    readings = [stop[sensor] for stop in stops]
    return max(readings) - min(readings)
