"""Starts programs by forking a process that has already loaded the package.

Loading takes seconds, which is most of what a test with a server or a bot would cost. Each program
is still a process of its own, with its own environment, signals and exit. A test of starting up
should use `subprocess` instead.
"""

import atexit
import gc
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

_LOADED_LATE = (
    "alembic.command",
    "anyio._backends._asyncio",
    "sqlalchemy.dialects.postgresql.psycopg",
    "sqlalchemy.dialects.sqlite",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
)


class Program:
    """`python -m MODULE WORDS` with its output piped, and as much of `Popen` as tests use."""

    def __init__(self, module, *words, env=None, stderr=None):
        self.returncode = None
        self._reports, theirs = socket.socketpair()
        reading, writing = os.pipe()
        with theirs:
            errors = stderr.fileno() if stderr else 2
            socket.send_fds(_forker(), [b"."], [theirs.fileno(), writing, errors])
        os.close(writing)
        self.stdout = os.fdopen(reading, "rb")
        order = [module, [*map(str, words)], dict(env or os.environ), str(Path.cwd())]
        self._reports.sendall(json.dumps(order).encode() + b"\n")
        self.pid = self._report(timeout=None)

    def wait(self, timeout=None):
        if self.returncode is None:
            self.returncode = self._report(timeout)
            self._reports.close()
        return self.returncode

    def send_signal(self, number):
        try:
            self.wait(timeout=0)
        except BlockingIOError:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _report(self, timeout):
        self._reports.settimeout(timeout)
        return int(self._reports.recv(16))


@cache
def _forker():
    ours, theirs = socket.socketpair()
    with theirs:
        line = [sys.executable, "-m", __name__]
        forker = subprocess.Popen(line, stdin=theirs, cwd=Path(__file__).parents[1])
    atexit.register(lambda: (ours.close(), forker.wait()))
    return ours


def _load():
    gc.disable()
    package = import_module("allsixes")
    names = (each.name for each in pkgutil.walk_packages(package.__path__, "allsixes."))
    for name in (*_LOADED_LATE, *names):
        # These two act as soon as they are imported.
        if not name.endswith(("__main__", "migrations.env")):
            import_module(name)
    templates = import_module("allsixes.web.environment")._environment()
    for name in templates.list_templates():
        templates.get_template(name)
    gc.freeze()
    gc.enable()


def _fork_on_request():
    """Returns only in a new program, with its order. Ends when the tests do."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as requests:
        while files := socket.recv_fds(requests, 1, 3)[1]:
            if os.fork() == 0:
                return _fork_and_watch(*files)
            for each in files:
                os.close(each)
    os._exit(0)


def _fork_and_watch(reports, out, errors):
    """Only a parent can learn how a process ended, so one stays behind to tell the test."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        try:
            os.close(out)
            os.write(reports, b"%16d" % pid)
            os.write(reports, b"%16d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    for number, file in enumerate((os.open(os.devnull, os.O_RDONLY), out, errors)):
        os.dup2(file, number)
        os.close(file)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    with os.fdopen(reports) as orders:
        return json.loads(orders.readline())


if __name__ == "__main__":
    _load()
    module, sys.argv[1:], environment, folder = _fork_on_request()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    runpy.run_module(module, run_name="__main__", alter_sys=True)
