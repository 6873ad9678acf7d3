"""What an expression means. Nodes are named tuples, because they are quick to import and build."""

from collections.abc import Sequence
from operator import eq, ge, gt, le, lt
from typing import NamedTuple, TypeAlias

Node: TypeAlias = "int | Decimal | Pool | Chain | Negated | Group | Call | Comparison | Tagged"

COMPARISONS = {"=": eq, ">=": ge, "<=": le, ">": gt, "<": lt}


class Test(NamedTuple):
    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return bool(COMPARISONS[self.sign](value, self.number))

    def among(self, faces: Sequence[int]) -> Sequence[int]:
        """The faces that pass. A range may be huge, so it is cut without looking at each."""
        if not isinstance(faces, range):
            return tuple(filter(self.holds, faces))
        start = self.number + (self.sign == ">") if self.sign in ("=", ">=", ">") else faces.start
        stop = self.number + (self.sign != "<") if self.sign in ("=", "<=", "<") else faces.stop
        return range(max(start, faces.start), min(stop, faces.stop))


class Keep(NamedTuple):
    how: str
    """kh, kl, dh or dl."""
    number: int


class Modifiers(NamedTuple):
    """In the order in which they apply."""

    reroll_until: tuple[Test, ...] = ()
    reroll_once: tuple[Test, ...] = ()
    explosion: str = ""
    """!, !! or !p."""
    explode_on: tuple[Test | None, ...] = ()
    """None is the highest face, which may not be known until the roll."""
    clamps: tuple[tuple[str, int], ...] = ()
    keeps: tuple[Keep, ...] = ()
    success: Test | None = None
    failure: Test | None = None
    order: str = ""


class Listed(NamedTuple):
    """A die that isn't numbered from 1."""

    faces: Sequence[int]
    """From the lowest, and each as often as it is on the die."""


FUDGE = Listed(range(-1, 2))
Sides: TypeAlias = "Node | Listed"  # untranslated: a type


class Pool(NamedTuple):
    size: Node
    sides: Sides
    modifiers: Modifiers | None = None


class Chain(NamedTuple):
    """Operators of one precedence, from the left. Flat, so that a long sum isn't a deep tree."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"


class Decimal(NamedTuple):
    quotient: Chain
    """Its exact value: 15/10 for 1.5."""
    digits: str


class Negated(NamedTuple):
    operand: Node


class Group(NamedTuple):
    members: tuple[Node, ...]
    keeps: tuple[Keep, ...]


class Call(NamedTuple):
    function: str
    arguments: tuple[Node, ...]


class Comparison(NamedTuple):
    left: Node
    sign: str
    right: Node


class Tagged(NamedTuple):
    operand: Node
    tag: str


class Expression(NamedTuple):
    """One roll. A line has several when it repeats."""

    node: Node
    target: "Node | None" = None
    label: str = ""
    typed: str = ""
    """Its own text, only in a line that would pass the limits if it were spelled out."""

    @property
    def has_dice(self) -> bool:
        return _has_dice(self.node) or (self.target is not None and _has_dice(self.target))


def _has_dice(node: Node) -> bool:
    return isinstance(node, Pool) or any(map(_has_dice, children(node)))


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Pool(size, sides):
            return (size,) if isinstance(sides, Listed) else (size, sides)
        case Chain(first, rest):
            return (first, *(operand for _, operand in rest))
        case Negated(operand) | Tagged(operand):
            return (operand,)
        case Group(members) | Call(_, members):
            return members
        case Comparison(left, _, right):
            return left, right
    return ()
