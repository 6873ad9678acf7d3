"""State is a cache of the log. This keeps the cache up to date."""

from collections import deque
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from allsixes.campaign.entry import Entry
from allsixes.campaign.state import Knowledge
from allsixes.errors import Damaged, Invalid, TooNew
from allsixes.games.game import Game
from allsixes.messages import msg
from allsixes.store import snapshots
from allsixes.store.log import Log
from allsixes.store.snapshots import Snapshot

RECENT = 16
"""How many past states are kept, for pages that are behind and for the usual undo."""
AT_HAND = 8
"""How many of the newest entries are kept in memory."""


@dataclass(frozen=True)
class Replay:
    game: Game[Any]
    states: tuple[Knowledge, ...]
    """The last few, up to the newest."""
    latest: tuple[Entry, ...] = ()
    """The last few entries, which every open page asks for. None is undone or revealed."""
    acted: Mapping[int, datetime] = field(default_factory=dict)
    """When each seat last sent a command."""
    unsaved: tuple[Snapshot, ...] = ()
    """States that it has come through, and that are worth storing."""
    undoing: int | None = None
    """An entry that is left out, though its undo isn't stored yet."""

    @classmethod
    def before_play(cls, game: Game[Any]) -> "Replay":
        return cls(game, (Knowledge.before_play(game),))

    @property
    def now(self) -> Knowledge:
        return self.states[-1]

    def caught_up(self, log: Log, newest: int) -> "Replay":
        return self.start(log, newest).finished(log, newest)

    def start(self, log: Log, newest: int) -> "Replay":
        """The latest state, in memory or in a snapshot, from which to fold up to that entry."""
        # A log is shorter than it was only if a backup has been put in its place.
        start = self if self.now.number <= newest else Replay.before_play(self.game)
        if undone := log.undone_after(start.now.number):
            start = start._before(min(undone))
        if newest - start.now.number > snapshots.EVERY:
            before = min(newest - RECENT + 1, start.undoing or newest)
            for found in snapshots.newest_first(log, self.game, start.now.number, before):
                return Replay(self.game, (found.state,), acted=found.acted, undoing=start.undoing)
        return start

    def finished(self, log: Log, newest: int) -> "Replay":
        """For what `start` gave."""
        undone = {*log.undone_after(self.now.number), self.undoing}
        return self.folding(log.between(self.now.number, newest), undone)

    def without(self, target: int) -> "Replay":
        """Catching this up leaves that entry out."""
        return replace(self._before(target), undoing=target)

    def folding(self, entries: Iterable[Entry], undone: Container[int | None] = ()) -> "Replay":
        """With these next entries, which undo nothing that is folded in already."""
        recent, latest = deque(self.states, RECENT), deque(self.latest, AT_HAND)
        acted, unsaved = dict(self.acted), self.unsaved
        for entry in entries:
            recent.append(_after(recent[-1], entry, undone=entry.number in undone))
            if entry.target:
                latest.clear()
            latest.append(entry)
            acted[entry.seat] = entry.at
            if entry.number % snapshots.EVERY == 0:
                passed = (*unsaved, Snapshot(recent[-1], dict(acted)))
                unsaved = tuple(
                    s for s in passed if snapshots.is_kept(s.state.number, entry.number)
                )
        if not recent[-1].number:
            raise Damaged(msg("The database is damaged: this campaign has no entries."))
        return Replay(self.game, tuple(recent), tuple(latest), acted, unsaved, self.undoing)

    def snapshot_rows(self, campaign: str) -> list[snapshots.Row]:
        rows = (snapshots.row_of(campaign, self.game, s, self.latest[-1]) for s in self.unsaved)
        return [row for row in rows if row]

    def saved(self) -> "Replay":
        return replace(self, unsaved=()) if self.unsaved else self

    def _before(self, number: int) -> "Replay":
        states = tuple(each for each in self.states if each.number < number)
        unsaved = tuple(each for each in self.unsaved if each.state.number < number)
        states = states or (Knowledge.before_play(self.game),)
        return Replay(self.game, states, (), self.acted, unsaved, self.undoing)

    def between(self, after: int, before: int) -> list[Entry] | None:
        """None if the earliest of those entries isn't at hand."""
        skipped = self.states[-1].number - len(self.latest)
        if after < skipped:
            return None
        return list(self.latest[after - skipped : max(before - skipped - 1, 0)])


def _after(state: Knowledge, entry: Entry, *, undone: bool) -> Knowledge:
    if entry.number != state.number + 1:
        raise Damaged(
            msg("The database is damaged: entry {entry} is missing.", entry=state.number + 1)
        )
    try:
        state.gm.seat_name(entry.seat)
        return state.after(entry.number, () if undone else entry.events)
    except Invalid as error:
        # Folding judges nothing but house rules, and a later version may have added one.
        raise TooNew(
            msg("Entry {entry} needs a newer All Sixes. {cause}", entry=entry.number, cause=error)
        ) from error
    except (LookupError, TypeError) as error:
        raise Damaged(
            msg(
                "The database is damaged: entry {entry} doesn't fit those before it.",
                entry=entry.number,
            )
        ) from error
