import pytest

from tools.long_job import LongJob


@pytest.fixture
def job(tmp_path):
    code = tmp_path / "code.py"
    code.write_text("one")
    return lambda: LongJob("sums", [code], 1, tmp_path / "progress")


def test_a_stopped_job_goes_on_from_its_last_whole_part(job, tmp_path):
    with pytest.raises(ValueError, match="three"):
        job().results(int, ["1", "22", "three"])
    (kept,) = (tmp_path / "progress").iterdir()
    kept.write_text(kept.read_text() + '\n["three", 0.1, 4')
    assert job().results(len, ["1", "22", "three"]) == [1, 22, 5]


def test_changed_inputs_start_it_again(job, tmp_path):
    assert job().results(int, ["22"]) == [22]
    (tmp_path / "code.py").write_text("two")
    assert job().results(len, ["22"]) == [2]
