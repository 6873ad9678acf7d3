"""What every source of faces provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence


class Dice(ABC):
    origin: str
    """What the log says of these faces: "system", "seed" or "typed"."""

    @abstractmethod
    def throw(self, count: int, sides: int) -> list[int]:
        """The faces of `count` dice, each from 1 to `sides`."""

    def throw_listed(self, count: int, faces: Sequence[int], name: str) -> list[int]:
        """The same for dice with these faces, lowest first. `name` is what people call one."""
        return [faces[side - 1] for side in self.throw(count, len(faces))]


class RewindableDice(Dice):
    """Gives the same faces after `rewind`, so that a second try can't change anyone's luck."""

    def __init__(self, dice: Dice) -> None:
        self.origin = dice.origin
        self._dice = dice
        self._thrown: dict[int, list[int]] = {}
        self._used: dict[int, int] = {}

    def throw(self, count: int, sides: int) -> list[int]:
        thrown, start = self._thrown.setdefault(sides, []), self._used.get(sides, 0)
        if (more := start + count - len(thrown)) > 0:
            thrown += self._dice.throw(more, sides)
        self._used[sides] = start + count
        return thrown[start : start + count]

    def rewind(self) -> None:
        self._used.clear()
