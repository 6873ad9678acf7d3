"""Text as Discord's Markdown, within its limits. Users' words can't ping or format."""

import re
from collections.abc import Iterator

from allsixes.messages import Words
from allsixes.names import UNPRINTABLE
from allsixes.service.markdown import rewritten

MAX_BLOCK = 4_000
MAX_LABEL = 100

_SPECIAL = re.compile(r"[\\`*_~|<>\[\]#:]|^[-+]")
_NO_BREAK = ("\u00a0", "\u202f")
"""French has them before some marks, and several languages within a number."""


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways in which Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(words: Words, most: int) -> str:
    """One line of plain text, for labels, which Discord doesn't format."""
    text = UNPRINTABLE.sub(" ", str(words)).strip()
    text = re.sub(r"\s+", lambda gap: gap[0] if gap[0] in _NO_BREAK else " ", text)
    if length(text) <= most:
        return text
    return _head(text, most - 1) + "…"


def _head(text: str, most: int) -> str:
    return text.encode("utf-16-le", "replace")[: 2 * most].decode("utf-16-le", "ignore")


def escaped(text: Words, most: int = 1_500) -> str:
    """It is at most twice `most` long."""
    plain = _SPECIAL.sub(lambda found: "\\" + found[0], clipped(text, most))
    return re.sub(r"^(\d+)\.", r"\1\\.", plain).replace("@", "@\u200b")


def prose(text: str) -> str:
    """A person's Markdown, whole. Discord has three levels of heading, and no rule."""
    safe = re.sub(r"(?m)^((?:> )*)#{4,} ", r"\1### ", rewritten(text, escaped_whole))
    return re.sub(r"(?m)^((?:> )*)\* \* \*$", r"\1⁂", safe)


def escaped_whole(text: str) -> str:
    return escaped(text, length(text))


def parts(text: str, most: int = MAX_BLOCK) -> Iterator[str]:
    """It breaks at a line's end if it can, or else at a space, and never within an escape."""
    while length(text) > most:
        head = _head(text, most)
        breaks = (at for at in map(head.rfind, "\n ") if at > len(head) // 2)
        cut = next(breaks, len(head) - (len(head) - len(head.rstrip("\\"))) % 2)
        yield text[:cut]
        text = text[cut:].lstrip("\n")
    yield text
