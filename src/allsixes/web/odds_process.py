"""Odds of dice notation for the browser, worked out in another process so that no table waits."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from allsixes.messages import msg
from allsixes.web.rates import TooFast

T = TypeVar("T")

_MOST_QUEUED = 8


class OddsProcess:
    """Lives on the event loop. Its one process starts with the first question."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._queued = 0

    async def run(self, work: Callable[[str], T], text: str) -> T:
        if self._queued >= _MOST_QUEUED:
            raise TooFast(msg("Many people are asking for odds. Try again in a moment."))
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _stay_behind)
        self._queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, text)
        except BrokenProcessPool:
            self.close()
            raise TooFast(msg("The odds were interrupted. Try again.")) from None
        finally:
            self._queued -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _stay_behind() -> None:
    """Give way to the server, leave Ctrl-C to it, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
