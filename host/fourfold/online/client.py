"""Speaks to one match server. Every request is safe to repeat."""

import secrets
from typing import Annotated, Any, Literal, TypedDict, TypeVar

import aiohttp
from msgspec import DecodeError, Meta, Struct, json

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


_Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{16,200}\Z")]


class _About(Struct):
    server: Literal["fourfold"]
    versions: list[Any]


class _Issued(Struct):
    secret: _Secret


class _Shared(Struct):
    key: _Secret


class Rank(TypedDict):
    name: str
    wins: int
    draws: int
    losses: int


class _Leaderboard(Struct):
    players: list[Rank]


class _Changes(Struct):
    matches: list[MatchView]


class _Refusal(Struct):
    error: str
    message: str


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

    async def sign_up(self, name: str, request: str) -> str:
        """The name's secret."""
        if 1 not in (await self._ask("/", _About)).versions:
            raise Refused("version", f"{self._address} needs a newer Fourfold than this one")
        return (await self._ask("/v1/players", _Issued, {"name": name, "request": request})).secret

    async def leaderboard(self) -> list[Rank]:
        ranks = (await self._ask("/v1/leaderboard", _Leaderboard)).players
        return [rank for rank in ranks[:PAGE] if is_name(rank["name"])]

    async def changes(self, after: int, wait: int = WAIT_SECONDS) -> list[MatchView]:
        """The matches that have changed since a revision, waiting so many seconds for one."""
        path = f"/v1/matches?after={after}&wait={wait}"
        return (await self._ask(path, _Changes, wait=wait)).matches

    async def match(self, match_id: str) -> MatchView:
        return await self._ask(f"/v1/matches/{match_id}", MatchView)

    async def open(self, game: str, options: dict[str, str], invite: bool) -> MatchView:
        body = options | {"game": game, "invite": invite, "request": new_request()}
        return await self._ask("/v1/matches", MatchView, body)

    async def join(self, code: str) -> MatchView:
        return await self._ask("/v1/join", MatchView, {"code": code})

    async def move(self, match_id: str, index: int, token: str) -> MatchView:
        body = {"index": index, "move": token}
        return await self._ask(f"/v1/matches/{match_id}/moves", MatchView, body)

    async def resign(self, match_id: str) -> MatchView:
        return await self._ask(f"/v1/matches/{match_id}/resign", MatchView, {})

    async def cancel(self, match_id: str) -> MatchView:
        """Call the match off, unless a move has been made."""
        return await self._ask(f"/v1/matches/{match_id}/cancel", MatchView, {})

    async def again(self, match_id: str) -> MatchView:
        return await self._ask(f"/v1/matches/{match_id}/again", MatchView, {})

    async def share(self, match_id: str) -> str:
        """The link by which anyone may watch the match."""
        shared = await self._ask(f"/v1/matches/{match_id}/share", _Shared, {})
        return f"{self._address}/#watch={shared.key}"

    async def unshare(self, match_id: str) -> None:
        await self._ask(f"/v1/matches/{match_id}/unshare", dict, {})

    async def _ask(self, path: str, shape: type[T], body: object = None, wait: int = 0) -> T:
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
            if status == 200:
                return json.decode(data, type=shape)
            refusal = json.decode(data, type=_Refusal)
        except (DecodeError, UnicodeError, RecursionError):
            raise Away(self._unusable(status)) from None
        message = printable(refusal.message[:200])
        if status >= 500 or status in (408, 429):
            raise Away(message)
        raise Refused(refusal.error, message)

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
