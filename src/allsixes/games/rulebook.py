"""A game's rules as players read them, each passage marked with where it comes from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from allsixes.games.switches import Switch, Value
from allsixes.messages import Words


@dataclass(frozen=True)
class Passage:
    source: Literal["text", "ruling", "example"]
    """Whether the published game says so, or leaves it open and we decided, or it is a case."""
    words: Words
    assumes: tuple[str, ...] = ()
    """It is true only while these switches are at their defaults."""


@dataclass(frozen=True)
class Rule:
    number: str
    title: Words
    passages: tuple[Passage, ...]
    switches: tuple[str, ...] = ()
    """The house rules that can change this one."""

    @property
    def statements(self) -> list[Passage]:
        return [each for each in self.passages if each.source != "example"]

    @property
    def examples(self) -> list[Passage]:
        """They come last, after any house rule."""
        return [each for each in self.passages if each.source == "example"]

    def mentions(self, word: str) -> bool:
        wording = (self.number, self.title, *self.switches, *(p.words for p in self.passages))
        return any(word in str(each).casefold() for each in wording)


@dataclass(frozen=True)
class Rulebook:
    credit: Words
    rules: tuple[Rule, ...]

    def under(self, switches: Sequence[Switch], values: Mapping[str, Value]) -> list[Rule]:
        """Without the passages that a house rule has made untrue."""
        changed = {s.name for s in switches if values.get(s.name, s.default) != s.default}
        return [
            replace(rule, passages=tuple(p for p in rule.passages if changed.isdisjoint(p.assumes)))
            for rule in self.rules
        ]


def text(words: Words, *, assumes: tuple[str, ...] = ()) -> Passage:
    return Passage("text", words, assumes)


def ruling(words: Words, *, assumes: tuple[str, ...] = ()) -> Passage:
    return Passage("ruling", words, assumes)


def example(words: Words, *, assumes: tuple[str, ...] = ()) -> Passage:
    return Passage("example", words, assumes)
