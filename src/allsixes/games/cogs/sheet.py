"""A character's attributes, training and modifiers (C1 to C3)."""

from dataclasses import dataclass

from allsixes.messages import Words, msg
from allsixes.names import fold


@dataclass(frozen=True)
class Bonus:
    """A named number that is added to a roll: an attribute, a modifier, a one-off."""

    name: str
    value: int

    @classmethod
    def one_off(cls, value: int) -> "Bonus":
        """It has no name, except in older entries."""
        return cls("", value)

    @property
    def label(self) -> Words:
        return self.name or (msg("bonus") if self.value > 0 else msg("penalty"))


@dataclass(frozen=True)
class Proficiency:
    name: str
    expert: bool = False


@dataclass(frozen=True)
class Modifier:
    name: str
    value: int
    on: str | None = None
    """The attribute that it goes with; None for every roll."""

    def applies(self, attribute: str | None) -> bool:
        return self.on is None or (attribute is not None and fold(self.on) == fold(attribute))


@dataclass(frozen=True)
class Sheet:
    attributes: tuple[Bonus, ...] = ()
    proficiencies: tuple[Proficiency, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Lists:
    """What the GM offers to new characters."""

    attributes: tuple[str, ...] = ()
    proficiencies: tuple[str, ...] = ()
