"""A GM looks at what a house rule will do, and only then saves it."""

import pytest
from playwright.sync_api import expect

from allsixes.campaign.state import GM
from tests.browser.moves import newest, panel, press
from tests.browser.test_access import audit
from tests.browser.test_late_table import late, phone

__all__ = ["late"]

SCROLLING = """[...document.querySelectorAll(".scrolls")]
  .filter((table) => table.scrollWidth > table.clientWidth).length"""


def rules(evening):
    with evening.table() as table:
        return table.view().campaign.rules


def test_a_typed_number_is_previewed_and_saved_only_when_the_gm_says(evening):
    gm = evening.host("Roll for Shoes")
    settings = panel(gm, "Menu", "House rules")
    settings.get_by_role("spinbutton", name="XP for each failure").fill("3")
    press(settings, "Preview a change to XP for each failure")
    expect(gm.locator("#changes")).to_contain_text("a failure pays 3 XP")
    expect(gm.locator("#traits .summary")).to_contain_text("5.86 on average")
    assert rules(evening)["failure_xp"] == 1

    gm.get_by_text("Compare with other house rules").click()
    gm.get_by_role("combobox", name="A tie").select_option("twist")
    gm.get_by_role("radio", name="One roll").check()
    expect(gm.locator("#outcomes .tie")).to_contain_text("Now 0% Changed 24.9%")
    press(gm, "Play with these changes")
    expect(newest(gm)).to_contain_text("a tie is a twist, and pays nothing; a failure pays 3 XP")
    assert (rules(evening)["failure_xp"], rules(evening)["ties"]) == (3, "twist")


def test_enter_in_the_house_rules_still_saves(evening):
    gm = evening.host("Roll for Shoes")
    field = panel(gm, "Menu", "House rules").get_by_role("spinbutton", name="The lowest face")
    field.fill("5")
    field.press("Enter")
    expect(newest(gm)).to_contain_text("the lowest face that succeeds is 5")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_comparison_for_a_character_reads_on_a_phone(late, scheme):
    gm = phone(late, GM.id)
    panel(gm, "Menu", "House rules").get_by_role("link", name="Preview a change").first.click()
    before = gm.locator("#answers").inner_text()
    picker = gm.get_by_label("Fill in from a sheet")
    picker.select_option(index=2)
    for pair in picker.input_value().split("&"):
        name, _, value = pair.partition("=")
        expect(gm.locator(f"[name={name}]")).to_have_value(value.replace("+", " "))
        gm.wait_for_url(lambda url, pair=pair: pair in url)
    assert gm.locator("#answers").inner_text() not in (before, "")
    for view in ["An evening", "One roll"] if late.game == "shoes" else [None]:
        if view:
            gm.get_by_role("radio", name=view).check()
        expect(gm.locator("#answers[aria-busy]")).to_have_count(0)
        audit(gm, scheme)
        assert gm.evaluate(SCROLLING) == 0


def test_a_held_roll_is_drawn_by_the_rules_of_its_throw(evening):
    evening.host("Roll for Shoes")
    grub = evening.shoes_player("Grub")
    evening.send("rules", rules={"success_from": 3, "failure_xp": 4})
    evening.send("shoes.roll", character="Grub", trait="baker", vs=0, dice=[3, 3, 2], hold=True)
    evening.send("rules", rules={"success_from": 6})
    expect(newest(grub)).to_contain_text("the lowest face that succeeds is 6")
    expect(grub.locator("#waiting legend").first).to_contain_text("2 successes")
    expect(grub.locator(".xp.popup")).to_contain_text("Each failure pays 4 XP.")
    grub.goto(f"{grub.url}/rules")
    expect(grub.locator("section", has_text="Successes and explosions")).to_contain_text(
        "The lowest face that succeeds: 6."
    )
    expect(grub.locator("main")).not_to_contain_text("showing 4 or more")
