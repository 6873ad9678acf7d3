"""Listening: on loopback, and on the local network once the host asks for it."""

import asyncio
import errno
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn

from allsixes.errors import Error, Invalid
from allsixes.messages import msg
from allsixes.service.library import Library
from allsixes.web import tuning
from allsixes.web.addresses import Reach, lan_addresses, read_public_url
from allsixes.web.app import create_app
from allsixes.web.site import Site
from allsixes.web.tunnel import Tunnel

USUAL_PORT = 8666
_PORTS_TRIED = 10
_LOOPBACK = "127.0.0.1"
_EVERYWHERE = "0.0.0.0"


class CannotListen(Error):
    code = "cannot_listen"


class _Main(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: Site) -> None:
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Long work ends first, so that whoever waits for it is told."""
        self._site.background.close()
        await super().shutdown(sockets)


class _Extra(uvicorn.Server):
    """A further listener, which leaves signals to the first."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Server:
    def __init__(
        self,
        library: Library,
        port: int | None = None,
        *,
        lan: bool = False,
        public_url: str | None = None,
        share: bool = False,
        anyone_may_start: bool = False,
        find_lan: Callable[[], list[str]] = lan_addresses,
    ) -> None:
        public_url = public_url and read_public_url(public_url)
        if share and public_url:
            raise Invalid(msg("--share gets an address of its own. Leave out it or --public-url."))
        self._share = share
        self._find_lan = find_lan
        self._socket = _listen_somewhere(_EVERYWHERE if lan else _LOOPBACK, port)
        self._extras: list[tuple[_Extra, asyncio.Task[None]]] = []
        reach = Reach(self._socket.getsockname()[1], public_url, find_lan() if lan else [])
        self.site = Site(library, reach, anyone_may_start, None if lan else self._let_phones_in)
        self.site.share_host_link()
        if not public_url:
            self.site.tunnel = Tunnel(reach, anyone_may_start=anyone_may_start)
            self.site.tunnel.watchers.append(lambda _: self.site.news.tell_everyone())
        self._app = create_app(self.site)
        self._main = _Main(self._config(lifespan=True), self.site)

    @property
    def host_url(self) -> str:
        return f"{self.site.reach.host_origin}/host/{self.site.host_link}"

    def run(self) -> None:
        """Until Ctrl-C, or `stop` from another thread."""
        with suppress(KeyboardInterrupt):
            tuning.run(self._serve())

    def stop(self) -> None:
        self._main.should_exit = True

    async def _serve(self) -> None:
        tunnel = self.site.tunnel
        try:
            if tunnel and self._share:
                await tunnel.start()
            await self._main.serve([self._socket])
        finally:
            if tunnel:
                await tunnel.stop()
            for extra, task in self._extras:
                extra.should_exit = True
                await task

    async def _let_phones_in(self) -> None:
        reach = self.site.reach
        sockets = {}
        for address in self._find_lan():
            if address not in reach.lan:
                with suppress(OSError):
                    sockets[address] = _listen(address, reach.port)
        if sockets:
            extra = _Extra(self._config(lifespan=False))
            self._extras.append((extra, asyncio.create_task(extra.serve(list(sockets.values())))))
            reach.lan += sockets
        if not reach.lan:
            raise CannotListen(
                msg("This computer isn't on a network. Join the players' Wi-Fi and try again.")
            )

    def _config(self, *, lifespan: bool) -> uvicorn.Config:
        # There is no access log, because links hold tokens.
        return uvicorn.Config(
            self._app,
            lifespan="on" if lifespan else "off",
            log_level="warning",
            access_log=False,
            server_header=False,
            # A caller is the last address in X-Forwarded-For, which is the one that the proxy
            # wrote. Only the host's own proxy may be elsewhere, by uvicorn's FORWARDED_ALLOW_IPS.
            forwarded_allow_ips=None if self.site.reach.lasting_url else _LOOPBACK,
            # Even if httptools is installed, which has no limit on headers, and loses the body of
            # a request that offers to upgrade to HTTP/2.
            http="h11",
            ws_max_size=1024,
            # A ping to each of 5,000 sockets every 20 seconds would take a twentieth of a core.
            ws_ping_interval=45,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )


def _listen(address: str, port: int) -> socket.socket:
    listening = socket.create_server((address, port))
    # asyncio sets this only on sockets of its own making. Without it, each answer's body
    # waits some 40 ms for its headers to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def _listen_somewhere(address: str, port: int | None) -> socket.socket:
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]
    for each in ports:
        try:
            return _listen(address, each)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CannotListen(
                    msg("Can't listen on port {port}: {cause}.", port=each, cause=error.strerror)
                ) from None
    raise CannotListen(
        msg(
            "Port {port} is in use. Stop what uses it, or choose another with --port.",
            port=ports[0],
        )
    )
