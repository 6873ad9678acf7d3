"""What waits at a Roll for Shoes table, and on whom."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import attrgetter

from allsixes.games.cast import Cast, Member
from allsixes.games.event import Who
from allsixes.games.memo import remembered
from allsixes.games.pending import Action, Pending
from allsixes.games.shoes.chances import FumbleOdds, fumble_odds
from allsixes.games.shoes.roll_cards import challenge, opposition, pool_name, request
from allsixes.games.shoes.sheet import Rolled, Sheet, TraitOffer
from allsixes.games.shoes.sides import Roll, Stage
from allsixes.games.shoes.state import State
from allsixes.messages import Words, joined, msg, percent, plural, together

_RESOLVE = Action("shoes.resolve", msg("GM: resolve"), for_gm=True)
_BRIEFLY = {
    Stage.ASKED: msg("Waiting for an opposition"),
    Stage.CALLED: msg("Has to throw"),
    Stage.CHALLENGED: msg("Has a challenge to answer"),
    Stage.HELD: msg("Has to fumble or stand"),
}
_NO_XP: Mapping[int, int] = {}
MOST_OFFERS = 5
"""Older free offers keep, and come into view as the newer ones are named."""


def pending(state: State, cast: Cast) -> Iterator[Pending]:
    for roll in state.rolls.values():
        held = roll.stage is Stage.HELD
        xp = {who.id: state.sheets[who.id].xp for who in roll.characters} if held else _NO_XP
        yield from _waiting(roll, cast, xp)
    for member in cast.active:
        sheet = state.sheets[member.id]
        if sheet.free_offers or sheet.priced_offer:
            yield from _offers(member, sheet)


# Every entry asks again for all that waits, and changes one roll or sheet at most.
@remembered
def _waiting(roll: Roll, cast: Cast, xp: Mapping[int, int]) -> list[Pending]:
    rollers, thrown = tuple(who.id for who in roll.characters), roll.stage is Stage.HELD
    brief = _BRIEFLY[Stage.CALLED if roll.stuck(cast) else roll.stage]
    waits = _of_roll(roll, cast, xp)
    return [replace(each, rollers=rollers, thrown=thrown, brief=brief) for each in waits]


def _offers(member: Member, sheet: Sheet) -> list[Pending]:
    """Newest first."""
    offers = _free_offers(member, sheet.free_offers[-MOST_OFFERS:])
    if sheet.priced_offer:
        offers = [*offers, for_sale(member, sheet.priced_offer)]
    return sorted(offers, key=attrgetter("id"))[::-1]


# The member remembers these. A sheet or an offer would keep them in every old state.
@remembered
def _free_offers(member: Member, offers: tuple[TraitOffer, ...]) -> list[Pending]:
    return [_on_offer(member, each) for each in offers]


@remembered
def for_sale(member: Member, offer: TraitOffer) -> Pending:
    return _on_offer(member, offer)


def _on_offer(member: Member, offer: TraitOffer) -> Pending:
    actions = (
        Action("shoes.learn", msg("Name {name}'s new trait", name=member.name), ("name",)),
        Action("shoes.decline", msg("{name} declines", name=member.name)),
    )
    text = _trait_text(member.name, offer)
    quiet, brief = offer.price > 0, msg("Has a new trait to name")
    return Pending("shoes.learn", offer.id, member.id, text, actions, quiet=quiet, brief=brief)


def held_odds(roll: Roll, character: int, xp: int) -> list[FumbleOdds]:
    """Nothing against a pool that the roll doesn't show: the odds would give it away."""
    mine, theirs = roll.seen_by(character)
    if not (mine.throw and theirs.throw and roll.rules):
        return []
    return fumble_odds(mine.throw, theirs.throw, xp, roll.rules, duel=theirs.who is not None)


