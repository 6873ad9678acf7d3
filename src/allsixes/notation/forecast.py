"""The least that a roll's odds can cost, known before any of the work.

The engine prices each step as it comes to it, so a hopeless last step would be met only after the
others. This goes through the same steps with sizes alone. Every figure here is at most the true
one, so nothing is refused that the engine would answer.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from math import log2
from typing import NamedTuple

from allsixes.notation.die_chances import steps_a_face
from allsixes.notation.faces import PLAIN, Faces, window
from allsixes.notation.mistakes import MAX_DICE, MAX_SIDES
from allsixes.notation.odds_engine import rounded_early
from allsixes.notation.syntax_tree import (
    Call,
    Chain,
    Comparison,
    Decimal,
    Expression,
    Group,
    Listed,
    Modifiers,
    Negated,
    Node,
    Pool,
    Tagged,
)
from allsixes.probability import costs
from allsixes.probability.budget import Budget, adding
from allsixes.probability.product_bounds import Products


class Outline(NamedTuple):
    """What is certain of a part's distribution."""

    totals: int = 1
    bits: float = 0
    run: range = range(0)
    """Whole numbers that all come up."""
    most: int = 0
    """Some total is this far from zero."""
    whole: bool = False
    broken: bool = False
    """Some total is a fraction. When neither this nor `whole` is known, both are False."""

    @classmethod
    def of(cls, run: range, bits: float) -> "Outline":
        return cls(run.stop - run.start, bits, run, max(-run[0], run[-1]), whole=True)

    @property
    def size(self) -> costs.Size:
        return costs.Size(self.totals, self.bits, self.most.bit_length(), not self.broken)


def check_cost(expressions: Sequence[Expression], budget: Budget) -> None:
    """Refuses what is sure to pass the budget, and takes nothing from it."""
    forecast = Forecast(copy(budget))
    for node, target, _, _ in expressions:
        total = forecast.total(node)
        if target is not None:
            forecast.compare(total, forecast.total(target))


