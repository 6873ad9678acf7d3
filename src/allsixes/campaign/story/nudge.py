"""Over to you: the GM hands the story to some characters, and it waits on them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.campaign.story.events import Nudged, NudgeWithdrawn
from allsixes.campaign.story.posts import Post
from allsixes.campaign.story.state import WaitingNudge
from allsixes.errors import Illegal, Invalid
from allsixes.games.cast import Cast, Member
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import MAX_LISTED, Someone, Text, at_most
from allsixes.games.inputs import Choice, Input, Lookup
from allsixes.games.pending import Action, Pending
from allsixes.messages import msg


def _player_characters(lookup: Lookup[Any]) -> Iterator[Choice]:
    return (Choice(each.name, id=each.id) for each in lookup.ctx.cast.active if not each.npc)


class Nudge(CampaignCommand):
    """With no names, those who have a player, or everyone at a table where nobody has."""

    kind = "nudge"
    about = msg("Say over to you. It waits on those characters until they post or roll.")
    examples = ('Pip --say "The door creaks open. What do you do?"', "Pip --withdraw")

    characters: Annotated[
        tuple[Someone, ...],
        at_most(MAX_LISTED),
        Input(
            msg("Whose move it is. With none, every player's"),
            positional=True,
            option="who",
            choices=_player_characters,
        ),
    ] = ()
    say: Annotated[Text, Input(msg("What you are asking them"))] = ""
    withdraw: Annotated[bool, Input(msg("Stop waiting on them"))] = False

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if self.withdraw:
            yield NudgeWithdrawn(Audience.TABLE, tuple(m.who for m in self._waiting(campaign, ctx)))
        else:
            yield Nudged(Audience.TABLE, tuple(m.who for m in self._members(ctx)), self.say)

    def _members(self, ctx: Context) -> list[Member]:
        members = ctx.several(self.characters)
        if npc := next((each for each in members if each.npc), None):
            raise Illegal(
                msg("{name} is an NPC. Only player characters can be nudged.", name=npc.name)
            )
        played = [each for each in members if each.id in ctx.cast.seats]
        return played if played and not self.characters else members

    def _waiting(self, campaign: Campaign, ctx: Context) -> list[Member]:
        nudges = campaign.story.nudges
        if self.say:
            raise Invalid(msg("Withdrawing a nudge takes no words."), fields=("say", "withdraw"))
        if not (self.characters or nudges):
            raise Illegal(msg("No nudge is waiting."))
        members = ctx.several(self.characters or list(nudges))
        if idle := next((each for each in members if each.id not in nudges), None):
            raise Illegal(msg("No nudge is waiting for {name}.", name=idle.name))
        return members


def pending_nudges(nudges: Mapping[int, WaitingNudge], cast: Cast) -> Iterator[Pending]:
    for character, nudge in nudges.items():
        name = cast[character].name
        text = msg("Over to you, {name}.", name=name)
        if nudge.say:
            text = msg('Over to you, {name}: "{text}"', name=name, text=nudge.say)
        post = Action(Post.kind, msg("Post as {name}", name=name), asks=("text",))
        yield Pending(Post.kind, nudge.entry, character, text, (post,), brief=msg("Their move"))
