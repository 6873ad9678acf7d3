"""The odds of a roll and of an evening, in the terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Annotated

from allsixes.cli.field_types import Chance, Compare, Csv, Grid, Rules, read_chance
from allsixes.cli.game_odds import Answer, compared, grid_answer, odds_answer
from allsixes.cli.session import Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import Usage, number
from allsixes.dice import SeededDice
from allsixes.errors import Illegal
from allsixes.games.fields import Character, between
from allsixes.games.inputs import Input, rows_of
from allsixes.games.shoes import explorer, progress
from allsixes.games.shoes.chances import Matchup, opposition_for
from allsixes.games.shoes.fields import Rollable, Target, Vs, With
from allsixes.games.shoes.game import SHOES
from allsixes.games.shoes.odds_question import PoolOdds
from allsixes.games.shoes.pending_rolls import held_odds
from allsixes.games.shoes.resolution import pick
from allsixes.games.shoes.roll_cards import opposition
from allsixes.games.shoes.rules import check_pool
from allsixes.games.shoes.sheetless import gm_side, opposed
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.state import State
from allsixes.games.shoes.terminal.sides import OrCharacter, VsAnyone, which_trait
from allsixes.messages import Words, joined, msg, percent, plural, together

_MOST_IN_GRID = 20
_ROLLING: dict[progress.Using, Words] = {
    "best": msg("always with the best trait"),
    "any": msg("with any trait at random"),
    "lowest": msg("always with the lowest trait"),
}


class Odds(TerminalCommand):
    base = PoolOdds
    about = msg("Give exact odds: for a roll, a grid, a wanted chance, or fumbles.")
    examples = (
        "3 --vs 2",
        "Grub baker --vs Mab:guard",
        "Grub baker --chance 60",
        "--grid --compare ties=twist",
    )
    after_colons = (rows_of("traits", "dices"),)

    pool: Annotated[
        OrCharacter, Input(msg("A character, or a number of dice"), placeholder="NAME|N")
    ] = None
    trait: Annotated[Rollable | None, Input(positional=True)] = None
    vs: Annotated[VsAnyone, Input(msg("The GM's dice, or a character's trait"))] = None
    dices: With = ()
    chance: Chance = None
    grid: Grid = False
    size: Annotated[int, between(1, _MOST_IN_GRID), Input(msg("Of the grid"))] = 7
    rules: Rules = ()
    compare: Compare = ()
    csv: Csv = False

    def run(self, session: Session) -> Reply:
        questions = len(self.given.keys() & {"vs", "target", "chance"})
        if self.grid:
            if (
                self.pool is not None
                or questions
                or self.dices
                or self.given.keys() & {"xp", "helping"}
            ):
                raise Usage(msg("--grid covers every pool and opposition, so name none."))
            return compared(session, SHOES, self.rules, self._grid, self.compare, self.csv)
        named = self.pool is not None and number(self.pool) is None
        if self.pool and named and not (self.trait or questions):
            if self.compare or self.csv:
                raise Usage(msg("A held roll's odds take neither --compare nor --csv."))
            return _held(session, self.pool)
        if named and "helping" in self.given:
            raise Usage(msg("--helping is for a number of dice. For a character, use --with."))
        if self.pool is None or questions != 1:
            raise Usage(
                msg(
                    "Give a number of dice, or a name and a trait, with one of --vs N and "
                    "--chance 60. The classic edition also takes --target N."
                )
            )
        question, wanted = self._question(session, self.pool)
        shown = {"pool", "vs", "target"} | ({"hindering"} if question.hindering else set())
        keys = {**question.model_dump(include=shown, exclude_none=True), "xp_held": question.xp}

        def ask(state: State) -> Answer:
            return odds_answer(question.answer(state), keys, wanted, by="vs")

        return compared(session, SHOES, self.rules, ask, self.compare, self.csv)

    def _grid(self, state: State) -> Answer:
        like = Matchup(1, 0, "duel" in self.given, hindering=self.given.get("hindering", 0))
        sizes = range(self.size + 1)
        return grid_answer([explorer.grid(like, sizes[1:], sizes, state.rules)])

    def _question(self, session: Session, name: str) -> tuple[PoolOdds, Fraction | None]:
        """With the chance that was asked for, if its opposition was picked to come near one."""
        mine, given = _side(session, name, self.trait, self.dices), self.given_for(PoolOdds)
        held = session.state_of(SHOES).sheets[mine.who.id].xp if mine.who else 0
        fields = {"xp": held, "helping": mine.helping, **given, "pool": mine.pool or 0, "vs": None}
        fields["hindering"] = check_pool(given.get("hindering", 0)) + mine.hindering
        wanted = None if self.chance is None else read_chance(self.chance)
        if wanted is not None:
            state = session.empty_table(SHOES, self.rules)
            fields["vs"] = opposition_for(PoolOdds.read(fields).matchup(state), wanted, state.rules)
        elif self.vs is not None:
            rival, *trait = next(session.split_names([self.vs]))
            fields["vs"] = _side(session, rival, ":".join(trait), ()).pool or 0
            fields["duel"] = "duel" in given or bool(trait)
        return PoolOdds.read(fields), wanted


class Evening(TerminalCommand):
    about = msg("Forecast a character's XP, traits and best level over an evening.")
    examples = ("--rolls 30 --vs 2", "Grub --vs 3 --using any", "--vs 2 --compare failure_xp=2")

    character: Annotated[
        Character | None, Input(msg("Start from this sheet, and not a new one"), placeholder="NAME")
    ] = None
    trait: Annotated[Rollable | None, Input(msg("Always roll this"), positional=True)] = None
    rolls: Annotated[int, Input(msg("How many rolls the character makes"))] = 30
    vs: Vs = None
    target: Target = None
    using: Annotated[
        str | None,
        Input(msg("The trait to roll: best, any, lowest, or a level"), placeholder="WHICH"),
    ] = None
    buy: Annotated[int | None, Input(msg("The most XP to pay for a trait. 0 never buys"))] = None
    seed: Annotated[int, Input(msg("For when it has to be simulated"))] = progress.SEED
    rules: Rules = ()
    compare: Compare = ()
    csv: Csv = False

    def run(self, session: Session) -> Reply:
        if self.vs is None and self.target is None:
            raise Usage(msg("Add --vs N for the GM's dice, or in the classic edition --target N."))
        if self.trait and self.using:
            raise Usage(msg("Give a trait or --using, not both."))
        using, levels, xp = progress.read_using(self.using or "best"), None, 0
        name: Words = msg("A new character")
        if self.character is not None:
            member = session.view().find(self.character)
            sheet, name = session.state_of(SHOES).sheets[member.id], member.name
            levels, xp = [each.level for each in sheet.traits], sheet.xp
            using = sheet.find(self.trait, member.name).level if self.trait else using

        def ask(state: State) -> Answer:
            opposing = opposed(gm_side(self.vs, self.target, state.rules))
            plan = progress.Plan(self.rolls, opposing, levels, xp, using, self.buy)
            evening = progress.forecast(plan, state.rules, SeededDice(self.seed))
            title = plural(
                "{name}, over {count} roll against {opposition}",
                "{name}, over {count} rolls against {opposition}",
                self.rolls,
                name=name,
                opposition=opposition(opposing),
            )
            asked = self.model_dump(include={"rolls", "vs", "target", "buy", "seed"})
            data = {**asdict(evening), "asked": {**asked, "using": using}}
            curves = list(explorer.curves(evening, self.seed))
            return Answer(joined([title, *_ways(using, self.buy)], ", "), data, curves)

        return compared(session, SHOES, self.rules, ask, self.compare, self.csv)


def _ways(using: progress.Using, buy: int | None) -> Iterator[Words]:
    yield _ROLLING.get(using) or msg("always at level {level}", level=using)
    if buy is not None:
        yield msg("paying up to {xp} XP for a trait", xp=buy) if buy else msg("never buying")


def _side(session: Session, name: str, trait: int | str | None, dices: Sequence[int | str]) -> Side:
    """A number of dice, or those that a character would throw."""
    if not trait and (count := number(name)) is not None:
        if dices:
            raise Usage(msg("--with needs a character and a trait."))
        return Side(pool=count)
    member, state = session.view().find(name), session.state_of(SHOES)
    if not trait:
        raise which_trait(session, name)
    return pick(state, member, trait, dices, Side())


def _held(session: Session, name: str) -> Reply:
    member, state = session.view().find(name), session.state_of(SHOES)
    if (roll := state.held(member.id)) is None:
        raise Illegal(
            msg("{name} has no held roll. For a roll to come, try: odds 3 --vs 2", name=member.name)
        )
    table = held_odds(roll, member.id, state.sheets[member.id].xp)
    rows: list[Sequence[Words]] = [(msg("XP"), msg("fumble"), msg("chance of failing"))]
    rows += [(str(r.xp), together(map(str, r.positions)) or "-", percent(r.failing)) for r in table]
    data = [{"xp": r.xp, "positions": list(r.positions), "failing": str(r.failing)} for r in table]
    return Reply({"roll_id": roll.id, "fumbles": data}, lambda screen: screen.columns(rows))
