"""What the bot says, as plain data. It is built in worker threads, and sent from the event loop."""

import re
from dataclasses import dataclass, field
from typing import Self

from allsixes.games.card import Tone
from allsixes.languages import Language
from allsixes.messages import Words, language

_PRESS = re.compile(r"([0-9a-f]{1,32}):([a-z0-9_.]{1,41})" + r":([0-9]{1,10})" * 3)


@dataclass(frozen=True)
class Press:
    """What a button, a menu or a modal is for. It holds only ids, so it works after a restart."""

    campaign: str
    command: str
    pending: int
    character: int
    choice: int = 0

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        found = _PRESS.fullmatch(custom_id)
        return found and cls(found[1], found[2], *map(int, found.groups()[2:]))

    def __str__(self) -> str:
        return f"{self.campaign}:{self.command}:{self.pending}:{self.character}:{self.choice}"


@dataclass(frozen=True)
class Button:
    press: Press
    label: Words
    main: bool = True


@dataclass(frozen=True)
class Menu:
    press: Press
    prompt: Words
    options: list[tuple[str, Words]]
    """Each one's value, then its label."""
    several: bool = False


@dataclass(frozen=True)
class Box:
    label: Words
    longest: int
    required: bool
    text: str = ""
    """What it holds to begin with."""
    several_lines: bool = False
    hint: Words = ""


@dataclass(frozen=True)
class Question:
    press: Press
    title: Words
    boxes: list[Box]


@dataclass(frozen=True)
class Block:
    """One embed. Its text is Markdown, with users' words already escaped."""

    text: str
    tone: Tone = Tone.PLAIN
    footer: str = ""
    picture: bytes = b""


@dataclass(frozen=True)
class Reply:
    """Private, unless it says otherwise."""

    blocks: list[Block] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    menu: Menu | None = None
    question: Question | None = None
    pings: list[str] = field(default_factory=list)
    notice: str = ""
    """A line of Markdown above the rest."""
    public: "Reply | None" = None
    """The same for the channel, if it is news for everyone that is in no log."""
    entry: int | None = None
    """The entry that it answers with, if the whole table may see all of it."""
    language: Language = field(default_factory=language)
    """That of its blocks. Its labels, and whatever is added to it, are worded in the same."""

    @property
    def pictured(self) -> bool:
        return any(block.picture for block in self.blocks)
