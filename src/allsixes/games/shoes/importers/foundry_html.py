"""Foundry's HTML as plain text with its paragraphs, and with its secrets set apart."""

from html.parser import HTMLParser
from typing import NamedTuple

Attributes = list[tuple[str, str | None]]


class Story(NamedTuple):
    told: str
    secret: str = ""


def read_html(html: str) -> Story:
    parser = _TextParser()
    # In HTML this opens a comment, but Python's parser gives up on most that follow it.
    parser.feed(html.replace("<![", "<! ["))
    parser.close()
    return Story(_lines(parser.told), _lines(parser.secret))


def _lines(parts: list[str]) -> str:
    lines = (" ".join(line.split()) for line in "".join(parts).split("\0"))
    return "\n".join(line for line in lines if line)


class _TextParser(HTMLParser):
    _BREAKS = frozenset(
        ("p", "br", "hr", "div", "section", "li", "tr", "blockquote", *(f"h{n}" for n in "123456"))
    )

    def __init__(self) -> None:
        super().__init__()
        self.told: list[str] = []
        self.secret: list[str] = []
        self._sections = 0
        """How many are open, from the outermost secret one inwards."""

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._part(tag)
        if tag == "section" and (self._sections or _is_secret(attrs)):
            self._sections += 1

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        # To a browser, <section/> opens one and closes nothing.
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._part(tag)
        if tag == "section" and self._sections:
            self._sections -= 1

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self._write(data)

    def _part(self, tag: str) -> None:
        self._write("\0" if tag in self._BREAKS else " " * (tag in ("td", "th")))

    def _write(self, text: str) -> None:
        (self.secret if self._sections else self.told).append(text)


def _is_secret(attrs: Attributes) -> bool:
    """Foundry keeps `section.secret:not(.revealed)` from all but an actor's owners."""
    classes = next((value or "" for name, value in attrs if name == "class"), "").split()
    return "secret" in classes and "revealed" not in classes
