"""People's Markdown in the terminal. A margin sets each line apart from ours."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.style import Style

from allsixes.campaign.story.inline_dice import CLOSE, OPEN
from allsixes.cli.screen import HEADING, NOTABLE, Part, Screen, safe
from allsixes.messages import Words
from allsixes.service.markdown import parser

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

Line = tuple[str, list[Part]]
"""What leads it, such as a bullet, and its words."""

_STYLES = {
    "heading": HEADING,
    "th": Style(bold=True),
    "strong": Style(bold=True),
    "em": Style(italic=True),
    "s": Style(strike=True),
    "link": Style(underline=True),
    "code_inline": Style(color="cyan"),
}
_RESULT = re.compile(f"({OPEN}[^{CLOSE}]*{CLOSE})")


def draw_prose(screen: Screen, text: str, *, indent: int = 2, style: Style | None = None) -> None:
    """With no styles to draw it in, it is shown as it was written."""
    if not text:
        return
    lines: list[Line] = [("", [line]) for line in text.split("\n")]
    if screen.fancy:
        from markdown_it.tree import SyntaxTreeNode

        tree = SyntaxTreeNode(parser().parse(safe(text)))
        lines = list(_blocks(tree, style or Style(), spaced=True))
    for lead, parts in lines:
        screen.line(lead, *parts, indent=indent, hang=len(lead), margin=True)


def draw_titled(screen: Screen, title: Words, text: str) -> None:
    if text:
        screen.line((title, "bold"), indent=2)
        draw_prose(screen, text, indent=4)


def _blocks(parent: "SyntaxTreeNode", style: Style, *, spaced: bool = False) -> Iterator[Line]:
    for index, node in enumerate(parent.children):
        if index and spaced:
            yield "", []
        match node.type:
            case "blockquote":
                yield from (("> " + a, b) for a, b in _blocks(node, style, spaced=True))
            case "bullet_list" | "ordered_list":
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    mark = "• " if node.type == "bullet_list" else f"{number}. "
                    for lead, parts in list(_blocks(item, style)) or [("", [])]:
                        yield mark + lead, parts
                        mark = " " * len(mark)
            case "table":
                for row in (row for part in node.children for row in part.children):
                    cells = [(" · ", *_inline(cell, style)) for cell in row.children]
                    yield "", [part for cell in cells for part in cell][1:]
            case "fence":
                yield "", [(node.content.rstrip("\n"), style)]
            case "hr":
                yield "", [("* * *", "dim")]
            case _:
                yield "", list(_inline(node, style))


def _inline(node: "SyntaxTreeNode", outer: Style) -> Iterator[Part]:
    style = outer + _STYLES.get(node.type)
    if node.type in ("softbreak", "hardbreak"):
        yield "\n"
    elif node.children or node.is_nested:
        for child in node.children:
            yield from _inline(child, style)
        if node.type == "link" and not node.markup:
            yield f" ({node.attrs['href']})", "dim"
    else:
        for at, words in enumerate(_RESULT.split(node.content)):
            yield words, style + NOTABLE if at % 2 else style
