"""On a small screen, what matters is in sight and takes no typing."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.moves import (
    dock,
    more,
    newest,
    panel,
    press,
    sees,
    sheet,
    tab,
    waiting,
)
from tests.browser.test_taps import STOP_TIMERS

ANY = re.compile("")


def on_a_phone(gm):
    gm.get_by_text("Everyone is here").click()
    gm.set_viewport_size(PHONE)


def missed(page):
    return page.locator(".tab.story")


def test_the_gm_sees_rolls_arrive_without_scrolling(evening):
    gm = evening.host("Roll for Shoes")
    players = {name: evening.shoes_player(name) for name in ("Grub", "Nettle")}
    sees("Nettle joins", gm)
    on_a_phone(gm)
    tab(gm, "Desk")
    for count, (name, player) in enumerate(players.items(), 1):
        press(player, "Roll for")
        line = gm.locator("#spotlight b", has_text=name)
        expect(line).to_be_in_viewport(ratio=1)
        expect(line).to_have_text(newest(gm).locator(".headline b").text_content())
        expect(missed(gm)).to_have_attribute("data-missed", str(count))
    expect(newest(gm)).not_to_be_in_viewport()

    gm.locator("#spotlight").click()
    expect(newest(gm)).to_be_in_viewport(ratio=1)
    expect(gm.locator("#spotlight")).to_be_hidden()
    expect(missed(gm)).not_to_have_attribute("data-missed", ANY)


def test_a_roll_that_is_undone_leaves_the_spotlight(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    on_a_phone(gm)
    for page in (gm, grub):
        tab(page, "Party").evaluate(STOP_TIMERS)
    evening.send("shoes.roll", character="Grub", trait="baker", dice="4 2 2")
    for page in (gm, grub):
        expect(page.locator("#spotlight .result")).to_be_visible()
    evening.send("undo")
    for page in (gm, grub):
        expect(page.locator("#feed .undone")).to_have_count(1)
        expect(page.locator("#spotlight .result")).to_have_count(0)


def test_a_player_on_the_sheet_misses_no_narration(evening):
    evening.host("Roll for Shoes")
    grub = tab(evening.shoes_player("Grub"), "Sheet")
    evening.send("shoes.call", vs=1)
    expect(waiting(grub)).to_be_visible()
    expect(grub.locator("#spotlight")).to_be_hidden()
    evening.send("narrate", text="The oven opens")
    expect(grub.locator("#spotlight")).to_have_text("GM narrates: The oven opens")
    expect(missed(grub)).to_have_attribute("data-missed", "1")

    table = grub.url
    grub.goto("about:blank")
    evening.send("narrate", text="A day passes")
    grub.goto(table)
    expect(grub.locator("#feed").get_by_text("A day passes")).to_be_in_viewport(ratio=1)


def test_the_gm_answers_a_request_without_scrolling(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    on_a_phone(gm)
    press(tab(gm, "Desk"), "Ask me")
    press(grub, "Ask to roll")
    expect(waiting(gm)).to_be_in_viewport(ratio=1)


def test_a_cogs_request_is_answered_in_one_tap(evening):
    gm = evening.host("COGS")
    wren = evening.cogs_player("Wren")
    on_a_phone(gm)
    press(tab(gm, "Desk"), "Ask me")
    press(dock(wren), "agility")
    press(wren, "Ask to roll")
    nine = waiting(gm).get_by_role("button", name="DR 9")
    expect(nine).to_be_in_viewport(ratio=1)
    expect(nine.get_by_text("58%")).to_be_visible()

    advantage = more(waiting(gm)).get_by_label("Advantage", exact=True)
    advantage.check()
    expect(nine.locator("small")).to_have_text("52%")
    advantage.uncheck()
    expect(nine.locator("small")).to_have_text("58%")
    nine.click()
    expect(newest(wren)).to_contain_text("DR 9")


def test_a_call_is_set_by_thumb_and_gives_equal_odds_once(evening):
    gm = evening.host("COGS")
    for name in ("Wren", "Moss"):
        evening.send("cogs.create", name=name)
    gm.set_viewport_size(PHONE)
    call = panel(tab(gm, "Desk"), "Call for a roll")
    dr, bonus = call.locator(".stepper").all()
    dr.get_by_text("+").click()
    dr.get_by_text("+").click()
    bonus.get_by_text("\N{MINUS SIGN}").click()
    expect(call.locator(".forecast")).to_have_text("Wren and Moss: 16.7% to succeed")
    press(call, "Call for it")
    sees("DR 9", gm)


def test_enter_rolls_plain_dice_and_says_the_rest(evening):
    evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    box = tab(grub, "Chat").get_by_label("Chat, or dice")
    typed = {"2d6 + 1": ".result", "who has a d20?": ".speech", "4d6kh3": ".result"}
    for words, kind in typed.items():
        box.fill(words)
        box.press("Enter")
        expect(box).to_have_value("")
        expect(newest(grub).locator(kind)).to_contain_text(words[:3])


def test_a_heap_of_dice_is_folded(evening):
    evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    evening.send("roll", expression="300d6", dice=[1] * 40 + [2] * 260)
    expect(newest(grub).locator(".die")).to_have_count(40)
    expect(more(newest(grub), "and 260 more")).to_contain_text(" ".join("2" * 260))


def test_fumble_prices_reach_the_one_that_matters(evening):
    evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    evening.send("shoes.xp", character="Grub", add=9)
    evening.send("shoes.trait", character="Grub", name="baker", level=9)
    held = {"unwanted": True, "dice": [5] * 9, "vs_dice": [4, 1]}
    evening.send("shoes.roll", character="Grub", trait="baker", **held)
    expect(waiting(grub).get_by_role("columnheader")).to_have_text(["XP spent", "0", "8"])
    expect(waiting(grub).get_by_role("cell")).to_have_text(["0%", "100%"])


def test_a_sheet_prints_from_a_button_and_leads_back(evening):
    evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    panel(grub, "Menu", "Print, recap").get_by_role("link", name="Print Grub").click()
    grub.wait_for_url("**/print?*")
    grub.evaluate("() => { window.print = () => { document.title = 'Printing'; }; }")
    press(grub, "Print")
    expect(grub).to_have_title("Printing")
    grub.get_by_role("link", name="Back to the table").click()
    expect(sheet(grub, "Grub")).to_be_visible()


def test_a_bonus_with_no_name_is_not_dropped(evening):
    evening.host("COGS")
    wren = evening.visitor()
    wren.goto(evening.invitation)
    wren.get_by_label("Character's name").fill("Wren")
    wren.locator(".stepper").first.get_by_text("+").click()
    press(wren, "Sit down")
    expect(wren.get_by_role("textbox", name="Attribute 1")).to_be_focused()
    wren.keyboard.type("grit\n")
    expect(sheet(wren, "Wren").get_by_role("radio", name="grit +1")).to_be_attached()


def test_the_file_picker_fits_the_narrowest_phone(evening):
    gm = evening.host("Roll for Shoes")
    gm.set_viewport_size({"width": 320, "height": 568})
    picker = panel(gm, "Menu", "Print, recap").get_by_label("The file")
    picker.scroll_into_view_if_needed()
    expect(picker).to_be_in_viewport(ratio=1)
