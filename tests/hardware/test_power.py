import copy
from pathlib import Path

import pytest

from fourfold.resources import hardware
from kit import power

LIMITS = hardware()["power"]


@pytest.mark.parametrize(("case", "older"), [(power.MOST, False), (power.TYPICAL, True)])
def test_the_board_with_its_lights_at_their_cap_stays_within_usb(case, older):
    assert power.budget(hardware(), case, older).lit_ma <= LIMITS["usb_ma"]


def test_even_the_hungriest_sensors_stay_within_both_regulators():
    most = power.budget(hardware(), power.MOST, True)
    assert most.regulator_ma <= LIMITS["regulator_ma"]
    assert 240 <= most.quiet_ma <= LIMITS["quiet_ma"]


def test_the_picos_regulator_passes_on_power_and_the_quiet_one_current():
    changed = copy.deepcopy(hardware())
    changed["power"] |= {"usb_volts": [7.0], "diode_volts": 0.4, "efficiency": [0.8]}
    changed["power"]["loads"] = [
        {"rail": "3V3", "count": "sensor", "ma": [2]},
        {"rail": "VBUS", "ma": [7]},
        {"rail": "quiet", "ma": [5]},
    ]
    budget = power.budget(changed, power.TYPICAL)
    assert (budget.regulator_ma, budget.dark_ma) == pytest.approx((48, 42))


def test_the_docs_give_todays_budget():
    page = Path(__file__).parents[2] / "docs/build/circuit.md"
    assert power.tables(hardware()) in page.read_text(encoding="utf-8")
