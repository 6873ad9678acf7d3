"""What the GM hides must leave no trace in what a player is sent.

Most tests play one scene twice, with different secrets, and compare all that reached the player.
"""

import pytest

from allsixes.errors import NotFound
from tests.games.cogs_moves import contest
from tests.games.shoes_moves import give_xp, roll

SHEETS = {"shoes": {"adjective": "Clumsy", "profession": "Baker"}, "cogs": {}}


@pytest.fixture
def seen(start, sit):
    """All that Ana's player knows after a scene, played in a campaign of its own."""
    campaigns = []

    def seen(game, scene, *secrets):
        name = f"Evening {len(campaigns)}"
        gm = start(game, name)
        campaigns.append(gm)
        for character in ("Ana", "Bo"):
            gm.send(f"{game}.create", name=character, **SHEETS[game])
        for character in ("Lurker", "Shade"):
            gm.send(f"{game}.create", name=character, hidden=True, **SHEETS[game])
        ana = sit("Ana", name)
        before = ana.stored()
        scene(gm, ana, *secrets)
        news = [events for events in ana.stored() if events not in before]
        assert "Lurker" not in str(news)
        assert "Shade" not in str(news)
        return news, ana.view.pending, ana.view.campaign.play

    return seen


def nothing(gm, ana):
    pass


def test_a_hidden_pool_leaves_no_trace(seen):
    def scene(gm, ana, vs_dice):
        give_xp(gm, 1)
        gm.send("shoes.standing", vs=len(vs_dice), hidden=True)
        assert ana.forecast("shoes.roll", character="Ana", trait="Baker") == []
        gm.send("shoes.call", vs=len(vs_dice), hidden=True, unwanted=True)
        assert ana.forecast("shoes.answer", character="Ana", trait="Baker") == []
        gm.send("shoes.answer", character="Ana", trait="Baker", dice=[4, 4, 2], vs_dice=vs_dice)
        ana.send("shoes.fumble", character="Ana", positions=[1])
        ana.send("shoes.stand", character="Ana")
        gm.send("cancel", character="Bo")

    assert seen("shoes", scene, [5]) == seen("shoes", scene, [4, 4, 5, 1])


def test_a_hidden_rival_in_a_duel_leaves_no_trace(seen):
    def scene(gm, ana, name, trait, vs_dice):
        gm.send("shoes.roll", character=name, trait=trait, against="Ana", say=f"{name} leaps")
        assert ana.forecast("shoes.answer", character="Ana", trait="Baker") == []
        gm.send("shoes.answer", character="Ana", trait="Baker", dice=[4, 4, 2], vs_dice=vs_dice)

    assert seen("shoes", scene, "Lurker", "do", [1]) == seen(
        "shoes", scene, "Shade", "Baker", [5, 2, 2]
    )


def test_a_hidden_npc_fumbles_and_stands_unseen(shoes, sit):
    ana = sit("Ana")
    shoes.send("shoes.create", name="Lurker", hidden=True, **SHEETS["shoes"])
    give_xp(shoes, 1, "Lurker")
    shoes.send("shoes.look", character="Lurker", always=True)
    roll(shoes, [4, 2, 2], [5], vs=None, against="Lurker", against_trait="do", hold=True)
    before = ana.stored()
    shoes.send("shoes.fumble", character="Lurker", positions=[1])
    shoes.send("shoes.stand", character="Lurker")
    assert ana.stored() == before
    assert ana.send("shoes.stand", character="Ana")["outcome"] == "success"


def test_secret_and_hidden_shoes_rolls_reach_no_player(seen):
    def scene(gm, ana):
        roll(gm, [1, 1, 1], [5], secret=True)
        gm.send("shoes.roll", character="Lurker", trait="do", vs=0, dice=[6, 2])
        gm.send("shoes.learn", character="Lurker", name="Looming")
        gm.send("shoes.dices", character="Lurker", name="Fog", set=2)
        gm.send("shoes.roll", character="Lurker", trait="do", against="Shade")
        gm.send("shoes.call", characters=["Shade"], vs=2)
        gm.send("cancel", character="Shade")

    assert seen("shoes", scene) == seen("shoes", nothing)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("shoes.roll", {"trait": "do", "vs": 1, "hold": True}),
        ("shoes.trait", {"name": "do nearly anything", "remove": True}),
    ],
)
def test_nothing_that_befalls_a_hidden_challenger_stops_the_answer(shoes, sit, kind, fields):
    shoes.send("shoes.create", name="Lurker", hidden=True, **SHEETS["shoes"])
    shoes.send("shoes.roll", character="Lurker", trait="do", against="Ana")
    shoes.send(kind, character="Lurker", **fields)
    assert sit("Ana").send("shoes.answer", character="Ana", trait="Baker")["state"] == "done"


def test_a_player_can_neither_find_a_hidden_npc_nor_be_refused_its_name(shoes, sit):
    ana = sit("Ana")
    npc = shoes.send("shoes.create", name="Lurker", hidden=True, **SHEETS["shoes"])
    for ref in ("Lurk", "Lurcher", npc["id"]):
        with pytest.raises(NotFound) as refusal:
            ana.send("shoes.roll", character="Ana", trait="Baker", against=ref)
        assert "Lurker" not in str(refusal.value)
    assert ana.send("shoes.create", name="Lurker", **SHEETS["shoes"])["name"] == "Lurker"
    assert shoes.sheet(f"#{npc['id']}")["name"] == "Lurker (NPC 1)"


