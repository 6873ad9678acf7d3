"""Seeded random dice notation, each with the same question put to icepool."""

import operator
from fractions import Fraction
from math import ceil, floor

import icepool

SIGNS = {
    "=": operator.eq,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}
FUNCTIONS = {
    "floor": floor,
    "ceil": ceil,
    "abs": abs,
    "round": lambda value: floor(value + Fraction(1, 2)),
    "-": operator.neg,
}
DEPTH = 7
"""How many explosions of one die icepool follows."""


def comparison(rng, faces):
    sign, number = rng.choice(["=", "=", *SIGNS]), rng.choice(faces)
    return f"{sign}{number}", lambda value: SIGNS[sign](value, number)


def keeps(rng, size):
    chosen = [
        (rng.choice(["kh", "kl", "dh", "dl"]), rng.randint(0, size) or rng.randint(0, 1))
        for _ in range(rng.choice([1, 1, 1, 2]))
    ]

    def keep(values):
        values = sorted(values)
        for how, n in chosen:
            values = values[::-1] if how[1] == "h" else values
            values = sorted(values[:n] if how[0] == "k" else values[n:])
        return values

    return "".join(f"{how}{n}" for how, n in chosen), keep


class Pool:
    """Each rule is written out here again, apart from the product's."""

    def __init__(self, rng, size, sides, explosions):
        self.size = size
        if sides == "listed":
            choices = rng.choice([range(5), range(-3, 4), (-40, 1, 2, 100)])
            listed = [rng.choice(choices) for _ in range(rng.randint(2, 5))]
            self.faces, sides = sorted(listed), f"{{{','.join(map(str, listed))}}}"
        else:
            self.faces = [-1, 0, 1] if sides == "F" else list(range(1, sides + 1))
        self.until = self.once = self.explodes = self.counts = self.fails = None
        self.kind, self.least, self.most, self.keep = "", -(10**9), 10**9, list
        parts = []
        if rng.random() < 0.2:
            text, self.until = comparison(rng, self.faces)
            parts.append(f"rr{text}")
        if rng.random() < 0.3:
            text, self.once = comparison(rng, self.faces)
            parts.append(f"ro{text}")
        if rng.random() < explosions:
            self.kind, face = rng.choice(["!", "!!", "!p"]), rng.choice([*self.faces, 0, 0, 0])
            face = face or self.faces[-1]
            self.explodes = lambda value: value == face
            parts.append(f"{self.kind}={face}")
        if rng.random() < 0.3:
            self.least = rng.choice(self.faces)
            self.most = rng.choice([self.most, self.least + rng.randint(0, 4)])
            parts.append(f"min{self.least}" + f"max{self.most}" * (self.most < 10**9))
        if rng.random() < 0.55:
            text, self.keep = keeps(rng, size)
            parts.append(text)
        if rng.random() < 0.3:
            text, self.counts = comparison(rng, self.faces)
            parts.append(f"cs{text}")
            if rng.random() < 0.5:
                text, self.fails = comparison(rng, self.faces)
                parts.append(f"f{text}")
        if rng.random() < 0.1:
            parts.append("sa")
        rng.shuffle(parts)
        self.text = f"{size}d{sides}{''.join(parts)}"

    def total(self, values):
        values = self.keep(min(max(value, self.least), self.most) for value in values)
        if not self.counts:
            return sum(values)
        return sum(self.counts(v) - bool(self.fails and self.fails(v)) for v in values)

    def by_icepool(self):
        """A die is the tuple of the values that it puts in the pool."""
        die = icepool.Die(self.faces)
        if self.until:
            die = die.reroll(set(filter(self.until, self.faces)), depth="inf")
        # Throwing every face again changes nothing, and icepool divides by zero at it.
        if self.once and not all(map(self.once, die.outcomes())):
            die = die.reroll(list(filter(self.once, die.outcomes())), depth=1)
        if not (self.kind or self.keep is not list):
            return self.size @ die.map(lambda value: self.total([value]))
        if not self.kind:
            return die.pool(self.size).expand().map(self.total, star=False)
        chains = {}
        for depth in range(DEPTH + 1):
            (top,) = set(filter(self.explodes, self.faces))
            for face, ways in die.items():
                if face != top or depth == DEPTH:
                    first, *later = [top] * depth + [face]
                    values = [first, *(value - (self.kind == "!p") for value in later)]
                    chains[len(chains)] = (
                        [sum(values)] if self.kind == "!!" else values,
                        ways * die.quantity(top) ** depth * die.denominator() ** (DEPTH - depth),
                    )
        self.cut = self.size * die.probability(top) ** (DEPTH + 1)
        numbered = icepool.Die({number: ways for number, (_, ways) in chains.items() if ways})
        return (
            numbered.pool(self.size)
            .expand()
            .map(lambda each: self.total([v for n in each for v in chains[n][0]]), star=False)
        )


def expression(rng, depth, pool):
    """The text, and a function that gives icepool's unrounded die. `pool` makes each pool."""
    shape = rng.randrange(7) if depth else rng.choice([7, 8, 8, 8])
    if shape == 7:
        number = rng.randint(0, 5)
        return str(number), lambda: icepool.Die([number])
    if shape == 8:
        dice = pool()
        return f"({dice.text})", dice.by_icepool
    parts = [expression(rng, rng.randrange(depth), pool) for _ in range(2 + (shape == 4))]
    texts = [text for text, _ in parts]

    def joined(function, count=None):
        return lambda: icepool.map(function, *(die() for _, die in parts[:count]), star=False)

    if shape < 3:
        sign, function = rng.choice(list((SIGNS if shape == 2 else OPERATORS).items()))
        return f"({texts[0]} {sign} {texts[1]})", joined(lambda a, b: function(a, b) + 0)
    if shape == 3:
        name, divisor = rng.choice(list(FUNCTIONS)), rng.randint(1, 4)
        text = f"({name}({texts[0]}/{divisor}))"
        return text, joined(lambda a: FUNCTIONS[name](Fraction(a, divisor)), 1)
    if shape == 4:
        text, keep = keeps(rng, 2)
        return f"({{{','.join(texts)}}}{text})", joined(lambda *values: sum(keep(values)))
    if shape == 5:
        function = rng.choice([min, max])
        return f"{function.__name__}({','.join(texts)})", joined(function)
    text = f"(({texts[0]}%3)d({texts[1]}%2+2))"
    return text, joined(lambda size, sides: floor(size % 3) @ icepool.d(floor(sides % 2 + 2)))


def any_text(rng, explosions=0.3):
    def pool():
        return Pool(rng, rng.randint(0, 5), rng.choice([2, 3, 4, 6, 10, "F", "listed"]), explosions)

    return expression(rng, rng.randint(0, 3), pool)[0]
