"""Joining and rolling in Firefox and WebKit. Set PICTURES to a folder to keep screenshots."""

import json
import os
from contextlib import closing
from pathlib import Path

import pytest

import allsixes
from allsixes.service.credentials import Credentials
from allsixes.service.library import Library
from tests import warm
from tests.other_browsers import webdriver

GAMES = {
    "shoes": ({"An adjective": "clumsy", "A profession": "baker"}, "baker"),
    "cogs": ({"Attribute 1": "wits", "Attribute 2": "agility"}, "agility"),
}
TALE = "The oven door swings open on a stair that smells of rye. " * 35
SPILLS = """const root = document.documentElement;
return root.scrollWidth > innerWidth || root.scrollHeight > innerHeight"""
OFF_STAGE = """const outer = document.querySelector("#limelight").getBoundingClientRect();
const inner = document.querySelector("#newest").getBoundingClientRect();
return inner.top < outer.top || inner.bottom > outer.bottom || inner.right > outer.right"""
TURNED = "return document.querySelector('#newest').getBoundingClientRect().left < 0"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request, tmp_path_factory):
    with getattr(webdriver, request.param)(tmp_path_factory.mktemp(request.param)) as window:
        yield window


@pytest.fixture
def served(migrated):
    server = warm.Program("allsixes", "serve", "--json", "--port", "0")
    yield json.loads(server.stdout.readline())
    server.kill()
    server.wait()
    server.stdout.close()


@pytest.fixture
def keep(request, window):
    def keep(name):
        if folder := os.environ.get("PICTURES"):
            Path(folder, f"{request.node.callspec.id}-{name}.png").write_bytes(window.picture())

    return keep


@pytest.mark.parametrize("game", GAMES)
def test_a_player_joins_rolls_and_watches(window, served, keep, game):
    with closing(Library()) as library:
        table = library.create_ready("Heist", game, {})
        invitation = Credentials(library).invitation(table.id)
    fields, picked = GAMES[game]
    window.resize(390, 760)
    window.open(f"{served['url']}/join/{invitation}")
    for label, text in {"Character's name": "Grub", **fields}.items():
        window.fill(label, text)
    keep("join")
    window.press("Sit down")
    window.sees("#connection", "Live")

    window.pick("Sheet")
    window.pick(picked)
    keep("sheet")
    window.press("Roll")
    window.sees("#feed .entry .result", picked)
    keep("rolled")
    with allsixes.open_campaign() as campaign:
        assert [each["by"] for each in campaign.log() if each["command"] == f"{game}.roll"] == [
            "Grub"
        ]
        campaign.send("chat", text="Well thrown")
        window.sees("#feed", "Well thrown")

        window.resize(1280, 720)
        window.open(f"{served['url']}/t/{table.id}/screen")
        window.sees("#newest", picked)
        window.sees("#connection", "Live")
        keep("screen")
        campaign.send("narrate", text=TALE)
        window.sees("#newest", TALE.strip())
        keep("narration")
        assert not window.run(SPILLS)
        assert not window.run(OFF_STAGE)
        campaign.send("roll", expression="1000d6")
        window.sees("#limelight .leaf:not([hidden])", "Page 1 of")
        window.click('//*[@id="limelight"]/button')
        window.sees("#limelight .leaf", "Page 2 of")
        keep("pages")
        assert window.run(TURNED)
