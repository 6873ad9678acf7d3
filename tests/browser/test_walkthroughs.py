"""Follows docs/first-evening.md and docs/playing.md, by the names that they give in bold.

It also takes the manual's pictures. To make them afresh in docs/images:

    PICTURES=1 make test ARGS=tests/browser/test_walkthroughs.py
"""

import json
import os
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests import warm
from tests.browser.conftest import Evening
from tests.browser.moves import dock, newest, press, row, sees, tab
from tests.browser.staged import WIFI
from tests.manual import DOCS, bold

PICTURES = bool(os.environ.get("PICTURES"))
LAPTOP = {"width": 1280, "height": 760}
PHONE = {"width": 375, "height": 667}
TELEVISION = {"width": 1024, "height": 576}


class StagedEvening(Evening):
    """As a newcomer starts it, closed to phones, but with dice that fall as `faces` says."""

    def __init__(self, browser, faces):
        self.faces = faces
        super().__init__(browser)

    def start_server(self):
        serve = ["serve", "--json", "--port", self.port]
        environment = os.environ | {"FACES": str(self.faces)}
        self.server = warm.Program("tests.browser.staged", *serve, env=environment)
        self.host_link = json.loads(self.server.stdout.readline())["host_link"]

    def will_throw(self, own, opposition="", explosions=""):
        self.faces.write_text(f"{own} {opposition} {explosions}")


@pytest.fixture
def evening(browser, migrated, tmp_path):
    evening = StagedEvening(browser, tmp_path / "faces")
    yield evening
    for context in evening.contexts:
        context.close()
    evening.kill_server()
    assert evening.faults == []


class Reader:
    """Someone who knows no name on the screen but those that one page gives."""

    def __init__(self, page):
        self.names = bold(DOCS / page)
        self.unused = set(self.names)

    def knows(self, name):
        assert name in self.names
        self.unused.discard(name)
        return name

    def press(self, where, name, unseen=""):
        """`unseen` is the rest of the name, which only a screen reader says."""
        named = {"name": self.knows(name) + unseen, "exact": True}
        found = where.get_by_role("button", **named).or_(where.get_by_role("link", **named))
        found.last.click()

    def find(self, where, name):
        found = where.get_by_text(self.knows(name), exact=True).filter(visible=True)
        expect(found).to_have_count(1)
        return found


def panel(page):
    return page.get_by_role("dialog")


def close(page):
    panel(page).get_by_role("button", name="Close").click()


def shot(page, **clip):
    if not PICTURES:
        return None
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # For the odds to arrive, and the story to come to rest.
    page.evaluate("document.activeElement.blur()")
    whole = {"x": 0, "y": 0, **page.viewport_size}
    return Image.open(BytesIO(page.screenshot(clip=whole | clip)))


def picture(name, *shots):
    """Several shots go side by side."""
    if not PICTURES:
        return
    gap, (width, height) = 8, shots[0].size
    joined = Image.new("RGB", ((width + gap) * len(shots) - gap, height), "grey")
    for place, each in enumerate(shots):
        joined.paste(each, (place * (width + gap), 0))
    few = joined.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few.save(DOCS / "images" / f"{name}.png", optimize=True)


