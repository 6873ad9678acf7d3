"""Posts and pages as HTML."""

import re
from functools import lru_cache

from markdown_it.common.utils import escapeHtml
from markupsafe import Markup

from allsixes.campaign.story.inline_dice import CLOSE, OPEN
from allsixes.campaign.story.state import Story
from allsixes.service.markdown import parser, printable
from allsixes.web.direction import as_written

_TOP_HEADING = 3
_ROLLED = re.compile(f"(<[^>]*>)|{OPEN}([^<{CLOSE}]*){CLOSE}")
_LINK = '<a href="{base}/panel/page?page={page}" data-panel>{named}</a>'  # untranslated: markup
_RESULT = '<b class="rolled">{}</b>'  # untranslated: markup
_WHOLE = '<div class="prose">{}</div>'  # untranslated: markup

Links = tuple[tuple[str, int], ...]


def pages_named(text: str, story: Story) -> Links:
    """A title in italics leads to its page, for a seat that has that page."""
    stressed = set(re.split("[*_]", text)[1:-1])
    pages = story.pages.values() if stressed else ()
    return tuple({p.title: p.id for p in pages if p.title in stressed and not p.away}.items())


@lru_cache(maxsize=256)
def prose(text: str, dice: bool = False, links: Links = (), base: str = "") -> Markup:
    """With `dice`, it is a post, in which only real results can stand in their brackets."""
    markdown = parser()
    tokens = markdown.parse(printable(text))
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        # The page's policy would refuse a cell's alignment, which is an inline style.
        token.attrs.pop("style", None)
        if token.type.startswith("heading"):
            token.tag = f"h{_TOP_HEADING + (token.tag > 'h2')}"
        elif token.type in ("bullet_list_open", "ordered_list_open", "blockquote_open"):
            token.attrs["dir"] = "auto"
        elif token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noreferrer"}
    html = markdown.renderer.render(tokens, markdown.options, {})
    if dice:
        html = _ROLLED.sub(lambda found: found[1] or _RESULT.format(found[2]), html)
    for title, page in links:
        named = f"<em>{escapeHtml(title)}</em>"
        html = html.replace(named, _LINK.format(base=base, page=page, named=named))
    return Markup(_WHOLE.format(as_written(html)))
