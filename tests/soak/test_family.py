"""With a family's habits, in the world that the board must stand, the record is the true one."""

from collections import Counter
from random import Random

import pytest

from tests.soak.family import FAULTS, Family, World

GAMES = ("any4", "quest")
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


def test_a_high_size_1_that_follows_the_moves_tube_at_once_seldom_passes(
    deal, stage, record_property
):
    """The habit that is hardest to see, forced on every move, with the worst parts."""
    noise, magnets, *_, high = World.limits()
    counts = Counter()
    for seed in deal(2, 125):
        dice, scene = Random(seed), stage(seed=seed, rough=True, noise=noise, magnets=magnets)
        for first in ("K3", "K4") * 4:
            scene.world.pieces.clear()
            if scene.do("wait 1500", "new quest basic human")["problem"]:
                scene.vouch()
            scene.do(f"put {first} b4 !", "hover K1 b4 9 !", "wait 300", "put K1 b4 !")
            scene.lodge("K1", high)
            scene.do(f"wait {dice.randint(150, 600)}", f"turn {dice.choice('AC')} 90")
            counts.update(trials=1, passed=not scene["problem"])
        scene.close()
    record_property("counts", {f"a second tube, forced: {what}": n for what, n in counts.items()})
    assert counts["passed"] <= 0.01 * counts["trials"]


@pytest.mark.parametrize("mishap", ["settling", "magnet", "jump"])
@pytest.mark.short("settling")
def test_a_mishap_like_a_tube_and_then_a_knock_seldom_make_a_move(
    mishap, deal, stage, record_property
):
    """Two rare things together, forced on every move, with the worst parts."""
    noise, magnets, _, jump, passing, high = World.limits()
    ut, counts = {"magnet": passing, "jump": jump}.get(mishap, 0), Counter()
    for seed in deal(2, 50):
        dice, scene = Random(seed), stage(seed=seed, rough=True, noise=noise, magnets=magnets)
        for _ in range(8):
            scene.world.pieces.clear()
            if scene.do("wait 1500", "new quest basic human")["problem"]:
                scene.vouch()
            scene.do("put K4 d1 !").lodge("K4", 0 if ut else dice.uniform(0, high))
            before = scene.do("wait 1000", "turn A 90", "put R3 a4", "turn A 90")["moves"]
            scene.lodge("K4", 0).do(f"drift {ut} a1 !", f"wait {dice.randint(200, 1500)}")
            after = scene.do(f"turn {dice.choice('ABCD')} 90")["moves"]
            counts.update(trials=len(before.split()) == 2, passed=after != before)
            scene.do(f"drift {-ut} a1")
        scene.close()
    record_property("counts", {f"a {mishap} and a knock: {what}": n for what, n in counts.items()})
    assert counts["trials"] and counts["passed"] <= MOST_PASSED[mishap] * counts["trials"]
