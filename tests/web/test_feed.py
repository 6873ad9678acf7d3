import re

from allsixes.web.feed import PAGE
from allsixes.web.render_cache import Shared, cached_macro


def numbers(html):
    return [int(number) for number in re.findall(r'data-number="(\d+)"', html)]


def test_news_is_what_came_after_an_entry(gm, grub):
    first, second = gm.do("chat", text="one"), gm.do("chat", text="two")
    news = grub.fetch(f"/news?after={first}").json()
    assert (news["number"], numbers(news["feed"]), news["restart"]) == (second, [second], False)
    assert news["said"] == ['GM: "two"']


def test_an_undone_entry_is_sent_again_struck_through(gm, grub):
    roll = grub.do("shoes.roll", character="Grub", trait="baker")
    gm.do("undo")
    changed = grub.fetch(f"/news?after={roll}").json()["changed"]
    assert numbers(changed) == [roll]
    assert "entry undone" in changed


def test_a_long_absence_starts_afresh_and_older_pages_reach_the_start(gm, grub):
    last = [gm.do("chat", text=str(n)) for n in range(2 * PAGE)][-1]
    news = grub.fetch("/news?after=4").json()
    assert news["restart"]
    html, seen = news["feed"], numbers(news["feed"])
    while older := re.search(r'data-older="[^"]*(/older[^"]+)"', html):
        html = grub.fetch(older[1]).json()["html"]
        seen += numbers(html)
    assert seen == list(range(last, 0, -1))


def test_a_form_works_without_scripts(gm, grub):
    form = {"character": "Grub", "trait": "baker"}
    assert grub.http.post(f"{grub.base}/do/shoes.roll", data=form).headers["location"] == grub.base
    refused = grub.http.post(f"{grub.base}/do/shoes.roll", data={**form, "trait": "bakker"})
    assert "Did you mean baker?" in refused.text
    assert "<title>" in grub.http.get(f"{grub.base}/panel/menu").text


def test_only_short_arguments_of_a_macro_are_remembered():
    drawn = []
    macro = cached_macro(lambda value: drawn.append(value) or "")
    for value in ("short", "long" * 100) * 2:
        macro(value=value)
    assert drawn == ["short", "long" * 100, "long" * 100]


def test_only_the_latest_drawings_are_shared():
    drawn, shared = [], Shared(most=2)
    for key in "abacba":
        shared(key, drawn.append, key)
    assert drawn == list("abca")
