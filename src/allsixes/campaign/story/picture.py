"""Giving a page its picture, or a character a portrait. The log holds only a digest."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.campaign.story import shelf
from allsixes.campaign.story.events import PageSet, addressed
from allsixes.errors import Invalid, Missing, NotFound
from allsixes.games.cast import MemberSet
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Remove, Someone, Text
from allsixes.games.inputs import Input, own
from allsixes.messages import msg


class SetPicture(CampaignCommand):
    """Front ends send it with a file, through `service.pictures`, which fills in `picture`."""

    kind = "picture"
    about = msg("Give a page a picture or a character a portrait, or take it away.")
    bookkeeping = True
    for_players = True

    page: shelf.APage | None = None
    character: Annotated[
        Someone | None, Input(msg("Or which character"), flag="for", choices=own)
    ] = None
    remove: Remove = False
    picture: Annotated[Text, Input(internal=True)] = ""

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        event = self.change(campaign, ctx)
        if not (self.remove or self.picture):
            raise Missing(msg("There is no picture to add."), fields=["remove"])
        # Which pictures a campaign holds is a secret, so a player must bring theirs.
        at_hand = history.has_picture if ctx.gm else history.came_with
        if not (self.remove or at_hand(self.picture)):
            raise NotFound(msg("This campaign has no such picture."))
        yield event

    def change(self, campaign: Campaign, ctx: Context) -> Event:
        """It can be asked before a file is decoded, which costs far more than a refusal."""
        picture = "" if self.remove else self.picture
        if self.character is not None and self.page is None:
            member = replace(ctx.own(self.character), portrait=picture)
            return MemberSet(member.audience, member, "pictured")
        if self.page is None or self.character is not None:
            raise Invalid(msg("Name either a page or a character."), fields=("page", "character"))
        page = replace(shelf.editable(campaign, ctx, self.page), picture=picture)
        event = PageSet(Audience.SEATS, page, "pictured", campaign.seat_name(ctx.seat))
        return addressed(event, campaign.story.readers[page.id])


def pictures_in(campaign: Campaign) -> set[str]:
    """Given a seat's campaign, those that the seat may see."""
    portraits = {member.portrait for member in campaign.cast}
    return (portraits | {page.picture for page in campaign.story.pages.values()}) - {""}


def picture_in(event: Event) -> str:
    if isinstance(event, MemberSet):
        return event.member.portrait
    return event.page.picture if isinstance(event, PageSet) else ""
