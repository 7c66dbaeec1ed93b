"""With a family's habits, in the world that the board must stand, the record is the true one."""

from collections import Counter
from dataclasses import replace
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
            scene.world.pieces[-1] = replace(scene.world.pieces[-1], lift=high, lodged=True)
            scene.do(f"wait {dice.randint(150, 600)}", f"turn {dice.choice('AC')} 90")
            counts.update(trials=1, passed=not scene["problem"])
        scene.close()
    record_property("counts", {f"a second tube, forced: {what}": n for what, n in counts.items()})
    assert counts["passed"] <= 0.01 * counts["trials"]
