"""The languages that there are, and English, which needs neither a catalog nor Babel."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from datetime import date

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pt-BR": "Português (Brasil)",
}
"""Their own names, by the tags that browsers send. docs/languages.md says how to add one."""

Conjunction = Literal["and", "or"]


class Language:
    """English. `service/translations.py` has the others, and one object for each."""

    tag = "en"
    direction = "ltr"

    def gettext(self, template: str) -> str:
        return template

    def ngettext(self, one: str, several: str, count: int) -> str:
        return one if count == 1 else several

    def fill(self, template: str, arguments: Mapping[str, object]) -> str:
        return template.format_map(arguments)

    def number(self, digits: str) -> str:
        """Of one that Python has formatted, such as "1,234.5"."""
        return digits

    def percent(self, digits: str) -> str:
        return f"{digits}%"

    def series(self, items: Sequence[str], conjunction: Conjunction) -> str:
        """Of two or more."""
        return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"

    def day(self, when: "date") -> str:
        return f"{when.day} {when:%B %Y}"

    def __reduce__(self) -> str | tuple[object, ...]:
        return "ENGLISH"


ENGLISH = Language()
