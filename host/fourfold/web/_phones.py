"""Phones beside the board. They come in at a port of their own, where all but the page needs a key.

A link holds its key after `#`, which a browser sends to nobody. The page hands the key in once,
and is then known by a cookie.
"""

import asyncio
import time
from typing import Any

from aiohttp import web

from fourfold.errors import FourfoldError
from fourfold.server.limits import BODY_BYTES, Allowance, Rate
from fourfold.server.refusal import Refusal
from fourfold.web._keys import PLAY, ROLES, WATCH, Keys

RATE = Rate("requests from this phone", 200, 72_000)
_COOKIE_SECONDS = 365 * 86_400
_REFUSED = "This link has been revoked, or is not whole. Scan the code on the computer again."
# These would have the computer call any address, or give its keys away.
_NEVER = ("/api/phones", "/api/online/sign-")
_WATCHED = "games chain virtual connected state table lights screen players clock busy choices"


class Phones:
    def __init__(self, keys: Keys) -> None:
        self.address = ""  # where phones come in
        self.own_port: int | None = None  # where the computer's own page does
        self.revoked = {role: asyncio.Event() for role in ROLES}
        self._keys, self._allowance = keys, Allowance(RATE)

    def link(self, role: str) -> str:
        return f"{self.address}/#key={self._keys.of[role]}"

    def revoke(self, role: str) -> None:
        self.revoked[role].set()
        self.revoked[role] = asyncio.Event()
        self._keys.revoke(role)

    def sent(self, request: web.Request) -> bool:
        """It goes by the socket, as a request's headers can claim anything."""
        host, port, *_ = request.get_extra_info("sockname") or ("", 0)
        return (host, port) != ("127.0.0.1", self.own_port)

    def role(self, request: web.Request) -> str | None:
        return self._keys.role(request.cookies.get(self._cookie))

    def check(self, request: web.Request) -> None:
        try:
            self._allowance.spend(request.remote, time.monotonic())
        except Refusal as refusal:
            raise web.HTTPTooManyRequests(text=str(refusal)) from None
        resource = request.match_info.route.resource
        route, role = resource.canonical if resource else "", self.role(request)
        if route in ("/", "/static/{name}", "/api/enter"):
            return
        if role is None:
            raise web.HTTPUnauthorized(text=_REFUSED)
        if role != PLAY and route != "/api/frames":
            raise web.HTTPForbidden(text="This link is only for watching.")
        if route.startswith(_NEVER):
            raise web.HTTPForbidden(text="That can be done only on the computer itself.")

    async def enter(self, request: web.Request) -> web.Response:
        """Take a link's key for a cookie. With no key, say whether the cookie is still good."""
        key = await request.clone(client_max_size=BODY_BYTES).read()
        role = self._keys.role(key.decode("latin-1")) if key else self.role(request)
        if role is None:
            raise web.HTTPUnauthorized(text=_REFUSED)
        response = web.json_response({"role": role})
        response.set_cookie(
            self._cookie,
            self._keys.of[role],
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Strict",
            path="/api",
        )
        return response

    @property
    def _cookie(self) -> str:
        """A browser shares cookies among a host's ports, and each port may have another board."""
        return "fourfold-" + self.address.rpartition(":")[2]


PHONES = web.AppKey("phones", Phones)


def phones_of(request: web.Request) -> Phones | None:
    """None for a request of the computer's own."""
    phones = request.app.get(PHONES)
    return phones if phones and phones.sent(request) else None


def seen_by(role: str | None, frame: dict[str, Any]) -> dict[str, Any]:
    """A watcher sees the table, and nothing of the library or of other matches."""
    if role != WATCH:
        return frame | {"phone": role} if role else frame
    online = {"opponent": (frame["online"] or {}).get("opponent")}
    return {key: frame[key] for key in _WATCHED.split()} | {"phone": role, "online": online}


def add_routes(app: web.Application) -> None:
    async def enter(request: web.Request) -> web.Response:
        phones = phones_of(request)
        return await phones.enter(request) if phones else web.json_response({"role": None})

    async def links(request: web.Request) -> web.Response:
        phones = app.get(PHONES)
        return web.json_response({role: phones.link(role) for role in ROLES} if phones else {})

    async def revoke(request: web.Request) -> web.Response:
        if PHONES not in app:
            raise FourfoldError("nothing is shared: start with fourfold play --share")
        app[PHONES].revoke(request.match_info["role"])
        return await links(request)

    app.router.add_post("/api/enter", enter)
    app.router.add_get("/api/phones", links)
    app.router.add_post("/api/phones/{role:" + "|".join(ROLES) + "}/revoke", revoke)
