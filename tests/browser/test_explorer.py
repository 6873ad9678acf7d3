"""No answer is ever shown under a question that it isn't for."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(evening):
    page = evening.visitor()
    page.goto(f"{evening.url}/odds/dice?roll=2d6")
    expect(page.locator("#figures")).to_contain_text("mean 7")
    return page


def ask(page, roll):
    page.get_by_label("Dice, with ;").fill(roll)


def shown(page):
    return page.locator("#answers").inner_text().strip()


def test_offline_the_old_answer_goes_and_online_the_new_one_comes(page):
    page.context.set_offline(True)
    ask(page, "10d6")
    assert "mean 7" not in shown(page)
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    page.context.set_offline(False)
    expect(page.locator("#figures")).to_contain_text("mean 35")
    assert page.url.endswith("roll=10d6")


def test_it_answers_once_the_server_is_back(evening, page):
    evening.kill_server()
    ask(page, "10d6")
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    evening.start_server()
    expect(page.locator("#figures")).to_contain_text("mean 35")


def test_nothing_is_shown_while_a_request_hangs_nor_when_it_comes_late(page):
    held = []
    page.route("**/odds/dice?*", lambda route: held.append(route))
    ask(page, "10d6")
    assert shown(page) == ""
    expect(page.locator("#working")).to_have_text("Working it out…")
    ask(page, "20d6")
    while len(held) < 2:
        page.wait_for_timeout(20)
    with page.expect_event("requestfinished"):
        held[0].continue_()
    assert shown(page) == ""
    held[1].continue_()
    expect(page.locator("#figures")).to_contain_text("mean 70", use_inner_text=True)
    expect(page.locator("#working")).to_be_empty()


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_a_games_answer_goes_whole_too(evening, game):
    page = evening.visitor()
    page.goto(f"{evening.url}/odds?game={game}")
    assert "%" in shown(page)
    page.route("**/odds?*", lambda route: None)
    page.get_by_role("spinbutton").first.fill("4")
    assert shown(page) == ""
