from math import cos, radians

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold_board.sensing.calibration import HUB_UT, Calibration
from fourfold_board.sensing.tags import TagTable
from fourfold_board.setup import measuring
from fourfold_board.storage import journal
from fourfold_games.grid import TILE_CELLS

quick = settings(max_examples=40, derandomize=True, deadline=None)


def fields_at(degrees, phase=0, offset=0, gain=1.0):
    """Every tile at this angle, its magnet glued in at `phase`, and leaking into its cells."""
    x, y = (HUB_UT * cos(radians(degrees + phase - bearing)) for bearing in (0, 90))
    cells = [offset + 0.004 * leak for leak in (x, y, -x, -y)]
    return [round(ut) for ut in (*cells, x * gain + offset, y - offset)] * 4


@quick
@given(st.integers(0, 359), st.integers(-1000, 1000), st.floats(0.85, 1.15), st.integers(0, 3599))
def test_angles_count_from_the_first_detent_however_the_magnet_went_in(phase, offset, gain, tenths):
    detents = [fields_at(90 * quarters, phase, offset, gain) for quarters in range(4)]
    calibration = Calibration.unpack(measuring.measure(detents).pack())
    assert [calibration.angle(2, fields) for fields in detents] == [0, 900, 1800, 2700]
    fields = fields_at(tenths / 10, phase, offset, gain)
    assert abs((calibration.angle(2, fields) - tenths + 1800) % 3600 - 1800) <= 2  # tenths
    levels = [0] * 16
    calibration.cell_levels(fields, levels)
    assert max(map(abs, levels)) <= 4


def test_a_hub_with_no_magnet_or_a_sensor_at_a_rail_has_no_angle():
    for hub in ([0, 0], [300, -900], [-27500, 0]):
        assert Calibration().angle(0, [0, 0, 0, 0, *hub] * 4) == -1


def test_one_piece_reads_alike_on_every_cell_once_their_gains_are_measured():
    steps = [4000 + 50 * cell for cell in range(16)]
    detents = [fields_at(90 * quarters) for quarters in range(4)]
    fields, levels = list(detents[0]), [0] * 16
    for tile, cells in enumerate(TILE_CELLS):
        for place, cell in enumerate(cells):
            fields[6 * tile + place] += steps[cell]
    measuring.measure(detents, steps).cell_levels(fields, levels)
    assert levels == pytest.approx([4375] * 16, abs=3)


@pytest.mark.parametrize(
    ("turn", "steps", "cause"),
    [(0, None, "did not turn"), (-90, None, "clockwise"), (90, [0] + [4000] * 15, "unlike")],
)
def test_readings_that_no_working_board_gives_are_refused(turn, steps, cause):
    with pytest.raises(ValueError, match=cause):
        measuring.measure([fields_at(turn * quarters) for quarters in range(4)], steps)


@pytest.mark.parametrize("kind", [Calibration, TagTable])
def test_what_is_stored_fits_a_slot_and_a_newer_or_cut_one_is_refused(kind):
    packed = kind().pack()
    assert len(packed) <= journal.LONGEST
    with pytest.raises(ValueError, match="newer"):
        kind.unpack(b"\2" + packed[1:])
    for length in (0, 1, len(packed) - 1):
        with pytest.raises(ValueError, match="damaged"):
            kind.unpack(packed[:length])


@quick
@given(st.lists(st.binary(min_size=1, max_size=7), max_size=16, unique=True))
def test_a_table_of_tags_comes_back_as_it_was_stored(uids):
    table = TagTable()
    for piece, uid in enumerate(uids):
        table.enrol(piece, uid)
    table = TagTable.unpack(table.pack())
    assert [table.piece(uid) for uid in uids] == list(range(len(uids)))
    assert (table.complete, table.piece(b""), table.piece(bytes(8))) == (
        len(uids) == 16,
        None,
        None,
    )


def test_a_tag_serves_only_one_piece():
    table = TagTable()
    table.enrol(3, b"1234567")
    with pytest.raises(ValueError, match="another piece"):
        table.enrol(4, b"1234567")
