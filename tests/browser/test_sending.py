"""Nothing that is typed or pressed is cut, lost, doubled, or left without an answer."""

import pytest
from playwright.sync_api import expect

from allsixes.web import assets
from tests.browser.moves import (
    dock,
    editing,
    newest,
    panel,
    press,
    sees,
    tab,
)

# The server gets each command, and while `losing` is set its answer never arrives.
LOSE_ANSWERS = """() => {
  const real = window.fetch;
  Object.assign(window, { losing: true, ids: [] });
  window.fetch = async (url, options) => {
    const answer = await real(url, options);
    if (!url.includes("/do/")) return answer;
    ids.push(options.body.get("request"));
    if (losing) throw new TypeError("lost");
    return answer;
  };
}"""


@pytest.fixture
def gm(evening):
    return evening.host("Roll for Shoes")


@pytest.fixture
def grub(evening, gm):
    return evening.shoes_player("Grub")


def box(page):
    field = page.get_by_label("Chat, or dice")
    if not field.is_visible():
        tab(page, "Chat")
    return field


def enter(page, *lines):
    for line in lines:
        box(page).fill(line)
        box(page).press("Enter")


def paste(field, text):
    field.focus()
    field.page.keyboard.insert_text(text)


def said(page):
    return page.locator("#feed .speech .words")


def unsent(page):
    return page.locator("#unsent li:visible .words")


def without_scripts(evening, page):
    plain = evening.visitor(storage_state=page.context.storage_state(), java_script_enabled=False)
    plain.goto(page.url)
    return plain


def test_no_template_has_a_field_that_cuts():
    templates = list(assets.STATIC.parent.parent.rglob("*.html"))
    assert templates
    assert [path.name for path in templates if "maxlength=" in path.read_text("utf-8")] == []


@pytest.mark.parametrize(("length", "cause"), [(2_500, "this has 2,500"), (300_000, "256 KB")])
def test_a_long_line_is_refused_and_kept(evening, grub, length, cause):
    paste(box(grub), "x" * length)
    box(grub).press("Enter")
    expect(grub.locator("#pane-story")).to_contain_text(cause)
    # A slow refusal leaves it in the list, from which it can be taken back.
    if unsent(grub).count():
        press(grub, "Take back")
    expect(box(grub)).to_have_value("x" * length)
    assert evening.logged("chat") == []


def test_other_fields_refuse_a_long_paste_and_keep_it(evening, grub):
    saying = grub.get_by_label("What Grub does")
    paste(saying, "x" * 2_500)
    press(grub, "Roll for Grub")
    expect(dock(grub).get_by_role("alert")).to_contain_text("this has 2,500")
    expect(saying).to_have_value("x" * 2_500)

    create = panel(grub, "Menu", "Another character")
    create.get_by_label("A profession").fill("cook")
    paste(create.get_by_label("An adjective"), "y" * 81)
    grub.keyboard.press("Enter")
    expect(create).to_contain_text("this one has 81")
    expect(create.get_by_label("An adjective")).to_have_value("y" * 81)

    grub.goto(f"{evening.url}/odds/dice?roll=1")
    paste(grub.get_by_label("Dice, with"), "1+" * 600)
    expect(grub.get_by_role("alert")).to_contain_text("1,000")
    paste(grub.get_by_label("Dice, with"), "1+" * 200_000)
    expect(grub.get_by_role("alert")).to_contain_text("too long to send")


def test_without_scripts_a_refused_line_is_there_on_going_back(evening, grub):
    plain = without_scripts(evening, grub)
    paste(box(plain), "x" * 2_500)
    box(plain).press("Enter")
    expect(plain.locator("main")).to_contain_text("this has 2,500")
    plain.go_back()
    expect(box(plain)).to_have_value("x" * 2_500)


