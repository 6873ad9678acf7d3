"""Running the process as a server of many tables needs. On Windows, it is run as any other."""

import asyncio
import gc
import socket
import sys
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

_MOST_FILES = 65_536
_TICK = 0.25
_COLLECTING = 0.01
"""The share of its time that the server may spend on looking through new objects for garbage."""

if sys.platform == "win32":
    run = asyncio.run
else:
    import resource

    import uvloop

    class _Loop(uvloop.Loop):
        async def getaddrinfo(self, *given: Any, **named: Any) -> Any:
            """By Python's own call, as the rest of the program looks names up."""
            return await asyncio.to_thread(socket.getaddrinfo, *given, **named)

    def run(serving: Coroutine[None, None, None]) -> None:
        async def tended() -> None:
            tidying = asyncio.create_task(_tidy())
            try:
                await serving
            finally:
                tidying.cancel()

        _allow_sockets()
        with asyncio.Runner(loop_factory=_Loop) as runner:
            runner.run(tended())

    def _allow_sockets() -> None:
        """Each is a file, and the usual limit of 1,024 is reached at 200 tables."""
        least, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(least, wanted), most))

    async def _tidy() -> None:
        """In place of Python's own collections, which stop every table and find next to nothing.

        What a busy server has no time to look at waits until its memory has doubled.
        """
        thresholds, peak, rested = gc.get_threshold(), _peak(), 0.0
        gc.set_threshold(100_000, 0, 2**30)
        try:
            while True:
                # This counts everything so far as old, without looking at it.
                gc.freeze()
                gc.unfreeze()
                await asyncio.sleep(_TICK)
                if _peak() > 2 * peak:
                    gc.collect()
                    peak = _peak()
                elif time.monotonic() > rested:
                    began = time.thread_time()
                    gc.collect(1)
                    rested = time.monotonic() + (time.thread_time() - began) / _COLLECTING
        finally:
            gc.set_threshold(*thresholds)

    def _peak() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
