"""A family's habits. Each script ends in the true record, or asks what leads to it."""

from dataclasses import replace
from pathlib import Path

import pytest

from fourfold.virtual import provision
from fourfold_board.sensing.levels import Levels
from fourfold_board.storage import journal
from fourfold_games.catalog import described
from tests.link.engines import Careless
from tests.scene import THREE_BLACK, THREE_TALL, in_words
from tests.soak.family import Family, World
from tests.soak.game import Memory

CASES = Path(__file__).parents[1] / "cases" / "habits"
# What really happened, and whether the board must stop to learn it or to have it put right.
TRUTHS = {
    "any4-child-swap": ("TLRH a1 SLQF b1", True),
    "any4-finger": ("TLRH b1", False),
    "any4-retap": ("SLQF a1", False),
    "any4-spare": ("TLRH b1", False),
    "any4-spare-false-win": (THREE_TALL + " TDRH", False),
    "any4-twin": ("SLQF a1", True),
    "any4-twin-beginner-warning": (THREE_TALL + " SDRF d1", True),
    "any4-twin-quick-tap": ("SLQF a1", True),
    "quest-drift-off-size": ("3d4/A+ 1a1/C+", True),
    "quest-high": ("3b2/A+", False),
    "quest-knock": ("3b2/A+", False),
    "quest-second-tube": ("2b2/A+", True),
    "quest-size1-added": ("4b3/C+ 3c1/A+", None),
    "quest-size1-taken": ("4b3/C+ 1b3/C+ 2d1/A+", True),
    "quest-zero-jump": ("3b2/A+", True),
}
OPENING = "TLRH a1 SDQF c3"


def lines_of(case):
    lines = (CASES / f"{case}.sim").read_text().splitlines()
    return [line for line in lines if line != "look" and not line.startswith("#")]


@pytest.mark.parametrize("case", TRUTHS)
def test_a_case_ends_in_the_true_record_for_players_who_answer_and_obey(case):
    family, (truth, stops) = Family(0, World(), rough=False), TRUTHS[case]
    name, level = lines_of(case)[0].split()[1:3]
    family.game, family.habit, family.stopped = described(name, {"level": level}), case, False
    family.game.play_tokens(truth.split())
    with family.scene as scene:
        scene.do(*lines_of(case))
        scene.world.pieces[:] = [replace(p, lodged=True) for p in scene.world.pieces]
        family.attend()
        assert (family.stories, stops in (None, family.stopped)) == ([], True)
        assert (scene["moves"], scene["result"]) == (truth, "unfinished")


@pytest.mark.parametrize(
    ("case", "seed", "rough", "end"),
    [
        ("quest-stuck-after-drift", 384473, True, "4b3/C+ 4b4/C+"),
        ("quest-stuck-after-high-tubes", 804791, False, "2d3/A+ 2c3/D+"),
    ],
)
def test_a_long_case_is_recorded_to_its_last_move(case, seed, rough, end, soak):
    """These scripts also press buttons and mend the table, blind, for a board that is stuck.

    So only their moves and mishaps are made, by players who look. A move's turn has a duration.
    """
    family = Family(seed, World(), rough)
    lines = [line for line in lines_of(case) if not line.startswith("wait")]
    lines = lines[0 if soak else max(i for i, line in enumerate(lines) if line[:3] == "new") :]
    with family.scene as scene:
        for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
            verb, *words = line.split()
            if verb == "new":
                family.game, family.habit = described("quest", {"level": "basic"}), case
                scene.world.pieces.clear()
            if verb in ("new", "powercut", "drift"):
                family.do(line, *["wait 1500"] * (verb != "powercut"))
            elif verb == "turn" and len(words) == 4:
                how, tube, cell = before.split()[:3]
                family.attend()
                family.do(before, "wait 300", line, *[after] * (how == "hover"))
                family.game.play_token(f"{tube[1]}{cell}/{words[0]}{words[1][0]}")
                family.attend()
                assert (scene["moves"], family.stories) == (family.game.text(), [])
    assert family.game.text().endswith(end)


def test_a_wrong_piece_is_named_and_so_are_two_that_change_places(stage):
    scene = stage("new any4 medium human").play("TLRH a1 SLQF b1")
    assert "changed places" in scene.do("take a1 !", "put SLQF a1 !", "put TLRH b1")["problem"]
    scene.do("follow", "pad TLQF", "lift", "put SLRH d4")
    assert "not the offered piece" in scene["problem"]
    assert scene["question"]["options"][1:] == [in_words(f"{p} on d4") for p in ("SLRH", "TLQF")]


