import io
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass

import pytest

from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.cli.session import Session
from allsixes.cli.shell import Shell
from allsixes.cli.words import split


@dataclass
class Said:
    status: int
    out: str
    errors: str


class Tty(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


class Desk:
    """The command line in this process: as inside `play`, or one command at a time."""

    def __init__(self, *, playing):
        self.session = Session(playing=playing)

    def say(self, line, *, tty=False):
        out, errors = (Tty(), Tty()) if tty else (io.StringIO(), io.StringIO())
        shell = Shell(self.session, out, errors)
        status = shell.answer(lambda: split(line) if isinstance(line, str) else line)
        if not self.session.playing:
            self.session.close()
            self.session = Session()
        return Said(status, out.getvalue(), errors.getvalue())

    def text(self, *lines, tty=False):
        """What the last line printed. None may be refused."""
        for line in lines:
            said = self.say(line, tty=tty)
            assert (said.status, said.errors) == (0, ""), line
        return said.out

    def data(self, line):
        return json.loads(self.text(f"--json {line}"))

    def seat(self, name, character):
        """Seats a player, as the browser would. Returns a way to send their commands."""
        table = self.session.table()

        def send(command, fields, seat=GM.id):
            return table.send(read_command(command, fields), seat)[0]

        seat = send("seat.add", {"name": name}).number
        send("assign", {"character": character, "seat": seat})
        return lambda command, **fields: send(command, fields, seat)


@pytest.fixture(autouse=True)
def _ordinary_terminal(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


@pytest.fixture
def shell():
    return Desk(playing=False)


@pytest.fixture
def play():
    desk = Desk(playing=True)
    yield desk
    desk.session.close()


@pytest.fixture
def shoes(play, migrated):
    play.text(
        "new Bakery --game shoes",
        "create Grub --adjective clumsy --profession baker",
        "create Mab --adjective sleepy --profession guard",
    )
    return play


@pytest.fixture
def cogs(play, migrated):
    play.text(
        "new Cliffs --game cogs",
        "create Wren --attribute agility=2 --proficiency climbing",
        "create Ash",
    )
    return play


@pytest.fixture
def program():
    """Runs the real program, with bytes for its standard input."""

    def run(*words, given=b"", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "allsixes", *words],
            input=given,
            env={**os.environ, **environment},
            capture_output=True,
            timeout=120,
            check=False,
        )
        return Said(done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture
def unstyled():
    return lambda text: re.sub("\x1b\\[[0-9;]*m", "", text)


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    from tests.cli.pseudo_terminal import Terminal

    opened = []

    def start(*words, **environment):
        opened.append(Terminal(words or ["play"], environment))
        return opened[-1]

    yield start
    for each in opened:
        each.close()
