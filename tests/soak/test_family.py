"""With a family's habits, in the world that the board must stand, the record is the true one."""

from collections import Counter
from random import Random

import pytest

from tests.soak.family import FAULTS, Family, World

GAMES = ("any4", "quest")
QUEST = "new quest basic human"
# Each world by its seed, whether its parts are rough, and the needless stops that a move may draw.
WORLDS = {
    "typical parts": (lambda seed: World(), False, 0.001),
    "a rough world": (lambda seed: World.drawn(Random(seed)), True, 0.01),
    "most noise, weakest magnets": (lambda seed: World(*World.limits()[:2]), True, 0.01),
    "every limit at once": (lambda seed: World.limits(), True, 0.01),
}

# Of forced trials. A zero that jumps in play is more than the board must stand.
MOST_PASSED = {"settling": 0.03, "magnet": 0, "jump": 0.15}


@pytest.mark.parametrize("name", WORLDS)
@pytest.mark.short("typical parts", "every limit at once")
def test_nothing_is_recorded_wrongly_and_few_stops_are_needless(name, deal, soak, record_property):
    world, rough, most = WORLDS[name]
    counts, stories = Counter(), []
    for seed in deal(1, 60):
        family = Family(seed, world(seed), rough)
        counts += family.play(*GAMES * (2 if soak else 1))
        stories += [f"seed {seed}, {story}" for story in family.stories]
    record_property("counts", {f"family, {name}: {what}": n for what, n in counts.items()})
    told = "\n\n".join(stories)
    assert counts["moves"] and not any(counts[fault] for fault in FAULTS), told
    luck = 2 if rough and not soak else 0  # the short run's 40 moves are too few to give a rate
    assert counts["needless stops"] <= most * counts["moves"] + luck, told


def afresh(stage, seed, game, trials=8):
    """A board with the worst parts, and a new game on its cleared table for each trial."""
    noise, magnets, *_ = World.limits()
    scene = stage(seed=seed, rough=True, noise=noise, magnets=magnets)
    for _ in range(trials):
        scene.world.pieces.clear()
        if scene.do("wait 1500", game)["problem"]:
            scene.vouch()
        yield scene
    scene.close()


def test_a_high_size_1_that_follows_the_moves_tube_at_once_seldom_passes(
    deal, stage, record_property
):
    """The habit that is hardest to see, forced on every move."""
    counts, high = Counter(), World.limits()[-1]
    for seed in deal(2, 125):
        dice = Random(seed)
        for trial, scene in enumerate(afresh(stage, seed, QUEST)):
            scene.do(f"put K{3 + trial % 2} b4 !", "hover K1 b4 9 !", "wait 300", "put K1 b4 !")
            scene.lodge("K1", high)
            scene.do(f"wait {dice.randint(150, 600)}", f"turn {dice.choice('AC')} 90")
            counts.update(trials=1, passed=not scene["problem"])
    record_property("counts", {f"a second tube, forced: {what}": n for what, n in counts.items()})
    assert counts["passed"] <= 0.01 * counts["trials"]


def knocks(stage, seed, mishap, game, record, tiles, reply=()):
    """Each scene where a size 4 and a `reply` made `record`, before the mishap and a knock."""
    *_, jump, passing, high = World.limits()
    ut, dice = {"magnet": passing, "jump": jump}.get(mishap, 0), Random(seed)
    for scene in afresh(stage, seed, game):
        scene.do("put K4 d1 !").lodge("K4", 0 if ut else dice.uniform(0, high))
        followed = scene.do("wait 1000", "turn A 90", *reply)["moves"] == record
        scene.lodge("K4", 0).do(f"drift {ut} a1 !", f"wait {dice.randint(200, 1500)}")
        scene.do(f"turn {dice.choice(tiles)} 90")
        if followed:
            yield scene
        scene.do(f"drift {-ut} a1")


@pytest.mark.parametrize("mishap", MOST_PASSED)
@pytest.mark.short("settling")
def test_a_mishap_like_a_tube_and_then_a_knock_seldom_make_a_move(
    mishap, deal, stage, soak, record_property
):
    """Two rare things together, forced on every move. The player then makes the true move."""
    counts, record = Counter(), "4d1/A+ 3a4/A+"
    for seed in deal(2, 50):
        for scene in knocks(stage, seed, mishap, QUEST, record, "ABCD", ("put R3 a4", "turn A 90")):
            passed = scene["moves"] != record
            unnoticed = passed and not scene.do("put K2 d4")["problem"]
            counts.update(trials=1, passed=passed, unnoticed=unnoticed)
    record_property("counts", {f"a {mishap} and a knock: {what}": n for what, n in counts.items()})
    assert counts["trials"] and not counts["unnoticed"]
    luck = 0 if soak else 1  # the short run's 16 trials are too few to give a rate
    assert counts["passed"] <= MOST_PASSED[mishap] * counts["trials"] + luck


@pytest.mark.parametrize("mishap", MOST_PASSED)
@pytest.mark.short("jump")
def test_a_mishap_and_a_knock_never_give_a_result(mishap, deal, stage, record_property):
    """The same, where the move that they seem to make would match a card."""
    counts, card = Counter(), "new cards K4d1 K1" + ("d1" if mishap == "settling" else "a1")
    for seed in deal(2, 50):
        for scene in knocks(stage, seed, mishap, card, "K4d1/A+", "B"):
            counts.update(trials=1, results=scene.do("wait 1500")["result"] != "unfinished")
    record_property("counts", {f"a {mishap} at the end: {what}": n for what, n in counts.items()})
    assert counts["trials"] and not counts["results"]
