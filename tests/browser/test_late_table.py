"""The screens in the third hour: long sheets, a full stage, and rolls waiting."""

import re

import pytest
from playwright.sync_api import expect

from allsixes.campaign.state import GM
from tests.browser.moves import dock, newest, opened, press, row, tab, waiting
from tests.browser.test_access import audit, audit_tabs, tab_to
from tests.late_table import PLAYERS, late_table

SMALL_PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 720}
TITLES = {"shoes": "Roll for Shoes", "cogs": "COGS"}
NAMES = list(PLAYERS.values())
CHANCE = re.compile(r"\d% to succeed")

SCROLLED = "[...document.querySelectorAll('*')].filter((e) => e.scrollTop).map((e) => e.id)"
TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, label, select, input")]
  .filter((e) => e.checkVisibility() && !e.closest(".unseen, [inert]") && !e.matches("label *"))
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
  .map((e) => `${e.textContent.trim()} ${e.offsetWidth}x${e.offsetHeight}`)"""


@pytest.fixture(params=TITLES)
def late(evening, request):
    evening.game = request.param
    evening.host(TITLES[evening.game]).close()
    with evening.table() as table:
        evening.seats = late_table(table)
    return evening


def phone(late, seat):
    return late.seated(seat, SMALL_PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce")


def in_sight(*targets):
    for target in targets:
        expect(target).to_be_in_viewport(ratio=1)


def tap(target):
    """Where it is. Playwright's own tap would scroll to it."""
    in_sight(target)
    expect(target).not_to_have_attribute("data-moved", "")
    box = target.bounding_box()
    target.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def name_of(tile):
    return tile.locator(".name").evaluate("name => name.firstChild.textContent")


def test_a_roll_takes_two_taps_and_no_scroll(late):
    page = phone(late, late.seats[0])
    roll, chance = dock(page).get_by_role("button", name="Roll for"), page.get_by_text(CHANCE)

    def two_taps(tile, result):
        picked = name_of(tile)
        tap(tile)
        expect(dock(page).locator(".picked")).to_contain_text(picked)
        in_sight(page.get_by_placeholder("Say what you do"), chance)
        tap(roll)
        expect(result).to_contain_text(picked)
        in_sight(result.locator(".headline"), result.locator(".tray"), roll)
        assert page.evaluate(SCROLLED) == []

    two_taps(dock(page).locator(".near .tile").nth(2), newest(page))

    # On the sheet, any line is one tap, and the result comes to where the player is.
    picks = tab(page, "Sheet").locator("#sheets :is(.picks > label, label.cog)")
    assert picks.count() >= 20
    in_sight(*picks.all())
    last = page.locator("#sheets .picks > label:has([data-rank])").last
    picked = name_of(last)
    two_taps(last, page.locator("#spotlight"))
    in_sight(dock(tab(page, "Story")).locator(".near .tile", has_text=picked))


def test_the_scene_gives_way_for_a_moment_to_a_tall_roll(evening):
    evening.host(TITLES["shoes"]).close()
    with evening.table() as table:
        page = phone(evening, late_table(table)[0])
    dice = {"dice": [6, 6, 6, 2, 2, 2, 2, 2, 2], "vs": 1, "vs_dice": [2]}
    evening.send("shoes.roll", character=NAMES[0], trait="a rumour", **dice)
    expect(page.locator("#scene-bar")).to_be_hidden()
    in_sight(newest(page).locator(".headline"), newest(page).locator(".tray"))
    expect(page.locator("#scene-bar")).to_be_visible()


def test_a_call_comes_to_the_thumb_and_is_answered_in_two_taps(late):
    page = phone(late, late.seats[2])
    in_sight(waiting(page).get_by_text("The floor tilts"))
    tile = waiting(page).locator(".near .tile").nth(1)
    picked = name_of(tile)
    tap(tile)
    in_sight(waiting(page).get_by_text(CHANCE))
    tap(waiting(page).get_by_role("button", name="Throw"))
    expect(newest(page)).to_contain_text(picked)
    expect(page.get_by_role("button", name="Throw")).to_have_count(0)
    assert page.evaluate(SCROLLED) == []


