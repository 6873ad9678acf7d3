"""Real `allsixes serve` processes, on either database."""

import json
import time

import httpx
import pytest
from websockets.sync.client import connect

from tests import warm


@pytest.fixture(autouse=True)
def db(either_db):
    return either_db


class Served:
    def __init__(self, log, *flags):
        line = ["allsixes", "serve", "--json", "--port", "0", *flags]
        with log.open("a") as errors:
            self.process = warm.Program(*line, stderr=errors)
        self.log = log
        started = json.loads(self.process.stdout.readline())
        self.url, self.host = started["url"], started["host_link"].rpartition("/")[2]
        self.http = httpx.Client(
            base_url=f"{self.url}/api/v1", trust_env=False, verify=False, timeout=30
        )

    def post(self, path, token, key=None, **body):
        headers = {"authorization": f"Bearer {token}", **({"idempotency-key": key} if key else {})}
        return self.http.post(path, json=body, headers=headers)

    def new_table(self, name="Heist"):
        """A campaign with one character, and its GM's token."""
        table = self.post("/campaigns", self.host, name=name, game="shoes").json()
        assert self.send(
            table, "shoes.create", name="Grub", adjective="a", profession="baker"
        ).is_success
        return table

    def send(self, table, kind, key=None, **fields):
        return self.post(
            f"/campaigns/{table['campaign']}/commands/{kind}", table["token"], key, **fields
        )

    def roll(self, table, key):
        return self.send(table, "shoes.roll", key, character="Grub", trait="baker", say=key)

    def cookie(self, seat):
        return {"cookie": f"allsixes_seat_{seat['campaign']}={seat['token']}"}

    def socket(self, seat):
        url = f"ws{self.url.removeprefix('http')}/t/{seat['campaign']}/socket"
        return connect(url, additional_headers=self.cookie(seat), proxy=None, close_timeout=1)

    def until_healthy(self):
        deadline = time.monotonic() + 30
        while not self.http.get("/health").is_success:
            assert time.monotonic() < deadline
            time.sleep(0.1)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def serve(tmp_path, migrated):
    running = []

    def start(*flags):
        running.append(Served(tmp_path / "log", *flags))
        return running[-1]

    yield start
    for each in running:
        each.kill()
        each.http.close()
        each.process.stdout.close()
