"""Discord's locales, and what describes a command in each. Names stay English: messages quote them.

Discord takes all the commands or none, so no translation may put one over a limit.
"""

import logging
from collections.abc import Iterator
from functools import cache
from typing import Any

import discord
from discord import app_commands

from allsixes.bot.markdown import MAX_LABEL, clipped, length
from allsixes.languages import ENGLISH, Language
from allsixes.messages import Words, speaking
from allsixes.service.translations import closest, language_of

MOST_CHARACTERS = 8_000
"""In a command, with all that is under it."""

_Payload = dict[str, Any]

_log = logging.getLogger("allsixes")


def language_for(locale: discord.Locale) -> Language:
    return language_of(closest([locale.value]))


def translatable(words: Words, english: str = "") -> app_commands.locale_str:
    """`english` is what readers of English see, if not the words themselves."""
    wordings: dict[discord.Locale, str] = {}
    for spoken, locales in _locales().items():
        if (text := _worded(words, spoken)) and text != _worded(words, ENGLISH):
            wordings |= dict.fromkeys(locales, text)
    return app_commands.locale_str(english or clipped(words, MAX_LABEL), wordings=wordings)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """discord.py asks about names and suggestions too, which have no wordings."""
        wordings: dict[discord.Locale, str] = string.extras.get("wordings", {})
        return wordings.get(locale)


class Group(app_commands.Group):
    """Only a group can come near the limit. If its English fits, its translations are made to."""

    async def get_translated_payload(
        self, tree: app_commands.CommandTree[Any], translator: app_commands.Translator
    ) -> _Payload:
        payload, most = await super().get_translated_payload(tree, translator), MAX_LABEL
        while most > 1 and size(payload) > MOST_CHARACTERS:
            most -= 1
            for english, translations in _texts(payload):
                room = max(most, length(english))
                translations |= {key: clipped(text, room) for key, text in translations.items()}
        return payload


def size(payload: _Payload) -> int:
    """Discord counts each text once, in the language in which it is longest."""
    return sum(max(map(length, (text, *others.values()))) for text, others in _texts(payload))


def _texts(payload: _Payload) -> Iterator[tuple[str, dict[str, str]]]:
    """Each one that counts, with its translations."""
    for key in ("name", "description", "value"):
        yield str(payload.get(key, "")), payload.get(f"{key}_localizations", {})
    for part in (*payload.get("options", ()), *payload.get("choices", ())):
        yield from _texts(part)


@cache
def _locales() -> dict[Language, list[discord.Locale]]:
    """Spanish has two."""
    found: dict[Language, list[discord.Locale]] = {}
    for locale in discord.Locale:
        found.setdefault(language_for(locale), []).append(locale)
    return found


def _worded(words: Words, spoken: Language) -> str:
    try:
        with speaking(spoken):
            return clipped(words, MAX_LABEL)
    except Exception as error:
        _log.warning("%r has no usable translation in %s: %r", words, spoken.tag, error)
        return ""
