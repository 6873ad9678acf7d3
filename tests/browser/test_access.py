import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.moves import newest, panel, sees, sheet, waiting

LONG = "Bartholomew Featherstonehaugh-Cholmondeley the Unreasonably Verbose of Wessex"
GM_PANELS = [
    "Call for a roll",
    "New character",
    "Other rolls",
    "Counters",
    "Notes",
    "Invite",
    "Edit Grub",
]


def audit(page, scheme):
    """No violations, and nothing wider than the screen, with every folded part open."""
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.evaluate("""() => {
      document.getElementById("spotlight")?.replaceChildren();
      for (const part of document.querySelectorAll("details:not(.xp)")) part.open = true;
    }""")
    # Axe.run would send the library again each time, and bring back every check that passed.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    assert [(v["id"], node["html"][:200]) for v in found for node in v["nodes"]] == []
    overflowing = "[document.documentElement, ...document.querySelectorAll('dialog[open]')]"
    assert not page.evaluate(f"{overflowing}.some(box => box.scrollWidth > box.clientWidth)")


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
    return player


@pytest.mark.parametrize(
    ("game", "busy", "scheme", "other"),
    [("Roll for Shoes", busy_shoes, "light", "dark"), ("COGS", busy_cogs, "dark", "light")],
)
def test_every_screen_passes_axe_and_fits_a_phone(evening, game, busy, scheme, other):
    gm = evening.host(game)
    audit(gm, scheme)
    player = busy(evening)
    evening.send("counter", name="party coins", set=12)
    evening.send("note", text="A secret", private=True)
    evening.send("note", text="A mistake")
    evening.send("undo")
    sees("is undone", gm, player)
    for page in (player, gm):
        audit(page, scheme)
        audit(page, other)

    gm.set_viewport_size(player.viewport_size)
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
        audit(page, "light")
    panel(gm, "Call for a roll")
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
    tab_to(page, page.get_by_role("radio", name="clumsy"))
    page.keyboard.press("ArrowDown")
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
    tab_to(page, waiting(page).get_by_role("button", name="Fumble"))
    page.keyboard.press("Enter")
    sees("fumbles", page)
    tab_to(page, waiting(page).get_by_role("button", name="Stand"))
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Good news: Clumsy Baker double botches")
    expect(sheet(page, "Clumsy Baker")).to_be_visible()


def test_drama_respects_reduced_motion(evening):
    evening.host("Roll for Shoes")
    lively, still = (
        evening.shoes_player("Grub"),
        evening.shoes_player("Moss", reduced_motion="reduce"),
    )
    evening.send("shoes.roll", character="Grub", trait="baker", dice="1 1 1")
    expect(newest(lively).locator(".fanfare")).to_have_css("animation-name", "stamp")
    expect(newest(still).locator(".fanfare")).to_have_css("animation-name", "none")
