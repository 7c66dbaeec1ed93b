"""A name on one server: its secret and what is known of its matches, in a private file."""

import hashlib
import json
import unicodedata
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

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
        found = []
        for path in sorted(self._folder.glob("*.json")):
            try:
                found.append(_read(path))
            except FourfoldError:
                continue
        return [account for account in found if account.secret]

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
        text = json.dumps({"version": VERSION} | asdict(account), indent=1)
        self._write(self._path(account.server, account.name), text)

    def retire(self, account: Account) -> None:
        """Set aside a secret that its server has forgotten: a backup may bring it back."""
        path = self._path(account.server, account.name)
        retired = path.with_suffix(
            f".{hashlib.sha256(account.secret.encode()).hexdigest()[:8]}.old"
        )
        self._write(retired, json.dumps({"version": VERSION} | asdict(account), indent=1))

    def retired(self, account: Account) -> list[Account]:
        """The secrets that were set aside for this name on this server."""
        found = []
        for path in self._folder.glob(self._path(account.server, account.name).stem + ".*.old"):
            with suppress(FourfoldError):
                found.append(_read(path))
        return list({old.secret: old for old in found if old.secret != account.secret}.values())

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


def _read(path: Path) -> Account:
    try:
        keys = json.loads(path.read_bytes())
        if keys.pop("version") > VERSION:
            raise FourfoldError(f"{path} was written by a newer Fourfold: upgrade to use it")
        matches = [MatchView.read(view) for view in keys.pop("matches").values()]
        account = Account(**keys, matches={match.id: match for match in matches})
        texts = account.server, account.name, account.request, account.secret
        if all(isinstance(text, str) for text in (*texts, *account.ahead.values())):
            account.revision = int(account.revision)
            return account
    except OSError as error:
        raise FourfoldError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise FourfoldError(f"{path} is damaged: restore it from a backup, or choose another name")
