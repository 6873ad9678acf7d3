"""Who sits at the table, and whom they play. Seats are outside undo."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.campaign import events
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.events import Seat
from allsixes.campaign.seat_names import seat_label
from allsixes.campaign.state import GM, Campaign
from allsixes.errors import Forbidden, Illegal, NotFound, OverLimit
from allsixes.games.cast import CharacterSeated
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Character, NewName, Ref, Refs
from allsixes.games.inputs import Choice, Input, Lookup
from allsixes.matching import Index, named
from allsixes.messages import listed, msg
from allsixes.names import fold

MAX_SEATS = 200

_NO_SEAT = msg("There is no seat called {name}.")

# Letters of other alphabets that are drawn like those of the GM's own seat.
_AS_GM = str.maketrans(
    dict.fromkeys("\u050c\u13c0\u13f3\ua4d6", "G")
    | dict.fromkeys("\u039c\u03fa\u041c\u13b7\u15f0\u16d6\u2c98\ua4df", "M")
)


def _seats(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    return (Choice(str(seat.label), id=seat.id) for seat in lookup.state.seats.values())


def _other_players(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    """Each with the characters that it plays, by which it is as well known."""
    campaign = lookup.state
    for seat in campaign.seats.values():
        if not seat.gm and seat.id != lookup.ctx.seat:
            played = (
                each for each in campaign.cast.active if campaign.cast.seats.get(each.id) == seat.id
            )
            yield Choice(seat.name, listed(m.name for m in played if m.name != seat.name), seat.id)


Seats = Annotated[Refs, Input(placeholder="SEAT", choices=_other_players)]
"""Each by its id, its name, or that of a character which it plays."""


def _unplayed(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    return (Choice(member.name, id=member.id) for member in lookup.ctx.cast.unplayed)


class AddSeat(CampaignCommand):
    kind = "seat.add"
    about = msg("Seat a player.")
    bookkeeping = True
    in_terminal = False
    in_discord = False
    undo = Undo.NEVER

    name: NewName

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if len(campaign.seats) >= MAX_SEATS:
            raise OverLimit(
                msg("A table has {most} seats. The GM can remove unused ones.", most=MAX_SEATS)
            )
        seats = [*campaign.seats.values(), _gm_as_read()]
        if taken := named(self.name, seats) or named(self.name.translate(_AS_GM), [GM]):
            raise Illegal(
                msg(
                    "{name} is already at this table. Pick another name, or if that is you, "
                    "ask the GM for your seat link.",
                    name=taken.label,
                )
            )
        yield events.SeatTaken(Audience.TABLE, Seat(ctx.number, self.name))


class RemoveSeat(CampaignCommand):
    kind = "seat.remove"
    about = msg("Remove a player's seat. Their characters stay, for anyone to claim.")
    bookkeeping = True
    in_terminal = False
    in_discord = False
    undo = Undo.NEVER

    seat: Annotated[Ref, Input(msg("Whose seat"), choices=_seats)]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        seat = find_seat(campaign, self.seat)
        if seat.gm:
            raise Illegal(msg("The GM's seat can't be removed."))
        yield events.SeatRemoved(Audience.TABLE, seat)


class Claim(CampaignCommand):
    kind = "claim"
    about = msg("Take up a player character that nobody plays.")
    bookkeeping = True
    in_terminal = False
    for_players = True
    undo = Undo.NEVER

    character: Annotated[Character, Input(msg("One that nobody plays"), choices=_unplayed)]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        member = ctx.find(self.character)
        if member.npc:
            raise Forbidden(msg("{name} is an NPC.", name=member.name))
        if (seat := campaign.cast.seats.get(member.id)) is not None:
            player = seat_label(campaign.seat_name(seat))
            raise Forbidden(msg("{player} already plays {name}.", player=player, name=member.name))
        yield CharacterSeated(Audience.TABLE, member.who, ctx.seat, campaign.seat_name(ctx.seat))


class Assign(CampaignCommand):
    kind = "assign"
    about = msg("Hand a character to a seat, or with none set it out to be claimed.")
    bookkeeping = True
    in_terminal = False
    in_discord = False
    undo = Undo.NEVER

    character: Character
    seat: Annotated[Ref | None, Input(msg("Who plays them"), choices=_seats)] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        member = ctx.find(self.character)
        if obstacle := ctx.in_hiding([member.who]):
            raise Illegal(obstacle)
        if self.seat is None:
            yield CharacterSeated(Audience.TABLE, member.who, None)
        else:
            seat = find_seat(campaign, self.seat)
            yield CharacterSeated(Audience.TABLE, member.who, seat.id, seat.name)


def find_seat(campaign: Campaign, ref: int | str) -> Seat:
    if isinstance(ref, str):
        ref = _by_name(campaign).find(ref, _NO_SEAT).id
    if ref not in campaign.seats:
        raise NotFound(msg("That seat is no longer at the table."))
    return campaign.seats[ref]


def find_seats(campaign: Campaign, refs: Iterable[int | str]) -> list[Seat]:
    """A name may be a character's, since a table knows its players by those."""
    cast = campaign.cast
    index = _by_name(campaign, (Seat(s, cast[c].name) for c, s in cast.seats.items()))
    unplayed = Index(cast.unplayed)
    found: dict[int, Seat] = {}
    for ref in refs:
        if isinstance(ref, str):
            if not index.named(ref) and (member := unplayed.named(ref)):
                raise Illegal(msg("Nobody plays {name} yet.", name=member.name))
            ref = index.find(ref, _NO_SEAT).id
        found[ref] = find_seat(campaign, ref)
    return list(found.values())


def _by_name(campaign: Campaign, nicknames: Iterable[Seat] = ()) -> Index[Seat]:
    """A seat's own name wins over any other that looks the same."""
    known: dict[str, Seat] = {}
    for each in (*campaign.seats.values(), *nicknames):
        known.setdefault(fold(each.name), each)
    if fold((gm := _gm_as_read()).name) not in known:
        known[fold(GM.name)] = gm
    return Index(known.values())


def _gm_as_read() -> Seat:
    return replace(GM, name=str(GM.label))
