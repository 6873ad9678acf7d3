"""Settings of the process that a server of many tables needs."""

import asyncio
import gc
import sys
from contextlib import suppress

_MOST_FILES = 65_536
_NEVER = 2**30


def prepare() -> None:
    # What is loaded by now stays for good, so collections needn't stop play to walk it.
    gc.freeze()
    # A collection stops every table, so they are kept small, and full ones are left to `tidy`.
    gc.set_threshold(700, 0, _NEVER)
    if sys.platform != "win32":
        import resource

        # Each socket is a file, and the usual limit of 1,024 is reached at 200 tables.
        least, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(least, wanted), most))


async def tidy(every: float = 60.0) -> None:
    """Collects all garbage whenever memory has doubled. Play alone makes next to none."""
    kept = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(every)
        if (now := sys.getallocatedblocks()) > 2 * kept:
            gc.collect()
            kept = sys.getallocatedblocks()
        else:
            kept = min(kept, now)
