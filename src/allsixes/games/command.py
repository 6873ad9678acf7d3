"""What a seat asks for, checked against the limits before any rule sees it.

A command is declared once, as a class. Its terminal command, slash command, API route and plain
form are all derived from that.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, EnumType, auto
from functools import cache
from types import ModuleType, NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    Literal,
    Self,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from allsixes.errors import Error, Invalid, Missing, OverLimit
from allsixes.games.charts import Chart
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.inputs import Input, Parameter, Role
from allsixes.games.odds import Forecast, Odds
from allsixes.intake import take_fields
from allsixes.matching import suggest
from allsixes.messages import Words, field, joined, listed, msg, quoted, shown

State = TypeVar("State")


class Request(BaseModel):
    """Some fields that a person or a program fills in."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    about: ClassVar[Words] = ""
    """One short sentence, for help and menus. The docstring is for programmers."""
    examples: ClassVar[tuple[str, ...]] = ()
    """What might follow its name in the terminal."""
    gm_fields: ClassVar[tuple[str, ...]] = ()
    """Fields that a player must leave alone."""

    def __class_getitem__(cls, state: Any) -> type[Self]:
        """A game's state is only for the type checker. Pydantic would build a model for it."""
        return cls

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(take_fields(fields))
        except ValidationError as error:
            raise _refusal(error, list(cls.parameters())) from None

    @classmethod
    def parameters(cls) -> Mapping[str, Parameter]:
        return _parameters(cls)

    @classmethod
    def has_forecast(cls) -> bool:
        return issubclass(cls, GameCommand) and cls.forecast is not GameCommand.forecast

    def uses(self, field: str) -> bool:
        return bool(getattr(self, field) != self.__pydantic_fields__[field].default)


class Undo(Enum):
    BY_GM = auto()
    BY_SENDER = auto()
    NEVER = auto()


class Command(Request):
    """Commands are the GM's alone unless they say otherwise."""

    kind: ClassVar[str]
    """The name that programs use and the log keeps."""
    for_players: ClassVar[bool] = False
    undo: ClassVar[Undo] = Undo.BY_GM
    bookkeeping: ClassVar[bool] = False
    """It is no part of the story, so recaps leave it out."""
    anonymous: ClassVar[bool] = False
    """Not even the log knows who sent it."""
    in_terminal: ClassVar[bool] = True
    in_discord: ClassVar[bool] = True


class GameCommand(Command, Generic[State]):
    @abstractmethod
    def decide(self, state: State, ctx: Context) -> Iterator[Event]: ...

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        """The chances if it were sent now. There are none against what `state` doesn't show."""
        return []


class OddsQuestion(Request, Generic[State]):
    """A game's odds for anyone who asks. It needs no campaign, and changes nothing."""

    @abstractmethod
    def answer(self, state: State) -> Odds:
        """`state` is that of an empty table, under the house rules that apply."""


class Exploration(Request, Generic[State]):
    """The fields of a game's own odds explorer, which draws more than one answer."""

    @abstractmethod
    def explore(self, state: State) -> Sequence[Chart]:
        """The same charts in the same order, whatever the house rules of this empty table."""


def commands_in(*modules: ModuleType) -> list[Any]:
    """The commands that these modules declare, so that a new one needs no line elsewhere."""
    return [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Command)
        if each.__module__ == module.__name__ and "kind" in vars(each)
    ]


@cache
def _parameters(request: type[Request]) -> dict[str, Parameter]:
    return {
        info.alias or name: _parameter(info.alias or name, info, name in request.gm_fields)
        for name, info in request.model_fields.items()
    }


