"""A PostgreSQL of the tests' own, and a PgBouncer to put before it, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.ports import spare_port

MISSING = "THE POSTGRESQL TESTS DID NOT RUN: install PostgreSQL, so that initdb can be found"
NO_POOLER = "THE POOLER TESTS DID NOT RUN: install PgBouncer, so that pgbouncer can be found"


class PostgresServer:
    def __init__(self, programs, parent=None, durable=False):
        self.programs, self.durable, self._names = programs, durable, count()
        self.folder = Path(tempfile.mkdtemp(prefix="allsixes-postgres-", dir=parent))
        # PostgreSQL won't run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = spare_port()
        self._run(
            "initdb",
            "--auth=trust",
            "--username=tester",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
            f"--wal-segsize={16 if durable else 1}",
        )
        self.start()

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, name="postgres"):
        return f"postgresql://tester:canary@127.0.0.1:{self.port}/{name}"

    def new_database(self, like="template1"):
        name = f"test_{next(self._names)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {_name(like)}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")

    def execute(self, statement, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def start(self):
        # Tests crash the server but not the machine, so what it writes needn't reach the disk.
        thrift = "" if self.durable else "-c shared_buffers=16MB -c fsync=off"
        settings = f"-p {self.port} -h 127.0.0.1 -k '' {thrift}"
        self._run("pg_ctl", "start", "--wait", "--log", str(self.folder / "log"), "-o", settings)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)

    @contextmanager
    def pooled(self, url, mode):
        """Gives the URL of the same database through PgBouncer."""
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if program is None:
            _missing(NO_POOLER)
        port = spare_port()
        (settings := self.folder / f"pgbouncer-{port}.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=tester\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\n"
        )
        with subprocess.Popen([program, "--quiet", settings], user=self.user) as pooler:
            try:
                while not _listening(port):
                    assert pooler.poll() is None
                    time.sleep(0.02)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def _run(self, program, *options):
        line = [self.programs / program, "-D", self.folder / "data", *options]
        subprocess.run(line, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


def start(parent=None, durable=False):
    """A `durable` one has PostgreSQL's own settings, and so syncs each commit."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    initdb = next((Path(each) for each in found if each), None)
    if initdb is None:
        _missing(MISSING)
    return PostgresServer(initdb.resolve().parent, parent, durable)


def _missing(words):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(words)


def _name(url):
    return url.rpartition("/")[2]


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
