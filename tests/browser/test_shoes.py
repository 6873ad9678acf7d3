from playwright.sync_api import expect

from tests.browser.moves import (
    dock,
    editing,
    more,
    newest,
    opened,
    panel,
    press,
    row,
    sees,
    sheet,
    waiting,
)


def test_an_evening_with_a_held_duel(evening):
    gm = evening.host("Roll for Shoes")
    grub, nettle = evening.shoes_player("Grub"), evening.shoes_player("Nettle", "greedy", "thief")
    assert grub.evaluate("isSecureContext") is False

    # Two taps, with the chance in view before the second.
    press(dock(grub), "do nearly anything")
    expect(dock(grub)).to_contain_text("16.3% to succeed")
    press(grub, "Roll for Grub")
    sees("Grub, do nearly anything 1", gm, grub, nettle)
    press(newest(gm), "Undo")
    expect(nettle.locator("#feed .undone")).to_contain_text("do nearly anything")

    edit = editing(gm, "Nettle")
    press(edit, "Give 1 XP")
    expect(nettle.locator("#who .xp summary")).to_have_text("1 XP")
    gm.keyboard.press("Escape")
    press(panel(gm, "Menu", "House rules and seats"), "Allow real dice")
    sees("may now type in real dice", nettle)
    gm.keyboard.press("Escape")

    press(dock(grub), "baker")
    grub.get_by_label("What Grub does").fill("I grab the cake")
    more(dock(grub)).get_by_label("Against").select_option(label="Nettle")
    grub.get_by_label("Look before it settles").check()
    press(grub, "Roll for Grub")

    # Each player picks their own trait, and fumbles their own dice.
    expect(waiting(nettle)).to_contain_text("I grab the cake")
    press(waiting(nettle), "thief")
    more(waiting(nettle)).get_by_label("Look before it settles").check()
    waiting(nettle).get_by_label("Real dice").fill("5 1 1")
    press(waiting(nettle), "Throw")
    expect(waiting(nettle).get_by_role("row", name="Chance to fail")).to_contain_text("100%")
    nettle.get_by_label("Fumble die 1").check()
    press(waiting(nettle), "Fumble, and wait")
    expect(waiting(nettle)).to_contain_text("no XP left")
    press(waiting(grub), "Stand")
    expect(waiting(grub)).to_be_hidden()
    press(waiting(nettle), "Stand")
    sees("Nettle double botches", gm, grub, nettle)
    expect(newest(grub).get_by_role("img", name="5, fumbled")).to_be_visible()
    assert evening.sheet("Nettle")["xp"] == 0

    evening.send("shoes.roll", character="Nettle", trait="thief", dice="6 6 6 2 2 2")
    expect(newest(gm).locator(".fanfare")).to_have_text("All sixes")

    waiting(nettle).get_by_label("Name it").fill("Cake Snatching")
    press(waiting(nettle), "Learn it")
    expect(opened(gm, "Nettle").locator(".depth1")).to_contain_text("Cake Snatching")


def test_the_gm_pauses_opposes_calls_and_reveals(evening):
    gm = evening.host("Roll for Shoes")
    grub, nettle = evening.shoes_player("Grub"), evening.shoes_player("Nettle", "greedy", "thief")
    press(gm, "Ask me")
    press(grub, "Ask to roll")
    expect(waiting(gm).get_by_role("button", name="2 dice")).to_contain_text("52%")
    press(waiting(gm), "3 dice")
    sees("Opposition", grub)
    assert evening.logged("shoes.oppose")[0]["opposing"]["pool"] == 3

    call = panel(gm, "Call for a roll")
    call.get_by_label("What is at stake").fill("The floor gives way")
    call.get_by_label("Opposing dice").fill("3")
    expect(call).to_contain_text("Nettle (greedy): 37.9% to succeed")
    call.get_by_label("Hide pools").check()
    with nettle.expect_response("**/forecast/shoes.answer*") as odds:
        press(call, "Call for it")
    assert "%" not in odds.value.text()
    expect(waiting(nettle)).to_contain_text("against a hidden pool")
    expect(waiting(nettle)).not_to_contain_text("%")
    press(waiting(nettle), "Throw")
    expect(newest(grub).locator(".hand").last).to_have_text("Opposition hidden")
    expect(newest(gm)).to_contain_text("Nettle, greedy 3")
    # Grub still has to roll against the same pool.
    expect(newest(gm).get_by_role("button", name="Reveal")).to_have_count(0)

    row(gm, "Grub").locator(".waits a").click()
    press(gm, "Cancel this roll for Grub")
    sees("The roll for Grub is cancelled", grub)
    expect(gm.get_by_role("dialog")).to_be_hidden()
    press(gm.locator("#feed .entry", has_text="Nettle, greedy 3"), "Reveal")
    expect(newest(grub)).to_contain_text("Revealed: Nettle")


def test_the_gm_keeps_sheets_counters_notes_and_rules(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    new = panel(gm, "New character")
    new.get_by_label("An adjective").fill("stale")
    new.get_by_label("A profession").fill("tyrant")
    new.get_by_label("hidden from players").check()
    press(new, "Make the character")
    press(opened(gm, "Stale Tyrant"), "Reveal")
    sees("Stale Tyrant joins the story", grub)
    gm.keyboard.press("Escape")

    edit = editing(gm, "Grub")
    edit.get_by_label("Condition or resource").fill("Sugar Rush")
    edit.get_by_label("Loses a level").check()
    press(edit, "Give dices")
    press(edit, "Add one to Sugar Rush")
    sees("Sugar Rush goes from 1 to 2", grub)
    edit.get_by_role("textbox", name="Counter").fill("buns")
    edit.get_by_label("Value").fill("4")
    press(edit, "Set the counter")
    press(edit, "Take one from buns")
    more(edit, "baker").get_by_role("textbox", name="Trait name").fill("pastry chef")
    press(edit, "Save baker")
    expect(sheet(grub, "Grub")).to_contain_text("pastry chef")
    expect(sheet(grub, "Grub")).to_contain_text("buns 3")
    gm.keyboard.press("Escape")

    sheet(grub, "Grub").get_by_role("checkbox", name="Sugar Rush").check()
    expect(dock(grub)).to_contain_text("76.4% to succeed")
    press(grub, "Roll for Grub")
    sees("clumsy 3 + Sugar Rush 2", gm)

    for words, button in (
        ("Night falls", "Narrate"),
        ("The cook did it", "Private note"),
        ("2d8+1", "Roll it"),
    ):
        gm.get_by_label("Chat, or dice").fill(words)
        press(gm.locator("#talk"), button)
        sees(words, gm)
    sees("2d8+1", grub)
    expect(grub.locator("#feed")).not_to_contain_text("The cook")
    expect(panel(gm, "Notes")).to_contain_text("The cook did it")
    gm.keyboard.press("Escape")
    press(panel(gm, "Other rolls"), "Roll without a sheet")
    sees("The roller", grub)

    settings = panel(gm, "Menu", "House rules and seats")
    press(settings, "Is a twist")
    expect(settings.get_by_role("button", name="Is a twist", pressed=True)).to_be_visible()
    sees("a tie is a twist", grub)
    panel(grub, "Menu").get_by_role("link", name="Rules at this table").click()
    expect(grub.locator("section", has_text="S8")).to_contain_text("house rule A tie: is a twist")
