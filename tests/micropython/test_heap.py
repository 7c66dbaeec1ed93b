"""The firmware keeps to the heap and the garbage that the virtual clock supposes of it."""

from bench import heap
from fourfold.virtual import heap as pico


def test_the_live_heap_is_under_its_ceiling_after_a_game_of_each_kind():
    used = heap.played_bytes(heap.AMPLE)[heap.USED] - heap.imported_bytes()["stand-ins"]
    assert pico.DESKTOP_LIVE_BYTES / 2 < used <= pico.DESKTOP_LIVE_BYTES


def test_little_garbage_is_made_at_rest_and_in_play(tmp_path):
    rates = heap.garbage(tmp_path)
    assert 0 < rates.pop("idle") < rates.pop("idle, with a host") < pico.IDLE_BYTES_A_SECOND
    assert max(rates.values()) < pico.PLAY_BYTES_A_SECOND, rates
