"""A snapshot and the entries after it give what the whole log gives, or it isn't used."""

import os
import pickle
import zlib
from contextlib import closing
from dataclasses import replace
from fractions import Fraction

import pytest
from sqlalchemy import text

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import Knowledge
from allsixes.campaign.undo import UndoEntry
from allsixes.errors import Error
from allsixes.games import catalog
from allsixes.service import replay
from allsixes.service.files import campaign_file
from allsixes.service.integrity import check
from allsixes.service.library import Library
from allsixes.service.table import Table
from allsixes.store import snapshots, state_format
from allsixes.store.log import Log
from allsixes.web.presence import Room
from tests.random_play import EDITIONS, RandomPlay

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "2")))


@pytest.fixture
def starts(monkeypatch):
    """The entry after which each fold began. Snapshots are made close together."""
    monkeypatch.setattr(snapshots, "EVERY", 5)
    monkeypatch.setattr(replay, "RECENT", 3)
    began, between = [], Log.between
    monkeypatch.setattr(Log, "between", lambda log, n, m: began.append(n) or between(log, n, m))
    return began


@pytest.fixture
def library(migrated):
    with closing(Library()) as library:
        yield library


@pytest.fixture
def coins(library, starts):
    """Its counter stands at one less than its newest entry's number."""
    table = library.create("Heist", "cogs", {})
    for _ in range(23):
        table.send(read_command("counter", {"name": "coins", "add": 1}))
    return table


def reopened(library, table):
    return Table(library.database, library.find(table.id))


def value(table):
    return reports.of_counters(table.view(), None)[0]["value"]


def run(library, statement, **values):
    with library.database.writing() as connection:
        found = connection.execute(text(statement), values)
        return found.all() if found.returns_rows else None


def replayed(table):
    """With no snapshot, and none of the code that chooses where to start."""
    entries, now = list(table.history(table.view(), whole=True)), Knowledge.before_play(table.game)
    for entry in entries:
        now = now.after(entry.number, () if entry.undone else entry.events)
    return now, {entry.seat: entry.at for entry in entries}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_snapshot_and_later_entries_are_a_full_replay(library, starts, edition, seed):
    table = library.create("Random", *EDITIONS[edition])
    play, lagging, far_undos, opened = RandomPlay(table, seed), reopened(library, table), 0, []
    for step in range(1, 451):
        play.step()
        if step % 15:
            continue
        for target in play.random.sample(range(1, play.view.number), min(play.view.number - 1, 5)):
            try:
                table.send(UndoEntry(entry=target))
            except Error:
                continue
            play.view = table.view()
            far_undos += play.view.number - target > 2 * snapshots.EVERY
            break
        whole, acted = replayed(table)
        fresh = reopened(library, table)
        fresh.open()
        opened.append(whole.number - starts[-1])
        for each in (fresh, lagging, table):
            for seat in whole.gm.seats.values():
                assert each.view(seat.id).campaign == whole.of(seat)
                # Equal dictionaries may be in different orders, which people would see.
                assert list(each.view(seat.id).campaign.story.pages) == [
                    *whole.of(seat).story.pages
                ]
            assert each.acted == acted
    entries = list(table.history(table.view(), whole=True))
    assert far_undos > 2
    assert any(entry.revealed for entry in entries)
    assert any(entry.seats and entry.seat != 1 for entry in entries)
    assert max(opened) < 3 * snapshots.EVERY < whole.number
    assert check(library)[0].fault is None


def test_few_are_kept_and_one_is_never_far_before_an_entry():
    for newest in (777, 50_000, 1_000_000):
        kept = [0, *(n for n in range(100, newest + 1, 100) if snapshots.is_kept(n, newest))]
        assert len(kept) < 15
        for target in range(1, newest - 200, 997):
            assert newest - max(n for n in kept if n < target) < 8 * (newest - target)


@pytest.mark.parametrize(
    "spoiling",
    [
        "UPDATE snapshots SET data = substr(data, 1, 40)",
        "UPDATE snapshots SET data = 'text'",
        "UPDATE snapshots SET code = 'another release'",
        "UPDATE snapshots SET number = number + 1",
        "UPDATE snapshots SET as_of = as_of + 1",
        "UPDATE snapshots SET as_of = 999",
        "UPDATE entries SET at = '2020-01-01T00:00:00+00:00'",
        "DELETE FROM snapshots",
    ],
)
def test_one_in_doubt_is_passed_over_and_made_again(library, coins, starts, spoiling):
    assert (value(reopened(library, coins)), starts[-1]) == (23, 20)
    run(library, spoiling)
    assert (value(reopened(library, coins)), starts[-1]) == (23, 0)
    assert (value(reopened(library, coins)), starts[-1]) == (23, 20)


def test_a_change_to_any_byte_never_changes_the_state(library, coins):
    ((data,),) = run(library, "SELECT data FROM snapshots WHERE number = 20")
    whole = state_format.loads(data, coins.game)
    for at in range(len(data)):
        changed = data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]
        assert state_format.loads(changed, coins.game) in (None, whole)
    assert whole[1].number == 20


def test_one_that_was_stored_late_is_not_used_after_an_undo_before_it(library, coins, starts):
    clock = coins.send(read_command("counter", {"name": "clock", "set": 3}))[0].number
    for _ in range(15):
        coins.send(read_command("chat", {"text": "hm"}))
    earlier = run(library, "SELECT * FROM snapshots")
    coins.send(UndoEntry(entry=clock))
    run(library, "DELETE FROM snapshots")
    for row in earlier:
        run(
            library,
            "INSERT INTO snapshots VALUES (:campaign, :number, :as_of, :code, :data)",
            **row._mapping,
        )
    assert [
        each["name"] for each in reports.of_counters(reopened(library, coins).view(), None)
    ] == ["coins"]
    assert starts[-1] == 20


def test_reading_one_runs_nothing_that_it_names(tmp_path):
    class Eager:
        def __reduce__(self):
            return os.renames, (str(tmp_path / "here"), str(tmp_path / "gone"))

    (tmp_path / "here").touch()
    game = catalog.load("cogs")
    assert state_format.loads(zlib.compress(pickle.dumps(Eager())), game) is None
    assert (tmp_path / "here").exists()


def test_a_state_that_is_not_plain_data_has_none():
    game = catalog.load("cogs")
    assert state_format.dumps({"odds": Fraction(1, 6)}, game) is None
    assert state_format.dumps(lambda: 1, game) is None
    assert state_format.dumps(Room("table", None), game) is None
    assert state_format.loads(state_format.dumps({(1, 2): [b"a"]}, game), game) == {(1, 2): [b"a"]}


def test_check_finds_one_that_disagrees_with_the_log_and_throws_it_away(library, coins):
    with coins.reading() as log:
        newest = next(snapshots.newest_first(log, coins.game, 0, 99))
        wrong = replace(newest.state, players=replace(newest.state.players, real_dice=True))
        row = snapshots.row_of(coins.id, coins.game, replace(newest, state=wrong), log.entry(20))
    with library.database.writing() as connection:
        snapshots.put(connection, [row])
    assert reopened(library, coins).view(0).campaign.real_dice
    assert "snapshot at entry 20 disagreed" in str(check(library)[0].fault)
    assert not reopened(library, coins).view(0).campaign.real_dice
    assert check(library)[0].fault is None


def test_they_work_on_either_database_and_stay_out_of_exports(either_db, library, coins, starts):
    exported = "".join(campaign_file.export(coins))
    assert (value(reopened(library, coins)), starts[-1]) == (23, 20)
    run(library, "DELETE FROM snapshots")
    assert "".join(campaign_file.export(coins)) == exported
