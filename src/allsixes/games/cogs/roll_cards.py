"""A COGS roll or contest in words and dice."""

from dataclasses import replace

from allsixes.games.card import Card, Die, Hand, Tone, marks
from allsixes.games.cogs.attempts import Attempt, Contest, Roll, Stage
from allsixes.games.cogs.backfire import Backfire, backfire_of
from allsixes.games.cogs.roll_terms import all_terms, difficulty, request_headline, ruling, terms
from allsixes.games.cogs.rules import WILD_SIDES, Edge, Outcome, Throw
from allsixes.games.event import Who
from allsixes.messages import Words, joined, listed, msg, together


def roll_card(roll: Roll) -> Card:
    attempt = roll.attempt
    if roll.stage is Stage.CALLED:
        return call_card((roll,))
    if roll.outcome is None or attempt.throw is None:
        return Card(request_headline(roll.who.name, roll), Tone.WAITING, said=roll.say)
    found = backfire_of(roll)
    notes = (ruling(attempt), _swap(attempt.throw), found and found.caution)
    return Card(
        _headline(roll.who.label, roll.outcome),
        Tone.GOOD if roll.outcome.succeeds else Tone.BAD,
        joined([_comparison(roll), _eyes_effect(roll, attempt.throw, roll.outcome)]),
        said=roll.say,
        hands=(hand(attempt),),
        notes=tuple(note for note in notes if note),
        fanfare=eyes(attempt.throw),
        using=terms(attempt),
    )


def call_card(rolls: tuple[Roll, ...]) -> Card:
    first = rolls[0]
    attempt, dr = first.attempt, difficulty(first.difficulty)
    extras: list[Words] = [f"{attempt.one_off:+}"] if attempt.one_off else []
    extras += [] if attempt.edge is Edge.NONE else [attempt.edge.label]
    if extras:
        against = msg(
            "Against {opposition}, with {extras}.", opposition=dr, extras=together(extras)
        )
    else:
        against = msg("Against {opposition}.", opposition=dr)
    warned: dict[Backfire, list[str]] = {}
    for roll in rolls:
        if found := backfire_of(roll):
            warned.setdefault(found, []).append(roll.who.name)
    cautions = (
        msg("{names}: {warning}", names=together(names), warning=each.caution)
        for each, names in warned.items()
    )
    return Card(
        _call(attempt, together(roll.who.name for roll in rolls)),
        Tone.WAITING,
        against,
        said=first.say,
        notes=tuple(note for note in (ruling(attempt), *cautions) if note),
    )


def contest_card(contest: Contest, by: Who | None) -> Card:
    if not contest.done:
        return _open_contest_card(contest, by)
    names = [_name(each) for each in contest.entrants]
    thrown = [each for each in contest.entrants if each.throw]
    notes = [
        msg("{name} has {eyes}.", name=_name(each), eyes=what)
        for each in thrown
        if (what := eyes(each.throw))
    ]
    if tied := together(_name(each) for each in thrown if each.tie_breaks):
        notes.append(msg("Wild dice broke the tie for {names}.", names=tied))
    if contest.for_turn_order:
        headline = msg("{name} goes first", name=names[0])
    else:
        headline = msg("{name} wins the contest", name=names[0])
    return Card(
        headline,
        reason=msg("In order: {names}.", names=listed(names)),
        said=contest.say,
        hands=(*map(_summed, thrown), *(_tie_break(e, contest) for e in thrown if e.tie_breaks)),
        notes=tuple(notes),
    )


def _open_contest_card(contest: Contest, by: Who | None) -> Card:
    names = together(map(_name, contest.entrants))
    if by and contest.for_turn_order:
        headline = msg("{name} throws for turn order", name=by.name)
    elif by:
        headline = msg("{name} throws for a contest", name=by.name)
    elif contest.for_turn_order:
        headline = msg("{names} roll for turn order", names=names)
    else:
        headline = msg("{names} roll for a contest", names=names)
    thrown = (each for each in contest.entrants if each.throw)
    waiting = together(each.who.name for each in contest.entrants if each.who and not each.throw)
    return Card(
        headline,
        Tone.WAITING,
        msg("Waiting for {names}.", names=waiting) if waiting else msg("Waiting for the GM."),
        said=contest.say,
        hands=tuple(_summed(each) for each in thrown if by is None or each.belongs_to(by.id)),
        notes=tuple(
            msg("{name} rolls {terms}.", name=_name(each), terms=words)
            for each in contest.entrants
            if by is None and not each.throw and (words := all_terms(each))
        ),
    )


def _call(attempt: Attempt, names: Words) -> Words:
    if attempt.attribute and attempt.using:
        return msg(
            "The GM calls for {attribute} with {proficiency} from {names}",
            attribute=attempt.attribute,
            proficiency=attempt.using,
            names=names,
        )
    if what := attempt.attribute or attempt.using:
        return msg("The GM calls for {what} from {names}", what=what, names=names)
    return msg("The GM calls for a roll from {names}", names=names)


