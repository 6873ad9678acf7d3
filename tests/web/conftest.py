"""A real server on loopback, and people to visit it."""

import re
import threading

import httpx
import pytest
from websockets.sync.client import connect

from allsixes.service.library import Library
from allsixes.web.server import Server

FETCH = {"x-requested-with": "fetch"}


class Visitor:
    """One browser's cookies, sending what our pages send."""

    def __init__(self, url):
        self.http = httpx.Client(
            base_url=url, headers={"origin": url}, trust_env=False, verify=False
        )
        self.base = None

    def post(self, path, /, **fields):
        return self.http.post(path, data=fields, headers=FETCH)

    def attempt(self, kind, /, **fields):
        return self.post(f"{self.base}/do/{kind}", **fields)

    def do(self, kind, /, **fields):
        response = self.attempt(kind, **fields)
        assert response.status_code == 200, response.text
        return response.json()["entry"]

    def fetch(self, path):
        return self.http.get(self.base + path, headers=FETCH)

    def socket(self, query="", origin=None):
        url = str(self.http.base_url).rstrip("/")
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        languages = self.http.headers.get("accept-language", "*")
        return connect(
            f"ws{url.removeprefix('http')}{self.base}/socket{query}",
            origin=origin or url,
            additional_headers={"cookie": cookies, "accept-language": languages},
            proxy=None,
        )

    def reading(self, languages):
        self.http.headers["accept-language"] = languages
        return self

    def page(self):
        return self.http.get(self.base).text

    def invitation(self):
        return re.search(r"/join/[\w-]+", self.fetch("/panel/invite").json()["html"])[0]

    def token(self):
        return re.search(r'value="([\w-]+)"', self.post(f"{self.base}/token").json()["html"])[1]

    def api(self, method, path, token, **options):
        headers = {"authorization": f"Bearer {token}", **options.pop("headers", {})}
        return self.http.request(method, f"/api/v1{path}", headers=headers, **options)


class Hall:
    def __init__(self, **options):
        self.library = Library()
        self.server = Server(self.library, 0, find_lan=lambda: ["127.0.0.2"], **options)
        self.site = self.server.site
        self.url = self.site.reach.local_url
        self.visitors = []
        self._thread = threading.Thread(target=self.server.run)
        self._thread.start()

    def stranger(self):
        self.visitors.append(Visitor(self.url))
        return self.visitors[-1]

    def host(self, game=None, name="Heist"):
        host = self.stranger()
        assert host.post(f"/host/{self.site.host_link}").status_code == 200
        if game:
            host.base = host.post("/campaigns", name=name, game=game).json()["go"]
        return host

    def player(self, gm, **character):
        player = self.stranger()
        response = player.post(gm.invitation(), **character)
        assert response.status_code == 200, response.text
        player.base = response.json()["go"]
        return player

    def table(self, visitor):
        return self.library.table(visitor.base.removeprefix("/t/"))

    def close(self):
        for visitor in self.visitors:
            visitor.http.close()
        self.server.stop()
        self._thread.join()
        self.library.close()


@pytest.fixture
def open_hall(migrated):
    halls = []
    yield lambda **options: halls.append(Hall(**options)) or halls[-1]
    for hall in halls:
        hall.close()


@pytest.fixture
def hall(open_hall):
    return open_hall()


@pytest.fixture
def gm(hall):
    return hall.host("shoes")


@pytest.fixture
def grub(hall, gm):
    return hall.player(gm, adjective="clumsy", profession="baker", name="Grub", player="Ada")


@pytest.fixture
def nettle(hall, gm):
    return hall.player(gm, adjective="greedy", profession="thief", name="Nettle", player="Sam")
