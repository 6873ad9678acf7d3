"""Commands are decided with no lock held, so another writer may always get in first."""

import asyncio
import itertools
from contextlib import closing

import pytest

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.campaign.undo import UndoEntry
from allsixes.dice import SystemDice
from allsixes.errors import Illegal, NotFound
from allsixes.messages import msg, speaking
from allsixes.service import draft as drafting
from allsixes.service.draft import Draft
from allsixes.service.library import Library
from allsixes.service.past import Past
from allsixes.store.log import Log
from tests.loops import awaited
from tests.made_up_language import made_up

COIN = read_command("counter", {"name": "coins", "add": 1})
CHAT = read_command("chat", {"text": "hm"})


@pytest.fixture
def library(either_db, migrated):
    with closing(Library()) as library:
        yield library


@pytest.fixture
def table(library):
    return library.create("Heist", "cogs", {})


@pytest.fixture
def rival(table):
    """The same campaign in another program, which never waits for a lock."""
    with closing(Library(lock_wait=0.5)) as library:
        yield library.table(table.id)


def together(*drafts):
    async def storing():
        return await asyncio.gather(*(each.store_together() for each in drafts))

    return [entry for entry, _ in awaited(storing())]


def counters(table):
    return {each["name"]: each["value"] for each in reports.of_counters(table.view(), None)}


def test_one_that_is_overtaken_is_decided_again_with_the_same_dice(table, rival):
    coin, roll = table.draft(COIN), table.draft(read_command("roll", {"expression": "9d100+4dF"}))
    thrown = roll.result[0].events
    rival.send(COIN)
    storing = together(coin) + together(roll)
    assert [entry.number for entry in storing] == [3, 4]
    assert storing[1].events == thrown
    assert counters(table) == counters(rival) == {"coins": 2}


def test_one_that_is_overtaken_is_decided_again_in_its_senders_language(library):
    table = library.create("Bake", "shoes", {})
    table.send(read_command("shoes.npc", {"line": "Grub"}))
    with speaking(made_up()):
        fields = {"character": "Grub", "trait": str(msg("do nearly anything")), "vs": 1}
        roll = table.draft(read_command("shoes.roll", fields))
    table.send(CHAT)
    assert together(roll)[0].number == 4


def test_one_that_is_overtaken_can_be_refused(table, rival):
    rival.send(COIN)
    undo = table.draft(UndoEntry(entry=2))
    rival.send(COIN)
    with pytest.raises(Illegal, match="depends on it"):
        together(undo)
    assert counters(table) == {"coins": 2}


def test_a_repeated_request_that_was_taken_for_new_gets_its_first_answer(table):
    first, _ = table.send(COIN, request="once")
    again = table.draft(COIN, GM.id, "once", from_memory=True)
    assert (together(again), counters(table)) == ([first], {"coins": 1})


def test_many_drafts_of_one_moment_are_each_stored_once(table):
    drafts = [table.draft(COIN, GM.id, str(n % 10), from_memory=True) for n in range(20)]
    numbers = [each.number for each in together(*drafts)]
    assert numbers[:10] == numbers[10:]
    assert (sorted(numbers[:10]), counters(table)) == ([*range(2, 12)], {"coins": 10})


def test_a_campaign_that_is_deleted_meanwhile_stays_deleted(library, table):
    draft = table.draft(COIN)
    library.delete(table.id)
    with pytest.raises(NotFound, match="has been deleted"):
        together(draft)


def test_an_early_undo_lets_the_table_play_on_and_reads_old_entries_once(table, rival, monkeypatch):
    table.send_all([COIN, *[CHAT] * 40])
    clock, read, refolded = read_command("counter", {"name": "clock", "add": 1}), [], Past.refolded
    plays, unexamined, between = itertools.count(), Past.unexamined, Log.between

    def play_meanwhile(past, replay, without):
        if next(plays) < 2:
            rival.send(clock)
        return refolded(past, replay, without)

    def counted(entries):
        return lambda *given, **named: (
            read.append(e.number) or e for e in entries(*given, **named)
        )

    rival.view()
    monkeypatch.setattr(drafting, "BRIEF", 0)
    monkeypatch.setattr(Past, "refolded", play_meanwhile)
    monkeypatch.setattr(Past, "unexamined", counted(unexamined))
    monkeypatch.setattr(Log, "between", counted(between))
    assert table.send(UndoEntry(entry=2))[0].number == 45
    # Once to see that it doesn't depend on the target, and once to fold it.
    assert read.count(10) == 2
    assert counters(table) == counters(rival) == {"clock": 2}


def test_long_work_gives_up_at_a_busy_table_rather_than_hold_the_lock(table, rival, monkeypatch):
    def work(writer):
        rival.send(CHAT)
        writer.write(COIN, GM.id, None, SystemDice())

    monkeypatch.setattr(drafting, "BRIEF", 0)
    with pytest.raises(Illegal, match="kept playing"):
        Draft(table._log, work).store()
    assert counters(table) == {}
