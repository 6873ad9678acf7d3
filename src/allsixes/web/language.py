"""Each request's language: the one chosen in this browser, or else the one that it asks for."""

from functools import lru_cache

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from allsixes.languages import ENGLISH, LANGUAGES
from allsixes.messages import speaking
from allsixes.service.translations import closest, language_of

COOKIE = "allsixes_language"

_FOR_PROGRAMS = ("/api/", "/openapi.json")
_LONGEST_HEADER = 200


class Speaking:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._loaded = {ENGLISH.tag: ENGLISH}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith(_FOR_PROGRAMS):
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        # Most browsers have made no choice, and needn't have their cookies parsed twice.
        chosen = COOKIE in connection.headers.get("cookie", "") and connection.cookies.get(COOKIE)
        tag = chosen if chosen and chosen in LANGUAGES else asked_for(connection)
        if tag not in self._loaded:
            self._loaded[tag] = await run_in_threadpool(language_of, tag)
        with speaking(self._loaded[tag]):
            return await self._app(scope, receive, send)


def asked_for(connection: HTTPConnection) -> str:
    return _best(connection.headers.get("accept-language", "")[:_LONGEST_HEADER])


@lru_cache(maxsize=256)
def _best(header: str) -> str:
    """Browsers list languages from the most wanted down, so the weights add nothing."""
    return closest(each.partition(";")[0].strip() for each in header.split(","))
