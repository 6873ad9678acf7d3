"""A guess at what was meant becomes a hint only once it is known to roll."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from allsixes.dice import SeededDice
from allsixes.errors import Invalid
from allsixes.messages import Words, joined
from allsixes.notation.mistakes import MAX_LENGTH, Mistake
from allsixes.notation.printer import line_reading
from allsixes.notation.roller import Drawn, evaluate
from allsixes.notation.syntax_tree import Expression

_MOST_TRIES = 10
"""A line may hold any number of mistakes, and must still be refused at once."""

Read = Callable[[str], tuple[Expression, ...]]
_Corrected = tuple[str, list[Words]]
"""A line that parses, and the further problems that were mended on the way to it."""


def with_hints(mistake: Mistake, read: Read) -> Mistake:
    found = [*_accepted(mistake, mistake.guesses, read, count())]
    found = found or [*_accepted(mistake, [mistake.last_guess], read, count())]
    # A hint changes nothing without a word about it.
    problems = [mistake.problem, *(problem for _, further in found for problem in further)]
    hints = tuple(dict.fromkeys(line for line, _ in found))
    return type(mistake)(joined(dict.fromkeys(problems)), mistake.text, mistake.position, hints)


def _accepted(
    mistake: Mistake,
    guesses: Sequence[str | None],
    read: Read,
    tries: Iterator[int],
) -> Iterator[_Corrected]:
    for guess in filter(None, guesses):
        if len(guess) > MAX_LENGTH or next(tries) >= _MOST_TRIES:
            continue
        try:
            rolls = read(guess)
        except Mistake as later:
            # A mistake in what the guess left alone is mended too. One that it made ends it.
            if mistake.text.rstrip()[mistake.position + 1 :].endswith(guess[later.position :]):
                for line, further in _accepted(later, later.guesses, read, tries):
                    yield line, [later.problem, *further]
                    break
        else:
            if _survives_a_throw(rolls):
                yield guess, []


def _survives_a_throw(rolls: tuple[Expression, ...]) -> bool:
    """A divisor of zero, or computed dice that can't be, may show only in a trial throw."""
    if not re.search(r"[/%]|\)d|d\(", line_reading(rolls)):
        return True
    dice, drawn = SeededDice(0), Drawn()
    try:
        for roll in rolls:
            for node in filter(None, roll[:2]):
                evaluate(node, dice, drawn, None)
    except Invalid:
        return False
    return True
