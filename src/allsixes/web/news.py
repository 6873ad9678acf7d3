"""Waking the open pages of a table when something changes there, whoever changed it."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from allsixes.errors import StorageError
from allsixes.messages import msg
from allsixes.service.library import Library, Notice
from allsixes.web import presence
from allsixes.web.broadcast import Broadcast, Listener
from allsixes.web.presence import Room
from allsixes.web.rates import TooFast

POLL = 0.2
"""Seconds between looks at every table, where the database can't be listened to."""
POLL_BESIDE_NOTICES = 2.0
"""Elsewhere, looking only makes up for a missed notice."""
MAX_SOCKETS_PER_SEAT = 32
_BEAT = 1.0
_NOBODY: set[int] = set()


class News:
    """Lives on the event loop. `tell` and `here` may be called from any thread."""

    def __init__(self, library: Library, admitting: Callable[..., Callable[..., Any]]) -> None:
        self._library = library
        self._admitting = admitting
        self._rooms: dict[str, Room] = {}
        self._changed: set[Room] = set()
        self._loop: asyncio.AbstractEventLoop | None = None

    async def watch(self) -> None:
        self._loop = asyncio.get_running_loop()
        database, stop = self._library.database, threading.Event()
        hearing = threading.Thread(target=database.listen, args=(self._hear, stop), daemon=True)
        hearing.start()
        try:
            await asyncio.gather(self._poll(hearing), self._keep_in_touch())
        finally:
            stop.set()
            self._loop = None

    def tell(self, campaign: str, number: int | None = None) -> None:
        """Of a new entry, or with no number of any other change."""
        self._hear(Notice(campaign, number))

    def tell_everyone(self) -> None:
        for campaign in list(self._rooms):
            self.tell(campaign)

    def here(self, campaign: str) -> set[int]:
        room = self._rooms.get(campaign)
        return room.here if room else _NOBODY

    @contextmanager
    def listening(self, campaign: str, listener: Listener) -> Iterator[Broadcast]:
        new = Room(campaign, Broadcast(partial(self._admitting, campaign)))
        room = self._rooms.setdefault(campaign, new)
        broadcast = room.broadcast
        if sum(each.seat == listener.seat for each in broadcast.listeners) >= MAX_SOCKETS_PER_SEAT:
            raise TooFast(msg("This seat has too many pages open."))
        self._seat(room, (*broadcast.listeners, listener))
        try:
            yield broadcast
        finally:
            self._seat(room, tuple(each for each in broadcast.listeners if each is not listener))
            if not broadcast.listeners:
                del self._rooms[campaign]

    def _seat(self, room: Room, listeners: tuple[Listener, ...]) -> None:
        before, room.broadcast.listeners = room.seats, listeners
        if room.seats != before:
            room.count_again()
            self._changed.add(room)

    async def _poll(self, hearing: threading.Thread) -> None:
        while True:
            await asyncio.sleep(POLL_BESIDE_NOTICES if hearing.is_alive() else POLL)
            self._library.release_idle()
            if not self._rooms:
                continue
            # A database that is away for a moment only delays the news.
            with suppress(StorageError):
                known = {campaign: room.number for campaign, room in self._rooms.items()}
                numbers = await run_in_threadpool(self._library.newest, list(known))
                for campaign, number in known.items():
                    self._found(campaign, number, numbers.get(campaign, 0))

    def _found(self, campaign: str, known: int, newest: int) -> None:
        """A log goes backwards if it is deleted, or put back from a backup."""
        room = self._rooms.get(campaign)
        if room and (newest > room.number or newest < known):
            room.number = newest
            room.broadcast.wake()

    async def _keep_in_touch(self) -> None:
        """With quiet pages, and with the other servers."""
        said = beaten = time.monotonic()
        while True:
            await asyncio.sleep(POLL)
            now = time.monotonic()
            if now - beaten >= _BEAT:
                beaten = now
                for room in self._rooms.values():
                    room.broadcast.beat(now)
            if now - said >= presence.REPEAT:
                said = now
                for room in self._rooms.values():
                    room.forget_the_silent()
                    self._changed.add(room)
            changed, self._changed = self._changed, set()
            if changed and self._library.database.announces:
                notices = [Notice(r.campaign, room=r.id, here=tuple(r.seats)) for r in changed]
                with suppress(StorageError):
                    await run_in_threadpool(self._library.announce, notices)

    def _hear(self, notice: Notice) -> None:
        room, loop = self._rooms.get(notice.campaign), self._loop
        if room and loop and (notice.number is None or notice.number > room.number):
            loop.call_soon_threadsafe(self.pass_on, notice)

    def pass_on(self, notice: Notice) -> None:
        room = self._rooms.get(notice.campaign)
        if room is None or notice.room == room.id:
            return
        if notice.room:
            if notice.here and notice.room not in room.elsewhere:
                self._changed.add(room)  # It is new, so it hasn't heard of this one.
            room.hear_of(notice.room, notice.here)
        elif notice.number is None or notice.number > room.number:
            room.number = notice.number or room.number
            room.broadcast.wake()
