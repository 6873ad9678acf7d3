import json
from contextlib import closing

from playwright.sync_api import expect

from allsixes.service.library import Library
from tests.browser.conftest import DESKTOP
from tests.browser.moves import (
    dock,
    newest,
    opened,
    panel,
    press,
    row,
    sees,
    waiting,
)
from tests.files.moves import FIXTURES


def download(page, control):
    with page.expect_download() as started:
        control.click()
    return started.value.path()


def test_a_group_moves_in_and_takes_everything_away(evening):
    gm = evening.visitor(DESKTOP)
    gm.goto(evening.host_link)
    gm.get_by_text("Or bring a campaign").click()
    cut_off = {"name": "cut.json", "mimeType": "application/json", "buffer": b'{"a": [1'}
    gm.get_by_label("The file").set_input_files(cut_off)
    press(gm, "Import")
    expect(gm.locator("#import")).to_contain_text("cut off")
    gm.get_by_label("The file").set_input_files(FIXTURES / "other_tools" / "wlindley.json")
    press(gm, "Import")
    expect(gm.locator("#import")).to_contain_text("Soaked -2")
    gm.get_by_role("link", name="Open Cellar Door").click()
    evening.invitation = gm.get_by_role("textbox", name="The invitation link").input_value()
    grub = evening.join({"Character's name": "Grub"})

    mine = panel(grub, "Menu", "Print, recap")
    character = download(grub, mine.get_by_role("link", name="Download Grub"))
    assert json.loads(character.read_bytes())["sheet"]["name"] == "Grub"
    recap = download(grub, mine.get_by_role("button", name="Recap", exact=True))
    assert recap.read_text(encoding="utf-8").startswith("# Cellar Door")
    latest = download(grub, mine.get_by_role("button", name="Recap the latest"))
    assert latest.read_bytes() == recap.read_bytes()
    rolls = download(grub, mine.get_by_role("button", name="Rolls as CSV"))
    assert rolls.read_text(encoding="utf-8-sig").startswith('"entry"')

    files = panel(gm, "Menu", "Print, recap")
    moss = {"a": {"n": "Moss", "s": [{"n": "Do Anything", "r": 1}]}}
    files.get_by_label("The file").set_input_files({**cut_off, "buffer": json.dumps(moss).encode()})
    press(files, "Import into this campaign")
    sees("Moss", grub, gm)
    expect(files).to_contain_text("Moss came from the Owlbear extension")
    export = download(gm, files.get_by_role("link", name="Export it"))
    files.get_by_text("Delete it for good").click()
    files.get_by_label("Type the campaign's name").fill("Cellar Door")
    # The page hears that its table has gone before it hears the answer to its own form.
    gm.evaluate("""() => {
      const real = window.fetch;
      const { promise: refused, resolve } = Promise.withResolvers();
      window.fetch = async (url, options) => {
        const answer = await real(url, options);
        if (answer.status === 401) setTimeout(resolve, 500);
        if (url.endsWith("/delete")) await refused;
        return answer;
      };
    }""")
    press(files, "Delete for good")
    expect(gm.get_by_role("heading", name="Start a campaign")).to_be_visible()
    expect(grub.locator("#feed")).to_have_count(0)

    gm.get_by_text("Or bring a campaign").click()
    gm.get_by_label("The file").set_input_files(export)
    press(gm, "Import")
    gm.get_by_role("link", name="Open Cellar Door").click()
    expect(row(gm, "Moss")).to_be_visible()

    # The host's own page learns of a deletion by another program.
    expect(gm.locator("#connection")).to_have_text("Live")
    with closing(Library()) as library:
        library.delete(library.open("Cellar Door").id)
    expect(gm.locator("#feed")).to_have_count(0)


def test_a_classic_evening(evening):
    gm = evening.host("Classic")
    grub = evening.join({"Character's name": "Grub"})
    expect(dock(grub)).to_contain_text("41.7% to succeed")
    press(gm, "Beat 3")
    expect(dock(grub)).to_contain_text("50.0% to succeed")
    press(grub, "Roll for Grub")
    expect(newest(gm)).to_contain_text("Do Anything 1")
    (roll,) = evening.logged("shoes.roll")
    assert roll["outcome"] == ("success" if roll["sum"] > 3 else "failure")
    press(newest(gm), "Undo")
    sees("Undone", grub)

    evening.send("shoes.roll", character="Grub", trait="Do", dice="6")
    waiting(grub).get_by_role("textbox").fill("Kicking")
    grub.keyboard.press("Enter")
    expect(opened(gm, "Grub")).to_contain_text("Kicking")
    panel(grub, "Menu").get_by_role("link", name="Do these dice hate me?").click()
    expect(grub.locator("main")).to_contain_text("1 success in 1 roll, where the odds give 0.5")
