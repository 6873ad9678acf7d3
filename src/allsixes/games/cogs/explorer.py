"""The charts of COGS, and the question in the browser that asks for them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from allsixes.games.charts import Cell, Chart, odds_charts, success_cell
from allsixes.games.cogs import chances
from allsixes.games.cogs.fields import Amount, Dr
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.odds_question import odds_of
from allsixes.games.cogs.rules import Edge, Training
from allsixes.games.cogs.state import State
from allsixes.games.command import Exploration
from allsixes.games.fields import between
from allsixes.messages import Words, msg, percent

_EDGES: Mapping[Edge, Words] = {
    Edge.NONE: msg("plain"),
    Edge.ADVANTAGE: msg("advantage"),
    Edge.DISADVANTAGE: msg("disadvantage"),
}
_TITLES = {
    Training.UNTRAINED: msg("Untrained"),
    Training.PROFICIENT: msg("Proficient"),
    Training.EXPERT: msg("Expert"),
}
_BACKWARDS = msg("* The wild die works backwards here. A house rule can stop that.")


class RollExplorer(Exploration[State]):
    dr: Dr = 7
    bonus: Amount = 0
    training: str = Training.UNTRAINED
    edge: str = Edge.NONE
    chance: Annotated[int, between(0, 100)] = 60

    def explore(self, state: State) -> list[Chart]:
        edge = Edge.of(self.edge == Edge.ADVANTAGE, self.edge == Edge.DISADVANTAGE)
        terms = self.bonus, Training.read(self.training), edge
        fitting = chances.dr_for(Fraction(self.chance, 100), *terms, state.rules)

        def cell(dr: int) -> Cell:
            chance = chances.success(dr, *terms, state.rules)
            return replace(success_cell(str(dr), "", chance, dr=dr), chosen=dr == self.dr)

        by_dr = Chart(
            "drs",
            "columns",
            msg("Success at each DR, in %"),
            [cell(dr) for dr in chances.telling_drs(self.bonus)],
            msg("DR"),
            msg(
                "Nearest to your aim: DR {dr}, for {chance}.",
                dr=fitting,
                chance=percent(chances.success(fitting, *terms, state.rules)),
            ),
        )
        return [
            *odds_charts(odds_of(self.dr, *terms, state)),
            by_dr,
            *by_training(self.bonus, chances.USUAL_DRS, state.rules),
        ]


def by_training(
    bonus: int,
    drs: Sequence[int],
    rules: HouseRules,
    headings: Mapping[Edge, Words] = _EDGES,
    footnote: Words = _BACKWARDS,
) -> Iterator[Chart]:
    """The chance of success at these DRs, with and without the wild die."""

    def cell(dr: int, training: Training, edge: Edge) -> Cell:
        roll = dr, bonus, training, edge, rules
        terms = {"dr": dr, "training": training, "edge": edge}
        chance, backwards = chances.success(*roll), chances.works_backwards(*roll)
        plain = success_cell(str(dr), headings[edge], chance, **terms, backwards=backwards)
        return replace(plain, starred=backwards)

    for training, title in _TITLES.items():
        cells = [cell(dr, training, edge) for dr in drs for edge in Edge]
        notes = [footnote] if any(each.starred for each in cells) else []
        yield Chart(training.value, "curve", title, cells, msg("DR"), notes=notes)
