"""The bot, with fixed dice, and languages whose wording won't change as catalogs are mended."""

import os
import runpy
from gettext import NullTranslations

from allsixes.dice import SeededDice
from allsixes.service import table, translations
from tests import made_up_language

MADE_UP, ENDLESS, BROKEN = made_up_language.TAG, "el", "fi"
ALSO_MADE_UP = "hi"
"""discord.py registers nothing in Hebrew, though Discord may send that locale."""


class _Marked(NullTranslations):
    def __init__(self, pattern):
        super().__init__()
        self.gettext = pattern.replace("{", "{{").replace("}", "}}").replace("*", "{}").format

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)


def _offer():
    """Each of ours is English with its tag before every message, as in de»GM."""
    patterns = {tag: f"{tag}»*" for tag in translations.LANGUAGES}
    if "ODD_LANGUAGES" in os.environ:
        patterns |= {ENDLESS: "*" + " \N{GREEK SMALL LETTER OMEGA}" * 150, BROKEN: "{nothing}"}
    known = {tag: translations.Translation(tag, _Marked(each)) for tag, each in patterns.items()}
    known |= dict.fromkeys((MADE_UP, ALSO_MADE_UP), made_up_language.made_up())
    for tag in known:
        translations.LANGUAGES.setdefault(tag, made_up_language.made_up().gettext(tag))
    translations._translation = known.get


if __name__ == "__main__":
    _offer()
    table.SystemDice = lambda: SeededDice(1)
    runpy.run_module("tests.bot.launching", run_name="__main__")
