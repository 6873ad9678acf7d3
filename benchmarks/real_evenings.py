"""Holds an evening's forecast against real campaigns. Exits with status 1 if they disagree.

Each evening is a new character, who rolls and learns by the same commands as any other.
"""

import os
import sys
import tempfile
from itertools import count
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean

import allsixes
from allsixes.games import shoes

EVENINGS, AT_A_TABLE = 1_500, 50
LIMIT = 4
"""Standard errors. By chance alone, one figure in 16,000 is further off."""
PLANS = {
    "best": {"rolls": 30, "vs": 2, "rules": {}},
    "any, simulated": {"rolls": 30, "vs": 3, "using": "any", "rules": {"ties": "twist"}},
    "lowest, free traits only": {
        "rolls": 30,
        "vs": 1,
        "using": "lowest",
        "buy": 0,
        "rules": {"botch_xp": 0, "gm_explodes": False},
    },
    "new switches": {
        "rolls": 30,
        "vs": 3,
        "buy": 3,
        "rules": {"success_from": 5, "failure_xp": 2, "botch_xp": 5, "fresh_xp": True},
    },
    "classic": {"rolls": 30, "target": 7, "rules": {"edition": "classic"}},
}
_TABLES = count(1)


def played(campaign, name, plan, choose):
    """The character's XP, traits and best level at the end."""
    described = {} if "target" in plan else {"adjective": "bold", "profession": "cook"}
    campaign.send("shoes.create", name=name, **described)
    opposition = {key: plan[key] for key in ("vs", "target") if key in plan}
    traits, using = campaign.sheet(name)["traits"], plan.get("using", "best")
    for roll in range(plan["rolls"]):
        ranked = sorted(traits, key=lambda trait: trait["level"])
        trait = choose(ranked) if using == "any" else ranked[-1 if using == "best" else 0]
        result = campaign.send("shoes.roll", character=name, trait=trait["name"], **opposition)
        if result["trait_price"] is not None and result["trait_price"] <= plan.get("buy", 100):
            campaign.send("shoes.learn", character=name, name=f"trick {roll}")
            traits = campaign.sheet(name)["traits"]
    return campaign.sheet(name)["xp"], len(traits), max(each["level"] for each in traits)


def deviations(plan, evenings, forecast=None):
    """In standard errors: of each figure's mean and variance, and of what is outside its range."""
    forecast, choose, ends = forecast or shoes.evening(**plan), Random(1).choice, []
    for first in range(0, evenings, AT_A_TABLE):
        title = f"Table {next(_TABLES)}"
        with allsixes.open_campaign(title, game="shoes", rules=plan["rules"], seed=first) as table:
            heroes = range(min(AT_A_TABLE, evenings - first))
            ends += [played(table, f"Hero {each}.", plan, choose) for each in heroes]
    curves = forecast.xp, forecast.traits, forecast.best_level
    for curve, real in zip(curves, zip(*ends, strict=True), strict=True):
        point = curve[-1]
        if not point.spread:
            yield 0 if set(real) == {point.mean} else LIMIT
            continue
        # A simulated forecast has an error of its own.
        size = 1 / (1 / evenings + (1 / forecast.simulated if forecast.simulated else 0))
        yield abs(fmean(real) - point.mean) / point.spread * sqrt(size)
        squares = [(each - point.mean) ** 2 for each in real]
        # A short run can miss the rare ends, and then its own scatter is far too small.
        scatter = max(
            sqrt(fmean((each - point.spread**2) ** 2 for each in squares)), point.spread**2
        )
        yield abs(fmean(squares) - point.spread**2) / scatter * sqrt(size)
        outside = fmean(not point.low <= each <= point.high for each in real)
        yield max(outside - 0.2, 0) / sqrt(0.2 * 0.8) * sqrt(size)


def main():
    worst = 0
    for name, plan in PLANS.items():
        furthest = max(deviations(plan, EVENINGS))
        verdict = "ok" if furthest < LIMIT else "MISSED"
        print(
            f"{name:<26}{furthest:.1f} standard errors at most (under {LIMIT}) {verdict}",
            flush=True,
        )
        worst = max(worst, furthest)
    return worst >= LIMIT


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ALLSIXES_DB"] = str(Path(folder) / "evenings.db")
        sys.exit(main())
