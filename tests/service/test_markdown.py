import random
import re
import time
from html import unescape

import pytest

from allsixes.names import MAX_PROSE
from allsixes.service.files.recap import escaped
from allsixes.service.markdown import parser, rewritten

TAGS = {"p", "br", "hr", "a", "em", "strong", "s", "code", "pre", "blockquote", "ul", "ol", "li"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td", *(f"h{n}" for n in range(1, 7))}


def read(html):
    return unescape(re.sub("<.*?>", "", html))


def test_ordinary_markdown_is_rewritten_as_it_was():
    text = (
        "# Inn\n\n*Warm*, **dry** and ~~cheap~~.  \nSee [the map](https://example.test/a).\n\n"
        "> Mind the step\n\n- ale\n  - mild\n- pie\n\n3. c\n4. d\n\n* * *"
    )
    assert rewritten(text, escaped) == text
    assert rewritten("# a\n#### b", escaped, top=4) == "#### a\n\n###### b"


@pytest.mark.parametrize(
    "text",
    [
        "<b>bold</b> <!-- aside --> &amp; &#10214;",
        "[a](javascript:alert(1)) [b](/host) [c](//example.test) <mailto:a@example.test>",
        "![a](a.png)",
        "[note]: gone",
    ],
)
def test_html_images_and_other_links_stay_text(text):
    html = parser().render(text)
    assert (re.findall(r"<(\w+)", html), read(html).strip()) == (["p"], text)


@pytest.mark.parametrize(
    "text",
    [
        ">" * 40 + " w1\n\nw2",
        "- " * 40 + "w1\n- w2",
        "> 1. " * 40 + "w1",
        "".join(f"{'  ' * n}- w{n}\n" for n in range(40)),
        "*_" * 300 + "w1" + "_*" * 300,
        "[" * 40 + "w1" + "](https://example.test)" * 40,
        "w1 | w2\n-|-\nw3 | w4 | w5\nw6 | w7",
        "```w1 w2\nw3\n```",
        "~~~ w1",
        '[w1](https://example.test "w2") [](https://example.test/w3)',
    ],
    ids=lambda text: text[:20],
)
def test_no_word_vanishes(text):
    words = re.findall(r"w\d+", text)
    assert re.findall(r"w\d+", read(parser().render(text))) == words
    assert set(re.findall(r"w\d+", rewritten(text, escaped))) == set(words)


def test_a_lists_own_numbers_stay():
    assert rewritten("2. a\n7. b\n12. c", escaped) == "2. a\n7. b\n12. c"
    assert '<li value="7">' in parser().render("2. a\n7. b")
    assert rewritten("1. a\n1. b", escaped) == "1. a\n2. b"


def test_a_table_is_a_table():
    html = parser().render("Prices:\n| a | b |\n|---|--:|\n| c \\| d | e |\n| f |\n# g | h")
    assert re.findall(r"<t[hd]\b.*?>(.*?)<", html) == ["a", "b", "c | d", "e", "f", ""]
    assert html.endswith("<h1>g | h</h1>\n")


def test_in_any_jumble_every_word_stays_and_only_our_tags_come():
    marks = [*'\n\n\n  \t*_`[]()<>|#!\\&"', "\n> ", "\n- ", "\n1. ", "\n```", "\n-|-\n", "\n---\n"]
    marks += ["**", "~~", "    ", "](https://example.test ", "<a href=", "> " * 9]
    dice = random.Random(13)
    for _ in range(2_000):
        pieces = (f"w{n}w" if dice.random() < 0.3 else dice.choice(marks) for n in range(30))
        text = "".join(pieces)
        html = parser().render(text)
        again = parser().render(rewritten(text, escaped))
        for drawn in (html, again):
            assert set(re.findall(r"w\d+w", text)) <= set(re.findall(r"w\d+w", drawn)), text
            assert set(re.findall(r"<(\w+)", drawn)) <= TAGS, text


def filled(piece, start="", end=""):
    return start + piece * ((MAX_PROSE - len(start + end)) // len(piece)) + end


WORST = [
    *map(filled, ["[", "![", "[a](", "[a](<", "[]", "*a ", "*_", "~~a", "`a``", "<", "\\", ">"]),
    *map(filled, ["> a\n", ">\n", "- ", "-\n", "1. ", "a\n", "#\n", "a|b\n-|-\n", "a|b\n-|-\n#\n"]),
    *map(filled, ["a.", "a@", "a.co ", "http://", "http://a.b/(", "www.a-", "a://", "é."]),
    "*" * 9_999 + "a" + "*" * 9_999,
    "[" * 9_999 + "a" + "]" * 9_999,
    filled("|\n", "a|" * 2_000 + "\n" + "-|" * 2_000 + "\n"),
    filled("|" * 50 + "\n", "a|" * 50 + "\n" + "-|" * 50 + "\n"),
    filled("a\n", ">" * 50),
    filled("a", "http://", ".com"),
    "http://" + "".join(chr(0x4E00 + n) for n in range(19_000)) + ".com",
    "<http://" + "".join(chr(0x4E00 + n) for n in range(19_000)) + ">",
]


@pytest.mark.parametrize("text", WORST, ids=lambda text: ascii(text[:10] + text[-4:]))
def test_the_worst_texts_are_drawn_quickly(text):
    parser().render("Loaded: example.com")
    began = time.process_time()
    assert parser().render(text)
    assert rewritten(text, escaped)
    assert time.process_time() - began < 2
