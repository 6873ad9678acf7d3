"""What goes wrong in a real evening: restarts, lost answers, dead Wi-Fi, quick fingers."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.moves import (
    dock,
    more,
    newest,
    opened,
    panel,
    press,
    sees,
    sheet,
    tab,
    waiting,
)

MARKUP = '<img src=x onerror="window.hacked=1"> {{7*7}} &amp;'


@pytest.fixture
def gm(evening):
    return evening.host("Roll for Shoes")


@pytest.fixture
def grub(evening, gm):
    return evening.shoes_player("Grub")


def test_a_held_roll_and_the_seats_outlast_a_restart(evening, gm, grub):
    more(dock(grub)).get_by_label("Look before it settles").check()
    press(grub, "Roll for Grub")
    expect(waiting(grub)).to_be_visible()
    evening.kill_server()
    expect(grub.locator("#connection")).to_have_text("Offline")
    press(waiting(grub), "Stand")
    expect(waiting(grub)).to_contain_text("Trying again")
    evening.start_server()
    for page in (gm, grub):
        expect(page.locator("#feed .result:not(.waiting)")).to_have_count(1)
        expect(page.locator("#connection")).to_have_text("Live")
    [held], [stood] = evening.logged("shoes.roll"), evening.logged("shoes.stand")
    assert stood["dice"] == held["dice"]
    grub.reload()
    expect(sheet(grub, "Grub")).to_be_visible()


def test_a_double_tap_and_a_lost_answer_each_roll_once(evening, grub):
    grub.get_by_role("button", name="Roll for Grub").dblclick()
    expect(grub.locator("#feed .result")).to_have_count(1)
    grub.reload()
    assert len(evening.logged("shoes.roll")) == 1

    grub.evaluate("""() => {
      const real = window.fetch;
      window.posts = 0;
      window.fetch = async (url, options) => {
        const answer = await real(url, options);
        if (url.includes("/do/") && ++window.posts === 1) throw new TypeError("lost");
        return answer;
      };
    }""")
    press(grub, "Roll for Grub")
    expect(grub.locator("#feed .result")).to_have_count(2)
    expect(grub.locator("[aria-busy]")).to_have_count(0)
    assert grub.evaluate("posts") == 2
    assert len(evening.logged("shoes.roll")) == 2


def test_going_offline_and_catching_up(evening, gm, grub):
    grub.context.set_offline(True)
    expect(grub.locator("#connection")).to_have_text("Offline")
    for words in ("one", "two", "three"):
        evening.send("narrate", text=words)
    evening.send("shoes.call", vs=1)
    sees("calls for a roll", gm)
    expect(waiting(grub)).to_be_hidden()
    grub.context.set_offline(False)
    expect(waiting(grub)).to_be_visible()
    expect(grub.locator("#feed .speech .words")).to_have_text(["three", "two", "one"])
    expect(grub.locator("#connection")).to_have_text("Live")


def test_with_no_socket_the_page_polls(evening, grub):
    refused = []
    grub.route_web_socket("**/socket?*", lambda socket: (refused.append(1), socket.close()))
    grub.reload()
    evening.send("narrate", text="Still with us")
    sees("Still with us", grub)
    assert refused


def test_news_by_socket_and_by_request_cross_and_each_entry_shows_once(evening, grub):
    held = []

    def hold(socket):
        socket.connect_to_server().on_message(lambda message: held.append((socket, message)))

    grub.route_web_socket("**/socket?*", hold)
    grub.reload()
    # With its socket silent, a page asks for its own roll.
    press(grub, "Roll for Grub")
    expect(grub.locator("#feed .result")).to_have_count(1)
    evening.send("narrate", text="Late")
    while not any("Late" in message for _, message in held):
        grub.wait_for_timeout(50)
    for socket, message in [*held, *held]:
        socket.send(message)
    expect(grub.locator("#feed .speech .words")).to_have_text(["Late"])
    expect(grub.locator("#feed .result")).to_have_count(1)


def test_news_leaves_typing_choices_and_focus_alone(evening, grub):
    sheet(grub, "Grub").get_by_role("radio", name="baker").check()
    saying = grub.get_by_label("What Grub does")
    saying.press_sequentially("I climb the wall")
    for _ in "wall":
        grub.keyboard.press("ArrowLeft")
    evening.send("shoes.trait", character="Grub", name="Tripping", level=4, parent="clumsy")
    evening.send("shoes.dices", character="Grub", name="Flour", set=2)
    evening.send("counter", character="Grub", name="buns", set=2)
    evening.send("shoes.create", adjective="tall", profession="cook")
    evening.send("shoes.standing", vs=3)
    evening.send("shoes.call", vs=1)
    expect(waiting(grub)).to_be_visible()
    grub.keyboard.type("north ")
    expect(saying).to_have_value("I climb the north wall")
    expect(grub.get_by_role("radio", name="baker")).to_be_checked()
    expect(grub.locator("#rolls")).to_contain_text("37.9% to succeed")


def test_a_refused_form_keeps_what_was_typed_and_says_why(evening, gm):
    player = evening.visitor()
    player.goto(evening.invitation)
    player.get_by_label("An adjective").fill("cook")
    player.get_by_label("A profession").fill("Cook")
    press(player, "Sit down")
    expect(player.locator("#join").get_by_role("alert")).to_contain_text("three different traits")
    expect(player.get_by_label("A profession")).to_have_value("Cook")
    player.get_by_label("An adjective").fill("tall")
    press(player, "Sit down")
    expect(sheet(player, "Tall Cook")).to_be_visible()


def test_a_roll_in_the_terminal_appears_and_is_announced(gm, grub):
    roll = "shoes roll Grub baker --vs 1 --dice 4,2,2 --vs-dice 5"
    subprocess.run(
        [sys.executable, "-m", "allsixes", *roll.split()], check=True, capture_output=True
    )
    for page in (gm, grub):
        expect(page.locator("#announcer")).to_contain_text(
            "1 success against 1: a tie fails. +1 XP"
        )


def test_a_returning_player_sees_what_is_new(evening, grub):
    table = grub.url
    grub.goto("about:blank")
    evening.send("narrate", text="Three days pass")
    evening.send("shoes.call", vs=1)
    grub.goto(table)
    expect(grub.locator("#unread")).to_contain_text("2 new")
    expect(grub.locator("#feed .unread")).to_have_count(2)
    expect(grub).to_have_title("(1) First Night · All Sixes")


def test_a_seat_moves_to_another_device_and_can_be_removed(evening, gm, grub):
    press(panel(grub, "Menu", "Use another device"), "Show my seat link")
    tablet = evening.visitor()
    tablet.goto(grub.get_by_role("textbox", name="The seat link").input_value())
    press(tablet, "Take my seat")
    expect(sheet(tablet, "Grub")).to_be_visible()
    gm.on("dialog", lambda question: question.accept())
    press(more(panel(gm, "Menu", "House rules and seats"), "Grub"), "Remove this seat")
    expect(tablet.locator("main")).to_contain_text("no seat at this table")


def test_users_text_stays_text(evening, gm):
    player = evening.shoes_player(MARKUP, "<b>bold", "</script>")
    tab(player, "Chat").get_by_label("Chat, or dice").fill(MARKUP)
    player.keyboard.press("Enter")
    expect(newest(gm).locator(".words")).to_have_text(MARKUP)
    press(tab(player, "Story"), "Roll for")
    expect(opened(gm, MARKUP)).to_contain_text("</script>")
    sees("<b>bold 3", gm, player)
    for page in (gm, player):
        assert page.locator("img[src=x]").count() == 0
        assert page.evaluate("window.hacked") is None


def test_the_first_load_is_small_and_all_from_this_server(evening, grub):
    fresh = evening.visitor(storage_state=grub.context.storage_state())
    responses = []
    fresh.on("response", lambda response: responses.append(response))
    fresh.goto(grub.url)
    expect(fresh.locator("#connection")).to_have_text("Live")
    assert len(responses) > 10
    assert all(response.url.startswith(evening.url) for response in responses)
    # Counted before compression, which only makes it smaller.
    assert sum(len(response.body()) for response in responses) < 150_000
