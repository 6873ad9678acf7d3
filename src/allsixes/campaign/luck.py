"""Do the dice hate anyone? Each player's faces and successes, against what fair dice would do."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import copysign, erfc, exp, expm1, log1p, pi, sinh, sqrt

from allsixes.campaign.entry import Entry
from allsixes.campaign.finished_rolls import tallied
from allsixes.campaign.seat_names import seat_label
from allsixes.campaign.view import View
from allsixes.games.tally import Tally
from allsixes.messages import Words, dice_count, joined, msg, plural

CAVEAT = msg(
    "Even fair dice give someone a 1 in 20 result at most tables. Undone rolls are left out. "
    "Rolls with no known chance, such as those against something hidden, count only for their "
    "faces."
)

_FEWEST_ROLLS = 10
_FEWEST_FACES = 30
_UNUSUAL = 0.025
"""In each direction, so 1 in 20 for both."""
_MOST_EXACT = 1_000


@dataclass(frozen=True)
class Luck:
    player: str
    faces: tuple[int, ...]
    """How often each of the six came up."""
    rolls: int
    successes: int
    expected: Fraction
    as_extreme: float
    """How often fair dice land this far from the expected successes or further, on this side."""

    @property
    def label(self) -> Words:
        return seat_label(self.player)

    @property
    def verdict(self) -> Words:
        if not self.rolls:
            return msg("No rolls with known odds yet.")
        facts = msg(
            "{successes} in {rolls}, where the odds give {expected:.1f}.",
            successes=plural("{count:,} success", "{count:,} successes", self.successes),
            rolls=plural("{count:,} roll", "{count:,} rolls", self.rolls),
            expected=float(self.expected),
        )
        return joined([facts, self._judge_rolls()])

    @property
    def faces_verdict(self) -> Words:
        thrown = sum(self.faces)
        if not thrown:
            return msg("No dice yet.")
        mean = sum(face * times for face, times in enumerate(self.faces, 1)) / thrown
        facts = msg(
            "{dice}, averaging {mean:.2f} against a fair 3.50.", dice=dice_count(thrown), mean=mean
        )
        return joined([facts, self._judge_faces()])

    def _judge_rolls(self) -> Words:
        if self.rolls < _FEWEST_ROLLS:
            return msg("That is too few rolls to tell.")
        if self.as_extreme > 0.25:
            return msg("That is ordinary.")
        often, lucky = _how_often(self.as_extreme), self.successes > self.expected
        if self.as_extreme > _UNUSUAL:
            if lucky:
                return msg("That is nothing unusual: fair dice do this well {often}.", often=often)
            return msg("That is nothing unusual: fair dice do this badly {often}.", often=often)
        if lucky:
            return msg("That is unusually lucky: fair dice do this well {often}.", often=often)
        return msg("That is unusually unlucky: fair dice do this badly {often}.", often=often)

    def _judge_faces(self) -> Words:
        if sum(self.faces) < _FEWEST_FACES:
            return msg("That is too few to tell.")
        if (uneven := _as_uneven(self.faces)) > 0.25:
            return msg("The faces are as even as fair dice leave them.")
        often = _how_often(uneven)
        if uneven > 2 * _UNUSUAL:
            return msg("Nothing unusual: fair dice are this uneven {often}.", often=often)
        return msg("The faces are unusually uneven: fair dice do that {often}.", often=often)


def luck(view: View, entries: Iterable[Entry]) -> list[Luck]:
    by_player: dict[str, list[Tally]] = {}
    for entry, player, tally in tallied(view, entries):
        if not entry.undone:
            by_player.setdefault(player, []).append(tally)
    return [_luck(player, tallies) for player, tallies in by_player.items()]


def _luck(player: str, tallies: list[Tally]) -> Luck:
    faces = Counter(face for tally in tallies for face in tally.faces)
    chances = [tally.chance for tally in tallies if tally.chance is not None]
    successes = sum(tally.succeeded for tally in tallies if tally.chance is not None)
    expected = sum((chance * times for chance, times in Counter(chances).items()), Fraction(0))
    if successes > expected:
        extreme = _at_most(len(chances) - successes, [float(1 - chance) for chance in chances])
    else:
        extreme = _at_most(successes, [float(chance) for chance in chances])
    return Luck(
        player,
        tuple(faces[face] for face in range(1, 7)),
        len(chances),
        successes,
        expected,
        extreme,
    )


def _at_most(successes: int, chances: list[float]) -> float:
    """Counted roll by roll, or estimated once there are so many that it is as good."""
    successes -= chances.count(1)
    chances = [chance for chance in chances if 0 < chance < 1]
    if not 0 <= successes < len(chances):
        return float(successes >= 0)
    if len(chances) > _MOST_EXACT and successes > _MOST_EXACT / 20:
        return _saddlepoint(successes + 0.5, Counter(chances))
    ways = [1.0] + [0.0] * successes
    for chance in chances:
        ways = [
            stay * (1 - chance) + rise * chance
            for stay, rise in zip(ways, [0.0, *ways], strict=False)
        ]
    return sum(ways)


def _saddlepoint(bound: float, rolls: Counter[float]) -> float:
    """Lugannani and Rice's estimate. The normal curve is far out in the tails, where it matters."""

    def tilted(t: float) -> list[tuple[float, int]]:
        return [(p * exp(t) / (1 - p + p * exp(t)), times) for p, times in rolls.items()]

    low, high = -50.0, 50.0
    for _ in range(60):
        t = (low + high) / 2
        low, high = (t, high) if sum(p * times for p, times in tilted(t)) < bound else (low, t)
    cumulant = sum(log1p(p * expm1(t)) * times for p, times in rolls.items())
    w = copysign(sqrt(2 * abs(t * bound - cumulant)), t)
    u = 2 * sinh(t / 2) * sqrt(sum(p * (1 - p) * times for p, times in tilted(t)))
    skew = 1 / w - 1 / u if abs(w) > 1e-3 and u else 0
    return erfc(-w / sqrt(2)) / 2 + exp(-w * w / 2) / sqrt(2 * pi) * skew


def _as_uneven(faces: tuple[int, ...]) -> float:
    """Pearson's chi-squared test, with five degrees of freedom."""
    fair = sum(faces) / 6
    x = sum((times - fair) ** 2 / fair for times in faces)
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


def _how_often(chance: float) -> Words:
    if chance < 1e-6:
        return msg("less than 1 time in a million")
    return msg("about 1 time in {times:,}", times=int(float(f"{1 / chance:.2g}") + 0.5))
