"""Every example in a rulebook, played through the engine under many mixes of house rules.

It must be shown exactly when it comes out as it says. Its dice are read from its own wording.
"""

import re
from itertools import combinations

import pytest

import allsixes
from allsixes.games import cogs, shoes
from allsixes.games.catalog import games
from tests.random_play import EDITIONS

CHECKS = {}


def checks(edition, number):
    """For the next example of this rule. It returns whether the engine agrees."""
    return lambda check: CHECKS.setdefault((edition, number), []).append(check) or check


class Case:
    def __init__(self, words, rules, open_table):
        self.words, self.rules, self._open = words, rules, open_table

    def faces(self, typed):
        assert re.search(rf"\b{typed}\b", self.words), typed
        return [int(face) for face in re.findall(r"\d+", typed)]

    def roll(self, mine, theirs="", extra=(), **terms):
        dice, vs_dice = self.faces(mine), self.faces(theirs)
        terms = terms if "target" in terms else {"vs": len(vs_dice), "vs_dice": vs_dice, **terms}
        return shoes.roll(len(dice), dice=[*dice, *extra], rules=self.rules, **terms)

    def bones(self, pairs, dr=7, wild="", **terms):
        dice = self.faces(pairs)
        terms |= {"advantage": True, "wild": self.faces(wild)[0]} if wild else {}
        training = "proficient" if len(dice) == 4 else "untrained"
        return cogs.roll(dr, training=training, dice=dice, rules=self.rules, **terms)

    def table(self, level=3, xp=0, **dices):
        """Ana and Bo each have one trait, Baker."""
        self.campaign = self._open()
        traits = [{"name": "Baker", "level": level}]
        dices = [{"name": name, **each} for name, each in dices.items()]
        self.campaign.send("shoes.bring", name="Ana", traits=traits, dices=dices, xp=xp)
        self.campaign.send("shoes.bring", name="Bo", traits=traits)

    def ana(self, command, /, **fields):
        return self.campaign.send(command, character="Ana", **fields)

    def baker(self, dice, **terms):
        opposed = terms.keys() & {"vs", "target", "against"}
        return self.ana(
            "shoes.roll", trait="Baker", dice=dice, **terms, **{} if opposed else {"vs": 0}
        )

    def learn(self, name):
        self.ana("shoes.learn", name=name)
        return {each["name"]: each["level"] for each in self.campaign.sheet("Ana")["traits"]}

    def cogs_table(self):
        self.campaign = self._open()
        self.campaign.send("cogs.create", name="Ana", attributes={"Might": 2})
        self.campaign.send("cogs.create", name="Bo")


@checks("shoes", "S4")
def _(c):
    c.table(xp=1)
    c.baker(c.faces("6, 4 and 2"), hold=True)
    result = c.ana("shoes.stand", positions=[1])
    return (result["successes"], result["extra"]) == (1, [])


@checks("shoes", "S5")
def _(c):
    result = c.roll("1, 1 and 1", "2 and 3")
    return (result.outcome, result.opposing_successes) == ("double_botch", 0)


@checks("shoes", "S6")
def _(c):
    return c.roll("6 and 6", extra=c.faces("1 and 2")).trait_price == 0


@checks("shoes", "S7")
def _(c):
    return c.roll("6, 4 and 2", extra=c.faces("shows 6") + c.faces("shows 3")).successes == 3


@checks("shoes", "S8")
def _(c):
    result = c.roll("5, 4 and 2", "4 and 1")
    return (result.outcome, result.successes, result.opposing_successes) == ("success", 2, 1)


@checks("shoes", "S8")
def _(c):
    return c.roll("5, 4 and 2", "5 and 4").outcome == "failure"


@checks("shoes", "S9")
def _(c):
    c.table(2, xp=1)
    c.baker(c.faces("4 and 1"), hold=True)
    result = c.ana("shoes.stand", positions=[1])
    paid = result["xp_gained"], c.roll("1 and 1").xp_gained
    return (result["outcome"], paid) == ("double_botch", (0, 2))


@checks("shoes", "S10")
def _(c):
    c.table()
    terms = {"against": "Bo", "against_trait": "Baker", "vs_dice": c.faces("4, 2 and 2")}
    result = c.baker(c.faces("5, 3 and 2"), **terms)
    sides = result, result["opposing"]
    return {(s["successes"], s["outcome"], s["xp_gained"]) for s in sides} == {(1, "failure", 1)}


@checks("shoes", "S11")
def _(c):
    c.table()
    c.baker([6, 6, 6, 1, 1, 1])
    return c.learn("Pie Throwing") == {"Baker": 3, "Pie Throwing": 4}


@checks("shoes", "S12")
def _(c):
    return c.roll("6, 5 and 2", extra=[1], xp=2).trait_price == 2


@checks("shoes", "S13")
def _(c):
    result = c.roll("6 and 2", extra=[1], vs=3, vs_dice=[5, 5, 5])
    return (result.xp_gained, result.trait_price) == (1, None)


@checks("shoes", "S15")
def _(c):
    c.table()
    c.ana("shoes.trait", name="Juggling", level=2)
    c.baker([6, 6, 6, 1, 1, 1])
    return c.learn("Juggling") == {"Baker": 3, "Juggling": 4}


@checks("shoes", "S16")
def _(c):
    c.table()
    result = c.baker(c.faces("3, 2 and 2"), vs=1, vs_dice=c.faces("against 5"), unwanted=True)
    return (result["outcome"], result["xp_gained"]) == ("failure", 1)


