import copy
import csv
from pathlib import Path

import pytest

from fourfold.resources import hardware
from kit import parts


def test_quantities_follow_from_the_design():
    counts = parts.counts(hardware())
    assert (counts["sensor"], counts["light"], counts["mux"], counts["tag"]) == (24, 64, 4, 16)
    assert [counts[f"magnet_{size}"] for size in ("2x2", "3x2", "5x2")] == [168 + 16, 28 + 2, 24]


def test_a_magnet_that_is_not_on_the_bill_is_noticed():
    changed = copy.deepcopy(hardware())
    changed["magnets"]["rings"]["TQF"]["height"] = 5.0
    with pytest.raises(ValueError, match="magnet_3x5"):
        parts.bill(changed)


def test_the_spreadsheet_buys_enough_of_everything_and_adds_up():
    rows = list(csv.DictReader(parts.spreadsheet(hardware()).splitlines()))
    assert all(int(row["To buy"]) >= int(row["Needed"]) > 0 for row in rows)
    spent = sum(float(row["Estimated USD"]) for row in rows)
    assert spent == pytest.approx(parts.total(hardware(), services=True))


def test_the_docs_give_todays_bill():
    page = Path(__file__).parents[2] / "docs/build/parts.md"
    assert parts.table(hardware()) in page.read_text(encoding="utf-8")
