"""Each chip by itself, through the pins."""

from random import Random

import pytest

from fourfold.virtual.world import Piece
from fourfold_board import pins
from fourfold_board.setup import kit

PAD = "[list(chips.pad.uid or ()), chips.pad.crowded, chips.pad.fault]"
SCAN = "chips.hall.scan() or chips.hall.fields"


def test_a_piece_shows_at_its_own_sensor_and_no_other(rig):
    empty = rig(SCAN)
    for tile in range(4):
        for socket in range(4):
            rig.world.pieces[:] = [Piece("TLRH", tile, socket)]
            change = [now - then for now, then in zip(rig(SCAN), empty, strict=True)]
            assert change.pop(6 * tile + socket) == pytest.approx(kit.PIECE_UT[0], rel=0.1)
            assert max(map(abs, change)) < kit.TUBE_UT[0] / 2


def test_a_dead_sensor_is_marked_until_it_is_mended(rig):
    dead = "chips.hall.scan() or chips.hall.dead"
    rig.faults.dead_sensors.add(7)
    assert rig(dead) == 1 << 7
    rig.faults.dead_sensors.clear()
    assert rig(dead) == 0


@pytest.mark.parametrize("halts", [True, False])
def test_a_resting_tag_never_flickers_and_a_lifted_one_goes(rig, halts):
    rig.faults.pad_halts = halts
    rig.world.pad[:] = ["SDQF"]
    rig.run(1200)
    assert all(rig(PAD) == [list(rig.world.tags["SDQF"]), False, None] for _ in range(60))
    rig.world.pad.clear()
    rig.run(300)
    assert rig(PAD) == [[], False, None]


@pytest.mark.parametrize("halts", [True, False])
@pytest.mark.parametrize("delay", range(0, 140, 35))
def test_two_tags_are_a_crowd_whenever_the_second_comes(rig, delay, halts):
    rig.faults.pad_halts = halts
    rig.world.pad[:] = ["TLRH"]
    rig.run(1200 + delay)
    rig.world.pad.append("SDQF")
    rig.run(400)
    assert all(rig(PAD)[1] for _ in range(30))
    rig.world.pad.remove("TLRH")
    rig.run(600)
    assert rig(PAD) == [list(rig.world.tags["SDQF"]), False, None]


@pytest.mark.parametrize("from_start", [False, True])
@pytest.mark.parametrize(
    ("fault", "said"),
    [("absent", "does not answer"), ("hung", "does not answer"), ("garbled", "bad frames")],
)
def test_a_broken_reader_is_named_holds_nothing_up_and_comes_back(rig, fault, said, from_start):
    rig.world.pad[:] = ["TLRH"]
    if not from_start:
        rig.run(1200)
    rig.faults.pad = fault
    rig.run(2500)
    uid, _, words = rig(PAD)
    assert not uid and said in words and pins.SPI_MISO in words
    rig.faults.pad = None
    rig.run(1200)
    assert rig(PAD) == [list(rig.world.tags["TLRH"]), False, None]
    assert rig("longest") <= 7


def test_a_reader_that_hangs_once_is_reset_without_losing_its_tag(rig):
    rig.world.pad[:] = ["TLRH"]
    rig.run(1200)
    rig.faults.pad = "hung"
    rig.run(80)
    rig.faults.pad = None
    polls = rig("chips.pad.polls")
    assert all(rig(PAD) == [list(rig.world.tags["TLRH"]), False, None] for _ in range(100))
    assert rig("chips.pad.polls") > polls


def test_a_reader_that_cannot_bear_an_ack_is_started_without_one(rig):
    rig.faults.pad = "hung"
    rig.run(100)
    rig.faults.pad = "touchy"
    rig.world.pad[:] = ["TLRH"]
    rig.run(1500)
    assert rig(PAD) == [list(rig.world.tags["TLRH"]), False, None]


