"""Other processes for the server to work in, since a thread that computes holds up every table."""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from allsixes.errors import Error
from allsixes.messages import Words, language, speaking
from allsixes.web.rates import TooFast

T = TypeVar("T")
A = TypeVarTuple("A")

IDLE = 300.0
"""Seconds after which a process with nothing to do ends."""


class Processes:
    """Safe to share between threads. Each process is started when it is first needed.

    A `ProcessPoolExecutor` won't do: one crash fails all its jobs, and it can't end one under way.
    """

    def __init__(self, most: int, queue: int, *, busy: Words, interrupted: Words) -> None:
        """`queue` is the most jobs that it takes at once, counting those under way."""
        self._busy, self._interrupted = busy, interrupted
        self._turns, self._longest = threading.Semaphore(most), queue
        self._queue: list[object] = []
        self._own_turns: WeakValueDictionary[object, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()
        self._working: set[_Worker] = set()
        self._idle: dict[_Worker, threading.Timer] = {}
        self._closed = False

    def run(self, work: Callable[[*A], T], *args: *A, whose: object = None) -> T:
        """Waits for the result or the refusal. `work` is at the top level of its module.

        Jobs with the same `whose` have one process between them, and at most half the queue.
        """
        with self._turn(whose or object()):
            result, failure = self._ask((work, args, language()))
        if failure:
            raise failure
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        """Jobs that are under way or waiting are refused as interrupted."""
        with self._lock:
            self._closed = True
            for worker in self._working:
                worker.process.kill()
            idle = list(self._idle)
        for worker in idle:
            self._retire(worker)

    @contextmanager
    def _turn(self, whose: object) -> Iterator[None]:
        with self._lock:
            if len(self._queue) == self._longest or self._queue.count(whose) >= self._longest / 2:
                raise TooFast(self._busy)
            self._queue.append(whose)
            own_turn = self._own_turns.setdefault(whose, threading.Lock())
        try:
            with own_turn, self._turns:
                yield
        finally:
            with self._lock:
                self._queue.remove(whose)

    def _ask(self, job: object) -> tuple[Any, Exception | None]:
        worker, answer = self._take(), None
        try:
            with suppress(EOFError, OSError):
                worker.pipe.send(job)
                answer = worker.pipe.recv()
        finally:
            self._put_back(worker, sound=answer is not None)
        return answer or (None, TooFast(self._interrupted))

    def _take(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise TooFast(self._interrupted)
            while self._idle:
                # The one that worked last, so that the others come to an end.
                worker, timer = self._idle.popitem()
                timer.cancel()
                if worker.process.is_alive():
                    break
                worker.end()
            else:
                worker = _Worker()
            self._working.add(worker)
            return worker

    def _put_back(self, worker: "_Worker", *, sound: bool) -> None:
        with self._lock:
            self._working.remove(worker)
            if sound and not self._closed:
                timer = self._idle[worker] = threading.Timer(IDLE, self._retire, [worker])
                timer.daemon = True
                timer.start()
                return
        worker.end()

    def _retire(self, worker: "_Worker") -> None:
        with self._lock:
            timer = self._idle.pop(worker, None)
        if timer:
            timer.cancel()
            worker.end()


class _Worker:
    def __init__(self) -> None:
        # A forked one would share the server's sockets and its database's connections.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=[theirs], daemon=True)
        with theirs:
            self.process.start()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Any) -> None:
    _stay_behind()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(job: bytes) -> bytes:
    try:
        work, args, spoken = pickle.loads(job)
        with speaking(spoken):
            return pickle.dumps((work(*args), None))
    except Error as refusal:
        return pickle.dumps((None, refusal))
    except Exception:
        # As text, since not every exception can be pickled.
        return pickle.dumps((None, RuntimeError(traceback.format_exc())))


def _stay_behind() -> None:
    """Give way to the server, leave Ctrl-C to it, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
