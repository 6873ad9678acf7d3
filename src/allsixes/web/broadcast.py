"""Bringing a table's news to its sockets, with one look at the database for all of them."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pydantic_core import to_json

from allsixes.errors import StorageError
from allsixes.languages import Language
from allsixes.messages import language, speaking
from allsixes.web.parts import Shown
from allsixes.web.promptly import promptly

HEARTBEAT = 15.0
"""Idle sockets die silently, so pages expect a message at least this often."""
_RETRY = 1.0

Admitting = Callable[[Sequence[str]], Callable[..., Any]]
"""Given everyone's tokens, a function from one caller's tokens to their visit."""
_Drawn = tuple[dict[str, Any], Shown] | Exception


@dataclass(eq=False)
class Listener:
    """One socket. It has one message at a time, so a slow page gets several entries in one."""

    seat: int
    tokens: Sequence[str]
    tell: Callable[[Any, int, Shown | None], tuple[dict[str, Any], Shown]]
    after: int
    spoken: Language = field(default_factory=language)
    shown: Shown | None = None
    behind: bool = True
    """There may be news that it hasn't had."""
    owed: bool = True
    """It is to be sent something, if only a heartbeat."""
    waiting: asyncio.Future[str] | None = None

    def draw(self, admit: Callable[..., Any], news: bool) -> _Drawn:
        """It changes nothing, so that it can be begun again."""
        try:
            # Before every message, so that a device that is signed out hears nothing more.
            visit = admit(*self.tokens)
            with speaking(self.spoken):
                return self.tell(visit, self.after, self.shown) if news else ({}, {})
        except Exception as error:
            return error

    def give(self, drawn: _Drawn) -> None:
        waiting, self.waiting = self.waiting, None
        if waiting is None or waiting.cancelled():
            return
        if isinstance(drawn, Exception):
            waiting.set_exception(drawn)
            return
        message, shown = drawn
        if message:
            self.after, self.shown = message["number"], shown
        waiting.set_result(to_json(message).decode())


class Broadcast:
    """Lives on the event loop."""

    def __init__(self, admitting: Admitting) -> None:
        self._admitting = admitting
        self.listeners: tuple[Listener, ...] = ()
        """Replaced, never changed, so that any thread may read it."""
        self._spoke = time.monotonic()
        self._serving: asyncio.Task[None] | None = None

    def next_for(self, listener: Listener) -> asyncio.Future[str]:
        listener.waiting = asyncio.get_running_loop().create_future()
        if listener.owed:
            self._start()
        return listener.waiting

    def wake(self, *, news: bool = True) -> None:
        self._spoke = time.monotonic()
        for listener in self.listeners:
            listener.owed = True
            listener.behind |= news
        self._start()

    def beat(self, now: float) -> None:
        if now - self._spoke >= HEARTBEAT:
            self.wake(news=False)

    def _start(self) -> None:
        self._serving = self._serving or asyncio.create_task(self._serve())

    async def _serve(self) -> None:
        while ready := {each: each.behind for each in self.listeners if each.owed and each.waiting}:
            for listener in ready:
                listener.owed = listener.behind = False
            failed = False
            for listener, drawn in await promptly(partial(self._draw, ready)):
                if isinstance(drawn, StorageError):
                    failed = listener.owed = listener.behind = True
                else:
                    listener.give(drawn)
            if failed:
                await asyncio.sleep(_RETRY)
        self._serving = None

    def _draw(self, ready: dict[Listener, bool]) -> list[tuple[Listener, _Drawn]]:
        try:
            admit = self._admitting([token for each in ready for token in each.tokens])
        except Exception as error:
            return [(listener, error) for listener in ready]
        return [(listener, listener.draw(admit, news)) for listener, news in ready.items()]
