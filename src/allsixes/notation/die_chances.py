"""The chances of one die of a pool, through its rerolls and explosions."""

from collections import Counter
from fractions import Fraction

from allsixes.notation.faces import Faces, clamped, explosion_tests, score
from allsixes.notation.syntax_tree import Modifiers, Test
from allsixes.probability.budget import Budget
from allsixes.probability.explosions import Exploding, Weights, exploded
from allsixes.probability.weights import Chances, mapped

_FURTHEST_LIMIT = 2_000
"""A compounding die is followed up to this total, to get a count or a clamp exactly."""


class Die:
    """The weight of each face that can stand, apart by whether it explodes."""

    def __init__(self, faces: Faces, modifiers: Modifiers, budget: Budget) -> None:
        self.modifiers, self._budget = modifiers, budget
        budget.spend(len(faces) * steps_a_face(modifiers))
        until = _passing(modifiers.reroll_until, faces)
        again = _passing(modifiers.reroll_once, faces) - until
        explodes = _passing(explosion_tests(modifiers, faces), faces)
        # A numbered die has each face once, and may have too many to count.
        listed = {} if isinstance(faces, range) else Counter(faces)
        never, later = (sum(listed.get(face, 1) for face in some) for some in (until, again))
        clear = len(faces) - never
        # A face stands at once, or is where the one reroll of any other lands.
        at_once = clear if again else 1
        self.stopping = dict.fromkeys(faces, later + at_once)
        self.stopping.update(dict.fromkeys(again, later))
        for face, times in listed.items():
            self.stopping[face] *= times
        for face in until:
            del self.stopping[face]
        self.denominator = clear * at_once
        self.exploding = {face: self.stopping.pop(face) for face in sorted(explodes - until)}

    def valued(self, weights: Weights, penalty: int = 0) -> Weights:
        if not (penalty or self.modifiers.clamps):
            return dict(weights)
        values: Counter[int] = Counter()
        for face, weight in weights.items():
            values[clamped(face - penalty, self.modifiers)] += weight
        return dict(values)

    def scored(self, weights: Weights, penalty: int = 0) -> Weights:
        if not self.modifiers.success:
            return self.valued(weights, penalty)
        scores: Counter[int] = Counter()
        for value, weight in self.valued(weights, penalty).items():
            scores[score(value, self.modifiers)] += weight
        return dict(scores)

    def chain(self) -> Exploding:
        """Its score with all the dice that it brings, each scored by itself."""
        penalty = int(self.modifiers.explosion == "!p")
        first = self.scored(self.stopping), self.scored(self.exploding)
        later = self.scored(self.stopping, penalty), self.scored(self.exploding, penalty)
        return Exploding(first, later, self.denominator)

    def standing(self, tail: Fraction) -> Chances:
        """Its clamped value, when the pool doesn't grow."""
        if not self.exploding:
            return Chances.of(self.valued(self.stopping), self.denominator)
        modifiers, raw = self.modifiers, (self.stopping, self.exploding)
        limits = [limit for _, limit in modifiers.clamps]
        # Among kept dice the order matters too, so only a clamp can make high values alike.
        tests = () if modifiers.keeps else (modifiers.success, modifiers.failure)
        limits += [test.number for test in tests if test]
        past = max(limits, default=0) + 1
        followed = past <= _FURTHEST_LIMIT and min(self.exploding) >= 0
        whole = exploded(
            Exploding(raw, raw, self.denominator), 1, tail, self._budget, past * followed
        )
        values = mapped(whole, lambda value: clamped(int(value), modifiers), self._budget)
        if not (followed and whole.tail):
            return values
        # All that isn't listed lies past every limit.
        counted = bool(modifiers.success) and not modifiers.keeps
        if counted or any(side == "max" for side, _ in modifiers.clamps):
            weights = Counter(dict(values.items()))
            weights[clamped(past, modifiers)] += whole.denominator - sum(whole.weights)
            return Chances.of(weights, whole.denominator)
        assert whole.mean is not None
        return values.with_mean(whole.mean - whole.listed_mean + values.listed_mean)


def steps_a_face(modifiers: Modifiers) -> int:
    tests = modifiers.reroll_until + modifiers.reroll_once + modifiers.explode_on
    return 42 + 12 * len(tests + modifiers.clamps)


def _passing(tests: tuple[Test, ...], faces: Faces) -> set[int]:
    return {face for test in tests for face in test.among(faces)}
