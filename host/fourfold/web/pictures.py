"""Pictures of the library's games, to save."""

import asyncio

from aiohttp import web

from fourfold.page.pictures import TYPES, picture
from fourfold.station.station import Station
from fourfold.web.access import number_in, with_library

_ROUTE = "/api/games/{number:[0-9]{1,18}}/picture.{kind:" + "|".join(TYPES) + "}"


def add_routes(app: web.Application, station: Station) -> None:
    one_at_a_time = asyncio.Lock()  # drawing must leave a core for the board

    async def send(request: web.Request) -> web.Response:
        number, kind = int(request.match_info["number"]), request.match_info["kind"]
        count = number_in(request, "move", 0) if request.query.get("move") else None
        async with one_at_a_time:
            drawn = await with_library(
                station, lambda library: picture(library.entry(number).record, kind, count)
            )
        name = f"fourfold-game-{number}{'' if count is None else f'-move-{count}'}.{kind}"
        saved = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=drawn, content_type=TYPES[kind], headers=saved)

    app.router.add_get(_ROUTE, send)
