"""Things arrive while someone is halfway through something else. Nothing of theirs is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.moves import dock, more, newest, panel, press, sees, sheet, tab, waiting
from tests.browser.test_late_table import tap
from tests.browser.test_phones import on_a_phone


@pytest.fixture
def gm(evening):
    return evening.host("Roll for Shoes")


@pytest.fixture
def grub(evening, gm):
    return evening.shoes_player("Grub", has_touch=True)


def test_a_call_that_comes_while_typing_costs_no_tap_and_no_words(evening, grub):
    saying = grub.get_by_placeholder("Say what you do")
    saying.fill("I climb")
    evening.send("shoes.call", vs=1)
    tap(waiting(grub).get_by_role("button", name="baker"))
    expect(waiting(grub).locator(".picked")).to_have_text("baker 3")
    tap(saying)
    tap(waiting(grub).get_by_role("button", name="Throw"))
    sees("Grub, baker 3", grub)
    expect(saying).to_have_value("I climb")


def test_the_gm_narrates_at_the_first_tap_while_a_request_waits(evening, gm, grub):
    on_a_phone(gm)
    evening.send("shoes.ask", character="Grub", trait="baker")
    expect(waiting(tab(gm, "Story"))).to_be_visible()
    gm.get_by_label("Chat, or dice").fill("Night falls")
    press(gm, "Narrate")
    sees("Night falls", grub)
    expect(waiting(gm)).to_be_visible()


def test_a_call_that_comes_during_chat_has_its_own_chances(evening, grub):
    expect(dock(grub)).to_contain_text("52.0% to succeed")
    line = tab(grub, "Chat").get_by_label("Chat, or dice")
    line.fill("Wait for")
    evening.send("shoes.call", vs=3)
    sees("calls for a roll", grub)
    line.blur()
    expect(waiting(grub)).to_contain_text("37.9% to succeed")
    expect(waiting(grub).get_by_role("button", name="baker")).to_contain_text("38%")


def test_ticks_go_along_to_the_fuller_form(evening, gm, grub):
    evening.send("shoes.dices", character="Grub", name="Sprain", set=1, hinders=True)
    evening.send("shoes.ask", character="Grub", trait="baker")
    for label in ("Unwanted", "Sprain 1 hinders"):
        more(waiting(gm)).get_by_label(label).check()
    press(panel(gm, "NPC, or other"), "Oppose")
    expect(newest(gm)).to_contain_text("Sprain 1, against Grub")
    assert evening.logged("shoes.oppose")[0]["unwanted"]


def test_real_dice_that_are_folded_away_are_named_beside_the_button(evening, grub):
    evening.send("real_dice", allowed=True)
    more(dock(grub)).get_by_label("Real dice").fill("1 2 3")
    grub.keyboard.press("Escape")
    evening.send("shoes.call", vs=1)
    expect(waiting(grub)).to_be_visible()
    expect(grub.locator("#rolls .picked")).to_be_visible()
    expect(grub.locator("#rolls .picked")).to_contain_text("Real dice 1 2 3")


def test_a_pick_that_leaves_the_sheet_gives_way_to_the_first(evening, grub):
    evening.send("shoes.trait", character="Grub", name="Kneading", level=4)
    sheet(grub, "Grub").get_by_role("radio", name="Kneading").check()
    evening.send("undo")
    expect(dock(grub).locator(".picked")).to_have_text("clumsy 3")


def test_the_character_in_hand_outlasts_a_reload(evening, grub):
    evening.send("shoes.create", name="Pip", adjective="small", profession="page")
    evening.send("assign", character="Pip", seat="Grub")
    grub.get_by_label("The character in hand").select_option(label="Pip")
    grub.reload()
    expect(grub.get_by_role("button", name="Roll for Pip")).to_be_visible()


def test_a_player_on_the_sheet_is_told_of_their_turn(evening):
    evening.host("COGS")
    wren = tab(evening.cogs_player("Wren"), "Sheet")
    evening.send("cogs.npc", line="Guard: might +20")
    entrants = [{"character": "Guard", "bonus": 50}, {"character": "Wren"}]
    # No bonus beats the Eyes, so the dice are given.
    evening.send("cogs.contest", entrants=entrants, turn_order=True, dice=[3, 4, 3, 4])
    sees("Guard goes first", wren)
    expect(wren.locator("#your-turn")).to_be_hidden()
    evening.send("cogs.next")
    expect(wren.locator("#your-turn")).to_be_in_viewport()
