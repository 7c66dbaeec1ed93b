import io

import pytest

from fourfold.errors import FourfoldError
from fourfold.text import NotTextError, encoding_of, lines_of, text_of

TEXT = "one\r\nЮлия\rthree\n"


class Trickle(io.BytesIO):
    def read(self, size=-1):
        return super().read(1)


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize("named", [None, "cp1251"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_mark_is_heeded_whatever_is_named(stream, named, encoding):
    data = ("\ufeff" + TEXT).encode(encoding)
    assert list(lines_of(stream(data), named)) == ["one", "Юлия", "three"]
    assert text_of(data, named) == TEXT
    assert text_of(data + "more".encode(encoding_of(data, named))) == TEXT + "more"


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r", "utf-16-le", "utf-16-be", "utf-32"])
def test_another_encoding_is_read_only_when_it_is_named(encoding):
    with pytest.raises(NotTextError, match="--encoding"):
        text_of(TEXT.encode(encoding))
    assert text_of(TEXT.encode(encoding), encoding) == TEXT


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
def test_the_lines_before_a_fault_are_given_and_its_own_is_named(stream):
    lines = lines_of(stream(b"one\r\ntwo\r\nJos\xe9\r\nfour"))
    assert [next(lines), next(lines)] == ["one", "two"]
    with pytest.raises(NotTextError, match="line 3 is not UTF-8 text"):
        next(lines)


def test_an_empty_first_line_is_given_before_more_is_read():
    stream = Trickle(b"\nTLRH\n")
    assert (next(lines_of(stream)), stream.tell()) == ("", 1)


@pytest.mark.parametrize("name", ["klingon", "hex", "undefined", "idna", "utf-16", "a\0"])
def test_an_encoding_that_cannot_serve_is_a_plain_error(name):
    with pytest.raises(FourfoldError, match="encoding"):
        text_of(b"TLRH", name)
