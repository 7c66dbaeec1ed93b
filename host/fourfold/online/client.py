"""Speaks to one match server. Every request is safe to repeat."""

import json
import re
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

import aiohttp

from fourfold.characters import printable
from fourfold.errors import FourfoldError
from fourfold.online.match_view import MatchView, is_name
from fourfold.server.limits import PAGE

T = TypeVar("T")
ANSWER_BYTES = 256 * 1024  # a page of the longest matches is about 35 KB
ANSWER_SECONDS = 10
WAIT_SECONDS = 25  # routers forget a connection that is silent for much longer


class Away(FourfoldError):
    """No usable answer came, and asking again later may bring one."""


class Refused(FourfoldError):
    """The server said no, and would again."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def new_request() -> str:
    """The word by which the server knows a request when it is repeated."""
    return secrets.token_hex(16)


def _issued(answer: Any) -> tuple[str, str]:
    if not is_name(answer["name"]) or not re.fullmatch(r"[\w-]{16,200}", answer["secret"], re.A):
        raise ValueError("it is not a name and a secret")
    return answer["name"], answer["secret"]


def _key(answer: Any) -> str:
    if not re.fullmatch(r"[\w-]{16,200}", answer["key"], re.A):
        raise ValueError("it is not a key")
    return str(answer["key"])


def _ranks(answer: Any) -> list[dict[str, Any]]:
    return [
        {"name": row["name"]} | {key: int(row[key]) for key in ("wins", "draws", "losses")}
        for row in answer["players"][:PAGE]
        if is_name(row["name"])
    ]


def new_session() -> aiohttp.ClientSession:
    """Nothing is unpacked, so the limit on an answer's size holds."""
    return aiohttp.ClientSession(
        auto_decompress=False,
        headers={"Accept-Encoding": "identity"},
        cookie_jar=aiohttp.DummyCookieJar(),
    )


class Client:
    def __init__(self, session: aiohttp.ClientSession, address: str, secret: str = "") -> None:
        self._session = session
        self._address = address
        self._headers = {"Authorization": f"Bearer {secret}"} if secret else {}

    async def sign_up(self, name: str, request: str) -> tuple[str, str]:
        """The name as the server spells it, and its secret."""
        about = await self._ask("/", dict)
        if about.get("server") != "fourfold" or not isinstance(about.get("versions"), list):
            raise Away(f"{self._address} is not a Fourfold match server")
        if 1 not in about["versions"]:
            raise Refused("version", f"{self._address} needs a newer Fourfold than this one")
        return await self._ask("/v1/players", _issued, {"name": name, "request": request})

    async def leaderboard(self) -> list[dict[str, Any]]:
        return await self._ask("/v1/leaderboard", _ranks)

    async def changes(self, after: int, wait: int = WAIT_SECONDS) -> list[MatchView]:
        """The matches that have changed since a revision, waiting so many seconds for one."""
        return await self._ask(
            f"/v1/matches?after={after}&wait={wait}",
            lambda answer: [MatchView.read(view) for view in answer["matches"]],
            wait=wait,
        )

    async def match(self, match_id: str) -> MatchView:
        return await self._ask(f"/v1/matches/{match_id}", MatchView.read)

    async def open(self, game: str, options: dict[str, str], invite: bool) -> MatchView:
        body = options | {"game": game, "invite": invite, "request": new_request()}
        return await self._ask("/v1/matches", MatchView.read, body)

    async def join(self, code: str) -> MatchView:
        return await self._ask("/v1/join", MatchView.read, {"code": code})

    async def move(self, match_id: str, index: int, token: str) -> MatchView:
        body = {"index": index, "move": token}
        return await self._ask(f"/v1/matches/{match_id}/moves", MatchView.read, body)

    async def resign(self, match_id: str) -> MatchView:
        return await self._ask(f"/v1/matches/{match_id}/resign", MatchView.read, {})

    async def cancel(self, match_id: str) -> MatchView:
        """Call the match off, unless a move has been made."""
        try:
            return await self._ask(f"/v1/matches/{match_id}/cancel", MatchView.read, {})
        except Refused as refusal:
            if refusal.code != "not-found":
                raise
        match = await self.match(match_id)  # the first release's server has only `resign`
        return match if match.moves else await self.resign(match_id)

    async def again(self, match_id: str) -> MatchView:
        return await self._ask(f"/v1/matches/{match_id}/again", MatchView.read, {})

    async def _share(self, match_id: str) -> str:
        """The link by which anyone may watch the match."""
        try:
            key = await self._ask(f"/v1/matches/{match_id}/share", _key, {})
        except Refused as refusal:
            if not str(refusal).startswith("no such route"):
                raise
            raise Refused("version", "this server is too old to let people watch") from None
        return f"{self._address}/#watch={key}"

    async def _unshare(self, match_id: str) -> None:
        await self._ask(f"/v1/matches/{match_id}/unshare", dict, {})

    async def _ask(
        self, path: str, read: Callable[[Any], T], body: object = None, wait: int = 0
    ) -> T:
        try:
            try:
                status, data = await self._exchange(path, body, wait)
            except (aiohttp.ServerDisconnectedError, ConnectionResetError):
                # A kept connection outlived the server that it was made to.
                status, data = await self._exchange(path, body, wait)
        except aiohttp.ClientSSLError as error:
            raise Away(f"{self._address} has no TLS certificate that can be trusted") from error
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            raise Away(f"cannot reach {self._address}") from error
        try:
            answer = json.loads(data)
            if status == 200:
                return read(answer)
            code, message = str(answer["error"]), printable(answer["message"][:200])
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise Away(self._unusable(status)) from None
        if status >= 500 or status in (408, 429):
            raise Away(message)
        raise Refused(code, message)

    async def _exchange(self, path: str, body: object, wait: int) -> tuple[int, bytes]:
        async with self._session.request(
            "GET" if body is None else "POST",
            self._address + path,
            json=body,
            headers=self._headers,
            allow_redirects=False,  # the secret goes to the address that was typed, and no other
            timeout=aiohttp.ClientTimeout(total=wait + ANSWER_SECONDS),
        ) as response:
            data = b""
            async for part in response.content.iter_any():
                data += part
                if len(data) > ANSWER_BYTES:
                    return response.status, b""
            return response.status, data

    def _unusable(self, status: int) -> str:
        if 300 <= status < 400:
            return f"{self._address} points elsewhere: type the address in full, with https://"
        if status >= 500:
            return f"the match server behind {self._address} is not answering"
        return f"{self._address} does not answer as a Fourfold match server does"
