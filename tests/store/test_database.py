"""A database that can't be used is refused with its cause, and left as it was."""

import sqlite3
import subprocess
from contextlib import ExitStack, closing
from functools import partial

import pytest
from sqlalchemy import text

from allsixes.campaign.registry import read_command
from allsixes.errors import Damaged, Locked, ReadOnly, StorageError, TooNew
from allsixes.service.library import Library
from allsixes.store import sqlite
from allsixes.store.schema import FORMAT, FORMAT_TABLE

NOTE = read_command("note", {"text": "more"})
COUNT = "SELECT count(*) FROM entries"


@pytest.fixture
def saved(db):
    """Entry 2 makes Grub, 3 gives XP, 4 is a note and 5 undoes it."""
    with closing(Library(db)) as library:
        table = library.create("Cellar", "shoes", {})
        for kind, fields in [
            ("shoes.create", {"name": "Grub", "adjective": "sly", "profession": "cook"}),
            ("shoes.xp", {"character": "Grub", "add": 2}),
            ("note", {"text": "oops"}),
            ("undo", {}),
        ]:
            table.send(read_command(kind, fields))
    return db


def edit(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def write_a_note(path):
    with closing(Library(path, lock_wait=0.05)) as library:
        return library.open("Cellar").send(NOTE)[0].number


def assert_refused(path, error, words):
    before = path.read_bytes()
    with pytest.raises(error, match=words):
        write_a_note(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "lock", ["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"]
)
def test_locked(saved, lock):
    before = saved.read_bytes()
    with closing(sqlite3.connect(saved)) as other:
        other.executescript(lock)
        with pytest.raises(Locked, match="locked by another program"):
            write_a_note(saved)
    assert saved.read_bytes() == before
    assert write_a_note(saved) == 6


def test_an_open_table_carries_on_once_the_lock_is_gone(saved):
    with closing(Library(saved, lock_wait=0.05)) as library:
        table = library.open("Cellar")
        with closing(sqlite3.connect(saved)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(Locked):
                table.send(NOTE)
            assert table.view().number == 5
        assert table.send(NOTE)[0].number == 6


def test_read_only(saved):
    # File modes don't stop root. A write version that SQLite doesn't know stops everyone.
    data = bytearray(saved.read_bytes())
    data[18] = 3
    saved.write_bytes(data)
    assert_refused(saved, ReadOnly, "read-only")
    with closing(Library(saved)) as library:
        assert library.open("Cellar").view().number == 5


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"Dear diary, this is no database.\n" * 200,
        lambda data: b"x",
        lambda data: data[:50],
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["garbage", "one byte", "cut in the header", "cut in half", "pages overwritten"],
)
def test_a_damaged_file(saved, spoil):
    saved.write_bytes(spoil(saved.read_bytes()))
    assert_refused(saved, Damaged, "is damaged")


@pytest.mark.parametrize(
    ("number", "change", "words"),
    [
        (3, "events = '[{'", "at entry 3: it can't be read"),
        (3, "events = printf('%.100000c', '[')", "at entry 3: it can't be read"),
        (3, "events = x'ff00'", "at entry 3: it can't be read"),
        (3, "events = CAST(x'ff' AS TEXT)", "is damaged"),
        (3, "events = '{}'", "at entry 3. Its events aren't a list"),
        (3, "events = '[1]'", "at entry 3. One of its events has no type"),
        (3, "events = json_set(events, '$[0].change', 'many')", "at entry 3. .* bad change"),
        (3, "events = json_set(events, '$[0].who.id', 77)", "entry 3 doesn't fit"),
        (3, "at = 'teatime'", "at entry 3: it can't be read"),
        (3, "seat = 77", "entry 3 doesn't fit"),
        (5, "target = NULL", "at entry 5: it undoes nothing"),
        (5, "target = 0", "at entry 5: it undoes nothing"),
        (5, "target = 9", "at entry 5: it undoes nothing"),
    ],
)
def test_a_damaged_entry(saved, number, change, words):
    edit(saved, f"UPDATE entries SET {change} WHERE number = {number}")
    assert_refused(saved, Damaged, words)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("DELETE FROM entries WHERE number = 3", "entry 3 is missing"),
        ("DELETE FROM entries", "has no entries"),
        ("DROP TABLE entries", "no such table"),
        (f"DELETE FROM {FORMAT_TABLE}", "its format is"),
        (f"UPDATE {FORMAT_TABLE} SET version_num = '0'", "its format is '0'"),
        (f"UPDATE {FORMAT_TABLE} SET version_num = '01'", "its format is '01'"),
    ],
)
def test_a_missing_part(saved, script, words):
    edit(saved, script)
    assert_refused(saved, Damaged, words)


