"""A roll's way through the table: thrown, perhaps held, settled and paid (S10, S18 to S21)."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial

from allsixes.dice import Dice, TypedDice
from allsixes.errors import Illegal, Invalid
from allsixes.games.cast import Member
from allsixes.games.context import Context
from allsixes.games.event import Event, Who, tell, versions
from allsixes.games.pending import require_room
from allsixes.games.shoes import events
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
from allsixes.games.shoes.rules import Outcome, advancing, check_pool, explode, first_throw, judge
from allsixes.games.shoes.sheet import Dices, Sheet, TraitOffer
from allsixes.games.shoes.sides import Roll, Side, Stage
from allsixes.games.shoes.state import State
from allsixes.games.shoes.xp import Cause
from allsixes.matching import named
from allsixes.messages import Words, msg

Typed = Sequence[int] | None

_HELD_HINT = msg(
    "A roll that holds takes its first throw now, and its explosions when it is resolved."
)
_OPPOSITION = msg("the opposition")
ONLY_EXPLOSIONS = msg("Type only the explosions: the first throw is already on the table.")


def pick(
    state: State, member: Member, trait: int | str | None, dices: Sequence[int | str], side: Side
) -> Side:
    """`side` as this character would throw it now: this trait, these dices and those applied."""
    if side.looking:
        state.edition.require_fumbles()
    sheet = state.sheets[member.id]
    main = None if trait is None else sheet.find(trait, member.name)
    added = find_dices(sheet, dices, member.name)
    added += [each for each in sheet.dices if each.id in side.applied and each not in added]
    for each in added:
        if each == main or added.count(each) > 1:
            raise Illegal(msg("{dices} can be thrown only once in a roll.", dices=each.name))
    side = replace(side, who=member.who).throwing(main, added)
    check_pool(side.pool or 0)
    check_pool(sum(each.level for each in side.hindered_by))
    return side


def find_dices(sheet: Sheet, refs: Sequence[int | str], owner: str) -> list[Dices]:
    found = []
    for ref in refs:
        if not isinstance(each := sheet.find(ref, owner), Dices):
            raise Illegal(
                msg("{trait} is a trait. Only dices can be thrown with another.", trait=each.label)
            )
        found.append(each)
    return found


def require_free(state: State, who: Who) -> None:
    if state.held(who.id):
        raise Illegal(
            msg("{name} is in a held roll. It must be resolved or cancelled first.", name=who.name)
        )


def post(roll: Roll, step: events.Step, by: Who | None, ctx: Context) -> Iterator[Event]:
    # That a hidden NPC has fumbled or stood is part of its secret.
    unseen = ctx.cast.hides(by) and roll.stage is Stage.HELD and step != "thrown"
    for audience, told in versions(roll, None if unseen else roll.veiled(ctx.cast)):
        yield events.RollPosted(audience, told, step, ctx.cast.shown(by, audience))


def call(rolls: tuple[Roll, ...], ctx: Context) -> Iterator[Event]:
    veiled = tuple(seen for roll in rolls if (seen := roll.veiled(ctx.cast)))
    return tell(events.RollsCalled, rolls, veiled or None)


def close(roll: Roll, ctx: Context, *, cancelled: bool) -> Iterator[Event]:
    return tell(partial(events.RollClosed, cancelled=cancelled), roll, roll.veiled(ctx.cast))


def throw_or_challenge(
    state: State, roll: Roll, by: Who, dice: Typed, vs_dice: Typed, ctx: Context
) -> Iterator[Event]:
    if roll.opposing.pool is not None:
        return _throw(state, roll, by, dice, vs_dice, ctx)
    if roll.secret:
        raise Invalid(msg("A secret roll can't wait for a player. Name the opposing trait."))
    if vs_dice is not None:
        raise Invalid(msg("Too many faces: the other side's dice come with its answer."))
    require_room(state.known_rolls(ctx))
    return _challenge(state, roll, dice, ctx)


def _challenge(state: State, roll: Roll, dice: Typed, ctx: Context) -> Iterator[Event]:
    """Real dice are typed with the challenge, and stay off the table until it is answered."""
    if dice is not None:
        side = _ready(state, roll, roll.roller, ctx)
        assert side.who
        hint = _HELD_HINT if side.looking else ""
        with ctx.throwing(dice, "dice", side.who.name, hint) as hand:
            side = replace(side, throw=first_throw(side.pool or 0, hand))
            fell = side.throw if side.looking else _exploded(side, hand, state.rules).throw
        assert fell
        roll = replace(roll, roller=replace(side, throw=None, typed=fell.dice + fell.extra))
    return post(replace(roll, stage=Stage.CHALLENGED), "opened", roll.roller.who, ctx)


def _throw(
    state: State, roll: Roll, by: Who, dice: Typed, vs_dice: Typed, ctx: Context
) -> Iterator[Event]:
    """Throw both sides. `dice` are those of `by`, from whose side the result is reported."""
    mine, theirs = (_ready(state, roll, side, ctx) for side in roll.seen_by(by.id))
    holds = mine.looking or theirs.looking
    hint = _HELD_HINT if holds else ""
    with (
        _dice(mine, dice, "dice", by.name, hint, ctx) as my_dice,
        _dice(theirs, vs_dice, "vs_dice", _OPPOSITION, hint, ctx) as their_dice,
    ):
        hindering = _hindering_dice(theirs, their_dice, ctx)
        mine, theirs = _thrown(mine, my_dice), _thrown(theirs, their_dice)
        roll = roll.with_sides(by.id, _hindered(mine, hindering), _hindered(theirs, hindering))
        roll = replace(roll, stage=Stage.HELD, rules=state.rules)
        if not holds:
            roll = _settled(state, roll, by, my_dice, their_dice, hindering)
    yield from post(roll, "thrown", by, ctx)
    if not roll.secret:
        yield from charge(state, roll, ctx)
        yield from pay(state, roll, ctx)


def resolve(
    state: State, roll: Roll, by: Who, dice: Typed, vs_dice: Typed, ctx: Context
) -> Iterator[Event]:
    mine, theirs = roll.seen_by(by.id)
    with (
        _dice(mine, dice, "dice", by.name, ONLY_EXPLOSIONS, ctx) as my_dice,
        _dice(theirs, vs_dice, "vs_dice", _OPPOSITION, ONLY_EXPLOSIONS, ctx) as their_dice,
    ):
        hindering = _hindering_dice(theirs, their_dice, ctx)
        roll = _settled(state, replace(roll, was_held=True), by, my_dice, their_dice, hindering)
    yield from post(roll, "stood", by, ctx)
    yield from pay(state, roll, ctx)


def charge(state: State, roll: Roll, ctx: Context) -> Iterator[Event]:
    """What any throw costs: a priced offer lapses (S14), and dices are used up (S18)."""
    for side in roll.sides:
        if not (side.who and side.trait):
            continue
        member = ctx.cast[side.who.id]
        offer = state.sheets[member.id].priced_offer
        if offer and not _overtaken(state, roll, member):
            yield events.OfferClosed(member.audience, member.who, offer.id, "lapsed")
        used = {each.id for each in side.used_up}
        for dices in state.sheets[member.id].dices:
            if dices.id in used:
                left = replace(dices, level=dices.level - 1)
                yield events.DicesSet(member.audience, member.who, left, dices.level)


def pay(state: State, roll: Roll, ctx: Context) -> Iterator[Event]:
    for side in roll.sides:
        if not (side.who and side.trait and side.throw and side.verdict):
            continue
        member, verdict = ctx.cast[side.who.id], side.verdict
        if verdict.xp_gained:
            botched = verdict.outcome is Outcome.DOUBLE_BOTCH
            cause = Cause("double_botch" if botched else "failure", side.trait.name)
            yield events.XpChanged(member.audience, member.who, verdict.xp_gained, cause=cause)
        price = verdict.trait_price
        if price == 0 or (price and not _overtaken(state, roll, member)):
            counted = advancing(len(side.throw.dice), side.helping, roll.rules or state.rules)
            offer = TraitOffer(ctx.number, roll.id, side.trait, price, side.throw.dice[:counted])
            yield events.TraitOffered(member.audience, member.who, offer)


def cancel(state: State, roll_id: int, member: Member, ctx: Context) -> Iterator[Event]:
    roll = next(r for r in state.rolls.values() if r.id == roll_id and r.involves(member.id))
    yield from close(roll, ctx, cancelled=True)
    for side in roll.sides:
        if side.who and side.throw:
            yield from _refund(state, side, ctx.cast[side.who.id])


def _overtaken(state: State, roll: Roll, member: Member) -> bool:
    """Whether a secret roll is being revealed after a later throw has made a priced offer."""
    offer = state.sheets[member.id].priced_offer
    return roll.secret and offer is not None and offer.id > roll.id


def _refund(state: State, side: Side, member: Member) -> Iterator[Event]:
    if side.throw and side.throw.fumbled:
        change = len(side.throw.fumbled)
        yield events.XpChanged(member.audience, member.who, change, cause=Cause("refund"))
    for used in side.used_up:
        now = named(used.name, state.sheets[member.id].dices) or replace(used, level=0)
        back = replace(now, level=min(now.level + 1, MAX_POOL))
        yield events.DicesSet(member.audience, member.who, back, now.level)


def _ready(state: State, roll: Roll, side: Side, ctx: Context) -> Side:
    if side.who is None:
        return side
    member = ctx.cast[side.who.id]
    if side.stands_in:
        return replace(side, who=member.who)
    if ctx.gm or not member.hidden:
        require_free(state, member.who)
    else:
        # Nothing that has happened to a hidden NPC may stop a player's answer.
        side = replace(side, pool=min(side.pool or 0, MAX_POOL))
    sheet = state.sheets[member.id]
    # Whether the roll holds mustn't tell of a hidden NPC's XP.
    may_fumble = side.unwanted and (sheet.xp > 0 or member.hidden)
    looking = side.looking or sheet.looks_first or may_fumble
    # Nobody can look at a secret roll.
    looking = looking and state.edition.fumbles and not roll.secret
    return replace(side, who=member.who, looking=looking)


def _dice(
    side: Side, typed: Typed, field: str, whose: Words, hint: Words, ctx: Context
) -> AbstractContextManager[Dice]:
    if not side.typed:
        return ctx.throwing(typed, field, whose, hint)
    if typed is not None:
        raise Invalid(msg("The real dice for {whose} are already typed in.", whose=whose))
    # Some may be left over: a six that was fumbled doesn't explode.
    return nullcontext(TypedDice(side.typed))


def _thrown(side: Side, dice: Dice) -> Side:
    throw = first_throw(side.pool or 0, dice, side.target)
    return replace(side, throw=throw, typed=side.typed[len(throw.dice) :])


def _hindering_dice(theirs: Side, their_dice: Dice, ctx: Context) -> Dice:
    """They are typed with the opposition's, unless those are a player's own, typed in ahead."""
    return ctx.dice if theirs.typed else their_dice


def _hindered(side: Side, dice: Dice) -> Side:
    if not (side.throw and side.hindering):
        return side
    return replace(side, throw=replace(side.throw, hindrance=first_throw(side.hindering, dice)))


def _settled(
    state: State, roll: Roll, by: Who, my_dice: Dice, their_dice: Dice, hindering: Dice
) -> Roll:
    rules = roll.rules or state.rules
    mine, theirs = roll.seen_by(by.id)
    mine, theirs = _exploded(mine, my_dice, rules), _exploded(theirs, their_dice, rules)
    # Hindering dice explode if the dice that they join do.
    if edition_of(rules).explodes(rules, character=bool(mine.who and theirs.who)):
        mine, theirs = _hindrance_exploded(mine, hindering), _hindrance_exploded(theirs, hindering)
    mine, theirs = _judged(state, mine, theirs, rules), _judged(state, theirs, mine, rules)
    return replace(roll.with_sides(by.id, mine, theirs), stage=Stage.DONE)


def _exploded(side: Side, dice: Dice, rules: HouseRules) -> Side:
    fell = side.throw
    if fell and edition_of(rules).explodes(rules, character=side.who is not None):
        fell = explode(fell, dice)
    return replace(side, throw=fell, looking=False, typed=())


def _hindrance_exploded(side: Side, dice: Dice) -> Side:
    if not (side.throw and side.throw.hindrance):
        return side
    return replace(side, throw=replace(side.throw, hindrance=explode(side.throw.hindrance, dice)))


def _judged(state: State, side: Side, other: Side, rules: HouseRules) -> Side:
    if not (side.who and side.throw and other.throw):
        return side
    xp = state.sheets[side.who.id].xp
    return replace(side, verdict=judge(side.throw, other.throw, xp, rules, side.helping))
