"""The kit's figures, and the judging of many more sets than hands could weigh."""

from random import Random

import pytest

from fourfold.resources import hardware
from fourfold.virtual.chips.field import kind_of, piece_field
from fourfold_board.setup import kit, pieces
from fourfold_games.any4 import PIECES
from fourfold_games.tubes import TUBES

STRENGTHS = pytest.mark.parametrize("strength", hardware()["world"]["magnets"])
REVISIONS = pytest.mark.parametrize("revision", [0, 1], ids=["C", "B"])


def drawn(nominal, strength, dice):
    """Levels of sound pieces: their magnets' tolerance, and 2% for their seating."""
    own = hardware()["tolerances"]["magnet_strength"]
    luck = [dice.uniform(1 - own, 1 + own) * dice.uniform(0.98, 1.02) for _ in nominal]
    return [round(ut * strength * share) for ut, share in zip(nominal, luck, strict=True)]


def steps_of(levels):
    return {piece: pieces.signed(piece, level) for piece, level in enumerate(levels)}


def test_the_kits_figures_are_those_of_the_field_model():
    sizes, rings = [kind_of(name) for name in TUBES[:4]], hardware()["magnets"]["rings"]
    assert list(kit.TUBE_UT) == pytest.approx([piece_field(kind) for kind in sizes], rel=0.005)
    assert list(kit.TUBE_MAGNETS) == [rings[kind]["count"] for kind in sizes]
    fields = [piece_field(kind_of(name)) for name in PIECES]
    assert list(kit.PIECE_UT) == pytest.approx(fields, rel=0.005)
    assert PIECES[fields.index(max(fields))] == kit.STRONGEST


@STRENGTHS
@REVISIONS
def test_a_sound_set_is_accepted_at_every_stage_of_its_enrolment(revision, strength, soak):
    dice = Random(1)
    for _ in range(2000 if soak else 50):
        levels = drawn(kit.PIECE_SETS[revision], strength, dice)
        assert not any(pieces.of_any4(steps_of(levels[:count])) for count in range(1, 17))


@STRENGTHS
def test_a_piece_with_any_other_shapes_magnets_is_named_and_no_other_is(strength):
    for piece, own in enumerate(kit.PIECE_UT):
        for other in set(kit.PIECE_UT) - {own}:
            levels = [round(ut * strength) for ut in kit.PIECE_UT]
            levels[piece] = round(other * strength * (0.92 if other > own else 1.08))
            assert list(pieces.of_any4(steps_of(levels))) == [piece]


@STRENGTHS
@REVISIONS
def test_sound_tubes_are_accepted_as_of_their_revision(revision, strength, soak):
    dice = Random(1)
    for _ in range(2000 if soak else 50):
        sizes = [drawn([ut] * 8, strength, dice) for ut in kit.TUBE_SETS[revision]]
        assert not pieces.fit([pieces.usual(eight) for eight in sizes], kit.TUBE_SETS)[1]
        for size, eight in enumerate(sizes):
            steps = eight[:4] + [-level for level in eight[4:]]
            magnets = kit.TUBE_MAGNET_SETS[revision][size]
            assert pieces.of_size(size, steps, magnets, 10) == (eight, [])


@pytest.mark.parametrize("strength", [0.8, 1, 1.2])
@pytest.mark.parametrize("size", range(4))
def test_a_size_whose_every_tube_has_a_flipped_magnet_is_out_of_place(size, strength):
    means = [round(ut * strength) for ut in kit.TUBE_UT]
    means[size] -= 2 * means[size] // kit.TUBE_MAGNETS[size]
    assert list(pieces.fit(means, kit.TUBE_SETS)[1]) == [size]


def test_magnets_that_are_all_far_too_weak_are_not_learned():
    assert list(pieces.fit([ut // 5 for ut in kit.TUBE_UT], kit.TUBE_SETS)[1]) == [0, 1, 2, 3]


def test_tubes_that_are_unfelt_reversed_or_too_strong_are_named_and_too_few_teach_nothing():
    sound, found = pieces.of_size(3, [0, -5200, 7000, 5200, 5200, -1700, -5200, -5200], 3, 10)
    assert sound == []
    assert [fault.partition(":")[0].partition(".")[0] for fault in found] == [
        "The 1st black 4 is not felt",
        "The 2nd black 4 reads as the other color",
        "The 3rd black 4 gives 134% of the others",
        "The 1st red 4 reads as the other color",
        "The 2nd red 4 has a magnet flipped",
    ]


def test_a_sizes_span_is_widened_by_the_noise():
    assert pieces.span([580, 540, 610], 30) == [510, 640]
