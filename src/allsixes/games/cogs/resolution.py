"""A roll's way through the table: its terms read from the sheet, thrown and told."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from allsixes.dice import Dice
from allsixes.errors import Illegal
from allsixes.games.cast import Member
from allsixes.games.cogs import events, rules
from allsixes.games.cogs.attempts import Attempt, Roll, Stage
from allsixes.games.cogs.backfire import warned
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.rules import Training
from allsixes.games.cogs.sheet import Bonus
from allsixes.games.cogs.state import State
from allsixes.games.context import Context
from allsixes.games.event import Event, tell
from allsixes.matching import find, named
from allsixes.messages import msg

Typed = Sequence[int] | None

WILD_HINT = msg("It is thrown only with advantage or disadvantage, or to break a tie.")
BONES, WILD_DIE = msg("the knucklebones"), msg("the wild die")


def choose(
    state: State, member: Member, attribute: str | None, using: str | None, terms: Attempt
) -> Attempt:
    """`terms` for this character, with an attribute and a proficiency picked from the sheet."""
    if attribute is not None and terms.no_attribute:
        raise Illegal(msg("The GM has ruled that no attribute applies to this roll."))
    if using is not None and terms.untrained:
        raise Illegal(msg("The GM has ruled that no proficiency applies to this roll."))
    if attribute is not None:
        missing = msg("{owner} has no attribute called {name}.", owner=member.name)
        terms = replace(terms, attribute=find(attribute, state.attributes(member.id), missing).name)
    if using is not None:
        missing = msg("{owner} has no proficiency called {name}.", owner=member.name)
        known = state.sheets[member.id].proficiencies
        terms = replace(terms, using=find(using, known, missing).name)
    return reckon(state, member, terms)


def reckon(state: State, member: Member, terms: Attempt) -> Attempt:
    """The training and the bonuses that the sheet gives these terms now (C1, C2, C5)."""
    sheet = state.sheets[member.id]
    bonuses = []
    if terms.attribute is not None:
        bonuses.append(named(terms.attribute, sheet.attributes) or Bonus(terms.attribute, 0))
    bonuses += [Bonus(m.name, m.value) for m in sheet.modifiers if m.applies(terms.attribute)]
    if terms.one_off:
        bonuses.append(Bonus.one_off(terms.one_off))
    training = Training.UNTRAINED
    if terms.using is not None and (known := named(terms.using, sheet.proficiencies)):
        training = Training.EXPERT if known.expert else Training.PROFICIENT
    return replace(terms, who=member.who, training=training, bonuses=tuple(bonuses))


def thrown(attempt: Attempt, bones: Dice, wild: Dice, house: HouseRules) -> Attempt:
    return replace(attempt, throw=rules.throw(attempt.training, attempt.edge, bones, wild, house))


def settled(roll: Roll, bones: Dice, wild: Dice, house: HouseRules) -> Roll:
    attempt = thrown(roll.attempt, bones, wild, house)
    assert attempt.throw
    assert roll.difficulty.dr is not None
    outcome = rules.outcome(attempt.total, roll.difficulty.dr, attempt.throw.luck(house))
    return replace(
        warned(roll, house),
        stage=Stage.DONE,
        attempt=attempt,
        outcome=outcome,
        eyes_decide=house.eyes_decide,
    )


def throw(state: State, roll: Roll, dice: Typed, wild: Typed, ctx: Context) -> Iterator[Event]:
    with (
        ctx.throwing(dice, "dice", BONES) as bones,
        ctx.throwing(wild, "wild", WILD_DIE, WILD_HINT) as wild_die,
    ):
        roll = settled(roll, bones, wild_die, state.rules)
    return post(roll, ctx)


def post(roll: Roll, ctx: Context, *, revealed: bool = False) -> Iterator[Event]:
    return tell(partial(events.RollPosted, revealed=revealed), roll, roll.veiled(ctx.cast))


def call(state: State, rolls: Sequence[Roll], ctx: Context) -> Iterator[Event]:
    whole = tuple(warned(roll, state.rules) for roll in rolls)
    veiled = tuple(seen for roll in whole if (seen := roll.veiled(ctx.cast)))
    return tell(events.RollsCalled, whole, veiled or None)


def close(roll: Roll, ctx: Context, *, cancelled: bool) -> Iterator[Event]:
    return tell(partial(events.RollClosed, cancelled=cancelled), roll, roll.veiled(ctx.cast))
