"""The campaigns in one database."""

import os
import secrets
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from threading import Lock

from sqlalchemy import Connection

from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Started
from allsixes.campaign.settings import START, start
from allsixes.campaign.state import GM
from allsixes.errors import Ambiguous, NotFound, OverLimit, StorageError
from allsixes.games.catalog import find_game, games, installed
from allsixes.games.command import Command
from allsixes.games.switches import read_switches
from allsixes.matching import find, named, not_found
from allsixes.messages import Words, either, joined, msg, plural
from allsixes.names import clean_name, fold, looks
from allsixes.service import first_rows
from allsixes.service.open_log import Helper
from allsixes.service.table import Table
from allsixes.store import campaign_list, location, open_files, state_format, unlisted
from allsixes.store.campaign_list import Listing
from allsixes.store.database import LOCK_WAIT, Notice
from allsixes.store.log import Log
from allsixes.store.pictures import Picture
from allsixes.store.transfer import copy_campaigns

__all__ = ["Library", "Notice", "ids_of_namesakes"]

IDLE = 600.0
"""Seconds after which a campaign that nobody has asked for leaves memory."""

MAX_OPEN_CAMPAIGNS = 1_000
"""Once a database has this many, guests can start no more."""

_CURRENT = "current_campaign"
_ARRIVED = "last_arrival"
_MOST_IDS = 8


class Library:
    def __init__(
        self, db: str | os.PathLike[str] | None = None, lock_wait: float = LOCK_WAIT
    ) -> None:
        self.place = location.locate(db)
        """For opening it again in another process. A URL may hold a password."""
        self.database = location.open_database(self.place, lock_wait)
        self._tables: dict[str, Table] = {}
        self._asked: dict[str, float] = {}
        self._opening = Lock()
        self.helper: Helper | None = None
        self.clear_abandoned()

    @staticmethod
    def exists(db: str | os.PathLike[str] | None = None) -> bool:
        return location.exists(db)

    @staticmethod
    def is_open(db: str) -> bool:
        """Whether this names any part of a SQLite database that this program has open."""
        place = location.locate(db)
        return isinstance(place, Path) and open_files.database_of(place) is not None

    def close(self) -> None:
        self.database.close()

    def campaigns(self) -> list[Listing]:
        with self.database.reading() as connection:
            return campaign_list.listings(connection)

    def title(self, listing: Listing) -> Words:
        """Of its game and edition, without opening it."""
        if (game := installed(listing.game)) is None:
            return msg("{game} (not installed)", game=listing.game)
        # A damaged campaign is listed all the same.
        with suppress(StorageError), self.database.reading() as connection:
            match Log(connection, listing.id).entry(1):
                case Entry(events=(Started(rules=rules), *_)):
                    return game.under(rules).title
        return game.title

    def create(
        self,
        name: str,
        game: str,
        rules: Mapping[str, object],
        *,
        current: bool = False,
        guest: bool = False,
        then: Sequence[Command] = (),
        pictures: Sequence[Picture] = (),
    ) -> Table:
        """The commands in `then` are the GM's. If one is refused, there is no campaign."""
        first = Entry(1, datetime.now(UTC), GM.id, START, (start(name, find_game(game), rules),))
        listing = _new_listing(first)
        rows = first_rows.of_commands(self.database, listing, first, then, pictures)
        return self._add(listing, rows, pictures, current=current, guest=guest)

    def create_ready(
        self, name: str, game: str, rules: Mapping[str, object], *, guest: bool = False
    ) -> Table:
        """With the game's opening commands, so that the first player to arrive can roll."""
        self.require_room(guest=guest)
        played = find_game(game)
        first = played.under(read_switches(rules, played.switches)).opening
        return self.create(name, game, rules, current=not self.current(), guest=guest, then=first)

    def require_room(self, name: str | None = None, *, guest: bool) -> None:
        """For refusing a new campaign before any work is done on it."""
        with self.database.reading() as connection:
            _require_room(connection, name, guest)

    def restore(
        self, entries: Iterable[Entry], *, guest: bool = False, pictures: Sequence[Picture] = ()
    ) -> Table:
        """A new campaign with this log, which is read as it is stored."""
        first = next(rest := iter(entries))
        listing = _new_listing(first)
        rows = first_rows.of_entries(listing.id, chain([first], rest))
        return self._add(listing, rows, pictures, current=False, guest=guest)

    def _add(
        self,
        new: Listing,
        rows: Iterable[unlisted.Row],
        pictures: Sequence[Picture],
        *,
        current: bool,
        guest: bool,
    ) -> Table:
        def admit(connection: Connection) -> None:
            _require_room(connection, new.name, guest)
            _note_arrival(connection)
            if current:
                campaign_list.put_setting(connection, _CURRENT, new.id)

        rows = chain(first_rows.of_pictures(self.database, new.id, pictures), rows)
        unlisted.bring_in(self.database, [new], rows, admit)
        return self.table(new.id)

    def delete(self, campaign: str) -> None:
        unlisted.delete(self.database, campaign)
        with self._opening:
            self._tables.pop(campaign, None)

    @staticmethod
    def note_the_code() -> None:
        """For a program that may outlast an upgrade, and mustn't take the new code for its own."""
        for game in games().values():
            state_format.code_of(game)

    def clear_abandoned(self) -> None:
        """What is left of an import or a deletion whose program was killed."""
        unlisted.clear_abandoned(self.database)

    def transfer(self, target: "Library", only: str | None) -> list[Listing]:
        copied = copy_campaigns(self.database, target.database, only)
        with suppress(StorageError), target.database.writing() as connection:
            _note_arrival(connection)
        return copied

    def open(self, name: str) -> Table:
        return self.table(self.find(name).id)

    def find(self, name: str, *, whole: bool = False) -> Listing:
        """By its id, its name, or unless `whole` the start of its name."""
        name = clean_name(name)
        with self.database.reading() as connection:
            if found := campaign_list.listing(connection, name):
                return found
            listed = campaign_list.alike(connection, name)
            if not named(name, listed):
                listed = campaign_list.listings(connection)
        distinct = list({fold(each.name): each for each in listed}.values())
        if whole and not named(name, distinct):
            missing = msg("No campaign has the whole name {name}.")
            raise not_found(name, (each.name for each in distinct), missing)
        found = find(name, distinct, msg("There is no campaign called {name}."))
        ids = [each.id for each in listed if fold(each.name) == fold(found.name)]
        if len(ids) > 1:
            raise _namesakes(found.name, ids)
        return found

    def table(self, campaign: str) -> Table:
        """The campaign with this id."""
        if (table := self._tables.get(campaign)) is None:
            with self.database.reading() as connection:
                listing = campaign_list.listing(connection, campaign)
            if listing is None:
                raise NotFound(msg("There is no such campaign."))
            table = Table(self.database, listing, self.helper)
        with self._opening:
            self._asked[campaign] = time.monotonic()
            table = self._tables.setdefault(campaign, table)
        # Folded before any write lock is held, and outside the lock that other campaigns need.
        table.open()
        return table

    def release_idle(self, idle: float = IDLE) -> None:
        with self._opening:
            cutoff = time.monotonic() - idle
            for campaign in [each for each, asked in self._asked.items() if asked <= cutoff]:
                del self._asked[campaign]
                self._tables.pop(campaign, None)

    def newest(self, campaigns: list[str]) -> dict[str, int]:
        """The number of each campaign's newest entry."""
        with self.database.reading() as connection:
            return campaign_list.newest_numbers(connection, campaigns)

    def last_played(self) -> dict[str, datetime]:
        with self.database.reading() as connection:
            return campaign_list.last_played(connection)

    def last_added_to(self) -> datetime | None:
        """By play, or by a campaign's arrival, whose entries keep their old times."""
        with self.database.reading() as connection:
            times = list(campaign_list.last_played(connection).values())
            arrived = campaign_list.setting(connection, _ARRIVED)
        return max([*times, datetime.fromisoformat(arrived)] if arrived else times, default=None)

    def announce(self, notices: Sequence[Notice]) -> None:
        """To the other servers on this database."""
        with self.database.autocommit() as connection:
            for notice in notices:
                self.database.announce(connection, notice)

    def current(self) -> str | None:
        """The id of the campaign that commands go to when none is named."""
        with self.database.reading() as connection:
            return campaign_list.setting(connection, _CURRENT)

    def make_current(self, table: Table) -> None:
        with self.database.writing() as connection:
            campaign_list.put_setting(connection, _CURRENT, table.id)


