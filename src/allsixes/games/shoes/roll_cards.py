"""A roll of Roll for Shoes in words and dice, at each of its stages."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from allsixes.games.card import Card, Die, Hand, Tone, marks
from allsixes.games.event import NO_SHEET
from allsixes.games.shoes.editions import Edition, edition_of
from allsixes.games.shoes.events import RollPosted
from allsixes.games.shoes.rules import Outcome, Verdict
from allsixes.games.shoes.sheet import Rolled
from allsixes.games.shoes.sides import Roll, Side, Stage
from allsixes.games.shoes.throws import Throw
from allsixes.messages import Words, closed, dice_count, joined, listed, msg, plural, together

_UNWANTED = msg("This roll is unwanted: failing is the good news.")


def roll_card(event: RollPosted) -> Card:
    roll = event.roll
    # A duel is told from the challenger's side, whose words it has, whoever threw last.
    acted = roll.stage is Stage.HELD and event.step in ("fumbled", "stood")
    mine, theirs = roll.seen_by(event.by.id if event.by and acted else None)
    if roll.stage is Stage.CALLED:
        return call_card((roll,))
    if roll.stage is Stage.ASKED:
        card = Card(request(roll), Tone.WAITING)
    elif roll.stage is Stage.CHALLENGED:
        typed = msg("Their real dice are typed in.") if roll.roller.typed else ""
        card = Card(challenge(roll), Tone.WAITING, typed)
    elif roll.stage is Stage.HELD:
        card = _held_card(event, mine, theirs, edition_of(roll.rules))
    else:
        card = result_card(mine, theirs, edition_of(roll.rules))
    if roll.rules and not roll.rules.dices_advance:
        card = replace(card, notes=(*card.notes, *_own_dice(mine), *_own_dice(theirs)))
    if roll.secret and roll.roller.trait:
        note = msg("Its XP and trait wait until it is revealed.")
        card = replace(card, notes=(*card.notes, note))
    if roll.say and mine is roll.roller:
        card = replace(card, said=roll.say)
    return card.revealed() if event.step == "revealed" else card


def call_card(rolls: tuple[Roll, ...]) -> Card:
    first = rolls[0]
    names = together(_name(roll.roller) for roll in rolls)
    what = next((roll.roller.trait.label for roll in rolls if roll.roller.trait), None)
    lacking = together(_name(roll.roller) for roll in rolls if what and not roll.roller.trait)
    notes = (
        msg("Any trait will do for {names}.", names=lacking) if lacking else "",
        *(note for roll in rolls for note in _applied(roll.roller)),
        _UNWANTED if first.roller.unwanted else "",
    )
    if what:
        headline = msg("The GM calls for {what} from {names}", what=what, names=names)
    else:
        headline = msg("The GM calls for a roll from {names}", names=names)
    return Card(
        headline,
        Tone.WAITING,
        msg("Against {opposition}.", opposition=opposition(first.opposing)),
        said=first.say,
        notes=tuple(note for note in notes if note),
    )


def result_card(mine: Side, theirs: Side, edition: Edition) -> Card:
    assert mine.throw
    assert mine.verdict
    outcome = mine.verdict.outcome
    good = (outcome is Outcome.SUCCESS) != mine.unwanted
    tone = Tone.MIXED if outcome is Outcome.TIE else Tone.GOOD if good else Tone.BAD
    notes = _consequences(mine)
    hands = hand(mine, edition), hand(theirs, edition)
    fanfare = _fanfare(mine)
    using: Words = pool_name(mine)
    if theirs.throw and theirs.verdict:
        hands = replace(hands[0], fanfare=fanfare), replace(hands[1], fanfare=_fanfare(theirs))
        fanfare = ""
        using = msg(
            "{pool}, against {rival}'s {theirs}",
            pool=using,
            rival=_name(theirs),
            theirs=pool_name(theirs),
        )
        why = _reason(theirs.throw, theirs.verdict, mine.throw, edition)
        notes += (joined([closed(_headline(theirs, theirs.verdict)), why]), *_consequences(theirs))
    return Card(
        _headline(mine, mine.verdict),
        tone,
        _reason(mine.throw, mine.verdict, theirs.throw, edition),
        hands=(*hands, *hindering_hands(mine, theirs, edition)),
        notes=notes,
        fanfare=fanfare,
        using=using,
    )


def request(roll: Roll) -> Words:
    name, pool, rival = _name(roll.roller), pool_name(roll.roller), roll.opposing.who
    if rival:
        return msg(
            "{name} asks to roll {pool} against {rival}", name=name, pool=pool, rival=rival.name
        )
    return msg("{name} asks to roll {pool}", name=name, pool=pool)


def challenge(roll: Roll) -> Words:
    name, pool = _name(roll.roller), pool_name(roll.roller)
    rival = roll.opposing.who.name if roll.opposing.who else msg("someone unseen")
    if pool:
        return msg("{name} challenges {rival} with {pool}", name=name, rival=rival, pool=pool)
    return msg("{name} challenges {rival}", name=name, rival=rival)


def opposition(side: Side) -> Words:
    if side.who and not side.trait:
        return side.who.label
    if side.pool is None:
        return msg("a hidden pool")
    if side.who:
        what = msg("{name}'s {pool}", name=side.who.label, pool=pool_name(side))
    elif side.target is None:
        what = dice_count(side.pool)
    else:
        what = msg("the number {target}", target=side.target)
    return msg("{opposition}, hidden", opposition=what) if side.hidden else what


def pool_name(side: Side) -> Words:
    pool = _own_pool(side)
    if side.added and not side.trait:
        pool = joined([msg("a trait of their choice"), _levels(side.dices)], " + ")
    if side.hindered_by:
        return msg("{pool} (hindered by {dices})", pool=pool, dices=_levels(side.hindered_by))
    return pool


def hindering_hands(mine: Side, theirs: Side, edition: Edition) -> tuple[Hand, ...]:
    """The dice that hinder either side, as far as they can be seen."""
    hands = []
    for side in (mine, theirs):
        if side.hindered_by and side.throw:
            label = msg(
                "{dices}, against {name}", dices=_levels(side.hindered_by), name=_name(side)
            )
            throw = side.throw.hindrance
            hands.append(_hand(label, throw, edition) if throw else Hand(label, (), msg("hidden")))
    return tuple(hands)


def hand(side: Side, edition: Edition) -> Hand:
    if side.throw is None:
        return Hand(msg("Opposition"), (), msg("hidden"))
    throw = side.throw
    if throw.target is not None:
        title = msg("To beat, hidden") if side.hidden else msg("To beat")
        return Hand(title, (), str(throw.target))
    if side.who:
        label = listed([side.who.label, _own_pool(side)])
    else:
        label = msg("Opposition, hidden") if side.hidden else msg("Opposition")
    return _hand(label, throw, edition, numbered=side.looking)


def _own_pool(side: Side) -> Words:
    return _levels((side.trait, *side.dices) if side.trait else ())


def _levels(thrown: Iterable[Rolled]) -> Words:
    return joined((each.with_level for each in thrown), " + ")


def _applied(side: Side) -> Iterable[Words]:
    if side.dices and side.applied:
        yield msg("{name} adds {dices}.", name=_name(side), dices=_levels(side.dices))
    if side.hindered_by:
        yield msg(
            "{name} is hindered by {dices}.", name=_name(side), dices=_levels(side.hindered_by)
        )


def _own_dice(side: Side) -> Iterable[Words]:
    if side.trait and side.dices:
        yield plural(
            "For a new trait, only {name}'s first die counts.",
            "For a new trait, only {name}'s first {count} dice count.",
            side.trait.level,
            name=_name(side),
        )


def _hand(label: Words, throw: Throw, edition: Edition, *, numbered: bool = False) -> Hand:
    exploded = bool(throw.extra)
    first = tuple(
        _die(face, edition, exploded=exploded, fumbled=position in throw.fumbled)
        for position, face in enumerate(throw.dice, 1)
    )
    extra = tuple(_die(face, edition, exploded=True, extra=True) for face in throw.extra)
    clusters = tuple(cluster for cluster in (first, extra) if cluster)
    score = edition.scored(edition.score(throw))
    return Hand(label, clusters, score, throw.origins, numbered=numbered)


@cache
def _die(
    face: int, edition: Edition, *, exploded: bool, fumbled: bool = False, extra: bool = False
) -> Die:
    scored = edition.scores(face) and not fumbled
    exploded = exploded and scored and face == 6
    return Die(face, marks=marks(scored=scored, exploded=exploded, fumbled=fumbled, extra=extra))


def _held_card(event: RollPosted, mine: Side, theirs: Side, edition: Edition) -> Card:
    assert mine.throw
    if event.by and event.step == "fumbled":
        headline = msg("{name} fumbles", name=event.by.name)
    elif event.by and event.step == "stood":
        headline = msg("{name} stands", name=event.by.name)
    else:
        headline = msg("{name}'s roll is held", name=_name(mine))
    score = _score(mine.throw, theirs.throw, edition)
    return Card(
        headline,
        Tone.WAITING,
        msg("{score} so far, before any sixes explode.", score=score),
        hands=(hand(mine, edition), hand(theirs, edition), *hindering_hands(mine, theirs, edition)),
        notes=(_UNWANTED,) if mine.unwanted else (),
    )


def _headline(side: Side, verdict: Verdict) -> Words:
    name = _name(side)
    match verdict.outcome:
        case Outcome.TIE:
            return msg("{name} ties", name=name)
        case Outcome.SUCCESS if side.unwanted:
            return msg("Bad news: {name} succeeds", name=name)
        case Outcome.SUCCESS:
            return msg("{name} succeeds", name=name)
        case Outcome.FAILURE if side.unwanted:
            return msg("Good news: {name} fails", name=name)
        case Outcome.FAILURE:
            return msg("{name} fails", name=name)
        case Outcome.DOUBLE_BOTCH if side.unwanted:
            return msg("Good news: {name} double botches", name=name)
        case Outcome.DOUBLE_BOTCH:
            return msg("{name} double botches", name=name)


def _reason(throw: Throw, verdict: Verdict, opposing: Throw | None, edition: Edition) -> Words:
    xp = msg("+{xp} XP", xp=verdict.xp_gained) if verdict.xp_gained else ""
    score = _score(throw, opposing, edition)
    if verdict.outcome is Outcome.DOUBLE_BOTCH:
        if throw.fumbled:
            return msg("Fumbled down to nothing but ones, which pays no XP.")
        return joined([msg("Nothing but ones fails, whatever the opposition shows."), xp])
    if verdict.outcome is Outcome.TIE:
        return msg("{score}: a tie brings a twist.", score=score)
    if opposing and edition.total(opposing, throw) == edition.total(throw, opposing):
        return joined([msg("{score}: a tie fails.", score=score), xp])
    return joined([closed(score), xp])


def _consequences(side: Side) -> tuple[Words, ...]:
    verdict = side.verdict
    if verdict and verdict.outcome is Outcome.DOUBLE_BOTCH:
        if side.unwanted:
            return (msg("GM, make it doubly welcome."),)
        return (msg("GM, make it doubly bad."),)
    if verdict and verdict.trait_price == 0:
        return (msg("All sixes: {name} earns a new trait.", name=_name(side)),)
    if side.belongs_to(NO_SHEET.id) and verdict and verdict.trait_price:
        return (msg("A new trait would cost {price} XP.", price=verdict.trait_price),)
    return ()


def _fanfare(side: Side) -> Words:
    if side.verdict and side.verdict.outcome is Outcome.DOUBLE_BOTCH:
        return msg("Double botch")
    return msg("All sixes") if side.verdict and side.verdict.trait_price == 0 else ""


def _score(throw: Throw, opposing: Throw | None, edition: Edition) -> Words:
    against = str(edition.total(opposing, throw)) if opposing else msg("a hidden pool")
    return edition.compared(edition.total(throw, opposing), against)


def _name(side: Side) -> Words:
    return side.who.label if side.who else msg("Someone unseen")