def _headline(name: Words, outcome: Outcome) -> Words:
    match outcome:
        case Outcome.EXCEPTIONAL_SUCCESS:
            return msg("{name} succeeds exceptionally", name=name)
        case Outcome.SUCCESS:
            return msg("{name} succeeds", name=name)
        case Outcome.FAILURE:
            return msg("{name} fails", name=name)
        case Outcome.COMPLICATED_FAILURE:
            return msg("{name} fails, with a complication", name=name)


def _comparison(roll: Roll) -> Words:
    total, dr = _sum(roll.attempt), difficulty(roll.difficulty)
    if roll.difficulty.dr is None:
        return msg("{total} against {dr}.", total=total, dr=dr)
    if roll.attempt.total >= roll.difficulty.dr:
        return msg("{total} makes {dr}.", total=total, dr=dr)
    return msg("{total} misses {dr}.", total=total, dr=dr)


def hand(attempt: Attempt) -> Hand:
    throw = attempt.throw
    assert throw
    in_eyes = throw.snake_dice + throw.seraph_dice
    results = [
        throw.wild if index == throw.replaced else sum(pair)
        for index, pair in enumerate(throw.pairs)
    ]
    used = results.index(throw.natural)
    clusters = [
        tuple(
            Die(
                face,
                marks=marks(
                    scored=index == used != throw.replaced,
                    replaced=index == throw.replaced,
                    eyes=2 * index + offset in in_eyes,
                ),
            )
            for offset, face in enumerate(pair)
        )
        for index, pair in enumerate(throw.pairs)
    ]
    if throw.wild is not None:
        eye = 2 * len(throw.pairs) in in_eyes
        wild = marks(scored=used == throw.replaced, wild=True, eyes=eye)
        clusters.append((Die(throw.wild, WILD_SIDES, wild),))
    label = listed([_name(attempt), terms(attempt)])
    return Hand(label, tuple(clusters), msg("total {total}", total=attempt.total), throw.origins)


def _summed(attempt: Attempt) -> Hand:
    """A contest has no one line of working, so each hand carries its own."""
    drawn = replace(hand(attempt), fanfare=eyes(attempt.throw))
    return replace(drawn, score=_sum(attempt)) if attempt.bonuses else drawn


def _tie_break(attempt: Attempt, contest: Contest) -> Hand:
    dice = tuple(Die(face, WILD_SIDES, marks(wild=True)) for face in attempt.tie_breaks)
    origins = (contest.tie_break_origin,) if contest.tie_break_origin else ()
    return Hand(msg("{name}, tie-break", name=_name(attempt)), (dice,), origins=origins)


def eyes(throw: Throw | None) -> Words:
    if throw is None:
        return ""
    wild = 2 * len(throw.pairs)
    wild_snake, wild_seraph = wild in throw.snake_dice, wild in throw.seraph_dice
    if throw.snake_eyes and throw.seraph_eyes:
        if wild_snake:
            return msg("Wild Snake and Seraph Eyes")
        if wild_seraph:
            return msg("Snake Eyes and a Wild Seraph")
        return msg("Snake Eyes and Seraph Eyes")
    if throw.snake_eyes:
        return msg("Wild Snake") if wild_snake else msg("Snake Eyes")
    if throw.seraph_eyes:
        return msg("Wild Seraph") if wild_seraph else msg("Seraph Eyes")
    return ""


def _eyes_effect(roll: Roll, throw: Throw, outcome: Outcome) -> Words:
    if not (what := eyes(throw)):
        return ""
    if not roll.eyes_decide:
        return msg("{eyes}, for the GM to narrate.", eyes=what)
    if throw.snake_eyes and throw.seraph_eyes:
        return msg("{eyes} cancel out.", eyes=what)
    match outcome:
        case Outcome.EXCEPTIONAL_SUCCESS:
            return msg("{eyes} makes a success exceptional.", eyes=what)
        case Outcome.SUCCESS:
            return msg("{eyes} brings an unlikely success.", eyes=what)
        case Outcome.FAILURE:
            return msg("{eyes} undoes the success.", eyes=what)
        case Outcome.COMPLICATED_FAILURE:
            return msg("{eyes} complicates the failure.", eyes=what)


def _swap(throw: Throw) -> Words:
    if throw.wild is None:
        return ""
    if throw.replaced is None:
        return msg("The wild {wild} replaces nothing.", wild=throw.wild)
    one, other = throw.pairs[throw.replaced]
    return msg("The wild {wild} replaces {one} and {other}.", wild=throw.wild, one=one, other=other)


def _sum(attempt: Attempt) -> Words:
    assert attempt.throw
    parts = [
        joined([f"{'-' if b.value < 0 else '+'} {abs(b.value)}", b.label]) for b in attempt.bonuses
    ]
    natural = str(attempt.throw.natural)
    return joined([natural, *parts, f"= {attempt.total}"]) if parts else natural


def _name(attempt: Attempt) -> Words:
    return attempt.who.label if attempt.who else msg("Someone unseen")
