"""What people read, kept as data until a front end puts it into words with `str`.

A message is a whole sentence or label with named arguments, so that it can be translated. Babel
finds messages by their calls to `msg` and `plural`. `import allsixes` loads this module, so it does
without `dataclasses`, which would add a third to the time of that import.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from allsixes.languages import ENGLISH, Conjunction, Language

MOST_DIGITS = 18
"""Far above any game's numbers. Python refuses to print a huge one, even in a refusal."""
_LONGEST_QUOTE = 80
_CLOSING = '"\u201c\u201d\u00bb\u00a0\u202f'

_language = ContextVar("language", default=ENGLISH)
_field_names: ContextVar[Mapping[str, str] | None] = ContextVar("field_names", default=None)


class Phrase:
    """Our own words. They are never compared, cut up or stored."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def fields(self) -> tuple[str, ...]:
        """The command's fields that it mentions."""
        return ()


Words = str | Phrase
"""A plain string is a person's own text, a name or a number, and is never translated."""


class _Value(Phrase):
    """Equal to another of its class with the same attributes."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(vars(self).values())}"


class Message(_Value):
    def __init__(
        self,
        template: str,
        arguments: tuple[tuple[str, object], ...] = (),
        several: str | None = None,
    ) -> None:
        """`several` is the template's plural, which the argument `count` chooses."""
        self.template, self.arguments, self.several = template, arguments, several

    def filled(self, **more: object) -> "Message":
        """With the arguments that it left open."""
        return Message(self.template, (*self.arguments, *more.items()), self.several)

    def __str__(self) -> str:
        spoken, arguments = language(), dict(self.arguments)
        if self.several is None:
            return spoken.fill(spoken.gettext(self.template), arguments)
        count = arguments["count"]
        assert isinstance(count, int)
        return spoken.fill(spoken.ngettext(self.template, self.several, count), arguments)

    @property
    def fields(self) -> tuple[str, ...]:
        return _fields(value for _, value in self.arguments)


def msg(template: str, /, **arguments: object) -> Message:
    """msg("{name} has retired.", name=member.name). The template is always a literal."""
    return Message(template, tuple(arguments.items()))


def plural(one: str, several: str, count: int, /, **arguments: object) -> Message:
    """plural("{count} die", "{count} dice", 3)"""
    return Message(one, (("count", count), *arguments.items()), several)


@contextmanager
def speaking(
    language: Language | None = None, fields: Mapping[str, str] | None = None
) -> Iterator[None]:
    """For a front end: the language to word things in, and what its users call each field."""
    was = _language.set(language or _language.get()), _field_names.set(fields)
    try:
        yield
    finally:
        _language.reset(was[0])
        _field_names.reset(was[1])


def language() -> Language:
    """The one being spoken. Whatever caches worded text has it in its key."""
    return _language.get()


def field(name: str) -> Phrase:
    """A command's field, as the reader knows it: "vs" to a program, --vs in the terminal."""
    return _Field(name)


def together(items: Iterable[Words]) -> Words:
    """a, b and c"""
    return _list(items, "and")


def either(items: Iterable[Words]) -> Words:
    """a, b or c"""
    return _list(items, "or")


def listed(items: Iterable[Words]) -> Words:
    """a, b, c"""
    return joined(items, ", ")


def joined(parts: Iterable[Words | None], between: str = " ") -> Words:
    """Whole sentences or labels, one after another. Empty ones are left out."""
    kept = tuple(part for part in parts if part)
    return _Joined(kept, between) if len(kept) > 1 else kept[0] if kept else ""


def closed(words: Words) -> Phrase:
    """With a full stop, unless it ends in a mark already, as a name may."""
    return _Closed(words)


def percent(chance: Fraction) -> Phrase:
    """One decimal, never rounded to a certainty that isn't one."""
    return _Percent(chance)


def decimal(value: float | Fraction) -> Phrase:
    """To two places."""
    return _Number(f"{float(value):,.2f}")


def number(digits: str) -> Phrase:
    """One that Python has formatted, with the reader's own commas and points."""
    return _Number(digits)


def dice_count(count: int) -> Message:
    return plural("{count:,} die", "{count:,} dice", count)


def quoted(text: str) -> Message:
    return msg('"{text}"', text=text[:_LONGEST_QUOTE] + "..." * (len(text) > _LONGEST_QUOTE))


def shown(value: object) -> Message:
    """For a refusal: any value that a program passed, even one that can't be printed."""
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        return msg("a number of over {most} digits", most=MOST_DIGITS)
    if isinstance(value, str):
        return quoted(repr(value[:_LONGEST_QUOTE]))
    if isinstance(value, int | float | None):
        return quoted(repr(value))
    return msg("a value of type {type}", type=type(value).__name__)


class _Field(_Value):
    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        known = (_field_names.get() or {}).get(self.name)
        return known or str(quoted(self.name))

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.name,)


class _Joined(_Value):
    def __init__(self, parts: tuple[Words, ...], between: str) -> None:
        self.parts, self.between = parts, between

    def __str__(self) -> str:
        return self.between.join(map(str, self.parts))

    @property
    def fields(self) -> tuple[str, ...]:
        return _fields(self.parts)


class _Closed(_Value):
    def __init__(self, words: Words) -> None:
        self.words = words

    def __str__(self) -> str:
        text = str(self.words)
        return text if text.rstrip(_CLOSING).endswith((".", "!", "?", ":")) else f"{text}."


class _Percent(_Value):
    def __init__(self, chance: Fraction) -> None:
        self.chance = chance

    def __str__(self) -> str:
        tenths, written = (self.chance * 2000 + 1) // 2, language().percent
        if self.chance in (0, 1):
            return written(str(tenths // 10))
        if tenths in (0, 1000):
            return ">" + written("99.9") if tenths else "<" + written("0.1")
        return written(f"{tenths // 10}.{tenths % 10}")


class _Number(_Value):
    def __init__(self, digits: str) -> None:
        self.digits = digits

    def __str__(self) -> str:
        return language().number(self.digits)


class _Series(_Value):
    def __init__(self, items: tuple[Words, ...], conjunction: Conjunction) -> None:
        self.items, self.conjunction = items, conjunction

    def __str__(self) -> str:
        return language().series([str(each) for each in self.items], self.conjunction)

    @property
    def fields(self) -> tuple[str, ...]:
        return _fields(self.items)


def _list(items: Iterable[Words], conjunction: Conjunction) -> Words:
    kept = tuple(each for each in items if each)
    return _Series(kept, conjunction) if len(kept) > 1 else joined(kept)


def _fields(values: Iterable[object]) -> tuple[str, ...]:
    return tuple(name for value in values if isinstance(value, Phrase) for name in value.fields)
