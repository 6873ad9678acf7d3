"""Right-to-left words in left-to-right sentences.

Left alone, such a name pulls the numbers and marks that follow it over to its other side. So
each is put between Unicode's isolates, which unlike <bdi> also work in an option or a title.
"""

import html
import re

from markupsafe import escape

from allsixes.messages import language

_LETTERS = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_OVERRIDES = "\u202a-\u202e\u2066-\u2069"
_ASCII = bytes(range(128))

_AFFECTED = re.compile(f"[{_LETTERS}{_OVERRIDES}]")
_OVERRIDE = re.compile(f"[{_OVERRIDES}]")
_TAG_AND_TEXT = re.compile(r"(^|<[^<>]*+>)([^<]++)")
_OWN_WORDS = re.compile(r'class="(?:[^"]* )?words[ "]')
# Our sentences part names with commas, colons, numbers and English.
_NAME = rf"[{_LETTERS}](?:[-\s'\"\u0300-\u036f\u200c\u200d\ufe0f]*+[{_LETTERS}])*"
_QUOTED_OR_NAME = re.compile(rf'(?<![^\s(])"((?:[^"]|"(?=\w))*)|{_NAME}')
_OURS = re.compile(r'[A-Za-z]|: "|[0-9:]\)?$')


def in_order(markup: str) -> str:
    """Only text between tags is changed, so a form sends back just what it was given."""
    # Dropping the ASCII first is several times quicker than searching it.
    rest = markup.encode(errors="replace").translate(None, _ASCII).decode()
    return _TAG_AND_TEXT.sub(_between_tags, markup) if _AFFECTED.search(rest) else markup


def as_written(markup: str) -> str:
    """For a person's own paragraphs, which take their own direction: `in_order` passes them by."""
    return _AFFECTED.sub(lambda found: f"&#{ord(found[0])};", markup)


def isolated(text: str) -> str:
    if not _AFFECTED.search(text):
        return text
    text = _OVERRIDE.sub("", text)
    if language().direction == "rtl":
        return text
    if _OURS.search(whole := text.strip()):
        return _QUOTED_OR_NAME.sub(_piece, text)
    # All of it is one person's, commas and all.
    return text.replace(whole, _apart(whole), 1)


def _between_tags(found: re.Match[str]) -> str:
    tag, text = found.groups()
    if not _AFFECTED.search(text) or tag.startswith("<textarea"):
        return found[0]
    if _OWN_WORDS.search(tag):
        return tag + _OVERRIDE.sub("", text)  # Their style gives each line its own direction.
    return tag + str(escape(isolated(html.unescape(text))))


def _piece(found: re.Match[str]) -> str:
    return _apart(found[0]) if found[1] is None else f'"{_apart(found[1])}'


def _apart(text: str) -> str:
    return f"\u2068{text}\u2069" if _AFFECTED.search(text) else text
