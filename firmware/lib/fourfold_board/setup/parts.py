"""Names the sensors and their wires, for whoever must find one on the bench."""

from fourfold_board.pins import CHANNELS, HUB_CHANNEL, MUX_ENABLE, MUX_OUT, SENSORS
from fourfold_games.grid import CELLS, TILE_CELLS, TILES


def sensor_name(sensor: int) -> str:
    """Such as `b4`, or `hub A1`."""
    tile, channel = divmod(sensor, CHANNELS)
    if channel < HUB_CHANNEL:
        return CELLS[TILE_CELLS[tile][channel]]
    return "hub " + TILES[tile] + str(channel - HUB_CHANNEL + 1)


def sensor_place(sensor: int) -> str:
    """Such as `b4 (board A, channel 1, enable GP9)`."""
    tile, channel = divmod(sensor, CHANNELS)
    wires = f"board {TILES[tile]}, channel {channel}, enable {MUX_ENABLE[tile]}"
    return sensor_name(sensor) + " (" + wires + ")"


def sensor_fault(dead: int) -> str:
    """What to check, given a bit for each sensor that gives no reading."""
    if dead == (1 << SENSORS) - 1:
        return "No sensor answers. Check their power, and their output on " + MUX_OUT + "."
    for tile in range(4):
        if dead >> CHANNELS * tile & 63 == 63:
            return f"Board {TILES[tile]} is dead. Check its cable, and enable {MUX_ENABLE[tile]}."
    sensors = [sensor for sensor in range(SENSORS) if dead >> sensor & 1]
    more = f", and {len(sensors) - 1} more" if len(sensors) > 1 else ""
    return "Sensor " + sensor_place(sensors[0]) + " is dead" + more + "."
