"""The firmware keeps to the garbage that the virtual clock supposes of it."""

from bench import heap
from fourfold.virtual import heap as pico


def test_little_garbage_is_made_at_rest_and_in_play(tmp_path):
    rates = heap.garbage(tmp_path)
    assert 0 < rates.pop("idle") < rates.pop("idle, with a host") < pico.IDLE_BYTES_A_SECOND
    assert max(rates.values()) < pico.PLAY_BYTES_A_SECOND, rates