def test_a_gm_and_players_can_follow_their_pages(evening):
    guide, leaflet = Reader("first-evening.md"), Reader("playing.md")
    gm = evening.visitor(LAPTOP, reduced_motion="reduce")
    dot, wilf, third = phones = [evening.visitor(PHONE, reduced_motion="reduce") for _ in range(3)]

    # 1. Start the table
    gm.goto(evening.host_link)
    picture("home", shot(gm, x=170, y=135, width=940, height=498))
    guide.press(gm, "Play", " Population: 412")
    expect(gm.locator("#panel-title")).to_have_text("Start here")
    close(gm)

    # 2. Gather your players
    guide.press(gm, "Let phones in")
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()
    invitation = gm.get_by_role("textbox", name="The invitation link").input_value()
    assert WIFI in invitation
    invitation = invitation.replace(WIFI, "127.0.0.1")  # The tests' browser reaches no other.
    for phone in phones:
        phone.goto(invitation)
    joining = shot(dot)
    leaflet.press(dot, "Play", " Dot Harbottle")
    leaflet.press(wilf, "Play", " Wilf Oake")
    expect(row(gm, "Wilf Oake")).not_to_contain_text("Free to claim")
    picture("gather", shot(gm, width=430, height=392))
    leaflet.find(third, "Sit down")
    evening.will_throw("3 3 3")
    leaflet.press(third, "Surprise me")
    expect(gm.locator("#party .member")).to_have_count(5)
    guide.find(gm, "Everyone is here").click()
    expect(gm.get_by_role("img", name="QR code")).to_be_hidden()
    guide.press(gm, "Invite")
    expect(panel(gm).get_by_role("img", name="QR code")).to_be_visible()
    close(gm)

    # 3. Set the scene
    for handout in ("How to play", "Notice of inspection"):
        guide.press(gm, "Pages")
        guide.press(panel(gm), "Show", f" {handout} to the table")
        sees(handout, *phones)
    guide.press(gm, "First scene", " : The Noon Bus")
    guide.press(panel(gm), "Show the table")
    sees("Who is going to be whom?", *phones)
    expect(row(gm, "Miss Prewitt")).to_be_visible()
    expect(gm.locator("#scene-notes")).to_be_visible()
    listening = shot(dot)

    # 4. Roll
    evening.will_throw("4 2 1", "5 4")
    dock(wilf).get_by_text("gravedigger").first.click()
    expect(dock(wilf)).to_contain_text("52.0% to succeed")
    dock(wilf).get_by_placeholder("Say what you do").fill("I am both of the twins")
    leaflet.press(wilf, "Roll", " for Wilf Oake")
    sees("Wilf Oake, gravedigger 3", gm)
    expect(row(gm, "Wilf Oake")).to_contain_text("1 XP")

    guide.press(gm, "Call for a roll")
    who = panel(gm).get_by_role("group", name=guide.knows("Who rolls"))
    expect(who.locator("input:checked")).to_have_count(3)
    for _ in range(2):
        who.locator("label:has(:checked)").filter(has_not_text="Dot").first.click()
    panel(gm).get_by_label("What is at stake").fill("Pass as the Mayor")
    panel(gm).get_by_role("spinbutton", name=guide.knows("Opposing dice")).fill("3")
    guide.press(panel(gm), "Call for it")
    expect(dock(dot)).to_contain_text("against 3 dice")
    evening.will_throw("6 6 6", "4 2 1", "5 2 3")
    leaflet.press(dot, "Throw", " for Dot Harbottle")
    sees("All sixes: Dot Harbottle earns a new trait", gm, wilf)
    picture("gm", shot(gm))
    picture("phone", shot(wilf))
    picture("phones", joining, listening, shot(dot))
    if PICTURES:
        television = evening.visitor(TELEVISION, reduced_motion="reduce")
        television.goto(invitation)
        press(television, "Just watch, on a big screen")
        expect(television.locator("#connection")).to_have_text("Live")
        picture("screen", shot(television))
    dot.get_by_label("Name it after what just happened").fill("Being the Mayor")
    leaflet.press(dot, "Learn it")
    sees("Dot Harbottle learns Being the Mayor 4", gm)

    evening.will_throw("1 2 3", "4 4")
    leaflet.press(wilf, "Roll", " for Wilf Oake")
    expect(row(gm, "Wilf Oake")).to_contain_text("2 XP")
    guide.press(newest(gm), "Undo", f" entry {newest(gm).get_attribute('data-number')}")
    expect(row(gm, "Wilf Oake")).to_contain_text("1 XP")

    # The rest of a player's page
    for name, shows in (("Sheet", "#pane-sheet"), ("Party", "#pane-party"), ("Chat", "#talk")):
        tab(dot, leaflet.knows(name))
        expect(dot.locator(shows)).to_be_visible()
    leaflet.press(dot, "Whisper")
    expect(panel(dot)).to_contain_text("the GM, unless you pick")
    close(dot)
    tab(dot, leaflet.knows("Story"))
    leaflet.press(dot, "Pages")
    expect(panel(dot)).to_contain_text("Notice of inspection")
    close(dot)
    leaflet.press(dot, "Pause", " the table, without being named")
    press(gm, "Play on")
    leaflet.press(dot, "Menu")
    leaflet.find(panel(dot), "Rules at this table")
    leaflet.find(panel(dot), "Language")
    close(dot)

    # 5. Keep the story going
    guide.find(gm.locator("#counters-0"), "+").click()
    sees("Suspicion: 1/8", dot)
    guide.press(gm, "Whisper")
    panel(gm).get_by_role("checkbox", name="Wilf Oake").check()
    panel(gm).get_by_role("textbox").fill("Her left shoe squeaks.")
    guide.press(panel(gm), "Whisper it")
    sees("Her left shoe squeaks.", wilf)
    evening.will_throw("2")
    guide.press(gm, "Pages")
    guide.press(panel(gm), "Draw", " from Complications")
    sees("GM draws", dot)
    guide.press(gm, "Next", " scene: Door to Door")
    guide.press(panel(gm), "Show the table")
    sees("Get there first.", dot)

    # 6. Finish, and look back
    guide.press(gm, "Menu")
    guide.press(panel(gm), "Print, recap, import and export")
    with gm.expect_download() as download:
        guide.press(panel(gm), "Recap the latest")
    recap = Path(download.value.path()).read_text("utf-8")
    assert re.findall("^### (.*)", recap, re.MULTILINE)[-2:] == ["The Noon Bus", "Door to Door"]
    assert "Being the Mayor" in recap
    assert "left shoe" not in recap

    address = dot.url
    for phone in phones:
        phone.goto("about:blank")
    evening.kill_server()
    evening.start_server()
    gm.goto(evening.host_link)
    guide.find(gm, "Your tables")
    gm.get_by_role("link", name="Population: 412").click()
    guide.press(gm, "Let phones in")
    expect(gm.locator("#closed")).to_have_count(0)
    dot.goto(address)
    expect(dock(dot)).to_contain_text("Being the Mayor")
    guide.press(gm, "Menu")
    guide.press(panel(gm), "Previously")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Previously, in Population: 412")

    assert (guide.unused, leaflet.unused) == (set(), set())
