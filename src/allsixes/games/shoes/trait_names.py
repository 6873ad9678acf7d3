"""The trait that everyone starts with is stored in English, and read in each language."""

from allsixes.messages import Words, joined, msg
from allsixes.names import looks

# untranslated: as they are stored, and as JSON has them
FALLBACK_TRAIT, CLASSIC_TRAIT = "do nearly anything", "Do Anything"

STARTING = {FALLBACK_TRAIT: msg("do nearly anything"), CLASSIC_TRAIT: msg("Do Anything")}


def trait_label(name: str) -> Words:
    return STARTING.get(name, name)


def as_stored(typed: str) -> str:
    """The name to give a trait. The reader's words for a starting trait make it that one."""
    for name, label in STARTING.items():
        if (read := str(label)) != name and looks(read) == looks(typed):
            return name
    return typed


class Levelled:
    """A trait or dices, for showing."""

    name: str
    level: int

    @property
    def label(self) -> Words:
        return trait_label(self.name)

    @property
    def with_level(self) -> Words:
        if self.name in STARTING:
            return joined([self.label, str(self.level)])
        return f"{self.name} {self.level}"