def ids_of_namesakes(listed: Sequence[Listing]) -> set[str]:
    """Of the campaigns that their names alone don't tell apart."""
    uses = Counter(looks(each.name) for each in listed)
    return {each.id for each in listed if uses[looks(each.name)] > 1}


def _new_listing(first: Entry) -> Listing:
    started = first.events[0]
    assert isinstance(started, Started)
    return Listing(secrets.token_hex(6), started.name, started.game)


def _note_arrival(connection: Connection) -> None:
    campaign_list.put_setting(connection, _ARRIVED, datetime.now(UTC).isoformat())


def _namesakes(name: str, ids: Sequence[str]) -> Ambiguous:
    many = plural(
        "{count:,} campaign is called {name}.",
        "{count:,} campaigns are called {name}.",
        len(ids),
        name=name,
    )
    advice = msg("Give an id instead: see the list of campaigns.")
    if len(ids) <= _MOST_IDS:
        advice = msg("Give an id instead: {ids}.", ids=either(ids))
    return Ambiguous(joined([many, advice]))


def _require_room(connection: Connection, name: str | None, guest: bool) -> None:
    """A guest may not see the other campaigns, so their names mustn't make any difference."""
    if guest and campaign_list.count(connection) >= MAX_OPEN_CAMPAIGNS:
        raise OverLimit(
            msg(
                "This server is full: it takes {most:,} campaigns. Ask its host.",
                most=MAX_OPEN_CAMPAIGNS,
            )
        )
    if name is not None and not guest:
        campaign_list.require_free(connection, [name])
