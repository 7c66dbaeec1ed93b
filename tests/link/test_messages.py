"""What the board says has the types that the host relies on, and the manual names every key."""

from pathlib import Path

import pytest

from fourfold import messages
from fourfold.link.conversation import Conversation
from fourfold_board.link import framing
from fourfold_games.catalog import OPTION_KEYS
from tests.scene import THREE_TALL

MANUAL = (Path(__file__).parents[2] / "docs/program/protocol.md").read_text()


def test_a_state_has_just_the_keys_of_its_type_in_every_kind_of_moment(stage):
    scene, seen = stage("wait 1000"), []
    seen.append(scene.state)
    seen.append(scene.do("new any4 beginner human").play(THREE_TALL).do("pad TDRH").state)
    seen.append(scene.do("press ok", "put TDRH d1").state)
    seen.append(scene.do("new any4 medium human", "follow", "put SLRH a1").state)
    seen.append(scene.do("new cards K3b2", "follow", "put K3 a1").state)
    assert all(any(state[key] for state in seen) for key in ("menu", "question", "wins", "open"))
    for state in seen:
        assert messages.flaw(messages.State, state) is None
        assert set(state) == {*messages.State.__annotations__, *OPTION_KEYS}
    assert set(seen[0]["menu"]) == set(messages.MenuPage.__annotations__)
    assert set(seen[0]["settings"]) == set(messages.Settings.__annotations__)


@pytest.mark.parametrize("verb", messages.TYPES)
def test_the_manual_names_each_message_and_its_keys(verb):
    keys = [verb, *messages.TYPES[verb].__annotations__]
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []


def test_a_message_of_the_wrong_shape_is_dropped_but_a_game_and_unknown_keys_are_not(stage):
    state = stage("wait 1000").state | {"later": 1}
    talk = Conversation(0)
    [(_, hello)] = framing.Lines(99).feed(talk.outgoing(0))
    talk.receive(framing.encode("hello", hello | {"board": "x"}), 0)

    def passes(verb, body):
        return talk.receive(framing.encode(verb, body), 0) == [(verb, body)]

    for key, value in [("seats", [1]), ("tiles", "far"), ("level", 2), ("menu", {}), ("n", None)]:
        assert messages.flaw(messages.State, state | {key: value}) == key
        assert (passes("state", state | {key: value}), talk.state) == (False, None)
    assert not passes("screen", {"page": 8, "data": ""}) and not passes("progress", {"best": [-1]})
    assert passes("game", {"id": 5}) and passes("later", {}) and passes("state", state)
    assert talk.state == state


def test_the_state_follows_a_menu_whose_title_alone_has_changed(stage):
    scene = stage()
    scene.hands.menu("New game", "Cards", "Own card", "Add a tube", "black 1", "a1")
    assert scene.do("press left")["menu"]["text"] == "Own card: 1 tube"
    assert scene.do("press ok")["menu"]["text"] == "Own card: 0 tubes"
    assert "Own card: 0 tubes" in scene.screen
