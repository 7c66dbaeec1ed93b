"""Lights, sound, idling and the menu."""

from fourfold.resources import hardware
from fourfold_board.ui import lights
from tests.scene import THREE_TALL


def peak(scene):
    return max(sum(scene.do("wait 100").board.lights) for _ in range(11))


def heard(scene, line):
    scene.do(line + " !")
    return any(scene.do("wait 10").board.tone for _ in range(120))


def test_brightness_is_a_setting_that_outlives_the_power(stage):
    scene = stage("new any4 medium human")
    usual = peak(scene)
    assert peak(scene.set("Lights: 3").do("powercut")) > 1.5 * usual


def test_the_lights_stay_under_their_cap_at_the_brightest(stage):
    scene = stage("new any4 medium human").play(THREE_TALL).set("Lights: 3", "Lights: 4")
    scene.do("turn A +90", "turn B +40", "turn C +40", "turn D +40")
    strip = hardware()["lights"]
    assert 0.8 * strip["cap_ma"] < peak(scene) / 255 * strip["channel_ma"] <= strip["cap_ma"]


def test_no_meaning_is_green():
    colors = [lights.DO, lights.WRONG, lights.RISK, lights.DOUBT, lights.WIN, *lights.SIDES]
    assert all(color >> 8 & 255 < max(color >> 16, color & 255) for color in colors)


def test_a_move_sounds_unless_the_board_is_muted(stage):
    scene = stage("new any4 medium human")
    assert heard(scene, "pad TLRH")
    assert not heard(scene.set("Sound: on"), "put TLRH a1")


def test_an_idle_board_dims_and_a_touch_wakes_it(stage):
    scene = stage("new any4 medium human")
    awake, contrast = peak(scene), scene.board.contrast
    scene.do("wait 121000")
    assert (peak(scene) < awake / 2, scene.board.contrast < contrast) == (True, True)
    scene.do("press right", "wait 600")
    assert (peak(scene), scene.board.contrast) == (awake, contrast)


def test_the_state_says_when_the_game_is_put_aside_for_the_set_up(stage):
    scene = stage("new any4 medium human")
    scene.hands.menu("Set up", "Calibrate")
    assert scene.do("wait 2000")["activity"] == "calibrate"
    assert scene.do("press back", "wait 500").play("TLRH a1")["activity"] is None


def test_the_status_page_says_whether_a_host_is_there(stage):
    scene = stage("new any4 medium human", host=True)
    scene.hands.menu("Status")
    assert "Host: connected" in scene.screen
    scene.do("unplug").hands.menu("Status")
    assert "Host: none" in scene.screen
