"""A name on one server: its secret and what is known of its matches, in a private file."""

import hashlib
import json
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from fourfold.errors import FourfoldError
from fourfold.files import replace_file
from fourfold.names import folded
from fourfold.online.client import new_request
from fourfold.online.match_view import MatchView

VERSION = 1


@dataclass
class Account:
    server: str
    name: str
    request: str = field(default_factory=new_request, repr=False)
    secret: str = field(default="", repr=False)  # empty until the server has issued it
    revision: int = 0  # every change up to this one has been heard
    matches: dict[str, MatchView] = field(default_factory=dict)
    # By match: its moves, with ours that the server has not yet acknowledged at their end.
    ahead: dict[str, str] = field(default_factory=dict)


class Accounts:
    """A file for each account, so that signing in elsewhere can never overwrite a secret."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "online"
        self._pointer = self._folder / "signed-in"

    def find(self, server: str, name: str) -> Account | None:
        """The account that is spelled so, or else one that is the same person."""
        path = self._path(server, name)
        if path.exists():
            return _read(path)
        here = (account for account in self.known() if account.server == server)
        return next((account for account in here if folded(account.name) == folded(name)), None)

    def known(self) -> list[Account]:
        """Those that can be signed in to. A damaged file says so when its name is typed."""
        return [account for account in self._readable("*.json") if account.secret]

    def signed_in(self) -> Account | None:
        try:
            chosen = self._pointer.read_text(encoding="utf-8", errors="replace").strip()
        except OSError:
            return None
        return next((_read(p) for p in self._folder.glob("*.json") if p.name == chosen), None)

    def choose(self, account: Account | None) -> None:
        """Note who is signed in, for the next start."""
        self._write(self._pointer, self._path(account.server, account.name).name if account else "")

    def save(self, account: Account) -> None:
        self._write(self._path(account.server, account.name), _text(account))

    def retire(self, account: Account) -> None:
        """Set aside a secret that its server has forgotten: a backup may bring it back."""
        path = self._path(account.server, account.name)
        digest = hashlib.sha256(account.secret.encode()).hexdigest()
        self._write(path.with_suffix(f".{digest[:8]}.old"), _text(account))

    def retired(self, account: Account) -> list[Account]:
        """The secrets that were set aside for this name on this server."""
        found = self._readable(self._path(account.server, account.name).stem + ".*.old")
        return list({old.secret: old for old in found if old.secret != account.secret}.values())

    def _readable(self, pattern: str) -> Iterator[Account]:
        for path in sorted(self._folder.glob(pattern)):
            with suppress(FourfoldError):
                yield _read(path)

    def _path(self, server: str, name: str) -> Path:
        # Part of the format, and finer than `folded`: two stored accounts never share a file.
        spelling = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
        digest = hashlib.sha256(ascii((server, spelling)).encode()).hexdigest()
        return self._folder / f"{digest[:16]}.json"

    def _write(self, path: Path, text: str) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_file(path, text.encode())
        except OSError as error:
            raise FourfoldError(f"cannot write in {self._folder}: {error.strerror}") from error


def _text(account: Account) -> str:
    return json.dumps({"version": VERSION} | msgspec.to_builtins(account), indent=1)


def _read(path: Path) -> Account:
    try:
        kept = json.loads(path.read_bytes())
        if kept["version"] > VERSION:
            raise FourfoldError(f"{path} was written by a newer Fourfold: upgrade to use it")
        return msgspec.convert(kept, Account)
    except OSError as error:
        raise FourfoldError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError):
        raise FourfoldError(
            f"{path} is damaged: restore it from a backup, or choose another name"
        ) from None
