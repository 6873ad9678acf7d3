"""House rules: the switches that a game offers, and reading their values as typed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from allsixes.errors import Illegal, Invalid
from allsixes.intake import take
from allsixes.matching import suggest
from allsixes.messages import Words, either, joined, msg, quoted, shown

Value = bool | int | str

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Wording:
    """One value of a switch, in each place where it is shown."""

    label: Words
    """On a button: "Is a twist"."""
    detail: Words
    """After the title and a colon: "is a twist"."""
    clause: Words
    """In a list of house rules: "a tie is a twist"."""


@dataclass(frozen=True)
class Switch:
    name: str
    default: Value
    meaning: Words
    title: Words
    words: Mapping[str, Wording] = field(default_factory=dict)
    """By each value's spelling. One that has none is shown as it is typed."""
    choices: Sequence[Value] = (True, False)
    fixed: bool = False
    """It is chosen when the campaign starts, and never changes."""
    clause: Callable[[str], Words] | None = None
    """For the values that have no words, such as numbers."""

    def read(self, value: object) -> Value:
        if not isinstance(value, Value):
            raise self._refusal(shown(value))
        typed = spell(value).strip().casefold()
        if isinstance(self.default, bool) and typed in _TRUTH:
            return _TRUTH[typed]
        for choice in self.choices:
            if spell(choice) == typed:
                return choice
        raise self._refusal(quoted(typed))

    def require_open(self) -> None:
        if self.fixed:
            raise Illegal(
                msg(
                    "The {rule} is chosen when a campaign starts, and can't change.", rule=self.name
                )
            )

    def _refusal(self, given: Words) -> Invalid:
        return Invalid(
            msg(
                "The house rule {rule} can be {range}, not {given}.",
                rule=self.name,
                range=self.range,
                given=given,
            )
        )

    def wording(self, value: Value) -> Wording:
        typed = spell(value)
        if typed in self.words:
            return self.words[typed]
        plain = msg("{rule}: {value}", rule=self.title, value=typed)
        return Wording(typed.capitalize(), typed, self.clause(typed) if self.clause else plain)

    def says(self, value: Value) -> Words:
        return self.wording(value).clause

    @property
    def range(self) -> Words:
        if isinstance(self.choices, range):
            return msg("{least} to {most}", least=self.choices[0], most=self.choices[-1])
        return either(spell(choice) for choice in self.choices)


def spell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def defaults(switches: Sequence[Switch]) -> dict[str, Value]:
    return {switch.name: switch.default for switch in switches}


def read_switches(typed: Mapping[str, object], switches: Sequence[Switch]) -> dict[str, Value]:
    by_name = {switch.name: switch for switch in switches}
    values = {}
    for key, value in take(typed, "rules").items():
        name = key.strip().casefold().replace("-", "_")
        if name not in by_name:
            unknown = msg("There is no house rule {name}.", name=quoted(key))
            raise Invalid(joined([unknown, suggest(name, list(by_name))]))
        values[name] = by_name[name].read(value)
    return values
