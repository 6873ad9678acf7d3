"""What every request passes before a route sees it, and the headers on every answer."""

import re
from contextlib import suppress
from functools import cache
from ipaddress import IPv6Address, IPv6Network

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from allsixes.messages import Words, msg
from allsixes.service import pictures
from allsixes.web.addresses import Reach
from allsixes.web.assets import release

MAX_BODY = 256 * 1024
MAX_PAGE_BODY = 1280 * 1024
"""A page's two texts, as they were and as they are, however they are encoded."""
MAX_UPLOAD_MB = 200
MAX_ADDRESS = 16 * 1024
"""Room for a roll of 1,000 characters in a link, however they are encoded."""

_POLICY = (
    # untranslated: an HTTP header
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; connect-src 'self' {sockets}; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "x-content-type-options": "nosniff",
    # Links hold tokens. With no-referrer, browsers would also blank the Origin of our own forms.
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_UPLOADS = re.compile(r"(/t/[^/]+)?/import")
_PICTURES = re.compile(r"(/t|/api/v1/campaigns)/[^/]+/pictures")
_PAGES = re.compile(r".*/(do|commands)/(page|describe)")
_POLICY_VIOLATION = 1008


class Guards:
    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self._app = app
        self._reach = reach

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if client := scope.get("client"):
            scope["client"] = (_household(client[0]), client[1])
        limit = body_limit(scope)
        refusal = self._refusal(scope, limit)
        if scope["type"] == "websocket":
            if refusal:
                return await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
            return await self._app(scope, receive, send)
        app = refusal or RequestBodyLimitMiddleware(self._app, limit[0])
        return await app(scope, receive, self._with_headers(send))

    def _refusal(self, scope: Scope, limit: tuple[int, Words]) -> JSONResponse | None:
        # The first of any that is repeated, as everything after this reads it.
        headers = {k.decode("latin-1"): v.decode("latin-1") for k, v in reversed(scope["headers"])}
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._reach.answers_to(host):
            words = msg(
                "This server doesn't answer to that name. The host can add it with --public-url."
            )
            return _no(400, "bad_host", words)
        if scope["path"].startswith("/host/") and self._reach.is_tunnel(host):
            words = msg("The host link doesn't work through the tunnel. Use the one printed.")
            return _no(403, "forbidden", words)
        if len(scope["path"]) + len(scope["query_string"]) > MAX_ADDRESS:
            return _no(
                414, "over_limit", msg("An address can hold {most} KB.", most=MAX_ADDRESS // 1024)
            )
        # Starlette would refuse this too, but in plain text, and after the route had run.
        length, (most, too_large) = headers.get("content-length", "0"), limit
        if not length.isdecimal() or len(length) > 9 or int(length) > most:
            return _no(413, "over_limit", too_large)
        if scope.get("method") in ("GET", "HEAD"):
            return None
        # Browsers always send an Origin with posts and sockets. Scripts send none.
        if origin is None:
            foreign = headers.get("sec-fetch-site", "same-origin") != "same-origin"
        else:
            foreign = not self._reach.is_own(origin, host)
        words = msg("That came from another site. Behind a proxy, the host must give --public-url.")
        return _no(403, "bad_origin", words) if foreign else None

    def _with_headers(self, send: Send) -> Send:
        ours = _headers(self._reach.local_url, *self._reach.shared_urls)

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("cache-control", "no-store")
                message["headers"] += ours
            await send(message)

        return sending


def _household(address: str) -> str:
    """Strangers are limited by address, and with IPv6 each of them has a whole /64."""
    if ":" in address:
        with suppress(ValueError):
            return str(IPv6Address(address).ipv4_mapped or IPv6Network((address, 64), False)[0])
    return address


@cache
def _headers(*origins: str) -> list[tuple[bytes, bytes]]:
    # Older Safari doesn't count sockets as 'self'.
    policy = _POLICY.format(sockets=" ".join("ws" + url.removeprefix("http") for url in origins))
    ours = {"content-security-policy": policy, "x-allsixes-release": release()}
    return Headers({**_HEADERS, **ours}).raw


def body_limit(scope: Scope) -> tuple[int, Words]:
    """In bytes, and as a refusal."""
    if _UPLOADS.fullmatch(scope["path"]):
        most = MAX_UPLOAD_MB
        return most * 1024**2, msg("A file to import can be at most {most} MB.", most=most)
    if _PICTURES.fullmatch(scope["path"]):
        return pictures.MAX_MB * 1024**2, pictures.TOO_LARGE
    most = MAX_PAGE_BODY if _PAGES.fullmatch(scope["path"]) else MAX_BODY
    return most, msg("A request can hold {most:,} KB.", most=most // 1024)


def _no(status: int, code: str, words: Words) -> JSONResponse:
    return JSONResponse({"error": str(words), "code": code}, status)
