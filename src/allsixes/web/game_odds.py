"""A question to a game's odds explorer, as its link holds it, and the charts that answer it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlencode

from allsixes.games.catalog import find_game
from allsixes.games.charts import Chart, odds_charts
from allsixes.games.command import Exploration, OddsQuestion
from allsixes.games.game import Game
from allsixes.games.switches import Value, defaults, read_switches, spell
from allsixes.web.browser_part import browser_part
from allsixes.web.controls import question_controls
from allsixes.web.forms import nest

CHANGE = "rules."
"""Starts the name of a switch that is changed for comparison, as on the House rules screen."""


@dataclass(frozen=True)
class Question:
    game: str
    view: str
    """The game's explorer that is asked. Empty if it has none of its own."""
    fields: Mapping[str, Any]
    rules: Mapping[str, Value]
    changes: Mapping[str, Value]

    @classmethod
    def read(cls, game: Game[Any], view: str, typed: list[tuple[str, str]]) -> Self:
        """A field that is left empty has its default. A change that changes nothing is none."""
        asked = {name: value for name, value in typed if value.strip()}
        names = [switch.name for switch in game.switches]
        rules = read_switches({name: asked[name] for name in names if name in asked}, game.switches)
        now = defaults(game.switches) | rules
        open_ = [each.name for each in game.switches if not each.fixed]
        tried = {name: asked[CHANGE + name] for name in open_ if CHANGE + name in asked}
        changes = {k: v for k, v in read_switches(tried, game.switches).items() if v != now[k]}
        if view:
            known = browser_part(game.name).explorers[view].model_fields
            return cls(game.name, view, {n: asked[n] for n in known if n in asked}, now, changes)
        assert game.odds
        starts = {c.parameter.name: c.start for c in question_controls(game.odds) if c.start}
        given = {k: v for k, v in nest(typed).items() if k in game.odds.model_fields}
        return cls(game.name, view, starts | given, now, changes)

    @property
    def query(self) -> str:
        """That of a link which needs no seat."""
        switches = find_game(self.game).under(self.rules).switches
        usual = {each.name: each.default for each in switches if not each.fixed}
        rules = {name: spell(v) for name, v in self.rules.items() if v != usual.get(name)}
        changes = {CHANGE + name: spell(value) for name, value in self.changes.items()}
        view = {"view": self.view} if self.view else {}
        fields = self.request().model_dump(mode="json", exclude_unset=True)
        return urlencode({"game": self.game, **view, **fields, **rules, **changes}, doseq=True)

    def request(self) -> Exploration[Any] | OddsQuestion[Any]:
        """Refuses a slip of the finger, with no work done."""
        kind = browser_part(self.game).explorers.get(self.view) or find_game(self.game).odds
        assert kind
        return kind.read(self.fields)


def answers(question: Question) -> list[Sequence[Chart]]:
    """Under its house rules, and then with the changes if it has any."""
    game, request = find_game(question.game), question.request()
    states = [game.empty_under(question.rules)]
    if question.changes:
        states.append(game.with_rules(states[0], question.changes))
    if isinstance(request, Exploration):
        return [request.explore(state) for state in states]
    return [odds_charts(request.answer(state)) for state in states]
