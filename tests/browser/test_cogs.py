from playwright.sync_api import expect

from tests.browser.moves import (
    dock,
    editing,
    newest,
    panel,
    press,
    sees,
    sheet,
    tab,
    waiting,
)


def test_an_evening_with_a_hidden_dr_and_a_turn_order(evening):
    gm = evening.host("COGS")
    wren, moss = evening.cogs_player("Wren"), evening.cogs_player("Moss")
    screen = evening.visitor({"width": 1366, "height": 850})
    screen.goto(evening.invitation)
    press(screen, "Just watch")

    sheet(wren, "Wren").get_by_role("radio", name="agility").check()
    expect(dock(wren)).to_contain_text("83.3% to succeed")
    wren.get_by_role("radio", name="locks").check()
    press(wren, "Roll for Wren")
    sees("Wren, agility, expert in locks", gm, moss)
    expect(newest(moss).locator(".die")).to_have_count(6)
    expect(screen.locator("#newest")).to_contain_text("expert in locks")

    call = panel(gm, "Call for a roll")
    call.get_by_role("checkbox", name="Moss").check()
    call.get_by_role("checkbox", name="Advantage", exact=True).check()
    expect(call).to_contain_text("works backwards")
    call.get_by_role("spinbutton", name="DR").fill("11")
    call.get_by_label("Hide DRs").check()
    with moss.expect_response("**/forecast/cogs.answer*") as odds:
        press(call, "Call for it")
    assert "%" not in odds.value.text()
    expect(waiting(moss)).to_contain_text("against a hidden DR")
    expect(screen.locator("#move")).to_contain_text("Moss")
    expect(waiting(moss)).not_to_contain_text("%")
    press(waiting(moss), "Throw")
    expect(newest(moss).locator(".d12")).to_be_visible()
    expect(newest(gm)).to_contain_text("DR 11")
    for page in (moss, wren, screen):
        expect(page.locator("body")).to_contain_text("against a hidden DR")
        assert "DR 11" not in page.content()
    press(newest(gm), "Reveal")
    sees("DR 11", moss)

    contest = panel(gm, "Contest or turn order")
    contest.get_by_label("Keep the result").check()
    press(contest, "Start the contest")
    press(waiting(tab(wren, "Story")), "agility")
    press(waiting(wren), "Throw")
    sees("Wren throws", moss)
    press(waiting(moss), "Throw")
    sees("goes first", gm)
    expect(newest(gm)).to_contain_text("agility")
    first, second = evening.logged("cogs.answer")[-1]["order"]
    expect(screen.locator("[aria-current=step]")).to_have_text(first)
    press(gm, "Next turn")
    expect(wren.locator("[aria-current=step]")).to_have_text(second)


def test_the_gm_lists_corrects_and_answers(evening):
    gm = evening.host("COGS")
    settings = panel(gm, "Menu", "House rules and seats")
    settings.get_by_label("Attributes").fill("grit, wits")
    settings.get_by_label("Proficiencies").fill("sailing")
    press(settings, "Save the lists")
    sees("grit and wits", gm)
    gm.keyboard.press("Escape")
    wren = evening.join({"Character's name": "Wren", "grit": "1", "Other proficiencies": "locks"})

    edit = editing(gm, "Wren")
    edit.get_by_label("Item, curse").fill("Cursed ring")
    edit.get_by_role("spinbutton", name="Bonus").first.fill("-1")
    press(edit, "Set the modifier")
    press(edit, "Raise grit")
    press(edit, "Make expert in locks")
    expect(sheet(wren, "Wren").get_by_role("radio", name="locks expert")).to_be_attached()
    gm.keyboard.press("Escape")

    press(gm, "Ask me")
    wren.get_by_role("radio", name="grit +2").check()
    press(wren, "Ask to roll")
    answer = panel(gm, "Other terms")
    answer.get_by_role("spinbutton", name="DR").fill("12")
    answer.get_by_label("pair after pair").fill("6 6")
    press(answer, "Set the DR")
    tab(wren, "Story")
    sees("12 + 2 grit - 1 Cursed ring = 13 makes DR 12", wren)
    expect(newest(wren).locator(".fanfare")).to_have_text("Seraph Eyes")
    expect(newest(wren).get_by_role("img", name="6, scored, eyes")).to_have_count(2)
