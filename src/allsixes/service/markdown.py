"""People's Markdown, read in one way for everything that draws it.

HTML, images and entities stay text, and a link is one only if it is http or https.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from allsixes.names import UNPRINTABLE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

Escape = Callable[[str], str]

_WEB = re.compile("https?://", re.IGNORECASE)
_MARKS = {"em": "*", "strong": "**", "s": "~~"}


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    from allsixes.service.markdown_rules import keep_all_words

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            return bool(_WEB.match(url))

    options = {"html": False, "breaks": True, "linkify": True}
    # "code" would change an indented line, and "reference" drop one like "[note]: gone".
    made = Parser("js-default", options).disable(["image", "entity", "code", "reference"])
    return made.use(keep_all_words)


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def rewritten(text: str, escape: Escape, *, top: int = 1) -> str:
    """As Markdown that another program can be trusted with: all but our marks is escaped.

    `top` is the level that its highest headings get.
    """
    from markdown_it.tree import SyntaxTreeNode

    tree = SyntaxTreeNode(parser().parse(printable(text)))
    return "\n\n".join(_blocks(tree, escape, top))


def _blocks(parent: "SyntaxTreeNode", escape: Escape, top: int) -> Iterator[str]:
    for node in parent.children:
        match node.type:
            case "heading":
                level = min(int(node.tag[1]) + top - 1, 6)
                yield f"{'#' * level} {_inline(node, escape)}".replace("\n", " ")
            case "blockquote":
                yield _led("> ", "> ", "\n\n".join(_blocks(node, escape, top)))
            case "bullet_list" | "ordered_list":
                first = int(node.attrs.get("start", 1))
                items = []
                for place, item in enumerate(node.children, first):
                    number = item.attrs.get("value", place)
                    mark = "- " if node.type == "bullet_list" else f"{number}. "
                    items.append(_led(mark, " " * len(mark), "\n".join(_blocks(item, escape, top))))
                yield "\n".join(items)
            case "table":
                rows = (row.children for part in node.children for row in part.children)
                yield "\n".join("- " + " · ".join(_inline(c, escape) for c in row) for row in rows)
            case "fence":
                yield "  \n".join(map(escape, node.content.splitlines()))
            case "hr":
                yield "* * *"
            case _:
                yield _inline(node, escape)


def _led(first: str, rest: str, text: str) -> str:
    return first + text.replace("\n", "\n" + rest)


def _inline(parent: "SyntaxTreeNode", escape: Escape) -> str:
    parts = []
    for node in parent.children:
        if node.type in ("softbreak", "hardbreak"):
            parts.append("  \n")
        elif node.type == "link":
            url = re.sub("[()<>]", lambda found: f"%{ord(found[0]):X}", str(node.attrs["href"]))
            parts.append(f"[{_inline(node, escape)}]({url})" if node.markup == "" else f"<{url}>")
        elif node.children or node.type == "inline":
            mark = _MARKS.get(node.type, "")
            parts.append(mark + _inline(node, escape) + mark)
        else:
            words = node.content.strip(" ")
            parts.append(node.content.replace(words, escape(words), 1) if words else node.content)
    return "".join(parts)
