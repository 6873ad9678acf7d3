"""A request's fields as the controls of a form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from allsixes.errors import Error
from allsixes.games.command import Request
from allsixes.games.inputs import Choice, Parameter
from allsixes.messages import Words, joined, msg, quoted, speaking

Widget = Literal["text", "list", "number", "check", "select", "checks"]

_YES_OR_NO = (("true", msg("Yes")), ("false", msg("No")))


@dataclass(frozen=True)
class Control:
    parameter: Parameter
    widget: Widget
    options: Sequence[tuple[str, Words]] = ()
    """Values with their labels. For a text, they are suggestions."""

    @property
    def label(self) -> Words:
        return label_of(self.parameter)

    @property
    def start(self) -> str:
        """What it holds until someone changes it."""
        parameter = self.parameter
        if parameter.required and self.widget == "number":
            return "" if parameter.minimum is None else str(parameter.minimum)
        if parameter.required:
            return self.options[0][0] if self.widget == "select" else ""
        if self.widget == "select" and isinstance(parameter.default, bool):
            return str(parameter.default).lower()
        shown = self.widget in ("text", "number", "select") and parameter.default is not None
        return str(parameter.default) if shown else ""


def control_for(parameter: Parameter, choices: Sequence[Choice]) -> Control | None:
    """None if no control could give it a value."""
    given = parameter.input
    if given.internal or parameter.type not in (bool, int, str):
        return None
    if parameter.type is bool:
        # A box that isn't ticked sends nothing, which must then mean no.
        ticks = parameter.default is False
        return Control(parameter, "check") if ticks else Control(parameter, "select", _YES_OR_NO)
    if (given.choices or parameter.options) and not given.may_be_new:
        options = [(c.value, c.label or joined([c.name, c.detail], " · ")) for c in choices]
        widget: Widget = "checks" if parameter.many else "select"
        return Control(parameter, widget, options) if options else None
    widget = "list" if parameter.many else "number" if parameter.type is int else "text"
    return Control(parameter, widget, [(each.name, each.detail) for each in choices])


def label_of(parameter: Parameter) -> Words:
    return parameter.input.help or parameter.name.replace("_", " ").capitalize()


def worded(error: Error, request: type[Request] | None) -> str:
    """With this request's fields called as its form labels them."""
    fields = request.parameters() if request else {}
    with speaking(fields={name: str(quoted(str(label_of(p)))) for name, p in fields.items()}):
        return str(error)


def question_controls(question: type[Request]) -> list[Control]:
    """For one that is asked with no table."""
    every = question.parameters().values()
    found = (control_for(each, [Choice(option) for option in each.options]) for each in every)
    return [control for control in found if control]
