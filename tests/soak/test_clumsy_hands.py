"""With rough parts and clumsy hands, the record is the game that was meant, every time."""

from collections import Counter
from random import Random

import pytest

from tests.link.engines import Careless
from tests.soak.clumsy import Clumsy
from tests.soak.family import World
from tests.soak.rests import Rests

THROUGH_THE_PINS, FROM_RESTS = 5, 100  # games for each seed, on one board
NEEDLESS = ("false complaints", "moves made again", "moves asked about", "placements not seen")
NEEDLESS_AIM = 0.01  # of moves


def tally(counts, where, record_property):
    record_property("counts", {f"clumsy, {where}: {name}": n for name, n in counts.items()})
    assert sum(counts[what] for what in NEEDLESS) <= NEEDLESS_AIM * counts["moves"]


@pytest.mark.seeds(1, 100)
def test_whole_games_through_the_pins(stage, seed, soak, record_property):
    noise, magnets, *_ = World.drawn(Random(seed))
    parts = {"rough": True, "noise": noise, "magnets": magnets}
    scene = stage(host=True, engines=Careless(seed), seed=seed, **parts)
    scene.await_move = lambda: scene.until(lambda: scene["steps"], 20_000)
    player, meant = Clumsy(scene, seed), []
    for _ in range(THROUGH_THE_PINS if soak else 2):
        options, seats = player.deal()
        scene.command("new", seats=seats, **options).do("plug")
        game = player.play(options)
        meant.append((game.text(), game.result))
    assert scene.games() == meant
    tally(player.counts + Counter(games=len(meant)), "through the pins", record_property)


@pytest.mark.seeds(1, 100)
def test_whole_games_from_settled_readings_on(seed, soak, record_property):
    rig = Rests(seed)
    player = Clumsy(rig, seed)
    for _ in range(FROM_RESTS if soak else 15):
        options, seats = player.deal()
        rig.start(options, seats)
        assert player.play(options).text() == rig.state["moves"]
        player.counts["games"] += 1
    tally(player.counts, "from rests", record_property)
