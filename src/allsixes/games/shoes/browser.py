"""What the browser's Roll for Shoes templates need from Python."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from allsixes.campaign.entry import Entry, live_events
from allsixes.games.cast import Member
from allsixes.games.shoes import chances
from allsixes.games.shoes.house_rules import MAX_POOL
from allsixes.games.shoes.ledger import ledger
from allsixes.games.shoes.odds_question import LABELS
from allsixes.games.shoes.pending_rolls import held_odds
from allsixes.games.shoes.roll_cards import hand, opposition
from allsixes.games.shoes.sides import Roll
from allsixes.games.shoes.state import State
from allsixes.web.browser_part import BrowserPart, Values
from allsixes.web.odds_query import Asked, number, wanted_chance

_CHARTED = 9
_GRID = 6


def _explorer(asked: Asked, state: State) -> Values:
    pool, vs, duel = number(asked, "pool", 3), number(asked, "vs", 2), "duel" in asked
    target = number(asked, "target", 0) if asked.get("target") else None
    wanted, rules = wanted_chance(asked), state.rules
    outcomes = chances.outcomes(pool, vs if target is None else 0, rules, duel=duel, target=target)
    first = max(min(vs - _CHARTED // 2, MAX_POOL + 1 - _CHARTED), 0)
    fitting = chances.opposition_for(pool, wanted, rules, duel=duel)

    def chance(pool: int, vs: int) -> Fraction:
        return chances.success(pool, vs, rules, duel=duel)

    return {
        "pool": pool,
        "vs": vs,
        "target": target,
        "outcomes": [(key, LABELS[key], each) for key, each in outcomes.items()],
        "success": outcomes["success"],
        "by_opposition": {n: chance(pool, n) for n in range(first, first + _CHARTED)},
        "grid": {a: {b: chance(a, b) for b in range(_GRID + 1)} for a in range(1, _GRID + 1)},
        "fitting": (fitting, chance(pool, fitting)),
    }


def _roll(state: State, roll: int, character: int) -> Roll:
    return next(r for r in state.rolls.values() if r.id == roll and r.involves(character))


def _xp_page(history: Iterable[Entry], member: Member) -> Values:
    return {"lines": ledger(live_events(history), member.id)}


def _without_xp(state: State, character: int) -> State:
    """XP comes and goes all evening, and leaves the roll form as it was."""
    return replace(state, sheets={character: state.sheets[character].for_rolling()})


BROWSER = BrowserPart(
    functions={"opposition": opposition, "hand": hand, "held_odds": held_odds, "roll": _roll},
    explorer=_explorer,
    pages={"xp": _xp_page},
    for_roll_form=_without_xp,
)
