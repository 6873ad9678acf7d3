from contextlib import closing

import pytest

import allsixes
from allsixes.errors import Illegal, Invalid, NotFound
from allsixes.games import shoes
from allsixes.service.library import Library


@pytest.fixture(autouse=True)
def db(either_db):
    return either_db


@pytest.fixture
def campaign():
    with allsixes.open_campaign("Cellar", game="shoes", rules={"start_level": 2}) as opened:
        opened.send("shoes.create", name="Grub", adjective="sly", profession="cook")
        yield opened


def test_odds_are_those_of_the_command_and_nothing_is_sent(campaign):
    chances = campaign.odds("shoes.roll", character="gr", trait="cook", vs=1)
    exact = shoes.odds(2, vs=1)["success"]
    earned = {key: str(value) for key, value in vars(shoes.rewards(2, vs=1)).items()}
    assert chances == [{"name": "Grub (cook)", "success": str(exact), "warning": None, **earned}]
    with pytest.raises(NotFound, match="has no odds"):
        campaign.odds("note", text="hm")
    with pytest.raises(NotFound, match="no character called"):
        campaign.odds("shoes.roll", character="Zed", trait="cook", vs=1)
    assert len(campaign.log()) == 2


def test_a_campaign_carries_on_where_it_stopped(campaign):
    roll = campaign.send("shoes.roll", character="gr", trait="c", vs=1, dice="2,2", vs_dice=[5])
    campaign.send("shoes.call", vs=2)
    with allsixes.open_campaign("cel") as again:
        assert again.sheets() == [again.sheet("grub")]
        assert again.sheet("grub") == again.sheet(2) == again.sheet("#2")
        assert again.sheet("grub")["xp"] == 1
        assert [each["command"] for each in again.waiting()] == ["shoes.answer"]
        assert [each["entry"] for each in again.log()] == [1, 2, 3, 4]
        assert again.log(2)[0] == roll
        assert again.log(0) == []


def test_with_a_game_only_the_whole_name_is_the_same_campaign(campaign):
    with allsixes.open_campaign("CELLAR", game="shoes") as same:
        assert same.log() == campaign.log()
    with allsixes.open_campaign("Cell", game="cogs") as new:
        assert len(new.log()) == 1
    with pytest.raises(Illegal, match="Cellar is a campaign of Roll for Shoes"):
        allsixes.open_campaign("Cellar", game="cogs")


def test_a_campaign_that_another_process_has_just_started_is_opened(campaign, monkeypatch):
    looks, campaigns = iter([[]]), Library.campaigns
    monkeypatch.setattr(Library, "campaigns", lambda library: next(looks, campaigns(library)))
    with allsixes.open_campaign("Cellar", game="shoes") as same:
        assert same.log() == campaign.log()


def test_with_no_name_it_is_the_current_campaign(campaign, db):
    with pytest.raises(NotFound, match="no current campaign"):
        allsixes.open_campaign()
    with closing(Library(db)) as library:
        library.make_current(library.open("Cellar"))
    with allsixes.open_campaign() as current:
        assert current.log() == campaign.log()


def test_a_seed_repeats_the_dice_and_the_log_says_so(campaign):
    rolls = []
    for seed in (7, 7, None):
        with allsixes.open_campaign("Cellar", seed=seed) as seeded:
            rolls.append(seeded.send("roll", expression="20d20"))
    assert rolls[0]["terms"] == rolls[1]["terms"] != rolls[2]["terms"]
    assert [roll["dice_from"] for roll in rolls] == [["seed"], ["seed"], ["system"]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "no database at"),
        ({"name": "Typo"}, "no database at"),
        ({"game": "shoes"}, "both its name and its game"),
        ({"name": "A", "rules": {"ties": "twist"}}, "both its name and its game"),
        ({"name": "A", "game": "chess"}, "no game called"),
        ({"name": "A", "game": ""}, "no game called"),
        ({"name": " ", "game": "shoes"}, "can't be empty"),
        ({"name": 5, "game": "shoes"}, "name is text"),
        ({"name": "A", "game": 5}, "name is text"),
        ({"name": "A", "game": "shoes", "rules": {"tie": "twist"}}, "Did you mean ties"),
        ({"name": "A", "game": "shoes", "rules": ["ties=twist"]}, "a dictionary"),
        ({"name": "A", "game": "shoes", "rules": {1: 2}}, "name is text"),
        ({"name": "A", "game": "shoes", "seed": [1]}, "whole number"),
        ({"name": "A", "game": "shoes", "db": 0}, "isn't the path"),
        ({"name": "A", "game": "shoes", "db": b"a.db"}, "isn't the path"),
        ({"name": "A", "game": "shoes", "db": "a\0.db"}, "isn't the path"),
    ],
)
@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_a_refused_opening_makes_no_file(tmp_path, arguments, words):
    with pytest.raises(allsixes.Error, match=words):
        allsixes.open_campaign(**arguments)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda c: c.send("shoes.rol"), NotFound, "Did you mean shoes.roll"),
        (lambda c: c.send(None), Invalid, "name is text"),
        (lambda c: c.send("note"), Invalid, '"text" is missing'),
        (lambda c: c.send("note", text="a", privat=True), Invalid, "Did you mean private"),
        (lambda c: c.send("undo", entry="last"), Invalid, "whole number"),
        (lambda c: c.send("cogs.next"), Illegal, "another game"),
        (lambda c: c.sheet("Grab"), NotFound, "Did you mean Grub"),
        (lambda c: c.sheet(None), Invalid, "a name or an id"),
        (lambda c: c.log("3"), Invalid, "whole number"),
    ],
)
def test_bad_input_names_its_cause_and_logs_nothing(campaign, call, error, words):
    with pytest.raises(error, match=words):
        call(campaign)
    assert len(campaign.log()) == 2
