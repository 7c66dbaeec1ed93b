"""Whatever arrives on the link or lies in the FRAM, only the product's own errors come out."""

from random import Random

import pytest

from fourfold.station.mirror import Mirror
from fourfold.virtual import provision
from fourfold_board.link import commands, framing
from fourfold_board.storage import journal
from fourfold_games import catalog
from fourfold_games.errors import RuleError
from tests.link.engines import Careless
from tests.scene import THREE_TALL
from tests.soak.rests import Memory

ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    1.5,
    "",
    "x",
    "é\0\ud800",
    "a1",
    "TLRH",
    [],
    [[]],
    {},
    ["x", 1],
]
GOOD = {
    "game": catalog.GAMES,
    "level": ["medium", "beginner", "basic"],
    "lines": ["straight"],
    "card": ["K1a1", "K1a1 R1a1"],
    "moves": ["TLRH a1", "3b2/A+", "K1a1/A+", THREE_TALL + " TDRH d1"],
    "seats": [["human", "human"], ["computer", "human"], ["human", "remote"]],
    "online": [True],
    "id": ["0123456789abcdef"],
    "button": ["ok", "back", "left", "right"],
    "result": ["player1", "draw"],
    "termination": ["resigned"],
    "show": ["hint", "card"],
    "watch": [["lights", "screen", "readings"]],
    **dict.fromkeys(["ask", "move", "losing", "text", "seen", "engine"], ODD),
    **dict.fromkeys(["brightness", "coach", "patient", "strength", "sound"], (True, 5, "expert")),
}


def spoil(dice, data):
    spoilt = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(spoilt) + 1)
        spoilt[at : at + dice.randrange(3)] = dice.randbytes(dice.randrange(3))
    return bytes(spoilt)


@pytest.mark.seeds(1, 20)
def test_framing_yields_only_whole_messages_however_the_bytes_are_cut(seed):
    dice, lines = Random(seed), framing.Lines(framing.LONGEST_TO_BOARD)
    for number in range(2000):
        message = ("say", {"n": number, "text": dice.choice(ODD[8:12])})
        line = framing.encode(*message)
        noise = dice.choice([spoil(dice, line), dice.randbytes(40), b"[" * 3000, b""])
        data, heard = noise + b"\n" + line, []
        while data:
            size = dice.randint(1, 300)
            heard += lines.feed(data[:size])
            data = data[size:]
        assert heard in ([message], [message] * 2)


def test_json_nested_past_all_reason_is_dropped():
    text = b"x " + b"[" * 4000
    assert framing.decode(text + f" *{framing.crc32(text):08x}".encode()) is None


@pytest.mark.seeds(1, 30)
def test_no_message_from_a_host_upsets_the_board(stage, seed):
    dice, scene = Random(seed), stage("wait 2000", seed=seed)
    lines, answers = framing.Lines(framing.LONGEST_TO_HOST), []
    with scene.board.port() as port:
        port.write(framing.encode("hello", {"protocol": 1, "session": 1}))
        for number in range(1, 300):
            verb = dice.choice([*commands.COMMANDS, "new", "ping", "move", "coach", "kept", "what"])
            keys = dice.sample(sorted(GOOD), dice.choice([3, 10, len(GOOD)]))
            body = {key: dice.choice(ODD if dice.random() < 0.2 else GOOD[key]) for key in keys}
            body |= {"id": scene.state["id"]} if dice.random() < 0.3 else {}
            port.write(framing.encode(verb, body | {"n": number}))
            scene.do("wait 150")
            answers += [body for verb, body in lines.feed(port.read(1 << 16)) if verb == "done"]
    assert {answer["error"] is None for answer in answers} == {True, False}
    assert scene.board.resets == 0


@pytest.mark.seeds(1, 30)
def test_no_message_from_a_board_upsets_the_host(stage, seed):
    dice = Random(seed)
    scene = stage("new any4 medium computer", "pad TLRH", host=True, engines=Careless())
    good = scene.state | {"ask": 1, "best": [1], "rgb": "00" * 252, "page": 1, "data": "AA=="}
    mirror, heard = Mirror(), 0

    def forge():
        body = dict(good)
        for key in dice.sample(sorted(good), 2):
            body[key] = dice.choice(GOOD.get(key, ODD) if dice.random() < 0.3 else ODD)
        verbs = ["state", "state", "game", "progress", "crash", "done", "lights", "screen"]
        return b"\n" + framing.encode(dice.choice(verbs), body)

    scene.board.faults.mangle_to_host = lambda _: b"".join(forge() for _ in range(20))
    while heard < 1000:
        scene.board.run(20)
        messages = scene.client.step(scene.board.now_ms)
        mirror.hear(messages)
        heard += len(messages)
    scene.board.faults.mangle_to_host = None
    scene.do("wait 4000")
    assert scene.client.connection.state["moves"] == "TLRH"


@pytest.mark.seeds(2, 40)
def test_a_damaged_journal_starts_a_board_that_plays(stage, seed):
    dice = Random(seed)
    scene = stage("new any4 medium human").play(THREE_TALL)
    image = bytearray(scene.board.memory)
    # Calibration and tags are spared: without them the board asks for its set-up, not for a game.
    for _ in range(dice.choice([5, 300, 30_000])):
        image[dice.randrange(2 * journal.SLOT, dice.choice([4000, journal.SIZE]))] = dice.randrange(
            256
        )
    scene = stage("wait 3000", memory=bytes(image))
    assert THREE_TALL.startswith(scene["moves"])
    scene.do("new any4 medium human").play("SDQF b2")


@pytest.mark.seeds(2, 40)
def test_nonsense_under_a_good_checksum_cannot_keep_the_board_from_starting(stage, seed):
    dice = Random(seed)
    kept = journal.Journal(Memory(stage("new quest basic human").play("3b2/A+").board.memory))
    keys = (journal.CALIBRATION, journal.TAGS, journal.TABLE, kept.game)
    notes = {key: kept.get(key) for key in keys} | {journal.SETTINGS: b'{"brightness": 2}'}
    victim = [kept.game, journal.SETTINGS, journal.TABLE][seed % 3]
    notes[victim] = spoil(dice, notes[victim])
    scene = stage("wait 8000", memory=provision.image(notes), may_crash=True)
    if scene.do("new any4 medium human")["problem"]:
        scene.vouch()
    scene.play("SDQF b2")


@pytest.mark.seeds(1, 20)
def test_any_token_is_a_legal_move_or_is_refused_with_a_reason(seed):
    dice, played = Random(seed), 0
    for name in catalog.GAMES * 20:
        game = catalog.new_game(name, card="K1a1 R2a1 K3c3 R4d1")
        while not game.over:
            token = game.token(dice.choice(game.legal()))
            legal = game.legal()
            try:
                game.play_token(spoil(dice, token.encode()).decode("latin-1"))
                assert game.moves[-1] in legal
            except RuleError as error:
                assert str(error)
                game.play_token(token)
            played += 1
    assert played > 500
