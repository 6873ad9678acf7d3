"""Posts and pages as HTML."""

import re
from functools import lru_cache

from markupsafe import Markup

from allsixes.campaign.story.inline_dice import CLOSE, OPEN
from allsixes.service.markdown import parser, printable
from allsixes.web.direction import as_written

_TOP_HEADING = 3
_ROLLED = re.compile(f"(<[^>]*>)|{OPEN}([^<{CLOSE}]*){CLOSE}")


@lru_cache(maxsize=256)
def prose(text: str, dice: bool = False) -> Markup:
    """With `dice`, it is a post, in which only real results can stand in their brackets."""
    markdown = parser()
    tokens = markdown.parse(printable(text))
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        # The page's policy would refuse a cell's alignment, which is an inline style.
        token.attrs.pop("style", None)
        if token.type.startswith("heading"):
            token.tag = f"h{_TOP_HEADING + (token.tag > 'h2')}"
        elif token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    html = markdown.renderer.render(tokens, markdown.options, {})
    if dice:
        html = _ROLLED.sub(lambda found: found[1] or f'<b class="rolled">{found[2]}</b>', html)
    return Markup(f'<div class="prose">{as_written(html)}</div>')
