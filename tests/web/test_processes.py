"""Real processes. They import this module for its jobs, so it imports little."""

import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

import pytest

from allsixes.dice.typed import MoreFaces
from allsixes.messages import msg, speaking
from allsixes.service.translations import language_of
from allsixes.web import processes
from allsixes.web.processes import Processes
from allsixes.web.rates import TooFast


def greeting():
    return str(msg("Menu"))


def short_of_faces():
    raise MoreFaces("faces", "Grub", 2, "d6")


def wait_for(path):
    path.with_suffix(".began").touch()
    until(path.exists)
    return os.getpid()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(process):
    return process not in [each.pid for each in multiprocessing.active_children()]


@pytest.fixture
def pool():
    with closing(Processes(most=2, queue=3, busy="Busy.", interrupted="Interrupted.")) as pool:
        yield pool


def test_results_refusals_and_faults_come_back_from_one_process(pool):
    process = pool.run(os.getpid)
    with speaking(language_of("de")):
        assert pool.run(greeting) == "Menü"
    assert pool.run(greeting) == "Menu"
    with pytest.raises(MoreFaces, match="2 more d6 faces for Grub") as refusal:
        pool.run(short_of_faces)
    assert refusal.value.fields == ("faces",)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        pool.run(divmod, 1, 0)
    assert pool.run(os.getpid) == process != os.getpid()


def test_a_crash_fails_only_its_own_job(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        other = threads.submit(pool.run, wait_for, tmp_path / "go")
        until((tmp_path / "go.began").exists)
        with pytest.raises(TooFast, match="Interrupted"):
            pool.run(os._exit, 1)
        (tmp_path / "go").touch()
        assert other.result() == pool.run(os.getpid)


def test_a_long_queue_is_turned_away_and_closing_ends_the_rest(pool, tmp_path):
    with ThreadPoolExecutor(4) as threads:
        asked = [threads.submit(pool.run, wait_for, tmp_path / "never") for _ in range(4)]
        assert str(next(as_completed(asked)).exception()) == "Busy."
        pool.close()
        assert sorted(str(each.exception()) for each in asked) == ["Busy."] + ["Interrupted."] * 3


def test_one_crowd_leaves_a_process_and_a_place_for_others(pool, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        crowd = [threads.submit(pool.run, wait_for, tmp_path / "go", whose="a") for _ in range(3)]
        refused = next(as_completed(crowd))
        until((tmp_path / "go.began").exists)
        other = pool.run(os.getpid, whose="b")
        (tmp_path / "go").touch()
    assert str(refused.exception()) == "Busy."
    assert [each.result() > 0 for each in crowd if each is not refused] == [True, True]
    assert other != os.getpid()


def test_a_process_that_is_killed_or_left_idle_is_replaced(pool, monkeypatch):
    first = pool.run(os.getpid)
    os.kill(first, 9)
    until(lambda: has_ended(first))
    monkeypatch.setattr(processes, "IDLE", 0)
    second = pool.run(os.getpid)
    until(lambda: has_ended(second))
    assert pool.run(os.getpid) not in (first, second)
