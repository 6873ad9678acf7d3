"""The chances that a form shows for a character's roll, before it is sent."""

from dataclasses import replace
from fractions import Fraction

from allsixes.games.odds import Forecast
from allsixes.games.shoes.chances import Matchup, rewards, success
from allsixes.games.shoes.odds_question import figures
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.state import State
from allsixes.messages import msg


def chances(state: State, mine: Side, theirs: Side | None) -> list[Forecast]:
    if not (mine.who and mine.pool and theirs) or theirs.pool is None:
        return []
    matchup, xp = Matchup.of(mine, theirs), state.sheets[mine.who.id].xp
    return [
        replace(each, figures=lambda: figures(rewards(matchup, state.rules, xp, mine.helping)))
        for each in forecast_for(mine, success(matchup, state.rules))
    ]


def forecast_for(side: Side, chance: Fraction) -> list[Forecast]:
    if not (side.who and side.trait):
        return []
    name = msg("{name} ({trait})", name=side.who.name, trait=side.trait.label)
    return [Forecast(name, chance, side.unwanted)]
