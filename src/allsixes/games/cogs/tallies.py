"""Finished rolls of COGS as plain facts."""

from collections.abc import Iterator
from dataclasses import replace

from allsixes.games.cogs.attempts import Attempt
from allsixes.games.cogs.chances import success
from allsixes.games.cogs.events import ContestPosted, RollPosted
from allsixes.games.cogs.roll_terms import difficulty, terms
from allsixes.games.cogs.state import State
from allsixes.games.event import Event
from allsixes.games.tally import Tally
from allsixes.messages import msg


def tallies(state: State, event: Event) -> Iterator[Tally]:
    match event:
        case RollPosted(roll=roll, revealed=revealed) if roll.outcome:
            attempt, dr = roll.attempt, roll.difficulty.dr
            # By the time of a reveal, the house rules may no longer be the roll's.
            chance = None
            if dr is not None and not revealed:
                chance = success(dr, attempt.bonus, attempt.training, attempt.edge, state.rules)
            yield replace(
                _thrown(roll.id, attempt, roll.say),
                against=difficulty(roll.difficulty),
                outcome=roll.outcome.value,
                succeeded=roll.outcome.succeeds,
                chance=chance,
            )
        case ContestPosted(contest=contest) if contest.done:
            for place, entrant in enumerate(contest.entrants, 1):
                if entrant.throw:
                    tally = _thrown(contest.id, entrant, contest.say)
                    outcome = msg("place {place}", place=place)
                    yield replace(tally, against=msg("a contest"), outcome=outcome)


def _thrown(roll: int, attempt: Attempt, said: str) -> Tally:
    who, throw = attempt.who, attempt.throw
    assert who
    assert throw
    faces = tuple(face for pair in throw.pairs for face in pair)
    return Tally(
        roll,
        who.id,
        who.label,
        faces,
        throw.origins,
        attempt.total,
        terms(attempt),
        "",
        said,
        throw.wild,
    )
