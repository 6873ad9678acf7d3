"""What a server sets for its process, each in a process of its own."""

import subprocess
import sys

FILES = """
import resource
from allsixes.web import tuning
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 900))
tuning.prepare()
print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""
GARBAGE = """
import asyncio, gc, sys, weakref
from allsixes.web import tuning

class Ring:
    def __init__(self, size):
        self.own, self.bulk = self, [object() for _ in range(size)]

async def outlasts(size):
    ring = Ring(size)
    gc.collect(1)
    left, ring = weakref.ref(ring), None
    await asyncio.sleep(0.05)
    return left() is not None

async def main():
    tuning.prepare()
    tidying = asyncio.create_task(tuning.tidy(0))
    await asyncio.sleep(0)
    print(await outlasts(10), await outlasts(2 * sys.getallocatedblocks()))

asyncio.run(main())
"""


def printed(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


def test_it_may_open_as_many_sockets_as_the_system_allows():
    assert printed(FILES) == "900"


def test_old_garbage_is_collected_once_memory_has_doubled():
    assert printed(GARBAGE) == "True False"
