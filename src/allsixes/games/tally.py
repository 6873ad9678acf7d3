"""One character's finished roll as plain facts, for tables of rolls and for judging luck."""

from dataclasses import dataclass
from fractions import Fraction

from allsixes.messages import Words


@dataclass(frozen=True)
class Tally:
    roll: int
    character: int | None
    """None for the GM's own dice, and for a free roll."""
    name: Words
    faces: tuple[int, ...]
    """In a game's roll, its six-sided dice. In a free roll, all of them."""
    origins: tuple[str, ...]
    score: int
    using: Words = ""
    against: Words = ""
    said: str = ""
    wild: int | None = None
    outcome: Words = ""
    succeeded: bool = False
    chance: Fraction | None = None
    """Of success, before the throw. None if it is hidden, or if choices came after the throw."""
