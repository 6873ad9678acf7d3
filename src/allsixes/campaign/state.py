"""A campaign as one audience knows it, and how each event changes it."""

import typing
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from allsixes.campaign import events
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Counter, Seat
from allsixes.campaign.seat_names import GM_NAME
from allsixes.campaign.story import state as stories
from allsixes.campaign.story.state import Story
from allsixes.errors import Illegal
from allsixes.games.cast import Cast, CharacterSeated, MemberSet, Staged
from allsixes.games.event import Audience, Event
from allsixes.games.game import Game
from allsixes.games.secret import Secrecy
from allsixes.games.switches import Value, defaults
from allsixes.languages import ENGLISH
from allsixes.messages import msg

State = TypeVar("State")

GM = Seat(1, GM_NAME, gm=True)
"""The seat that starts a campaign. The terminal and Python sit in it."""

_OWN_EVENTS = frozenset(events.EVENTS)


@dataclass(frozen=True)
class Campaign:
    game: Game[Any]
    play: object
    """The game's own state, which only the game looks into."""
    name: str = ""
    rules: Mapping[str, Value] = field(default_factory=dict)
    language: str = ENGLISH.tag
    """The tag of what is shown to everyone at once. Each reader has a language of their own."""
    real_dice: bool = False
    seats: Mapping[int, Seat] = field(default_factory=lambda: {GM.id: GM})
    former_seats: Mapping[int, Seat] = field(default_factory=dict)
    cast: Cast = field(default_factory=Cast)
    counters: Mapping[tuple[int, str], Counter] = field(default_factory=dict)
    secrecy: Secrecy | None = None
    """None until the GM first touches a switch, and always for players."""
    half_revealed: frozenset[int] = frozenset()
    """The entries that have had one of their two secrets lifted."""
    story: Story = field(default_factory=Story)

    def but(self, **changes: object) -> "Campaign":
        """As `replace`, which takes five times as long. Every roll makes one for each seat."""
        changed = object.__new__(Campaign)
        vars(changed).update(vars(self), **changes)
        return changed

    def counters_of(self, character: int | None) -> list[Counter]:
        owner, counters = character or 0, self.counters
        return [counters[key] for key in counters if key[0] == owner]

    def state_of(self, game: Game[State]) -> State:
        """For a game's own part of a front end."""
        if self.game.name != game.name:
            raise Illegal(
                msg(
                    "{campaign} is a campaign of {played}, not {wanted}.",
                    campaign=self.name,
                    played=self.game.title,
                    wanted=game.title,
                )
            )
        return typing.cast(State, self.play)

    def keeps_back(self, entry: Entry) -> bool:
        """Whether players have yet to be shown all of it."""
        own = entry.secret and entry.subject == entry.number
        return own or entry.subject in self.half_revealed

    def seat_name(self, seat: int) -> str:
        """What is anonymous comes from seat 0, which has none."""
        return (self.seats.get(seat) or self.former_seats[seat]).name if seat else ""


@dataclass(frozen=True)
class Knowledge:
    """The log up to `number`, folded twice.

    What players are shown comes from a state that no secret has ever been folded into. The story
    has as many sides as seats, so it is folded for the GM, and each player is given their part.
    """

    number: int
    gm: Campaign
    players: Campaign

    @classmethod
    def before_play(cls, game: Game[Any]) -> "Knowledge":
        empty = Campaign(game, game.empty)
        return cls(0, empty, empty)

    def after(self, number: int, happened: Sequence[Event]) -> "Knowledge":
        gm = _folded(self.gm, happened, unseen=(Audience.PLAYERS,))
        story = gm.story
        for event in happened:
            story = stories.evolve(story, event, number, gm.cast)
        if story is not gm.story:
            gm = replace(gm, story=story)
        players = _folded(self.players, happened, unseen=(Audience.GM, Audience.SEATS))
        return Knowledge(number, gm, players)

    def of(self, seat: Seat) -> Campaign:
        if seat.gm:
            return self.gm
        characters = tuple(c for c, player in self.players.cast.seats.items() if player == seat.id)
        story = self.gm.story.known_to(seat.id, characters)
        return _with_story(story, self.players)


def _with_story(story: Story, campaign: Campaign) -> Campaign:
    """The same object until either changes, by which a page knows that it has nothing to redraw.

    The story keeps it, so that old states keep none.
    """
    last: tuple[Campaign, Campaign] | None = vars(story).get("_within")
    if last is None or last[0] is not campaign:
        last = vars(story)["_within"] = campaign, campaign.but(story=story)
    return last[1]


def _folded(campaign: Campaign, happened: Sequence[Event], unseen: Container[Audience]) -> Campaign:
    # Copying is most of what opening costs, so a run of the game's events shares one copy.
    play = campaign.play
    for event in happened:
        if event.audience in unseen:
            continue
        if type(event) in _OWN_EVENTS:
            campaign = _evolve(_playing(campaign, play), event)
            play = campaign.play
        else:
            play = campaign.game.evolve(play, event)
    return _playing(campaign, play)


def _playing(campaign: Campaign, play: object) -> Campaign:
    return campaign if play is campaign.play else campaign.but(play=play)


def _evolve(campaign: Campaign, event: Event) -> Campaign:
    cast = campaign.cast
    match event:
        case events.Started(name=name, rules=rules, language=language):
            game = campaign.game.under(rules)
            started = replace(campaign, name=name, game=game, language=language)
            # The game may have gained switches since.
            return _with_rules(started, defaults(game.switches) | rules)
        case events.LanguageSet(language=language):
            return replace(campaign, language=language)
        case events.RulesChanged(rules=rules):
            return _with_rules(campaign, rules)
        case events.RealDiceAllowed(allowed=allowed):
            return replace(campaign, real_dice=allowed)
        case events.SecrecySet(secrecy=secrecy):
            return replace(campaign, secrecy=secrecy)
        case events.Revealed(entry=entry, more=more):
            half = campaign.half_revealed
            return replace(campaign, half_revealed=half | {entry} if more else half - {entry})
        case events.SeatTaken(seat=seat):
            return replace(campaign, seats={**campaign.seats, seat.id: seat})
        case events.SeatRemoved(seat=seat):
            return replace(
                campaign,
                seats={id_: each for id_, each in campaign.seats.items() if id_ != seat.id},
                former_seats={**campaign.former_seats, seat.id: seat},
                cast=replace(cast, seats={c: s for c, s in cast.seats.items() if s != seat.id}),
            )
        case MemberSet(member=member):
            if not event.introduces and member.id in cast.members:
                member = replace(member, off_stage=cast[member.id].off_stage)
            return replace(campaign, cast=cast.with_member(member))
        case Staged(who=who, off=off):
            return replace(campaign, cast=cast.putting(replace(cast[who.id], off_stage=off)))
        # Seats are outside undo, so a claim can outlive its character's making, or their scene.
        case CharacterSeated(who=who, seat=player) if who.id in cast.members and not cast.hides(
            who
        ):
            seats = {c: s for c, s in {**cast.seats, who.id: player}.items() if s is not None}
            return replace(campaign, cast=replace(cast, seats=seats))
        case events.CounterSet(counter=counter, removed=removed):
            counters = {**campaign.counters, counter.key: counter}
            if removed:
                del counters[counter.key]
            return replace(campaign, counters=counters)
    return campaign


def _with_rules(campaign: Campaign, rules: Mapping[str, Value]) -> Campaign:
    play = campaign.game.with_rules(campaign.play, rules)
    return replace(campaign, rules={**campaign.rules, **rules}, play=play)
