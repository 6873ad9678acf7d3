"""Verifying a database, by replaying each of its campaigns."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from allsixes.campaign.entry import Entry
from allsixes.campaign.story.picture import picture_in
from allsixes.campaign.verification import verify
from allsixes.errors import Damaged, Error, NotFound, StorageError, TooNew
from allsixes.messages import Words, msg
from allsixes.service.library import Library, ids_of_namesakes
from allsixes.service.replay import Replay
from allsixes.service.table import Table
from allsixes.store import pictures, snapshots


@dataclass(frozen=True)
class Checked:
    name: Words
    entries: int | None
    fault: Words | None


def check(library: Library) -> list[Checked]:
    """One campaign that is damaged, or lacks its game, doesn't stop the rest being checked."""
    found = [Checked(msg("The database file"), None, fault) for fault in library.database.faults()]
    listed = library.campaigns()
    namesakes = ids_of_namesakes(listed)
    for listing in listed:
        name = f"{listing.name} ({listing.id})" if listing.id in namesakes else listing.name
        try:
            # Opened afresh, so that nothing in memory can vouch for what is on the disk.
            table = Table(library.database, listing)
            history = partial(table.history, table.view(), whole=True)
            try:
                now = verify(history, table.game)
            except Damaged as error:
                raise Damaged(msg("Its log is inconsistent. {cause}", cause=error)) from error
            _check_pictures(table, history())
            _check_snapshots(library, table, now.number)
            found.append(Checked(name, now.number, None))
        except NotFound:
            continue  # It was deleted meanwhile.
        except Error as error:
            # A database that is busy or away says nothing of this campaign.
            if isinstance(error, StorageError) and not isinstance(error, Damaged | TooNew):
                raise
            found.append(Checked(name, None, error.message))
    return found


def _check_pictures(table: Table, entries: Iterable[Entry]) -> None:
    used = {picture_in(event): entry.number for entry in entries for event in entry.events}
    for digest in filter(None, used):
        with table.reading() as log:
            found = pictures.read(log.connection, table.id, digest)
        if found is None or found.digest != digest:
            raise Damaged(
                msg("The picture of entry {entry} is missing or damaged.", entry=used[digest])
            )


def _check_snapshots(library: Library, table: Table, newest: int) -> None:
    """Those that would be used are held against a replay that uses none."""
    with table.reading() as log:
        replay, undone = Replay.before_play(table.game), log.undone_after(0)
        for snapshot in reversed([*snapshots.newest_first(log, table.game, 0, newest + 1)]):
            replay = replay.folding(log.between(replay.now.number, snapshot.state.number), undone)
            if replay.now != snapshot.state:
                break
        else:
            return
    with library.database.writing(table.id) as connection:
        snapshots.discard(connection, table.id)
    raise Damaged(
        msg(
            "Its snapshot at entry {entry} disagreed with its log, and has been thrown away. "
            "The log is whole. Restart any server that has it open.",
            entry=replay.now.number,
        )
    )
