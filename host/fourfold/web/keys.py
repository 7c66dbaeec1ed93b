"""The keys in the links of `fourfold play`. They are kept, so a link outlives a restart."""

import hmac
import json
import secrets
from pathlib import Path
from typing import Annotated

import msgspec

from fourfold.errors import FourfoldError
from fourfold.files import make_data_folder, replace_file

VERSION = 1
WATCH, PLAY = ROLES = ("watch", "play")  # of phones
OWNER = "owner"
_FILES = {ROLES: "shared-links.json", (OWNER,): "page-key.json"}
_Key = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{22}\Z")]


class Keys:
    def __init__(self, data: Path, fresh: bool = False, roles: tuple[str, ...] = ROLES) -> None:
        self._path, self._roles = data / _FILES[roles], roles
        self.of = {} if fresh else self._read()
        if not self.of:
            self.revoke(*roles)

    def role(self, key: object) -> str | None:
        given = str(key).encode("utf-8", "replace")
        return next((r for r in self.of if hmac.compare_digest(given, self.of[r].encode())), None)

    def revoke(self, *roles: str) -> None:
        """Give these roles new keys. The old ones stop working now, even if that is not saved."""
        self.of |= {role: secrets.token_urlsafe(16) for role in roles}
        try:
            make_data_folder(self._path.parent)
            replace_file(self._path, json.dumps({"version": VERSION, **self.of}).encode())
        except OSError as error:
            raise FourfoldError(f"cannot write {self._path}: {error.strerror}") from None

    def _read(self) -> dict[str, str]:
        """A file that makes no sense is as good as none: new links are all that is lost."""
        try:
            kept = json.loads(self._path.read_bytes())
            if kept["version"] > VERSION:
                raise FourfoldError(
                    f"{self._path} is of a newer Fourfold: upgrade, or add --revoke"
                )
            return {role: msgspec.convert(kept[role], _Key) for role in self._roles}
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return {}
