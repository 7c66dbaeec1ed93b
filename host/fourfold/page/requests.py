"""Reads the parts of a request that the host and the match server read alike."""

from typing import TypeVar

import msgspec
from aiohttp import web

from fourfold.errors import FourfoldError

Shape = TypeVar("Shape")


def bearer(request: web.Request) -> str:
    """The key or secret in its `Authorization` header. Empty if there is none."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret if scheme.lower() == "bearer" else ""


async def read_json(request: web.Request, shape: type[Shape]) -> Shape:
    """Its body. Unknown keys are ignored, so that later clients may add some."""
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except msgspec.ValidationError as error:
        raise FourfoldError(f"the body does not fit this route: {error}") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise FourfoldError("the body is not JSON in UTF-8") from None
