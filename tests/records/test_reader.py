import io
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold.errors import FourfoldError
from fourfold.records import Record
from fourfold.records.draft import Refusal
from fourfold.records.reader import read_records
from fourfold.records.record import from_game
from fourfold.records.writer import record_text
from fourfold_games.catalog import new_game
from tests.records.chance import chance_record

CLEAN = """[Game "any4"]
[Level "medium"]
[Date "2026-12-25"]
[Player1 "Zoë"]
[Player2 "Computer"]
[Result "player1"]

1. TLRH a1  2. TDQF b1  3. TLQH c1  4. TDRH d1

"""
QUEST = '[Game "quest"]\n[Event "Club"]\n\n1. 3b2/A+ 1c4/B-\n\n'
BOTH = CLEAN + QUEST


def read(data, dates=None):
    data = data.encode() if isinstance(data, str) else data
    return list(read_records(io.BytesIO(data), dates))


def test_a_clean_record_is_written_as_it_was_read():
    assert [record_text(record) for record in read(CLEAN)] == [CLEAN]


SAVED = {
    "byte-order mark": BOTH.encode("utf-8-sig"),
    "utf-16": BOTH.encode("utf-16"),
    "utf-16, big end": ("\ufeff" + BOTH).encode("utf-16-be"),
    "joined files": CLEAN.encode() + QUEST.encode("utf-8-sig") + b"\x1a",
    "crlf": BOTH.replace("\n", "\r\n"),
    "cr": BOTH.replace("\n", "\r"),
    "double spaced": BOTH.replace("\n", "\n\n"),
    "no blank lines": BOTH.replace("\n\n", "\n").strip(),
    "one line": BOTH.replace("\n", " "),
    "indented": BOTH.replace("\n", " \n\t"),
    "curly quotes": BOTH.replace(' "', " \u201c").replace('"]', "\u201d]"),
    "single quotes": BOTH.replace('"', "'"),
    "no quotes": CLEAN.replace('"', "") + QUEST,
    "case": BOTH.replace("any4", "Any4").replace("Level", "LEVEL").replace("TLRH a1", "tlrh A1"),
    "letters in any order": BOTH.replace("TDQF", "FQDT"),
    "commas": BOTH.replace(" a1  2.", ", a1,"),
    "a move a line": BOTH.replace("  ", "\n").replace(" b1", "\n\nb1"),
    "typographic minus": BOTH.replace("B-", "B\u2212"),
    "decomposed accent": BOTH.replace("ë", "e\u0308"),
    "title": "My games, 12/25/2026\n====\n" + BOTH,
    "title in brackets": "[My games]\n\n" + BOTH,
    "a title each": f"Game 1\n{CLEAN}Game 2: at the club\n\n{QUEST}",
    "a title straight after the end": f"{CLEAN.strip()}\nGame 2\n{QUEST}",
    "numbered titles": f"1. Friday\n{CLEAN}2. Saturday\n{QUEST}",
    "comments": "{mine}\n" + BOTH.replace(" b1", ' {see\n\nalso [Game "x"], a1} b1'),
    "other words": BOTH.replace("any4", "Quarto").replace('"player1"', '"1-0"'),
    "defaults left out": BOTH.replace('[Level "medium"]\n', "").replace('[Result "player1"]', ""),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    clean = read(BOTH)
    assert [type(record) for record in clean] == [Record, Record]
    assert read(SAVED[way]) == clean


def dated(text, dates=None):
    return read(f'[Game "any4"]\n[Date "{text}"]', dates)[0]


@pytest.mark.parametrize(
    "text",
    [
        *("2026.12.25", "2026/12/25", "20261225", "25/12/2026", "12/25/2026", "25.12.26"),
        *("25 December 2026", "Dec 25th, 2026", "Friday, December 25, 2026", "25-Dec-2026"),
        *("2026\u201312\u201325", "2026-12-25 00:00:00"),
    ],
)
def test_a_date_may_be_spelled_in_other_ways(text):
    assert dated(text) == dated("2026-12-25")


def test_a_time_of_day_is_not_lost():
    tags = dated("2026-12-25T14:30:00Z").tags
    assert (tags["Date"], tags["Time"]) == ("2026-12-25", "14:30:00Z")


def test_an_ambiguous_date_is_never_guessed():
    assert str(dated("01/02/2026")).startswith(
        "line 2: '01/02/2026': the date could be 2026-01-02 or 2026-02-01"
    )
    assert dated("01/02/2026", "dmy").tags["Date"] == "2026-02-01"
    assert dated("01/02/2026", "mdy").tags["Date"] == "2026-01-02"
    assert dated("03/03/2026").tags["Date"] == "2026-03-03"


@pytest.mark.parametrize("text", ["last summer", "December 2026", "2026.??.??", "2026-02-30"])
def test_text_that_names_no_one_day_is_kept_as_written(text):
    assert dated(text).tags["Date"] == text


@pytest.mark.parametrize(
    ("bad", "line", "token", "reason"),
    [
        ('[Game "any4"]\n\nTLRH a1\nTDQF A1', 4, "A1", "a1 is taken"),
        ('[Game "any4"]\n\nTLRH a1\n\nTDQX', 5, "TDQX", "a piece is four letters"),
        ('[Game "any4"]\n\nTLRH a1\n\n2. XXXX', 5, "XXXX", "a piece is four letters"),
        ('[Game "any4"]\n\nTLRH a1\nnonsense', 4, "nonsense", "a piece is four letters"),
        ('[Game "any4"]\n\nnonsense', 3, "nonsense", "a piece is four letters"),
        (CLEAN + "SDQF", 10, "SDQF", "the game is over"),
        ('[Game "quest"]\n\n3b2/A', 3, "3b2/A", "the turn needs"),
        ('[Game "any4"]\n[Result "draw"]\n\nTLRH', 2, "draw", "the result unfinished"),
        (CLEAN.replace('"player1"', '"player2"'), 6, "player2", "the result player1"),
        (CLEAN.replace('"player1"]', '"draw"][Termination "x"]'), 6, "draw", "result player1"),
        ('[Game "any4"]\n[Result "won"]', 2, "won", "must be one of"),
        ('[Game "chess"]\n\ne4', 1, "chess", "must be one of"),
        ('[Game "quest"]\n[Level "hard"]\n[Lines "standard"]', 2, "hard", "must be one of"),
        ('[Game "cards"]\n[Card "K1a1 R1a1"]', 2, "K1a1 R1a1", "size 1 twice"),
        ('[Level "medium"]\n\nhello', 1, "", "begins with a tag"),
        ('[Game "any4"]\n[Level "expert]\n\nTLRH', 2, '[Level "expert]', "a tag is written"),
        ('[Game "any4"]\n[Level "expert"]\n[Level "medium"]', 3, "medium", "two Level tags"),
        ('[Game "any4"]\n\nTLRH {oops a1', 3, "{", "no closing"),
        ('[Game "any4"]\n[FourfoldFormat "2"]', 2, "2", "upgrade Fourfold"),
        (f'[Game "any4"]\n[Note "{"x" * 10_001}"]', 2, "Note", "10,000 characters"),
        ('[Game "any4"]\n' + "".join(f'[T{n} ""]' for n in range(300)), 2, "T199", "200 tags"),
        ('[Game "any4"]\n\n' + "x" * 1_000_001, 3, "", "1,000,000 characters"),
        ('[Game "any4"]\n\n' + "a1 " * 3000, 3, "", "more moves than any game"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_game_is_refused_with_line_token_and_reason_and_the_others_are_kept(
    bad, line, token, reason
):
    first, refusal, last = read(f"{CLEAN}{bad}\n\n{QUEST}")
    assert [first, last] == read(BOTH)
    assert (refusal.line - CLEAN.count("\n"), refusal.token) == (line, token)
    assert reason in refusal.reason


def test_moves_with_no_tags_are_not_taken_for_a_title():
    assert read("TLRH a1\n\n" + QUEST) == read('[Game "any4"] TLRH a1\n\n' + QUEST)
    assert "begins with a tag" in read("Dear diary")[0].reason
    assert read("") == []


def test_a_title_may_follow_an_unfinished_game():
    assert read(f"{QUEST}Round 2, at home\n{CLEAN}") == read(QUEST + CLEAN)


def test_a_game_with_no_moves_does_not_swallow_the_next():
    empty, quest = read('[Game "any4"]\n\n[Event "Club"]\n[Game "quest"]\n\n3b2/A+ 1c4/B-')
    assert ("Event" in empty.tags, quest) == (False, *read(QUEST))


def test_a_termination_explains_a_result():
    text = '[Game "any4"]\n[Result "player2"]\n[Termination "resigned"]\n\nTLRH'
    assert read(text)[0].result == "player2"


@pytest.mark.parametrize(
    "data", [b"PK\3\4\x14\0\6\0", b"%PDF-1.4", bytes(5000), b"{\\rtf1", b"\x89PNG\0\0\0\r"]
)
def test_a_file_that_is_not_text_is_refused_at_once(data):
    with pytest.raises(FourfoldError, match="plain text"):
        read(data)


def test_games_come_out_before_the_file_has_ended():
    class Endless:
        def read(self, size):
            return BOTH.encode()

    assert len(list(itertools.islice(read_records(Endless()), 5))) == 5


def test_any_games_survive_writing_and_reading():
    dice = random.Random(1)
    records = [chance_record(dice, Round=str(n)) for n in range(300)]
    assert read("".join(map(record_text, records))) == records


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters() | st.sampled_from('"\\]{}[\n\u201d\x1b\ufeff ')))
def test_any_name_survives_writing_and_reading_and_cannot_steer_a_terminal(name):
    record = from_game(new_game("any4"), {"Player1": name, "Event": name})
    assert read(record_text(record)) == [record]
    assert "\x1b" not in record_text(record)


def test_damaged_files_give_only_records_refusals_or_our_error(soak):
    dice = random.Random(2)
    samples = [data if isinstance(data, bytes) else data.encode() for data in SAVED.values()]
    scraps = [*(bytes([c]) for c in b'[]{}"\\\n/.-0\0\xff\xe2'), b'[Date "', b"9" * 30, b" Dec "]
    kinds = set()
    for _ in range(100_000 if soak else 800):
        data = bytearray(dice.choice(samples))
        for _ in range(dice.randint(1, 5)):
            at = dice.randrange(len(data) + 1)
            data[at : at + dice.randrange(4)] = dice.choice([*scraps, dice.randbytes(2), b""])
        try:
            outcomes = read(bytes(data))
        except FourfoldError:
            continue
        kinds.update(map(type, outcomes))
        records = [outcome for outcome in outcomes if isinstance(outcome, Record)]
        assert read("".join(map(record_text, records))) == records
    assert kinds == {Record, Refusal}
