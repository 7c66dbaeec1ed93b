"""A seed deals the same parts and the same motions, whatever the firmware does meanwhile."""

from fourfold.virtual import Hands

# A firmware that reads a button and a sensor every so many seconds.
POLLING = """
    import analogio, board, digitalio, random, time
    ok, adc = digitalio.DigitalInOut(board.GP2), analogio.AnalogIn(board.GP26)
    enable = digitalio.DigitalInOut(board.GP9)
    while True:
        enable.switch_to_output(False)
        ok.value, adc.value, random.random()
        enable.value = True
        time.sleep({})
"""
GAME = ("put K1 a1", "turn A +90", "put R3 c3", "turn C -90", "slide K2 d1 d2", "turn A +90")


def dealt(board, lines):
    """Where these lines leave each piece and tile, and what the sensors make of that."""
    hands, world = Hands(board, look=lambda: {"settled": True}), board.world
    for line in lines:
        hands.do(line)
    return world.pieces, world.angles, board._circuit.hall.measured(world.pieces, world.angles)


def test_a_firmware_that_scans_more_often_gets_the_same_deal(boot):
    slow, quick, other = (
        dealt(boot(POLLING.format(seconds), seed=seed, rough=True), GAME)
        for seconds, seed in ((0.05, 1), (0.003, 1), (0.05, 2))
    )
    assert slow == quick
    assert all(ours != theirs for ours, theirs in zip(slow, other, strict=True))


def test_a_detour_that_one_firmware_asks_for_changes_no_other_motion(boot):
    detour = ("put R4 b1", "take b1", "turn C +90", "turn C -90")
    straight = dealt(boot("", rough=True), GAME)
    assert dealt(boot("", rough=True), detour + GAME) == straight


def test_a_button_bounces_alike_however_often_it_is_read(boot):
    def levels(reads):
        board = boot("", seed=1)
        circuit, seen = board._circuit, []
        for held in ({"ok"}, set(), {"ok"}):
            circuit.buttons.follow(held, circuit.clock.us)
            for _ in range(30):
                seen.append({circuit.buttons.closed("ok", circuit.clock.us) for _ in range(reads)})
                circuit.clock.us += 110
        return seen

    assert levels(1) == levels(5)
    assert 5 < levels(1)[:27].count({True}) < 22
