"""Roll for Shoes in the terminal, where it differs from what its commands declare."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from allsixes.campaign.entry import live_events
from allsixes.campaign.view import View
from allsixes.cli.field_types import Chance, Grid, Rules, read_chance
from allsixes.cli.odds_tables import grid_reply, odds_reply
from allsixes.cli.paper_rolls import roll_on_paper
from allsixes.cli.session import Ask, Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import Usage, number, quote
from allsixes.dice import Dice
from allsixes.errors import Illegal
from allsixes.games.cast import Member
from allsixes.games.event import Event
from allsixes.games.fields import between
from allsixes.games.inputs import Input, Role, anyone, rows_of
from allsixes.games.shoes import calls, chances, characters, corrections, held_rolls, roll_commands
from allsixes.games.shoes.fields import Rollable, With
from allsixes.games.shoes.game import SHOES
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.ledger import ledger
from allsixes.games.shoes.odds_question import PoolOdds
from allsixes.games.shoes.pending_rolls import held_odds
from allsixes.games.shoes.resolution import pick
from allsixes.games.shoes.roll_commands import PaperRoll
from allsixes.games.shoes.rules import check_pool
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.state import State
from allsixes.messages import Words, dice_count, either, msg, percent, together
from allsixes.names import clean_name

_MOST_SUGGESTED = 8
_MOST_IN_GRID = 20

_OrCharacter = Annotated[str | None, Input(choices=anyone, role=Role.CHARACTER)]
_Vs = Annotated[_OrCharacter, Input(placeholder="N|NAME[:TRAIT]")]
_QUESTIONS = {
    "adjective": msg("An adjective, such as clumsy"),
    "profession": msg("A profession, such as baker"),
}


class _Opposed(TerminalCommand):
    """One option stands for the GM's dice, or a rival and their trait."""

    without = ("against", "against_trait")
    after_colons = (rows_of("traits", "dices"),)
    refusals: ClassVar = {
        "vs": msg("Nothing opposes this roll. Add --vs N for the GM's dice, or --vs NAME:TRAIT.")
    }

    vs: Annotated[_Vs, Input(msg("The GM's dice, or a character. With no trait, it waits"))] = None

    def fields(self, session: Session) -> dict[str, Any]:
        fields = super().fields(session)
        if self.vs is None or number(self.vs) is not None:
            return fields | {"vs": self.vs and number(self.vs)}
        name, *trait = next(session.split_names([self.vs]))
        return fields | {"vs": None, "against": name, "against_trait": ":".join(trait) or None}


def _thrown(roll: PaperRoll, state: State, dice: Dice) -> Event:
    return roll.thrown(0, state.rules, dice)


class Roll(_Opposed):
    base = roll_commands.MakeRoll
    examples = (*base.examples, "Grub baker --vs Mab:guard", "3 --vs 2")

    character: Annotated[str, Input(msg("Or a number of dice, with no character"))]
    trait: str | None = None
    xp: Annotated[int | None, Input(msg("With no character: the XP held"))] = None
    rules: Rules = ()

    def run(self, session: Session) -> Reply:
        if self.trait is None:
            return self._on_paper(session)
        if self.vs is None and self.trait.split()[-2:-1] == ["vs"]:
            meant = quote(self.trait.split()[-1])
            raise Usage(msg("Write it with two dashes: --vs {value}", value=meant))
        if self.xp is not None or self.rules:
            raise Usage(msg("--xp and --rule are for a roll with no character."))
        return super().run(session)

    def _on_paper(self, session: Session) -> Reply:
        if number(self.character) is None:
            raise _which_trait(session, self.character)
        if self.given.keys().isdisjoint({"vs", "target"}) or self.given.keys() & {"hold", "dices"}:
            raise Usage(msg("A roll with no character takes --vs N, and can't be held."))
        fields = {"pool": self.character, **self.given_for(PaperRoll)}
        return roll_on_paper(session, SHOES, PaperRoll, fields, self.rules, _thrown)


class Oppose(_Opposed):
    base = roll_commands.Oppose


class Call(TerminalCommand):
    base = calls.Call
    questions: ClassVar = {"vs": base.parameters()["vs"].input.help}


class Standing(TerminalCommand):
    base = roll_commands.SetStanding

    pause: Annotated[bool, Input(msg("Have players ask instead"))] = False

    def run(self, session: Session) -> Reply:
        if self.pause == bool(self.given.keys() & {"vs", "target", "against"}):
            raise Usage(msg("Give --vs N or --pause. For an NPC, give --against NAME."))
        return super().run(session)


class _Fumbling(TerminalCommand):
    positions: tuple[str, ...] = ()

    def fields(self, session: Session) -> dict[str, Any]:
        words = " ".join(self.positions).replace(",", " ").split()
        numbers = [number(word.lstrip("#")) for word in words]
        if None in numbers:
            raise Usage(msg("Name dice by their position from the left, such as: 1 3"))
        return super().fields(session) | {"positions": numbers}


class Fumble(_Fumbling):
    base = held_rolls.Fumble

    positions: tuple[str, ...]


class Stand(_Fumbling):
    base = held_rolls.Stand


class Resolve(_Fumbling):
    base = held_rolls.Resolve


def _which_trait(session: Session, name: str) -> Usage:
    view = session.view()
    member = view.find(name)
    traits = (
        row for section in view.sheet(member) if section.key == "traits" for row in section.rows
    )
    known = [f"{row.name} {row.value}" for row in traits]
    if not 0 < len(known) <= _MOST_SUGGESTED:
        return Usage(msg("Put a trait after {name}'s name.", name=member.name))
    return Usage(
        msg("Put a trait after {name}'s name: {traits}.", name=member.name, traits=either(known))
    )


