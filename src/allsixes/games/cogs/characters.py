"""The commands that write on a sheet, and the lists that new characters are offered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, TypeVar

from pydantic import field_validator

from allsixes.errors import Illegal, Invalid, NotFound, OverLimit
from allsixes.games.cast import Member
from allsixes.games.cogs import events
from allsixes.games.cogs.fields import Amount, Attribute, Using
from allsixes.games.cogs.sheet import Bonus, Lists, Modifier, Proficiency, Sheet
from allsixes.games.cogs.state import State
from allsixes.games.command import GameCommand, Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import (
    MAX_LISTED,
    Actor,
    Character,
    Details,
    HiddenNpc,
    Internal,
    Known,
    Name,
    Names,
    NewName,
    Npc,
    Remove,
    at_most,
)
from allsixes.games.inputs import Choice, Input, rows_of
from allsixes.matching import find, named, not_found
from allsixes.messages import Message, field, msg
from allsixes.names import fold, new_name

T = TypeVar("T", Bonus, Proficiency, Modifier)


class Create(GameCommand[State]):
    """An expertise needn't be listed as a proficiency too (C1, C3)."""

    kind = "cogs.create"
    about = msg("Make a character.")
    examples = ("Pip --attribute wits=2 --proficiency locks",)
    for_players = True
    gm_fields = ("npc", "hidden")

    name: NewName
    attributes: Annotated[
        tuple[tuple[Name, Amount], ...],
        at_most(MAX_LISTED),
        Input(
            msg("Attributes, such as agility=2"),
            flag="attribute",
            placeholder="ATTRIBUTE=N",
            choices=lambda lookup: (Choice(f"{name}=") for name in lookup.state.lists.attributes),
            may_be_new=True,
        ),
    ] = ()
    proficiencies: Annotated[
        Names,
        Input(
            msg("Proficiencies, such as climbing"),
            flag="proficiency",
            placeholder="PROFICIENCY",
            choices=lambda lookup: map(Choice, lookup.state.lists.proficiencies),
            may_be_new=True,
        ),
    ] = ()
    expertise: Annotated[Name | None, Input(internal=True)] = None
    expertises: Annotated[
        Names,
        Input(
            msg("What they are expert in, such as locks"),
            flag="expertise",
            option="expertise",
            placeholder="WORD",
        ),
    ] = ()
    details: Details = ""
    npc: Npc = False
    hidden: HiddenNpc = False

    @field_validator("attributes", mode="before")
    @classmethod
    def _as_pairs(cls, attributes: object) -> object:
        return tuple(attributes.items()) if isinstance(attributes, dict) else attributes

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        _require_distinct([name for name, _ in self.attributes])
        _require_distinct(self.proficiencies)
        known = [Proficiency(name) for name in self.proficiencies]
        for name in (*([self.expertise] if self.expertise else ()), *self.expertises):
            try:
                best = find(name, known, msg("There is no proficiency called {name}."))
                known[known.index(best)] = Proficiency(best.name, expert=True)
            except NotFound:
                known.append(Proficiency(name, expert=True))
        if len(known) > MAX_LISTED:
            raise _full()
        member = Member(ctx.number, self.name, self.details, self.npc or self.hidden, self.hidden)
        sheet = Sheet(tuple(Bonus(*each) for each in self.attributes), tuple(known))
        yield from ctx.admit(member)
        yield events.SheetWritten(member.audience, member.who, sheet)


class Expertise(GameCommand[State]):
    kind = "cogs.expertise"
    about = msg("Upgrade a proficiency to an expertise.")

    character: Character
    name: Annotated[Using, Input(msg("The proficiency"), positional=True)]

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.find(self.character)
        missing = msg("{owner} has no proficiency called {name}.", owner=member.name)
        known = find(self.name, state.sheets[member.id].proficiencies, missing)
        if known.expert:
            raise Illegal(
                msg(
                    "{name} is already an expert in {proficiency}.",
                    name=member.name,
                    proficiency=known.name,
                )
            )
        yield events.ProficiencySet(member.audience, member.who, Proficiency(known.name, True))


class _SheetLine(GameCommand[State]):
    character: Character
    name: Known
    remove: Remove = False

    def _line(self, lines: Sequence[T], missing: Message) -> T | None:
        line = named(self.name, lines)
        if line is None and self.remove:
            raise not_found(self.name, (each.name for each in lines), missing)
        if line is None and len(lines) >= MAX_LISTED:
            raise _full()
        return line


