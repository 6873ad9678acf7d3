"""Showing a page. A scene that the whole table is shown becomes the current one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.reveal import introduce
from allsixes.campaign.seat_commands import Seats, find_seats
from allsixes.campaign.state import Campaign
from allsixes.campaign.story import shelf
from allsixes.campaign.story.events import EVERYONE, Page, PageSet, addressed
from allsixes.errors import Forbidden, Illegal
from allsixes.games.cast import Member, Staged
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.inputs import Input
from allsixes.messages import msg


class Show(CampaignCommand):
    kind = "show"
    about = msg("Show a page to the table, or to some players.")
    examples = ('"The Bakery"', "Letter --to Pip")
    for_players = True

    page: shelf.ThePage
    seats: Annotated[Seats, Input(msg("Only these players"), flag="to", option="to")] = ()

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        page = shelf.owned(campaign, ctx, self.page)
        if page.kind == "scene" and not ctx.gm:
            raise Forbidden(msg("Only the GM can show a scene."))
        seats = {seat.id for seat in find_seats(campaign, self.seats) if not seat.gm}
        if self.seats and not seats:
            raise Illegal(msg("The GM has every page already."))
        shown = PageSet(Audience.SEATS, page, "shown", campaign.seat_name(ctx.seat))
        yield addressed(shown, (seats if ctx.gm else {*seats, ctx.seat}) if seats else [EVERYONE])
        if page.kind == "scene" and not seats:
            yield from _set_the_stage(campaign, page, ctx)


def _set_the_stage(campaign: Campaign, scene: Page, ctx: Context) -> Iterator[Event]:
    """The last scene's NPCs make way for this one's."""
    last, coming = campaign.story.scene, _npcs(campaign, scene)
    for npc in _npcs(campaign, last) if last else ():
        if not (npc.off_stage or npc.hidden or npc in coming):
            yield Staged(Audience.TABLE, npc.who, off=True)
    for npc in coming:
        if npc.hidden:
            yield from introduce(campaign, replace(npc, off_stage=False), ctx)
            ctx = replace(ctx, cast=ctx.cast.with_member(replace(npc, hidden=False)))
        elif npc.off_stage:
            yield Staged(Audience.TABLE, npc.who, off=False)


def _npcs(campaign: Campaign, scene: Page) -> list[Member]:
    """Less any that have been undone or retired since it was written."""
    found = (campaign.cast.members.get(each) for each in campaign.story.prep(scene).npcs)
    return [each for each in found if each and not each.retired]
