"""What a new campaign is stored as. It is all worked out with no lock held."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from allsixes.campaign.entry import Entry
from allsixes.campaign.state import GM
from allsixes.dice import SystemDice
from allsixes.games.catalog import find_game
from allsixes.games.command import Command
from allsixes.service.past import Past
from allsixes.service.replay import Replay
from allsixes.service.writer import Writer
from allsixes.store import pictures, schema
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database
from allsixes.store.log import Log, Rows
from allsixes.store.pictures import Picture
from allsixes.store.unlisted import Row


def of_entries(campaign: str, entries: Iterable[Entry]) -> Iterator[Row]:
    """Each is made only when it is asked for."""
    return _in_tables(Rows.of(campaign, entry) for entry in entries)


def of_commands(
    database: Database,
    new: Listing,
    first: Entry,
    commands: Sequence[Command],
    brought: Sequence[Picture],
) -> list[Row]:
    """They are the GM's, and come after its first entry."""

    @contextmanager
    def reading() -> Iterator[Log]:
        with database.reading() as connection:
            yield Log(connection, new.id)

    replay = Replay.before_play(find_game(new.game)).folding([first])
    writer = Writer(new.id, replay, Past(reading, brought))
    for command in commands:
        writer.write(command, GM.id, None, SystemDice())
    saved = [(schema.snapshots, row) for row in writer.replay.snapshot_rows(new.id)]
    return [*of_entries(new.id, [first]), *_in_tables(writer.rows), *saved]


def of_pictures(database: Database, campaign: str, brought: Sequence[Picture]) -> list[Row]:
    distinct = {each.digest: each for each in brought}.values()
    if distinct:
        with database.reading() as connection:
            pictures.require_room(connection, campaign, sum(len(each.data) for each in distinct))
    return [(schema.pictures, pictures.row_of(campaign, each)) for each in distinct]


def _in_tables(stored: Iterable[Rows]) -> Iterator[Row]:
    for entry, words in stored:
        yield schema.entries, entry
        yield from ((schema.words, row) for row in words)
