import pytest

from fourfold.virtual import provision
from fourfold_board.sensing.levels import Levels
from fourfold_board.setup import kit
from tests.setup.stored import give_magnets, levels_in, memory_with, tags_in


@pytest.fixture
def enrolling(build):
    """Gives a builder who is asked for the next piece, on a board that has so many."""

    def enrolling(count, memory=None):
        builder = build(memory=memory or memory_with(count))
        builder.hands.menu("Set up", "Enrol the pieces")
        builder.until(r"Enrol \d+ of 16")
        return builder

    return enrolling


def known(builder, names):
    """What the board takes each of these pieces for."""
    found = []
    for name in names:
        builder.board.world.pad[:] = [name]
        builder.do("wait 500")
        found.append(builder.board.state()["pad"])
    builder.do("lift", "wait 400")
    return found


def test_any_tags_will_do_and_each_is_known_with_its_level_after_a_restart(enrolling):
    builder = enrolling(13)
    builder.board.world.tags.update(SDRF=b"\x01\x02\x03\x04", SDQH=bytes(7), SDQF=b"\xff" * 7)
    builder.until("Your turn")
    builder.hands.do("powercut")
    assert known(builder, ["SDRF", "SDQH", "SDQF", "TLRH"]) == ["SDRF", "SDQH", "SDQF", "TLRH"]
    assert levels_in(builder.board).pieces == pytest.approx(kit.PIECE_UT, rel=0.05)


def test_a_used_tag_two_tags_and_a_dead_reader_are_named_and_enrolment_goes_on(enrolling):
    builder = enrolling(2)
    builder.do("pad TLRH", "wait 1000")
    assert "3 of 16: TLQH That tag is already in the tall light round hollow" in builder.read()
    builder.do("pad TLQH TLQF", "wait 1500")
    assert builder.read().startswith("Enrol 3 of 16: TLQH Two tags")
    builder.do("lift")
    builder.board.faults.pad = "absent"
    builder.answers["pad"] = []
    builder.until("reader does not answer")
    builder.board.faults.pad, builder.answers = None, {}
    assert builder.until("Enrol 4 of 16")


def test_a_tag_is_kept_only_with_the_level_of_its_own_piece_and_shape(enrolling):
    builder = enrolling(14)
    before = bytes(builder.board.memory)
    for tagged, weighed, said in [
        ("SDQH", "SDQF", "the tag is still on the pad"),
        ("SDQF", "SDQF", "short dark square hollow piece gives"),
    ]:
        builder.answers = {"Put the": [f"pad {tagged}"], "Move that": [f"put {weighed} d1"]}
        assert said in builder.until("OK: go on")
        builder.board.world.pad.clear()
        builder.until("Put the")
    builder.answers = {}
    assert builder.board.memory == before
    builder.until("Enrol 16 of 16")
    assert tags_in(builder.board).piece(builder.board.world.tags["SDQH"]) == 14


def test_a_wrong_first_piece_is_asked_for_again_once_others_show_it_up(enrolling):
    builder = enrolling(0)
    builder.do("pad SLRH")
    builder.answers = {"Put the tall light round hollow": []}
    assert "tall light round hollow piece gives" in builder.until("OK: go on")
    builder.until("Enrol 3 of 16: TLRH")
    assert tags_in(builder.board).piece(builder.board.world.tags["SLRH"]) is None
    assert levels_in(builder.board).pieces[0] == 0


def test_left_takes_back_the_last_piece(enrolling):
    builder = enrolling(15)
    builder.do("press left", "wait 500")
    assert builder.read().startswith("Enrol 15 of 16")
    assert (tags_in(builder.board).missing(), levels_in(builder.board).pieces[14]) == ([14, 15], 0)


def test_a_piece_is_weighed_on_an_empty_cell_of_a_seated_tile(build):
    builder = build(memory=memory_with(15))
    builder.hands.menu("Set up", "Enrol the pieces")
    builder.do("put K1 d1")
    builder.board.world.angles[2] = 3.2
    builder.until("Seat tile C")
    builder.board.world.angles[2] = 0
    assert "to c1" in builder.until("Move that piece")


def test_a_set_of_one_strength_is_enrolled_as_alike(enrolling, monkeypatch):
    give_magnets(monkeypatch, {"SDQF": 4431})
    builder = enrolling(15, memory_with(15, Levels(pieces=[4431] * 15 + [0])))
    builder.until("Your turn")
    assert builder.said(r"All the (\w+) pieces are alike") == ["light", "dark"]


def test_tags_that_an_earlier_release_began_to_enrol_get_their_levels(enrolling):
    builder = enrolling(5, memory_with(5, Levels()))
    builder.until("Enrol 2 of 16")
    assert tags_in(builder.board).missing() == list(range(5, 16))
    assert levels_in(builder.board).pieces[0] == pytest.approx(kit.PIECE_UT[0], rel=0.05)


def test_a_board_with_no_calibration_enrols_only_the_tags(build):
    builder = build(memory=provision.image({}))
    builder.until("Calibrate")
    builder.do("press back")
    builder.until("Enrol 3 of 16")
    assert len(tags_in(builder.board).missing()) == 14
    assert not builder.said("Move that piece") and not any(levels_in(builder.board).pieces)


def test_a_lost_tag_is_replaced_with_no_weighing_and_the_others_stay(build):
    builder = build()
    tags, levels = builder.board.world.tags, levels_in(builder.board).pack()
    tags["unknown"], tags["TLQH"] = tags["TLQH"], b"\x04newtag"
    builder.hands.menu("Set up", "Replace a tag")
    builder.do("wait 300", "press right", "press right", "press ok")
    builder.until("Your turn")
    builder.hands.do("powercut")
    assert known(builder, ["TLQH", "unknown", "TLRH"]) == ["TLQH", "?", "TLRH"]
    assert levels_in(builder.board).pack() == levels and not builder.said("Move that piece")


def test_enrolling_afresh_keeps_the_old_set_until_the_first_new_piece_is_whole(enrolling):
    builder = enrolling(16)
    builder.until("Move that piece")
    assert tags_in(builder.board).complete and all(levels_in(builder.board).pieces)
    builder.do("press back", "lift", "wait 500")
    assert known(builder, ["SDQF"]) == ["SDQF"]
    builder.hands.menu("Set up", "Enrol the pieces")
    builder.until("Enrol 2 of 16")
    assert len(tags_in(builder.board).missing()) == levels_in(builder.board).pieces.count(0) == 15


def test_a_power_cut_at_any_byte_loses_at_most_the_piece_in_hand(enrolling, soak):
    def enrol_one(cut):
        builder = enrolling(2)
        builder.until("Move that piece")
        written, builder.board.faults.cut_after_bytes = builder.board.memory_writes, cut
        builder.do("put TLQH d1", "wait 1800")
        return builder, builder.board.memory_writes - written

    builder, length = enrol_one(None)
    assert tags_in(builder.board).missing()[0] == 3
    for cut in range(length) if soak else (20, length // 2, length - 1):
        builder, _ = enrol_one(cut)
        assert builder.board.power_cuts == 1
        assert tags_in(builder.board).missing() == list(range(2, 16))
        assert all(levels_in(builder.board).pieces[:2])
    builder.do("take d1")
    builder.hands.menu("Set up", "Enrol the pieces")
    assert "3 of 16: TLQH" in builder.until(r"Enrol \d+ of 16")
