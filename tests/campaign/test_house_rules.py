import pytest

from allsixes.games.catalog import games
from allsixes.games.switches import spell


def test_a_change_of_rules_is_told_in_words(top):
    entry = top.send("rules", rules={"start_level": 2, "ties": "twist"})
    assert top.log(top.ann)[entry]["text"] == (
        "House rules change: a tie is a twist, and pays nothing; the starting level is 2."
    )


def test_a_campaign_begins_with_the_rules_that_differ_from_its_editions(top):
    top.table = top.library.create("Old", "shoes", {"edition": "classic", "fresh_xp": False})
    assert top.log()[1]["text"] == (
        "Old begins. A campaign of Classic Roll for Shoes. "
        "House rules: XP from a failure is for later rolls."
    )


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_choice_that_can_change_has_its_words(game):
    for switch in game.switches:
        if not (switch.fixed or isinstance(switch.choices, range)):
            assert set(switch.words) == set(map(spell, switch.choices))
