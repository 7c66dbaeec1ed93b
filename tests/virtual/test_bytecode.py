"""Metered code is kept between processes, and is never stale."""

import pytest

from fourfold.virtual.clock import Clock
from fourfold.virtual.runtime import bytecode, costs


@pytest.fixture
def module(tmp_path):
    path = tmp_path / "module.py"
    path.write_text("answer = 1")
    return path


def run(path, share=1.0):
    """The module's answer, and the µs that it was charged."""
    scope = {costs.CLOCK: Clock()}
    exec(bytecode.metered_file(path, share), scope)
    return scope["answer"], scope[costs.CLOCK].us


def test_a_module_is_metered_only_once(module, monkeypatch):
    first = run(module)
    monkeypatch.delattr(costs, "metered")
    assert run(module) == first


def test_a_change_of_the_source_the_share_or_the_prices_is_noticed(module, monkeypatch):
    _, us = run(module)
    module.write_text("answer = 2")
    assert run(module) == (2, us)
    assert run(module, 0.5) == (2, us / 2)
    monkeypatch.setattr(costs, "US_PER_NS", 2 * costs.US_PER_NS)
    monkeypatch.setattr(bytecode, "_PRICES", b"doubled")
    assert run(module, 0.5) == (2, us)


def test_a_copy_that_is_cut_short_is_made_again(module):
    first = run(module)
    (stored,) = module.parent.glob("__pycache__/*")
    stored.write_bytes(stored.read_bytes()[:60])
    assert run(module) == first


def test_code_runs_where_it_cannot_be_kept(module):
    (module.parent / "__pycache__").write_text("a file in the folder's place")
    assert run(module)[0] == 1
