"""Writing a page, putting it in order, and putting it away."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.npc_commands import any_npc
from allsixes.campaign.state import Campaign
from allsixes.campaign.story import shelf
from allsixes.campaign.story.events import (
    Page,
    PageKind,
    PageMoved,
    PagePrepared,
    PageSet,
    Prep,
    addressed,
)
from allsixes.campaign.story.merge import edited
from allsixes.campaign.story.shelf import APage, ThePage
from allsixes.campaign.story.state import Story
from allsixes.errors import Forbidden, Illegal, Invalid, Missing, OverLimit
from allsixes.games.command import Request
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Name, Prose, Refs, Text
from allsixes.games.inputs import Choice, Input, Lookup
from allsixes.matching import named
from allsixes.messages import either, field, msg
from allsixes.names import clean_prose

MAX_PAGES = 2_000
MAX_PLAYERS_PAGES = 200


def _kinds(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    return (Choice(kind, label=label) for kind, label in shelf.KINDS.items())


def _fillable(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    return map(Choice, lookup.state.game.surprises)


class Before(Request):
    """The page as its editor found it."""

    title: Text = ""
    text: Prose = ""
    gm_notes: Prose = ""


class WritePage(CampaignCommand):
    """A field that is left out stays as it is."""

    kind = "page"
    about = msg("Write a scene, a handout, a note or a random table, or edit one.")
    examples = (
        '"The Bakery" "It smells of smoke." --kind scene',
        '--page "The Bakery" --add "The oven is still warm."',
    )
    bookkeeping = True
    for_players = True
    gm_fields = ("gm_notes", "npcs", "fills")

    title: Annotated[Name | None, Input(msg("Its title"), positional=True, placeholder="TITLE")] = (
        None
    )
    text: Annotated[
        Prose | None,
        Input(msg("Its text, in Markdown. A table has one result to a line"), positional=True),
    ] = None
    # A command's own name is its `kind`.
    page_kind: Annotated[
        PageKind | None,
        Field(alias="kind"),
        Input(msg("What it is. Otherwise a note"), choices=_kinds),
    ] = None
    page: Annotated[APage | None, Input(msg("The page to edit. Otherwise a new one"))] = None
    add: Annotated[Prose | None, Input(msg("Text to put at its end"))] = None
    gm_notes: Annotated[Prose | None, Input(msg("A part for the GM's eyes only"))] = None
    npcs: Annotated[
        Refs | None,
        Input(
            msg("NPCs whom a scene brings on stage, and reveals"),
            flag="npc",
            placeholder="NAME",
            choices=any_npc,
        ),
    ] = None
    fills: Annotated[
        Text | None,
        Input(
            msg("What Surprise me draws from this table, such as name"),
            placeholder="FIELD",
            choices=_fillable,
        ),
    ] = None
    was: Annotated[Before | None, Input(internal=True)] = None
    """With it, whatever someone else has changed meanwhile is kept too."""

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if self.page is None:
            old, readers = None, frozenset([] if ctx.gm else [ctx.seat])
            page = self._changed(self._blank(campaign, ctx))
        else:
            old = shelf.editable(campaign, ctx, self.page)
            page, readers = self._changed(old), campaign.story.readers[old.id]
        if page.kind == "scene" and not ctx.gm and (old is None or old.kind != page.kind):
            raise Forbidden(msg("Only the GM can write a scene."))
        if old is None or page.title != old.title:
            _require_free_title(shelf.story_for(campaign, ctx), page)
        before = campaign.story.prep(page)
        prep = self._prepared(before, campaign, ctx)
        # Its readers hear nothing of a change to the GM's side alone.
        if page != old or not ctx.gm:
            event = PageSet(
                Audience.SEATS, page, "edited" if old else "written", campaign.seat_name(ctx.seat)
            )
            yield addressed(event, readers)
        if prep != before or (ctx.gm and page == old):
            yield PagePrepared(Audience.SEATS, page.id, page.title, prep)

    def _blank(self, campaign: Campaign, ctx: Context) -> Page:
        if self.title is None:
            raise Missing(msg("A new page needs a title."), fields=["title"])
        player, most = (None, MAX_PAGES) if ctx.gm else (ctx.seat, MAX_PLAYERS_PAGES)
        if sum(page.player == player for page in campaign.story.pages.values()) >= most:
            raise OverLimit(msg("You can keep {most:,} pages in one campaign.", most=most))
        return Page(ctx.number, self.title, "note", player=player)

    def _changed(self, page: Page) -> Page:
        was, kind = self.was, self.page_kind or page.kind
        text = edited(page.text, self.text, was.text if was else None)
        if self.add:
            text = clean_prose(("\n" if kind == "table" else "\n\n").join((text, self.add)))
        title = self.title if self.title and not (was and was.title == self.title) else page.title
        return replace(page, title=title, kind=kind, text=text)

    def _prepared(self, prep: Prep, campaign: Campaign, ctx: Context) -> Prep:
        notes = edited(prep.gm_notes, self.gm_notes, self.was.gm_notes if self.was else None)
        members = [ctx.find(each, retired_too=True) for each in self.npcs or ()]
        for member in (each for each in members if not each.npc):
            raise Illegal(
                msg("{name} is a player character, and a scene brings on NPCs.", name=member.name)
            )
        cast = prep.npcs if self.npcs is None else tuple(dict.fromkeys(m.id for m in members))
        if self.fills and self.fills not in campaign.game.surprises:
            options = either([*campaign.game.surprises, msg("nothing")])
            raise Invalid(
                msg("{field} can be {options} here.", field=field("fills"), options=options)
            )
        return Prep(notes, cast, prep.fills if self.fills is None else self.fills)


def _require_free_title(story: Story, page: Page) -> None:
    """Among one writer's pages, since nobody may learn of another's by a refusal."""
    own = (each for each in story.pages.values() if each.player == page.player and not each.away)
    if taken := named(page.title, (each for each in own if each.id != page.id)):
        raise Illegal(
            msg(
                "There is already a page called {title}. Edit that, or pick another title.",
                title=taken.title,
            )
        )


class MovePage(CampaignCommand):
    kind = "move_page"
    about = msg("Put a page before another, or last.")
    examples = ("Cellar --before Attic",)
    bookkeeping = True
    for_players = True
    in_discord = False

    page: ThePage
    before: Annotated[APage | None, Input(msg("The page that follows it. Otherwise none"))] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        page = shelf.owned(campaign, ctx, self.page)
        after = None if self.before is None else shelf.find_page(campaign, ctx, self.before)
        if after == page:
            raise Illegal(msg("A page can't go before itself."))
        moved = PageMoved(Audience.SEATS, page.id, page.title, after.id if after else None)
        yield addressed(moved, [] if ctx.gm else [ctx.seat])


class PutAway(CampaignCommand):
    kind = "put_away"
    about = msg("Take a page off every shelf. It is kept, and can come back.")
    bookkeeping = True
    for_players = True

    page: Annotated[ThePage, Input(choices=shelf.pages_where(lambda page: True))]
    back: Annotated[bool, Input(msg("Bring it back, shown to nobody yet"))] = False

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        page = shelf.owned(campaign, ctx, self.page, away=self.back)
        if self.back and not page.away:
            raise Illegal(msg("{title} isn't put away.", title=page.title))
        event = PageSet(
            Audience.SEATS,
            replace(page, away=not self.back),
            "brought_back" if self.back else "put_away",
            campaign.seat_name(ctx.seat),
        )
        yield addressed(event, campaign.story.readers[page.id])
