"""A finished roll. Its reading and its single dice are worked out only when asked for."""

from collections.abc import Sequence
from itertools import chain, islice
from math import floor

from allsixes.dice import Dice, SystemDice, source, throwing
from allsixes.notation.parser import parse
from allsixes.notation.printer import line_reading, tags
from allsixes.notation.roller import Drawn, Term, check_dice_limit, evaluate
from allsixes.notation.scanner import Scanner
from allsixes.notation.syntax_tree import Expression

_SYSTEM = SystemDice()


class Roll:
    __slots__ = ("_drawn", "_expressions", "_repeats", "target", "total")

    total: int
    """For a line of several rolls, their sum."""
    target: int | None
    """What came after `vs`."""
    _expressions: tuple[Expression, ...]
    _drawn: Drawn
    _repeats: "tuple[Roll, ...]"

    @property
    def rolls(self) -> "tuple[Roll, ...]":
        """Each roll of the line: this one alone, unless it repeats."""
        return self._repeats or (self,)

    @property
    def reading(self) -> str:
        return line_reading(self._expressions)

    @property
    def label(self) -> str:
        labels = (each.label or ", ".join(tags(each.node)) for each in self._expressions)
        return "; ".join(label for label in dict.fromkeys(labels) if label)

    @property
    def success(self) -> bool | None:
        return None if self.target is None else self.total >= self.target

    @property
    def terms(self) -> tuple[Term, ...]:
        if self._repeats:
            return tuple(term for each in self._repeats for term in each.terms)
        terms: list[Term] = []
        again = _ReplayedDice(self._drawn)
        for node in self._expressions[0][:2]:
            if node is not None:
                evaluate(node, again, [], terms)
        return tuple(terms)

    def __eq__(self, other: object) -> bool:
        """The same dice, fallen the same way."""
        if not isinstance(other, Roll):
            return NotImplemented
        return (self._expressions, self._drawn) == (other._expressions, other._drawn)

    def __hash__(self) -> int:
        return hash((self._expressions, self.total))

    def __repr__(self) -> str:
        return f"<Roll {self.reading} = {self.total}>"


class _ReplayedDice(Dice):
    """The faces of an earlier roll."""

    def __init__(self, drawn: Drawn) -> None:
        self._faces = chain.from_iterable(drawn)

    def throw(self, count: int, sides: int) -> list[int]:
        return list(islice(self._faces, count))

    def throw_listed(self, count: int, faces: Sequence[int], name: str) -> list[int]:
        return self.throw(count, len(faces))


def roll(text: str, *, dice: Sequence[int] | None = None, seed: int | None = None) -> Roll:
    """Roll dice notation with the system's generator, a seed, or the faces of real dice."""
    if dice is None and seed is None:
        return throw(text, _SYSTEM)
    with throwing(dice, source(seed)) as hand:
        return throw(text, hand)


def throw(text: str, dice: Dice) -> Roll:
    try:
        expressions = parse(text)
    except TypeError:
        Scanner(text)  # The cache can't hash it, so it isn't text. This says so.
        raise
    if len(expressions) == 1:
        return _one(expressions, dice)
    result = Roll()
    result._repeats, result._drawn = (), []
    for each in expressions:
        result._repeats += (_one((each,), dice),)
        result._drawn += result._repeats[-1]._drawn
        check_dice_limit(result._drawn)
    result._expressions, result.target = expressions, None
    result.total = sum(each.total for each in result._repeats)
    return result


def _one(expressions: tuple[Expression, ...], dice: Dice) -> Roll:
    node, target, _, _ = expressions[0]
    result = Roll()
    drawn: Drawn = []
    result.total = floor(evaluate(node, dice, drawn, None))
    result.target = None if target is None else floor(evaluate(target, dice, drawn, None))
    result._expressions, result._drawn, result._repeats = expressions, drawn, ()
    return result
