"""What the browser's COGS templates need from Python."""

from allsixes.games.cogs import chances
from allsixes.games.cogs.backfire import backfire
from allsixes.games.cogs.odds_question import odds_of
from allsixes.games.cogs.rules import Edge, Training, check_bonus
from allsixes.games.cogs.state import State
from allsixes.web.browser_part import BrowserPart, Values
from allsixes.web.odds_query import Asked, number, wanted_chance


def _explorer(asked: Asked, state: State) -> Values:
    dr, bonus = number(asked, "dr", 7), check_bonus(number(asked, "bonus", 0))
    training = Training.read(asked.get("training") or Training.UNTRAINED)
    edge = Edge.of(asked.get("edge") == Edge.ADVANTAGE, asked.get("edge") == Edge.DISADVANTAGE)
    rules, drs = state.rules, chances.telling_drs(bonus)
    terms = (bonus, training, edge, rules)
    fitting = chances.dr_for(wanted_chance(asked), *terms)
    columns = [(bonus, each, wild, rules) for each in Training for wild in Edge]
    return {
        "dr": dr,
        "training": training,
        "outcomes": odds_of(dr, bonus, training, edge, state).rows,
        "success": chances.success(dr, *terms),
        "warning": found.caution if (found := backfire(dr, *terms)) else None,
        "by_dr": {n: chances.success(n, *terms) for n in drs},
        "grid": {
            n: [(chances.success(n, *each), chances.works_backwards(n, *each)) for each in columns]
            for n in drs
        },
        "fitting": (fitting, chances.success(fitting, *terms)),
    }


BROWSER = BrowserPart(explorer=_explorer, panels=("contest",))
