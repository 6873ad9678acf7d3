"""Real server processes on loopback, for the benchmarks."""

import json
import subprocess
import sys
from contextlib import contextmanager

FETCH = {"x-requested-with": "fetch"}


@contextmanager
def started(*line, env=None):
    """The process, and the line of JSON in which it says where it listens."""
    words = [sys.executable, "-m", *map(str, line)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=env) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def served(db, env=None):
    return started("allsixes", "serve", "--json", "--port", "0", "--db", db, env=env)


def host_token(server):
    return server["host_link"].rpartition("/")[2]
