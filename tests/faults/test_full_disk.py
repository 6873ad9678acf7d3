"""A real file system that fills up, and is then given room again."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from allsixes.campaign.registry import read_command
from allsixes.errors import StorageError
from allsixes.service.library import Library
from allsixes.store.pictures import Picture
from tests.faults.ledger import assert_stored_once


@pytest.fixture
def disk():
    folder = Path(tempfile.mkdtemp(prefix="allsixes-disk-"))
    try:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder], check=True)
    except (OSError, subprocess.CalledProcessError):
        folder.rmdir()
        pytest.skip("THE FULL-DISK TESTS DID NOT RUN: they mount a small tmpfs, which needs root")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)
    folder.rmdir()


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, disk, monkeypatch):
    if request.param == "sqlite":
        monkeypatch.setenv("ALLSIXES_DB", str(disk / "campaigns.db"))
        yield
        return
    postgres, place = request.getfixturevalue("postgres"), disk / "tables"
    place.mkdir()
    shutil.chown(place, postgres.user or os.geteuid())
    postgres.execute(f"CREATE TABLESPACE small LOCATION '{place}'")
    postgres.execute("CREATE DATABASE cramped TABLESPACE small")
    monkeypatch.setenv("ALLSIXES_DB", postgres.url("cramped"))
    yield
    postgres.execute("DROP DATABASE cramped WITH (FORCE)")
    postgres.execute("DROP TABLESPACE small")


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(serve, disk):
    server = serve()
    table = server.new_table()
    answers = [server.roll(table, "0").json()]
    with suppress(OSError):
        (disk / "ballast").write_bytes(bytes(24 * 2**20))
    while (response := server.roll(table, str(len(answers)))).is_success:
        answers.append(response.json())
        assert len(answers) < 200
    assert response.status_code == 503
    assert "the disk is full. Nothing was saved." in server.log.read_text()
    assert server.roll(table, "0").json() == answers[0]
    (disk / "ballast").unlink()
    assert_stored_once([*answers, server.roll(table, str(len(answers))).json()])


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_an_import_that_would_fill_the_disk_is_taken_out_and_play_goes_on():
    with closing(Library()) as library:
        table = library.create("Heist", "cogs", {})
        pictures = [Picture(os.urandom(2**20)) for _ in range(24)]
        with pytest.raises(StorageError, match="the disk is full"):
            library.create("Gallery", "cogs", {}, pictures=pictures)
        with library.database.reading() as connection:
            assert connection.exec_driver_sql("SELECT count(*) FROM campaigns").scalar() == 1
        assert table.send(read_command("note", {"text": "On we go."}))[0].number == 2
