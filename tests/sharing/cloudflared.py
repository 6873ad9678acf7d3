"""A stand-in for `cloudflared tunnel --url`, and for Cloudflare's edge in front of it, on loopback.

Its log, its reading of settings and its signals follow cloudflared 2026.8, and its headers follow
Cloudflare's reference. plan.json in its folder says how the network treats it.
"""

import argparse
import asyncio
import json
import os
import secrets
import signal
import ssl
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

FOLDER = Path(sys.argv.pop(1))
PLAN = json.loads((FOLDER / "plan.json").read_text())
EDGE = "connIndex=0 event=0 ip=198.51.100.7"


def log(level, words):
    # The real one dies of SIGPIPE here. Carrying on shows whether anything else ends it.
    with suppress(OSError):
        os.write(2, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} {level} {words}\n".encode())


def options():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True)
    parser.add_argument("--config", default=Path.home() / ".cloudflared" / "config.yml")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
    parser.add_argument("--grace-period", default="30s")
    parser.add_argument("--metrics")
    parser.add_argument("--no-autoupdate", action="store_true")
    return parser.parse_args()


class Edge:
    def __init__(self, origin, has_rules):
        self.origin, self.has_rules = origin, has_rules
        self.name, self.connected, self.open = None, False, set()
        self.not_ready = PLAN.get("not_ready", 0)

    def connect(self):
        self.connected = True
        log("INF", f"Registered tunnel connection {EDGE} location=ams01 protocol=http2")

    def drop(self):
        self.connected = False
        for writer in self.open:
            writer.transport.abort()
        log("INF", "Lost connection with the edge connIndex=0")
        log("ERR", f'Serve tunnel error error="connection with edge closed" {EDGE}')
        log("INF", f"Retrying connection in up to 1s {EDGE}")

    async def serve(self, reader, writer):
        self.open.add(writer)
        with suppress(OSError, EOFError):
            await self._serve(reader, writer)
        self.open.discard(writer)
        writer.close()

    async def _serve(self, reader, writer):
        request, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {k.lower(): v for k, v in (line.split(": ", 1) for line in lines)}
        self.not_ready -= 1
        if headers["host"] != self.name or not self.connected or self.not_ready >= 0:
            return answer(writer, 530, "error code: 1033")
        if self.has_rules:
            return answer(writer, 404, "")
        if "impostor" in PLAN:
            return answer(writer, 200, PLAN["impostor"])
        visitor = writer.get_extra_info("peername")[0]
        chain = ",".join(filter(None, [headers.get("x-forwarded-for"), visitor]))
        headers |= {"x-forwarded-for": chain, "cf-connecting-ip": visitor}
        headers |= {"x-forwarded-proto": "https"}
        if "upgrade" not in headers:
            headers["connection"] = "close"
        answers, onward = await asyncio.open_connection(*self.origin.split("//")[1].split(":"))
        head = [request, *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        onward.write("\r\n".join(head).encode())
        sending = asyncio.create_task(pipe(reader, onward))
        await pipe(answers, writer)
        return sending.cancel()


def answer(writer, status, body):
    head = f"HTTP/1.1 {status} \r\ncontent-length: {len(body)}\r\nconnection: close\r\n\r\n"
    writer.write((head + body).encode())


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def ask_for_an_address():
    log(
        "INF", "Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)"
    )
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    match PLAN.get("service"):
        case "busy":
            fault = "invalid character 'e' looking for beginning of value"
            said = "Error unmarshaling QuickTunnel response: error code: 1015"
            log("ERR", f'{said} error="{fault}" status_code="429 Too Many Requests"')
            sys.exit(f"failed to unmarshal quick Tunnel: {fault}")
        case "unreachable":
            post = 'Post "https://api.tunnel.test/tunnel": dial tcp: no such host'
            sys.exit(f"failed to request quick Tunnel: {post}")
        case "silent":
            await asyncio.Event().wait()


async def main():
    given, loop, ended = options(), asyncio.get_running_loop(), asyncio.Event()
    with (FOLDER / "pids").open("a") as pids:
        print(os.getpid(), file=pids)
    config = Path(given.config).read_text() if Path(given.config).exists() else None
    if config == "":
        log("ERR", f"Configuration file {given.config} was empty")
    if "TUNNEL_NAME" in os.environ:
        sys.exit("failed to create tunnel: Cannot determine default origin certificate path")
    await ask_for_an_address()

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(FOLDER / "edge.pem", FOLDER / "edge.key")
    # The tests' client reads on one thread as it writes on another, which a ticket can upset.
    tls.num_tickets = 0
    edge = Edge(given.url, has_rules="ingress:" in (config or ""))
    server = await asyncio.start_server(edge.serve, "127.0.0.1", 0, ssl=tls)
    name = PLAN.get("name", f"quiet-river-{secrets.token_hex(3)}.tunnel.test")
    edge.name = f"{name}:{server.sockets[0].getsockname()[1]}"
    loop.add_signal_handler(signal.SIGUSR1, edge.drop)
    loop.add_signal_handler(signal.SIGUSR2, edge.connect)
    loop.add_signal_handler(signal.SIGTERM, lambda: PLAN.get("stuck") or ended.set())

    made = (
        "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    )
    border = f"+{'-' * (len(made) + 4)}+"
    for row in (border, f"|  {made}  |", f"|  {'https://' + edge.name:{len(made)}}  |", border):
        log("INF", row)
    if ("udp" if given.protocol == "quic" else "tcp") in PLAN.get("blocked", ()):
        fault = "DialContext error: dial tcp 198.51.100.7:7844: i/o timeout"
        log("ERR", f'Unable to establish connection with Cloudflare edge error="{fault}" {EDGE}')
        log("INF", f"Retrying connection in up to 2s {EDGE}")
    else:
        edge.connect()
    await ended.wait()
    log("INF", "Initiating graceful shutdown due to signal terminated ...")
    await asyncio.sleep(float(given.grace_period.removesuffix("s")))
    os._exit(0)


asyncio.run(main())
