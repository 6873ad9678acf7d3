"""Autocomplete's labels. Discord sometimes submits the label in place of its value."""

from collections import Counter
from collections.abc import Callable, Iterable

from allsixes.bot.markdown import MAX_LABEL, clipped, length
from allsixes.names import fold

Suggestion = tuple[str, str]
"""Its value, then its label."""


def matching(typed: str, choices: Iterable[Suggestion]) -> list[Suggestion]:
    """Each value once, best first. One that is too long for Discord goes by its label."""
    wanted = fold(typed)
    found = {value: label for value, label in _distinct(choices) if wanted in fold(label)}
    best = sorted(found.items(), key=lambda choice: not fold(choice[1]).startswith(wanted))
    return [(label if length(value) > MAX_LABEL else value, label) for value, label in best]


def meant(choices: Iterable[Suggestion]) -> Callable[[str], str | None]:
    """Gives the value, for either it or its label."""
    values = {fold(text): each[0] for each in reversed(_distinct(choices)) for text in each}
    return lambda submitted: values.get(fold(submitted))


def _distinct(choices: Iterable[Suggestion]) -> list[Suggestion]:
    """Beside a choice that is called "rope 3", 3 of rope is labelled just "rope"."""
    labelled = [(value, clipped(label, MAX_LABEL)) for value, label in choices]
    readings = {(fold(text), fold(each[0])) for each in labelled for text in each}
    meanings = Counter(text for text, _ in readings)
    return [
        (value, label if meanings[fold(label)] == 1 else clipped(value, MAX_LABEL))
        for value, label in labelled
    ]
