"""A game's rules as players read them, each passage marked with where it comes from."""

from dataclasses import dataclass
from typing import Literal

from allsixes.messages import Words


@dataclass(frozen=True)
class Passage:
    source: Literal["text", "ruling"]
    """Whether the published game says so, or leaves it open and we decided."""
    words: Words


@dataclass(frozen=True)
class Rule:
    number: str
    title: Words
    passages: tuple[Passage, ...]
    switches: tuple[str, ...] = ()
    """The house rules that can change this one."""

    def mentions(self, word: str) -> bool:
        wording = (self.number, self.title, *self.switches, *(p.words for p in self.passages))
        return any(word in str(each).casefold() for each in wording)


@dataclass(frozen=True)
class Rulebook:
    credit: Words
    rules: tuple[Rule, ...]


def text(words: Words) -> Passage:
    return Passage("text", words)


def ruling(words: Words) -> Passage:
    return Passage("ruling", words)