class Forecast:
    """Its methods follow those of `Engine`."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def total(self, node: Node) -> Outline:
        return _rounded(self._outline(rounded_early(node)))

    def compare(self, left: Outline, right: Outline) -> Outline:
        # Which is truly the larger isn't known.
        bits = min(left.bits, right.bits)
        smaller, larger = sorted(each.size._replace(bits=bits) for each in (left, right))
        costs.comparing(larger, smaller, self._budget)
        return Outline(bits=left.bits + right.bits, whole=True)

    def _outline(self, node: Node) -> Outline:
        match node:
            case Pool():
                return self._pool(node)
            case Chain(first, rest) if node.is_sum:
                return self._sum([("+", first), *rest])
            case Chain(first, rest):
                return self._product(self._outline(first), rest)
            case Negated(operand):
                return _negated(self._outline(operand))
            case Tagged(operand) | Decimal(operand):
                return self._outline(operand)
            case Group(members, keeps):
                return self._ranked(members, *window(len(members), keeps))
            case Call("floor", (argument,)):
                return self.total(argument)
            case Call("abs", (argument,)):
                inner = self._outline(argument)
                costs.mapping(inner.size, self._budget)
                run = range(max(inner.run.start, 0), inner.run.stop)
                return inner._replace(totals=(inner.totals + 1) // 2, run=run)
            case Call(_, (argument,)):
                return _rounded(self._outline(argument))
            case Call(_, arguments):
                return self._ranked(arguments, 0, 1)
            case Comparison(left, _, right):
                return self.compare(self._outline(left), self._outline(right))
        assert isinstance(node, int)
        return Outline.of(range(node, node + 1), 0)

    def _sum(self, terms: Iterable[tuple[str, Node]]) -> Outline:
        parts, apart = [], []
        for sign, node in terms:
            while isinstance(node, Tagged):
                node = node.operand
            part = self._outline(node)
            parts.append(part if sign == "+" else _negated(part))
            if part.totals > 1 and not isinstance(node, Pool):
                apart.append(part.size)
        if len(apart) > 1:
            self._budget.spend(costs.least_to_add(*sorted(apart)[-2:]))
        totals, bits = sum(p.totals - 1 for p in parts) + 1, sum(p.bits for p in parts)
        whole = all(part.whole for part in parts)
        if not all(part.run for part in parts):
            return Outline(totals, bits, whole=whole)
        run = range(sum(p.run[0] for p in parts), sum(p.run[-1] for p in parts) + 1)
        return Outline.of(run, bits)._replace(totals=totals, whole=whole)

    def _product(self, left: Outline, rest: Iterable[tuple[str, Node]]) -> Outline:
        products = Products()
        products.include(left.run)
        for operator, operand in rest:
            right = self._outline(operand)
            costs.combining(left.size, right.size, self._budget, makes_fractions=operator == "/")
            bits, whole = left.bits + right.bits, left.whole and right.whole and operator != "/"
            if operator in ("*", "/") and all(p.most or p.totals > 1 for p in (left, right)):
                products.include(right.run, divides=operator == "/")
                totals = max(left.totals, right.totals, products.at_least)
                most = left.most * right.most if operator == "*" else 0
                # Nothing but 1 divides two neighbours.
                uneven = left.broken or (left.run.stop - left.run.start > 1 and right.most > 1)
                broken = operator == "/" and right.whole and uneven
                left = Outline(totals, bits, most=most, whole=whole, broken=broken)
            else:
                shrunk = operator == "//" and left.whole and isinstance(operand, int)
                totals = max(left.totals // right.most, 1) if shrunk else 1
                left, products = Outline(totals, bits, whole=whole or operator == "//"), Products()
        return left

    def _pool(self, pool: Pool) -> Outline:
        modifiers, budget = pool.modifiers or PLAIN, self._budget
        sizes = self.total(pool.size)
        if isinstance(pool.sides, Listed):
            sides, faces = Outline(), pool.sides.faces
        else:
            sides = self.total(pool.sides)
            faces = range(1, min(sides.most or 1, MAX_SIDES) + 1)
        largest = _thrown(min(sizes.most, MAX_DICE), faces, modifiers)
        if isinstance(pool.size, int) and isinstance(pool.sides, int | Listed):
            if pool.size and not modifiers.explosion:
                worked = any(modifiers._replace(keeps=(), order=""))
                budget.spend(len(faces) * steps_a_face(modifiers) * worked)
            if pool.size > 1 and not any(modifiers):
                budget.spend(largest.totals * 2 * adding(largest.bits))
            return largest
        if (cases := sizes.totals * sides.totals) > 1:
            budget.afford(cases * 300)
            budget.afford(largest.totals * cases * 3)
            budget.hold(largest.totals * cases / 2, largest.bits)
        return Outline(largest.totals, largest.bits, whole=True)

    def _ranked(self, members: Sequence[Node], start: int, stop: int) -> Outline:
        if stop - start == len(members):
            return self._sum(("+", member) for member in members)
        parts = [self._outline(member) for member in members]
        sizes = [part.size for part in parts]
        if stop - start == 1 and (start == 0 or stop == len(members)):
            costs.choosing(sizes, self._budget)
        elif start < stop:
            self._budget.spend(costs.least_to_rank(sizes, stop - start))
        return Outline(bits=sum(p.bits for p in parts), whole=all(p.whole for p in parts))


def _thrown(size: int, faces: Faces, modifiers: Modifiers) -> Outline:
    if modifiers.reroll_until or modifiers.clamps or modifiers.success or not size:
        return Outline(whole=True)
    sides = len(faces)
    bits, (start, stop) = size * log2(sides), window(size, modifiers.keeps)
    if not isinstance(faces, range):
        totals = (stop - start) * (len(set(faces)) - 1) + 1
        return Outline(whole=True) if modifiers.explosion else Outline(totals, bits, whole=True)
    if not modifiers.explosion:
        return Outline.of(range((stop - start) * faces[0], (stop - start) * faces[-1] + 1), bits)
    if modifiers.keeps or modifiers.reroll_once or any(modifiers.explode_on) or sides < 4:
        return Outline(whole=True)
    # These need no explosion, and come before the tail that is left unlisted.
    return Outline.of(range(size, size * (sides + 1) // 2 + 1), bits)


def _negated(part: Outline) -> Outline:
    return part._replace(run=range(1 - part.run.stop, 1 - part.run.start))


def _rounded(part: Outline) -> Outline:
    return part if part.whole else Outline(bits=part.bits, whole=True)
