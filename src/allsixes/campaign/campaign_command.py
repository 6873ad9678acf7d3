"""What the commands of a campaign itself share."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.games.command import Command
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.game import Game


class CampaignCommand(Command):
    @classmethod
    def suits(cls, game: Game[Any]) -> bool:
        """False if it needs an optional part that the game lacks."""
        return True

    @abstractmethod
    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]: ...
