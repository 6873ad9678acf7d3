"""COGS in the terminal, where it differs from what its commands declare."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from allsixes.campaign.view import View
from allsixes.cli.field_types import Chance, Compare, Csv, Grid, Rules, read_chance
from allsixes.cli.game_odds import Answer, compared, grid_answer, odds_answer
from allsixes.cli.paper_rolls import roll_on_paper
from allsixes.cli.screen import Screen
from allsixes.cli.sender import send
from allsixes.cli.session import Ask, Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import Usage, quote
from allsixes.dice import Dice
from allsixes.errors import Illegal, OverLimit
from allsixes.games.cast import Member
from allsixes.games.cogs import chances, characters, contests, explorer
from allsixes.games.cogs.attempts import Attempt
from allsixes.games.cogs.attribute_text import read_attributes
from allsixes.games.cogs.fields import Advantage, Attribute, Disadvantage, OneOff, Using
from allsixes.games.cogs.game import COGS
from allsixes.games.cogs.odds_question import RollOdds, odds_of
from allsixes.games.cogs.resolution import choose
from allsixes.games.cogs.roll_commands import MakeRoll, PaperRoll, SetStanding
from allsixes.games.cogs.rules import Edge, Training, check_bonus
from allsixes.games.cogs.state import State
from allsixes.games.event import Event
from allsixes.games.fields import MAX_LISTED, Character, Someone
from allsixes.games.inputs import Input, rows_of
from allsixes.games.sections import Row, Section
from allsixes.messages import Words, listed, msg

_NO_ORDER = msg("There is no turn order. Roll one with: contest --order")

_Favoured = Annotated[tuple[Someone, ...], Input(msg("For this entrant"))]
_PAIRS = {False: msg("proficient: 2 pairs"), True: msg("expert: 3 pairs")}
_HEADINGS = {Edge.NONE: msg("plain"), Edge.ADVANTAGE: msg("adv"), Edge.DISADVANTAGE: msg("dis")}
_BACKWARDS = msg("* The wild die works backwards. The house rule forced_swap=false stops that.")
_List = Annotated[str | None, Input(placeholder="A,B,C")]


def _thrown(roll: PaperRoll, state: State, dice: Dice) -> Event:
    return roll.thrown(0, state.rules, dice)


class Roll(TerminalCommand):
    base = MakeRoll
    examples = (*base.examples, "--dr 8 --training expert --bonus 2")
    refusals: ClassVar = {"dr": msg("This roll needs a DR. Add one, such as --dr 7.")}

    character: Annotated[str | None, Input(msg("Or none, for a paper sheet"))] = None
    training: Annotated[
        str | None,
        PaperRoll.parameters()["training"].input,
        Input(msg("With no character: untrained, proficient, expert")),
    ] = None
    rules: Rules = ()

    def run(self, session: Session) -> Reply:
        if self.character is not None:
            if self.training or self.rules:
                raise Usage(
                    msg("--training and --rule are for a roll with no character. Try --using.")
                )
            return super().run(session)
        if "dr" not in self.given or self.given.keys() & {"attribute", "using"}:
            raise Usage(msg("Name a character. For a paper sheet, give --dr N and any --training."))
        fields = self.given_for(PaperRoll)
        return roll_on_paper(session, COGS, PaperRoll, fields, self.rules, _thrown)


class Standing(TerminalCommand):
    base = SetStanding

    pause: Annotated[bool, Input(msg("Have players ask instead"))] = False

    def run(self, session: Session) -> Reply:
        if self.pause == ("dr" in self.given):
            raise Usage(msg("Give --dr N or --pause."))
        return super().run(session)


class Contest(TerminalCommand):
    base = contests.StartContest
    about = msg("Rank the characters named, or all the players', by a roll each.")
    examples = ("Wren:agility:climbing Ash --order",)
    after_colons = (rows_of("attributes"), rows_of("proficiencies"))

    names: Annotated[
        tuple[Someone, ...], Input(positional=True, placeholder="NAME[:ATTRIBUTE[:PROFICIENCY]]")
    ] = ()
    advantage: _Favoured = ()
    disadvantage: _Favoured = ()
    bonus: Annotated[
        tuple[tuple[str, str], ...], Input(msg("An entrant's one-off bonus"), placeholder="NAME=N")
    ] = ()

    def fields(self, session: Session) -> dict[str, Any]:
        if len(self.names) > MAX_LISTED:
            raise OverLimit(msg("A contest can have {most} entrants.", most=MAX_LISTED))
        view, typed = session.view(), list(map(str, self.names))
        everyone = [[member.name] for member in view.campaign.cast.active if not member.npc]
        entrants: list[dict[str, Any]] = []
        for name, *terms in session.split_names(typed) if typed else everyone:
            attribute, _, using = ":".join(terms).partition(":")
            chosen = {"attribute": attribute or None, "using": using or None}
            entrants.append({"character": view.find(name).id, **chosen})
        extras: list[tuple[int | str, str, object]] = [
            *((name, "advantage", True) for name in self.advantage),
            *((name, "disadvantage", True) for name in self.disadvantage),
            *((name, "bonus", value) for name, value in self.bonus),
        ]
        for whose, field, value in extras:
            member = view.find(whose)
            entrant = next((each for each in entrants if each["character"] == member.id), None)
            if entrant is None:
                raise Illegal(msg("{name} isn't in this contest.", name=member.name))
            entrant[field] = value
        return super().fields(session) | {"entrants": entrants}


def _require_order(session: Session) -> None:
    if session.state_of(COGS).order is None:
        raise Illegal(_NO_ORDER)


class Next(TerminalCommand):
    base = contests.NextTurn

    def run(self, session: Session) -> Reply:
        _require_order(session)
        return super().run(session)


class Order(TerminalCommand):
    about = msg("Show the turn order. Roll one with: contest --order.")

    end: Annotated[bool, Input(msg("Put it away"))] = False

    def run(self, session: Session) -> Reply:
        cast, kept = session.view().campaign.cast, session.state_of(COGS).order
        if self.end:
            _require_order(session)
            return send(session, contests.EndOrder, {})
        names = [cast[who.id].name for who in kept.characters] if kept else []
        current = cast[kept.current.id].name if kept and kept.current else None

        def draw(screen: Screen) -> None:
            if kept is None:
                screen.line(_NO_ORDER)
                return
            screen.line((msg("Round {number}", number=kept.round), "bold"))
            screen.columns(
                (f"{place}.", (name, "bold"), msg("<- now"))
                if name == current
                else (f"{place}.", name, "")
                for place, name in enumerate(names, 1)
            )

        return Reply({"order": names, "turn": current, "round": kept and kept.round}, draw)


class Odds(TerminalCommand):
    base = RollOdds
    about = msg("Give exact odds: for a roll, a grid, a wanted chance, or a character.")
    examples = (
        "--dr 8 --training expert",
        "Wren --using climbing --chance 60",
        "Wren --attribute agility",
        "--grid --compare forced_swap=false",
    )
    without = ("edge",)

    character: Annotated[
        Character | None, Input(msg("Read from this sheet"), placeholder="NAME")
    ] = None
    dr: int | None = None
    training: Annotated[str | None, Input(msg("With no character"))] = None
    bonus: OneOff | None = None
    attribute: Attribute | None = None
    using: Using | None = None
    advantage: Advantage = False
    disadvantage: Disadvantage = False
    chance: Chance = None
    grid: Grid = False
    rules: Rules = ()
    compare: Compare = ()
    csv: Csv = False

    def run(self, session: Session) -> Reply:
        edge, bonus = Edge.of(self.advantage, self.disadvantage), check_bonus(self.bonus or 0)
        training = Training.read(self.training or Training.UNTRAINED)
        misplaced = self.training if self.character else (self.attribute or self.using)
        if misplaced:
            raise Usage(msg("--attribute and --using need a character, and --training needs none."))
        title: Words = ""
        if self.character:
            member, played = session.view().find(self.character), session.state_of(COGS)
            attempt = choose(played, member, self.attribute, self.using, Attempt(one_off=bonus))
            training, bonus = attempt.training, attempt.bonus
            title = msg("{name}'s chance of success, at {bonus:+}", name=member.name, bonus=bonus)
        questions = self.grid + (self.dr is not None) + (self.chance is not None)
        if questions > 1 or not (questions or self.character):
            raise Usage(msg("Give one of --dr N, --chance 60 and --grid, or only a character."))
        dr, wanted = self.dr, None if self.chance is None else read_chance(self.chance)
        if wanted is not None:
            rules = session.empty_table(COGS, self.rules).rules
            dr = chances.dr_for(wanted, bonus, training, edge, rules)

        def ask(state: State) -> Answer:
            if dr is None:
                drs = chances.telling_drs(bonus) if self.grid else chances.USUAL_DRS
                grids = explorer.by_training(bonus, drs, state.rules, _HEADINGS, _BACKWARDS)
                return grid_answer(list(grids), title)
            keys = {"dr": dr, "training": training, "bonus": bonus, "warning": None}
            return odds_answer(odds_of(dr, bonus, training, edge, state), keys, wanted, by="dr")

        return compared(session, COGS, self.rules, ask, self.compare, self.csv)


class Proficiency(TerminalCommand):
    base = characters.SetProficiency

    def run(self, session: Session) -> Reply:
        if {"expert", "remove"} <= self.given.keys():
            raise Usage(msg("Give --expert or --remove, not both."))
        return super().run(session)


class Lists(TerminalCommand):
    base = characters.SetLists
    about = msg("Show or set the attributes and proficiencies that new characters are offered.")

    attributes: _List = None
    proficiencies: _List = None

    def fields(self, session: Session) -> dict[str, Any]:
        return {name: _items(text) for name, text in self.given.items()}

    def run(self, session: Session) -> Reply:
        if self.given:
            return super().run(session)
        kept = session.state_of(COGS).lists
        rows = [
            (msg("Attributes"), listed(kept.attributes) or msg("none")),
            (msg("Proficiencies"), listed(kept.proficiencies) or msg("none")),
        ]
        data = {"attributes": kept.attributes, "proficiencies": kept.proficiencies}
        return Reply(data, lambda screen: screen.columns(rows, indent=0))


def sheet(view: View, member: Member) -> Iterator[Section]:
    for section in view.sheet(member):
        if section.key == "proficiencies":
            known = view.campaign.state_of(COGS).sheets[member.id].proficiencies
            section = replace(section, rows=[Row(each.name, _PAIRS[each.expert]) for each in known])
        yield section


def interview(view: View, ask: Ask) -> dict[str, Any] | None:
    if not (name := ask(msg("A name"), str)):
        return None
    return {
        "name": name,
        "attributes": ask(msg("Attributes, such as agility 2, wits -1"), read_attributes),
        "proficiencies": ask(msg("Proficiencies, such as climbing, locks"), _items),
    }


def things_to_try(view: View, member: Member) -> list[tuple[str, Words]]:
    state, roll = view.campaign.state_of(COGS), f"roll {quote(member.name)} --dr 7"
    attributes, known = state.attributes(member.id), state.sheets[member.id].proficiencies
    terms = [("--attribute", each.name) for each in attributes[:1]]
    terms += [("--using", each.name) for each in known[:1]]
    return [
        (roll, msg("an easy roll")),
        *((f"{roll} {flag} {quote(name)}", msg("with {name}", name=name)) for flag, name in terms),
        ("odds --grid", msg("the exact chances")),
    ]


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]
