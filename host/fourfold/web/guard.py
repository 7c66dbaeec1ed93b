"""Keeps other sites and accounts away from the board and library, and words every refusal."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

from fourfold.errors import FourfoldError
from fourfold.page.files import HEADERS
from fourfold.page.serving import MALFORMED
from fourfold.web.phones import gate_of, phones_of
from fourfold_games.errors import RuleError

# Any port, so that a tunnel works. Any other name may be a stranger's, pointed at this machine.
_LOCAL = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)


@web.middleware
async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Let in the page, local programs and phones, but nothing from another site."""
    host = request.headers.get("Host", "")
    if not phones_of(request) and not _LOCAL.fullmatch(host):
        raise web.HTTPForbidden(text="Fourfold answers only at localhost or 127.0.0.1")
    own = f"http://{host}".lower()
    # A browser names no origin for an image or a link, but does say that it is from elsewhere.
    elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if request.headers.get("Origin", own).lower() != own or (elsewhere and request.path != "/"):
        raise web.HTTPForbidden(text="Fourfold answers only its own page")
    return await handler(request)


@web.middleware
async def ask_for_key(request: web.Request, handler: Handler) -> web.StreamResponse:
    gate_of(request).check(request)
    return await handler(request)


@web.middleware
async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Give each refusal as `{"error": "..."}`."""
    try:
        return await handler(request)
    except (FourfoldError, RuleError) as error:
        return web.json_response({"error": str(error)}, status=400)
    except MALFORMED:
        return web.json_response({"error": "the request's body cannot be read"}, status=400)
    except web.HTTPError as error:
        if error.content_type == "application/json":
            raise
        return web.json_response({"error": error.text}, status=error.status)


async def add_policy(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
