"""Twin campaigns that differ only in their secrets give players the same answer to everything.

ALLSIXES_TWIN_SEEDS=1-20 plays other seeds.
"""

import os
from contextlib import closing

import pytest

from allsixes.service.library import Library
from allsixes.web.rates import Rate
from tests.bot.guild import CHANNEL, Guild
from tests.random_play import EDITIONS
from tests.twins import dice
from tests.twins.asides import Asides
from tests.twins.pair import Pair
from tests.twins.served import Served
from tests.twins.twin import Bare
from tests.web.conftest import Hall

_SPAN = os.environ.get("ALLSIXES_TWIN_SEEDS", "0").split("-")
SEEDS = range(int(_SPAN[0]), int(_SPAN[-1]) + 1)
ROUND, MOST_ROUNDS = 50, 40

CASES = {
    *(
        f"a player's {what} by {way}"
        for what in ("command", "refusal")
        for way in ("form", "api", "discord")
    ),
    "a player's roll against differing numbers",
    "differing numbers under the switch",
    "a secret name taken and given back",
    "an unseen rival",
    "an answer to a rival who has changed",
    "a GM's undo",
    "a hidden undo",
    "a hidden note",
    "a hidden counter",
    "a hidden rename",
    "a whisper between others",
    "a page shown to another",
    "a page shared between others",
    "a page with a secret past, shown",
    "a hidden picture",
    "another's secret",
    "a pause by another",
    "a reveal of the same secret: shown",
    "a reveal of an NPC: shown",
    "a reveal that waits for its NPC: refused",
    "a first reveal, against differing numbers: shown",
    "a reveal of a roll against a differing standing number: refused",
}


@pytest.fixture(params=["shoes", "shoes classic", "cogs"])
def served(request, monkeypatch):
    dice.load(1, 0)
    monkeypatch.setattr("allsixes.service.table.SystemDice", dice.loaded)
    with closing(Hall()) as hall, closing(Guild("tests.twins.launching")) as guild:
        # A script is quicker than any table.
        hall.site.writes = hall.site.histories = hall.site.strangers = Rate(10**6, 10**6)
        guild.start()
        with (
            closing(Served(hall, guild, request.param, "Castor", CHANNEL)) as first,
            closing(
                Served(hall, guild, request.param, "Pollux", str(int(CHANNEL) + 100))
            ) as second,
        ):
            yield first, second


def rounds(twins, seed, least):
    """It plays on until every case has come up, so a change of the recipes can't lose one."""
    pair = Pair(twins, seed)
    plots = Asides(pair, seed)
    for played in range(1, MOST_ROUNDS + 1):
        plots.round(ROUND)
        yield played, plots
        if played >= least and set(+pair.reached) >= CASES:
            break
    assert CASES - set(+pair.reached) == set()
    assert pair.reached["a step left out"] < len(pair.steps) / 10


@pytest.mark.parametrize("seed", SEEDS)
def test_players_get_the_same_from_every_front_end(served, seed):
    for played, plots in rounds(served, seed, least=3):
        seat = list(served[0].players)[played % 2]
        own = served[0].table.view(seat).characters[:1]
        ids = sorted({*own, *(max(twin.hidden, default=1) for twin in served)})
        names = [str(plots.guess()) for _ in range(2)]
        plots.pair.compare(twin.everything(seat, ids, names) for twin in served)
    first, second = (twin.for_the_gm() for twin in served)
    assert [name for name in first if first[name] == second[name]] == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edition", EDITIONS)
def test_players_know_the_same_through_a_long_campaign(edition, seed):
    with closing(Library()) as library:
        twins = [Bare(library, *EDITIONS[edition], name) for name in ("Castor", "Pollux")]
        for _ in rounds(twins, seed + 1_000, least=8):
            assert twins[0].truth.campaign.cast != twins[1].truth.campaign.cast
