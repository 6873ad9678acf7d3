"""The chances of a tree. Each part is independent of the others, so they combine simply."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from math import floor

from allsixes.notation.arithmetic import FUNCTIONS, OPERATORS
from allsixes.notation.faces import PLAIN, check_size, faces_of, likely_throws, window
from allsixes.notation.pool_chances import pool_chances, scoring_die
from allsixes.notation.syntax_tree import (
    Call,
    Chain,
    Comparison,
    Decimal,
    Group,
    Listed,
    Modifiers,
    Negated,
    Node,
    Pool,
    Tagged,
    children,
)
from allsixes.probability.budget import Budget, multiplying
from allsixes.probability.groups import ranked_members
from allsixes.probability.sums import added, sum_of_copies
from allsixes.probability.weights import Chances, combined, compared, extreme, mapped, mixture

TAIL = Fraction(1, 10**12)
"""The most chance that explosions may leave unlisted."""


class Engine:
    def __init__(self, nodes: list[Node], budget: Budget) -> None:
        self._budget = budget
        sharing = sum(map(_exploding_pools, nodes))
        self._tail = TAIL / sharing if sharing > 1 else TAIL

    def total(self, node: Node) -> Chances:
        chances = self._chances(rounded_early(node))
        return chances if chances.whole else mapped(chances, floor, self._budget)

    def _chances(self, node: Node) -> Chances:
        budget = self._budget
        match node:
            case Pool():
                return self._pool(node)
            case Chain(first, rest) if node.is_sum:
                return self._sum([("+", first), *rest])
            case Chain(first, rest):
                result = self._chances(first)
                for operator, operand in rest:
                    result = self._product(result, operator, self._chances(operand))
                return result
            case Negated(operand):
                return self._chances(operand).negated()
            case Tagged(operand) | Decimal(operand):
                return self._chances(operand)
            case Group():
                return self._group(node)
            case Call("floor", (argument,)):
                return self.total(argument)
            case Call(function, arguments) if function in FUNCTIONS:
                inner = self._chances(arguments[0])
                if inner.whole and function != "abs":
                    return inner
                return mapped(inner, FUNCTIONS[function], budget)
            case Call(function, arguments):
                return extreme([self._chances(a) for a in arguments], function == "max", budget)
            case Comparison(left, sign, right):
                return compared(self._chances(left), sign, self._chances(right), budget)
        assert isinstance(node, int)
        return Chances.certain(node)

    def _sum(self, terms: list[tuple[str, Node]]) -> Chances:
        """Plain pools share one recurrence, which is far quicker than adding them in turn."""
        plain, others = [], []
        exploding: Counter[tuple[str, int | Listed, Modifiers]] = Counter()
        for sign, node in terms:
            while isinstance(node, Tagged):
                node = node.operand
            match node:
                case Pool(int(size), int() | Listed(range()) as sides, modifiers) if not (
                    modifiers and (modifiers.explosion or modifiers.keeps)
                ):
                    die = scoring_die(faces_of(sides), modifiers or PLAIN, self._budget)
                    plain.append((die if sign == "+" else die.negated(), size))
                case Pool(int(size), int() | Listed() as sides, Modifiers(keeps=()) as modifiers):
                    exploding[sign, sides, modifiers] += size
                case _:
                    part = self._chances(node)
                    others.append(part if sign == "+" else part.negated())
        for (sign, sides, alike), size in exploding.items():
            part = self._pool(Pool(size, sides, alike))
            others.append(part if sign == "+" else part.negated())
        parts = sorted([sum_of_copies(plain, self._budget), *others], key=lambda c: len(c.weights))
        return reduce(lambda a, b: added(a, b, self._budget), parts)

    def _product(self, left: Chances, operator: str, right: Chances) -> Chances:
        result = combined(left, OPERATORS[operator], right, self._budget)
        if result.tail and left.mean is not None and right.mean is not None:
            if operator == "*":
                return result.with_mean(left.mean * right.mean)
            if operator == "/" and len(right.weights) == 1 and not right.tail:
                return result.with_mean(left.mean / right.mean)
        return result

    def _pool(self, pool: Pool) -> Chances:
        budget, modifiers = self._budget, pool.modifiers or PLAIN

        def of(size: int, each: int) -> Chances:
            faces = faces_of(pool.sides if isinstance(pool.sides, Listed) else each)
            likely_throws(check_size(size), faces, modifiers)
            return pool_chances(size, faces, modifiers, self._tail, budget)

        if isinstance(pool.size, int) and isinstance(pool.sides, int):
            return of(pool.size, pool.sides)
        sizes = self.total(pool.size)
        sides = Chances.certain(0) if isinstance(pool.sides, Listed) else self.total(pool.sides)
        cases = len(sizes.weights) * len(sides.weights)
        if cases == 1 and not (sizes.tail or sides.tail):
            return of(int(sizes.values[0]), int(sides.values[0]))
        budget.afford(cases * 300)
        parts = []
        for size, size_weight in reversed(sizes.items()):
            for each, side_weight in reversed(sides.items()):
                chance = Fraction(size_weight * side_weight, sizes.denominator * sides.denominator)
                before = budget.left
                parts.append((chance, of(int(size), int(each))))
                if len(parts) == 1:
                    # The largest case comes first, and says what the rest will cost.
                    self._foresee(parts[0][1], before - budget.left, cases, len(sides.weights))
        result = mixture(parts, budget)
        if sizes.tail and sizes.mean is not None and not (modifiers.keeps or sides.tail):
            # Each die adds the same on average, however many there are.
            means = [(weight, of(1, int(each)).mean) for each, weight in sides.items()]
            known = [weight * mean for weight, mean in means if mean is not None]
            if len(known) == len(means):
                return result.with_mean(sizes.mean * sum(known) / sides.denominator)
        return result

    def _foresee(self, largest: Chances, steps: float, cases: int, kinds: int) -> None:
        """Mixing brings every case to one denominator, which grows with each kind of die."""
        totals, bits = len(largest.weights) * cases / 2, largest.bits
        scaling = multiplying(bits / 2, bits * (0.5 + kinds / 5))
        self._budget.afford(steps * cases / 3 + totals * (5 + scaling))
        self._budget.hold(totals, bits)

    def _group(self, group: Group) -> Chances:
        size = len(group.members)
        start, stop = window(size, group.keeps)
        if (start, stop) == (0, size):
            return self._sum([("+", member) for member in group.members])
        members = [self._chances(member) for member in group.members]
        if stop - start == 1 and (start == 0 or stop == size):
            return extreme(members, stop == size, self._budget)
        return ranked_members(members, start, stop, self._budget)


def rounded_early(total: Node) -> Node:
    """A total is rounded down anyway, and whole numbers are far quicker than fractions."""
    if isinstance(total, Chain) and total.rest[-1][0] == "/":
        return Chain(total.first, (*total.rest[:-1], ("//", total.rest[-1][1])))
    return total


def _exploding_pools(node: Node) -> int:
    own = isinstance(node, Pool) and bool(node.modifiers and node.modifiers.explosion)
    return own + sum(map(_exploding_pools, children(node)))
