"""What a front end needs to know of a command's fields, to ask a person for them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from allsixes.games.cast import Member
from allsixes.games.context import Context
from allsixes.games.sections import Section
from allsixes.messages import Words, msg

State = TypeVar("State")


@dataclass(frozen=True)
class Choice:
    name: str
    """What a person would type."""
    detail: Words = ""
    """To show beside it, such as a skill's level."""
    id: int | None = None
    label: Words = ""
    """For a menu, where the name and the detail wouldn't be clear."""
    pips: int = 0
    """A menu puts those with the most first."""

    @property
    def value(self) -> str:
        """What a form or a menu sends."""
        return self.name if self.id is None else f"#{self.id}"


@dataclass(frozen=True)
class Lookup(Generic[State]):
    """What a field's choices are worked out from. It holds only what the seat may see."""

    state: State
    """As the command's `decide` gets it."""
    ctx: Context
    member: Member | None
    """The character that the command is about, if that is known yet."""
    sheet: Callable[[int], Sequence[Section]]


Choices = Callable[[Lookup[Any]], Iterable[Choice]]


class Role(Enum):
    """Fields that front ends fill in themselves, or read in a way of their own."""

    ACTOR = auto()
    """The character who acts. A seat with only one needn't name it."""
    CHARACTER = auto()
    PENDING = auto()
    """Which of several things that wait is meant."""
    FACES = auto()
    """Real dice: a list of numbers, typed as one text."""


@dataclass(frozen=True)
class Input:
    """Goes in a field's `Annotated`. A later one overrides what it sets of an earlier one."""

    help: Words = ""
    """A short label, with no full stop."""
    positional: bool = False
    """The terminal takes it with no flag."""
    flag: str = ""
    """The terminal's name for it, if not the field's: "with"."""
    opposite: str = ""
    """The terminal's flag for turning it off: "shown"."""
    placeholder: str = ""
    """What stands for its value in the terminal's help: "SKILL"."""
    option: str = ""
    """Discord's name for it, if not the field's."""
    choices: Choices | None = None
    of: str = ""
    """The field that names whose choices they are, if not `character`."""
    may_be_new: bool = False
    """Its choices are only suggestions."""
    longest: int = 0
    role: Role | None = None
    internal: bool = False
    """Only programs and designed forms send it."""

    def over(self, earlier: "Input") -> "Input":
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        return replace(earlier, **{name: value for name, value in given.items() if value})


@dataclass(frozen=True)
class Parameter:
    """A field, as front ends see it."""

    name: str
    input: Input
    type: type
    """Of one value: bool, int or str. Anything else needs a front end's own code."""
    many: bool = False
    required: bool = False
    default: object = None
    for_gm: bool = False
    """A player may send the command, but not this."""
    minimum: int | None = None
    maximum: int | None = None
    options: tuple[str, ...] = ()
    """All that it can be, if its type says."""


def anyone(lookup: Lookup[Any]) -> Iterable[Choice]:
    return (_member(member) for member in lookup.ctx.visible if not member.retired)


def own(lookup: Lookup[Any]) -> Iterable[Choice]:
    return (each for each in anyone(lookup) if each.id and lookup.ctx.plays(each.id))


def rows_of(*sections: str) -> Choices:
    """The rows of these sections of the character's sheet, or until that is known of anyone's."""

    def choices(lookup: Lookup[Any]) -> Iterable[Choice]:
        for member in [lookup.member] if lookup.member else lookup.ctx.cast.active:
            for section in lookup.sheet(member.id):
                if section.key in sections:
                    yield from (Choice(str(r.name), r.value, pips=r.pips) for r in section.rows)

    return choices


def _member(member: Member) -> Choice:
    return Choice(member.name, msg("NPC") if member.npc else "", member.id)