def _of_roll(roll: Roll, cast: Cast, xp: Mapping[int, int]) -> Iterator[Pending]:
    roll = roll.renamed(cast)
    first = roll.characters[0]
    opener = roll.roller.who.id if roll.roller.who else None
    lost = roll.roller.trait if roll.roller.lost else None
    if lost and roll.stuck(cast):
        text = msg(
            "{name} no longer has {trait}, and has to pick another trait to roll.",
            name=first.name,
            trait=lost.label,
        )
        actions = _answer(first, picks=True)
        yield Pending("shoes.answer", roll.id, first.id, text, actions, opened_by=opener)
    elif roll.stage is Stage.ASKED:
        text = msg("{sentence}.", sentence=request(roll))
        oppose = Action("shoes.oppose", msg("GM: oppose {name}", name=first.name), ("vs",), True)
        yield Pending(
            "shoes.oppose", roll.id, first.id, text, (oppose,), for_gm=True, opened_by=opener
        )
    elif roll.stage is Stage.CALLED:
        actions = _answer(first, picks=bool(lost) or not roll.roller.trait)
        yield Pending("shoes.answer", roll.id, first.id, _called(roll, first.name, lost), actions)
    elif roll.stage is Stage.CHALLENGED:
        target = roll.opposing.who
        yield Pending(
            "shoes.answer",
            roll.id,
            (target or first).id,
            msg("{sentence}.", sentence=challenge(roll)),
            _answer(target, picks=True) if target else (),
            for_gm=not target,
            opened_by=opener,
        )
    elif looking := [side.who for side in roll.sides if side.who and side.looking]:
        for who in looking:
            yield _may_fumble(roll, who.id, cast[who.id].name, xp[who.id])
    else:
        text = msg("{name}'s roll is held.", name=first.name)
        yield Pending("shoes.resolve", roll.id, first.id, text, (_RESOLVE,), for_gm=True)


def _called(roll: Roll, name: str, lost: Rolled | None) -> Words:
    pool = (not lost and pool_name(roll.roller)) or msg("a trait of their choice")
    terms = {"name": name, "pool": pool, "opposition": opposition(roll.opposing)}
    if roll.roller.unwanted:
        call = msg(
            "{name} is called to roll {pool} against {opposition}, and wants to fail.", **terms
        )
    else:
        call = msg("{name} is called to roll {pool} against {opposition}.", **terms)
    gone = msg("{name} no longer has {trait}.", name=name, trait=lost.label) if lost else ""
    return joined([call, gone])


def _answer(who: Who, *, picks: bool) -> tuple[Action]:
    label = msg("Throw for {name}", name=who.name)
    return (Action("shoes.answer", label, ("trait",) if picks else ()),)


def _may_fumble(roll: Roll, character: int, name: str, xp: int) -> Pending:
    actions = (
        Action("shoes.stand", msg("{name} stands", name=name)),
        Action("shoes.fumble", msg("{name} fumbles…", name=name), ("positions",)),
        _RESOLVE,
    )
    if not xp:
        text = msg("{name} has no XP left to fumble with.", name=name)
        return Pending("shoes.fumble", roll.id, character, text, actions)
    details = []
    for row in held_odds(roll, character, xp):
        details.append(_option(row))
        if row.failing == 1:
            break
    text = msg("{name} may fumble dice into ones at 1 XP each, and has {xp} XP.", name=name, xp=xp)
    return Pending("shoes.fumble", roll.id, character, text, actions, tuple(details))


def _option(row: FumbleOdds) -> Words:
    if not row.xp:
        return msg("Stand: {chance} to fail", chance=percent(row.failing))
    return plural(
        "Fumble die {positions} for {count} XP: {chance} to fail",
        "Fumble dice {positions} for {count} XP: {chance} to fail",
        row.xp,
        positions=together(map(str, row.positions)),
        chance=percent(row.failing),
    )


def _trait_text(name: str, offer: TraitOffer) -> Words:
    terms = {"name": name, "level": offer.level, "trait": offer.earned_with.label}
    if offer.price:
        return msg(
            "For {price} XP, {name} could buy a level {level} trait, grown from {trait}.",
            price=offer.price,
            **terms,
        )
    return msg("{name} may name a level {level} trait, grown from {trait}. It's free.", **terms)
