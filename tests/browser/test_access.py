import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.moves import (
    dock,
    newest,
    opened,
    panel,
    press,
    sees,
    tab,
    waiting,
)

LONG = "Bartholomew Featherstonehaugh-Cholmondeley the Unreasonably Verbose of Wessex"
GM_PANELS = [
    "Call for a roll",
    "New character",
    "Other rolls",
    "Counters",
    "Notes",
    "Invite",
]
TOO_WIDE = """() => [...document.querySelectorAll("html, dialog[open], .pane, #dock, #feed")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.nodeName)"""


def audit(page, scheme):
    """No violations, and nothing wider than the screen, with every folded part open."""
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.evaluate("""() => {
      document.getElementById("spotlight")?.replaceChildren();
      // A dialog is drawn over everything, but axe works that out from z-index alone.
      document.querySelector("dialog")?.style.setProperty("z-index", 99);
      for (const part of document.querySelectorAll("details:not(.popup)")) part.open = true;
    }""")
    # Axe.run would send the library again each time, and bring back every check that passed.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    assert [
        (node["html"][:200], node["failureSummary"]) for v in found for node in v["nodes"]
    ] == []
    assert page.evaluate(TOO_WIDE) == []


def audit_tabs(page, *schemes):
    """Each tab, and then each popup, which would cover the others if all were open."""
    for label in page.locator("#tabs label:visible").all() or [None]:
        if label:
            label.click()
        for scheme in schemes:
            audit(page, scheme)
    for summary in tab(page, "Story").locator(".popup > summary:visible").all():
        summary.click()
        audit(page, schemes[0])
        summary.click()


def audit_what_waits(page, scheme):
    """The list, and the panel that answers each thing on it."""
    links = panel(page, "Menu", "All that waits").locator(".commands a")
    expect(links.first).to_be_visible()
    audit(page, scheme)
    for at in range(links.count()):
        links.nth(at).click()
        expect(page.get_by_role("dialog").locator(".prompt")).to_be_visible()
        audit(page, scheme)
        page.keyboard.press("Escape")
        panel(page, "Menu", "All that waits")
    page.keyboard.press("Escape")


def busy_shoes(evening):
    player = evening.shoes_player("Grub")
    evening.shoes_player(LONG, "greedy", "thief")
    evening.send("shoes.xp", character="Grub", add=3)
    evening.send("shoes.dices", character="Grub", name="Sugar Rush", set=9)
    evening.send("shoes.roll", character=LONG, trait="thief", dice="1 1 1")
    evening.send("shoes.roll", character="Grub", trait="baker", dice="6 6 6 2 2 2", say="x" * 300)
    evening.send("shoes.call", vs=3, hidden=True)
    evening.send("shoes.roll", character="Grub", trait="baker", dices=["Sugar"], hold=True)
    evening.send("shoes.ask", character=LONG, trait="thief")
    for name in ("Guard", "Dog"):
        evening.send("shoes.create", name=name, adjective="tall", profession="cook", npc=True)
    return player


def busy_cogs(evening):
    player = evening.cogs_player("Grub")
    evening.cogs_player(LONG)
    evening.send("cogs.modifier", character="Grub", name="Cursed ring", value=-1)
    evening.send(
        "cogs.contest", entrants=[{"character": "Grub"}, {"character": LONG}], turn_order=True
    )
    evening.send(
        "cogs.roll", character="Grub", using="locks", advantage=True, dice="6 2 4 4 2 1", wild=6
    )
    evening.send("cogs.call", dr=7, advantage=True)
    evening.send("cogs.ask", character=LONG)
    for name in ("Guard", "Dog"):
        evening.send("cogs.create", name=name, npc=True)
    return player


