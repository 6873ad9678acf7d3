"""One reveal lifts one secret, and the GM's switches hold until they are turned off."""

import pytest

from allsixes.errors import Forbidden, Illegal, Invalid
from tests.games.cogs_moves import contest

GAMES = {
    "shoes": {"terms": {"trait": "Baker"}, "set": "vs", "paper": {"pool": 2}, "grant": "oppose"},
    "cogs": {"terms": {}, "set": "dr", "paper": {}, "grant": "dr"},
}


class Scene:
    """The same moves in either game, against an opposition of some number."""

    def __init__(self, game, campaign, sit):
        self.game, self.campaign, self.ana, self.gm = game, campaign, sit("Ana"), sit()
        self.words = GAMES[game]

    def send(self, kind, number=None, /, **fields):
        opposition = {} if number is None else {self.words["set"]: number}
        return self.campaign.send(f"{self.game}.{kind}", **opposition, **fields)["entry"]

    def roll(self, number=None, kind="roll", character="Ana", **fields):
        terms = self.words["terms"] if character == "Ana" or self.game == "cogs" else {"trait": 1}
        return self.send(kind, number, character=character, **terms, **fields)

    def paper(self, number, **fields):
        return self.send("throw", number, **self.words["paper"], **fields)

    def reveal(self, entry):
        return self.campaign.send("reveal", entry=entry)["entry"]

    def button(self, number):
        entry = next(each for each in self.gm.entries() if each.number == number)
        return self.gm.view.secret_of(entry)

    def told(self, number):
        """Whether Ana's player has been sent this opposition anywhere."""
        field = {"vs": "pool", "dr": "dr"}[self.words["set"]]
        return f"'{field}': {number}," in str(self.ana.stored())

    def sees(self, entry):
        return entry in [each.number for each in self.ana.entries()]


@pytest.fixture(params=GAMES)
def scene(request, sit):
    return Scene(request.param, request.getfixturevalue(request.param), sit)


def test_revealing_a_secret_roll_leaves_the_standing_opposition_hidden(scene):
    standing = scene.send("standing", 11, hidden=True)
    roll = scene.roll(secret=True)
    assert str(scene.button(roll).name).startswith("the roll, but not its")
    assert scene.sees(scene.reveal(roll))
    assert "hidden" in scene.ana.report()["text"]
    with pytest.raises(Illegal, match=f"reveal entry {standing}, which set it"):
        scene.reveal(roll)
    assert not scene.told(11)
    scene.reveal(standing)
    assert scene.told(11)
    assert "11" in str(scene.button(roll).name)


@pytest.mark.parametrize("sheetless", [False, True])
@pytest.mark.parametrize("again", [0, 1], ids=["by the roll", "by its reveal"])
def test_a_roll_both_secret_and_hidden_takes_two_reveals(scene, sheetless, again):
    roll = (scene.paper if sheetless else scene.roll)(11, hidden=True, secret=True)
    assert not scene.sees(roll)
    first = scene.reveal(roll)
    assert (scene.sees(first), scene.told(11)) == (True, False)
    sheet = scene.campaign.sheet("Ana")
    assert [each["secret"] for each in scene.campaign.log(2)] == [True, True]
    scene.reveal((roll, first)[again])
    assert scene.told(11)
    assert scene.campaign.sheet("Ana") == sheet
    assert [each["secret"] for each in scene.campaign.log(3)] == [False] * 3
    assert (scene.button(roll), scene.button(first)) == (None, None)
    with pytest.raises(Illegal, match="already knows"):
        scene.reveal(roll)


def test_a_rolls_own_opposition_is_revealed_beside_a_standing_one_like_it(scene):
    scene.send("standing", 11, hidden=True)
    scene.reveal(scene.roll(11, hidden=True))
    assert scene.told(11)
    assert scene.ana.view.campaign.play.standing.hidden


def test_one_answer_doesnt_reveal_what_the_others_are_still_called_against(scene):
    call = scene.send("call", 11, hidden=True)
    answer = scene.roll(kind="answer")
    with pytest.raises(Illegal, match=f"reveal entry {call}, which set it"):
        scene.reveal(answer)
    scene.roll(kind="answer", character="Bo")
    assert (scene.button(call), scene.told(11)) == (None, False)
    scene.reveal(answer)
    assert scene.told(11)


def test_a_call_against_the_standing_opposition_doesnt_reveal_it(scene):
    standing = scene.send("standing", 11, hidden=True)
    with pytest.raises(Illegal, match=f"reveal entry {standing},"):
        scene.reveal(scene.send("call"))


def test_revealing_the_standing_opposition_shows_it_in_the_calls_that_wait_on_it(scene):
    standing = scene.send("standing", 11, hidden=True)
    calls = [scene.send("call", characters=["Ana"]) for _ in range(2)]
    scene.reveal(standing)
    assert ["11" in str(each.text) for each in scene.ana.view.pending] == [True, True]
    assert [scene.button(call) for call in calls] == [None, None]


