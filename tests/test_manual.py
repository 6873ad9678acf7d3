"""The manual's links lead somewhere, and the buttons that it names are in the product."""

import re
from functools import cache

import pytest
from babel.messages.pofile import read_po

from tests.manual import DOCS, bold

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
ABOUT_THE_BROWSER = [
    *("table", "screen", "secrets", "story", "between-evenings"),
    *("adventures", "odds", "shoes", "cogs"),
]
SIGNS = {"+", "−"}


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    found = re.findall(r'\]\(([^)]+)\)|<img src="([^"]+)"', re.sub("`[^`]*`", "", prose(page)))
    return [link for link in map("".join, found) if "://" not in link]


@cache
def on_screen():
    """Every message as a sighted person reads it. Any language's catalog lists them all."""
    words = set()
    for file in (ROOT / "src").rglob("de.po"):
        with file.open("rb") as catalog:
            texts = [each.id[0] if each.pluralizable else each.id for each in read_po(catalog)]
        for text in texts:
            seen = re.sub(r"\{(unseen|secret)\}.*?\{end\}", "", text)
            words.add(seen)
    return words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} <= set(links(PAGES[0]))


def test_every_picture_is_used():
    linked = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert {file.resolve() for file in (DOCS / "images").iterdir()} <= linked


@pytest.mark.parametrize("name", ABOUT_THE_BROWSER)
def test_what_is_in_bold_is_on_the_screen(name):
    names = bold(DOCS / f"{name}.md")
    assert names
    assert names - SIGNS - on_screen() == set()
