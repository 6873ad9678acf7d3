"""Characters from a file, as the commands that would bring them into a campaign."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any

from allsixes.campaign.registry import read_command
from allsixes.errors import Invalid, OverLimit
from allsixes.games.command import Command
from allsixes.messages import Words, msg, plural, quoted
from allsixes.names import MAX_TEXT
from allsixes.store.pictures import Picture

MAX_COMMANDS = 5_000


@dataclass
class ImportPlan:
    source: Words
    game: str
    rules: Mapping[str, object]
    """What a campaign must have to take them."""
    title: str | None = None
    names: list[str] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    left_behind: list[Words] = field(default_factory=list)
    """What didn't carry over, or did so in another form."""
    opening: Sequence[Command] = ()
    """For a new campaign, before the rest."""
    pages: int = 0
    pictures: list[Picture] = field(default_factory=list)

    def add(self, name: str, commands: Iterable[tuple[str, dict[str, Any]]]) -> None:
        self.names.append(name)
        for kind, fields in commands:
            self.send(name, kind, fields)

    def count(self, owner: str, name: object, value: object, **settings: object) -> None:
        self.send(owner, "counter", {"character": owner, "name": name, "set": value, **settings})

    def note(self, owner: str, text: Words, *, private: bool) -> None:
        """A note is content, so it is put into words once, here."""
        for piece in pieces(str(text)):
            if piece.strip():
                self.send(owner, "note", {"text": piece, "private": private})

    def send(self, owner: str, kind: str, fields: dict[str, Any]) -> None:
        """A refusal names the `owner`."""
        if len(self.commands) >= MAX_COMMANDS:
            raise OverLimit(
                msg(
                    "One import can bring {most:,} characters, counters and notes.",
                    most=MAX_COMMANDS,
                )
            )
        try:
            self.commands.append(read_command(kind, fields))
        except Invalid as error:
            raise type(error)(
                msg("{name} can't be imported. {cause}", name=quoted(owner), cause=error)
            ) from None


def require_few(listed: Sized, most: int, counted: Callable[[int], Words]) -> None:
    if len(listed) > most:
        raise OverLimit(
            msg(
                "The file lists {things}, and the most is {most:,}.",
                things=counted(len(listed)),
                most=most,
            )
        )


def character_count(count: int) -> Words:
    return plural("{count:,} character", "{count:,} characters", count)


def pieces(text: str, most: int = MAX_TEXT) -> Iterator[str]:
    """Each short enough for a sheet or a note, and ending between words where it can."""
    start = 0
    while start < len(text):
        piece = text[start : start + most]
        # Some letters are stored as two or three.
        while len(unicodedata.normalize("NFC", piece)) > most:
            piece = piece[: len(piece) // 2]
        if start + len(piece) < len(text):
            piece = piece[: max(piece.rfind(" "), piece.rfind("\n")) + 1] or piece
        start += len(piece)
        yield piece
