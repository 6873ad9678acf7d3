"""A large campaign comes and goes in steps. Between them it isn't there, and others can write."""

import os
import signal
from contextlib import closing

import pytest
from sqlalchemy import func, select

from allsixes.campaign.registry import read_command
from allsixes.errors import Illegal, Locked, NotFound, StorageError
from allsixes.service import integrity
from allsixes.service.credentials import Credentials, Kind
from allsixes.service.library import Library
from allsixes.store import campaign_list, unlisted
from allsixes.store.pictures import Picture
from allsixes.store.schema import campaigns, metadata
from tests import warm
from tests.faults import killed
from tests.files.moves import as_json, bring, exported, send
from tests.store.test_database import on_the_disk

NOTES = [read_command("note", {"text": f"canary {number}"}) for number in range(12)]


@pytest.fixture
def library(migrated, monkeypatch):
    monkeypatch.setattr(unlisted, "STEP", killed.STEP)
    with closing(Library()) as library:
        library.create("Kept", "cogs", {})
        yield library


@pytest.fixture
def other(library):
    """Another program on the same database."""
    with closing(Library()) as other:
        yield other


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Library(tmp_path / "other" / "elsewhere.db")) as elsewhere:
        yield elsewhere


@pytest.fixture
def large(elsewhere):
    return elsewhere.create("Large", "cogs", {}, then=NOTES)


@pytest.fixture
def before_each_write(library, monkeypatch):
    """Takes a function of the write's number, and gives the numbers so far."""

    def watch(act):
        writing, begun = library.database.writing, []

        def watched(*args):
            begun.append(len(begun) + 1)
            act(begun[-1])
            return writing(*args)

        monkeypatch.setattr(library.database, "writing", watched)
        return begun

    return watch


def rows(library):
    """How many each table has of any campaign but the one that is kept."""
    kept = library.find("Kept").id
    with library.database.reading() as connection:
        counts = {
            table.name: connection.scalar(select(func.count()).where(whose != kept))
            for table in metadata.sorted_tables
            for whose in [campaigns.c.id if table is campaigns else table.c.get("campaign")]
            if whose is not None
        }
    return {name: count for name, count in counts.items() if count}


def assert_part_way_and_unseen(library):
    kept = library.open("Kept")
    with library.database.reading() as connection:
        hidden = connection.scalars(select(campaigns.c.id).where(campaigns.c.id != kept.id)).one()
        assert campaign_list.count(connection) == 1
        assert campaign_list.newest_number(connection, hidden) is None
    assert set(rows(library)) <= {"campaigns", "entries", "words"}
    assert [each.name for each in library.campaigns()] == ["Kept"]
    assert [(each.name, each.fault) for each in integrity.check(library)] == [("Kept", None)]
    assert set(library.last_played()) == set(library.newest([kept.id, hidden])) == {kept.id}
    assert library.current() is None
    for look_up, key in ((library.open, "Large"), (library.open, hidden), (library.table, hidden)):
        with pytest.raises(NotFound):
            look_up(key)
    library.require_room("Large", guest=False)
    send(kept, "chat", text="Still playing.")


def let_leases_run_out(library):
    with library.database.writing() as connection:
        connection.execute(
            campaigns.update().values(unlisted=campaigns.c.unlisted - unlisted.LEASE)
        )


@pytest.mark.parametrize("way", ["import", "transfer"])
def test_a_campaign_appears_whole_at_its_last_step(
    library, other, elsewhere, large, before_each_write, way
):
    token, seen = Credentials(elsewhere).issue(Kind.DEVICE, large.id, 1), []

    def look(step):
        if step > 1 and len(other.campaigns()) == 1:
            other.clear_abandoned()
            assert_part_way_and_unseen(other)
            seen.append(sum(rows(other).values()))

    before_each_write(look)
    if way == "import":
        bring(library, exported(large).encode())
    else:
        elsewhere.transfer(library, large.id)
        assert Credentials(other).grant(token).campaign == large.id
    assert len(set(seen)) > 2
    assert as_json(other.open("Large")) == as_json(large)


def test_a_small_campaign_comes_and_goes_in_one_transaction_each(library, before_each_write):
    begun = before_each_write(lambda step: None)
    library.delete(library.create("Small", "cogs", {}, then=NOTES[:1]).id)
    assert (begun, rows(library)) == ([1, 2], {})


