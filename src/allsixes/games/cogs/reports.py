"""COGS as JSON. These keys are public."""

from typing import Any

from allsixes.games.cogs import events
from allsixes.games.cogs.attempts import Attempt, Roll, Stage
from allsixes.games.cogs.backfire import backfire_of
from allsixes.games.cogs.state import State
from allsixes.games.event import Event


def report(event: Event) -> dict[str, Any]:
    match event:
        case events.RollPosted(roll=roll):
            return {"roll_id": roll.id, **roll_report(roll)}
        case events.RollsCalled(rolls=rolls):
            warning = next(filter(None, map(_warning, rolls)), None)
            return {"roll_id": rolls[0].id, "state": "waiting", "warning": warning}
        case events.ContestPosted(contest=contest, thrown_by=by):
            own = next((each for each in contest.entrants if by and each.belongs_to(by.id)), None)
            names = [each.who and each.who.name for each in contest.entrants]
            return {
                **(_attempt(own) if own else {}),
                "roll_id": contest.id,
                "state": "done" if contest.done else "waiting",
                "order": names if contest.done else None,
                "entrants": [_attempt(each) for each in contest.entrants],
            }
        case events.TurnPassed(to=to, round=round_):
            return {"turn": to and to.name, "round": round_}
        case events.SheetWritten(who=who):
            return {"id": who.id, "name": who.name}
    return {}


def roll_report(roll: Roll) -> dict[str, Any]:
    return {
        "state": "done" if roll.stage is Stage.DONE else "waiting",
        **_attempt(roll.attempt),
        "dr": roll.difficulty.dr,
        "hidden": roll.difficulty.hidden,
        "outcome": roll.outcome and roll.outcome.value,
        "warning": _warning(roll),
        "wants_advantage": roll.wants_advantage,
    }


def sheet_report(state: State, character: int) -> dict[str, Any]:
    sheet = state.sheets[character]
    return {
        "attributes": [{"name": a.name, "value": a.value} for a in state.attributes(character)],
        "proficiencies": [{"name": p.name, "expert": p.expert} for p in sheet.proficiencies],
        "modifiers": [{"name": m.name, "value": m.value, "on": m.on} for m in sheet.modifiers],
    }


def _warning(roll: Roll) -> str | None:
    found = backfire_of(roll)
    return str(found.warning) if found else None


def _attempt(attempt: Attempt) -> dict[str, Any]:
    throw = attempt.throw
    return {
        "character": attempt.who and str(attempt.who.label),
        "attribute": attempt.attribute,
        "using": attempt.using,
        "training": attempt.training.value,
        "edge": attempt.edge.value,
        "bonus": attempt.bonus,
        "pairs": throw and [list(pair) for pair in throw.pairs],
        "wild": throw and throw.wild,
        "natural": throw and throw.natural,
        "total": throw and attempt.total,
        "snake_eyes": throw and throw.snake_eyes,
        "seraph_eyes": throw and throw.seraph_eyes,
        "tie_breaks": list(attempt.tie_breaks),
        "dice_from": throw and list(throw.origins),
    }
