"""States that a replay can start from. They are a cache: one in any doubt is passed over."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, select

from allsixes.campaign.entry import Entry
from allsixes.campaign.state import Knowledge
from allsixes.campaign.undo import UndoEntry
from allsixes.games.game import Game
from allsixes.store import state_format
from allsixes.store.log import Log
from allsixes.store.schema import entries, snapshots

EVERY = 100
_THINNING = 4

_HERE = snapshots.c.campaign == bindparam("campaign")
_undo = entries.alias()
_UNDONE_SINCE = select(_undo.c.number).where(
    _undo.c.campaign == snapshots.c.campaign,
    _undo.c.command == UndoEntry.kind,
    _undo.c.number > snapshots.c.as_of,
    # With + 0, it is the index of commands that is used, and not that of targets.
    _undo.c.target + 0 <= snapshots.c.number,
)
_NEWEST = (
    select(snapshots.c.number, snapshots.c.as_of, entries.c.at, snapshots.c.data)
    .join(entries, (entries.c.campaign == snapshots.c.campaign))
    .where(_HERE, entries.c.number == snapshots.c.as_of, snapshots.c.code == bindparam("code"))
    .where(snapshots.c.number > bindparam("after"), snapshots.c.number < bindparam("before"))
    .where(~_UNDONE_SINCE.exists())
    .order_by(snapshots.c.number.desc())
    .limit(1)
)

Row = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    state: Knowledge
    acted: Mapping[int, datetime]
    """When each seat last sent a command."""


def is_kept(number: int, newest: int) -> bool:
    """The last two at each of ever wider spacings, so that one is never far before any entry."""
    spacing = EVERY
    while 0 < spacing <= number and number % spacing == 0:
        if newest - number < 2 * spacing:
            return True
        spacing *= _THINNING
    return False


def row_of(campaign: str, game: Game[Any], snapshot: Snapshot, as_of: Entry) -> Row | None:
    """`as_of` is the newest entry, whose undos and earlier ones the state has allowed for."""
    key = (campaign, snapshot.state.number, as_of.number, as_of.at.isoformat())
    acted = {seat: at.isoformat() for seat, at in snapshot.acted.items()}
    if (data := state_format.dumps((key, snapshot.state, acted), game)) is None:
        return None
    row = {"campaign": campaign, "number": snapshot.state.number, "as_of": as_of.number}
    return {**row, "code": state_format.code_of(game), "data": data}


def put(connection: Connection, rows: list[Row]) -> None:
    """They are of one campaign and one moment. Those that are no longer kept go."""
    if not rows:
        return
    here, newest = {"campaign": rows[0]["campaign"]}, rows[0]["as_of"]
    new = {row["number"] for row in rows}
    stored = connection.scalars(select(snapshots.c.number).where(_HERE), here).all()
    gone = [number for number in stored if number in new or not is_kept(number, newest)]
    connection.execute(snapshots.delete().where(_HERE, snapshots.c.number.in_(gone)), here)
    connection.execute(snapshots.insert(), rows)


def discard(connection: Connection, campaign: str) -> None:
    connection.execute(snapshots.delete().where(_HERE), {"campaign": campaign})


def newest_first(log: Log, game: Game[Any], after: int, before: int) -> Iterator[Snapshot]:
    """Those between the two numbers that this code made, and that no undo has reached since."""
    whose = {"campaign": log.campaign, "code": state_format.code_of(game), "after": after}
    while row := log.connection.execute(_NEWEST, {**whose, "before": before}).first():
        before, as_of, at, data = row
        match state_format.loads(data, game):
            # The time tells this log from another that has been put in its place.
            case key, Knowledge() as state, acted if key == (log.campaign, before, as_of, at):
                times = {seat: datetime.fromisoformat(when) for seat, when in acted.items()}
                yield Snapshot(state, times)