def test_another_programs_database(db):
    edit(db, "CREATE TABLE recipes (name)")
    assert_refused(db, StorageError, "another program's database")
    assert list(db.parent.iterdir()) == [db]


@pytest.mark.parametrize(
    "script",
    [
        f"UPDATE {FORMAT_TABLE} SET version_num = '{FORMAT + 1}'",
        "UPDATE entries SET events = json_set(events, '$[0].type', 'novelty') WHERE number = 3",
        "UPDATE entries SET events = json_set(events, '$[0].version', 99) WHERE number = 3",
        "UPDATE entries SET events = json_set(events, '$[0].rules.luck', 1) WHERE number = 1",
    ],
    ids=["format", "event", "event's version", "house rule"],
)
def test_a_newer_database(saved, script):
    edit(saved, script)
    assert_refused(saved, TooNew, "newer All Sixes")


def test_a_path_that_cannot_hold_a_database(saved):
    with pytest.raises(StorageError, match="is a folder"):
        Library(saved.parent)
    with pytest.raises(StorageError, match="Can't keep a database at"):
        Library(saved / "inside.db")


def test_an_odd_path_is_taken_as_it_is(tmp_path):
    path = tmp_path / "new folder" / "100% ?mode=ro #é.db"
    with closing(Library(path)) as library:
        library.create("Cellar", "cogs", {})
    assert list(path.parent.iterdir()) == [path]
    assert write_a_note(path) == 2


def test_a_database_is_opened_under_only_one_name(saved, tmp_path):
    (soft := tmp_path / "soft.db").symlink_to(saved)
    (hard := tmp_path / "hard.db").hardlink_to(saved)
    with closing(Library(saved)):
        for path in (hard, f"{saved}-wal", f"{saved}-shm", f"{saved}-journal"):
            with pytest.raises(StorageError, match="part of the database"):
                Library(path)
        # SQLite follows a symbolic link, so that is the same name.
        assert [write_a_note(path) for path in (saved, soft)] == [6, 7]


def test_commits_are_flushed_past_the_drives_cache(saved):
    with closing(Library(saved)) as library, library.database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def on_the_disk(db, word):
    """Another process looks, since closing these files here would drop our locks on them."""
    line = ["grep", "--quiet", word, *db.parent.glob(f"{db.name}*")]
    return {0: True, 1: False}[subprocess.run(line, check=False).returncode]


@pytest.mark.parametrize("next_use", ["the read ends", "a write", "a program starts"])
def test_a_deletion_waits_for_no_read_and_is_wiped_after_it(saved, next_use):
    # Anyone who waited this long would never finish the test.
    patient = partial(Library, saved, lock_wait=1e6)
    with closing(patient()) as server, closing(sqlite3.connect(saved)) as outsider:
        doomed, kept = server.create("Doomed", "cogs", {}), server.open("Cellar")
        doomed.send(read_command("note", {"text": "canary"}))
        with ExitStack() as reading:
            if next_use == "the read ends":
                assert reading.enter_context(server.database.reading()).scalar(text(COUNT)) == 7
            else:
                outsider.execute("BEGIN").execute(COUNT).fetchall()
                reading.callback(outsider.rollback)
            with closing(patient()) as terminal:
                terminal.delete(doomed.id)
            assert kept.send(NOTE)[0].number == 6
            assert on_the_disk(saved, "canary")
        if next_use == "a write":
            kept.send(NOTE)
        elif next_use == "a program starts":
            write_a_note(saved)
        assert not on_the_disk(saved, "canary")


def test_a_copy_in_steps_is_of_one_moment(migrated, tmp_path, monkeypatch):
    with closing(Library()) as library:
        table, steps = library.create("Heist", "shoes", {}), []

        def play_on(copy):
            steps.append(table.send(NOTE))
            assert len(steps) < 100, "It keeps starting again."

        monkeypatch.setattr(sqlite, "_PAGES_TO_A_SYNC", 4)
        monkeypatch.setattr(sqlite, "_sync", play_on)
        library.database.copy_to(tmp_path / "copy.db")
    assert len(steps) > 1
    with closing(Library(tmp_path / "copy.db")) as copy:
        assert (copy.database.faults(), copy.open("Heist").view().number) == ([], 1)
