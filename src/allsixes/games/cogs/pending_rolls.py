"""What waits at a COGS table, and on whom."""

from collections.abc import Iterator
from dataclasses import replace

from allsixes.games.cast import Cast, Member
from allsixes.games.cogs.attempts import Attempt, Contest, Roll, Stage
from allsixes.games.cogs.backfire import backfire_of, warned
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.resolution import reckon
from allsixes.games.cogs.roll_terms import all_terms, difficulty, request, ruling
from allsixes.games.cogs.sheet import Lists, Sheet
from allsixes.games.cogs.state import State
from allsixes.games.memo import remembered
from allsixes.games.pending import Action, Pending
from allsixes.matching import named
from allsixes.messages import Words, joined, msg

_TO_THROW = msg("Has to throw")


def pending(state: State, cast: Cast) -> Iterator[Pending]:
    for roll in state.rolls.values():
        who = roll.who.id
        yield _waiting(roll, cast[who], state.sheets[who], state.lists, state.rules)
    for contest in state.contests.values():
        # Those who have thrown are still in it, so they can be withdrawn and can't retire.
        thrown = [each.who.id for each in contest.entrants if each.who and each.throw]
        for entrant in contest.entrants:
            if entrant.who and not entrant.throw:
                member = cast[entrant.who.id]
                text = _to_throw(contest, member.name, all_terms(reckon(state, member, entrant)))
                yield Pending(
                    "cogs.answer",
                    contest.id,
                    member.id,
                    joined([text, *_lacks(state, member, entrant)]),
                    _answer(member, entrant),
                    rollers=(member.id, *thrown),
                    goes_on=True,
                    brief=_TO_THROW,
                )


# Every entry asks again for all that waits, and changes one roll or sheet at most.
@remembered
def _waiting(roll: Roll, member: Member, sheet: Sheet, lists: Lists, rules: HouseRules) -> Pending:
    state = State(rules, lists, {member.id: sheet})
    now = replace(roll, attempt=reckon(state, member, roll.attempt))
    return (_asked if roll.stage is Stage.ASKED else _called)(state, member, now)


def _asked(state: State, member: Member, roll: Roll) -> Pending:
    name = member.name
    return Pending(
        "cogs.dr",
        roll.id,
        member.id,
        joined([request(name, roll), *_lacks(state, member, roll.attempt)]),
        (Action("cogs.dr", msg("GM: set the DR for {name}", name=name), ("dr",), for_gm=True),),
        for_gm=True,
        rollers=(member.id,),
        opened_by=member.id,
        brief=msg("Waiting for a DR"),
    )


def _called(state: State, member: Member, roll: Roll) -> Pending:
    name, attempt, dr = member.name, roll.attempt, difficulty(roll.difficulty)
    if terms := all_terms(attempt):
        text = msg("{name} is called to roll {terms} against {dr}.", name=name, terms=terms, dr=dr)
    else:
        text = msg("{name} is called to roll against {dr}.", name=name, dr=dr)
    found = backfire_of(warned(roll, state.rules))
    return Pending(
        "cogs.answer",
        roll.id,
        member.id,
        joined([text, *_lacks(state, member, attempt), ruling(attempt)]),
        _answer(member, attempt),
        (found.caution,) if found else (),
        rollers=(member.id,),
        brief=_TO_THROW,
    )


def _to_throw(contest: Contest, name: str, terms: Words) -> Words:
    what = msg("the turn order") if contest.for_turn_order else msg("a contest")
    if terms:
        return msg(
            "{name} has to throw for {what}, rolling {terms}.", name=name, what=what, terms=terms
        )
    return msg("{name} has to throw for {what}.", name=name, what=what)


def _answer(member: Member, attempt: Attempt) -> tuple[Action]:
    """It asks for whatever the GM left open."""
    asks = ("attribute",) * (not (attempt.attribute or attempt.no_attribute))
    asks += ("using",) * (not (attempt.using or attempt.untrained))
    return (Action("cogs.answer", msg("Throw for {name}", name=member.name), asks),)


def _lacks(state: State, member: Member, attempt: Attempt) -> Iterator[Words]:
    """Sentences on what the roll names and the sheet lacks."""
    owner, attribute, using = member.name, attempt.attribute, attempt.using
    if attribute and not named(attribute, state.attributes(member.id)):
        yield msg("{owner} has no {name}, so it adds nothing.", owner=owner, name=attribute)
    if using and not named(using, state.sheets[member.id].proficiencies):
        yield msg("{owner} is untrained in {name}.", owner=owner, name=using)