def test_the_button_is_the_same_for_the_gms_copy_of_an_entry(scene):
    """Pages are drawn from that copy, which lacks the players' half."""
    number = scene.roll(11, hidden=True)
    table, view = scene.campaign._table, scene.gm.view
    (drawn,) = table.log(view, 1, before=number + 1)
    assert drawn.public
    assert "11" in str(view.secret_of(drawn).name)


def test_a_revealed_npcs_xp_tells_nothing_of_its_hidden_rolls(shoes, sit):
    shoes.send("shoes.create", name="Shade", adjective="dim", profession="spy", hidden=True)
    shoes.send("shoes.roll", character="Shade", trait="spy", vs=0, dice=[1, 2, 3])
    shoes.send("reveal", character="Shade")
    told = str(sit("Ana").stored())
    assert "'xp': 1" in told
    assert "failure with" not in told


def test_a_duel_holds_for_an_unwilling_hidden_npc_whatever_its_xp(shoes):
    shoes.send("shoes.create", name="Shade", adjective="dim", profession="spy", hidden=True)
    duel = {"against": "Ana", "against_trait": "Baker", "unwanted": True}
    assert shoes.send("shoes.roll", character="Shade", trait="spy", **duel)["state"] == "held"


def test_an_npcs_old_roll_is_revealed_without_its_opposition(scene):
    sheet = {"adjective": "a", "profession": "b"} if scene.game == "shoes" else {}
    made = scene.send("create", name="Lurker", hidden=True, **sheet)
    roll = scene.roll(11, character="Lurker", hidden=True)
    assert "still hidden" in str(scene.button(roll).obstacle)
    scene.campaign.send("reveal", character="Lurker")
    assert scene.button(made) is None
    assert (scene.sees(scene.reveal(roll)), scene.told(11)) == (True, False)


def test_nothing_is_offered_for_a_secret_that_is_over(scene):
    standing = scene.send("standing", 11, hidden=True)
    counter = scene.campaign.send("counter", name="doom", set=3, hidden=True)["entry"]
    assert str(scene.button(counter).name) == "doom, now 3"
    scene.send("standing", 7)
    scene.campaign.send("counter", name="doom", hidden=False)
    assert (scene.button(standing), scene.button(counter)) == (None, None)


def test_the_switch_hides_every_opposition_until_it_is_turned_off(scene):
    scene.campaign.send("secrecy", hidden=True)
    scene.roll(11)
    scene.paper(11)
    scene.send("call", 11)
    scene.send("standing", 11)
    scene.roll(kind="ask")
    scene.send(scene.words["grant"], 11, character="Ana")
    assert not scene.told(11)
    scene.campaign.send("secrecy", hidden=False)
    assert not scene.told(11)
    scene.roll(11)
    assert scene.told(11)


def test_the_switch_makes_every_roll_of_the_gms_secret_and_no_players(scene):
    scene.send("standing", 2)
    before = scene.ana.stored()
    scene.campaign.send("secrecy", secret=True)
    scene.campaign.send("secrecy", hidden=False)
    scene.roll()
    scene.roll(3)
    scene.paper(3)
    scene.campaign.send("roll", expression="d6")
    assert scene.ana.stored() == before
    mine = scene.ana.send(f"{scene.game}.roll", character="Ana", **scene.words["terms"])
    assert scene.sees(mine["entry"])
    with pytest.raises(Forbidden):
        scene.ana.send("secrecy", secret=False)


def test_a_contest_can_be_secret(cogs, sit):
    ana = sit("Ana")
    before = ana.stored()
    cogs.send("secrecy", secret=True)
    with pytest.raises(Invalid, match="can't wait for players"):
        contest(cogs, "Ana", "Bo", wait=True)
    entry = contest(cogs, "Ana", "Bo", dice=[2, 3, 4, 5])["entry"]
    assert ana.stored() == before
    cogs.send("reveal", entry=entry)
    assert ana.report()["order"] == ["Bo", "Ana"]


def test_a_hidden_npc_that_wins_the_turn_order_leaves_no_trace(cogs, sit):
    ana = sit("Ana")
    cogs.send("cogs.create", name="Lurker", hidden=True)
    orders = []
    for lurker in ([1, 2], [5, 6]):
        contest(cogs, "Ana", "Bo", "Lurker", dice=[4, 4, 3, 3, *lurker], turn_order=True)
        orders.append((ana.report()["text"], ana.view.campaign.play.order))
    assert orders[0] == orders[1]
    assert (orders[1][0].startswith("Ana goes first"), orders[1][1].current.name) == (True, "Ana")


def test_a_hidden_npcs_sheet_never_completes_a_name_in_a_call(cogs, sit):
    ana = sit("Ana")
    cogs.send("cogs.create", name="Lurker", hidden=True, proficiencies=["vampirism"])
    cogs.send("cogs.call", characters=["Ana", "Lurker"], dr=7, using="vam")
    assert "vampirism" not in str(ana.stored())
    assert cogs.send("cogs.answer", character="Lurker")["training"] == "proficient"
