"""What waits at a Roll for Shoes table, and on whom."""

from collections.abc import Iterator
from dataclasses import replace

from allsixes.games.cast import Cast
from allsixes.games.event import Who
from allsixes.games.pending import Action, Pending
from allsixes.games.shoes.chances import FumbleOdds, fumble_odds
from allsixes.games.shoes.roll_cards import challenge, opposition, pool_name, request
from allsixes.games.shoes.sheet import Rolled, TraitOffer
from allsixes.games.shoes.sides import Roll, Stage
from allsixes.games.shoes.state import State
from allsixes.messages import Words, joined, msg, percent, plural, together

_RESOLVE = Action("shoes.resolve", msg("GM: resolve"), for_gm=True)
MOST_OFFERS = 5
"""Older free offers keep, and come into view as the newer ones are named."""


def pending(state: State, cast: Cast) -> Iterator[Pending]:
    for roll in state.rolls.values():
        rollers = tuple(who.id for who in roll.characters)
        for each in _of_roll(state, roll, cast):
            yield replace(each, rollers=rollers, thrown=roll.stage is Stage.HELD)
    for member in cast.active:
        for earned in reversed(state.sheets[member.id].offers(MOST_OFFERS)):
            text = _trait_text(member.name, earned)
            actions = (
                Action("shoes.learn", msg("Name {name}'s new trait", name=member.name), ("name",)),
                Action("shoes.decline", msg("{name} declines", name=member.name)),
            )
            yield Pending(
                "shoes.learn", earned.id, member.id, text, actions, quiet=earned.price > 0
            )


def held_odds(state: State, roll: Roll, character: int) -> list[FumbleOdds]:
    """Nothing against a pool that this state doesn't show: the odds would give it away."""
    mine, theirs = roll.seen_by(character)
    if not (mine.throw and theirs.throw and roll.rules):
        return []
    xp = state.sheets[character].xp
    return fumble_odds(mine.throw, theirs.throw, xp, roll.rules, duel=theirs.who is not None)


def _of_roll(state: State, roll: Roll, cast: Cast) -> Iterator[Pending]:
    roll = roll.renamed(cast)
    first = roll.characters[0]
    opener = roll.roller.who.id if roll.roller.who else None
    lost = roll.roller.trait if roll.roller.lost else None
    if lost and roll.stuck(cast):
        text = msg(
            "{name} no longer has {trait}, and has to pick another trait to roll.",
            name=first.name,
            trait=lost.name,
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
            yield _may_fumble(state, roll, who.id, cast[who.id].name)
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
    gone = msg("{name} no longer has {trait}.", name=name, trait=lost.name) if lost else ""
    return joined([call, gone])


def _answer(who: Who, *, picks: bool) -> tuple[Action]:
    label = msg("Throw for {name}", name=who.name)
    return (Action("shoes.answer", label, ("trait",) if picks else ()),)


def _may_fumble(state: State, roll: Roll, character: int, name: str) -> Pending:
    xp = state.sheets[character].xp
    actions = (
        Action("shoes.stand", msg("{name} stands", name=name)),
        Action("shoes.fumble", msg("{name} fumbles…", name=name), ("positions",)),
        _RESOLVE,
    )
    if not xp:
        text = msg("{name} has no XP left to fumble with.", name=name)
        return Pending("shoes.fumble", roll.id, character, text, actions)
    details = []
    for row in held_odds(state, roll, character):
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
    terms = {"name": name, "level": offer.level, "trait": offer.earned_with.name}
    if offer.price:
        return msg(
            "For {price} XP, {name} could buy a level {level} trait, grown from {trait}.",
            price=offer.price,
            **terms,
        )
    return msg("{name} may name a level {level} trait, grown from {trait}. It's free.", **terms)
