"""The pages that a command's sender has: finding one, and who may change it."""

from collections.abc import Callable, Iterator
from typing import Annotated

from allsixes.campaign.state import Campaign
from allsixes.campaign.story.events import Page, PageKind
from allsixes.campaign.story.state import Story
from allsixes.errors import Ambiguous, Forbidden, Illegal, NotFound
from allsixes.games.context import Context
from allsixes.games.fields import Ref
from allsixes.games.inputs import Choice, Choices, Input, Lookup
from allsixes.matching import find, named
from allsixes.messages import Words, either, msg, quoted
from allsixes.names import MAX_NAME, fold

KINDS: dict[PageKind, Words] = {
    "scene": msg("Scene"),
    "handout": msg("Handout"),
    "note": msg("Note"),
    "table": msg("Table"),
}


def story_for(campaign: Campaign, ctx: Context) -> Story:
    """To a player, a page that they haven't been shown is one that isn't there."""
    return campaign.story if ctx.gm else campaign.story.known_to(ctx.seat, ())


def pages_where(wanted: Callable[[Page], bool]) -> Choices:
    def choices(lookup: Lookup[Campaign]) -> Iterator[Choice]:
        pages = story_for(lookup.state, lookup.ctx).pages.values()
        return (Choice(page.title, KINDS[page.kind], page.id) for page in pages if wanted(page))

    return choices


APage = Annotated[
    Ref,
    Input(msg("Which page"), placeholder="PAGE", choices=pages_where(lambda page: not page.away)),
]
ThePage = Annotated[APage, Input(positional=True)]


def find_page(campaign: Campaign, ctx: Context, ref: int | str, *, away: bool = False) -> Page:
    """With `away`, it may be one that is put away."""
    page = look_up(story_for(campaign, ctx), ref, away=away)
    if page.away and not away:
        raise Illegal(msg("{title} is put away. Bring it back first.", title=page.title))
    return page


def look_up(story: Story, ref: int | str, *, away: bool = False) -> Page:
    pages = story.pages
    if isinstance(ref, str) and ref.isdecimal() and len(ref) <= MAX_NAME:
        ref = int(ref) if int(ref) in pages and not named(ref, pages.values()) else ref
    if isinstance(ref, int):
        if ref not in pages:
            raise NotFound(msg("There is no page #{id}.", id=ref))
        return pages[ref]
    # Those on the other side answer to their whole title, but don't get in the way of a short one.
    likely = [page for page in pages.values() if page.away == away]
    titles = {fold(page.title): page for page in likely}.values()
    whole = named(ref, titles) or named(ref, pages.values())
    found = whole or find(ref, titles, msg("There is no page called {name}."))
    same = [f"#{page.id}" for page in likely if fold(page.title) == fold(found.title)]
    if len(same) > 1:
        raise Ambiguous(
            msg(
                "Several pages are called {title}. Give an id instead: {ids}.",
                title=quoted(found.title),
                ids=either(same),
            )
        )
    return found


def may_edit(page: Page, *, gm: bool) -> bool:
    """A player's page can be edited by all who have it, so that a party can share its notes."""
    return gm or page.player is not None


def editable(campaign: Campaign, ctx: Context, ref: int | str) -> Page:
    page = find_page(campaign, ctx, ref)
    if not may_edit(page, gm=ctx.gm):
        raise Forbidden(msg("Only the GM can change {title}.", title=page.title))
    return page


def owned(campaign: Campaign, ctx: Context, ref: int | str, *, away: bool = False) -> Page:
    page = find_page(campaign, ctx, ref, away=away)
    if not (ctx.gm or page.player == ctx.seat):
        raise Forbidden(
            msg("Only the GM, or whoever started {title}, can do that.", title=page.title)
        )
    return page
