"""Named counters, such as hit points and coins, for a character or for the whole table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.events import Counter, CounterSet
from allsixes.campaign.state import Campaign
from allsixes.errors import Illegal, Invalid, Missing, OverLimit
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Known, Remove, Someone
from allsixes.games.inputs import Choice, Input, Lookup
from allsixes.messages import field, msg, together
from allsixes.names import named, new_name, not_found

MAX_COUNT = 1_000_000_000
MAX_COUNTERS = 2_000
_CHANGES = ("set", "add", "take", "remove")

Count = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]


def _counters(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    for counter in lookup.state.counters.values():
        if lookup.member is None or counter.key[0] == lookup.member.id:
            yield Choice(counter.name, f"{counter.value:,}")


class ChangeCounter(CampaignCommand):
    kind = "counter"
    about = msg("Keep count of hit points, coins or anything else.")
    examples = ("torches --set 6",)

    name: Annotated[
        Known,
        Input(
            msg("Such as hit points"),
            positional=True,
            placeholder="COUNTER",
            choices=_counters,
            may_be_new=True,
        ),
    ]
    character: Annotated[
        Someone | None, Input(msg("Whose it is. Otherwise the table's"), flag="for")
    ] = None
    set: Annotated[Count | None, Input(msg("Make it exactly this"), option="value")] = None
    add: Annotated[Count | None, Input(msg("Add this many"))] = None
    take: Annotated[Count | None, Input(msg("Take this many away"))] = None
    remove: Remove = False
    hidden: Annotated[bool | None, Input(msg("Hidden from players"), opposite="shown")] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        changes = sum(map(self.uses, _CHANGES))
        if changes > 1 or not (changes or self.uses("hidden")):
            one = msg("Give exactly one of {fields}.", fields=together(map(field, _CHANGES)))
            raise Invalid(one) if changes else Missing(one)
        owner = None if self.character is None else ctx.find(self.character)
        known = campaign.counters_of(owner.id if owner else None)
        was = named(self.name, known)
        if was is None and self.set is None and self.add is None:
            missing = msg("The table has no counter called {name}.")
            if owner:
                missing = msg("{owner} has no counter called {name}.", owner=owner.name)
            raise not_found(self.name, (each.name for each in known), missing)
        if was is None and len(campaign.counters) >= MAX_COUNTERS:
            raise OverLimit(msg("A campaign can keep {most:,} counters.", most=MAX_COUNTERS))
        start = was or Counter(new_name(self.name), 0, hidden=bool(owner and owner.hidden))
        value = start.value + (self.add or 0) - (self.take or 0) if self.set is None else self.set
        if abs(value) > MAX_COUNT:
            raise OverLimit(msg("A counter can reach {most:,} either way.", most=MAX_COUNT))
        hidden = start.hidden if self.hidden is None or self.remove else self.hidden
        counter = replace(start, value=value, owner=owner.who if owner else None, hidden=hidden)
        if owner and not hidden and (obstacle := ctx.in_hiding([owner.who])):
            raise Illegal(obstacle)
        if was and hidden and not was.hidden:
            yield CounterSet(Audience.PLAYERS, was, removed=True)
        # A counter that comes out of hiding mustn't tell what it was.
        before = was.value if was and was.hidden == hidden else None
        yield CounterSet(Audience.GM if hidden else Audience.TABLE, counter, before, self.remove)