class SetProficiency(_SheetLine):
    kind = "cogs.proficiency"
    about = msg("Give, upgrade or remove a proficiency.")

    name: Annotated[Using, Input(msg("The proficiency"), positional=True, may_be_new=True)]
    expert: Annotated[bool, Input(msg("As an expertise"))] = False
    new: Internal = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.find(self.character)
        missing = msg("{owner} has no proficiency called {name}.", owner=member.name)
        was = self._line(state.sheets[member.id].proficiencies, missing)
        if was and self.new:
            raise Illegal(
                msg(
                    "{owner} already has the proficiency {name}. Change that one.",
                    owner=member.name,
                    name=was.name,
                )
            )
        line = Proficiency(was.name if was else new_name(self.name), self.expert)
        yield events.ProficiencySet(member.audience, member.who, line, self.remove)


class SetAttribute(_SheetLine):
    """A player can mend their own, and the table is told what it was."""

    kind = "cogs.attribute"
    about = msg("Set or remove an attribute.")
    examples = ("Wren wits --value 1",)
    for_players = True
    undo = Undo.BY_SENDER

    character: Actor
    name: Annotated[Attribute, Input(msg("The attribute"), positional=True, may_be_new=True)]

    value: Amount | None = None
    new: Internal = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.own(self.character)
        _require_value_or_removal(self.value, self.remove)
        missing = msg("{owner} has no attribute called {name}.", owner=member.name)
        was = self._line(state.sheets[member.id].attributes, missing)
        if was and self.new:
            raise Illegal(
                msg(
                    "{owner} already has the attribute {name}. Change that one.",
                    owner=member.name,
                    name=was.name,
                )
            )
        line = Bonus(was.name if was else new_name(self.name), self.value or 0)
        before = was.value if was else None
        yield events.AttributeSet(
            member.audience, member.who, line, self.remove, not ctx.gm, before
        )


class SetModifier(_SheetLine):
    """It counts on every roll, or with `on` only on those of one attribute (C2)."""

    kind = "cogs.modifier"
    about = msg("Set or remove a named modifier: an item, a curse, a circumstance.")
    examples = ("Wren boots --value 1 --on agility",)
    name: Annotated[
        Known,
        Input(
            msg("An item, a curse or a circumstance"),
            positional=True,
            placeholder="MODIFIER",
            choices=rows_of("modifiers"),
            may_be_new=True,
        ),
    ]

    value: Amount | None = None
    on: Annotated[
        Attribute | None, Input(msg("The attribute that it goes with. Otherwise every roll"))
    ] = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.find(self.character)
        _require_value_or_removal(self.value, self.remove)
        missing = msg("{owner} has no modifier called {name}.", owner=member.name)
        was = self._line(state.sheets[member.id].modifiers, missing)
        missing = msg("{owner} has no attribute called {name}.", owner=member.name)
        on = self.on and find(self.on, state.attributes(member.id), missing).name
        line = Modifier(was.name if was else new_name(self.name), self.value or 0, on)
        yield events.ModifierSet(member.audience, member.who, line, self.remove)


class SetLists(GameCommand[State]):
    """A list left out stays as it is (C1)."""

    kind = "cogs.lists"
    about = msg("List the attributes and proficiencies that new characters are offered.")

    attributes: Annotated[
        Names | None, Input(msg("The attributes. They replace the earlier list"))
    ] = None
    proficiencies: Annotated[
        Names | None, Input(msg("The proficiencies. They replace the earlier list"))
    ] = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        lists = Lists(
            state.lists.attributes if self.attributes is None else self.attributes,
            state.lists.proficiencies if self.proficiencies is None else self.proficiencies,
        )
        _require_distinct(lists.attributes)
        _require_distinct(lists.proficiencies)
        yield events.ListsSet(Audience.TABLE, lists)


def _full() -> OverLimit:
    return OverLimit(msg("A sheet can hold {most} of each kind of line.", most=MAX_LISTED))


def _require_distinct(names: Sequence[str]) -> None:
    times = Counter(map(fold, names))
    for name in names:
        if times[fold(name)] > 1:
            raise Invalid(msg("{name} is listed twice.", name=name))


def _require_value_or_removal(value: int | None, remove: bool) -> None:
    if remove == (value is not None):
        raise Invalid(
            msg("Give either {value} or {remove}.", value=field("value"), remove=field("remove"))
        )
