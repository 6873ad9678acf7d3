"""How a command's fields are typed, and reading them from its words."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, NewType, get_origin

from pydantic import TypeAdapter, ValidationError

from allsixes.cli.words import Usage
from allsixes.games.command import Command, Request
from allsixes.games.inputs import Input, Parameter, Role
from allsixes.matching import nearest
from allsixes.messages import joined, msg, quoted
from allsixes.names import MAX_NAME

OneWord = NewType("OneWord", str)
"""Text that takes one word, even in the last place."""


class Misshapen(Usage):
    """Words are missing or left over, which an example puts right sooner than a page."""


class CommonOptions(Request):
    """Every command takes these, and one that throws dice also a seed."""

    db: Annotated[str | None, Input(placeholder="FILE")] = None
    campaign: Annotated[str | None, Input(placeholder="CAMPAIGN")] = None
    as_json: Annotated[bool, Input(flag="json")] = False
    seed: Annotated[int | None, Input(msg("Throw repeatable dice from this seed"))] = None


*EVERYWHERE, SEED = CommonOptions.parameters().values()


class Syntax:
    def __init__(self, parameters: Iterable[Parameter], examples: Sequence[str] = ()) -> None:
        typed = [each for each in parameters if typeable(each)]
        self.places = [each for each in typed if each.input.positional]
        self.options = [each for each in typed if not each.input.positional]
        throws = any(each.input.role is Role.FACES for each in typed)
        if throws and flag(SEED) not in map(flag, self.options):
            self.options.append(SEED)
        self.flags = {name: each for each in (*self.options, *EVERYWHERE) for name in flags(each)}
        self._pair = next((w for each in examples for w in each.split() if "=" in w), None)

    def takes_rest(self, place: Parameter) -> bool:
        """The last text takes the words that are left, unless it names a character."""
        text = place.type is str and not (place.options or is_character(place))
        return place.many or (text and place is self.places[-1])

    def read(self, words: Iterable[str]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The command's own fields, and the common options."""
        own: dict[str, Any] = {}
        common: dict[str, Any] = {}
        bare: list[str] = []
        left = iter(words)
        for word in left:
            if word == "--":
                bare += left
            elif word.partition("=")[0] in self.flags:
                option, value = self._option(word, left)
                into = common if option is SEED or option in EVERYWHERE else own
                if option.many:
                    into.setdefault(option.name, []).append(value)
                else:
                    into[option.name] = value
            elif self._looks_like_option(word):
                raise self._unknown(word.partition("=")[0])
            else:
                bare.append(word)
        for after, place in zip(reversed(range(len(self.places))), self.places, strict=True):
            size = max(len(bare) - after, 1) if self.takes_rest(place) else 1
            taken, bare = bare[:size], bare[size:]
            if taken and place.many:
                own[place.name] = [self._value(place, word) for word in taken]
            elif taken:
                own[place.name] = self._value(place, " ".join(taken))
        self._require_whole(own, bare)
        return own, common

    def _option(self, word: str, left: Iterator[str]) -> tuple[Parameter, object]:
        name, equals, attached = word.partition("=")
        option = self.flags[name]
        if option.type is bool:
            if equals:
                raise Usage(msg("{option} takes no value.", option=name))
            return option, name == flag(option)
        value = attached if equals else next(left, None)
        if value is None:
            raise needs_value(name)
        return option, self._value(option, value)

    def _looks_like_option(self, word: str) -> bool:
        if any(
            each.input.longest > MAX_NAME or placeholder(each) == "TEXT" for each in self.places
        ):
            return bool(re.fullmatch("--[a-z][a-z-]+(=.*)?", word))
        counts = any(each.type is int for each in self.places)
        return word.startswith("-") and word != "-" and not (counts and word[1].isdigit())

    def _unknown(self, name: str) -> Usage:
        near = nearest(name.lstrip("-"), sorted(each[2:] for each in self.flags))
        hint = near and msg("Did you mean {name}?", name=f"--{near}")
        return Usage(joined([msg("There is no option {name}.", name=quoted(name)), hint]))

    def _value(self, parameter: Parameter, word: str) -> object:
        if parameter.type is int:
            return _whole_number(parameter, word)
        if not is_pair(parameter):
            return word
        return pair(word, self._pair or placeholder(parameter))

    def _require_whole(self, given: Mapping[str, object], extra: list[str]) -> None:
        for each in (*self.places, *self.options):
            if each.required and each.name not in given:
                raise Misshapen(msg("{field} is missing.", field=label(each)))
        if extra:
            raise Misshapen(
                msg(
                    "{words} is left over. "
                    "Options start with --, and names with spaces go in double quotes.",
                    words=quoted(" ".join(extra)),
                )
            )


def path_of(command: type[Command]) -> list[str]:
    """Its game, if it has one, and the word that is typed for it."""
    return command.kind.replace("_", "-").split(".")


def typeable(parameter: Parameter) -> bool:
    plain = parameter.type in (bool, int, float, str, OneWord) or is_pair(parameter)
    return plain and not parameter.input.internal


def is_pair(parameter: Parameter) -> bool:
    """Whether it is typed as KEY=VALUE."""
    return get_origin(parameter.type) is tuple


def is_character(parameter: Parameter) -> bool:
    return parameter.input.role in (Role.ACTOR, Role.CHARACTER)


def flag(parameter: Parameter) -> str:
    return f"--{parameter.input.flag or parameter.name.replace('_', '-')}"


def flags(option: Parameter) -> list[str]:
    """Its flag, then any that turns it off."""
    if option.input.opposite:
        return [flag(option), f"--{option.input.opposite}"]
    needs_one = option.type is bool and (option.required or option.default is True)
    return [flag(option), f"--no-{flag(option)[2:]}"] if needs_one else [flag(option)]


def placeholder(parameter: Parameter) -> str:
    if parameter.input.placeholder:
        return parameter.input.placeholder
    if parameter.input.positional or parameter.options:
        return parameter.name.upper().replace("_", "-")
    return "N" if parameter.type is int else "TEXT"


def label(parameter: Parameter) -> str:
    """What a refusal calls it: --add, or NAME."""
    if not parameter.input.positional:
        return flag(parameter)
    return placeholder(parameter) + "..." * parameter.many


def spelled(parameter: Parameter) -> str:
    """With what stands for its value: --add N."""
    bare = parameter.input.positional or parameter.type is bool
    return label(parameter) if bare else f"{flag(parameter)} {placeholder(parameter)}"


def needs_value(option: str) -> Usage:
    return Usage(msg("{option} needs a value after it.", option=option))


def pair(word: str, example: str) -> tuple[str, str]:
    key, equals, value = word.rpartition("=")
    if not (key.strip() and equals):
        raise Usage(
            msg(
                "Write {word} with an equals sign and no spaces, like {example}.",
                word=quoted(word),
                example=example,
            )
        )
    return key.strip(), value.strip().replace("\u2212", "-")


def _whole_number(parameter: Parameter, word: str) -> int:
    name, least, most = label(parameter), parameter.minimum, parameter.maximum
    try:
        number = _integers().validate_python(word)
    except ValidationError:
        raise Usage(msg("{field} takes a whole number.", field=name)) from None
    if least is not None and number < least:
        raise Usage(msg("{field} must be at least {least}.", field=name, least=least))
    if most is not None and number > most:
        raise Usage(msg("{field} can be at most {most}.", field=name, most=most))
    return number


@cache
def _integers() -> TypeAdapter[int]:
    return TypeAdapter(int)
