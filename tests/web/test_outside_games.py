"""A real server, beside games from other packages: some lack parts, and some are broken."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.installation import declared
from tests.web.conftest import Visitor

TEETER = (Path(__file__).parents[2] / "examples" / "teeter" / "teeter.py").read_text("utf-8")
GAMES = {
    "bare": {},
    "styled": {
        "static/table.css": ".sheet { rotate: 1deg; }",
        "static/print.css": "h1 { color: red; }",
        "templates/glance.html": "<b>{{ member.name }} wobbles</b>",
        "browser.py": "raise RuntimeError('a slip')",
    },
    "torn": {"templates/desk.html": "{% if %}"},
}


def install(folder, names):
    for name in names:
        source = TEETER.replace('"teeter', f'"{name}')
        if name == "bare":
            source = re.sub(r"    (create|odds)=\w+,\n", "", source)
        for path, text in {"__init__.py": source, **GAMES[name]}.items():
            (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / path).write_text(text, "utf-8")
    declared(folder, **{name: f"{name}:TEETER" for name in names})


@contextmanager
def serving(folder, names):
    """Gives the host, and a way to make other visitors."""
    install(folder, names)
    words = [sys.executable, "-m", "allsixes", "serve", "--json", "--port", "0"]
    env, visitors = {**os.environ, "PYTHONPATH": str(folder)}, []
    with subprocess.Popen(words, env=env, stdout=subprocess.PIPE) as server:
        try:
            url, _, link = json.loads(server.stdout.readline())["host_link"].partition("/host/")

            def visitor(like=None):
                visitors.append(new := Visitor(url))
                if like:
                    new.base, new.http.cookies = like.base, like.http.cookies
                return new

            (host := visitor()).post(f"/host/{link}")
            yield host, visitor, link
        finally:
            server.kill()
            for each in visitors:
                each.http.close()


def start(host, game):
    host.base = host.post("/campaigns", name=game.title(), game=game).json()["go"]


def test_each_game_is_served_with_what_it_has_whatever_the_others_lack(tmp_path):
    with serving(tmp_path / "site", GAMES) as (gm, visitor, _):
        start(gm, "torn")
        assert gm.http.get(gm.base, headers={"connection": "close"}).status_code == 500

        start(gm, "styled")
        pip = gm.do("styled.create", name="Pip")
        assert "<b>Pip wobbles</b>" in gm.page()
        for page, rule in (
            (gm.page(), "rotate"),
            (gm.fetch(f"/print?character={pip}").text, "red"),
        ):
            styles = gm.http.get(re.search(r"/static/\w+/styled/\w+\.css", page)[0])
            assert rule in styles.text
            assert "immutable" in styles.headers["cache-control"]
        assert "19/27" in gm.http.get("/odds?game=styled&dare=3").text
        assert "How many dice&#34; can be at most 6" in gm.http.get("/odds?game=styled&dare=7").text
        assert "Wobbles" in gm.fetch("/print").text
        assert any("styled.roll" in path for path in gm.http.get("/openapi.json").json()["paths"])

        start(gm, "bare")
        ada = visitor()
        assert 'name="name"' not in ada.http.get(gm.invitation()).text
        ada.base = ada.post(gm.invitation(), player="Ada").json()["go"]
        for seat in (gm, ada):
            pages = [seat.fetch(f"/panel/{name}").json()["html"] for name in ("menu", "files")]
            offered = seat.page() + "".join(pages)
            for lacking in ("/panel/call", "/panel/create", "/rules", "/luck", "/odds", "/import"):
                assert f'{lacking}"' not in offered
            assert 'name="secrecy' not in offered
        for path in ("/panel/call", "/rules", "/luck", "/xp"):
            assert gm.fetch(path).status_code == 404
        assert gm.http.get("/odds?game=bare").status_code == 404
        assert "game=bare" not in gm.http.get("/odds").text
        assert gm.fetch("/print").status_code == 200

        start(gm, "cogs")
        assert "Call for a roll" in gm.page()


def test_a_missing_game_is_named_to_those_who_sat_at_it_and_to_nobody_else(tmp_path):
    with serving(tmp_path / "before", ["styled"]) as (gm, visitor, _):
        start(gm, "styled")
        invitation, pip = gm.invitation(), visitor()
        pip.base = pip.post(invitation, name="Pip").json()["go"]
        token, api = pip.token(), pip.base.replace("/t/", "/campaigns/")
    with serving(tmp_path / "after", []) as (gm, visitor, host_token):
        gm.base, pip, stranger = pip.base, visitor(like=pip), visitor()
        for seat in (gm, pip):
            assert "styled (not installed)" in seat.http.get("/").text
        with pytest.raises(InvalidStatus) as socket, pip.socket():
            pass
        assert json.loads(socket.value.response.body)["code"] == "game_missing"
        refusals = [
            gm.http.get(gm.base),
            pip.attempt("chat", text="hi"),
            pip.api("GET", api, token),
        ]
        for refusal in (*refusals, stranger.http.get(invitation)):
            assert refusal.status_code == 409
            assert re.search(r"Styled can.+t be opened.*styled", refusal.text)
        assert stranger.http.get(gm.base).status_code == 401
        assert stranger.api("GET", api, "x" * 22).status_code == 401
        assert "Styled" not in stranger.http.get("/").text
        (listed,) = gm.api("GET", "/campaigns", host_token).json()["campaigns"]
        assert (listed["game"], listed["installed"]) == ("styled", False)
        start(gm, "cogs")
        gm.do("chat", text="This one works")
