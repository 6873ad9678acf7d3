"""The state of a Roll for Shoes table, and how each event changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from allsixes.games.context import Context
from allsixes.games.event import CharacterEvent, Event
from allsixes.games.shoes import events
from allsixes.games.shoes.editions import Edition, edition_of
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.sheet import RECENT_XP, Dices, Sheet, Trait
from allsixes.games.shoes.sides import Roll, Side, Stage
from allsixes.games.switches import Value

T = TypeVar("T", Trait, Dices)


@dataclass(frozen=True)
class State:
    rules: HouseRules = field(default_factory=HouseRules)
    sheets: Mapping[int, Sheet] = field(default_factory=dict)
    rolls: Mapping[tuple[int, int], Roll] = field(default_factory=dict)
    """Only those that wait. Finished rolls live in the log."""
    standing: Side | None = None
    """An NPC here may since have been renamed or have retired: see `opposition.standing`."""

    @property
    def edition(self) -> Edition:
        return edition_of(self.rules)

    def waiting(self, character: int, *stages: Stage) -> list[Roll]:
        """The character's rolls at these stages, oldest first."""
        rolls = (roll for roll in self.rolls.values() if roll.stage in stages)
        return [roll for roll in rolls if roll.involves(character)]

    def held(self, character: int) -> Roll | None:
        """The one that keeps this character from rolling again."""
        rolls = self.waiting(character, Stage.HELD)
        return next((roll for roll in rolls if not roll.seen_by(character)[0].stands_in), None)

    def known_rolls(self, ctx: Context) -> int:
        """How many rolls this seat knows to be waiting."""
        return sum(1 for roll in self.rolls.values() if ctx.gm or roll.veiled(ctx.cast))


def with_rules(state: State, values: Mapping[str, Value]) -> State:
    return replace(state, rules=state.rules.changed(values))


def evolve(state: State, event: Event) -> State:
    # Opening a campaign runs this for every event, so the commonest come first.
    match event:
        case CharacterEvent():
            character = event.who.id
            if isinstance(event, events.SheetWritten):
                return _with_sheet(state, character, event.sheet)
            was = state.sheets[character]
            sheet = _evolve_sheet(was, event)
            state = _with_sheet(state, character, sheet)
            if sheet.traits is was.traits and sheet.dices is was.dices:
                return state
            if state.standing and state.standing.belongs_to(character):
                state = replace(state, standing=state.standing.following(sheet))
            return _with_rolls(state, state.waiting(character, *Stage))
        case events.RollPosted() if event.roll.stage is not Stage.DONE:
            return _with_rolls(state, [event.roll])
        case events.RollPosted() | events.RollClosed():
            if not state.rolls or (key := event.roll.key) not in state.rolls:
                return state
            return replace(state, rolls={k: r for k, r in state.rolls.items() if k != key})
        case events.RollsCalled(rolls=rolls):
            return _with_rolls(state, rolls)
        case events.StandingSet(opposition=opposition):
            return replace(state, standing=None if opposition == Side() else opposition)
    raise TypeError(event)


def _with_sheet(state: State, character: int, sheet: Sheet) -> State:
    """Most rolls come through here, and `replace` takes twice as long."""
    return State(state.rules, {**state.sheets, character: sheet}, state.rolls, state.standing)


def _with_rolls(state: State, rolls: Iterable[Roll]) -> State:
    """A waiting roll follows its sheets, so that what is shown is what will be thrown."""

    def current(side: Side) -> Side:
        sheet = side.who and state.sheets.get(side.who.id)
        return side.following(sheet) if sheet else side

    now = (replace(r, roller=current(r.roller), opposing=current(r.opposing)) for r in rolls)
    return replace(state, rolls={**state.rolls, **{roll.key: roll for roll in now}})


def _evolve_sheet(sheet: Sheet, event: Event) -> Sheet:
    xp, recent, free, priced = sheet.xp, sheet.recent_xp, sheet.free_offers, sheet.priced_offer
    match event:
        case events.XpChanged():
            recent = (*recent[1 - RECENT_XP :], event.line)
            return sheet.with_earnings(xp + event.change, recent, free, priced)
        case events.TraitOffered() if event.offer.price:
            return sheet.with_earnings(xp, recent, free, event.offer)
        case events.TraitOffered():
            return sheet.with_earnings(xp, recent, (*free, event.offer), priced)
        case events.OfferClosed() if priced and priced.id == event.offer:
            return sheet.with_earnings(xp, recent, free, None)
        case events.OfferClosed(offer=id_):
            return replace(sheet, free_offers=tuple(o for o in free if o.id != id_))
        case events.TraitSet(trait=trait):
            next_id = max(sheet.next_id, trait.id + 1)
            return replace(sheet, traits=_put(sheet.traits, trait), next_id=next_id)
        case events.TraitRemoved(trait=gone):
            kept = (trait for trait in sheet.traits if trait.id != gone.id)
            traits = (replace(t, parent=gone.parent) if t.parent == gone.id else t for t in kept)
            return replace(sheet, traits=tuple(traits))
        case events.DicesSet(dices=dices):
            left = tuple(each for each in _put(sheet.dices, dices) if each.level)
            return replace(sheet, dices=left, next_id=max(sheet.next_id, dices.id + 1))
        case events.LookingChosen(looks_first=looks_first):
            return replace(sheet, looks_first=looks_first)
    raise TypeError(event)


def _put(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return tuple(({each.id: each for each in items} | {item.id: item}).values())
