"""What one seat may know. Front ends draw from this and from nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from allsixes.campaign import descriptions
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.decision import context_for, require_right
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.registry import commands_of
from allsixes.campaign.reveal import secret_of
from allsixes.campaign.state import Campaign
from allsixes.campaign.story.events import Page, PageSet, Whispered
from allsixes.campaign.story.nudge import pending_nudges
from allsixes.campaign.story.shelf import look_up
from allsixes.campaign.undo import may_undo
from allsixes.dice import TypedDice
from allsixes.games.card import Card
from allsixes.games.cast import Member, Roster
from allsixes.games.command import Command, GameCommand, Request
from allsixes.games.context import Context
from allsixes.games.inputs import Choice, Lookup, Parameter
from allsixes.games.odds import Forecast
from allsixes.games.pending import Pending
from allsixes.games.secret import Secret
from allsixes.games.sections import Row, Section
from allsixes.messages import Words, msg, together
from allsixes.names import id_or_name

ONLOOKER = Seat(0, "")
"""Sees what players see, and can do nothing."""


@dataclass(frozen=True)
class View:
    campaign: Campaign
    seat: Seat
    number: int
    """The newest entry that has been folded in."""

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.campaign.cast)

    @cached_property
    def context(self) -> Context:
        """For questions, which throw no dice."""
        return context_for(self.campaign, self.seat, self.number + 1, TypedDice(()))

    def find(self, ref: int | str) -> Member:
        return self._roster.find(id_or_name(ref) if isinstance(ref, str) else ref)

    def plays(self, character: int) -> bool:
        return self.campaign.cast.seats.get(character) == self.seat.id

    @property
    def characters(self) -> list[int]:
        return [each for each, seat in self.campaign.cast.seats.items() if seat == self.seat.id]

    def answers(self, pending: Pending) -> bool:
        """Whether it waits on this seat. The GM answers for characters that nobody plays."""
        player = None if pending.for_gm else self.campaign.cast.seats.get(pending.character)
        return self.seat.gm if player is None else player == self.seat.id

    def takes_part(self, entry: Entry) -> bool:
        if entry.seat == self.seat.id:
            return True
        cast = self.campaign.cast
        return not entry.touches().isdisjoint([cast[each].who.key for each in self.characters])

    @property
    def pending(self) -> list[Pending]:
        """All that waits at the table, on anyone."""
        campaign = self.campaign
        nudges = pending_nudges(campaign.story.nudges, campaign.cast)
        return [*campaign.game.pending(campaign.play, campaign.cast), *nudges]

    def forecast(self, command: Command) -> list[Forecast]:
        if not isinstance(command, GameCommand) or command.kind not in self.commands:
            return []
        require_right(command, self.seat)
        return command.forecast(self.campaign.play, self.context)

    @property
    def commands(self) -> Mapping[str, type[Command]]:
        return commands_of(self.campaign.game)

    def choices(
        self, request: type[Request], parameter: Parameter, member: Member | None
    ) -> list[Choice]:
        """What a field could be, for this character's command. Each name comes once."""
        if parameter.input.choices is None:
            return [Choice(option) for option in parameter.options]
        campaign, shared = self.campaign, issubclass(request, CampaignCommand)
        if issubclass(request, GameCommand) and request.kind not in self.commands:
            return []
        sheet = partial(campaign.game.sheet, campaign.play)
        lookup = Lookup(campaign if shared else campaign.play, self.context, member, sheet)
        return list({each.name: each for each in parameter.input.choices(lookup)}.values())

    def may_undo(self, entry: Entry) -> bool:
        return may_undo(entry, self.commands, self.seat.id, gm=self.seat.gm)

    def sheet(self, member: Member) -> list[Section]:
        return [*self.campaign.game.sheet(self.campaign.play, member.id), self.counters(member.id)]

    def counters(self, character: int | None) -> Section:
        rows = [
            Row(each.name, each.reading, msg("hidden") if each.hidden else "")
            for each in self.campaign.counters_of(character)
        ]
        return Section("counters", msg("Counters"), rows)

    def keeps_back(self, entry: Entry) -> bool:
        """Whether this seat sees more of it than players do."""
        return self.seat.gm and self.campaign.keeps_back(entry)

    def secret_of(self, entry: Entry) -> Secret | None:
        """For the GM: what revealing this entry would show."""
        if not self.keeps_back(entry):
            return None
        return secret_of(self.campaign, entry, self.context)

    def privacy(self, entry: Entry) -> Words:
        """Who else knows its private part, if it has one and its own card doesn't say."""
        seen = entry.seen_by(self.seat)
        if not seen.private or seen.public:
            return ""
        if any(isinstance(event, Whispered) for event in seen.events):
            return "" if self.seat.gm else msg("the GM sees whispers")
        if not self.seat.gm:
            return msg("not for the whole table")
        names = together(map(self.campaign.seat_name, seen.seats))
        return msg("only for {names}", names=names) if seen.seats else msg("only for you")

    def page_in(self, entry: Entry) -> Page | None:
        """The page that an entry shows, as it is now, if this seat still has it."""
        shown = (e.page.id for e in entry.events if isinstance(e, PageSet))
        page = self.campaign.story.pages.get(next(shown, 0))
        return page if page and not (page.away or entry.undone) else None

    def find_page(self, ref: int | str, *, away: bool = False) -> Page:
        ref = id_or_name(ref) if isinstance(ref, str) else ref
        return look_up(self.campaign.story, ref, away=away)

    def cards(self, entry: Entry) -> list[Card]:
        return descriptions.cards(self.campaign.game, entry.seen_by(self.seat))
