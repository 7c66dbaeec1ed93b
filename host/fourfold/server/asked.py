"""What a request may ask. One that is of another shape is refused."""

import asyncio
import re
from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta, Struct, defstruct

from fourfold.errors import FourfoldError
from fourfold.page.requests import Shape, read_json
from fourfold.page.serving import MALFORMED
from fourfold.server.limits import BODY_BYTES, BODY_SECONDS
from fourfold.server.match import ONLINE_KEYS
from fourfold.server.refusal import Refusal

# The random word by which a repeat of a request is known.
_Request = Annotated[str, Meta(min_length=16, max_length=64, pattern=r"\A[A-Za-z0-9_-]*\Z")]


class SignUp(Struct):
    name: str
    request: _Request


class Join(Struct):
    code: str


class Move(Struct):
    index: Annotated[int, Meta(ge=0, lt=2**31)]
    move: str


# A game, with any of the options that the catalog gives the games that are played online.
Terms: Any = defstruct("Terms", [("game", str), *((key, str | None, None) for key in ONLINE_KEYS)])


class Seek(Terms, kw_only=True):  # type: ignore[call-arg, misc]
    request: _Request
    invite: bool = False


def options_in(terms: Any) -> dict[str, str]:
    return {key: value for key in ONLINE_KEYS if (value := getattr(terms, key))}


async def read_body(request: web.Request, shape: type[Shape]) -> Shape:
    # A web page cannot send this type to another origin without leave, which we never give.
    if request.content_type != "application/json":
        raise Refusal("malformed", "the body's Content-Type must be application/json")
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await read_json(request, shape)
    except TimeoutError:
        raise Refusal("too-slow", f"the body did not arrive in {BODY_SECONDS} s") from None
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("too-large", f"a body has at most {BODY_BYTES} bytes") from None
    except MALFORMED:
        raise Refusal("malformed", "the body cannot be read") from None
    except FourfoldError as error:
        raise Refusal("malformed", str(error)) from None


def number(request: web.Request, key: str) -> int:
    """A whole number from the query; 0 if it is absent."""
    value = request.query.get(key, "0")
    if not re.fullmatch(r"[0-9]{1,18}", value):
        raise Refusal("malformed", f"`{key}` must be a whole number, from 0")
    return int(value)
