"""Named counters, such as hit points and coins, for a character or for the whole table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.events import Counter, CounterSet
from allsixes.campaign.state import Campaign
from allsixes.errors import Forbidden, Illegal, Invalid, Missing, OverLimit
from allsixes.games.cast import Member
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Known, Remove, Someone, between
from allsixes.games.inputs import Choice, Input, Lookup
from allsixes.matching import named, not_found
from allsixes.messages import either, field, msg, together
from allsixes.names import new_name

MAX_COUNT = 1_000_000_000
MAX_COUNTERS = 2_000
_CHANGES = ("set", "add", "take", "remove")
_SETTINGS = ("hidden", "max", "players")

Count = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]


def _counters(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    for counter in lookup.state.counters.values():
        its = lookup.member is None or counter.key[0] == lookup.member.id
        if its and _may_change(counter, lookup.ctx):
            yield Choice(counter.name, counter.reading)


class ChangeCounter(CampaignCommand):
    kind = "counter"
    about = msg("Keep count of hit points, coins or anything else.")
    examples = ("torches --set 6", "alarm --max 6", "hp --for Pip --set 10 --players")
    for_players = True
    gm_fields = ("remove", *_SETTINGS)
    undo = Undo.BY_SENDER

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
    max: Annotated[
        Annotated[int, between(0, MAX_COUNT)] | None,
        Input(msg("Make it a clock, which runs from 0 to this. 0 takes the limit away")),
    ] = None
    players: Annotated[
        bool | None,
        Input(msg("Its player may change it, or any player the table's"), opposite="gm-only"),
    ] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        changes = sum(map(self.uses, _CHANGES))
        if changes > 1 or not (changes or any(map(self.uses, _SETTINGS))):
            offered = (each for each in _CHANGES if ctx.gm or each not in self.gm_fields)
            one = msg("Give exactly one of {fields}.", fields=together(map(field, offered)))
            raise Invalid(one) if changes else Missing(one)
        owner = self._owner(campaign, ctx)
        was = self._existing(campaign, ctx, owner)
        start = was or Counter(new_name(self.name), 0, hidden=bool(owner and owner.hidden))
        counter = replace(start, owner=owner.who if owner else None)
        counter = counter if self.remove else self._changed(counter)
        if owner and not counter.hidden and (obstacle := ctx.in_hiding([owner.who])):
            raise Illegal(obstacle)
        if was and counter.hidden and not was.hidden:
            yield CounterSet(Audience.PLAYERS, was, removed=True)
        # A counter that comes out of hiding mustn't tell what it was.
        known = was if was and was.hidden == counter.hidden else None
        before, allowed = (known.value, known.players) if known else (None, False)
        yield CounterSet(counter.audience, counter, before, self.remove, counter.players != allowed)

    def _owner(self, campaign: Campaign, ctx: Context) -> Member | None:
        """A player who names nobody means their own, unless the table has such a counter."""
        if self.character is not None:
            return ctx.find(self.character)
        if ctx.gm or named(self.name, _visible(campaign, ctx, None)):
            return None
        own = (each for each in ctx.cast.active if ctx.plays(each.id))
        having = [each for each in own if named(self.name, _visible(campaign, ctx, each))]
        if len(having) > 1:
            names = either(each.name for each in having)
            raise Missing(msg("Say which character: {names}.", names=names), fields=["character"])
        return having[0] if having else None

    def _existing(self, campaign: Campaign, ctx: Context, owner: Member | None) -> Counter | None:
        """None if this makes it."""
        known = _visible(campaign, ctx, owner)
        if was := named(self.name, known):
            if _may_change(was, ctx):
                return was
            if was.players and owner:
                ctx.own(owner.id)
            raise Forbidden(msg("Only the GM can change {counter}.", counter=was.name))
        gives_value = self.set is not None or self.add is not None
        if ctx.gm and (gives_value or (self.max and self.take is None and not self.remove)):
            require_room(campaign, 1)
            return None
        missing = msg("The table has no counter called {name}.")
        if owner:
            missing = msg("{owner} has no counter called {name}.", owner=owner.name)
        raise not_found(self.name, (each.name for each in known), missing)

    def _changed(self, was: Counter) -> Counter:
        most = was.max if self.max is None else self.max or None
        value = was.value + (self.add or 0) - (self.take or 0) if self.set is None else self.set
        if most and self.set is not None and not 0 <= value <= most:
            raise OverLimit(
                msg(
                    "{counter} runs from 0 to {most:,}, so it can't be {value:,}.",
                    counter=was.name,
                    most=most,
                    value=value,
                )
            )
        value = max(0, min(value, most)) if most else value
        if abs(value) > MAX_COUNT:
            raise OverLimit(msg("A counter can reach {most:,} either way.", most=MAX_COUNT))
        hidden = was.hidden if self.hidden is None else self.hidden
        players = was.players if self.players is None else self.players
        return replace(was, value=value, max=most, hidden=hidden, players=players)


def _may_change(counter: Counter, ctx: Context) -> bool:
    """Whether this seat may set its value."""
    theirs = counter.owner is None or ctx.plays(counter.owner.id)
    return ctx.gm or (counter.players and theirs and not counter.hidden)


def require_room(campaign: Campaign, more: int) -> None:
    if len(campaign.counters) + more > MAX_COUNTERS:
        raise OverLimit(msg("A campaign can keep {most:,} counters.", most=MAX_COUNTERS))


def _visible(campaign: Campaign, ctx: Context, owner: Member | None) -> list[Counter]:
    """To a player, a hidden counter is one that isn't there."""
    counters = campaign.counters_of(owner.id if owner else None)
    return [each for each in counters if ctx.gm or not each.hidden]