def test_a_held_roll_keeps_its_button_at_the_thumb(evening):
    evening.host(TITLES["shoes"]).close()
    with evening.table() as table:
        page = phone(evening, late_table(table)[0])
    heap = {"trait": "silencing", "dices": ["smelling", "borrowed", "twisted"], "vs": 9}
    evening.send("shoes.roll", character=NAMES[0], say="I shush " * 30, hold=True, **heap)
    tap(waiting(page).get_by_role("button", name="Stand"))
    expect(newest(page).locator(".result:not(.waiting)")).to_contain_text("I shush")


def test_the_gm_sees_the_whole_evening_on_a_laptop(late):
    gm = late.seated(GM.id, LAPTOP)
    for name in NAMES:
        in_sight(row(gm, name), row(gm, name).locator(".counter"))
        expect(row(gm, name).locator("time")).to_have_text("just now")
    for name in NAMES[1:3]:
        in_sight(row(gm, name).locator(".waits"))
    in_sight(
        gm.locator("#counters-0 .clock"),
        gm.locator("#desk"),
        gm.locator("#stage .member").first,
        waiting(gm),
        newest(gm),
        gm.locator("#talk"),
        *gm.locator(".tools a").all(),
    )
    assert gm.evaluate(SCROLLED) == []
    audit(gm, "light")
    audit(gm, "dark")
    audit(opened(gm, NAMES[0]).page, "light")


def test_phones_pass_axe_and_every_target_is_a_thumb_wide(late):
    for seat, scheme in ((late.seats[0], "light"), (late.seats[2], "dark"), (GM.id, "light")):
        page = phone(late, seat)
        for label in page.locator("#tabs label").all():
            label.tap()
            assert page.evaluate(TOO_SMALL) == [], label.text_content()
        audit_tabs(page, scheme)


def test_a_whole_roll_by_keyboard_alone(late):
    page, gm = late.seated(late.seats[0], SMALL_PHONE), late.seated(GM.id, LAPTOP)
    late.send("cancel", character=NAMES[1])
    late.send(f"{late.game}.standing")
    ask, tile = page.get_by_role("button", name="Ask to roll"), page.locator(".near .tile").nth(1)
    expect(ask).to_be_visible()
    picked = name_of(tile)
    tab_to(page, tile)
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_placeholder("Say what you do"))
    page.keyboard.type("I read the label\n")

    expect(waiting(gm)).to_contain_text("I read the label")
    tab_to(gm, waiting(gm).get_by_role("button", name=re.compile("^(2 dice|DR 8)")))
    gm.keyboard.press("Enter")
    expect(newest(page).locator(".result")).to_contain_text("I read the label")
    expect(newest(page)).to_contain_text(picked)
    expect(page.locator("#announcer")).to_contain_text(NAMES[0])
    expect(dock(gm)).to_be_focused()


def test_a_counter_changes_in_one_tap_for_the_gm_and_for_its_player(late):
    gm, page = late.seated(GM.id, LAPTOP), phone(late, late.seats[0])
    points = tab(page, "Sheet").locator("#sheets .counter b")
    start = int(points.text_content())
    press(row(gm, NAMES[0]), "Take one from hit points")
    expect(points).to_have_text(str(start - 1))
    tap(page.get_by_role("button", name="Take one from hit points"))
    expect(row(gm, NAMES[0]).locator(".counter b")).to_have_text(str(start - 2))

    press(gm, "Add one to The alarm is raised")
    clock = tab(page, "Party").locator("#counters-0")
    expect(clock).to_contain_text("4/6")
    expect(clock.get_by_role("button")).to_have_count(0)
    late.send("counter", character=NAMES[0], name="hit points", players=False)
    expect(page.locator("#sheets .counter button")).to_have_count(0)
