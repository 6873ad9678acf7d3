"""The closed forms, against every way that the dice can fall."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from allsixes.games import shoes as paper
from allsixes.games.shoes import chances
from allsixes.games.shoes.chances import Matchup
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
from allsixes.games.shoes.rules import Throw, fumble, judge
from tests.games.every_throw import FACES, endings, first, pool_endings
from tests.games.shoes_moves import give_xp, roll

SWITCHED = [
    HouseRules(ties=ties, gm_explodes=explodes, success_from=face)
    for face, ties, explodes in product((4, 2, 3, 5, 6), ("fail", "twist"), (True, False))
]


def named(rules):
    return f"{rules.success_from}-{rules.ties}-{rules.gm_explodes}" if rules in SWITCHED else None


def verdicts(mine, theirs, rules):
    """Each outcome's chance so far, and the chance that was too deep to follow."""
    found = Counter()
    for (throw, a), (opposing, b) in product(mine, theirs):
        found[judge(throw, opposing, 0, rules).outcome.value] += a * b
    unseen = 1 - sum(found.values())
    assert 0 <= unseen < Fraction(1, 5_000)
    return found, unseen


@pytest.mark.parametrize("duel", [False, True])
@pytest.mark.parametrize("rules", SWITCHED, ids=named)
def test_odds_agree_with_every_throw_of_small_pools(rules, duel):
    for pool, vs in product(range(1, 5), range(5)):
        theirs = pool_endings(rules, vs, duel or rules.gm_explodes)
        found, unseen = verdicts(pool_endings(rules, pool), theirs, rules)
        exact = chances.outcomes(Matchup(pool, vs, duel), rules)
        assert sum(exact.values()) == 1
        assert set(found) <= set(exact)
        for outcome, chance in exact.items():
            assert found[outcome] <= chance <= found[outcome] + unseen, (pool, vs, outcome)


def hindered(throws, hindrances):
    pairs = product(throws, hindrances)
    return [(replace(throw, hindrance=against), a * b) for (throw, a), (against, b) in pairs]


def likely(throws):
    """What is left out counts as too deep to follow."""
    return [(throw, chance) for throw, chance in throws if chance > Fraction(1, 10**6)]


@pytest.mark.parametrize("duel", [False, True])
@pytest.mark.parametrize("rules", SWITCHED, ids=named)
def test_odds_with_hindering_dice_agree_with_every_throw(rules, duel):
    explodes = duel or rules.gm_explodes
    for pool, vs, mine, theirs in [
        (1, 0, 2, 0),
        (2, 1, 1, 0),
        *[(1, 1, 0, 2), (1, 1, 1, 1)] * duel,
    ]:
        found, unseen = verdicts(
            likely(hindered(pool_endings(rules, pool), pool_endings(rules, mine, explodes))),
            likely(hindered(pool_endings(rules, vs, explodes), pool_endings(rules, theirs))),
            rules,
        )
        exact = chances.outcomes(
            Matchup(pool, vs, duel, hindering=mine, their_hindering=theirs), rules
        )
        assert set(found) <= set(exact)
        for outcome, chance in exact.items():
            assert found[outcome] <= chance <= found[outcome] + unseen, (pool, vs, mine, theirs)


@pytest.mark.parametrize("duel", [False, True])
@pytest.mark.parametrize("rules", SWITCHED, ids=named)
def test_held_odds_with_hindering_dice_agree_with_every_explosion(rules, duel):
    explodes, joining = duel or rules.gm_explodes, first(6) if duel else first()
    for own, opposing, against in product(
        [first(6, 4), first(1)], [first(5)], [first(6), first(2)]
    ):
        found, unseen = verdicts(
            likely(hindered(endings(rules, [(own, 1)]), endings(rules, [(against, 1)], explodes))),
            likely(
                hindered(endings(rules, [(opposing, 1)], explodes), endings(rules, [(joining, 1)]))
            ),
            rules,
        )
        held = replace(own, hindrance=against), replace(opposing, hindrance=joining)
        success = chances.held_success(*held, rules, duel=duel)
        assert found["success"] <= success <= found["success"] + unseen
        failing = chances.fumble_odds(*held, 0, rules, duel=duel)[0].failing
        assert 0 <= failing - found["failure"] - found["double_botch"] <= unseen


@pytest.mark.parametrize("ties", ["fail", "twist"])
def test_classic_odds_with_both_sides_hindered_agree_with_every_throw(ties):
    rules = HouseRules(edition="classic", ties=ties)
    found = Counter(
        judge(
            Throw((a,), (), hindrance=first(b, c)), Throw((d,), (), hindrance=first(e)), 0, rules
        ).outcome.value
        for a, b, c, d, e in product(FACES, repeat=5)
    )
    exact = chances.outcomes(Matchup(1, 1, True, hindering=2, their_hindering=1), rules)
    assert exact == {outcome: Fraction(ways, 6**5) for outcome, ways in found.items()}


@pytest.mark.parametrize("edition", ["house", "classic"])
def test_the_largest_hindered_duel_is_even(edition):
    rules = HouseRules(edition=edition, ties="twist")
    exact = chances.outcomes(Matchup(100, 100, True, hindering=100, their_hindering=100), rules)
    assert abs(exact["success"] - exact["failure"]) <= exact.get("double_botch", 0)


@pytest.mark.parametrize(
    ("pool", "vs", "chance"),
    [(1, 1, "2/7"), (3, 2, "2497/4802"), (3, 3, "6362/16807"), (5, 0, "31/32")],
)
def test_known_chances(pool, vs, chance):
    assert paper.odds(pool, vs)["success"] == Fraction(chance)


