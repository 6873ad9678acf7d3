from playwright.sync_api import expect

from tests.browser.test_access import audit


def test_the_explorer_answers_as_one_types_and_passes_axe(evening):
    page = evening.visitor()
    page.goto(f"{evening.url}/odds/dice")
    question = page.get_by_label("Dice, with ;")
    for text, answer, scheme in (
        ("3d6! vs 12", "to succeed", "light"),
        ("d4;d6;d8;d10;d12;4d6kh3+1d4[a very long tag that goes on]", "mean 14.74", "dark"),
        ("2d6x2", "multiply or explode", "dark"),
        ("10000d6", "Try fewer or smaller dice", "light"),
        ("1000d6", "mean 3500", "dark"),
    ):
        question.fill(text)
        expect(page.locator("#answers")).to_contain_text(answer)
        audit(page, scheme)

    friend = evening.visitor()
    friend.goto(page.get_by_label("A link to these odds").input_value())
    expect(friend.get_by_label("Dice, with ;")).to_have_value("1000d6")
    expect(friend.locator("#figures")).to_contain_text("mean 3500")


def test_the_classic_edition_has_its_own_tab(evening):
    page = evening.visitor()
    page.goto(f"{evening.url}/odds")
    expect(page.get_by_label("a number to beat")).to_have_count(0)
    page.get_by_role("link", name="Classic").click()
    page.wait_for_url("**edition=classic")
    expect(page.locator("[aria-current=page]")).to_have_text("Classic Roll for Shoes")
    page.get_by_label("a number to beat").fill("10")
    expect(page.locator("#outcomes")).to_contain_text("3 dice to beat 10 50.0% to succeed")
