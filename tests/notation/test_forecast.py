"""The forecast refuses the hopeless before any work, and never what the engine would answer."""

from fractions import Fraction
from random import Random

import pytest

from allsixes import Error
from allsixes.notation import Distribution, compare
from allsixes.notation.distribution import unreduced
from allsixes.notation.forecast import Forecast
from allsixes.notation.parser import parse
from allsixes.probability.budget import Budget, TooCostly
from allsixes.probability.product_bounds import Products
from tests.notation.expressions import any_text

PARTS = (
    *("d2", "d6", "d6", "d12", "d20", "d20", "d50", "2d6", "3d8", "4dF", "4d6kh3", "3d6dl3", "0d6"),
    *("d6!", "3d4!p", "2d6!!", "d8ro1", "d8rr1", "5d6>=4", "0", "1", "7", "1.5", "-d10", "d1"),
    *("(d20-10)", "(d12+5)", "(d4-d8)", "(d3)d4", "d(d12)", "(d4-1)d6kh2", "999999999999999999"),
)


class Watched(Budget):
    """Notes the most that was ever asked for, spent or not."""

    def __init__(self):
        super().__init__(seconds=0.02)
        self.lowest, self.held = self.left, 0

    def afford(self, steps):
        super().afford(steps)
        self.lowest = min(self.lowest, self.left - steps)

    def hold(self, numbers, bits):
        super().hold(numbers, bits)
        self.held = max(self.held, numbers * (40 + bits / 7.5))


def joined(rng, depth=2):
    if not depth or rng.random() < 0.3:
        return rng.choice(PARTS)
    a, b, c = (joined(rng, depth - 1) for _ in range(3))
    return rng.choice(
        [
            *(
                f"({a}*{b}*{c})",
                f"({a}*{a}*{a})",
                f"({a}/{b}*{c})",
                f"({a}*{b}//{c})",
                f"({a}%{b})",
            ),
            *(f"({a}+{b}-{c})", f"(({a})>{b})", f"max({a},{b})", f"abs({a})", f"ceil({a}/{b})"),
            *(f"{{{a},{b},{c}}}kh2", f"{{{a},{a},{a}}}dl1", f"{{{a},{b},{c}}}dl1dh1", f"({a})d4"),
        ]
    )


@pytest.mark.parametrize(("make", "count"), [(joined, 700), (any_text, 200)])
def test_a_forecast_is_never_more_than_the_truth(make, count):
    answered = 0
    for seed in range(count):
        text, real, foreseen = make(Random(seed)), Watched(), Watched()
        try:
            (expression,) = parse(text)
            chances = unreduced(Distribution(expression, real))
        except Error:
            continue
        outline = Forecast(foreseen).total(expression.node)
        assert outline.totals <= len(chances.values), text
        assert set(outline.run) <= set(chances.values), text
        assert outline.most <= max(-chances.values[0], chances.values[-1]), text
        assert outline.bits <= chances.bits, text
        assert foreseen.left >= real.left, text
        assert foreseen.lowest >= real.lowest, text
        assert foreseen.held <= real.held, text
        answered += 1
    assert answered > count / 3


def test_there_are_as_many_products_as_promised():
    for seed in range(300):
        rng, products, found = Random(seed), Products(), {(1, 1)}
        starts = [rng.choice([1, 1, 1, 2, 6, 90, -4, -30]) for _ in range(2)]
        runs = [range(start, start + rng.randint(2, 24)) for start in starts]
        while len(found) < 200:
            run, divides = rng.choice(runs), rng.random() < 0.2
            products.include(run, divides=divides)
            values = {(abs(n), 1)[:: -1 if divides else 1] for n in run if n}
            found = {Fraction(a * c, b * d).as_integer_ratio() for a, b in found for c, d in values}
            assert products.at_least <= len(found), (seed, runs)
            if rng.random() < 0.1:
                break


@pytest.mark.parametrize(
    "text",
    [
        *("*".join([die] * n) for die, n in [("d20", 12), ("d6", 60), ("2d6", 20), ("d100", 4)]),
        *(
            "d20*d12*d10*d8*" * 4 + "d6",
            "1d20000" + "*999999999999999999" * 40,
            "d1000*d1000*d1000",
        ),
        *("d300/d300/d300", "d1000*d1000%d1000", "d1000*d1000+d1000*d1000", "1d1000000ro1*d6"),
        *("d1000*d1000>d1000*d1000*d99", "1d1000000ro1 vs 1d1000000ro2", "1d(d1000*d1000)"),
        *("max(2d1000000,2d1000000)", "{1000d100,1000d100,1000d100}kh2", "1d(10d100000)"),
        *("/".join(["d20"] * 8), "floor(d1000*d1000/3)*d100"),
        "; ".join(f"d{sides}*d{sides}" for sides in range(995, 1_001)),
    ],
    ids=lambda text: text[:24],
)
def test_a_hopeless_last_step_is_refused_before_the_first(text):
    budget = Budget()
    with pytest.raises(TooCostly):
        compare(text, budget, 6)
    assert budget.left == Budget().left
