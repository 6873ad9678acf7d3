"""Roll for Shoes in the terminal, where it differs from what its commands declare."""

from typing import Annotated, Any, ClassVar

from allsixes.campaign.entry import live_events
from allsixes.campaign.view import View
from allsixes.cli.field_types import Rules
from allsixes.cli.paper_rolls import roll_on_paper
from allsixes.cli.session import Ask, Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import Usage, number, quote
from allsixes.dice import Dice
from allsixes.games.cast import Member
from allsixes.games.event import Event
from allsixes.games.inputs import Input, rows_of
from allsixes.games.shoes import calls, characters, corrections, held_rolls, roll_commands
from allsixes.games.shoes.game import SHOES
from allsixes.games.shoes.ledger import ledger
from allsixes.games.shoes.roll_commands import PaperRoll
from allsixes.games.shoes.state import State
from allsixes.games.shoes.terminal.odds import Evening, Odds
from allsixes.games.shoes.terminal.sides import VsAnyone, which_trait
from allsixes.messages import Words, msg
from allsixes.names import clean_name

__all__ = ["Evening", "Odds"]  # The terminal looks for a game's commands in this module.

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

    vs: Annotated[
        VsAnyone, Input(msg("The GM's dice, or a character. With no trait, it waits"))
    ] = None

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
            raise which_trait(session, self.character)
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
