"""A seat on several devices, and a browser with several seats in reach."""

from playwright.sync_api import expect

from tests.browser.moves import (
    more,
    panel,
    press,
    sheet,
)


def seat_link(page):
    press(panel(page, "Menu", "Use another device"), "Show my seat link")
    link = page.get_by_role("textbox", name="The seat link").input_value()
    page.keyboard.press("Escape")
    return link


def test_the_host_signs_out_lost_devices_of_both_kinds(evening):
    gm = evening.host("Roll for Shoes")
    tablet, laptop = evening.visitor(), evening.visitor()
    tablet.goto(seat_link(gm))
    press(tablet, "Take my seat")
    laptop.goto(evening.host_link)
    laptop.get_by_role("link", name="First Night").click()
    for lost in (tablet, laptop):
        expect(lost.locator("#connection")).to_have_text("Live")
    gm.on("dialog", lambda question: question.accept())
    press(more(panel(gm, "Menu", "House rules and seats"), "Your own devices"), "Sign out my")
    new_link = gm.get_by_role("textbox", name="The host link").input_value()
    for lost in (tablet, laptop):
        expect(lost.locator("main")).to_contain_text("no seat at this table")
    laptop.goto(evening.host_link)
    expect(laptop.locator("main")).to_contain_text("out of date")
    gm.reload()
    expect(gm.locator("#desk")).to_be_visible()
    laptop.goto(new_link)
    expect(laptop.get_by_role("link", name="First Night")).to_be_visible()


def test_another_seats_link_warns_and_its_advice_brings_the_seat_back(evening):
    gm = evening.host("Roll for Shoes")
    ann, bob = evening.shoes_player("Ann"), evening.shoes_player("Bob")
    link = seat_link(ann)
    gm.goto(link)
    expect(gm.locator("main")).to_contain_text("The link is still unused")
    expect(gm.get_by_role("button")).to_have_count(0)

    bob.goto(link)
    expect(bob.locator("main")).to_contain_text("Bob's seat will be gone from this browser")
    bob.get_by_role("link", name="get Bob's seat link").click()
    press(bob, "Show my seat link")
    saved = bob.get_by_role("textbox", name="The seat link").input_value()
    bob.goto(link)
    press(bob, "Leave Bob's seat")
    expect(sheet(bob, "Ann")).to_be_visible()
    bob.goto(saved)
    press(bob, "Leave Ann's seat")
    expect(sheet(bob, "Bob")).to_be_visible()
