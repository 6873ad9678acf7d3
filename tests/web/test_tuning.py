"""How a server runs its process, each in a process of its own."""

import subprocess
import sys

FILES = """
import resource
from allsixes.web import tuning

async def serving():
    print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 900))
tuning.run(serving())
"""
GARBAGE = """
import asyncio, weakref
from allsixes.web import tuning

class Ring:
    def __init__(self):
        self.own = self

async def serving():
    await asyncio.sleep(0.05)
    old, young = Ring(), weakref.ref(Ring())
    while young():
        await asyncio.sleep(0.01)
    old = weakref.ref(old)
    await asyncio.sleep(0.05)
    print(old() is not None)
    bulk = b"x" * (3 * tuning._peak() * 1024)
    while old():
        await asyncio.sleep(0.01)

tuning._TICK, tuning._COLLECTING = 0.01, 1
tuning.run(serving())
"""


def printed(code):
    # A child begins with its parent's peak of memory, and a grandchild with the shell's.
    line = ["sh", "-c", '"$0" -c "$1"; exit $?', sys.executable, code]
    return subprocess.check_output(line, text=True, timeout=60).strip()


def test_it_may_open_as_many_sockets_as_the_system_allows():
    assert printed(FILES) == "900"


def test_new_garbage_is_collected_at_once_and_old_when_memory_has_doubled():
    assert printed(GARBAGE) == "True"