def test_a_roll_is_retried_until_it_is_answered_and_the_next_is_a_new_one(evening, grub):
    alert, rolls = dock(grub).get_by_role("alert"), grub.locator("#feed .result")
    grub.clock.install()
    grub.evaluate(LOSE_ANSWERS)
    press(grub, "Roll for Grub")
    expect(rolls).to_have_count(1)
    for _ in range(300):
        grub.clock.run_for(1_000)
        if grub.evaluate("ids.length") >= 15:
            break
    assert grub.evaluate("ids.length") >= 15
    expect(alert).to_contain_text("Trying again")
    press(grub, "Roll for Grub")
    expect(alert).to_contain_text("Pressing again sends nothing more")
    grub.evaluate("losing = false")
    expect(alert).to_have_text("That went through, once.")
    assert len(evening.logged("shoes.roll")) == grub.evaluate("new Set(ids).size") == 1
    press(grub, "Roll for Grub")
    expect(rolls).to_have_count(2)
    expect(alert).to_be_empty()


def test_the_same_roll_after_giving_one_up_is_a_new_roll(grub):
    grub.evaluate(LOSE_ANSWERS)
    press(grub, "Roll for Grub")
    press(grub, "Stop trying")
    expect(dock(grub)).to_contain_text("It may have got through")
    grub.evaluate("losing = false")
    press(grub, "Roll for Grub")
    expect(grub.locator("#feed .result")).to_have_count(2)


def test_a_form_that_has_left_the_page_still_gets_its_answer(evening, gm, grub):
    edit = editing(gm, "Grub")
    edit.get_by_label("Counter", exact=True).fill("z" * 81)
    edit.get_by_label("Value").fill("1")
    evening.kill_server()
    press(edit, "Set the counter")
    expect(edit).to_contain_text("Trying again")
    gm.keyboard.press("Escape")
    evening.start_server()
    notice = gm.locator("#notice").get_by_role("alert")
    expect(notice).to_contain_text("Set the counter: A name can have 80")
    expect(notice).to_be_in_viewport(ratio=1)


def test_lines_queue_in_order_through_a_refusal_and_a_closed_page(evening, gm, grub):
    table, lines = grub.url, ["one", "x" * 2_001, "two", "two", "never", "three"]
    evening.kill_server()
    enter(grub, *lines)
    expect(unsent(grub)).to_have_text(lines)
    press(grub.locator("#unsent li", has_text="never"), "Take back")
    expect(box(grub)).to_have_value("never")
    grub.goto("about:blank")
    evening.start_server()
    grub.goto(table)
    expect(said(gm)).to_have_text(["three", "two", "two", "one"])
    grub.reload()
    expect(unsent(grub)).to_have_text(["x" * 2_001])
    expect(grub.locator("#unsent")).to_contain_text("Not sent. Text can have 2,000")
    press(grub, "Discard")
    grub.reload()
    expect(grub.locator("#connection")).to_have_text("Live")
    expect(grub.locator("#unsent li")).to_have_count(0)
    assert len(evening.logged("chat")) == 4


def test_a_line_whose_answer_is_lost_is_said_once_and_holds_the_next(evening, grub):
    grub.evaluate(LOSE_ANSWERS)
    enter(grub, "one", "two")
    expect(unsent(grub)).to_have_text(["one", "two"])
    expect(said(grub)).to_have_text(["one"])
    box(grub).fill("half a thou")
    grub.evaluate("losing = false")
    expect(said(grub)).to_have_text(["two", "one"])
    expect(unsent(grub)).to_have_count(0)
    expect(box(grub)).to_have_value("half a thou")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_parser_says_whether_enter_rolls(evening, gm, grub, scripts):
    page = grub if scripts else without_scripts(evening, grub)
    for line, shown in (("２ｄ６", "rolls 2d6"), ("/r 1d20", "rolls 1d20"), ("hi", "Grub: hi")):
        enter(page, line)
        expect(newest(page)).to_contain_text(shown)
    box(page).fill("3d8")
    press(page.locator("#talk"), "Say")
    sees("Grub: 3d8", page)
    enter(page, "2d6 +")
    expect(page.locator("main")).to_contain_text("should come here")
    if not scripts:
        page.go_back()
    elif unsent(page).count():
        press(page, "Take back")
    expect(box(page)).to_have_value("2d6 +")
    assert (len(evening.logged("roll")), len(evening.logged("chat"))) == (2, 2)
