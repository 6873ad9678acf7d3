"""The GM's corrections and rulings, and what a player can look back on."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.moves import (
    dock,
    editing,
    more,
    newest,
    panel,
    press,
    sees,
    waiting,
)


def test_adding_in_edit_never_lowers(evening):
    gm = evening.host("Roll for Shoes")
    evening.shoes_player("Grub")
    evening.send("shoes.dices", character="Grub", name="flour", set=4)
    edit = editing(gm, "Grub")
    edit.get_by_label("Condition or resource").fill("Flour")
    press(edit, "Give dices")
    sees("flour goes from 4 to 5", gm)
    more(edit, "Add a trait").get_by_label("New trait").fill("Baker")
    press(edit, "Add it")
    expect(edit).to_contain_text("Grub already has baker 3")


def test_a_player_asks_for_a_duel_and_both_throw_real_dice(evening):
    gm = evening.host("Roll for Shoes")
    grub, mab = evening.shoes_player("Grub"), evening.shoes_player("Mab")
    evening.send("real_dice", allowed=True)
    more(dock(grub)).get_by_label("Against").select_option(label="Mab")
    press(grub, "Ask, then throw real dice")
    press(waiting(gm), "Let it be against Mab")
    waiting(grub).get_by_label("Real dice").fill("111")
    press(waiting(grub), "Throw")
    more(waiting(mab)).get_by_label("Real dice").fill("666 123")
    press(waiting(mab), "Throw")
    expect(newest(gm).locator(".headline")).to_have_text("Grub double botches")
    expect(newest(gm).locator(".hand .fanfare")).to_have_text(["Double botch", "All sixes"])


def test_a_player_whose_trait_is_removed_picks_another(evening):
    gm = evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    evening.send("shoes.ask", character="Grub", trait="baker")
    evening.send("shoes.trait", character="Grub", name="baker", remove=True)
    expect(waiting(grub)).to_contain_text("Grub no longer has baker")
    press(waiting(grub), "Use this trait")
    expect(waiting(gm)).to_contain_text("Grub asks to roll clumsy 3")


def test_the_gm_overrules_a_proficiency_and_calls_off_a_contest(evening):
    gm = evening.host("COGS")
    wren = evening.cogs_player("Wren")
    evening.send("cogs.ask", character="Wren", using="locks")
    nine = waiting(gm).get_by_role("button", name="DR 9")
    expect(nine).to_contain_text("%")
    expect(nine).not_to_contain_text("28%")
    more(waiting(gm)).get_by_label("locks doesn't apply").check()
    expect(nine).to_contain_text("28%")
    evening.send("note", text="News redraws the form")
    sees("News redraws the form", gm)
    expect(nine).to_contain_text("28%")
    press(waiting(gm), "DR 9")
    sees("The GM rules that no proficiency applies", wren)
    evening.send("cogs.create", name="Ash")
    entrants = [{"character": "Wren", "bonus": 2}, {"character": "Ash"}]
    evening.send("cogs.contest", entrants=entrants, wait=True)
    expect(waiting(wren)).to_contain_text("with +2")
    press(waiting(gm), "Call off the whole contest")
    sees("The contest is cancelled", wren)
    expect(waiting(wren)).to_have_count(0)


def test_the_xp_coin_adds_up_and_leads_to_the_whole_history(evening):
    evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    for amount in range(1, 11):
        evening.send("shoes.xp", character="Grub", add=amount)
    expect(more(grub.locator("#who"), "55 XP").get_by_text("+3 before these")).to_be_visible()
    grub.get_by_role("link", name="All of Grub's XP").click()
    totals = [str(n * (n + 1) // 2) for n in range(10, 0, -1)]
    expect(grub.locator("tbody td:last-child")).to_have_text(totals)


def test_a_recap_is_dated_where_its_reader_is(evening):
    """These two zones are 25 hours apart, so they never share a date."""
    evening.host("Roll for Shoes")
    dates = set()
    for name, zone in (("Grub", "Pacific/Kiritimati"), ("Mab", "Pacific/Pago_Pago")):
        player = evening.shoes_player(name, timezone_id=zone)
        with player.expect_download() as download:
            press(panel(player, "Menu", "Print, recap and download"), "Recap the latest")
        lines = Path(download.value.path()).read_text(encoding="utf-8").splitlines()
        dates |= {line for line in lines if line.startswith("## Evening 1")}
    assert len(dates) == 2


def test_the_host_link_warns_a_browser_that_has_a_seat(evening):
    evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    grub.goto(evening.host_link)
    expect(grub.locator("main")).to_contain_text("This browser has a seat")
