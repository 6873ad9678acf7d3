"""The state of a COGS table, and how each event changes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from allsixes.games.cogs import events
from allsixes.games.cogs.attempts import Contest, Difficulty, Roll, Stage, TurnOrder
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.sheet import Bonus, Lists, Modifier, Proficiency, Sheet
from allsixes.games.context import Context
from allsixes.games.event import CharacterEvent, Event
from allsixes.games.switches import Value
from allsixes.matching import named
from allsixes.names import fold

T = TypeVar("T", Bonus, Proficiency, Modifier)


@dataclass(frozen=True)
class State:
    rules: HouseRules = field(default_factory=HouseRules)
    lists: Lists = field(default_factory=Lists)
    sheets: Mapping[int, Sheet] = field(default_factory=dict)
    rolls: Mapping[tuple[int, int], Roll] = field(default_factory=dict)
    contests: Mapping[int, Contest] = field(default_factory=dict)
    """Only the rolls and contests that wait. Finished ones live in the log."""
    standing: Difficulty | None = None
    order: TurnOrder | None = None

    def waiting(self, ctx: Context) -> int:
        """How many rolls and contests this seat knows to be waiting."""
        every: tuple[Roll | Contest, ...] = (*self.rolls.values(), *self.contests.values())
        return sum(1 for each in every if ctx.gm or each.veiled(ctx.cast))

    def attributes(self, character: int) -> tuple[Bonus, ...]:
        """The sheet's own, then at +0 those that the campaign lists and the sheet doesn't."""
        own = self.sheets[character].attributes
        return own + tuple(Bonus(name, 0) for name in self.lists.attributes if not named(name, own))


def with_rules(state: State, values: Mapping[str, Value]) -> State:
    return replace(state, rules=state.rules.changed(values))


def evolve(state: State, event: Event) -> State:
    match event:
        case events.RollPosted() if event.roll.stage is not Stage.DONE:
            return replace(state, rolls={**state.rolls, event.roll.key: event.roll})
        case events.RollPosted() | events.RollClosed():
            if not state.rolls or (key := event.roll.key) not in state.rolls:
                return state
            return replace(state, rolls={k: r for k, r in state.rolls.items() if k != key})
        case events.RollsCalled(rolls=rolls):
            return replace(state, rolls={**state.rolls, **{roll.key: roll for roll in rolls}})
        case events.ContestPosted(contest=contest) if not contest.done:
            return replace(state, contests={**state.contests, contest.id: contest})
        case events.ContestPosted(contest=contest) | events.ContestClosed(contest=contest):
            left = {id_: each for id_, each in state.contests.items() if id_ != contest.id}
            return replace(state, contests=left)
        case events.OrderSet(order=order):
            return replace(state, order=order if order.characters else None)
        case events.TurnPassed(to=to, round=round_):
            return replace(
                state, order=state.order and replace(state.order, current=to, round=round_)
            )
        case events.StandingSet(difficulty=difficulty):
            return replace(state, standing=None if difficulty == Difficulty() else difficulty)
        case events.ListsSet(lists=lists):
            return replace(state, lists=lists)
        case events.SheetWritten(who=who, sheet=sheet):
            return replace(state, sheets={**state.sheets, who.id: sheet})
        case CharacterEvent(who=who):
            sheet = _evolve_sheet(state.sheets[who.id], event)
            return replace(state, sheets={**state.sheets, who.id: sheet})
    raise TypeError(event)


def _evolve_sheet(sheet: Sheet, event: Event) -> Sheet:
    match event:
        case events.AttributeSet(attribute=attribute, removed=removed):
            return replace(sheet, attributes=_put(sheet.attributes, attribute, removed))
        case events.ProficiencySet(proficiency=proficiency, removed=removed):
            return replace(sheet, proficiencies=_put(sheet.proficiencies, proficiency, removed))
        case events.ModifierSet(modifier=modifier, removed=removed):
            return replace(sheet, modifiers=_put(sheet.modifiers, modifier, removed))
    raise TypeError(event)


def _put(items: tuple[T, ...], item: T, removed: bool) -> tuple[T, ...]:
    by_name = {fold(each.name): each for each in items} | {fold(item.name): item}
    return tuple(each for each in by_name.values() if not (removed and each is item))