def test_a_right_piece_that_reads_as_the_next_stronger_can_still_be_placed(stage, monkeypatch):
    scene = stage("new any4 medium human", "pad TDRH")
    monkeypatch.setattr("fourfold.virtual.chips.hall.Hall._strength", lambda *_: 1.19)
    assert (scene.do("put TDRH d4")["moves"], scene["question"]["at"]) == ("TDRH", 0)
    assert scene["question"]["options"][0] == "no move"
    assert (scene.pick("TDRH on d4")["moves"], scene["problem"]) == ("TDRH d4", None)


@pytest.mark.parametrize("opponent", ["human", "computer second"])
def test_so_can_one_whose_offer_was_a_quick_tap_or_the_computers(stage, monkeypatch, opponent):
    scene = stage(f"new any4 medium {opponent}", "wait 3000")
    piece = "TDRH" if opponent == "human" else scene["steps"][0].split()[1]
    monkeypatch.setattr("fourfold.virtual.chips.hall.Hall._strength", lambda *_: 0.7)
    scene.do(*[f"pad {piece} !", "wait 250"] * (opponent == "human"), f"put {piece} d4")
    assert scene.pick(f"{piece} on d4")["moves"] == f"{piece} d4"


def test_a_piece_that_is_put_back_is_believed_though_it_reads_between_two(stage, monkeypatch):
    scene = stage("new any4 medium human").play("TDRH d4").do("take d4")
    monkeypatch.setattr("fourfold.virtual.chips.hall.Hall._strength", lambda *_: 1.12)
    assert (scene.do("put TDRH d4", "wait 500")["moves"], scene["problem"]) == ("TDRH d4", None)


def test_between_two_people_the_record_follows_a_change_of_mind(stage):
    scene = stage("new any4 expert human", host=True).play(OPENING)
    assert scene.do("put SDQF d4")["moves"] == "TLRH a1 SDQF d4"
    assert scene.do("pad TDRH", "pad SLRF")["moves"] == "TLRH a1 SDQF d4 SLRF"
    assert "has moved" in scene.do("put SDQF c3")["problem"]
    assert (scene.games(), scene["assisted"]) == ([("TLRH a1 SDQF d4 SLRF", "unfinished")], False)


def test_a_strong_piece_that_slides_past_a_hub_is_followed(stage):
    scene = stage("new any4 medium human", seed=9002).play("SDQF a4")
    scene.do("pad TDRH", "put TDRH d2 !", "wait 847", "slide TDRH d2 c1")
    assert (scene["moves"], scene["problem"]) == ("SDQF a4 TDRH c1", None)


@pytest.mark.parametrize("case", [0, 2, 20])
def test_a_second_tube_is_noticed_though_it_lands_high_as_its_tile_turns(stage, case):
    scene = stage("new quest basic human", seed=case, rough=True, noise=60, magnets=0.7)
    scene.do("put K4 a1 !", "hover K1 a1 9 !", "wait 300", "put K1 a1 !").lodge("K1", 2)
    assert scene.do("wait 200", "turn D 90")["problem"] and not scene["moves"]


def test_a_turn_does_not_settle_a_doubt_about_a_second_tube():
    family = Family(9016, World(), rough=False)
    counts = family.play("any4", "quest", "any4", "quest")
    assert (counts["a second tube on the first"] > 0, family.stories) == (True, [])


def test_a_tube_that_was_taken_off_is_not_thought_to_be_hidden_by_one_in_the_hand(stage):
    scene = stage("new quest basic human", "put R1 c3", "take R1 c3", seed=4)
    scene.do("put K1 c3 !", "wait 185", "turn B +90")
    assert (scene["moves"], scene["problem"]) == ("1c3/B+", None)


def test_a_high_tube_that_drops_as_its_tile_clicks_is_no_further_tube(stage):
    scene = stage("new quest basic human", "hover K4 a4 1.5", "turn A -90 701 !")
    scene.do("put K4 a3")
    assert (scene["moves"], scene["problem"], scene["open"]) == ("4a4/A-", None, None)


def test_only_the_last_turn_can_be_taken_back_and_it_costs_nothing(stage):
    scene = stage("new quest basic human").play("1a1/A+ 2b1/B+")
    assert (scene.do("turn B -90")["moves"], scene["open"]) == ("1a1/A+", "R2 b1")
    assert (scene.do("take R2 b1", "turn A -90")["moves"], scene["steps"]) == (
        "1a1/A+",
        ["turn A +90"],
    )
    assert not scene.do("follow").play("1a1/A+ 3c4/C-")["assisted"]


