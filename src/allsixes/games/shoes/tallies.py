"""Finished rolls of Roll for Shoes as plain facts."""

from collections.abc import Iterator

from allsixes.games.event import Event
from allsixes.games.shoes.chances import Matchup, success
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.events import RollPosted
from allsixes.games.shoes.roll_cards import opposition, pool_name
from allsixes.games.shoes.rules import Outcome
from allsixes.games.shoes.sides import Stage
from allsixes.games.shoes.state import State
from allsixes.games.tally import Tally
from allsixes.messages import msg


def tallies(state: State, event: Event) -> Iterator[Tally]:
    if not (isinstance(event, RollPosted) and event.roll.stage is Stage.DONE):
        return
    roll = event.roll
    rules = roll.rules or state.rules
    for mine, theirs in (roll.sides, roll.sides[::-1]):
        joining = theirs.throw and theirs.throw.hindrance
        throws = [each for each in (mine.throw, joining) if each and each.dice]
        if not (mine.throw and throws):
            continue
        verdict = mine.verdict
        foreseeable = verdict and theirs.pool is not None and not roll.was_held
        yield Tally(
            roll.id,
            mine.who.id if mine.who else None,
            mine.who.label if mine.who else msg("Opposition"),
            tuple(face for each in throws for face in each.dice + each.extra),
            tuple(dict.fromkeys(origin for each in throws for origin in each.origins)),
            edition_of(rules).total(mine.throw, theirs.throw),
            pool_name(mine),
            theirs.who.label if theirs.who else opposition(theirs),
            roll.say,
            outcome=verdict.outcome.value if verdict else "",
            succeeded=verdict is not None and verdict.outcome is Outcome.SUCCESS,
            chance=success(Matchup.of(mine, theirs), rules) if foreseeable else None,
        )
