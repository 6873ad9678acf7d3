"""What autocomplete offers for an option, and the field that what was sent stands for."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from allsixes.bot.caller import Caller
from allsixes.bot.markdown import MAX_LABEL, length
from allsixes.bot.suggestions import Suggestion, matching, meant
from allsixes.errors import Error
from allsixes.games.command import Request
from allsixes.games.inputs import Choice, Parameter, Role
from allsixes.names import fold

Given = Mapping[str, Any]
"""A command's options by their fields' names. One that isn't filled in is None."""


def offered(
    caller: Caller, request: type[Request], parameter: Parameter, given: Given, typed: str
) -> list[Suggestion]:
    choices = _choices(caller, request, parameter, given)
    before, comma, last = typed.rpartition(",")
    if not (parameter.many and comma) or _starts_a_name(typed, choices):
        return matching(typed, _labelled(parameter, choices))
    rest = matching(last, ((each.value, each.name) for each in choices))
    longer = ((f"{before}, {value}", f"{before}, {label}") for value, label in rest)
    return [each for each in longer if max(map(length, each)) <= MAX_LABEL]


def read_all(
    caller: Caller, request: type[Request], parameters: Iterable[Parameter], given: Given
) -> dict[str, Any]:
    fields = {}
    for each in parameters:
        if (value := given.get(each.name)) is not None:
            fields[each.name] = _read(caller, request, each, given, value)
        if each.input.role is Role.ACTOR and not value:
            fields[each.name] = caller.only_character().id
    return fields


def _read(
    caller: Caller, request: type[Request], parameter: Parameter, given: Given, sent: Any
) -> Any:
    """What is sent needn't be what was suggested, so the rules still look the name up."""
    if not isinstance(sent, str):
        return sent

    @cache
    def choices(anyones: bool) -> list[Choice]:
        with suppress(Error):
            return _choices(caller, request, parameter, {} if anyones else given)
        return []

    @cache
    def reader(anyones: bool) -> Callable[[str], str | None]:
        return meant(_labelled(parameter, choices(anyones)))

    def value(text: str) -> Any:
        if not parameter.input.choices:
            return next((each for each in parameter.options if str(each) == text), text)
        # It may have been picked before the character was.
        name = reader(False)(text) or reader(True)(text) or text
        # Someone else's spelling of a name mustn't replace the one that was typed.
        return text if fold(name) == fold(text) else name

    if not parameter.many:
        return value(sent)
    if _may_hold_commas(parameter) and (
        reader(False)(sent) or _starts_a_name(value(sent), choices(False))
    ):
        return [value(sent)]
    return [value(item.strip()) for item in sent.split(",") if item.strip()]


def _may_hold_commas(parameter: Parameter) -> bool:
    """Whether a list's text may be one name. A character with a comma has an id to go by."""
    given = parameter.input
    return bool(given.choices) and not given.may_be_new and given.role is not Role.CHARACTER


def _starts_a_name(text: str, choices: Iterable[Choice]) -> bool:
    return any(fold(each.name).startswith(fold(text)) for each in choices)


def _choices(
    caller: Caller, request: type[Request], parameter: Parameter, given: Given
) -> list[Choice]:
    view, member = caller.view, None
    whose = request.parameters().get(parameter.input.of or "character")
    if whose and parameter.input.role not in (Role.ACTOR, Role.CHARACTER):
        if typed := given.get(whose.name):
            member = view.find(_read(caller, request, whose, {}, typed))
        elif whose.input.role is Role.ACTOR and not view.seat.gm:
            with suppress(Error):
                member = caller.only_character()
    return view.choices(request, parameter, member)


def _labelled(parameter: Parameter, choices: Iterable[Choice]) -> list[Suggestion]:
    """An option that can make a new line shows no amounts, since "Potion 2" could be a name."""

    def label(choice: Choice) -> str:
        if choice.id and choice.detail and parameter.input.role is None:
            return f"{choice.name} ({choice.detail})"
        if isinstance(choice.detail, str) and not parameter.input.may_be_new:
            return f"{choice.name} {choice.detail.removeprefix('+')}"
        return choice.name

    return [(str(each.value), str(each.label or label(each))) for each in choices]
