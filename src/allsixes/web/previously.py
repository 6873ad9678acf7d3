"""The last evening or two, to read: scenes, posts and rare throws, with the plain rolls folded."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from allsixes.campaign.entry import Entry
from allsixes.campaign.evenings import BREAK, Told, evenings
from allsixes.campaign.view import View
from allsixes.games.card import Kind
from allsixes.service.table import Table

_PAGE = 250
_ENOUGH = 60
"""Entries. An evening that has only just begun comes with the one before it."""
_MOST = 1_000


@dataclass(frozen=True)
class Passage:
    folded: bool
    told: list[Told]

    @property
    def rolls(self) -> int:
        return sum(bool(each.card.hands) for each in self.told)


@dataclass(frozen=True)
class Previously:
    evenings: list[tuple[datetime, list[Passage]]]
    older: int | None
    """The entry before which there is more."""


def previously(table: Table, view: View, before: int | None) -> Previously:
    entries, more = _last_evenings(table, view, before)
    told = [
        (each.began, [Passage(plain, [*run]) for plain, run in groupby(each.story, _is_plain)])
        for each in evenings(view, entries)
    ]
    return Previously(told, entries[0].number if more else None)


def runs_to(entries: int, table: Table, view: View, before: int | None) -> bool:
    """Whether the evening is likely to have that many, judged without reading them."""
    end = min(before or view.number, view.number) + 1
    first, last = (table.log(view, 1, before=each) for each in (end - entries, end))
    return bool(first) and last[0].at - first[0].at < timedelta(days=1)


def _last_evenings(table: Table, view: View, before: int | None) -> tuple[list[Entry], bool]:
    """And whether there are earlier entries."""
    taken: list[Entry] = []
    while page := table.log(view, _PAGE, before=taken[-1].number if taken else before):
        for entry in reversed(page):
            ends = len(taken) >= _ENOUGH and taken[-1].at - entry.at >= BREAK
            if ends or len(taken) == _MOST:
                return taken[::-1], True
            taken.append(entry)
    return taken[::-1], False


def _is_plain(told: Told) -> bool:
    card = told.card
    return card.kind is Kind.NEWS and not (card.dramatic or card.milestone)
