"""COGS for people with paper sheets: a roll and its odds, with no campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from allsixes.dice import Dice, throwing
from allsixes.games.arguments import faces, flag, seeded, switches, whole, word
from allsixes.games.cogs.attempts import Attempt, Difficulty, Roll, Stage
from allsixes.games.cogs.chances import USUAL_DRS, outcomes, success
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.resolution import BONES, WILD_DIE, WILD_HINT, settled
from allsixes.games.cogs.rules import Edge, Pair, Training, check_bonus, check_dr
from allsixes.games.cogs.sheet import Bonus
from allsixes.games.event import NO_SHEET


@dataclass(frozen=True)
class Result:
    pairs: tuple[Pair, ...]
    wild: int | None
    natural: int
    total: int
    snake_eyes: bool
    seraph_eyes: bool
    outcome: str


def roll(
    dr: int,
    *,
    training: str = "untrained",
    bonus: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
    dice: Sequence[int] | None = None,
    wild: int | None = None,
    seed: int | None = None,
    rules: Mapping[str, object] | None = None,
) -> Result:
    """Roll against `dr`. Training is "untrained", "proficient" or "expert"."""
    done = throw_roll(
        *_terms(dr, bonus, training, advantage, disadvantage, rules),
        faces(dice, "dice"),
        None if wild is None else [whole(wild, "wild")],
        seeded(seed),
    )
    throw = done.attempt.throw
    assert throw
    assert done.outcome
    return Result(
        throw.pairs,
        throw.wild,
        throw.natural,
        done.attempt.total,
        throw.snake_eyes,
        throw.seraph_eyes,
        done.outcome.value,
    )


def odds(
    dr: int,
    *,
    training: str = "untrained",
    bonus: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
    rules: Mapping[str, object] | None = None,
) -> dict[str, Fraction]:
    """The exact chance of each outcome."""
    return outcomes(*_terms(dr, bonus, training, advantage, disadvantage, rules))


def across_drs(
    *,
    training: str = "untrained",
    bonus: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
    rules: Mapping[str, object] | None = None,
) -> dict[int, Fraction]:
    """The exact chance of success at each DR from 5 to 15."""
    return {
        dr: success(*_terms(dr, bonus, training, advantage, disadvantage, rules))
        for dr in USUAL_DRS
    }


def _terms(
    dr: object,
    bonus: object,
    training: object,
    advantage: object,
    disadvantage: object,
    rules: object,
) -> tuple[int, int, Training, Edge, HouseRules]:
    return (
        whole(dr, "dr"),
        check_bonus(whole(bonus, "bonus")),
        Training.read(word(training, "training")),
        Edge.of(flag(advantage, "advantage"), flag(disadvantage, "disadvantage")),
        HouseRules().changed(switches(rules)),
    )


def throw_roll(
    dr: int,
    bonus: int,
    training: Training,
    edge: Edge,
    rules: HouseRules,
    dice: Sequence[int] | None,
    wild: Sequence[int] | None,
    otherwise: Dice,
) -> Roll:
    bonuses = (Bonus.one_off(bonus),) if check_bonus(bonus) else ()
    attempt = Attempt(NO_SHEET, edge=edge, training=training, bonuses=bonuses)
    called = Roll(0, Stage.CALLED, attempt, Difficulty(check_dr(dr)))
    with (
        throwing(dice, otherwise, "dice", BONES) as bones,
        throwing(wild, otherwise, "wild", WILD_DIE, WILD_HINT) as wild_die,
    ):
        return settled(called, bones, wild_die, rules)
