"""Dice in the middle of a text, such as [[1d6]]."""

import re

from allsixes import notation
from allsixes.campaign.events import FreeRolled, FreeTotal
from allsixes.campaign.free_rolls import stored
from allsixes.dice import Dice
from allsixes.errors import Invalid, OverLimit
from allsixes.games.event import Audience
from allsixes.messages import msg, quoted

MAX_ROLLS = 20
MAX_DICE = 1_000

OPEN, CLOSE = "\u27e6", "\u27e7"
"""Round a result. A person's own are turned into plain brackets, so none can be faked."""

_INLINE = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
_PLAIN = str.maketrans(OPEN + CLOSE, "[]")

Results = tuple[tuple[str, str], ...]
"""Each roll as it was typed, and what it came to."""


def typed_in(text: str) -> list[str]:
    """What isn't dice, such as a wiki's link, stays text."""
    return [_tidy(each) for each in _INLINE.findall(text) if notation.is_roll(each)]


def throw(text: str, by: str, dice: Dice) -> tuple[Results, FreeRolled | None]:
    typed = typed_in(text)
    if len(typed) > MAX_ROLLS:
        raise OverLimit(msg("One text can hold {most} rolls.", most=MAX_ROLLS))
    results: list[tuple[str, str]] = []
    rolls: list[FreeTotal] = []
    for each in typed:
        try:
            line = notation.throw(each, dice)
        except Invalid as error:
            cause = msg("{dice} can't be rolled. {cause}", dice=quoted(each), cause=error.message)
            raise (OverLimit if isinstance(error, OverLimit) else Invalid)(cause) from None
        rolls += stored(line)
        if sum(len(term.faces) for roll in rolls for term in roll.terms) > MAX_DICE:
            raise OverLimit(msg("One text can throw {most:,} dice.", most=MAX_DICE))
        totals = ", ".join(str(roll.total) for roll in line.rolls)
        results.append((each, f"{line.reading} = {totals}"))
    readings = ", ".join(roll.reading for roll in rolls)
    event = FreeRolled(Audience.TABLE, by, readings, "", tuple(rolls), dice.origin)
    return tuple(results), event if rolls else None


def filled(text: str, results: Results) -> str:
    """With each result in its roll's place."""
    left, parts = list(results), _INLINE.split(text)
    for at, part in enumerate(parts):
        if at % 2 and left and left[0][0] == _tidy(part):
            # Two stars would be read as emphasis.
            parts[at] = OPEN + left.pop(0)[1].replace("*", "×") + CLOSE
        else:
            parts[at] = (f"[[{part}]]" if at % 2 else part).translate(_PLAIN)
    return "".join(parts)


def _tidy(typed: str) -> str:
    return " ".join(typed.split())