def _parameter(name: str, info: FieldInfo, for_gm: bool) -> Parameter:
    kind, many, notes = _unwrapped(info.annotation, info.metadata)
    given = Input()
    limits: dict[str, int] = {}
    for note in notes:
        given = note.over(given) if isinstance(note, Input) else given
        limits |= {key: getattr(note, key) for key in ("ge", "le") if hasattr(note, key)}
    options = tuple(get_args(kind)) if get_origin(kind) is Literal else ()
    if isinstance(kind, EnumType):
        options = tuple(map(str, kind))
    if given.role is Role.FACES:
        kind, many = str, False
    return Parameter(
        name,
        given,
        str if options else kind,
        many,
        info.is_required(),
        None if info.is_required() else info.default,
        for_gm,
        limits.get("ge"),
        limits.get("le"),
        options,
    )


def _unwrapped(kind: Any, notes: list[Any]) -> tuple[Any, bool, list[Any]]:
    """The type of one value, whether there can be many, and its annotations, innermost first."""
    origin, inside = get_origin(kind), get_args(kind)
    if origin is Annotated:
        own = (e for n in inside[1:] for e in (n.metadata if isinstance(n, FieldInfo) else [n]))
        return _unwrapped(inside[0], [*own, *notes])
    if origin in (Union, UnionType):
        kinds = [each for each in inside if each is not NoneType]
        return _unwrapped(kinds[0] if len(kinds) == 1 else str, notes)
    if origin is list or (origin is tuple and inside[1:] == (...,)):
        kind, _, notes = _unwrapped(inside[0], notes)
        return kind, True, notes
    return kind, False, notes


def _refusal(error: ValidationError, known: list[str]) -> Error:
    problem = error.errors(include_url=False)[0]
    # The innermost field is the one at fault: an entrant's bonus, not the entrants.
    path = [step for step in problem["loc"] if isinstance(step, str)] or ["command"]
    name = path[-1] if len(path) > 1 and isinstance(problem["loc"][1], int) else path[0]
    it, limits, given = field(name), problem.get("ctx", {}), problem["input"]
    match problem["type"]:
        case "missing":
            return Missing(msg("{field} is missing.", field=it))
        case "extra_forbidden" if len(path) > 1:
            return Invalid(msg("{field} has no {part}.", field=field(path[0]), part=quoted(name)))
        case "extra_forbidden":
            unknown = msg("This command has no {name}.", name=quoted(name))
            return Invalid(joined([unknown, suggest(name, known)]))
        case "less_than_equal":
            return OverLimit(msg("{field} can be at most {most:,}.", field=it, most=limits["le"]))
        case "greater_than_equal":
            least = limits["ge"]
            return OverLimit(msg("{field} must be at least {least:,}.", field=it, least=least))
        case "too_long":
            most = limits["max_length"]
            return OverLimit(msg("{field} can list at most {most:,}.", field=it, most=most))
        case "too_short":
            least = limits["min_length"]
            return Invalid(msg("{field} needs at least {least}.", field=it, least=least))
        case "int_parsing_size":
            return OverLimit(msg("{field} has too many digits.", field=it))
    value = quoted(given) if isinstance(given, str) else shown(given)
    match problem["type"].partition("_")[0]:
        case "int":
            return Invalid(msg("{field} takes a whole number, not {value}.", field=it, value=value))
        case "bool":
            return Invalid(msg("{field} takes true or false, not {value}.", field=it, value=value))
        case "string":
            return Invalid(msg("{field} takes text, not {value}.", field=it, value=value))
        case "ref":
            return Invalid(
                msg("{field} takes a name or an id, not {value}.", field=it, value=value)
            )
        case "tuple" | "list":
            return Invalid(msg("{field} takes a list, not {value}.", field=it, value=value))
        case "literal":
            return Invalid(
                msg(
                    "{field} takes one of {options}, not {value}.",
                    field=it,
                    options=listed(re.findall("'([^']*)'", limits["expected"])),
                    value=value,
                )
            )
        case "dict" | "model":
            return Invalid(msg("{field} takes named values, not {value}.", field=it, value=value))
    return Invalid(msg("{field} can't be {value}.", field=it, value=value))
