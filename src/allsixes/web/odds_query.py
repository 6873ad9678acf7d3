"""Reading the link of a game's own odds explorer."""

from collections.abc import Mapping
from fractions import Fraction

from allsixes.errors import Invalid, OverLimit
from allsixes.messages import MOST_DIGITS, msg, quoted

Asked = Mapping[str, str]


def number(asked: Asked, name: str, default: int) -> int:
    typed = asked.get(name, "").strip()
    if len(typed) > MOST_DIGITS:
        raise OverLimit(
            msg(
                "{text} is too long: a number can have {most} digits.",
                text=quoted(typed),
                most=MOST_DIGITS,
            )
        )
    try:
        return int(typed) if typed else default
    except ValueError:
        raise Invalid(msg("{text} isn't a whole number.", text=quoted(typed))) from None


def wanted_chance(asked: Asked) -> Fraction:
    wanted = number(asked, "chance", 60)
    if not 0 <= wanted <= 100:
        raise Invalid(msg("A chance is a percentage from 0 to 100."))
    return Fraction(wanted, 100)
