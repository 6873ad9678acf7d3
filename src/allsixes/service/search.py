"""Searching a campaign, as one seat knows it: its pages, its characters and its log."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from allsixes.campaign import reports
from allsixes.campaign.entry import Entry
from allsixes.campaign.search import Query, searchable
from allsixes.campaign.story.events import Mended, Page, Prep
from allsixes.campaign.view import View
from allsixes.games.cast import Member
from allsixes.messages import joined
from allsixes.service.table import Table

MOST_FOUND = 20
_MOST_READ = 200
"""Entries, in one search. The index also has words that no card shows, and what was undone."""

# Each leaves memory with its page.
_cached: WeakKeyDictionary[Page | Prep, str] = WeakKeyDictionary()


@dataclass(frozen=True)
class Found:
    """Each comes with the text in which it was found."""

    query: Query
    pages: list[tuple[Page, str]]
    characters: list[tuple[Member, str]]
    entries: list[tuple[Entry, str]]
    """Newest first."""
    older: int | None
    """The `before` that looks further back, if there may be more, even after an empty page."""

    def report(self, view: View) -> dict[str, Any]:
        return {
            "pages": [reports.of_page(view, page) for page, _ in self.pages],
            "sheets": [reports.of_sheet(view, member) for member, _ in self.characters],
            "entries": [reports.of_entry(view, entry) for entry, _ in self.entries],
            "older": self.older,
        }


def search(table: Table, view: View, typed: str, before: int | None = None) -> Found:
    """With `before`, it is only the log's earlier entries that are searched."""
    query, story, end = Query.read(typed), view.campaign.story, view.number + 1
    entries, older = _entries(table, view, query, min(max(before or end, 0), end))
    pages = (
        (page, f"{page.title}: {page.text} {story.prep(page).gm_notes}")
        for page in story.pages.values()
        if query.is_in(_searchable(page), _searchable(story.prep(page)))
    )
    characters = (
        (m, f"{m.name}: {m.details} {story.secrets.get(m.id, '')} {story.gm_notes.get(m.id, '')}")
        for m in view.campaign.cast
    )
    return Found(
        query,
        [] if before else list(pages),
        [] if before else [each for each in characters if query.matches(each[1])],
        entries,
        older,
    )


def _searchable(part: Page | Prep) -> str:
    if (text := _cached.get(part)) is None:
        whole = f"{part.title}: {part.text}" if isinstance(part, Page) else part.gm_notes
        text = _cached[part] = searchable(whole)
    return text


def _entries(
    table: Table, view: View, query: Query, before: int
) -> tuple[list[tuple[Entry, str]], int | None]:
    found: list[tuple[Entry, str]] = []
    mended: set[int] = set()
    with table.reading() as log:
        for count, entry in enumerate(log.search(view.seat, query.terms, before)):
            if count == _MOST_READ:
                return found, before
            mend = entry.events[0] if isinstance(entry.events[0], Mended) else None
            # A mended post is found once, by its last words, under the entry that gave them.
            stands = log.entry(mend.entry) if mend else entry
            if stands and not stands.undone and stands.mended == mend:
                text = " ".join(str(joined([each.text, each.using])) for each in view.cards(entry))
                if query.matches(text) and stands.number not in mended:
                    if len(found) == MOST_FOUND:
                        return found, before
                    found.append((entry.seen_by(view.seat), text))
                    mended.add(stands.number)
            before = entry.number
    return found, None
