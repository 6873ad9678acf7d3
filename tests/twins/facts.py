"""What happened, read from the GM's side of the log. Nothing here looks at what players get."""

from dataclasses import fields, is_dataclass, replace

from allsixes.campaign.events import FreeRolled, Undone
from allsixes.campaign.story.events import Drawn
from allsixes.games.cogs import attempts as cogs
from allsixes.games.cogs.events import TurnPassed
from allsixes.games.event import Audience, Who
from allsixes.games.shoes import sides as shoes


def whole(events):
    return [event for event in events if event.audience is not Audience.PLAYERS]


def rolls_in(events):
    posted = [getattr(event, "roll", None) for event in whole(events)]
    called = [roll for event in whole(events) for roll in getattr(event, "rolls", ())]
    return [roll for roll in posted + called if isinstance(roll, shoes.Roll | cogs.Roll)]


def results(events, hidden):
    """The luck that players are meant to learn, when these characters are hidden."""
    found = {}
    for roll in rolls_in(events):
        found |= _of_cogs(roll, hidden) if isinstance(roll, cogs.Roll) else _of_shoes(roll, hidden)
    for event in whole(events):
        if isinstance(event, FreeRolled):
            found["free roll"] = event.rolls
        elif isinstance(event, Drawn):
            found["draw"] = event.faces
        elif isinstance(event, TurnPassed):
            found["turn"] = _place(event.to, hidden), event.round
        elif contest := getattr(event, "contest", None):
            found |= _of_contest(contest, hidden)
    return found


def agree(first, second):
    """A result that only one twin has is no matter of luck, so it is left for the test to see."""
    return all(first[key] == second[key] for key in first.keys() & second.keys())


def undone_by(events):
    return next((event.entry for event in events if isinstance(event, Undone)), None)


def opposition(roll):
    """The GM's dice, target or DR, if that is what the roll is against."""
    if isinstance(roll, cogs.Roll):
        return None if roll.difficulty.dr is None else (roll.difficulty.dr,)
    side = roll.opposing
    return None if side.who or side.pool is None else (side.pool, side.target, side.throw)


def but_for_opposition(thing):
    """For comparing. The names that characters had at the time are left out too."""
    if isinstance(thing, Who):
        return thing.id
    if isinstance(thing, cogs.Roll):
        thing = replace(thing, difficulty=None, warning=None, chances=None)
    elif isinstance(thing, shoes.Roll) and opposition(thing):
        thing = replace(thing, opposing=None)
    if is_dataclass(thing):
        thing = [type(thing).__name__, *(getattr(thing, field.name) for field in fields(thing))]
    return [*map(but_for_opposition, thing)] if isinstance(thing, list | tuple) else thing


def characters(thing):
    """The ids of those in a roll, a contest or a turn order."""
    return {who.id for who in ([thing.who] if isinstance(thing, cogs.Roll) else thing.characters)}


def waiting(play):
    order = getattr(play, "order", None)
    return [*play.rolls.values(), *getattr(play, "contests", {}).values(), *([order] * bool(order))]


def _of_cogs(roll, hidden):
    return {} if roll.who.id in hidden else {roll.key: (roll.attempt.throw, roll.outcome)}


def _of_shoes(roll, hidden):
    found = {}
    for side in roll.sides:
        if side.throw and not side.who:
            # Pools of different sizes have different keys, so their dice are free to differ.
            found[roll.id, side.pool, side.target] = side.throw
        elif side.throw and side.who.id not in hidden:
            found[roll.id, side.who.id] = side.throw.dice
            if side.verdict:
                found[roll.id, side.who.id, "verdict"] = side.throw.extra, side.verdict.outcome
    return found


def _of_contest(contest, hidden):
    seen = [each for each in contest.entrants if each.throw and each.who.id not in hidden]
    found = {("throw", each.who.id): each.throw for each in seen}
    if contest.done:
        found["places"] = [_place(who, hidden) for who in contest.characters]
        scores = [contest.score(each) for each in seen]
        tied = (each for each in seen if scores.count(contest.score(each)) > 1)
        found |= {("tie", each.who.id): each.tie_breaks for each in tied}
    return found


def _place(who, hidden):
    return None if who.id in hidden else who.id
