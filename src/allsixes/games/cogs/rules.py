"""One throw of the knucklebones, from the faces to the outcome (C4 to C10)."""

from dataclasses import dataclass
from enum import StrEnum

from allsixes.dice import Dice
from allsixes.errors import Invalid, OverLimit
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.messages import Words, either, msg, quoted

WILD_SIDES = 12
MAX_NUMBER = 1_000
"""The largest DR, and the largest bonus or penalty."""

Pair = tuple[int, int]


class Training(StrEnum):
    UNTRAINED = "untrained"
    PROFICIENT = "proficient"
    EXPERT = "expert"

    @property
    def pairs(self) -> int:
        return list(Training).index(self) + 1

    @property
    def label(self) -> Words:
        return _LABELS[self]

    @classmethod
    def read(cls, word: str) -> "Training":
        for training in cls:
            if word.strip() and training.startswith(word.strip().lower()):
                return training
        raise Invalid(
            msg("Training can be {options}, not {given}.", options=either(cls), given=quoted(word))
        )


class Edge(StrEnum):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @property
    def label(self) -> Words:
        return _LABELS[self]

    @classmethod
    def of(cls, advantage: bool, disadvantage: bool) -> "Edge":
        if advantage == disadvantage:
            return cls.NONE
        return cls.ADVANTAGE if advantage else cls.DISADVANTAGE


_LABELS: dict[Training | Edge, Words] = {
    Training.UNTRAINED: msg("untrained"),
    Training.PROFICIENT: msg("proficient"),
    Training.EXPERT: msg("expert"),
    Edge.NONE: msg("none"),
    Edge.ADVANTAGE: msg("advantage"),
    Edge.DISADVANTAGE: msg("disadvantage"),
}


class Outcome(StrEnum):
    EXCEPTIONAL_SUCCESS = "exceptional_success"
    SUCCESS = "success"
    FAILURE = "failure"
    COMPLICATED_FAILURE = "complicated_failure"

    @property
    def succeeds(self) -> bool:
        return self in (Outcome.EXCEPTIONAL_SUCCESS, Outcome.SUCCESS)


@dataclass(frozen=True)
class Throw:
    pairs: tuple[Pair, ...]
    natural: int
    wild: int | None = None
    replaced: int | None = None
    """The index of the pair that the wild die took the place of."""
    snake_dice: tuple[int, ...] = ()
    seraph_dice: tuple[int, ...] = ()
    """Which dice make the Eyes: indexes into the knucklebones in a row, then the wild die."""
    origins: tuple[str, ...] = ()

    @property
    def snake_eyes(self) -> bool:
        return bool(self.snake_dice)

    @property
    def seraph_eyes(self) -> bool:
        return bool(self.seraph_dice)

    def luck(self, rules: HouseRules) -> int:
        """1 when Seraph Eyes decides, -1 when Snake Eyes does; both cancel."""
        return self.seraph_eyes - self.snake_eyes if rules.eyes_decide else 0


def check_dr(dr: int) -> int:
    if not 0 <= dr <= MAX_NUMBER:
        raise OverLimit(
            msg("A DR runs from 0 to {most:,}, so it can't be {dr:,}.", most=MAX_NUMBER, dr=dr)
        )
    return dr


def check_bonus(bonus: int) -> int:
    if abs(bonus) > MAX_NUMBER:
        raise OverLimit(
            msg(
                "A bonus or penalty can be at most {most:,}, not {size:,}.",
                most=MAX_NUMBER,
                size=abs(bonus),
            )
        )
    return bonus


def throw(training: Training, edge: Edge, bones: Dice, wild_die: Dice, rules: HouseRules) -> Throw:
    faces = bones.throw(2 * training.pairs, 6)
    pairs = tuple(zip(faces[::2], faces[1::2], strict=True))
    if edge is Edge.NONE:
        return read_throw(pairs, None, edge, rules, (bones.origin,))
    origins = tuple(dict.fromkeys((bones.origin, wild_die.origin)))
    return read_throw(pairs, wild_die.throw(1, WILD_SIDES)[0], edge, rules, origins)


def read_throw(
    pairs: tuple[Pair, ...],
    wild: int | None,
    edge: Edge,
    rules: HouseRules,
    origins: tuple[str, ...] = (),
) -> Throw:
    results = [first + second for first, second in pairs]
    replaced = None if wild is None else _replaced(results, wild, edge, rules)
    if wild is not None and replaced is not None:
        results[replaced] = wild
    silent = None if rules.replaced_eyes else replaced
    snake = _eyes(1, pairs, silent, wild if edge is Edge.DISADVANTAGE else None)
    seraph = _eyes(6, pairs, silent, wild if edge is Edge.ADVANTAGE else None)
    return Throw(pairs, max(results), wild, replaced, snake, seraph, origins)


def outcome(total: int, dr: int, luck: int) -> Outcome:
    made = total >= dr
    if luck > 0:
        return Outcome.EXCEPTIONAL_SUCCESS if made else Outcome.SUCCESS
    if luck < 0:
        return Outcome.FAILURE if made else Outcome.COMPLICATED_FAILURE
    return Outcome.SUCCESS if made else Outcome.FAILURE


def _replaced(results: list[int], wild: int, edge: Edge, rules: HouseRules) -> int | None:
    target = min(results) if edge is Edge.ADVANTAGE else max(results)
    works = wild > target if edge is Edge.ADVANTAGE else wild < target
    return results.index(target) if works or rules.forced_swap else None


def _eyes(
    face: int, pairs: tuple[Pair, ...], silent: int | None, wild: int | None
) -> tuple[int, ...]:
    for index, pair in enumerate(pairs):
        if pair == (face, face) and index != silent:
            return 2 * index, 2 * index + 1
    bones = [bone for pair in pairs for bone in pair]
    return (bones.index(face), len(bones)) if wild == face and face in bones else ()
