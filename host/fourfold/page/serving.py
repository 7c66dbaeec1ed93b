"""Runs an application so that only its own faults are logged, and not those of a request."""

import logging
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError, RawRequestMessage

# What reading a request raises, if it is not HTTP, is wrongly packed, or is broken off.
MALFORMED = (HttpProcessingError, web.RequestPayloadError, ConnectionResetError)

_log = logging.getLogger("fourfold.http")
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], MALFORMED)))


async def runner_for(app: web.Application, **options: Any) -> web.AppRunner:
    """It is set up, and ready for its sites."""
    runner = web.AppRunner(app, access_log=None, logger=_log, **options)
    await runner.setup()
    assert runner.server
    make_request = runner.server.request_factory

    def tamed(message: RawRequestMessage, *rest: Any) -> web.BaseRequest:
        """Drop two things that HTTP lets a server ignore, and that aiohttp trips on if garbled."""
        if message.url.absolute:
            message = message._replace(url=message.url.relative())
        if not message.headers.get("Expect", "").isascii():
            del (headers := message.headers.copy())["Expect"]
            message = message._replace(headers=type(message.headers)(headers))
        return make_request(message, *rest)

    runner.server.request_factory = tamed
    return runner
