"""Small scripts of quick and careless hands. The first line of each says what is right."""

from pathlib import Path
from unittest.mock import ANY

import pytest

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = {
    "changed-cell": {"moves": "3c3/A+"},
    "changed-size": {"moves": "2b2/A+"},
    "false-win": {"moves": "1a1/B+ 1a4/B+ 2a1/B+ 2a4/B+ 3a1/B+ 3a4/B+ 3b1/B+"},
    "hover": {"moves": "4c3/A+"},
    "knocked-tile": {"moves": "3b2/A+"},
    "menu-left-open": {"moves": "TLRH a1 TDQF b1"},
    "play-on-after-a-win": {"moves": "SDQF a1"},
    "quick-nest": {"moves": "4b3/A+ 1a3/C+"},
    "quick-offer": {"moves": "TLRH a1"},
    "quick-reply-same-tile": {"moves": "3b2/D+", "open": "R1 a1"},
    "quick-reply": {"moves": "3b2/A+ 1c4/C+"},
    "quick-turn": {"moves": "3b2/D+"},
    "repair-read-as-move": {"moves": "TLRH a1"},
    "tube-left-from-any4": {"moves": "", "problem": "Set the table: Clear b2.", "question": ANY},
}
CONTENT = {"result": "unfinished", "open": None, "problem": None, "question": None, "menu": None}


@pytest.mark.parametrize("board", [{}, {"rough": True, "seed": 3}], ids=["typical", "rough"])
@pytest.mark.parametrize("case", sorted(CASES.glob("*.*")), ids=lambda case: case.stem)
def test_a_case_ends_as_it_should(stage, case, board):
    scene = stage(*case.read_text().removesuffix("look\n").splitlines(), **board)
    wanted = CONTENT | EXPECTED[case.stem]
    assert {key: scene[key] for key in wanted} == wanted