def test_the_largest_pools_are_exact():
    def wins(pool, vs):
        return paper.odds(pool, vs)["success"]

    assert 7 * wins(100, 100) == 4 * wins(99, 100) + 4 * wins(100, 99) - wins(99, 99)
    twist = paper.odds(100, 100, rules={"ties": "twist"})
    level_botch = twist["double_botch"] / 2**100
    assert 2 * twist["success"] + twist["tie"] + level_botch == 1


def test_switches_that_touch_no_dice_leave_the_odds_alone():
    assert paper.odds(
        3,
        2,
        rules={
            "fresh_xp": True,
            "start_level": 5,
            "failure_xp": 3,
            "botch_xp": 0,
            "dices_advance": False,
        },
    ) == paper.odds(3, 2)


@pytest.mark.parametrize(
    ("rules", "duel"), [*((rules, False) for rules in SWITCHED), (SWITCHED[1], True)], ids=named
)
def test_fumble_odds_are_those_of_the_best_dice_to_fumble(rules, duel):
    explodes = duel or rules.gm_explodes
    for opposing in (first(), first(4, 2), first(6), first(6, 6, 5)):
        theirs = endings(rules, [(opposing, 1)], explodes)

        @cache
        def failing(showing, theirs=theirs):
            found, unseen = verdicts(endings(rules, [(first(*showing), 1)]), theirs, rules)
            return found["failure"] + found["double_botch"], unseen

        for faces in combinations_with_replacement((2, 6, 1, 4), 3):
            throw = first(*faces)
            open_ = [position for position, face in enumerate(faces, 1) if face != 1]
            table = chances.fumble_odds(throw, opposing, 9, rules, duel=duel)
            assert [row.xp for row in table] == list(range(len(open_) + 1))
            for row in table:
                assert len(row.positions) == row.xp
                for positions in combinations(open_, row.xp):
                    least, unseen = failing(tuple(sorted(fumble(throw, positions, 9).showing)))
                    assert least <= row.failing
                    if positions == row.positions:
                        assert row.failing <= least + unseen


def test_fumble_odds_stop_at_the_xp_held():
    table = chances.fumble_odds(first(2, 6, 4), first(), 1, HouseRules())
    assert [row.positions for row in table] == [(), (2,)]


def test_a_held_roll_offers_its_odds_up_to_certain_failure(shoes, sit):
    give_xp(shoes, 3)
    roll(shoes, [2, 6, 4], [5, 5], hold=True)
    assert [tuple(map(str, each.details)) for each in sit("Ana").view.pending] == [
        ("Stand: 50.0% to fail", "Fumble die 2 for 1 XP: 100% to fail")
    ]


@pytest.mark.parametrize("rules", SWITCHED[:2], ids=named)
@pytest.mark.parametrize("pool", [1, 3, 8])
def test_reverse_odds_find_the_nearest_opposition(pool, rules):
    table = [chances.success(Matchup(pool, vs), rules) for vs in range(40)]
    for percent in range(1, 101):
        wanted = Fraction(percent, 100)
        vs = chances.opposition_for(Matchup(pool, 0), wanted, rules)
        assert abs(table[vs] - wanted) == min(abs(chance - wanted) for chance in table)


def test_reverse_odds_keep_to_the_largest_pool():
    assert chances.opposition_for(Matchup(3, 0), Fraction(0), HouseRules()) == MAX_POOL


def forecast(seat, command, **fields):
    return [each.success for each in seat.forecast(command, **fields)]


def wins(pool, vs, **rules):
    return [paper.odds(pool, vs, rules=rules)["success"]]


def test_a_forecast_follows_the_dices_the_switches_and_who_opposes(shoes, sit):
    gm, terms = sit(), {"character": "Ana", "trait": "Baker", "dices": ["Hat"]}
    shoes.send("rules", rules={"gm_explodes": False})
    shoes.send("shoes.dices", character="Ana", name="Hat", set=1)
    assert forecast(gm, "shoes.roll", vs=3, **terms) == wins(4, 3, gm_explodes=False)
    assert forecast(gm, "shoes.roll", against="Bo", against_trait="Sly", **terms) == wins(4, 3)
    assert forecast(gm, "shoes.roll", against="Bo", **terms) == []


def test_a_calls_forecast_takes_each_characters_best_trait(shoes, sit):
    shoes.send("shoes.trait", character="Bo", name="Running", level=5)
    assert forecast(sit(), "shoes.call", vs=2) == wins(3, 2) + wins(5, 2)


def test_an_unwanted_forecast_gives_the_chance_of_escape(shoes, sit):
    terms = {"character": "Ana", "trait": "do", "vs": 1}
    texts = [str(sit().forecast("shoes.roll", unwanted=u, **terms)[0].text) for u in (False, True)]
    assert texts == ["28.6% to succeed", "71.4% to escape"]


def test_a_waiting_rolls_forecast_uses_the_pools_that_would_be_thrown_now(shoes, sit):
    shoes.send("shoes.ask", character="Ana", trait="Baker")
    shoes.send("shoes.roll", character="Ana", trait="Baker", against="Bo")
    shoes.send("shoes.trait", character="Ana", name="Baker", level=5)
    assert forecast(sit(), "shoes.oppose", character="Ana", vs=2) == wins(5, 2)
    assert forecast(sit("Bo"), "shoes.answer", character="Bo", trait="Sly") == wins(3, 5)
