"""Anyone can stop the table for a moment, and nobody learns who it was."""

from collections.abc import Iterator

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.campaign.story.events import Paused
from allsixes.errors import Illegal
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.messages import msg


class Pause(CampaignCommand):
    """It only asks. No command is refused meanwhile, so it can't lose a roll that is under way."""

    kind = "pause"
    about = msg("Ask the table to pause. Nobody is told who asked, not even the GM.")
    anonymous = True
    bookkeeping = True
    for_players = True
    undo = Undo.NEVER

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        yield Paused(Audience.TABLE, paused=True)


class Resume(CampaignCommand):
    kind = "resume"
    about = msg("End a pause, and play on.")
    bookkeeping = True
    undo = Undo.NEVER

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if not campaign.story.paused:
            raise Illegal(msg("The table isn't paused."))
        yield Paused(Audience.TABLE, paused=False)
