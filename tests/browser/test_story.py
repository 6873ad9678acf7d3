"""Preparing, showing, whispering and looking back, as a GM and their players do it."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from tests.browser.conftest import DESKTOP
from tests.browser.moves import editing, newest, opened, panel, press, row, sees, sheet, tab
from tests.browser.test_access import audit
from tests.browser.test_late_table import TOO_SMALL
from tests.photos import photo

LOADED = "img => img.decode().then(() => img.naturalWidth)"
HAND_OVER = """([kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "map.jpg", { type: "image/jpeg" }));
  const [Kind, key] = kind === "drop" ? [DragEvent, "dataTransfer"] : [ClipboardEvent, "clipboardData"];
  document.querySelector("dialog").dispatchEvent(new Kind(kind, { [key]: data, bubbles: true }));
}"""  # noqa: E501


@pytest.fixture
def table(evening):
    gm = evening.host("Roll for Shoes")
    return gm, evening.shoes_player("Grub"), evening.shoes_player("Nettle", "greedy", "thief")


def big_screen(evening):
    screen = evening.visitor(DESKTOP)
    screen.goto(evening.invitation)
    press(screen, "Just watch")
    expect(screen.locator("#connection")).to_have_text("Live")
    return screen


def write(page, kind, title, text):
    form = panel(page, "Pages", "New page")
    form.get_by_role("radio", name=kind).check()
    form.get_by_label("Title").fill(title)
    page.keyboard.press("Enter")
    expect(form.locator("textarea").first).to_be_focused()
    page.keyboard.insert_text(text)
    return form


def save(page, title):
    press(page, "Save")
    expect(page.locator("#panel-title")).to_have_text(title)
    return page.get_by_role("dialog")


def choose(where, data):
    where.locator("[type=file]").set_input_files(
        {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": data}
    )


def test_a_scene_is_prepared_in_private_and_shown_with_a_tap(evening, table):
    gm, grub, _ = table
    screen = big_screen(evening)
    evening.send("shoes.npc", line="Cook: glaring 3", hidden=True)
    evening.send("page", title="The Bill", text="One pie.", kind="handout")
    form = write(gm, "Scene", "The Bakery", "It smells of **smoke**.")
    form.get_by_label("For your eyes only").fill("The cook did it. **Show** *The Bill*.")
    form.get_by_label("Cook").check()
    choose(form, photo())
    expect(save(gm, "The Bakery").locator("img")).to_be_visible()
    expect(panel(grub, "Pages")).not_to_contain_text("Bakery")
    grub.keyboard.press("Escape")

    press(panel(gm, "All pages"), "Show The Bakery")
    for page in (gm, grub):
        expect(page.locator("#scene-bar summary")).to_contain_text("The Bakery")
        expect(newest(page).locator("strong")).to_have_text("smoke")
    assert newest(grub).locator("img").evaluate(LOADED) == 300
    expect(row(grub, "Cook")).to_be_attached()
    expect(screen.locator("#scene")).to_contain_text("The Bakery")
    expect(screen.locator("#newest")).to_contain_text("It smells of smoke.")
    assert screen.locator("#plate img").evaluate(LOADED) == 300
    assert "did it" not in grub.content() + screen.content()

    gm.locator("#scene-notes").get_by_role("link", name="The Bill").click()
    expect(gm.get_by_role("button", name="Nettle", exact=True)).to_be_in_viewport()
    press(gm.get_by_role("dialog"), "Nettle")
    expect(gm.get_by_role("dialog")).to_contain_text("only for Nettle")
    sees("One pie.", table[2])
    expect(panel(table[2], "Pages")).to_contain_text("The Bill")
    assert "The Bill" not in grub.content() + screen.content()


def test_a_pasted_list_is_drawn_from_and_stays_text(table):
    gm, grub, _ = table
    write(gm, "Table", "Mishaps", "1-6 <b>A goat</b> *arrives*")
    save(gm, "Mishaps").get_by_label("The question").fill("What now?")
    gm.keyboard.press("Enter")
    sees("<b>A goat</b> *arrives*", gm, grub)
    sees("What now?", grub)
    assert "Mishaps" not in grub.content()
    press(panel(gm, "Ask Mishaps"), "In secret")
    expect(newest(gm)).to_contain_text("hidden from players")
    press(newest(gm), "Draw again")
    expect(gm.locator("#feed .secret .drawn")).to_have_count(2)
    expect(grub.locator("#feed .drawn")).to_have_count(1)


def test_pages_are_put_in_order_and_put_away(evening, table):
    gm, grub, _ = table
    for title in ("Attic", "Barn", "Cellar"):
        evening.send("page", title=title, text=f"In the {title}", kind="scene")
    evening.send("show", page="Attic")
    shelf = panel(gm, "Pages", "Arrange")
    titles = shelf.locator("#shelf-of-scene b")
    press(shelf, "Move Cellar up")
    expect(titles).to_have_text(["Attic", "Cellar", "Barn"])
    expect(gm.locator("#scene-bar")).to_contain_text("Next scene: Cellar")
    press(shelf, "Move Attic down")
    expect(titles).to_have_text(["Cellar", "Attic", "Barn"])
    press(shelf, "Put away Attic")
    expect(titles).to_have_text(["Cellar", "Barn"])
    expect(grub.locator("#scene-bar")).not_to_contain_text("Attic")


def test_whispers_go_both_ways_and_to_nobody_else(table):
    gm, grub, nettle = table
    tab(grub, "Chat").get_by_label("Chat, or dice").fill("I pocket the key")
    expect(panel(grub, "Whisper")).to_contain_text("The GM sees every whisper")
    grub.keyboard.press("Enter")
    sees("I pocket the key", gm, grub)
    expect(grub.get_by_label("Chat, or dice")).to_have_value("")
    panel(gm, "Reply").get_by_label("What to whisper").fill("It is warm")
    gm.keyboard.press("Enter")
    sees("It is warm", grub)
    gm.get_by_label("Chat, or dice").fill("Well?")
    gm.keyboard.press("Enter")
    sees("Well?", nettle)
    assert not re.search("pocket|warm", nettle.content())


def test_a_post_survives_a_reload_and_is_mended_but_not_its_dice(table):
    gm, grub, _ = table
    text = "I grab [[1d6]] pies.\n\n<img src=x> [run](javascript:alert(1)) ⟦1d6 = 9⟧"
    panel(tab(grub, "Chat"), "Post").get_by_role("textbox").fill(text)
    grub.reload()
    expect(grub.get_by_role("dialog").get_by_role("textbox")).to_have_value(text)
    press(grub, "Post it")
    sees("<img src=x> [run](javascript:alert(1))", gm)
    expect(newest(gm).locator(".rolled")).to_have_text(re.compile("^1d6 = [1-6]$"))
    rolled = newest(gm).locator(".rolled").text_content()

    box = panel(grub, "Mend").get_by_role("textbox")
    box.fill("I grab [[9d6]] tarts.")
    press(grub, "Save")
    expect(grub.get_by_role("dialog")).to_contain_text("A post keeps its dice")
    box.fill("I grab [[1d6]] tarts.")
    grub.keyboard.press("Control+Enter")
    expect(newest(gm).locator(".post")).to_contain_text(f"I grab {rolled} tarts.")
    expect(newest(gm)).to_contain_text("Mended")
    expect(panel(tab(grub, "Chat"), "Post").get_by_role("textbox")).to_have_value("")


def test_two_people_editing_one_page_lose_nobodys_words(table):
    _, grub, nettle = table
    write(grub, "Note", "Loot", "a rope\na pie")
    press(save(grub, "Loot"), "Share it")
    boxes = [panel(p, "Pages", "Loot", "Edit").locator("textarea").first for p in table[1:]]
    boxes[0].fill("a rope\na pie\na goat")
    boxes[1].fill("a long rope\na pie\na hat")
    save(grub, "Loot")
    # A draft remembers what it started from, too.
    nettle.reload()
    expect(save(nettle, "Loot").locator(".prose")).to_have_text("a long rope a pie a goat a hat")


@pytest.mark.parametrize("way", ["paste", "drop"])
def test_a_portrait_is_pasted_or_dropped(table, way):
    gm, grub, _ = table
    sheet(grub, "Grub")
    form = panel(grub, "Edit Grub")
    choose(form, photo()[:400])
    expect(form).to_contain_text("cut off")
    grub.evaluate(HAND_OVER, [way, list(photo())])
    expect(form).to_contain_text("Change the portrait")
    assert row(gm, "Grub").locator("img").evaluate(LOADED) == 300


def test_a_secret_is_on_its_players_sheet_and_the_gms_notes_are_on_none(table):
    gm, grub, nettle = table
    form = editing(gm, "Grub")
    form.get_by_label("A secret").fill("The duke's son")
    form.get_by_label("Your notes").fill("No he isn't")
    gm.keyboard.press("Escape")
    form = editing(gm, "Grub")
    press(form, "Save details")
    sees("notes on Grub", gm)
    form = editing(gm, "Grub")
    expect(form.get_by_label("A secret")).to_have_value("The duke's son")
    form.get_by_label("Name", exact=True).fill("Grub Senior")
    press(form, "Rename")
    expect(gm.locator("#panel-title")).to_have_text("Grub Senior")
    expect(form.get_by_label("Name", exact=True)).to_have_value("Grub Senior")
    sees("Grub Senior", nettle)
    assert "details change" not in nettle.content()
    sheet(grub, "Grub").get_by_text("Your secret").click()
    expect(sheet(grub, "Grub").get_by_text("The duke's son")).to_be_visible()
    opened(tab(nettle, "Party"), "Grub")
    assert "duke" not in nettle.content()
    assert "isn't" not in grub.content()


def test_a_pause_shows_everywhere_and_names_nobody(evening, table):
    gm, grub, nettle = table
    screen = big_screen(evening)
    tab(nettle, "Sheet")
    press(grub, "Pause")
    for page in (*table, screen):
        expect(page.locator("#paused")).to_be_in_viewport()
    assert "Grub" not in newest(gm).evaluate("entry => entry.outerHTML")
    press(gm, "Play on")
    expect(nettle.locator("#paused")).to_be_hidden()


def test_a_scene_is_read_from_its_start_and_the_story_then_goes_on(evening, table):
    grub = table[1]
    # Whether it just fits or just doesn't, rounding mustn't leave the feed behind.
    for lines in (8, 10, 11, 12, 13, 14, 40):
        text = "\n".join(f"Line {n} of {lines}." for n in range(lines))
        evening.send("page", title=f"Scene {lines}.", text=text, kind="scene")
        evening.send("show", page=f"Scene {lines}.")
        expect(newest(grub).get_by_text(f"Scene {lines}.").first).to_be_in_viewport()
        evening.send("roll", expression=f"1d6 # after {lines}")
        expect(grub.locator("#feed").get_by_text(f"after {lines}")).to_be_in_viewport()


def test_a_gm_plays_alone_from_the_story_on_a_phone(evening):
    gm = evening.visitor(has_touch=True, is_mobile=True)
    gm.goto(evening.host_link)
    press(gm, "Play Population")
    expect(gm.locator("#panel-title")).to_have_text("Start here")
    gm.keyboard.press("Escape")
    evening.send("show", page="The Noon Bus")
    evening.send("shoes.roll", character="Dot", trait="bossy", vs=1, dice=[4, 2, 2], vs_dice=[2])
    expect(panel(tab(gm, "Story"), "Next roll")).to_contain_text("Dot Harbottle")
    gm.keyboard.press("Escape")
    gm.locator("#scene-bar summary").tap()
    press(gm.locator("#scene-bar"), "Add one to Suspicion")
    sees("Suspicion: 1/8", gm)


def test_a_clock_is_tapped_to_fill(evening, table):
    evening.send("counter", name="Alarm", max=4)
    table[0].locator("#counters-0 .clock").click()
    expect(table[1].locator("#counters-0")).to_contain_text("1/4")


def test_the_story_opens_at_the_first_unread_entry_and_can_be_searched(evening, table):
    grub = table[1]
    sees("Nettle", grub)
    address = grub.url
    grub.goto("about:blank")
    with evening.table() as played:
        lines = ["The café burns", *(f"Line {n}" for n in range(50))]
        played.send_all([read_command("narrate", {"text": each}) for each in lines])
    grub.goto(address)
    expect(grub.locator("#feed").get_by_text("The café burns")).to_be_in_viewport()
    expect(grub.locator("#unread")).to_have_text("51 new since you were here")
    press(grub, "To the newest")
    expect(newest(grub)).to_be_in_viewport()

    panel(grub, "Pages").get_by_label("Words to look for").fill("CAFE")
    grub.keyboard.press("Enter")
    expect(grub.locator("mark")).to_have_text("café")
    grub.locator("mark").click()
    expect(grub.locator(".sought")).to_contain_text("The café burns")
    expect(grub.get_by_role("dialog")).to_contain_text("Line 0")


def test_previously_keeps_what_matters_and_folds_the_plain_rolls(evening, table):
    grub = table[1]
    roll = {"character": "Grub", "trait": "baker", "vs": 1, "vs_dice": [2]}
    evening.send("scene", title="The Bakery")
    for _ in range(3):
        evening.send("shoes.roll", **roll, say="I knead", dice=[4, 2, 2])
    evening.send("post", text="*Ow.*", character="Grub")
    evening.send("chat", text="pizza is here")
    evening.send("shoes.roll", **roll, say="I bake", dice=[6, 6, 6, 2, 2, 2])
    evening.send("shoes.learn", character="Grub", name="Pie")
    panel(grub, "Pages").get_by_role("link", name="Previously").click()
    expect(grub.locator("h2 time")).to_contain_text(str(datetime.now(UTC).year))
    for words in ("The Bakery", "Ow.", "I bake", "Grub learns Pie", "3 rolls"):
        expect(grub.get_by_text(words)).to_be_visible()
    expect(grub.get_by_text("I knead").first).to_be_hidden()
    assert "pizza" not in grub.content()
    audit(grub, "dark")


@pytest.mark.parametrize("title", ["Population: 412", "The Weight of Evidence"])
def test_a_ready_adventure_starts_from_the_home_page(evening, title):
    gm = evening.visitor(DESKTOP)
    gm.goto(evening.host_link)
    press(gm, f"Play {title}")
    expect(gm.locator("#panel-title")).to_have_text("Start here")
    gm.keyboard.press("Escape")
    invitation = gm.get_by_role("textbox", name="The invitation link").input_value()
    ready, surprised = evening.visitor(), evening.visitor()
    for page, button in ((ready, re.compile("^Play ")), (surprised, "Surprise me")):
        page.goto(invitation)
        page.get_by_label("Your own name").first.fill("Al" if page is ready else "Cy")
        press(page, button)
        expect(page.locator("#who .name")).not_to_be_empty()
    sees("Your secret", ready)
    sees("Cy sits down", gm)
    press(panel(gm, "First scene"), "Show the table")
    expect(surprised.locator("#scene-bar summary")).to_be_visible()
    expect(gm.locator("#scene-notes")).to_be_visible()
    expect(gm.locator("#stage .member").first).to_be_visible()

    phone = evening.seated(GM.id, has_touch=True, is_mobile=True)
    for links in (["Pages"], ["Arrange"], ["Oracle"], ["Edit"]):
        panel(phone, *links)
        # A link in a sentence is as high as its line, and each such page is under Pages too.
        in_text = tuple(phone.locator(".prose a").all_text_contents())
        assert [each for each in phone.evaluate(TOO_SMALL) if not each.startswith(in_text)] == []
        audit(phone, "light")
    audit(gm, "dark")
