"""Screens in the third hour, in each language and in a made-up long one that runs right to left."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from allsixes.campaign.state import GM
from allsixes.languages import LANGUAGES
from allsixes.web.callers import SEAT_COOKIE
from tests import made_up_language
from tests.browser.moves import panel, press
from tests.browser.test_late_table import LAPTOP, SMALL_PHONE
from tests.late_table import late_table
from tests.made_up_language import TAG
from tests.web.conftest import Hall
from tests.web.test_any_state import GM_PANELS, seated

PAGES = ("/rules", "/odds", "/odds?preview", "/luck", "/previously", "/screen")
PANELS = ("menu", "invite", "create", "throw", "files", "pages", "write", "post", "commands")
BROKEN = r"""() => {
  const seen = (e) => e.checkVisibility() && !e.closest(".unseen, [inert], svg, .scrolls")
    && getComputedStyle(e).clipPath === "none";
  const root = document.querySelector("dialog[open]") ?? document.body;
  const named = (why) => (e) => `${why}: ${JSON.stringify(e.innerText.slice(0, 50))}`;
  const controls = [...root.querySelectorAll("button, .button, label > span, summary, th")];
  const outside = (e) => {
    const { left, right } = e.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1;
  };
  const cut = (e) => e.clientWidth && e.scrollWidth > e.clientWidth + 2
    && getComputedStyle(e).textOverflow !== "ellipsis";
  // People's own names are hyphenated.
  const ours = (text) => seen(text.parentNode) && !text.parentNode.closest(".name, .words");
  const split = (e) => {
    const texts = document.createTreeWalker(e, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      for (const word of ours(text) ? text.data.matchAll(/\p{L}+/gu) : []) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) return true;
      }
    }
  };
  const wide = [document.documentElement, root].filter((e) => e.scrollWidth > e.clientWidth + 1);
  const title = document.querySelector(".gm .bar h1")?.getBoundingClientRect();
  const covers = (e) => {
    const { left, right, top } = e.getBoundingClientRect();
    return title && left < title.right && right > title.left && top < title.bottom;
  };
  return [
    ...[...root.querySelectorAll(".tools > *")].filter(seen).filter(covers).map(named("covers")),
    ...wide.slice(0, 1).map(named("scrolls sideways")),
    ...controls.filter(seen).filter(outside).map(named("off the screen")),
    ...controls.filter(seen).filter(cut).map(named("cut off")),
    ...controls.filter(seen).filter(split).map(named("a word is split")),
  ];
}"""
OPEN = """(href) => {
  const link = Object.assign(document.createElement("a"), { href });
  link.dataset.panel = "";
  document.body.append(link);
  link.click();
  link.remove();
}"""


def broken_screens(page, base, *, gm):
    def look(place):
        return [f"{place}: {each}" for each in page.evaluate(BROKEN)]

    page.goto(base)
    expect(page.locator("#connection")).to_have_class("live")
    found = look("table")
    for number, label in enumerate(page.locator("#tabs label:visible").all()):
        label.click()
        found += look(f"tab {number}")
    for name in (*PANELS, *GM_PANELS, "edit?character=4") if gm else PANELS[:1]:
        page.evaluate(OPEN, f"{base}/panel/{name}")
        expect(page.locator("#panel-title")).to_be_visible()
        found += look(name)
        page.keyboard.press("Escape")
        expect(page.locator("#panel-title")).to_be_hidden()
    for path in PAGES if gm else ():
        page.goto(base + path)
        found += look(path)
    return found


@pytest.fixture
def hall(migrated, monkeypatch):
    made_up_language.offer(monkeypatch)
    with closing(Hall()) as hall:
        yield hall


@pytest.mark.parametrize("game", ["shoes", "cogs"])
@pytest.mark.parametrize("tag", [*(each for each in LANGUAGES if each != "en"), TAG])
def test_no_screen_breaks(browser, hall, game, tag):
    host = hall.host(game)
    seats, found = late_table(hall.table(host)), []
    host.do("language", language=tag)
    cookie = SEAT_COOKIE + hall.table(host).id
    phones = [(seat, SMALL_PHONE) for seat in (seats[0], seats[2], GM.id)]
    for seat, viewport in [*phones, (GM.id, LAPTOP)]:
        token = seated(hall, host, seat).http.cookies[cookie]
        with browser.new_context(viewport=viewport, locale=tag) as context:
            context.add_cookies([{"name": cookie, "value": token, "url": hall.url}])
            page, whole = context.new_page(), (seat, viewport) == phones[-1]
            broken = broken_screens(page, hall.url + host.base, gm=whole)
            found += [f"seat {seat}, {viewport['width']} px, {each}" for each in broken]
            expect(page.locator("html")).to_have_attribute("dir", "rtl" if tag == TAG else "ltr")
    assert not found, "\n".join(found)


def test_the_menu_changes_a_phones_language_and_the_gm_the_big_screens(evening):
    gm = evening.host("Roll for Shoes")
    phone = evening.shoes_player("Grub")
    screen = evening.seated(GM.id, LAPTOP)
    screen.goto(f"{screen.url}/screen")

    press(panel(phone, "Menu"), "Deutsch")
    expect(phone.locator("html")).to_have_attribute("lang", "de")
    expect(phone.locator("#feed time").first).to_have_text(re.compile(r"^\d\d?:\d\d$"))
    phone.reload()
    expect(phone.get_by_role("link", name="Menü")).to_be_visible()

    expect(screen.locator("html")).to_have_attribute("lang", "en")
    press(panel(gm, "Menu", "House rules and seats"), "Español")
    expect(screen.locator("html")).to_have_attribute("lang", "es")
    expect(gm.locator("html")).to_have_attribute("lang", "en")

    # The rules follow the big screen's news, but not its language.
    phone.goto(f"{phone.url}/rules")
    phone.evaluate("window.stayed = true")
    before = phone.locator("main").inner_text()
    evening.send("rules", rules={"ties": "twist"})
    expect(phone.locator("main")).not_to_have_text(before, use_inner_text=True)
    assert phone.evaluate("[window.stayed, document.documentElement.lang]") == [True, "de"]
