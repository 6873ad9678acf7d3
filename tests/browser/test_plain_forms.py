from playwright.sync_api import expect

from tests.browser.moves import panel, press, sees
from tests.browser.test_access import audit


def test_any_command_can_be_sent_from_the_menu(evening):
    gm = evening.host("COGS")
    wren = evening.cogs_player("Wren")
    audit(panel(wren, "Menu", "Every command").page, "light")
    form = panel(wren, "Roll the knucklebones")
    expect(form).to_contain_text("58.3% to succeed")
    form.get_by_label("The attribute to add").select_option("agility")
    expect(form).to_contain_text("83.3% to succeed")
    audit(wren, "dark")
    press(form, "Roll")
    expect(form).to_be_hidden()
    sees("agility", gm)

    form = panel(gm, "Menu", "Every command", "Set or remove a named modifier")
    form.get_by_label("An item, a curse").fill("Cursed ring")
    form.get_by_label("A bonus, or").fill("-1")
    audit(gm, "light")
    press(form, "Do it")
    sees("Cursed ring", wren)
