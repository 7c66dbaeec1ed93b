"""A user's bytes as text: as a byte-order mark says, else in the encoding named, else UTF-8."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

import webencodings

from fourfold.errors import FourfoldError

LONGEST_LINE = 1_000_000

_BLOCK = 1 << 16
# Bytes that cannot be read become half a character, which no text holds, so that their line is
# known. Nor does any text begin with a zero, or have one on both sides of a letter.
_MARKED = "fourfold.text"
codecs.register_error(_MARKED, lambda error: ("\udfff", getattr(error, "end", 0)))
_NOT_TEXT = re.compile("[\ud800-\udfff]|\0[^\0]\0")


class NotTextError(FourfoldError):
    """`fault` says where and what, for those who have other advice than `--encoding`."""

    def __init__(self, line: int, encoding: str) -> None:
        self.fault = f"line {line} is not {encoding.upper()} text"
        super().__init__(
            f"{self.fault}: save the file as plain text in UTF-8, or name its encoding,"
            " such as --encoding cp1252"
        )


def encoding_named(name: str) -> str:
    """Python's own name for it, or a FourfoldError."""
    return str(_encoding(name).name)


def encoding_of(head: bytes, encoding: str | None = None) -> str:
    """The encoding in which a file that begins with these bytes is read, and can be added to."""
    return str(webencodings.decode(head[:3], _encoding(encoding), "ignore")[1].name)


def text_of(data: bytes, encoding: str | None = None) -> str:
    """All of it, with its line endings as they are and without its mark, or NotTextError."""
    return "".join(_pieces(io.BytesIO(data), encoding))


def check(stream: IO[bytes], encoding: str | None = None) -> None:
    """Raise NotTextError before anything is done with a file. A pipe cannot be read ahead."""
    if isinstance(stream, io.IOBase) and stream.seekable() and not stream.isatty():
        start = stream.tell()
        for _ in _pieces(stream, encoding):
            pass
        stream.seek(start)


def lines_of(stream: IO[bytes], encoding: str | None = None) -> Iterator[str | None]:
    """Each line without its ending, or None for one that is longer than LONGEST_LINE.

    A line is given as soon as an unbuffered stream has given it. NotTextError takes the place of
    the first that cannot be read.
    """
    endings, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for piece in _pieces(stream, encoding):
        *whole, rest = (rest + endings.decode(piece)).split("\n")
        yield from map(_line, whole)
        rest = rest[: LONGEST_LINE + 1]
    if rest or endings.decode("", final=True):
        yield _line(rest)


def _line(line: str) -> str | None:
    """Files that were joined have marks inside, and some end in padding or the mark of DOS."""
    return None if len(line) > LONGEST_LINE else line.replace("\ufeff", "").strip("\0\x1a")


def _pieces(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    named = _encoding(encoding)
    decoder = webencodings.IncrementalDecoder(named, _MARKED)
    if named.name.startswith("utf-32"):  # its mark begins with that of UTF-16
        decoder = codecs.getincrementaldecoder(named.name)(_MARKED)
    line, last, more = 1, "", True
    while more:
        more = bool(block := stream.read(_BLOCK))
        # The decoder waits for three bytes, and a program may wait for the answer to an empty line.
        empty_line = line == 1 and block in (b"\n", b"\r\n")
        try:
            piece = decoder.decode(block, not more or empty_line)
        except UnicodeError:  # from a codec that lets nothing be marked
            raise NotTextError(line, named.name) from None
        flaw = (not last and re.match("\0", piece)) or _NOT_TEXT.search(piece)
        piece = piece[: flaw.start()] if flaw else piece
        line += piece.count("\n") + piece.count("\r") - (last + piece).count("\r\n")
        last = piece[-1:] or last
        yield piece
        if flaw:
            raise NotTextError(line, getattr(decoder, "encoding", named).name)


def _encoding(name: str | None) -> webencodings.Encoding:
    try:
        "".encode(name or "utf-8")  # which also refuses such codecs as hex
        codec = codecs.lookup(name or "utf-8")
    except (LookupError, ValueError):
        raise FourfoldError(f"there is no encoding {name!r}; try one such as cp1252") from None
    return webencodings.Encoding(codec.name, codec)
