"""Where this server can be reached, and which names it answers to."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from pydantic import AnyHttpUrl

from allsixes.errors import Invalid
from allsixes.messages import msg, quoted
from allsixes.web.tunnel_status import Status

# Adapters have short names on Linux and macOS, and their makers' descriptions on Windows.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)|vpn|tunnel|wintun|wireguard|tailscale|zerotier"
    r"|nordlynx|mullvad|proton|warp|anyconnect|pangp|fortinet|juniper"
)
_VIRTUAL = re.compile(
    r"^(docker|podman|veth|br-|bridge|virbr|lx[cd]br|cni|vnic)|vmnet|vmware|vbox|virtual|hyper-v"
)
_ELSEWHERE = ("203.0.113.1", 9)
"""An address kept for documentation, so only the default route leads to it."""
_HOST = re.compile(r"[a-z0-9._-]+|\[[0-9a-f:]+\]")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def lan_addresses() -> list[str]:
    return likeliest_first(ifaddr.get_adapters(), _default_route())


def likeliest_first(adapters: Iterable[ifaddr.Adapter], routed: str | None) -> list[str]:
    """The IPv4 addresses that a phone might reach. `routed` is that of the default route."""
    found = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        for each in adapter.ips:
            if not isinstance(each.ip, str):
                continue
            address = IPv4Address(each.ip)
            # A VPN can hold the default route, but the phones in the room aren't on it.
            tunnel = bool(_TUNNEL.search(name)) or each.network_prefix > 30
            # A virtual adapter that holds it is a bridge to the real network.
            virtual = bool(_VIRTUAL.search(name)) and each.ip != routed
            likely = (each.ip == routed, address.is_private, each.ip.startswith("192.168."))
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, tunnel, [not sign for sign in likely], each.ip))
    return list(dict.fromkeys(address for *_, address in sorted(found)))


@lru_cache(maxsize=16)
def _name_in(host: str) -> str | None:
    """None for an address, and empty for nonsense."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
    with suppress(ValueError):
        ip_address(name)
        return None
    return name


def _default_route() -> str | None:
    """Connecting a UDP socket sends nothing. It only has the system choose our address."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])
    return None


def read_public_url(url: str) -> str:
    """The origin that browsers will send for it."""
    typed = url.strip()
    with suppress(ValueError):
        # This reads names as browsers do. Python's own codec would turn ß into ss.
        parts = AnyHttpUrl(typed if "://" in typed else f"https://{typed}")
        more = (parts.path or "").strip("/") or parts.query or parts.fragment
        if _HOST.fullmatch(parts.host or "") and parts.port and not (more or "@" in typed):
            port = "" if parts.port == _DEFAULT_PORTS[parts.scheme] else f":{parts.port}"
            return f"{parts.scheme}://{parts.host}{port}"
    raise Invalid(
        msg(
            "The public URL is like https://dice.example.org, with no path: not {url}.",
            url=quoted(url),
        )
    )


@dataclass
class Reach:
    port: int
    lasting_url: str | None = None
    """That of the host's own proxy. A server that has one starts no tunnel."""
    lan: list[str] = field(default_factory=list)
    """The addresses on the local network that are being listened on."""
    tunnel: Status = field(default_factory=Status)

    @property
    def public_url(self) -> str | None:
        """Where the internet reaches this server just now."""
        return self.lasting_url or self.tunnel.url

    @property
    def host_origin(self) -> str:
        """Never the tunnel's, which Cloudflare can read and which ends with the evening."""
        return self.lasting_url or self.local_url

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def shared_urls(self) -> list[str]:
        """What other devices can open, best first."""
        urls = [f"http://{address}:{self.port}" for address in self.lan]
        return [self.public_url, *urls] if self.public_url else urls

    @property
    def url(self) -> str:
        return next(iter(self.shared_urls), self.local_url)

    @property
    def room_url(self) -> str:
        """For those in the room, the local network is quicker than a tunnel and outlasts it."""
        return next((url for url in self.shared_urls if url != self.tunnel.url), self.url)

    def is_tunnel(self, host: str) -> bool:
        return f"https://{host.lower()}" == self.tunnel.origin

    def answers_to(self, host: str) -> bool:
        """A stranger's name that points here is DNS rebinding. An address can't be rebound."""
        name = _name_in(host)
        if name is None:
            return True
        machine = socket.gethostname().lower().removesuffix(".local")
        names = {"localhost", *((machine, f"{machine}.local") if self.lan else ())}
        public = self.lasting_url or self.tunnel.origin
        return name in names or bool(public and name == urlsplit(public).hostname)

    def is_own(self, origin: str, host: str) -> bool:
        """A proxy may pass on its own Host, so the public URL always counts."""
        return origin.lower() in (f"http://{host.lower()}", self.public_url)
