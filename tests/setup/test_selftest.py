import pytest

from fourfold_board import pins
from fourfold_board.sensing.levels import Levels
from fourfold_board.setup import kit
from fourfold_board.storage import journal
from tests.setup.stored import memory_with


def start(build, **keys):
    builder = build(host=True, **keys)
    builder.hands.menu("Set up", "Self-test")
    builder.until("Checking")
    return builder


def report(builder):
    builder.until("OK: done")
    (body,) = builder.reports
    assert all(fault[:60] in " ".join(builder.seen) for fault in body["faults"])
    return body


def test_a_sound_board_passes_and_reports_the_figures_that_the_design_calculated(build):
    builder = start(build, rough=True, seed=3)
    builder.board.longest_pass_ms = 0
    for color in range(3):
        builder.until(f"lights {('red', 'green', 'blue')[color]}")
        lights = builder.board.lights
        assert all(lights[color::3]) and sum(lights) == sum(lights[color::3])
        assert sum(lights) / 255 * pins.CHANNEL_MA <= pins.CAP_MA
    body = report(builder)
    assert (body["faults"], body["finished"]) == ([], True)
    assert body["noise"] == pytest.approx([11] * 24, abs=4)
    assert body["steps"] == pytest.approx([max(kit.PIECE_UT)] * 16, rel=0.25)
    assert body["tubes"] == pytest.approx(kit.TUBE_UT, rel=0.2)
    assert builder.board.memory[-1] and journal.SLOTS * journal.SLOT < journal.SIZE
    assert body["slower"] == pytest.approx(150, rel=0.25)
    assert builder.board.longest_pass_ms <= 25


def test_each_faulty_part_is_named_with_its_pin(build):
    unlike_size_3 = Levels([550, 600, 1050, 1150, 1200, 1300, 5100, 5400], kit.PIECE_UT)
    builder = start(build, memory=memory_with(levels=unlike_size_3))
    faults = builder.board.faults
    faults.pad, faults.dead_memory = "absent", True
    faults.dead_sensors.add(20)
    faults.reversed_sensors.add(8)
    faults.swapped_sensors.add((1, 2))
    faults.missing_magnets.add("C")
    faults.reversed_magnets.add("K2")
    builder.answers = {
        "notes": ["press right", "press ok"],
        "lights green": ["press right", "press ok"],
        "First wrong": ["press right", "press ok"],
        "Which light": ["press left", "press ok"],
    }
    wanted = [
        "The pad's reader does not answer",
        "The memory does not answer",
        "The piezo on GP15 is silent.",
        "Light 8 (b4, size 4) is not green. Check it, and its data from light 7.",
        "The black size 2 tube gives -",
        "The black size 3 tube gives ",
        "Sensor b2 (board D, channel 2, enable GP12) is dead.",
        "The hub magnet of tile C is missing",
        "Sensors b4 (board A, channel 1, enable GP9) and b3 (board A, channel 2, enable GP9) are",
        "Sensor c3 (board B, channel 2, enable GP10) is reversed.",
    ]
    found = report(builder)["faults"]
    assert len(found) == len(wanted), found
    assert all(fault.startswith(words) for fault, words in zip(found, wanted, strict=True)), found


@pytest.mark.parametrize(
    ("fault", "part", "said"),
    [
        ("dead_buttons", "left", ["The left button (GP0) does not answer."]),
        ("stuck_buttons", "right", ["The right button (GP1) is stuck."]),
        (
            "swapped_buttons",
            ("left", "back"),
            [
                "The left button reaches GP3, and should reach GP0.",
                "The back button reaches GP0, and should reach GP3.",
            ],
        ),
    ],
)
def test_a_faulty_button_is_named_with_its_pin(build, fault, part, said):
    builder = start(build)
    getattr(builder.board.faults, fault).add(part)
    assert report(builder)["faults"] == said


def test_a_test_that_is_left_early_reports_what_it_has_and_darkens_the_lights(build):
    builder = start(build)
    builder.until("lights red")
    builder.do("press back", "wait 600")
    assert [(body["finished"], "free" in body) for body in builder.reports] == [(False, True)]
    assert not all(builder.board.lights[::3])
