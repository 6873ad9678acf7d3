"""Notes, narration and chat: entries that change no sheet."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from allsixes.campaign import events
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.errors import Invalid
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Name, Text
from allsixes.games.inputs import Input
from allsixes.messages import msg


def _not_empty(text: str) -> str:
    if not text:
        raise Invalid(msg("There is no text to send."))
    return text


Speech = Annotated[Text, AfterValidator(_not_empty)]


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