def test_a_revealed_pool_is_shown(shoes, sit):
    ana = sit("Ana")
    shoes.send("reveal", entry=roll(shoes, [4, 2, 2], [5, 3], hidden=True)["entry"])
    assert ana.report()["opposing"]["dice"] == [5, 3]
    assert shoes.sheet("Ana")["xp"] == 1


def test_a_hidden_dr_leaves_no_trace_even_in_a_warning(seen):
    def scene(gm, ana, dr):
        gm.send("cogs.standing", dr=dr, hidden=True)
        assert ana.forecast("cogs.roll", character="Ana") == []
        called = gm.send("cogs.call", advantage=True)
        assert bool(called["warning"]) == (dr == 7)
        assert ana.forecast("cogs.answer", character="Ana") == []
        gm.send("cogs.answer", character="Ana", dice=[2, 3], wild=12)

    assert seen("cogs", scene, 7) == seen("cogs", scene, 11)


def test_a_revealed_dr_is_shown(cogs, sit):
    ana = sit("Ana")
    hidden = cogs.send("cogs.roll", character="Ana", dr=9, hidden=True)
    assert ana.report()["dr"] is None
    cogs.send("reveal", entry=hidden["entry"])
    assert ana.report()["dr"] == 9


def test_secret_and_hidden_cogs_rolls_reach_no_player(seen):
    def scene(gm, ana):
        gm.send("cogs.roll", character="Ana", dr=7, secret=True)
        gm.send("cogs.modifier", character="Lurker", name="Fog", value=2)
        gm.send("cogs.call", characters=["Lurker"], dr=7)
        gm.send("cogs.answer", character="Lurker")
        contest(gm, "Lurker", "Shade")

    assert seen("cogs", scene) == seen("cogs", nothing)


def test_a_turn_order_among_hidden_npcs_reaches_no_player(seen):
    def scene(gm, ana):
        contest(gm, "Lurker", "Shade", turn_order=True)
        gm.send("cogs.next")
        gm.send("cogs.end_order")

    assert seen("cogs", scene) == seen("cogs", nothing)


def test_a_hidden_turn_order_ends_the_one_that_players_had(seen):
    def scene(gm, ana):
        contest(gm, "Ana", "Bo", turn_order=True)
        contest(gm, "Lurker", "Shade", turn_order=True)

    _, _, state = seen("cogs", scene)
    assert state.order is None


@pytest.mark.parametrize("turn_order", [False, True])
@pytest.mark.parametrize(
    ("ana_and_bo", "tied", "apart"),
    [
        pytest.param([3, 4, 5, 5], [9, 2], None, id="with Ana alone"),
        pytest.param([3, 4, 3, 4], [5, 9, 5, 8, 2], [5, 9], id="for longer than Bo"),
    ],
)
def test_no_tie_break_tells_a_hidden_total(seen, turn_order, ana_and_bo, tied, apart):
    def scene(gm, ana, lurker, wild):
        dice = ana_and_bo + lurker
        contest(gm, "Ana", "Bo", "Lurker", dice=dice, wild=wild or [], turn_order=turn_order)

    assert seen("cogs", scene, [3, 4], tied) == seen("cogs", scene, [1, 2], apart)


def test_equal_totals_with_different_eyes_are_no_tie(seen):
    def scene(gm, ana, lurker, wild):
        bo = {"character": "Bo", "bonus": -5}
        contest(gm, "Ana", bo, "Lurker", dice=[3, 4, 6, 6, *lurker], wild=wild, turn_order=True)

    assert seen("cogs", scene, [3, 4], [9, 2]) == seen("cogs", scene, [1, 2], [])


def test_a_hidden_npc_leaves_a_waiting_turn_order_unseen(cogs, sit):
    ana = sit("Ana")
    cogs.send("cogs.create", name="Lurker", hidden=True)
    contest(cogs, "Ana", "Bo", "Lurker", wait=True, turn_order=True)
    before = ana.stored()
    cogs.send("cancel", character="Lurker")
    assert ana.stored() == before
    cogs.send("cogs.answer", character="Ana", dice=[2, 2])
    assert cogs.send("cogs.answer", character="Bo", dice=[3, 3])["order"] == ["Bo", "Ana"]
    assert ana.view.pending == []


def test_a_contest_that_only_hidden_npcs_finish_is_closed_for_players(cogs, sit):
    ana = sit("Ana")
    for name in ("Lurker", "Shade"):
        cogs.send("cogs.create", name=name, hidden=True)
    contest(cogs, "Ana", "Lurker", "Shade", wait=True, turn_order=True)
    cogs.send("cancel", character="Ana")
    assert (ana.report()["text"], ana.view.pending) == ("The contest is cancelled.", [])


def test_a_revealed_npc_takes_its_place_in_the_order_under_its_new_name(cogs, sit):
    ana = sit("Ana")
    cogs.send("cogs.create", name="Lurker", hidden=True)
    contest(cogs, "Ana", "Lurker", dice=[5, 5, 3, 3], turn_order=True)
    cogs.send("cogs.next")
    assert ana.report()["text"] == "Round 1: it is the GM's turn."
    cogs.send("rename", character="Lurker", name="Stranger")
    cogs.send("reveal", character="Stranger")
    order = ana.view.campaign.play.order
    assert [who.name for who in order.characters] == ["Ana", "Stranger"]
    assert order.current.name == "Stranger"
    assert "Lurker" not in str(ana.stored())
