"""A language that runs right to left and is two fifths longer than English, with no Latin letter.

So any English that a reader of it meets has escaped translation.
"""

import re
from functools import cache
from gettext import NullTranslations

from allsixes.languages import LANGUAGES
from allsixes.service import translations

TAG = "he"
"""Its letters, numbers, lists and dates are Hebrew's."""

_ARGUMENT_OR_WORD = re.compile(r"(\{[^{}]*\})|[A-Za-z]+")


def _word(found):
    letters = "".join(chr(ord("\u05d0") + ord(each) % 27) for each in found[0].lower())
    return found[1] or letters + letters[: round(0.4 * len(letters))]


class _Catalog(NullTranslations):
    def gettext(self, message):
        return _ARGUMENT_OR_WORD.sub(_word, message)

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)


class _MadeUp(translations.Translation):
    def __reduce__(self):
        return made_up, ()


@cache
def made_up():
    return _MadeUp(TAG, _Catalog())


def offer(monkeypatch):
    """To servers and bots that start after this, in this process or a fork of it."""
    real = translations._translation
    monkeypatch.setitem(LANGUAGES, TAG, made_up().gettext("Made up"))
    monkeypatch.setattr(translations, "_translation", lambda t: made_up() if t == TAG else real(t))
