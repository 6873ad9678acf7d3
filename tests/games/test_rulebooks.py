import re
from pathlib import Path

import pytest

from allsixes.games.catalog import games

NUMBERS = {"shoes": [f"S{n}" for n in range(1, 22)], "cogs": [f"C{n}" for n in range(1, 14)]}

pytestmark = pytest.mark.parametrize("game", games().values(), ids=games())


def test_the_rulebook_has_every_rule_in_order(game):
    assert [rule.number for rule in game.rulebook.rules] == NUMBERS[game.name]
    assert all(rule.title and rule.passages for rule in game.rulebook.rules)


def test_the_rulebook_credits_its_source(game):
    names = {"shoes": ["Demon Llama", "Ben Wray"], "cogs": ["d5games.net"]}[game.name]
    assert all(name in str(game.rulebook.credit) for name in names)


def test_each_switch_is_named_by_a_rule_that_it_alters(game):
    named = {switch for rule in game.rulebook.rules for switch in rule.switches}
    assert named == {switch.name for switch in game.switches} - {"edition"}


def test_the_rulebook_suits_a_browser_too(game):
    assert not [p for rule in game.rulebook.rules for p in rule.passages if "--" in str(p.words)]


def test_each_rule_and_switch_has_a_test_named_for_it(game):
    files = Path(__file__).parent.glob(f"test_{game.name}_*.py")
    tests = "\n".join(file.read_text(encoding="utf-8") for file in files)
    names = [number.lower() for number in NUMBERS[game.name]] + [s.name for s in game.switches]
    assert [name for name in names if not re.search(rf"^def test_{name}_", tests, re.M)] == []
