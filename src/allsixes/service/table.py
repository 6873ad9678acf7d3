"""One open campaign, and the one path by which anything is written to it."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from threading import Lock
from typing import TypeVar

from sqlalchemy import Connection

from allsixes.campaign.decision import decide
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.seat_commands import AddSeat
from allsixes.campaign.state import GM, Knowledge
from allsixes.campaign.view import ONLOOKER, View
from allsixes.dice import Dice, RewindableDice, SystemDice
from allsixes.errors import Error, GameMissing, NotFound
from allsixes.games import catalog
from allsixes.games.cast import CharacterSeated
from allsixes.games.command import Command
from allsixes.messages import msg
from allsixes.service.draft import Draft
from allsixes.service.past import Past
from allsixes.service.replay import Replay
from allsixes.service.writer import Writer, seated
from allsixes.store import campaign_list, snapshots
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database, Notice
from allsixes.store.direct import Driver
from allsixes.store.haste import WouldWait, about_to_wait, in_haste
from allsixes.store.log import Log
from allsixes.store.pictures import Picture

__all__ = ["LONG", "Sent", "Table", "WouldWait", "in_haste"]

T = TypeVar("T")
Sent = tuple[Entry, View]

LONG = 1_000
"""Entries. A server leaves the folding of more than this to another process."""
_BRIEF = 0.02
"""Seconds."""
_TRIES = 3
_HISTORY_PAGE = 500


class Table:
    """Safe to share between threads, and beside other processes."""

    def __init__(
        self, database: Database, listing: Listing, helper: Callable[[str], None] | None = None
    ) -> None:
        """`helper` is asked to store snapshots, in place of a long fold in this process."""
        self.id = listing.id
        self.name = listing.name
        try:
            self.game = catalog.load(listing.game)
        except GameMissing as error:
            raise GameMissing(
                msg(
                    "{campaign} can't be opened, and is left as it is. {cause}",
                    campaign=listing.name,
                    cause=error.message,
                )
            ) from None
        self._database = database
        self._helper = helper
        # Readers take turns so that a long log is folded once. They never wait for a writer:
        # a replay is immutable, and an older one in place of a newer is only caught up again.
        self._folding = Lock()
        self._replay = Replay.before_play(self.game)

    def open(self) -> None:
        if not self._replay.now.number:
            self._current()

    def send(
        self,
        command: Command,
        seat: int = GM.id,
        *,
        request: str | None = None,
        dice: Dice | None = None,
        pictures: Iterable[Picture] = (),
    ) -> Sent:
        """Apply a command and store it. A seat's repeated `request` gets its first answer."""
        return self._stored(self._drafted(_sending(command, seat, request, dice), pictures))

    def send_all(self, commands: Sequence[Command], pictures: Iterable[Picture] = ()) -> None:
        """As the GM. If one is refused, none is stored."""

        def work(writer: Writer) -> None:
            for command in commands:
                writer.write(command, GM.id, None, SystemDice())

        self._stored(self._drafted(work, pictures))

    def seat_newcomer(self, name: str, first: Command | None, request: str | None) -> int:
        """A seat and its first command are stored together, so a refusal leaves no empty seat."""
        dice = RewindableDice(SystemDice())

        def work(writer: Writer) -> int:
            if earlier := writer.answered(GM.id, request):
                return earlier.number
            dice.rewind()
            called = _character_name(writer, first, dice) if first and not name else name
            seat = writer.write(AddSeat.read({"name": called}), GM.id, request, dice).number
            if first:
                dice.rewind()
                writer.write(first, seat, None, dice)
            return seat

        return self._stored(self._drafted(work))

    def draft(self, command: Command, seat: int = GM.id, request: str | None = None) -> Draft[Sent]:
        """The first half of `send`. It stores nothing."""
        return self._drafted(_sending(command, seat, request))

    def draft_from_memory(self, command: Command, seat: int, request: str | None) -> Draft[Sent]:
        """It may be refused for what is out of date, or for repeating a request."""
        draft = Draft(self.id, _sending(command, seat, request), Past(self.reading))
        draft.decide(self._replay, assume_new=True)
        return draft

    def start_storing(self, draft: Draft[T]) -> Future[T]:
        """In a commit that other campaigns may share."""
        storing = self._database.commits.start(self.id, partial(self._store, draft))
        storing.add_done_callback(lambda done: None if done.exception() else self._adopt(draft))
        return storing

    def _drafted(self, work: Callable[[Writer], T], pictures: Iterable[Picture] = ()) -> Draft[T]:
        draft, replay = Draft(self.id, work, Past(self.reading, list(pictures))), self._current()
        for _ in range(_TRIES):
            began = time.monotonic()
            draft.decide(replay)
            # Long work mustn't be left to do again under the lock.
            if time.monotonic() - began < _BRIEF:
                break
            if (replay := self._current()).now.number == draft.after:
                break
        return draft

    def _stored(self, draft: Draft[T]) -> T:
        if draft.writer.rows:
            self._database.commits.run(self.id, partial(self._store, draft))
            self._adopt(draft)
        return draft.result

    def _store(self, draft: Draft[T], connection: Connection) -> T:
        log = Log(connection, self.id)
        if not draft.store(log):
            draft.store_afresh(log, self._replay.caught_up(log, self._newest(connection)).saved())
        self._database.announce(connection, Notice(self.id, draft.writer.now.number))
        return draft.result

    def _adopt(self, draft: Draft[T]) -> None:
        """Only once it is committed."""
        self._replay = draft.writer.replay.saved()

    def view(self, seat: int = GM.id, newest: int | None = None) -> View:
        """`newest` is the newest entry's number, if that has just been looked up."""
        now = self._replay.now
        if not newest or now.number != newest:
            now = self._current().now
        return _view(now, ONLOOKER if seat == ONLOOKER.id else seated(now, seat))

    def view_at(self, view: View, number: int) -> View | None:
        """The same seat's, just after that entry, less what has been undone since.

        None if it isn't at hand.
        """
        replay = self._replay
        then = next((each for each in reversed(replay.states) if each.number == number), None)
        return _view(then, view.seat) if then and replay.now.number == view.number else None

    @property
    def acted(self) -> Mapping[int, datetime]:
        return self._replay.acted

    def log(
        self,
        view: View,
        limit: int,
        *,
        after: int = 0,
        before: int | None = None,
        commands: Sequence[str] = (),
    ) -> list[Entry]:
        """The newest `limit` entries in a span, as this view's seat may see them."""
        end = view.number + 1
        after, before = min(after, end), end if before is None else min(before, end)
        seat, replay = view.seat, self._replay
        # A replay that is behind the view wouldn't know all that has been undone.
        at_hand = replay.now.number >= view.number and not commands
        page = replay.between(after, before) if at_hand else None
        if page is None:
            with self.reading() as log:
                most = min(limit, end)
                page = log.page(most, after=after, before=before, seat=seat, commands=commands)
        seen = [entry.seen_by(seat) for entry in page if entry.reaches(seat)]
        return seen[max(len(seen) - limit, 0) :]

    def history(self, view: View, *, whole: bool = False) -> Iterator[Entry]:
        """Every entry that this view's seat may see, or with `whole` as they are stored."""
        for after in range(0, view.number, _HISTORY_PAGE):
            with self.reading() as log:
                before = min(after + _HISTORY_PAGE, view.number) + 1
                page = log.page(_HISTORY_PAGE, after=after, before=before)
            seen = (entry.seen_by(view.seat) for entry in page if entry.reaches(view.seat))
            yield from page if whole else seen

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """The log as it is stored, secrets and all."""
        with self._database.reading() as connection:
            self._newest(connection)
            yield Log(connection, self.id)

    def _current(self) -> Replay:
        with self._database.autocommit() as connection:
            newest = self._newest(connection)
        if newest and (replay := self._replay).now.number == newest:
            return replay
        about_to_wait()
        with self._folding:
            return self._caught_up(self._helper)

    def _caught_up(self, helper: Callable[[str], None] | None) -> Replay:
        # Taken before the database's moment begins, so that only a restored backup is behind it.
        replay = self._replay
        with self._database.reading() as connection:
            log, newest = Log(connection, self.id), self._newest(connection)
            replay = replay.start(log, newest)
            behind = newest - replay.now.number
            if not (helper and behind > LONG):
                helper, replay = None, replay.finished(log, newest)
        if helper:
            helper(self.id)
            return self._caught_up(None)
        self._replay = replay.saved()
        # Writers store snapshots as they go, so a longer fold means that those are of no use.
        if behind > 2 * snapshots.EVERY and (rows := replay.snapshot_rows(self.id)):
            with suppress(Error), self._database.writing(self.id) as connection:
                self._newest(connection)
                snapshots.put(connection, rows)
        return replay.saved()

    def _newest(self, connection: Connection | Driver) -> int:
        newest = campaign_list.newest_number(connection, self.id)
        if newest is None:
            raise NotFound(msg("The campaign {name} has been deleted.", name=self.name))
        return newest


def _sending(
    command: Command, seat: int, request: str | None, dice: Dice | None = None
) -> Callable[[Writer], Sent]:
    same_dice = RewindableDice(dice or SystemDice())

    def work(writer: Writer) -> Sent:
        same_dice.rewind()
        entry = writer.write(command, seat, request, same_dice)
        sender = writer.now.gm.seats[seat]
        return entry.seen_by(sender), _view(writer.now, sender)

    return work


def _character_name(writer: Writer, first: Command, dice: Dice) -> str:
    """The name of the character that a newcomer's first command would seat them with."""
    now = writer.now
    newcomer = Seat(now.number + 1, "")
    with_seat = replace(now.gm, seats={**now.gm.seats, newcomer.id: newcomer})
    events = decide(with_seat, first, newcomer, now.number + 2, dice, writer.past)
    return next((event.who.name for event in events if isinstance(event, CharacterSeated)), "")


def _view(now: Knowledge, seat: Seat) -> View:
    return View(now.of(seat), seat, now.number)
