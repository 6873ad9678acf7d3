"""The GM's switches and Reveal buttons, as the GM presses them and as a player sees the result."""

import re

from playwright.sync_api import expect

from tests.browser.moves import (
    dock,
    more,
    newest,
    opened,
    panel,
    press,
    sees,
    tab,
    waiting,
)


def is_not_told(page, *drs):
    # A card that ends in "a hidden DR" is followed by its time, and "9:12" is no DR.
    for dr in drs:
        expect(page.locator("main")).not_to_contain_text(re.compile(rf"DR\s+{dr}(?!:\d\d)"))


def test_one_tick_hides_the_dr_on_every_form_until_it_is_unticked(evening):
    gm = evening.host("COGS")
    wren = evening.cogs_player("Wren")
    gm.locator("#desk").get_by_label("Hide DRs").check()
    press(gm, "DR 11")
    sees("against a hidden DR", wren)

    form = opened(gm, "Wren")
    expect(form.get_by_label("Hide DRs")).to_be_checked()
    form.get_by_label("DR", exact=True).fill("91")
    press(form, "Roll")
    sees("DR 91, hidden", gm)

    press(more(dock(wren)), "Ask the GM instead")
    expect(waiting(gm).get_by_label("Hide DRs")).to_be_checked()
    press(waiting(gm), "DR 13")
    sees("DR 13, hidden", gm)

    gm.reload()
    call = panel(gm, "Call for a roll")
    expect(call.get_by_text("Players don't see the DR you set")).to_be_visible()
    call.get_by_label("DR", exact=True).fill("92")
    press(call, "Call for it")
    sees("DR 92, hidden", gm)

    settings = panel(gm, "Menu", "House rules and seats")
    settings.get_by_label("DR", exact=True).fill("93")
    press(settings, "Set the DR")
    sees("DR 93, hidden", gm)
    settings.get_by_label("Hide DRs").uncheck()
    sees("The opposition that you set is shown", gm)
    press(settings, "Close")
    press(gm, "DR 8")
    sees("against DR 8", wren)
    is_not_told(wren, 11, 91, 13, 92, 93)


def test_a_tick_holds_even_if_its_own_request_is_lost(evening):
    gm = evening.host("COGS")
    wren = evening.cogs_player("Wren")
    gm.route("**/do/secrecy", lambda route: route.abort())
    gm.locator("#desk").get_by_label("Hide DRs").check()
    press(gm, "DR 11")
    sees("against a hidden DR", wren)


def test_secret_rolls_last_and_cover_every_way_to_roll(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    opened(gm, "Grub").get_by_label("Secret rolls").check()
    gm.keyboard.press("Escape")
    secrets = gm.locator("#feed .entry.secret")
    for count in (1, 2):
        form = opened(gm, "Grub")
        form.get_by_label("What Grub does").fill(f"peeks {count}")
        press(form, "Roll in secret")
        expect(secrets).to_have_count(count)
    press(panel(gm, "Other rolls"), "Roll without a sheet in secret")
    expect(secrets).to_have_count(3)
    expect(gm.get_by_role("button", name="Roll it in secret")).to_be_visible()
    gm.get_by_label("Chat, or dice to roll").fill("2d6")
    gm.keyboard.press("Enter")
    expect(secrets).to_have_count(4)
    evening.send("narrate", text="Nothing stirs.")
    sees("Nothing stirs.", grub)
    expect(grub.locator("#feed .result")).to_have_count(0)


def test_each_reveal_says_what_it_shows_and_goes_when_nothing_is_left(evening):
    gm = evening.host("COGS")
    wren = evening.cogs_player("Wren")
    standing = evening.send("cogs.standing", dr=11, hidden=True)["entry"]
    roll = evening.send("cogs.roll", character="Wren", secret=True, dice=[2, 3])["entry"]
    entry = gm.locator(f"#entry-{roll}")
    press(entry, "Reveal the roll, but not its DR")
    expect(newest(wren)).to_contain_text("5 against a hidden DR")
    expect(entry).to_contain_text(f"reveal entry {standing}")
    expect(entry.get_by_role("button", name="Reveal")).to_have_count(0)

    press(gm, "DR 9")
    expect(gm.locator(f"#entry-{standing}")).not_to_contain_text("Reveal")
    press(entry, "Reveal DR 11")
    expect(newest(wren)).to_contain_text("5 misses DR 11")
    left = gm.locator("#feed").get_by_role("button", name="Reveal")
    expect(left).to_have_count(1)
    expect(left).to_contain_text("Reveal the standing DR 9")
    expect(gm.locator("#feed .entry.secret")).to_have_count(1)
    is_not_told(wren, 9)


def test_a_tick_holds_when_it_also_puts_away_the_last_roll(evening):
    gm = evening.host("COGS")
    evening.cogs_player("Wren")
    gm.set_viewport_size({"width": 390, "height": 600})
    tab(gm, "Desk")
    evening.send("cogs.roll", character="Wren")
    expect(gm.locator("#spotlight .result")).to_be_visible()
    # The roll covers the switch, so only a key can reach it.
    gm.locator("#desk").get_by_label("Secret rolls").press("Space")
    expect(gm.locator("#spotlight .result")).to_have_count(0)
    sees("Your rolls are secret", gm)


def test_the_gm_is_told_whose_turn_players_take_it_to_be(evening):
    gm = evening.host("COGS")
    evening.cogs_player("Wren")
    evening.send("cogs.create", name="Dracula", hidden=True)
    entrants = [{"character": "Dracula"}, {"character": "Wren"}]
    evening.send("cogs.contest", entrants=entrants, turn_order=True, dice=[5, 6, 2, 3])
    expect(gm.locator("#turns")).to_contain_text("they read that it is Wren's turn")
