"""A solo card on the table."""

from fourfold_games import deck
from fourfold_games.cards import Cards

CARD = "K3b2 R1b2 R4d4"
SOLUTION = "K3b2/A+ R4c4/B+ R1b2/C+"
SPOILED = "K3b2/A+ R4d4/B+"


def test_the_card_is_on_the_lights_while_a_button_is_held(stage):
    scene = stage(f"new cards {CARD}", "hold left", "wait 5000")
    assert scene.lit() == {"b2": "REDBLACK", "d4": "RED"}
    assert (scene.sizes_lit("b2"), scene.sizes_lit("d4")) == ([1, 3], [4])
    assert scene.do("release left", "wait 400").lit() == {}


def test_following_the_hints_matches_the_card(stage):
    scene = stage(f"new cards {CARD}")
    for tile in "ABC":
        ((cell, color),) = scene.do("press right", "press right").lit().items()
        tube = {"BLACK": "K", "RED": "R"}[color] + str(*scene.sizes_lit(cell))
        scene.do(f"put {tube} {cell}", f"turn {tile} +90")
    assert (scene["result"], scene["assisted"]) == ("matched", True)


def test_the_move_that_spoils_the_card_is_named_at_once_and_a_retry_is_guided(stage):
    scene = stage(f"new cards {CARD}", host=True).play(SPOILED)
    assert "Move 2 spoiled the card: the red 4 put on d4 ends on d3" in scene.screen
    assert scene.lit() == {"d3": "WRONG"}
    assert scene.do("press ok").lit() == {"b2": "WRONG", "d3": "WRONG"}
    scene.do("follow").play(SOLUTION)
    assert scene.games() == [(SPOILED, "missed"), (SOLUTION, "matched")]


def test_a_setting_holds_the_verdict_until_the_end(stage):
    scene = stage(f"new cards {CARD}").set("Late verdict: off").play(SPOILED).do("powercut")
    assert scene["result"] == "unfinished"
    assert "Move 2 spoiled" in scene.play(SPOILED + " R1b2/C+")["status"]


def test_best_times_stay_on_the_board_and_reach_the_host_later(stage):
    card = Cards(deck.pattern(0))
    while not card.over:
        card.play(card.good_moves()[0])
    scene = stage("unplug", "new cards 1", "wait 30000", host=True).play(card.text())
    slow = scene["seconds"]
    scene.hands.menu("Play Again")
    quick = scene.do("follow").play(card.text())["seconds"]
    scene.hands.menu("Play Again")
    scene.do("follow", "wait 20000").play(card.text()).do("powercut", "plug").drain()
    assert quick + 29 <= slow
    assert scene.library.best_times() == {0: quick}


def test_a_tube_that_cannot_join_an_own_card_is_refused_with_the_reason(stage):
    scene = stage()
    scene.hands.menu("New game", "Cards", "Own card", "Start")
    assert "at least one piece" in scene.screen


def test_a_fresh_card_is_dealt_from_the_menu(stage):
    scene = stage()
    scene.hands.menu("New game", "Cards", "A fresh card", "Grade 3")
    assert (scene["game"], len(scene["card"].split()) > 2) == ("cards", True)
