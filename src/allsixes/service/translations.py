"""The other languages: our messages from `.po` files, and numbers, lists and dates from Babel.

The files are read as they are, so that a mended one needs no build step.
"""

import io
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable

from allsixes.games.catalog import games, resources
from allsixes.languages import ENGLISH, LANGUAGES, Conjunction, Language

FOLDER = "locales"

_log = logging.getLogger("allsixes")


def language_of(tag: str) -> Language:
    """English for one that we lack, which a later version may have stored."""
    return _translation(tag) if tag in LANGUAGES and tag != ENGLISH.tag else ENGLISH


def closest(wanted: Iterable[str]) -> str:
    """The tag that suits the first of these that any does. Portugal gets Brazil's, not English."""
    for each in wanted:
        exact = each.casefold()
        near = [tag for tag in LANGUAGES if _base(tag) == _base(exact)]
        if near:
            return next((tag for tag in near if tag.casefold() == exact), near[0])
    return ENGLISH.tag


class Translation(Language):
    def __init__(self, tag: str, catalog: NullTranslations) -> None:
        # Babel takes long to load, and most terminals and many servers never need it.
        from babel import Locale, numbers

        self.tag, self._catalog, self._locale = tag, catalog, Locale.parse(tag, sep="-")
        self.direction = self._locale.text_direction
        group = numbers.get_group_symbol(self._locale)
        self._symbols = str.maketrans({",": group, ".": numbers.get_decimal_symbol(self._locale)})
        pattern = self._locale.percent_formats[None]
        self._percent = f"{pattern.prefix[0]}{{}}{pattern.suffix[0]}"

    def gettext(self, template: str) -> str:
        return self._catalog.gettext(template)

    def ngettext(self, one: str, several: str, count: int) -> str:
        return self._catalog.ngettext(one, several, count)

    def fill(self, template: str, arguments: Mapping[str, object]) -> str:
        numbers = {k: _Number(v, self) for k, v in arguments.items() if isinstance(v, int | float)}
        return template.format_map({**arguments, **numbers})

    def number(self, digits: str) -> str:
        return digits.translate(self._symbols)

    def percent(self, digits: str) -> str:
        return self._percent.format(self.number(digits))

    def series(self, items: Sequence[str], conjunction: Conjunction) -> str:
        from babel.lists import format_list

        return format_list(items, "standard" if conjunction == "and" else "or", self._locale)

    def day(self, when: date) -> str:
        from babel.dates import format_date

        return format_date(when, "long", self._locale)

    def __reduce__(self) -> tuple[object, ...]:
        return language_of, (self.tag,)


class _Number:
    def __init__(self, value: float, spoken: Language) -> None:
        self._value, self._spoken = value, spoken

    def __format__(self, spec: str) -> str:
        return self._spoken.number(format(self._value, spec))


def _base(tag: str) -> str:
    return tag.partition("-")[0].casefold()


@cache
def _translation(tag: str) -> Translation:
    catalog = NullTranslations()
    for file in _catalog_files(f"{tag}.po"):
        try:
            catalog.add_fallback(_read(file))
        except Exception as error:
            _log.warning("%s is left out: %r", file, error)
    return Translation(tag, catalog)


def _catalog_files(name: str) -> Iterator[Traversable]:
    """Ours comes first, so that a game can't reword what all games share."""
    yield files("allsixes") / FOLDER / name
    for game in games():
        yield from (each for each in resources(game, FOLDER) if each.name == name)


def _read(file: Traversable) -> GNUTranslations:
    """What is empty or fuzzy is left out, and so falls back to English."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalog, compiled = read_po(io.BytesIO(file.read_bytes())), io.BytesIO()
    write_mo(compiled, catalog)
    return GNUTranslations(io.BytesIO(compiled.getvalue()))
