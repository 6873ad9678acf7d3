"""What the commands of a campaign itself share."""

from abc import abstractmethod
from collections.abc import Iterator

from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.games.command import Command
from allsixes.games.context import Context
from allsixes.games.event import Event


class CampaignCommand(Command):
    @abstractmethod
    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]: ...
