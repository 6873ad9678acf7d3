"""Nobody can scroll a television."""

import pytest
from playwright.sync_api import expect

from tests.browser.moves import press
from tests.browser.test_access import LONG, audit
from tests.late_table import late_table

SIZES = ((960, 540), (1280, 720), (1920, 1080), (3840, 2160))
TALE = " ".join(
    f"The {n}th oven door swings open on a stair that smells of rye." for n in range(40)
)
TALE = TALE[:1995] + " End."

# Turns through every page of every frame, and names each word or die that is too small, cut at a
# frame's edge, or on no page at all.
FAULTS = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const pieces = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const owner = node.parentElement;
    if (!owner.checkVisibility() || owner.closest(".unseen")) continue;
    for (const word of node.data.matchAll(/[\\p{L}\\p{N}✓]{1,6}/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + 1);
      pieces.push([owner, range, node.data.slice(word.index, word.index + 20)]);
    }
  }
  const size = (owner) => parseFloat(getComputedStyle(owner).fontSize);
  const small = pieces.filter(([owner]) => size(owner) < innerHeight / 45);
  for (const each of document.querySelectorAll(".face, .clock, .qr")) {
    if (each.checkVisibility()) pieces.push([each, each, each.getAttribute("class")]);
  }
  const within = (a, b, slack) => a.left >= b.left - slack && a.right <= b.right + slack
    && a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const apart = (a, b) => a.right <= b.left || a.left >= b.right;
  // A page number's text is replaced at each turn.
  const lasting = pieces.filter(([owner]) => !owner.matches(".leaf"));
  const [unseen, cut] = [new Set(lasting), new Set()];
  const leaves = [...document.querySelectorAll(".leaf")].filter((each) => each.checkVisibility());
  const turns = Math.max(1, ...leaves.map((each) => Number(each.textContent.match(/\\d+$/))));
  const whole = new DOMRect(0, 0, innerWidth, innerHeight);
  for (let turn = 0; turn < turns; turn++) {
    for (const piece of unseen) {
      const box = piece[1].getBoundingClientRect();
      const outer = piece[0].closest(".window")?.getBoundingClientRect() ?? whole;
      if (within(box, outer, innerHeight / 100) && within(box, whole, 0)) unseen.delete(piece);
      else if (!apart(box, outer)) cut.add(piece);
    }
    leaves.forEach((each) => each.click());
  }
  const root = document.documentElement;
  const named = (kind, some) => [...some].slice(0, 3).map((piece) => `${kind}: ${piece[2]}`);
  return [...named("small", small), ...named("cut", cut), ...named("never shown", unseen),
    ...(root.scrollHeight > innerHeight || root.scrollWidth > innerWidth ? ["scrolls"] : [])];
}"""


@pytest.fixture
def watch(evening):
    def watch(game, late=False):
        evening.gm = evening.host(game)
        if late:
            with evening.table() as table:
                late_table(table)
        screen = evening.visitor({"width": 1280, "height": 720}, reduced_motion="reduce")
        screen.goto(evening.invitation)
        press(screen, "Just watch")
        expect(screen.locator("#connection")).to_have_text("Live")
        return screen

    return watch


def shows(screen, words, *, pages=False, where="#newest"):
    expect(screen.locator(where)).to_contain_text(words)
    for width, height in SIZES:
        screen.set_viewport_size({"width": width, "height": height})
        assert screen.evaluate(FAULTS) == [], (words, width)
        assert pages is None or screen.locator("#limelight .leaf").is_visible() == pages, words
    screen.set_viewport_size({"width": 1280, "height": 720})


def share_of_height(locator):
    return locator.evaluate("e => parseFloat(getComputedStyle(e).fontSize) / innerHeight")


def test_rolls_and_narration_are_large_and_whole_at_the_late_table(evening, watch):
    screen = watch("Roll for Shoes", late=True)
    shows(screen, "Brother Bartholomew", where="#move")
    expect(screen.locator("#tallies .clock")).to_be_visible()
    evening.send("shoes.roll", character="Grub", trait="baker", say="I duck", vs=2)
    shows(screen, "I duck")
    expect(screen.locator("#recalled")).to_be_hidden()
    assert share_of_height(screen.locator(".verdict b")) > 1 / 16
    audit(screen, "light")

    evening.send("scene", title=LONG)
    shows(screen, LONG)
    evening.send("narrate", text="The door opens.")
    shows(screen, "The door opens.")
    assert share_of_height(screen.locator(".telling .words")) > 1 / 16
    evening.send("narrate", text=TALE)
    shows(screen, TALE)
    expect(screen.locator("#scene")).to_contain_text(LONG)
    expect(screen.locator("#recalled")).to_contain_text("Grub")
    audit(screen, "dark")

    evening.send("roll", expression="100d6")
    expect(screen.locator("#newest .die")).to_have_count(100)
    shows(screen, "100d6")
    evening.send("shoes.create", name=LONG, adjective="loud", profession="nun")
    evening.send(
        "shoes.roll", character=LONG, trait="nun", say="I preach " * 30, dice="1 1 1", vs=7
    )
    shows(screen, "I preach")
    audit(screen, "light")
    evening.send("roll", expression="400d20")
    shows(screen, "400d20", pages=True)
    expect(screen.locator("#recalled")).to_be_visible()


def test_contests_of_six_and_of_twenty_are_whole(evening, watch):
    screen = watch("COGS")
    names = [LONG, *(f"Deckhand {letter}" for letter in "ABCDEFGHIJKLMNOPQRS")]
    for name in names:
        evening.send("cogs.create", name=name, attributes={"wits": 2}, expertise="locks")
    entrants = [{"character": name, "attribute": "wits", "using": "locks"} for name in names]
    pairs = [(1, 2), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4)]
    dice = [face for pair in pairs for face in (*pair, 1, 2, 1, 2)]
    evening.send("cogs.contest", entrants=entrants[:6], turn_order=True, dice=dice)
    shows(screen, "goes first")
    expect(screen.locator("[aria-current=step]")).to_have_text("Deckhand E")
    audit(screen, "light")
    evening.send("cogs.contest", entrants=entrants, turn_order=True)
    expect(screen.locator("#turns li")).to_have_count(20)
    shows(screen, "Deckhand S", pages=None)
    audit(screen, "dark")
    evening.send("cogs.call", dr=7)
    shows(screen, "Deckhand S", pages=None, where="#move")


def test_what_cannot_fit_turns_its_own_pages(evening, watch):
    screen = watch("Roll for Shoes")
    screen.clock.install(time=0)
    screen.clock.pause_at(10**6)
    evening.send("narrate", text="\n".join(f"Line {n}" for n in range(60)))
    leaf, last = screen.locator("#limelight .leaf"), screen.locator("#limelight .flow")
    expect(leaf).to_have_text("Page 1 of 2")
    evening.send("chat", text="word " * 400)
    expect(screen.locator("#murmur .leaf")).to_be_visible()
    screen.clock.run_for(15_000)
    expect(leaf).to_have_text("Page 2 of 2")
    expect(last).not_to_have_css("translate", "none")
    screen.clock.run_for(13_000)
    expect(leaf).to_have_text("Page 1 of 2")
    screen.clock.resume()
    shows(screen, "Line 59", pages=True)
    audit(screen, "light")


def test_the_code_is_put_away_and_a_new_invitation_keeps_the_screen_on(evening, watch):
    screen = watch("Roll for Shoes")
    code, switch = screen.locator(".qr"), screen.get_by_role("checkbox", name="QR code")
    shows(screen, "The first roll")
    switch.uncheck()
    screen.reload()
    expect(switch).not_to_be_checked()
    expect(code).to_be_hidden()
    switch.check()
    expect(code).to_be_in_viewport(ratio=1)
    expect(screen.get_by_role("link", name="Take a seat")).to_be_visible()

    gm, table = evening.gm, evening.gm.url
    gm.goto(f"{table}/screen")
    old = gm.locator(".qr").inner_html()
    post = "url => fetch(url, {method: 'POST'}).then((answer) => answer.ok)"
    assert gm.evaluate(post, f"{table}/invitation")
    expect(screen.locator("#scan")).to_contain_text("The invitation has changed")
    assert "/join/" not in screen.content()
    evening.send("narrate", text="Play goes on")
    for page in (screen, gm):
        expect(page.locator("#newest")).to_contain_text("Play goes on")
    assert gm.locator(".qr").inner_html() != old

    assert gm.evaluate(post, f"{table}/shut-out")
    expect(screen.locator("main")).to_contain_text("You have no seat")
    gm.get_by_role("link", name="Back to the table").click()
    expect(gm.locator("#feed")).to_contain_text("Play goes on")


def test_a_turn_order_says_whose_move_it_is(evening, watch):
    screen = watch("COGS")
    wren = evening.cogs_player("Wren")
    evening.send("cogs.create", name="Moss")
    entrants = [{"character": "Wren"}, {"character": "Moss"}]
    evening.send("cogs.contest", entrants=entrants, turn_order=True, dice="5 5 2 2")
    expect(screen.locator("[aria-current=step]")).to_have_text("Wren")
    expect(screen.locator("#move")).to_be_hidden()
    expect(wren.locator("#turns-title")).to_have_text("Round 1: your turn")
    evening.send("cogs.next")
    expect(wren.locator("#turns-title")).to_have_text("Round 1")
    expect(screen.locator("[aria-current=step]")).to_have_text("Moss")


def test_the_check_finds_small_text_and_text_that_is_cut(evening, watch):
    screen = watch("COGS")
    evening.send("narrate", text=TALE)
    expect(screen.locator("#newest")).to_contain_text(TALE)
    flow = screen.locator("#limelight .flow")
    for size, fault in (("0.9rem", "small"), ("3rem", "never shown")):
        flow.evaluate("(flow, size) => { flow.style.fontSize = size; }", size)
        assert any(each.startswith(fault) for each in screen.evaluate(FAULTS))
