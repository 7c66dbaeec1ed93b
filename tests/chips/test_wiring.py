from fourfold.resources import hardware
from fourfold.virtual.chips.field import hub_field
from fourfold_board import pins
from fourfold_board.pins import RAIL_UT
from fourfold_board.sensing.calibration import HUB_UT


def test_every_pin_is_the_hardware_files():
    wanted = dict(hardware()["pins"])
    assert dict(pins.BUTTONS) == wanted.pop("buttons")
    for name, wires in wanted.items():
        assert getattr(pins, name.upper()) == (wires if isinstance(wires, str) else tuple(wires))


def test_the_bus_and_the_channels_are_the_hardware_files():
    bus, quadrant = hardware()["i2c"], hardware()["quadrant"]
    assert bus["frequency"] == pins.I2C_FREQUENCY
    assert (bus["display"], bus["memory"]) == (pins.DISPLAY_ADDRESS, pins.MEMORY_ADDRESS)
    assert quadrant["cell_channels"] == list(range(pins.HUB_CHANNEL))
    assert quadrant["hub_channels"] == list(range(pins.HUB_CHANNEL, pins.CHANNELS))


def test_the_chain_and_its_cap_are_the_hardware_files():
    chain = hardware()["lights"]
    assert (chain["cap_ma"], chain["channel_ma"]) == (pins.CAP_MA, pins.CHANNEL_MA)
    assert 16 * chain["per_cell"] == pins.SHELF_LIGHT
    assert chain["shelf"] == pins.PAD_LIGHT - pins.SHELF_LIGHT
    assert chain["pad"] == pins.LIGHT_COUNT - pins.PAD_LIGHT


def test_the_sensors_scale_is_the_hardware_files():
    sensor = hardware()["sensor"]
    assert 1000 * sensor["supply_mv"] / sensor["mv_per_mt"] == pins.SPAN_UT
    assert 1000 * sensor["range_mt"] < RAIL_UT < pins.SPAN_UT / 2
    assert abs(hub_field(0, 0) / HUB_UT - 1) < 0.05
