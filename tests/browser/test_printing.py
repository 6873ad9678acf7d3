"""A printed sheet is one page, and nothing on it is cut off without saying so."""

import re
from contextlib import closing

import pytest

from allsixes.service.library import Library
from allsixes.web.printout import printable
from tests.files.moves import send
from tests.random_play import EDITIONS

PAPERS = {"A4": 703, "Letter": 725}
"""The width inside the margins, in pixels."""
CLIPPED = """() => [...document.querySelectorAll("li, footer, .details")].filter((line) => {
  const inner = line.getBoundingClientRect();
  const outer = line.closest("section, main").getBoundingClientRect();
  const cut = line.matches(".details") && line.scrollHeight > line.clientHeight + 1;
  return cut || inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1;
}).map((line) => line.textContent)"""


def sheet_of(library, edition, size, long, details=None):
    def words(start, length=80):
        return f"{start} {'Wm' * 4} ".ljust(length, "W") if long else start

    table = library.create(
        words(f"{edition} {size} {len(library.campaigns())}"), *EDITIONS[edition]
    )
    if not size:
        return printable(table.view().campaign, None, alone=True)
    who = {"name": words("Grub"), "details": details or words("A baker.\n" * 5, 2000)}
    names = [words(f"Pie throwing {n}") for n in range(size)]
    few = [words(f"Sugar rush {n}") for n in range(min(size // 2, 12))]
    if edition == "cogs":
        attributes = dict.fromkeys(names, 2)
        send(table, "cogs.create", **who, attributes=attributes, proficiencies=names)
        for name in few:
            send(table, "cogs.modifier", character=2, name=name, value=-1)
    else:
        traits = [
            {"name": name, "level": 1 + n % 8, "parent": names[n - 1] if n % 8 else None}
            for n, name in enumerate(names)
        ]
        dices = [{"name": name, "level": 2} for name in few]
        send(table, "shoes.bring", **who, traits=traits, dices=dices, xp=10**9 if long else 4)
    for name in few:
        send(table, "counter", character=2, name=name, set=12)
    view = table.view()
    return printable(view.campaign, view.find(2), alone=True)


@pytest.mark.parametrize("edition", ["shoes", "cogs"])
def test_a_sheet_fits_one_page(browser, edition):
    with closing(Library()) as library, browser.new_page() as page:
        page.emulate_media(media="print")
        for size in (0, 5, 14, 15, 40, 44, 150):
            for long in (False, True):
                page.set_content(sheet_of(library, edition, size, long))
                for paper, width in PAPERS.items():
                    page.set_viewport_size({"width": width, "height": 1000})
                    assert page.evaluate(CLIPPED) == [], (size, long, paper)
                    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))
                    assert len(pages) == 1, (size, long, paper)
                first = page.locator("ul").first
                more = re.search(r"and (\d+) more", first.text_content())
                shown = first.text_content().count("Pie thr")
                assert shown + int(more[1] if more else 0) == size


PROSE = "She left the bakery at dawn, owing money to every miller between here and the sea. "
DETAILS = {
    "prose": (PROSE * 25)[:1999] + "!",
    "paragraphs": "\n\n".join([PROSE * 3] * 5).strip(),
    "a list": "\n".join(f"Thing {n}" for n in range(200)),
    "capitals": (PROSE.upper() * 25)[:1999] + "!",
    "wide words": ("W" * 45 + " ") * 43 + "W",
}


@pytest.mark.parametrize("edition", ["shoes", "cogs"])
def test_long_details_are_printed_whole_on_the_one_page(browser, edition):
    with closing(Library()) as library, browser.new_page() as page:
        page.emulate_media(media="print")
        page.set_viewport_size({"width": PAPERS["A4"], "height": 1000})
        for kind, details in DETAILS.items():
            for size in (5, 150):
                page.set_content(sheet_of(library, edition, size, False, details))
                assert page.locator(".details").inner_text().split() == details.split()
                assert page.evaluate(CLIPPED) == [], (kind, size)
                pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))
                assert len(pages) == 1, (kind, size)
                assert size > 5 or "more" not in page.locator("ul").first.text_content()
