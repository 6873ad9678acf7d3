"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from allsixes import __version__
from allsixes.games.catalog import games
from allsixes.service import backups
from allsixes.web.assets import STATIC, game_files, static_prefix
from allsixes.web.error_responses import handle_refusals
from allsixes.web.guards import Guards
from allsixes.web.language import Speaking
from allsixes.web.notifier import notify
from allsixes.web.openapi import spell_out_commands
from allsixes.web.routes import (
    api,
    devices,
    entrance,
    explorer,
    installing,
    language,
    live,
    notices,
    panels,
    screen,
    seat_requests,
    sharing,
    story,
    table_pages,
    transfers,
)
from allsixes.web.site import Site

# Windows can map .js to text/plain, which browsers won't run as a module.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_ONE_PACKET = 1_400


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            spell_out_commands(super().openapi())
        return super().openapi()


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # untranslated: an HTTP header
        response.headers["cache-control"] = "public, max-age=31536000, immutable"
        if known := _TYPES.get(path.rpartition(".")[2]):
            response.headers["content-type"] = known
        return response


async def _back_up(site: Site) -> None:
    while True:
        await asyncio.to_thread(site.backups.catch_up)
        await asyncio.sleep(backups.EVERY)
        await asyncio.to_thread(site.library.clear_abandoned)


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def watching(app: FastAPI) -> AsyncIterator[None]:
        chores = [
            asyncio.create_task(each) for each in (site.news.watch(), notify(site), _back_up(site))
        ]
        yield
        for each in chores:
            each.cancel()
        # A file is quickly copied. PostgreSQL can take minutes, and its server is seldom off long.
        if site.library.database.path:
            await asyncio.to_thread(site.backups.catch_up)

    # The interactive docs would load scripts from the internet.
    app = _Application(
        # untranslated: the product's name
        title="All Sixes",
        version=__version__,
        lifespan=watching,
        docs_url=None,
        redoc_url=None,
        routes=[table_pages.DO, live.SOCKET],
        # Links hold tokens, and mustn't reach a tracer that the environment has set up.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = site
    # Routes are tried in order, so the API's commands come next.
    at_table = (table_pages, live, panels, screen, story)
    ways_in = (entrance, seat_requests, sharing, devices, installing, language)
    for routes in (api, *at_table, notices, *ways_in, explorer, transfers):
        app.include_router(routes.router, include_in_schema=routes is api)
    for game in games():
        for folder in {path.parent for path in game_files(game).values()}:
            app.mount(f"{static_prefix()}/{game}", _Files(directory=folder))
    app.mount(static_prefix(), _Files(directory=STATIC))
    handle_refusals(app)
    app.add_middleware(GZipMiddleware, minimum_size=_ONE_PACKET, compresslevel=1)
    app.add_middleware(Guards, reach=site.reach)
    app.add_middleware(Speaking)
    return app