@checks("shoes", "S18")
def _(c):
    c.table(Flour={"level": 1})
    short = c.baker([6, 6, 6, 5, 1, 1, 1], dices=["Flour"])["trait_price"]
    c.baker([6, 6, 6, 6, 1, 1, 1, 1], dices=["Flour"])
    return short != 0 and c.learn("Pies")["Pies"] == 4


@checks("shoes", "S18")
def _(c):
    c.table(Drunk={"level": 2, "hinders": True})
    against = c.faces("shows 4") + c.faces("5 and 4")
    result = c.baker(c.faces("5, 4 and 2"), dices=["Drunk"], vs=1, vs_dice=against)
    scores = result["successes"], result["opposing"]["successes"]
    return (result["outcome"], scores) == ("failure", (2, 3))


@checks("shoes", "S21")
def _(c):
    c.table(xp=1, Flour={"level": 1, "uses_up": True})
    c.baker([4, 4, 4, 4], dices=["Flour"], hold=True)
    c.ana("shoes.fumble", positions=[1])
    c.ana("cancel")
    sheet = c.campaign.sheet("Ana")
    return (sheet["xp"], sheet["dices"][0]["level"]) == (1, 1)


@checks("classic", "2")
def _(c):
    results = c.roll("5 and 3", "4 and 2"), c.roll("5 and 3", target=9)
    return [(each.successes, each.outcome) for each in results] == [(8, "success"), (8, "failure")]


@checks("classic", "3")
def _(c):
    c.table(1)
    c.baker(c.faces("throw 6"))
    return c.learn("Kicking")["Kicking"] == 2


@checks("classic", "4")
def _(c):
    result = c.roll("6 and 3", xp=1)
    return (result.trait_price, result.successes) == (1, 9)


@checks("classic", "5")
def _(c):
    c.table(1, Drunk={"level": 1, "hinders": True})
    result = c.baker(c.faces("throw 5"), dices=["Drunk"], target=4, vs_dice=c.faces("shows 2"))
    return (result["opposing"]["sum"], result["outcome"]) == (6, "failure")


@checks("cogs", "C2")
def _(c):
    c.cogs_table()
    c.ana("cogs.modifier", name="cursed ring", value=-1)
    return c.ana("cogs.roll", attribute="Might", bonus=1, dr=7, dice=[3, 4])["total"] == 7 + 2


@checks("cogs", "C5")
def _(c):
    return c.bones("6 and 1, then 5 and 3").natural == 8


@checks("cogs", "C6")
def _(c):
    return c.bones("2 and 1, then 4 and 3", wild="shows 10").natural == 10


@checks("cogs", "C6")
def _(c):
    return c.bones("5 and 4", wild="shows 2").natural == 2


@checks("cogs", "C7")
def _(c):
    result = c.bones("4 and 3", 9, bonus=2)
    return (result.total, result.outcome) == (9, "success")


@checks("cogs", "C8")
def _(c):
    paired, apart = c.bones("1 and 1, then 5 and 4"), c.bones("1 and 5, then 1 and 4")
    return (paired.natural, paired.snake_eyes, apart.snake_eyes) == (9, True, False)


@checks("cogs", "C9")
def _(c):
    result = c.bones("6 and 2, then 5 and 4", wild="shows 6")
    return (result.natural, result.seraph_eyes) == (9, True)


@checks("cogs", "C10")
def _(c):
    result = c.bones("6 and 6", 15)
    return (result.total, result.outcome) == (12, "success")


@checks("cogs", "C11")
def _(c):
    c.cogs_table()
    entrants = [{"character": "Bo", "bonus": 5}, {"character": "Ana"}]
    dice = c.faces("5 and 4") + c.faces("6 and 6")
    return c.campaign.send("cogs.contest", entrants=entrants, dice=dice)["order"] == ["Ana", "Bo"]


def played(edition):
    name, rules = EDITIONS[edition]
    return games()[name].under(rules or {})


def mixes(edition):
    """Any three switches or fewer at some other value, and then all of them."""
    switches = [each for each in played(edition).switches if not each.fixed]
    others = {s.name: next(c for c in s.choices if c != s.default) for s in switches}
    for count in sorted({0, 1, 2, 3, len(others)}):
        yield from map(dict, combinations(others.items(), count))


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_example_has_a_check(edition):
    counts = {r.number: len(r.examples) for r in played(edition).rulebook.rules if r.examples}
    assert counts == {n: len(each) for (of, n), each in CHECKS.items() if of == edition}


@pytest.mark.parametrize(
    ("edition", "mix"), [(each, mix) for each in EDITIONS for mix in mixes(each)], ids=str
)
def test_an_example_is_shown_just_when_it_is_true(closers, migrated, edition, mix):
    game, rules, opened = played(edition), {**(EDITIONS[edition][1] or {}), **mix}, []

    def open_table():
        campaign = allsixes.open_campaign(f"Table {len(opened)}", game=game.name, rules=rules)
        opened.append(closers.enter_context(campaign))
        return opened[-1]

    for rule, shown in zip(
        game.rulebook.rules, game.rulebook.under(game.switches, mix), strict=True
    ):
        for example, check in zip(
            rule.examples, CHECKS.get((edition, rule.number), ()), strict=True
        ):
            true = check(Case(str(example.words), rules, open_table))
            assert true == (example in shown.examples), str(example.words)


@pytest.mark.parametrize("edition", EDITIONS)
def test_what_a_house_rule_takes_out_of_a_rule_it_replaces(edition):
    game = played(edition)
    for rule in game.rulebook.rules:
        assert {name for each in rule.passages for name in each.assumes} <= set(rule.switches)
        assert any(not each.assumes for each in rule.statements)
    assumed = {name for r in game.rulebook.rules for p in r.statements for name in p.assumes}
    assert assumed == {each.name for each in game.switches if not each.fixed}
