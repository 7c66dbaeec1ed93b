"""Keeps a guest's secrets in cookies, which outlast what a page's script stores.

Safari clears a script's storage after a week without a visit, and a match waits for longer. The
cookies go to this one route, which hands the page its secrets. No other route heeds a cookie, so
another site has nothing to ride on.
"""

import hashlib
import random

from aiohttp import web
from msgspec import Struct

from fourfold.server.asked import read_body
from fourfold.server.limits import NAMES_PER_BROWSER
from fourfold.server.players import Players

# A cookie with no Path goes back to the folder that set it, under whatever prefix a proxy adds.
KEYRING = "/v1/keyring/names"
_DAYS = 400  # the longest that browsers allow
# The 1 is the format's version. Each name has its own cookie, so that two tabs, or two servers on
# one computer, cannot overwrite each other's.
_NAME, _CURRENT = "fourfold1-", "fourfold1.current"
_RENEWED_AT_ONCE = 20  # nginx refuses an answer whose headers pass 4 KB


class _Asked(Struct):
    add: str | None = None
    current: str | None = None  # the secret that is signed in, or empty for none; else as it was


def _cookie_of(secret: str) -> str:
    return _NAME + hashlib.sha256(secret.encode()).hexdigest()[:10]


async def keyring(request: web.Request, players: Players) -> web.Response:
    """Say which of this server's names the browser's cookies hold, renew them, and `add` one."""
    body = await read_body(request, _Asked)  # only a page of our own origin can send one
    added, chosen = body.add, body.current
    held = [value for key, value in request.cookies.items() if key.startswith(_NAME)]
    names = {secret: name for secret in held if (name := players.name_by(secret)) is not None}
    by_cookie = {_cookie_of(secret): secret for secret in names}
    current = by_cookie.get(request.cookies.get(_CURRENT, "")) if chosen is None else chosen
    listed = [
        {"name": name, "secret": key, "current": key == current} for key, name in names.items()
    ]
    response = web.json_response({"names": listed})

    renewed = random.sample(list(by_cookie), min(len(by_cookie), _RENEWED_AT_ONCE))
    cookies = {key: by_cookie[key] for key in renewed}
    if added and len(held) < NAMES_PER_BROWSER and players.holder(added):
        cookies[_cookie_of(added)] = added
    if current in names:
        cookies |= {_cookie_of(current): current, _CURRENT: _cookie_of(current)}
    elif chosen is not None:
        cookies[_CURRENT] = "none"
    # A proxy need not say that it has TLS, but the browser does.
    secure = request.headers.get("Origin", "").startswith("https://")
    for key, value in cookies.items():
        response.set_cookie(
            key,
            value,
            max_age=_DAYS * 86400,
            path="",
            secure=secure or None,
            httponly=True,
            samesite="Strict",
        )
    return response