def test_pictures_count_towards_a_step(library, other, before_each_write):
    seen = []
    before_each_write(lambda step: seen.append(rows(other).get("pictures", 0)))
    pictures = [Picture(os.urandom(killed.STEP)) for _ in range(3)]
    library.delete(library.create("Gallery", "cogs", {}, pictures=pictures).id)
    assert (seen, rows(other)) == ([0, 1, 2, 3, 3, 2, 1, 0], {})


def test_a_name_that_is_taken_meanwhile_refuses_the_import(
    library, other, large, before_each_write
):
    before_each_write(lambda step: step == 2 and other.create("LARGE", "cogs", {}))
    with pytest.raises(Illegal, match="already a campaign called LARGE"):
        bring(library, exported(large).encode())
    assert rows(other) == {"campaigns": 1, "entries": 1, "words": 1}


@pytest.mark.parametrize("failure", [Locked("Locked."), KeyboardInterrupt()])
def test_an_import_that_fails_takes_itself_out(library, large, before_each_write, failure):
    def fail(step):
        if step == 3:
            raise failure

    before_each_write(fail)
    with pytest.raises(type(failure)):
        bring(library, exported(large).encode())
    assert rows(library) == {}


def test_an_import_that_outlives_its_lease_is_refused(library, other, large, before_each_write):
    def stall(step):
        if step == 3:
            let_leases_run_out(other)
            other.clear_abandoned()

    before_each_write(stall)
    with pytest.raises(StorageError, match="given up"):
        bring(library, exported(large).encode())
    assert rows(library) == {}


@pytest.mark.parametrize("work", ["import", "delete"])
def test_what_a_killed_program_leaves_is_unseen_and_is_cleared_away(
    library, elsewhere, large, tmp_path, work
):
    (file := tmp_path / "large.json").write_text(exported(large))
    words = ["import", file]
    if work == "delete":
        table = bring(library, file.read_bytes()).table
        library.make_current(table)
        Credentials(library).issue(Kind.DEVICE, table.id, 1)
        words = ["delete", "Large", "--yes"]
    program = warm.Program(killed.__name__, 3, *words)
    with program.stdout:
        assert program.wait() == -signal.SIGKILL
    left = rows(library)
    library.database.copy_to(tmp_path / "backup.db")
    with closing(Library()) as next_one, closing(Library(tmp_path / "backup.db")) as backup:
        assert_part_way_and_unseen(next_one)
        assert [each.name for each in backup.campaigns()] == ["Kept"]
        assert [each.name for each in next_one.transfer(elsewhere, None)] == ["Kept"]
    assert rows(library) == left
    let_leases_run_out(library)
    Library().close()
    assert rows(library) == {}
    if path := library.database.path:
        assert not on_the_disk(path, "canary")


def test_a_deletion_that_is_cut_short_stands_and_holds_its_id_for_a_while(
    library, other, elsewhere, large, before_each_write
):
    def fail(step):
        if step == 2:
            raise Locked("Locked.")

    elsewhere.transfer(other, large.id)
    before_each_write(fail)
    library.delete(large.id)
    assert_part_way_and_unseen(library)
    with pytest.raises(Illegal, match="part way"):
        elsewhere.transfer(other, large.id)


@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_a_deletion_in_steps_leaves_no_trace(library, other, large, before_each_write):
    table = bring(library, exported(large).encode()).table
    assert on_the_disk(library.database.path, "canary")
    begun = before_each_write(lambda step: step > 1 and send(other.open("Kept"), "chat", text="Hi"))
    library.delete(table.id)
    assert (len(begun) > 2, rows(library)) == (True, {})
    assert not on_the_disk(library.database.path, "canary")


@pytest.mark.parametrize(
    ("stored", "typed"),
    [("a\ufe0fb", "ab"), ("ab", "a\ufe0fb"), ("a\u2800b", "a b"), ("a\u2800b", "AB"), ("5%", "5%")],
)
def test_a_name_is_found_and_kept_from_others_however_it_is_spelt(library, stored, typed):
    first, second = (library.create(stored, "cogs", {}, guest=True) for _ in range(2))
    library.delete(first.id)
    assert library.find(typed, whole=True).id == second.id
    with pytest.raises(Illegal, match="already a campaign"):
        library.create(typed, "cogs", {})
