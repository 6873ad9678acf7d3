"""Long work in other processes, through a real server."""

import os
import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from allsixes.campaign.registry import read_command
from allsixes.errors import NotFound
from allsixes.service.library import Library
from allsixes.service.table import Table
from allsixes.store import snapshots
from allsixes.store.log import Log
from allsixes.web import background, jobs, scratch
from allsixes.web.rates import TooFast
from tests.web.hearing import hear
from tests.web.test_files import FOUNDRY, upload
from tests.web.test_processes import until, wait_for


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def all_work_is_long(monkeypatch):
    """And fails if the server's own process reads a whole log or makes a campaign."""
    monkeypatch.setattr(background, "SHORT_LOG", 0)
    monkeypatch.setattr(background, "SMALL_FILE", 0)
    monkeypatch.delattr(Table, "history")
    monkeypatch.delattr(Table, "send_all")
    monkeypatch.delattr(jobs, "previously")
    monkeypatch.delattr(Library, "restore")


def is_empty(folder):
    return not any(folder.iterdir())


def newest_entry(library, name):
    return library.open(name).view().number, os.getpid()


def wait_with(library, path):
    wait_for(path)


def test_another_process_gives_the_same_answers(hall, gm, grub, monkeypatch, temporary):
    gm.do("shoes.roll", character="Grub", trait="baker", vs=99)
    gm.do("shoes.roll", character="Grub", trait="clumsy", vs=77, hidden=True)
    gm.do("note", text="The butler did it", private=True)
    whose = f"?character={hall.table(gm).view().find('Grub').id}"
    picnic, sheet = hall.host("shoes", "Picnic"), gm.fetch(f"/character{whose}").content
    handed = ("/recap", "/rolls", "/luck", "/previously")
    paths = [*handed, *(f"{each}?secrets=true" for each in handed), f"/xp{whose}"]
    paths += ["/export", "/adventure", "/recap?evening=9", "/recap?zone=Pacific/Kiritimati"]

    def answers():
        asked = [(visitor, path) for visitor in (gm, grub) for path in paths]
        found = {each: each[0].fetch(each[1]) for each in asked}
        return {
            each: (it.status_code, it.text, {**it.headers, "date": None})
            for each, it in found.items()
        }

    on_a_thread = answers()
    all_work_is_long(monkeypatch)
    assert answers() == on_a_thread
    assert {status for status, _, _ in on_a_thread.values()} == {200, 403, 404}
    told = {each for each, (_, text, _) in on_a_thread.items() if "butler" in text}
    assert told == {(gm, p) for p in ("/recap?secrets=true", "/previously?secrets=true", "/export")}

    monkeypatch.setattr(scratch, "PIECE", 100)
    export = gm.fetch("/export")
    assert export.text == on_a_thread[gm, "/export"][1]
    assert "already a campaign" in upload(gm, "/import", export.content).json()["error"]
    assert "Open Again" in upload(gm, "/import?name=Again", export.content).json()["html"]
    assert hall.library.open("Again").view().number == hall.table(gm).view().number
    assert "into Picnic" in upload(picnic, f"{picnic.base}/import", sheet).json()["html"]
    assert "Grub" in picnic.page()
    assert picnic.post(f"{picnic.base}/delete", name="Picnic").json() == {"go": "/"}
    assert [each.name for each in hall.library.campaigns()] == ["Again", "Heist"]
    until(lambda: is_empty(temporary))


def test_an_early_undo_and_a_long_opening_are_folded_in_another_process(hall, gm, monkeypatch):
    first, table = gm.do("counter", name="coins", set=3), hall.table(gm)
    table.send_all([read_command("chat", {"text": "hm"})] * 1_100)
    folded, between = [], Log.between
    monkeypatch.setattr(
        Log, "between", lambda log, n, m: folded.append(m - n) or between(log, n, m)
    )
    with gm.socket() as news:
        assert "coins" in hear(news)["board"]
        undo = gm.do("undo", entry=first, request="once")
        assert "coins" not in hear(news, undo)["board"]
    assert gm.do("undo", entry=first, request="once") == undo
    assert "already undone" in gm.attempt("undo", entry=first).json()["error"]
    with hall.library.database.writing() as connection:
        snapshots.discard(connection, table.id)
    hall.library.release_idle(0)
    assert "coins: 3" in gm.page()
    assert 0 < max(folded) < 200


def test_work_and_backups_reach_either_database(either_db, hall, gm, monkeypatch, tmp_path):
    monkeypatch.delenv("ALLSIXES_DB")
    number, process = hall.site.background.run(newest_entry, "Heist")
    assert (number, process == os.getpid()) == (hall.table(gm).view().number, False)
    with pytest.raises(NotFound, match="no campaign called"):
        hall.site.background.run(newest_entry, "Picnic")
    (copy := tmp_path / "copy.db").write_bytes(gm.http.get("/backup", timeout=60).content)
    with closing(Library(copy)) as library:
        assert library.open("Heist").view().number == number


def test_an_abandoned_upload_is_private_and_is_removed(hall, gm, temporary):
    port, cookie = hall.site.reach.port, f"allsixes_host={gm.http.cookies['allsixes_host']}"
    head = f"POST /import HTTP/1.1\r\nhost: 127.0.0.1:{port}\r\ncookie: {cookie}\r\n"
    with socket.create_connection(("127.0.0.1", port)) as client:
        client.sendall(f"{head}content-length: 99999\r\n\r\n{{".encode())
        until(lambda: any(temporary.glob("*/*")))
        assert [each.stat().st_mode & 0o077 for each in temporary.iterdir()] == [0]
    until(lambda: is_empty(temporary))


def test_having_nowhere_for_a_temporary_file_is_explained(gm, temporary):
    temporary.rmdir()
    for response in (gm.fetch("/export"), upload(gm, "/import", FOUNDRY)):
        assert "can't keep a temporary file: No such file" in response.json()["error"]


def test_stopping_the_server_ends_a_job(open_hall, tmp_path):
    hall = open_hall()
    hall.host()
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(hall.site.background.run, wait_with, tmp_path / "never")
        until((tmp_path / "never.began").exists)
        hall.close()
        assert isinstance(job.exception(timeout=30), TooFast)
