from contextlib import closing

import pytest

from allsixes.campaign import reports
from allsixes.service.integrity import check
from allsixes.service.library import Library
from tests.late_table import ENTRIES, PLAYERS, late_table

SHEETS = {
    "shoes": {"traits": 20, "dices": 3, "counters": 1},
    "cogs": {"attributes": 6, "proficiencies": 14, "modifiers": 3, "counters": 1},
}


@pytest.mark.parametrize("game", SHEETS)
def test_the_late_table_is_as_large_as_it_says(db, migrated, game):
    with closing(Library(db)) as library:
        table = library.create("Late", game, {})
        seats = late_table(table)
        view = table.view()
        assert [each.fault for each in check(library)] == [None]
    assert view.number == ENTRIES
    assert [view.campaign.seat_name(seat) for seat in seats] == list(PLAYERS)
    for name in PLAYERS.values():
        sheet = reports.of_sheet(view, view.find(name))
        assert {part: len(sheet[part]) for part in SHEETS[game]} == SHEETS[game]
    npcs = [member for member in view.campaign.cast if member.npc]
    assert len(npcs) == 12
    assert (sum(m.off_stage for m in npcs), sum(m.hidden for m in npcs)) == (4, 1)
    assert [each["max"] for each in reports.of_counters(view, None)] == [6]
    rolls = [each for each in view.pending if each.rollers]
    waiting = {(view.campaign.cast.seats[each.character], each.for_gm) for each in rolls}
    assert waiting == {(seats[1], True), (seats[2], False)}
