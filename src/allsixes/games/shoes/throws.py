"""One side's dice, as they lie on the table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Throw:
    dice: tuple[int, ...]
    """The first throw, as it fell."""
    origins: tuple[str, ...]
    fumbled: tuple[int, ...] = ()
    """Positions in the first throw, counted from 1."""
    extra: tuple[int, ...] = ()
    target: int | None = None
    """A fixed number that stands in for the GM's dice."""
    hindrance: "Throw | None" = None
    """The hindering dice thrown against it. They score for the other side, and do nothing else."""

    @property
    def showing(self) -> tuple[int, ...]:
        if not self.fumbled:
            return self.dice
        return tuple(1 if at in self.fumbled else face for at, face in enumerate(self.dice, 1))

    @property
    def double_botch(self) -> bool:
        return set(self.showing) == {1}
