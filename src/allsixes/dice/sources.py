"""What every source of faces provides."""

from abc import ABC, abstractmethod


class Dice(ABC):
    origin: str
    """What the log says of these faces: "system", "seed" or "typed"."""

    @abstractmethod
    def throw(self, count: int, sides: int) -> list[int]:
        """The faces of `count` dice, each from 1 to `sides`."""

    def throw_fudge(self, count: int) -> list[int]:
        """The faces of `count` Fudge dice: -1, 0 or 1."""
        return [face - 2 for face in self.throw(count, 3)]


class RewindableDice(Dice):
    """Gives the same faces after `rewind`, so that a second try can't change anyone's luck."""

    def __init__(self, dice: Dice) -> None:
        self.origin = dice.origin
        self._dice = dice
        self._thrown: dict[int | None, list[int]] = {}
        self._used: dict[int | None, int] = {}

    def throw(self, count: int, sides: int) -> list[int]:
        return self._take(count, sides)

    def throw_fudge(self, count: int) -> list[int]:
        return self._take(count, None)

    def rewind(self) -> None:
        self._used.clear()

    def _take(self, count: int, sides: int | None) -> list[int]:
        thrown, start = self._thrown.setdefault(sides, []), self._used.get(sides, 0)
        if (more := start + count - len(thrown)) > 0:
            dice = self._dice
            thrown += dice.throw_fudge(more) if sides is None else dice.throw(more, sides)
        self._used[sides] = start + count
        return thrown[start : start + count]