@pytest.mark.parametrize(
    ("game", "busy", "scheme", "other"),
    [("Roll for Shoes", busy_shoes, "light", "dark"), ("COGS", busy_cogs, "dark", "light")],
)
def test_every_screen_passes_axe_and_fits_a_phone(evening, game, busy, scheme, other):
    gm = evening.host(game)
    audit(gm, scheme)
    player = busy(evening)
    evening.send("stage", character="Dog", off=True)
    evening.send("counter", name="party coins", set=12)
    evening.send("note", text="A secret", private=True)
    evening.send("note", text="A mistake")
    evening.send("undo")
    sees("is undone", gm)
    sees("A secret", gm)
    expect(player.locator("#counters-0")).to_contain_text("party coins")
    for page in (player, gm):
        audit_tabs(page, scheme, other)
    audit_what_waits(player, scheme)
    # With every prompt put aside, the dock holds the roll form.
    while waiting(player).is_visible():
        press(waiting(player), "Later")
    audit_tabs(player, other)
    audit(opened(tab(player, "Party"), LONG).page, scheme)

    gm.set_viewport_size(player.viewport_size)
    audit_tabs(gm, scheme)
    audit_what_waits(gm, other)
    for name in ("Grub", LONG):
        audit(opened(tab(gm, "Party"), name).page, scheme)
        audit(panel(gm, f"Edit {name}").page, scheme)
        gm.keyboard.press("Escape")
    tab(gm, "Desk")
    panels = [[name] for name in GM_PANELS] + [
        ["Menu"],
        ["Menu", "House rules"],
        ["Menu", "Use another"],
        ["Menu", "Print, recap"],
    ]
    for links in panels + [["Contest"]] * (game == "COGS"):
        panel(gm, *links)
        audit(gm, scheme)
        gm.keyboard.press("Escape")
    table = gm.url
    odds = f"{evening.url}/odds?game={'cogs' if game == 'COGS' else 'shoes'}"
    pages = ("screen", "rules", "luck", "print", "print?character=4")
    for url in (
        *(f"{table}/{page}" for page in pages),
        odds,
        evening.url,
        f"{evening.url}/nowhere",
    ):
        gm.goto(url)
        audit(gm, scheme)
    newcomer = evening.visitor()
    newcomer.goto(evening.invitation)
    audit(newcomer, scheme)


def test_a_classic_table_passes_axe_and_fits_a_phone(evening):
    gm = evening.host("Classic")
    player = evening.join({"Character's name": "Grub"})
    evening.send("shoes.roll", character="Grub", trait="Do", target=3, dice="6")
    evening.send("shoes.ask", character="Grub", trait="Do")
    sees("asks", gm, player)
    gm.set_viewport_size(player.viewport_size)
    for page in (player, gm):
        audit_tabs(page, "light")
    panel(tab(gm, "Desk"), "Call for a roll")
    audit(gm, "dark")


def tab_to(page, target):
    expect(target).to_be_attached()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def test_it_plays_by_keyboard_alone(evening):
    gm = evening.host("Roll for Shoes")
    page = evening.visitor()
    page.goto(evening.invitation)
    tab_to(page, page.get_by_label("An adjective"))
    page.keyboard.type("clumsy")
    page.keyboard.press("Tab")
    page.keyboard.type("baker\n")
    tab_to(page, dock(page).get_by_role("button", name="baker 3"))
    page.keyboard.press("Space")
    roll = page.get_by_role("button", name="Roll for")
    tab_to(page, roll)
    page.keyboard.press("Enter")
    expect(newest(page)).to_contain_text("baker 3")
    expect(roll).to_be_focused()

    tab_to(gm, gm.get_by_role("link", name="Call for a roll"))
    gm.keyboard.press("Enter")
    tab_to(gm, gm.get_by_label("What is at stake"))
    gm.keyboard.type("Duck!\n")
    sees("Duck!", page)
    evening.send("cancel", character="Clumsy")
    evening.send("shoes.xp", character="Clumsy", add=1)
    evening.send("shoes.roll", character="Clumsy", trait="baker", unwanted=True, dice="5 1 1")
    tab_to(page, page.get_by_label("Fumble die 1"))
    page.keyboard.press("Space")
    tab_to(page, waiting(page).get_by_role("button", name="Fumble 1 die and stand"))
    page.keyboard.press("Enter")
    sees("Fumbled down", page)
    expect(page.locator("#announcer")).to_contain_text("Good news: Clumsy Baker double botches")
    tab_to(page, page.get_by_role("radio", name="Story"))
    page.keyboard.press("ArrowRight")
    tab_to(page, page.get_by_role("radio", name="baker"))
    page.keyboard.press("ArrowUp")
    expect(dock(page).locator(".picked")).to_have_text("clumsy 3")
