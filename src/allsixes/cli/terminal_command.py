"""A command of the terminal. Most are derived from a campaign's command, and some amend one."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from types import ModuleType
from typing import Any, ClassVar

from pydantic import ConfigDict

from allsixes.cli.sender import send
from allsixes.cli.session import Reply, Session
from allsixes.cli.syntax import Syntax, label, path_of, spelled, typeable
from allsixes.cli.words import Usage, question
from allsixes.errors import Error, Missing
from allsixes.games.command import Command, Request
from allsixes.games.inputs import Choices, Parameter
from allsixes.messages import Phrase, Words, closed, either, field, joined, msg


class TerminalCommand(Request):
    """It is typed as its class's name: `CallOff` as call-off.

    Its own fields hold what was typed. Those of `base` that it doesn't declare are in `given`.
    """

    model_config = ConfigDict(extra="allow")

    base: ClassVar[type[Request]] = Request
    """The command whose fields, help and examples it inherits, and which `run` sends."""
    without: ClassVar[tuple[str, ...]] = ()
    """Fields that aren't typed."""
    runs_on: ClassVar[tuple[str, ...]] = ()
    """Fields whose value runs to the next option in `play`, even while a place has no word."""
    takes_over: ClassVar[bool] = False
    """It keeps the terminal, so `play` doesn't offer it."""
    after_colons: ClassVar[tuple[Choices, ...]] = ()
    """What can follow a character's name, where a placeholder has colons: NAME[:THING]."""
    questions: ClassVar[Mapping[str, Words]] = {}
    """For fields that `base` may find missing. `play` asks; elsewhere that is bad usage."""
    refusals: ClassVar[Mapping[str, Words]] = {}
    """What to say when `base` finds one of these fields missing."""
    labels: ClassVar[Mapping[str, Words]] = {}
    """What a refusal calls a field, if not by its flag or its placeholder."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.about, cls.examples = cls.about or cls.base.about, cls.examples or cls.base.examples

    @classmethod
    def word(cls) -> str:
        return re.sub("(?<=.)(?=[A-Z])", "-", cls.__name__).lower()

    @classmethod
    def parameters(cls) -> Mapping[str, Parameter]:
        # Past its limits, an inherited field is refused by its command, and isn't bad usage.
        merged = {
            name: replace(each, minimum=None, maximum=None)
            for name, each in cls.base.parameters().items()
        }
        for name, own in super().parameters().items():
            was = merged.get(name, own)
            merged[name] = replace(own, input=own.input.over(was.input), options=was.options)
        return {name: each for name, each in merged.items() if name not in cls.without}

    @classmethod
    @cache
    def syntax(cls) -> Syntax:
        return Syntax(cls.parameters().values(), cls.examples)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if value is not None}

    def given_for(self, request: type[Request]) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if name in request.parameters()}

    def fields(self, session: Session) -> dict[str, Any]:
        """Those to send to `base`."""
        return self.given_for(self.base)

    def run(self, session: Session) -> Reply:
        assert issubclass(self.base, Command)
        fields = self.fields(session)
        while True:
            try:
                return send(session, self.base, fields)
            except Missing as error:
                name = next((each for each in error.fields if each in self.questions), None)
                if name is None:
                    raise self.explain(error) from None
            asked = session.playing and session.ask and session.ask(question(self.questions[name]))
            if not asked:
                missing = msg("{field} is missing.", field=field(name))
                raise Usage(joined([missing, closed(self.questions[name])]))
            fields[name] = asked

    def explain(self, error: Missing) -> Missing:
        """The same refusal, with the options that would put it right."""
        if own := next(filter(None, map(self.refusals.get, error.fields)), None):
            return Missing(own, fields=error.fields)
        named = error.message.fields if isinstance(error.message, Phrase) else ()
        options = [spelled(each) for each in self.syntax().options if each.name in error.fields]
        if named or not options:
            return error
        advice = msg("Add {options}.", options=either(options))
        return Missing(joined([error.message, advice]), fields=error.fields)

    @classmethod
    def field_names(cls, error: Error) -> dict[str, str]:
        """A refusal that offers a choice of fields shows how each is typed."""
        name = spelled if len(error.fields) > 1 else label
        names = {each.name: name(each) for each in cls.parameters().values()}
        return names | {each: str(words) for each, words in cls.labels.items()}


def derived(command: type[Command]) -> type[TerminalCommand] | None:
    """None if it isn't for the terminal, or needs a field that can't be typed."""
    needed = (each for each in command.parameters().values() if each.required)
    if not (command.in_terminal and all(map(typeable, needed))):
        return None

    class Derived(TerminalCommand):
        base = command

        @classmethod
        def word(cls) -> str:
            return path_of(command)[-1]

    return Derived


def declared_in(module: ModuleType) -> list[type[TerminalCommand]]:
    """A package's are those that it imports from its modules."""
    return [
        each
        for name, each in vars(module).items()
        if isinstance(each, type) and issubclass(each, TerminalCommand)
        if each.__module__.startswith(module.__name__) and not name.startswith("_")
    ]
