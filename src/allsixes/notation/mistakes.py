"""Refusals that point at a place in the text, and the limits on that text."""

from allsixes.errors import Invalid, OverLimit
from allsixes.messages import Words, either, joined, msg

MAX_LENGTH = 1_000
MAX_DEPTH = 32
MAX_DIGITS = 18
MAX_REPEATS = 100
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_LIKELY_THROWS = 25_000
"""With rerolls and explosions, on average."""
MAX_THROWS = 500_000
"""One pool's freak run is stopped here. Within the other limits, that is under 1 in 10^8."""
TOO_MANY_THROWS = msg(
    "With its rerolls and explosions this would pass {most:,} dice.", most=MAX_LIKELY_THROWS
)
TOO_MANY_DICE = msg("A roll can have {most:,} dice.", most=MAX_DICE)

_CONTEXT = 12
_LONGEST_HINT = 120
"""A longer one is left out of the message, which must fit a phone or a Discord reply."""


class Mistake(Invalid):
    guesses: tuple[str | None, ...] = ()
    """Lines that may have been meant, not yet checked. `hints.with_hints` does that."""
    last_guess: str | None = None
    """For when none of those is accepted."""

    def __init__(
        self, problem: Words, text: str, position: int, hints: tuple[str, ...] = ()
    ) -> None:
        """`position` is the index in `text` at which the problem starts.

        Each of `hints` is a whole line that can be rolled as it stands.
        """
        self.problem, self.text, self.position, self.hints = problem, text, position, hints
        short = [msg('"{text}"', text=hint) for hint in hints if len(hint) <= _LONGEST_HINT]
        advice = msg("Try {hints}.", hints=either(short)) if short else None
        if there := text[position : position + _CONTEXT].strip():
            place = msg('(Character {number}, at "{text}".)', number=position + 1, text=there)
        else:
            place = msg("(At the end of the text.)")
        super().__init__(joined([problem, advice, place]))


class LimitMistake(Mistake, OverLimit):
    code = OverLimit.code
