"""Repeatable dice, and choosing between them and the system's."""

from allsixes.dice.sources import Dice
from allsixes.dice.system import SystemDice
from allsixes.errors import Invalid
from allsixes.messages import msg, shown


class SeededDice(Dice):
    origin = "seed"

    def __init__(self, seed: int) -> None:
        from random import Random  # Most programs never need it, and it is slow to import.

        self._generator = Random(seed)

    def throw(self, count: int, sides: int) -> list[int]:
        # randrange rejects and draws again, so no face is favoured.
        return [self._generator.randrange(sides) + 1 for _ in range(count)]


def source(seed: int | None = None) -> Dice:
    if seed is None:
        return SystemDice()
    if not isinstance(seed, int):
        raise Invalid(msg("A seed is a whole number, not {value}.", value=shown(seed)))
    return SeededDice(seed)
