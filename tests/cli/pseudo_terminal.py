"""The program in a real pseudo-terminal."""

import os
import signal
import sys
import time

import pytest

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

PATIENCE = 60
ENTER = "\r"


class Terminal:
    def __init__(self, words, environment):
        self.screen = pyte.Screen(80, 100)
        self._stream = pyte.ByteStream(self.screen)
        self._child = pexpect.spawn(
            sys.executable,
            ["-m", "allsixes", *words],
            env={**os.environ, **environment},
            dimensions=(100, 80),
        )
        self._child.delaybeforesend = None
        # The bottom bar is drawn only once the terminal has said where its cursor is.
        self.screen.write_process_input = self._child.send

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip()

    @property
    def typed(self):
        """The row that the cursor is in, as far as the cursor."""
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    def press(self, keys):
        self._child.send(keys)

    def until(self, seen):
        deadline = time.monotonic() + PATIENCE
        while not seen():
            try:
                left = max(deadline - time.monotonic(), 0)
                self._stream.feed(self._child.read_nonblocking(65536, left))
            except (pexpect.EOF, pexpect.TIMEOUT):
                pytest.fail(f"It never came. The screen shows:\n{self.text}")

    def shows(self, words):
        self.until(lambda: words in self.text)

    def waits_at(self, row):
        self.until(lambda: self.typed == row)

    def reply(self, question, answer):
        self.waits_at(question)
        self.press(answer)
        self.until(lambda: self.typed.endswith(answer[-10:]))
        row = self.screen.cursor.y
        self.press(ENTER)
        self.until(lambda: self.screen.cursor.y > row)

    def status(self):
        self._child.expect(pexpect.EOF, timeout=PATIENCE)
        self._stream.feed(self._child.before)
        return self._child.wait()

    def stop(self):
        self._child.kill(signal.SIGTERM)

    def close(self):
        self._child.close(force=True)