class Odds(TerminalCommand):
    base = PoolOdds
    about = msg("Give exact odds: for a roll, a grid, a wanted chance, or fumbles.")
    examples = ("3 --vs 2", "Grub baker --vs Mab:guard", "Grub baker --chance 60", "--grid")
    after_colons = (rows_of("traits", "dices"),)

    pool: Annotated[
        _OrCharacter, Input(msg("A character, or a number of dice"), placeholder="NAME|N")
    ] = None
    trait: Annotated[Rollable | None, Input(positional=True)] = None
    vs: Annotated[_Vs, Input(msg("The GM's dice, or a character's trait"))] = None
    dices: With = ()
    chance: Chance = None
    grid: Grid = False
    size: Annotated[int, between(1, _MOST_IN_GRID), Input(msg("Of the grid"))] = 7
    rules: Rules = ()

    def run(self, session: Session) -> Reply:
        state, duel = session.empty_table(SHOES, self.rules), "duel" in self.given
        hindering = self.given.get("hindering", 0)
        questions = len(self.given.keys() & {"vs", "target", "chance"})
        if self.grid:
            if self.pool is not None or questions or self.dices:
                raise Usage(msg("--grid covers every pool and opposition, so name none."))
            return _grid(self.size, state.rules, duel, hindering)
        if self.pool is not None and number(self.pool) is None and not (self.trait or questions):
            return _held(session, self.pool)
        if self.pool is None or questions != 1:
            raise Usage(
                msg(
                    "Give a number of dice, or a name and a trait, with one of --vs N and "
                    "--chance 60. The classic edition also takes --target N."
                )
            )
        mine = _side(session, self.pool, self.trait, self.dices)
        hindering = check_pool(hindering) + mine.hindering
        keys = {"pool": mine.pool or 0} | ({"hindering": hindering} if hindering else {})
        wanted = None if self.chance is None else read_chance(self.chance)
        if wanted is not None:
            keys["vs"] = chances.opposition_for(
                keys["pool"], wanted, state.rules, duel=duel, hindering=hindering
            )
        elif self.vs is not None:
            name, *trait = next(session.split_names([self.vs]))
            keys["vs"] = _side(session, name, ":".join(trait), ()).pool or 0
            duel = duel or bool(trait)
        else:
            keys["target"] = self.given["target"]
        return odds_reply(PoolOdds.read({**keys, "duel": duel}).answer(state), keys, wanted)


def _grid(size: int, rules: HouseRules, duel: bool, hindering: int) -> Reply:
    pools, oppositions = range(1, size + 1), range(size + 1)
    cells = {
        (a, b): chances.success(a, b, rules, duel=duel, hindering=hindering)
        for a in pools
        for b in oppositions
    }
    columns = (
        [msg("vs {count}", count=b), *(percent(cells[a, b]) for a in pools)] for b in oppositions
    )
    data = [{"pool": a, "vs": b, "success": str(chance)} for (a, b), chance in cells.items()]
    return grid_reply(data, ["", *map(dice_count, pools)], [("", [each]) for each in columns])


def _side(session: Session, name: str, trait: int | str | None, dices: Sequence[int | str]) -> Side:
    """A number of dice, or those that a character would throw."""
    if not trait and (count := number(name)) is not None:
        if dices:
            raise Usage(msg("--with needs a character and a trait."))
        return Side(pool=count)
    member, state = session.view().find(name), session.state_of(SHOES)
    if not trait:
        raise _which_trait(session, name)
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


class Create(TerminalCommand):
    base = characters.Create
    questions = _QUESTIONS


class Look(TerminalCommand):
    base = characters.LookFirst

    always: bool = True


class Xp(TerminalCommand):
    base = corrections.CorrectXp
    about = msg("Correct a character's XP, or list where it came from.")

    history: Annotated[bool, Input(msg("List every change instead"))] = False

    def run(self, session: Session) -> Reply:
        if not self.history:
            return super().run(session)
        if self.given.keys() & {"add", "take", "reason"}:
            raise Usage(msg("--history only lists. Leave it off to change XP."))
        view = session.view()
        member = view.find(self.given["character"])
        lines = ledger(live_events(session.table().history(view)), member.id)
        rows = [(f"{line.change:+}", f"= {line.total}", line.why) for line in lines]
        data = {"history": [{"change": x.change, "reason": x.why, "total": x.total} for x in lines]}
        return Reply(data, lambda screen: screen.columns(rows or [[msg("No XP yet.")]], indent=0))


def interview(view: View, ask: Ask) -> dict[str, Any] | None:
    if not view.campaign.state_of(SHOES).edition.descriptions:
        return {"name": name} if (name := ask(msg("A name"), str)) else None
    if not (adjective := ask(_QUESTIONS["adjective"], str)):
        return None
    fields = {"adjective": adjective, "profession": ask(_QUESTIONS["profession"], clean_name)}
    return {**fields, "name": ask(msg("A name, if they have one"), str) or None}


def things_to_try(view: View, member: Member) -> list[tuple[str, Words]]:
    sheet = view.campaign.state_of(SHOES).sheets[member.id]
    name, trait = quote(member.name), quote(sheet.profession or sheet.traits[0].name)
    return [
        (f"roll {name} {trait} --vs 2", msg("roll against two of the GM's dice")),
        ("odds 3 --vs 2", msg("the exact chances")),
    ]
