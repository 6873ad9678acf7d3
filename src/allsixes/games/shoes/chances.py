"""The exact odds of a roll: of its outcome, of what it earns, and once it is held."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Self

from allsixes.errors import Invalid
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
from allsixes.games.shoes.leads import Lead, Race, sums_by_missing_sixes
from allsixes.games.shoes.rules import (
    Outcome,
    advancing,
    check_pool,
    check_target,
    check_xp,
    reward,
)
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.throws import Throw
from allsixes.messages import msg


@dataclass(frozen=True)
class Matchup:
    """The dice on each side of a roll that is yet to be thrown."""

    pool: int
    vs: int
    duel: bool = False
    """The opposing dice are a character's."""
    target: int | None = None
    hindering: int = 0
    """Dice that join the opposition."""
    their_hindering: int = 0
    """Dice that score for the roller, and do nothing else."""

    @classmethod
    def of(cls, mine: Side, theirs: Side) -> Self:
        sizes, duel = (mine.pool or 0, theirs.pool or 0), theirs.who is not None
        return cls(*sizes, duel, theirs.target, mine.hindering, theirs.hindering)


@dataclass(frozen=True)
class Rewards:
    new_trait: Fraction
    """The chance of a free one."""
    buyable_trait: Fraction
    """The chance of one at a price that can be paid."""
    xp: Fraction
    """The mean that the roll pays."""


@dataclass(frozen=True)
class FumbleOdds:
    xp: int
    positions: tuple[int, ...]
    failing: Fraction


def outcomes(matchup: Matchup, rules: HouseRules) -> dict[str, Fraction]:
    (chances,) = by_missing_sixes(matchup, 0, rules)
    return {outcome.value: chance for outcome, chance in chances.items()}


@lru_cache(maxsize=4096)
def success(matchup: Matchup, rules: HouseRules) -> Fraction:
    return outcomes(matchup, rules)[Outcome.SUCCESS]


def rewards(matchup: Matchup, rules: HouseRules, xp: int = 0, helping: int = 0) -> Rewards:
    """With `xp` in hand, and no fumbles. `helping` of the pool's dice are those of dices."""
    if check_pool(helping) >= check_pool(matchup.pool, least=1):
        raise Invalid(msg("The helping dice are part of the pool, so there must be fewer of them."))
    own, held = advancing(matchup.pool, helping, rules), check_xp(xp)
    free = priced = paid = Fraction(0)
    for missing, chances in enumerate(by_missing_sixes(matchup, own, rules)):
        for outcome, chance in chances.items():
            gained, price = reward(outcome, missing, held, rules)
            free += chance if price == 0 else 0
            priced += chance if price else 0
            paid += chance * gained
    return Rewards(free, priced, paid)


@lru_cache(maxsize=256)
def by_missing_sixes(
    matchup: Matchup, own: int, rules: HouseRules
) -> tuple[Mapping[Outcome, Fraction], ...]:
    """The chance of each outcome together with 0, 1, ... of the first `own` dice being no six."""
    table = []
    for missing, (lead, botch) in enumerate(_leads(matchup, own, rules)):
        chances = {Outcome.SUCCESS: lead.ahead}
        if rules.ties == "twist":
            chances[Outcome.TIE] = lead.not_behind - lead.ahead
        whole = Fraction(comb(own, missing) * 5**missing, 6**own)
        chances[Outcome.FAILURE] = whole - sum(chances.values()) - botch
        table.append(chances | ({Outcome.DOUBLE_BOTCH: botch} if botch else {}))
    return tuple(table)


def opposition_for(matchup: Matchup, wanted: Fraction, rules: HouseRules) -> int:
    """The number of opposing dice that brings the chance of success nearest to `wanted`."""

    def chance(vs: int) -> Fraction:
        return success(replace(matchup, vs=vs, target=None), rules)

    # The chance falls with each opposing die.
    below = bisect_left(range(MAX_POOL), True, key=lambda vs: chance(vs) <= wanted)
    return min(max(below - 1, 0), below, key=lambda vs: abs(chance(vs) - wanted))


def held_success(throw: Throw, opposing: Throw, rules: HouseRules, *, duel: bool) -> Fraction:
    """With the first throws as they lie, and their sixes still to explode."""
    return _held_lead(throw, opposing, 1, rules, duel)


def fumble_odds(
    throw: Throw, opposing: Throw, xp: int, rules: HouseRules, *, duel: bool = False
) -> list[FumbleOdds]:
    """For each number of XP spent on a held roll, the best dice and the chance of failing."""
    best_first = sorted(
        (position for position, face in enumerate(throw.showing, 1) if face != 1),
        key=lambda position: -throw.showing[position - 1],
    )
    table = []
    for spent in range(min(xp, len(best_first)) + 1):
        positions = tuple(sorted(best_first[:spent]))
        fumbled = replace(throw, fumbled=throw.fumbled + positions)
        safe = _held_lead(fumbled, opposing, 0 if rules.ties == "twist" else 1, rules, duel)
        table.append(FumbleOdds(spent, positions, 1 - safe))
    return table


@lru_cache(maxsize=4096)
def _held_lead(
    throw: Throw, opposing: Throw, least: int, rules: HouseRules, duel: bool
) -> Fraction:
    """The chance of ending at least so far ahead, with no double botch."""
    if throw.double_botch:
        return Fraction(0)
    edition = edition_of(rules)
    mine = throw.showing + (opposing.hindrance.dice if opposing.hindrance else ())
    theirs = opposing.showing + (throw.hindrance.dice if throw.hindrance else ())
    lead = sum(map(edition.scores, mine)) - sum(map(edition.scores, theirs))
    # Each six still to explode is worth one fresh die.
    to_come = theirs.count(6) if edition.explodes(rules, character=duel) else 0
    return Race(mine.count(6), to_come, rules.success_from, True).lead_of(least - lead)


def _leads(matchup: Matchup, own: int, rules: HouseRules) -> Iterator[tuple[Lead, Fraction]]:
    """By missing sixes: the leads of throws that are no double botch, and the chance of one."""
    pool, joining = check_pool(matchup.pool, least=1), check_pool(matchup.their_hindering)
    vs, edition = check_pool(matchup.vs) + check_pool(matchup.hindering), edition_of(rules)
    if matchup.target is not None:
        edition.require_targets()
    if rules.edition == "classic":
        sums = sums_by_missing_sixes(pool + joining, vs, check_target(matchup.target or 0), own)
        yield from ((lead, Fraction(0)) for lead in sums)
        return
    race = Race(
        pool + joining, vs, rules.success_from, edition.explodes(rules, character=matchup.duel)
    )
    *some_sixes, no_sixes = race.by_missing_sixes(own)
    yield from ((lead, Fraction(0)) for lead in some_sixes)
    # A double botch is one even when it is level, or when the dice that join it are ahead.
    botch, (botched,) = Fraction(1, 6**pool), race._replace(mine=joining).by_missing_sixes(0)
    yield Lead(*(a - botch * b for a, b in zip(no_sixes, botched, strict=True))), botch
