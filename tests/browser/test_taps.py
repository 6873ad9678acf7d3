"""Each tap does what its owner meant, once, however the page moves or the network drags."""

import pytest
from playwright.sync_api import expect

from tests.browser.moves import (
    dock,
    editing,
    more,
    newest,
    panel,
    press,
    row,
    sees,
    sheet,
    waiting,
)

# Timers never fire, so that no check races the clock.
STOP_TIMERS = "() => { window.setTimeout = () => 0; }"


@pytest.fixture
def gm(evening):
    return evening.host("Roll for Shoes")


@pytest.fixture
def grub(evening, gm):
    return evening.shoes_player("Grub")


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_what_others_wait_for_leaves_the_roll_button_in_place(evening, grub):
    evening.shoes_player("Nettle", "greedy", "thief")
    roll = grub.get_by_role("button", name="Roll for Grub")
    before = middle(roll)
    evening.send("shoes.call", characters=["Nettle"], vs=1)
    expect(row(grub, "Nettle").locator(".waits")).to_contain_text("Has to throw")
    assert middle(roll) == before
    expect(waiting(grub)).to_be_hidden()
    evening.send("shoes.call", characters=["Grub"], vs=1)
    expect(waiting(grub)).to_be_in_viewport(ratio=1)
    your_move = grub.get_by_role("button", name="Your move")
    expect(your_move).to_be_hidden()
    press(waiting(grub), "Later")
    expect(your_move).to_be_visible()
    assert middle(roll) == before


def test_a_tap_aimed_at_one_undo_does_not_land_on_the_next(evening, gm, grub):
    evening.send("counter", name="coins", set=1)
    evening.send("counter", name="coins", set=2)
    expect(gm.locator(".counters")).to_contain_text("coins 2")
    aim = middle(newest(gm).get_by_role("button", name="Undo"))
    gm.evaluate(STOP_TIMERS)
    evening.send("counter", name="coins", set=3)
    expect(gm.locator(".counters")).to_contain_text("coins 3")
    assert middle(newest(gm).get_by_role("button", name="Undo")) == pytest.approx(aim, abs=5)
    gm.mouse.click(*aim)
    gm.get_by_label("Chat, or dice").fill("Still three")
    gm.keyboard.press("Enter")
    sees("Still three", gm)
    assert evening.logged("undo") == []


def test_quick_taps_on_a_plus_all_count(evening):
    gm = evening.host("COGS")
    wren = evening.cogs_player("Wren")
    plus = editing(gm, "Wren").get_by_role("button", name="Raise agility")
    plus.evaluate("plus => { plus.click(); plus.click(); plus.click(); }")
    expect(sheet(wren, "Wren").get_by_role("radio", name="agility +5")).to_be_attached()


def test_a_cogs_roll_keeps_nothing_for_the_next(evening):
    evening.host("COGS")
    wren = evening.cogs_player("Wren")
    sheet(wren, "Wren").get_by_role("radio", name="agility").check()
    wren.get_by_role("radio", name="locks").check()
    press(wren, "Roll for Wren")
    sees("Wren, agility, expert in locks", wren)
    expect(wren.get_by_role("radio", name="none")).to_be_checked()
    expect(wren.get_by_role("radio", name="untrained")).to_be_checked()
    expect(dock(wren)).to_contain_text("58.3% to succeed")


def test_a_call_keeps_a_hidden_standing_pool_hidden(evening, gm, grub):
    evening.send("shoes.standing", vs=5, hidden=True)
    press(panel(gm, "Call for a roll"), "Call for it")
    expect(waiting(grub)).to_contain_text("against a hidden pool")


def test_the_desk_keeps_hiding_after_a_reload(evening, gm, grub):
    evening.send("shoes.standing", vs=5, hidden=True)
    gm.reload()
    press(gm, "4 dice")
    expect(gm.get_by_role("button", name="4 dice", pressed=True)).to_be_visible()
    grub.reload()
    expect(dock(grub)).to_contain_text("against a hidden pool")


def test_plain_odds_are_not_shown_for_a_duel(evening, grub):
    evening.send("shoes.create", adjective="tall", profession="cook", npc=True)
    expect(dock(grub)).to_contain_text("% to succeed")
    plain = [dock(grub).locator(".near small").first, dock(grub).locator(".against")]
    for each in plain:
        expect(each).to_be_visible()
    more(dock(grub)).get_by_label("Against").select_option(label="Tall Cook")
    for each in plain:
        expect(each).to_be_hidden()
    expect(dock(grub)).not_to_contain_text("% to succeed")


def test_a_panel_gives_up_a_character_that_is_undone(evening, gm):
    made = evening.send("shoes.create", adjective="tall", profession="cook")
    edit = editing(gm, "Tall Cook")
    expect(edit.get_by_role("button", name="Retire")).to_be_visible()
    evening.send("undo", entry=made["entry"])
    expect(edit.get_by_role("button")).to_have_text(["×"])
    expect(edit.get_by_role("heading")).to_contain_text("no character")


def test_the_gm_keeps_a_seat_and_empties_a_sheet(evening, gm, grub):
    settings = more(panel(gm, "Menu", "House rules and seats"), "Keep a seat")
    settings.get_by_label("Their name").fill("Kim")
    press(settings, "Add the seat")
    expect(grub.locator(".seats")).to_contain_text("Kim")
    expect(settings.get_by_label("Their name")).to_have_value("")
    for trait in ("clumsy", "baker", "do nearly anything"):
        evening.send("shoes.trait", character="Grub", name=trait, remove=True)
    expect(sheet(grub, "Grub")).to_contain_text("No traits. The GM can add one")


def test_the_invitation_stays_up_until_everyone_is_here(gm, grub):
    link = gm.get_by_role("textbox", name="The invitation link")
    expect(row(gm, "Grub")).to_be_visible()
    expect(link).to_be_visible()
    gm.get_by_text("Everyone is here").click()
    press(grub, "Roll for Grub")
    expect(newest(gm).locator(".result")).to_be_visible()
    expect(gm.locator("#gather")).to_be_hidden()


def test_enter_makes_no_choice_for_anyone(evening, gm):
    evening.send("shoes.create", adjective="tall", profession="cook")
    evening.send("shoes.create", adjective="loud", profession="nun")
    kim = evening.visitor()
    kim.goto(evening.invitation)
    kim.get_by_label("Your own name").first.fill("Kim")
    kim.keyboard.press("Enter")
    press(kim, "Play Loud Nun")
    expect(sheet(kim, "Loud Nun")).to_be_visible()

    gm.locator("#desk").get_by_label("Hide pools").press("Enter")
    press(gm, "3 dice")
    sees("3 dice", kim)
    expect(kim.locator("#feed")).not_to_contain_text("0 dice")
    assert len(evening.logged("shoes.standing")) == 2


def test_dice_and_a_number_to_beat_clear_each_other(evening):
    gm = evening.host("Classic")
    evening.send("shoes.create", name="Grub")
    call = panel(gm, "Call for a roll")
    call.get_by_label("a number to beat").fill("4")
    expect(call).to_contain_text("33.3% to succeed")
    call.locator(".stepper").get_by_text("+").click()
    expect(call).to_contain_text("41.7% to succeed")


def test_a_tap_elsewhere_puts_the_reasons_for_xp_away(grub):
    reasons = grub.get_by_text("Each failure pays")
    grub.locator("#who .xp summary").click()
    expect(reasons).to_be_visible()
    grub.locator("#who > .name").click()
    expect(reasons).to_be_hidden()
