"""NPCs, and dices that hinder, as the GM handles them."""

import re

from playwright.sync_api import expect

from tests.browser.moves import dock, newest, opened, panel, press, row, sees, sheet, waiting


def test_an_npc_is_a_line_a_copy_is_a_tap_and_either_opposes_anywhere(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    line = gm.get_by_label("A new NPC")
    line.fill("Dog: bite 3, sniff 2")
    line.press("Enter")
    press(gm, "Copy Dog")
    expect(row(grub, "Dog 2")).to_contain_text("bite 3")
    press(gm, re.compile("Off stage.*Dog 2"))
    expect(row(grub, "Dog 2")).to_have_count(0)
    press(gm, "Bring on Dog 2")

    press(gm, "Oppose with Dog 2's sniff")
    expect(dock(grub)).to_contain_text("against Dog 2")
    expect(dock(grub)).to_contain_text("52.0% to succeed")
    press(grub, "Roll for Grub")
    sees("Dog 2, sniff 2", grub)

    call = panel(gm, "Call for a roll")
    call.get_by_label("Or against").select_option(label="Dog")
    call.get_by_label("Their trait").select_option(label="bite 3")
    press(call, "Call for it")
    press(waiting(grub), "Throw")
    sees("Dog, bite 3", grub)

    duel = opened(gm, "Grub")
    duel.get_by_label("Or against").select_option(label="Dog")
    duel.get_by_label("Their trait").select_option(label="sniff 2")
    press(duel, "Roll for Grub")
    sees("Dog, sniff 2", grub)


def test_the_desk_says_what_players_see_of_an_npc_that_opposes(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    evening.send("secrecy", hidden=True)
    gm.get_by_label("A new NPC").fill("Spy: knife 4")
    press(gm, "Add hidden")
    press(gm, "Oppose with Spy's knife")
    expect(dock(grub)).to_contain_text("against a hidden pool")
    press(gm.locator("#desk"), "Reveal Spy")
    expect(dock(grub)).to_contain_text("against Spy's knife 4")
    expect(gm.locator("#desk")).to_contain_text("Players see Spy's dice")


def test_a_dices_that_hinders_lowers_the_chance_and_is_thrown_by_the_opposition(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    edit = panel(opened(gm, "Grub").page, "Edit Grub")
    edit.get_by_label("Condition or resource").fill("Sprain")
    edit.get_by_label("hinders").check()
    press(edit, "Give dices")
    expect(dock(grub)).to_contain_text("52.0% to succeed")
    sheet(grub, "Grub").get_by_role("checkbox", name="Sprain").check()
    expect(dock(grub)).to_contain_text("37.9% to succeed")
    press(grub, "Roll for Grub")
    expect(newest(gm)).to_contain_text("Sprain 1")


def test_the_one_coloured_button_fumbles_what_is_ticked(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    evening.send("shoes.xp", character="Grub", add=4)
    unwanted = {"trait": "baker", "unwanted": True, "dice": "5 4 2", "vs": 1, "vs_dice": "2"}

    def fumble_two(where, button):
        for die in (1, 2):
            where.get_by_label(f"Fumble die {die}").check()
        expect(where.locator(".primary")).to_have_text(button)
        press(where, button)
        expect(newest(grub)).to_contain_text("Good news")
        expect(newest(grub).get_by_role("img", name="fumbled")).to_have_count(2)

    evening.send("shoes.roll", character="Grub", **unwanted)
    fumble_two(waiting(grub), "Fumble 2 dice and stand")
    evening.send("shoes.roll", character="Grub", **unwanted)
    row(gm, "Grub").locator(".waits a").click()
    fumble_two(gm.get_by_role("dialog"), "Fumble 2 dice and resolve")


def test_the_rules_page_follows_a_house_rule_while_it_is_open(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    panel(grub, "Menu").get_by_role("link", name="Rules at this table").click()
    expect(grub.locator("main")).not_to_contain_text("A tie: is a twist")
    press(panel(gm, "Menu", "House rules and seats"), "Is a twist")
    expect(grub.locator("main")).to_contain_text("A tie: is a twist")
