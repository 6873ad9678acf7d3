"""Doing quick work on the event loop, since a thread takes longer to hand it to than to do it."""

from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from allsixes.service.table import WouldWait, in_haste

T = TypeVar("T")


async def promptly(work: Callable[[], T]) -> T:
    """If it turns out to need more than memory and a look-up, it starts again on a thread."""
    try:
        return in_haste(work)
    except WouldWait:
        pass
    return await run_in_threadpool(work)
