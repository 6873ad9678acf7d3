import gc
import json
import subprocess
import sys
import weakref
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import allsixes
from allsixes import errors
from allsixes.campaign.registry import read_command
from allsixes.service import integrity
from allsixes.service.channels import Channels
from allsixes.service.credentials import Credentials, Kind
from allsixes.service.library import Library
from allsixes.store.log import Log
from allsixes.store.schema import FORMAT_TABLE, metadata
from tests import warm


def run(*words):
    program = warm.Program("allsixes", *words, "--json")
    with program.stdout:
        answer = json.load(program.stdout)
    return program.wait(), answer


def tamper(statement):
    with closing(Library()) as library, library.database.writing() as connection:
        connection.execute(text(statement))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("UPDATE entries SET events = '[' WHERE command = 'shoes.xp'", "damaged at entry 3"),
        ("DELETE FROM entries WHERE command = 'shoes.create'", "entry 2 is missing"),
        (
            "UPDATE entries SET events = replace(events, '77', '-77') WHERE number = 3",
            "less than no XP",
        ),
    ],
)
def test_check_finds_a_damaged_campaign_and_the_others_play_on(damage, words):
    with allsixes.open_campaign("Bad", game="shoes") as bad:
        bad.send("shoes.create", name="Grub", adjective="a", profession="b")
        bad.send("shoes.xp", character="Grub", add=77)
    allsixes.open_campaign("Good", game="cogs").close()
    assert run("check") == (
        0,
        {"campaigns": [{"name": "Bad", "entries": 3}, {"name": "Good", "entries": 1}]},
    )
    tamper(damage)
    status, answer = run("check")
    assert (status, answer["code"]) == (1, "damaged")
    assert answer["error"].startswith("Bad: ")
    assert words in answer["error"]
    assert answer["error"].endswith("Sound: Good.")
    assert run("note", "still here", "--campaign", "Good")[0] == 0


@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_campaigns_move_to_postgresql_with_their_seats_and_back_up_to_a_file(
    serve, postgres, monkeypatch, tmp_path
):
    server, url = serve(), postgres.new_database()
    table = server.new_table()
    first = server.roll(table, "first").json()
    server.kill()
    assert run("transfer", url) == (0, {"campaigns": ["Heist"]})
    status, again = run("transfer", url)
    assert status == 1
    assert "Heist is already in" in again["error"]
    assert "canary" not in again["error"]

    monkeypatch.setenv("ALLSIXES_DB", url)
    moved = serve()
    assert moved.roll(table, "first").json() == first
    assert moved.roll(table, "second").json()["entry"] == first["entry"] + 1
    assert run("backup", tmp_path / "copy.db")[0] == 0
    assert run("log", "--db", tmp_path / "copy.db") == run("log")


def test_programs_can_start_together_on_an_empty_database():
    lines = ([sys.executable, "-m", "allsixes", "new", name, "--game", "cogs"] for name in "ABC")
    programs = [subprocess.Popen(line, stdout=subprocess.DEVNULL) for line in lines]
    assert [each.wait() for each in programs] == [0, 0, 0]
    with closing(Library()) as library, library.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": FORMAT_TABLE})
        assert compare_metadata(context, metadata) == []


def test_a_newer_format_is_refused():
    tamper(f"UPDATE {FORMAT_TABLE} SET version_num = '999'")
    with pytest.raises(errors.TooNew):
        Library()


def test_a_locked_campaign_is_named_and_can_still_be_read():
    with closing(Library()) as holder, closing(Library(lock_wait=0.2)) as library:
        table = library.create("Heist", "cogs", {})
        with holder.database.writing(table.id):
            with pytest.raises(errors.Locked):
                table.send(read_command("note", {"text": "a"}))
            assert table.view().number == 1
        assert table.send(read_command("note", {"text": "a"}))[0].number == 2


def test_an_idle_campaign_leaves_memory_and_comes_back():
    with closing(Library()) as library:
        kept = weakref.ref(library.create("Heist", "cogs", {}))
        library.release_idle()
        gc.collect()
        assert kept()
        library.release_idle(idle=0)
        gc.collect()
        assert kept() is None
        assert library.open("Heist").view().number == 1


@pytest.mark.parametrize("either_db", ["postgres"], indirect=True)
def test_postgresql_refusals_name_their_cause_and_never_the_password(postgres, db):
    allsixes.open_campaign("Heist", game="cogs").close()
    postgres.execute(
        f"ALTER DATABASE {db.rpartition('/')[2]} SET default_transaction_read_only = on"
    )
    foreign = postgres.new_database()
    postgres.execute("CREATE TABLE accounts (id int)", foreign)
    causes = {
        db: "read-only",
        foreign: "another program's",
        postgres.url("absent"): "does not exist",
    }
    for url, cause in {**causes, db + "?nonsense=1": "can't be read"}.items():
        status, answer = run("new", "Other", "--game", "cogs", "--db", url)
        assert status == 1
        assert cause in answer["error"]
        assert "canary" not in answer["error"]


@pytest.mark.parametrize(
    ("statement", "damaged"),
    [
        ("SELECT * FROM missing", True),
        ("SELECT missing FROM entries", True),
        ("INSERT INTO settings VALUES ('a', 'b'), ('a', 'c')", False),
        ("SELECT missing()", False),
    ],
)
def test_only_damage_advises_a_restore(statement, damaged):
    with pytest.raises(errors.StorageError) as refusal:
        tamper(statement)
    assert ("Restore" in str(refusal.value), refusal.value.code == "damaged") == (damaged, damaged)


def test_a_campaign_that_was_just_deleted_is_no_sign_of_damage(monkeypatch):
    with closing(Library()) as library:
        table = library.create("Heist", "cogs", {})
        listed = library.campaigns()
        library.delete(table.id)
        with pytest.raises(errors.NotFound, match="has been deleted"):
            Credentials(library).issue(Kind.LINK, table.id, 1)
        monkeypatch.setattr(library, "campaigns", lambda: listed)
        assert integrity.check(library) == []


@pytest.mark.parametrize("either_db", ["postgres"], indirect=True)
def test_nor_is_a_lock():
    with closing(Library()) as holder, closing(Library(lock_wait=0.1)) as library:
        library.create("Heist", "cogs", {})
        with holder.database.writing() as connection:
            connection.execute(text("LOCK TABLE entries"))
            with pytest.raises(errors.Locked):
                integrity.check(library)


def test_a_key_that_no_database_could_hold_is_not_found(serve):
    server = serve()
    table, host = server.new_table(), {"authorization": f"Bearer {server.host}"}
    answers = [server.http.get(f"/campaigns/{id_}", headers=host) for id_ in ("none", "a%00")]
    assert len({(each.status_code, each.text) for each in answers}) == 1
    with closing(Library()) as library:
        for key in ("a\0", "a\ud800"):
            with pytest.raises(errors.NotFound):
                library.table(key)
            assert Channels(library).find(key) is None
        with library.database.reading() as connection:
            log = Log(connection, table["campaign"])
            assert [log.entry(number) for number in (-(10**30), 2**31, 10**30)] == [None] * 3