def test_a_tube_that_is_lost_in_the_next_turn_does_not_reopen_the_last_move(stage):
    scene = stage("new quest basic human").play("1d1/A+ 2a4/A+ 3d3/C+")
    scene.do("put R2 c1", "turn C -90 &", "wait 60", "take K1 c1", "wait 1500")
    assert (scene["moves"], scene["steps"]) == ("1d1/A+ 2a4/A+ 3d3/C+", ["turn C +90"])


def test_tubes_that_are_stacked_as_the_guide_asks_are_not_doubted(stage):
    scene = stage(host=True)
    moves = "2a2/B+ 1a2/B+ 4a2/B+"
    scene.command("new", game="quest", seats=["human"] * 2, moves=moves).do("follow")
    assert (scene["moves"], scene["problem"]) == (moves, None)


def test_a_turn_that_is_tried_and_loses_is_no_result_if_it_is_taken_back(stage):
    scene = stage("new quest basic human").play(THREE_BLACK)
    scene.do("put K1 c4", "turn A +90 !", "wait 900", "turn A -90")
    assert (scene["moves"], scene["open"], scene["result"]) == (THREE_BLACK, "K1 c4", "unfinished")


def test_against_the_computer_a_move_closes_when_it_has_rested(stage):
    scene = stage("new any4 medium computer", "pad TLRH", "pad SDQF", host=True, engines=Careless())
    assert (scene["moves"], "Wrong piece" in scene["problem"]) == ("TLRH", True)


def test_the_right_turn_is_not_questioned_after_a_restart_in_a_wrong_one(stage):
    scene = stage("new quest basic human", "put K2 d1", "turn B +180", "powercut", "turn B -90")
    scene.do("turn B -90", "turn A +90")
    assert (scene["moves"], scene["question"]) == ("2d1/A+", None)


@pytest.fixture
def alike(stage):
    """A board that has learned no Any4 piece, so that all of one color are alike."""
    book = journal.Journal(Memory(stage().board.memory))
    notes = {key: book.get(key) for key in (journal.CALIBRATION, journal.TAGS)}
    levels = Levels(Levels.unpack(book.get(journal.LEVELS)).tubes)
    memory = provision.image(notes | {journal.LEVELS: levels.pack()})
    return lambda level: stage(f"new any4 {level} human", memory=memory)


def test_an_alike_piece_is_asked_about_unless_it_came_straight_from_the_pad(alike):
    scene = alike("medium").play(OPENING).do("pad TDRH", "lift", "wait 3000", "put SDRH b2")
    assert (scene["moves"], scene["question"]["optional"]) == (OPENING + " TDRH", False)
    assert scene.pick("SDRH on b2")["moves"] == OPENING + " SDRH b2"


@pytest.mark.parametrize("piece", ["TDRH", "SDRF"])
def test_an_alike_piece_never_decides_a_game_unasked(alike, piece):
    scene = alike("medium").play(THREE_TALL).do(f"pad {piece}", f"put {piece} d1")
    assert (scene["moves"], scene["problem"]) == (f"{THREE_TALL} {piece}", "On d1: which piece?")
    assert scene.pick(f"{piece} on d1").do("wait 1500")["moves"] == f"{THREE_TALL} {piece} d1"


def test_an_alike_piece_is_asked_about_after_a_warning(alike):
    scene = (
        alike("beginner").play(THREE_TALL).do("pad TDRH !", "wait 1500", "put SDRF a4 &", "lift")
    )
    assert scene.pick("SDRF on a4")["moves"] == THREE_TALL + " SDRF a4"


@pytest.mark.parametrize("path", ["a2 b1", "c1 d3", "c2 b1", "d4 c3"])
def test_a_piece_is_followed_whichever_of_its_two_cells_is_read_first(stage, path):
    scene, (first, last) = stage("new any4 medium human", rough=True, noise=55), path.split()
    for wait in range(600, 660, 15):
        scene.do("pad SDRH", f"put SDRH {first} !", f"wait {wait}", f"slide SDRH {path}")
        assert (scene["moves"], scene["problem"]) == (f"SDRH {last}", None)
        scene.do(f"take {last}", "new any4 medium human")


def test_a_spare_on_a_cell_does_not_cancel_the_tap_of_a_risky_piece(stage):
    scene = stage("new any4 beginner human").play(THREE_TALL)
    scene.do("pad TDRH", "lift !", "put SLQF d4 !", "wait 900", "take d4 !", "put TDRH a4")
    assert (scene["moves"], scene["problem"]) == (THREE_TALL + " TDRH a4", None)
