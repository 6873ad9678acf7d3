"""Right-to-left text, by where Chromium draws it."""

from playwright.sync_api import expect

from tests.browser.moves import (
    newest,
    press,
    row,
    tab,
)

DAVID, BAKER, THIEF, HELLO, WORLD = "דוד", "אופה", "لص", "שלום", "עולם"

# Each word is looked for after the one before it. Nothing wraps, so only `left` counts.
LEFT_EDGES = """(root, words) => {
  root.style.whiteSpace = "nowrap";
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let node = walker.nextNode(), from = 0;
  return words.map((word) => {
    while (!node.data.includes(word, from)) [node, from] = [walker.nextNode(), 0];
    const range = new Range(), at = node.data.indexOf(word, from);
    range.setStart(node, at);
    range.setEnd(node, (from = at + word.length));
    return range.getBoundingClientRect().left;
  });
}"""


def drawn(where, *words):
    """These words, which are given in the order of the text, from left to right."""
    edges = where.evaluate(LEFT_EDGES, words)
    return [word for _, word in sorted(zip(edges, words, strict=True))]


def in_order(where, *words):
    return drawn(where, *words) == list(words)


def test_names_keep_their_places_in_news_and_on_pages(evening):
    gm = evening.host("Roll for Shoes")
    evening.shoes_player(DAVID, THIEF, BAKER)
    evening.send("shoes.roll", character=DAVID, trait=BAKER, dice="4 4 2", vs_dice="1 3")
    expect(newest(gm).locator(".result")).to_be_visible()
    for _ in ("as news", "as a page"):
        assert in_order(newest(gm).locator(".hand p span").first, DAVID, ",", BAKER, "3")
        joining = gm.locator("#feed .entry", has_text="joins the story")
        assert in_order(joining.locator(".reason"), THIEF, "3", BAKER, "3")
        gm.reload()
    evening.send("counter", character=DAVID, name=HELLO, set=7)
    expect(newest(gm)).to_contain_text(HELLO)
    assert in_order(newest(gm).locator(".headline"), DAVID, HELLO, "7")
    assert in_order(row(gm, DAVID).locator(".tally"), HELLO, "7")


def test_a_persons_own_words_run_right_to_left(evening):
    gm = evening.host("Roll for Shoes")
    david = evening.shoes_player(DAVID)
    for name, label in (("Story", "does"), ("Chat", "Chat, or dice")):
        field = tab(david, name).get_by_label(label)
        expect(field).to_have_css("direction", "ltr")
        field.fill(f"{HELLO}, 5 {WORLD}!")
        expect(field).to_have_css("direction", "rtl")
    david.keyboard.press("Enter")
    expect(newest(gm)).to_contain_text(WORLD)
    words, shown = (DAVID, ":", HELLO, "5", WORLD, "!"), [DAVID, ":", "!", WORLD, "5", HELLO]
    assert drawn(newest(gm).locator(".speech"), *words) == shown
    gm.goto(f"{gm.url}/screen")
    assert drawn(gm.locator("#lately li").first, *words) == shown


def test_a_stray_override_turns_nothing_round(evening):
    gm = evening.host("Roll for Shoes")
    press(evening.shoes_player("Mal\u202elory"), "Roll for")
    expect(newest(gm).locator(".result")).to_be_visible()
    assert in_order(newest(gm).locator(".hand p span").first, "Mal", "lo", "ry", "clumsy", "3")
