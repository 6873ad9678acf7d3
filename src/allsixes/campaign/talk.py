"""Notes, narration, chat and whispers: entries that change no sheet."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from allsixes.campaign import events
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.seat_commands import Seats, find_seats
from allsixes.campaign.state import GM, Campaign
from allsixes.campaign.story.events import Whispered, addressed
from allsixes.errors import Invalid, Missing
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Name, Text
from allsixes.games.inputs import Input
from allsixes.messages import msg


def not_empty(text: str) -> str:
    if not text:
        raise Invalid(msg("There is no text to send."))
    return text


Speech = Annotated[Text, AfterValidator(not_empty)]


class Note(CampaignCommand):
    kind = "note"
    about = msg("Write a note in the log.")

    text: Annotated[Speech, Input(msg("What to write"), positional=True)]
    private: Annotated[bool, Input(msg("Only the GM sees it, until it is revealed"))] = False

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        audience = Audience.GM if self.private else Audience.TABLE
        yield events.Said(audience, self.text, "note", campaign.seat_name(ctx.seat))


class Narrate(CampaignCommand):
    kind = "narrate"
    about = msg("Tell the table what happens.")

    text: Annotated[Speech, Input(msg("What happens"), positional=True)]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        yield events.Said(Audience.TABLE, self.text, "narration", campaign.seat_name(ctx.seat))


class Scene(CampaignCommand):
    kind = "scene"
    about = msg("Begin a scene. Recaps are split by them.")
    examples = ("The bakery at midnight",)

    title: Annotated[Name, Input(msg("Its title"), positional=True, placeholder="TEXT")]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        yield events.Said(Audience.TABLE, self.title, "scene", campaign.seat_name(ctx.seat))


class Chat(CampaignCommand):
    kind = "chat"
    about = msg("Say something to the table.")
    bookkeeping = True
    in_terminal = False
    in_discord = False
    for_players = True
    undo = Undo.NEVER

    text: Annotated[Speech, Input(msg("What to say"), positional=True)]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        yield events.Said(Audience.TABLE, self.text, "chat", campaign.seat_name(ctx.seat))


class Whisper(CampaignCommand):
    kind = "whisper"
    about = msg("Say something to some players only. The GM sees every whisper.")
    examples = ('"You smell smoke." --to Pip',)
    for_players = True
    undo = Undo.NEVER

    text: Annotated[Speech, Input(msg("What to whisper"), positional=True)]
    seats: Annotated[
        Seats, Input(msg("To whom. With none, a player's goes to the GM"), flag="to", option="to")
    ] = ()

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        to = [seat for seat in find_seats(campaign, self.seats) if seat.id != ctx.seat]
        if not to and (ctx.gm or self.seats):
            raise Missing(msg("Say who else is to hear the whisper."), fields=["seats"])
        names = tuple(seat.name for seat in to or [GM])
        event = Whispered(Audience.SEATS, self.text, campaign.seat_name(ctx.seat), names)
        yield addressed(event, {ctx.seat, *(seat.id for seat in to)} - {GM.id})