def test_the_lights_never_draw_more_than_the_cap_and_only_those_asked_for_are_lit(rig):
    dice = Random(1)
    for count in (84, 1, 30, 0, 84, 12):
        colors = {
            light: dice.randrange(1 << 24) | 0xF00000 for light in dice.sample(range(84), count)
        }
        assert (
            bytes(rig(f"chips.strip.show({colors}, 100) or list(chips.strip.rgb)"))
            == rig.board.lights
        )
        assert sum(rig.board.lights) / 255 * pins.CHANNEL_MA <= pins.CAP_MA
        assert {at // 3 for at, level in enumerate(rig.board.lights) if level} == set(colors)


def test_brightness_scales_a_color_and_a_light_past_the_chain_is_ignored(rig):
    rig("chips.strip.show({1: 0xC86414, 84: 1, -1: 0xFFFFFF}, 50)")
    assert rig.board.lights == bytes([0, 0, 0, 100, 50, 10]).ljust(252, b"\0")


def test_each_bouncing_press_counts_once_even_two_at_a_time(rig):
    rig.run(1000)
    pressed = []
    for names in [["left"], ["ok"], ["ok"], ["right", "back"]] * 10:
        rig.world.buttons.update(names)
        rig.run(61)
        rig.world.buttons.clear()
        rig.run(53)
        pressed += names
    assert sorted(rig("presses")) == sorted(pressed)


def test_presses_in_a_long_pass_count_in_order_but_an_ok_goes_stale(rig):
    def in_a_pass(ms, *names):
        rig("presses.clear()")
        rig.port.write(f"time.sleep({ms / 1000})\n".encode())
        for name in names:
            rig.run(40)
            rig.world.buttons.add(name)
            rig.run(40)
            rig.world.buttons.clear()
        rig.run(ms)
        return rig("presses")

    rig.run(1000)
    assert in_a_pass(400, "right", "right", "left", "ok") == ["right", "right", "left", "ok"]
    assert in_a_pass(2000, "right", "ok", "back") == ["right", "back"]


def test_a_button_stuck_from_the_start_is_no_press_and_is_named(rig):
    rig.faults.stuck_buttons.add("ok")
    rig.run(1000)
    rig.board.skip(30_000)
    rig.run(50)
    assert rig("[presses, chips.buttons.fault]") == [[], "The ok button (GP2) is stuck."]
    rig.faults.stuck_buttons.clear()
    rig.run(50)
    assert rig("chips.buttons.fault") is None


def test_notes_play_in_turn_and_end_in_silence(rig):
    rig("chips.piezo.play(((440, 100), (0, 100), (880, 100)))")
    tones = []
    for _ in range(4):
        rig.run(55)
        tones.append(rig.board.tone)
        rig.run(50)
    assert tones == [440, 0, 880, 0]


def test_a_dead_memory_raises_and_works_again_when_it_is_back(rig):
    assert rig("tried(chips.memory.write, 32000, bytes(range(256)) * 2)") == []
    assert rig.board.memory[32000:32512] == bytes(range(256)) * 2
    rig.faults.dead_memory = True
    for call in ("read, 0, 1", "write, 0, b'x'"):
        assert "SDA on GP4" in rig(f"tried(chips.memory.{call})")
    rig.faults.dead_memory = False
    assert rig("tried(chips.memory.read, 32000, 512)") == list(range(256)) * 2
    assert rig("chips.memory.fault") is None


def test_a_bus_with_no_pull_ups_is_opened_once_a_module_brings_them(rig):
    rig.faults.dead_memory = rig.faults.dead_display = True
    assert "does not answer" in rig("tried(chips.memory.read, 0, 1)")
    assert len(rig("chips.faults()")) == 2
    rig.faults.dead_memory = rig.faults.dead_display = False
    rig.run(600)
    assert rig("[tried(chips.memory.read, 0, 1), chips.faults()]") == [[0], []]


def test_both_chips_come_back_after_a_jammed_bus_was_let_go(rig):
    rig("tried(chips.memory.write, 0, b'a')")
    rig("chips.memory._bus.failed(OSError(116))")
    assert "does not answer" in rig("tried(chips.memory.read, 0, 1)")
    rig.run(1200)
    assert rig("[tried(chips.memory.read, 0, 1), chips.faults()]") == [[97], []]


def test_the_port_takes_what_fits_and_never_waits_for_a_deaf_host(rig):
    rig("0")
    rig.faults.deaf_host = True
    first, second = rig("[chips.port.write(bytes(5000)) for _ in range(2)]")
    assert 0 < first < 5000 and second == 0
