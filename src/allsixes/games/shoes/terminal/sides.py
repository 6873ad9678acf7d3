"""Typing one side of a roll: a number of dice, or a character and a trait."""

from typing import Annotated

from allsixes.cli.session import Session
from allsixes.cli.words import Usage
from allsixes.games.inputs import Input, Role, anyone
from allsixes.messages import either, msg

_MOST_SUGGESTED = 8

OrCharacter = Annotated[str | None, Input(choices=anyone, role=Role.CHARACTER)]
VsAnyone = Annotated[OrCharacter, Input(placeholder="N|NAME[:TRAIT]")]


def which_trait(session: Session, name: str) -> Usage:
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
