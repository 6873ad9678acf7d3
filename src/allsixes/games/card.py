"""A result described once, for every front end to draw. Cards hold no markup."""

from dataclasses import dataclass, replace
from enum import StrEnum

from allsixes.messages import Words, closed, joined, msg


class Kind(StrEnum):
    NEWS = "news"
    CHAT = "chat"
    NOTE = "note"
    NARRATION = "narration"
    SCENE = "scene"
    PAGE = "page"
    POST = "post"
    WHISPER = "whisper"
    DRAW = "draw"


class Tone(StrEnum):
    """What the news means to the character, whatever the dice call it."""

    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    MIXED = "mixed"
    WAITING = "waiting"


class Mark(StrEnum):
    SCORED = "scored"
    EXPLODED = "exploded"
    EXTRA = "extra"
    FUMBLED = "fumbled"
    BOUGHT = "bought"
    REPLACED = "replaced"
    WILD = "wild"
    EYES = "eyes"
    DROPPED = "dropped"
    REROLLED = "rerolled"
    FAILED = "failed"

    @property
    def label(self) -> Words:
        return _MARKS[self]


_MARKS = {
    Mark.SCORED: msg("scored"),
    Mark.EXPLODED: msg("exploded"),
    Mark.EXTRA: msg("extra"),
    Mark.FUMBLED: msg("fumbled"),
    Mark.BOUGHT: msg("bought"),
    Mark.REPLACED: msg("replaced"),
    Mark.WILD: msg("wild"),
    Mark.EYES: msg("eyes"),
    Mark.DROPPED: msg("dropped"),
    Mark.REROLLED: msg("rerolled"),
    Mark.FAILED: msg("failed"),
}
_ORIGINS = {"typed": msg("real dice"), "seed": msg("seeded")}


@dataclass(frozen=True)
class Die:
    face: int
    sides: int = 6
    marks: tuple[Mark, ...] = ()
    worth: int | None = None
    """What it counts as, if that isn't its face."""


@dataclass(frozen=True)
class Hand:
    """One thrower's dice, in the clusters that belong together: pairs, or explosions."""

    label: Words
    clusters: tuple[tuple[Die, ...], ...]
    score: Words = ""
    origins: tuple[str, ...] = ()
    fanfare: Words = ""
    """In place of the card's, when more than one character has thrown."""
    numbered: bool = False
    """Its thrower may now name dice by their positions."""

    @property
    def sources(self) -> list[Words]:
        """Where its faces came from, if not from the program's own dice."""
        return [_ORIGINS[origin] for origin in self.origins if origin in _ORIGINS]


@dataclass(frozen=True)
class Card:
    headline: Words
    tone: Tone = Tone.PLAIN
    reason: Words = ""
    said: str = ""
    """A person's own words."""
    hands: tuple[Hand, ...] = ()
    notes: tuple[Words, ...] = ()
    fanfare: Words = ""
    """The name of a rare throw that deserves a moment: "All sixes"."""
    using: Words = ""
    """What was rolled, for where the hands aren't drawn."""
    retells: "Card | None" = None
    """For a reveal: the card as it would have been with nothing hidden."""
    kind: Kind = Kind.NEWS
    body: str = ""
    """A person's longer words, in Markdown: a post, or a page's text."""
    milestone: bool = False
    """A character has grown, which a summary of the evening doesn't fold away."""

    @property
    def speech(self) -> bool:
        """Whether the headline only introduces what was said."""
        return self.kind not in (Kind.NEWS, Kind.DRAW)

    @property
    def dramatic(self) -> bool:
        return bool(self.fanfare) or any(hand.fanfare for hand in self.hands)

    def revealed(self) -> "Card":
        return replace(
            self, headline=msg("Revealed: {headline}", headline=self.headline), retells=self
        )

    @property
    def sentence(self) -> Words:
        """The headline, to run on into the reason."""
        return msg("{speaker}:", speaker=self.headline) if self.speech else closed(self.headline)

    @property
    def text(self) -> Words:
        said = msg('"{text}"', text=self.said) if self.said else ""
        return joined((self.sentence, said, self.body, self.reason, *self.notes))


def marks(**applies: bool) -> tuple[Mark, ...]:
    return tuple(Mark(name) for name, on in applies.items() if on)
