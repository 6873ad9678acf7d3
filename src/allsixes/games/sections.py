"""A sheet described once, for the terminal, Discord, paper and a game's default page."""

from collections.abc import Sequence
from dataclasses import dataclass

from allsixes.messages import Words


@dataclass(frozen=True)
class Row:
    name: Words
    value: Words = ""
    note: Words = ""
    depth: int = 0
    """In a tree. A row's children come straight after it."""
    pips: int = 0
    """A small number that is worth drawing too."""


@dataclass(frozen=True)
class Section:
    """One with no rows, value or note is only drawn on paper, to be filled in."""

    key: str
    """For `rows_of`."""
    title: Words
    rows: Sequence[Row] = ()
    value: Words = ""
    """To follow the title, as in "Coins 3"."""
    note: Words = ""
