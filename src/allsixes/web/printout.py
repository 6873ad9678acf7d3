"""A sheet for paper: one page, filled in or blank."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from allsixes.campaign.decision import context_for
from allsixes.campaign.settings import start
from allsixes.campaign.state import GM, Campaign, Knowledge
from allsixes.dice import SystemDice
from allsixes.errors import Error
from allsixes.games.cast import Member
from allsixes.games.catalog import find_game
from allsixes.games.sections import Row, Section
from allsixes.web.assets import print_styles
from allsixes.web.pages import render
from allsixes.web.print_room import room_beside

_STAND_IN = "Blank"  # untranslated: it is never shown


def blank_campaign(game: str, rules: Mapping[str, object]) -> Campaign:
    started = replace(start(_STAND_IN, find_game(game), rules), name="")
    return Knowledge.before_play(find_game(game)).after(1, [started]).players


def printable(
    campaign: Campaign, member: Member | None, *, alone: bool = False, table: str | None = None
) -> str:
    """`alone` puts the styles in the page, for a file that no server stands behind.

    `table` is the address that a served page leads back to.
    """
    game = campaign.game
    return render(
        "print.html",
        campaign=campaign,
        game=game,
        play=campaign.play,
        table=table,
        member=member,
        room=room_beside(member.details if member else ""),
        sections=lambda: game.sheet(campaign.play, member.id) if member else _blank(campaign),
        counters=campaign.counters_of(member.id) if member else [],
        styles=Markup(print_styles(game.name)) if alone else None,
    )


def _blank(campaign: Campaign) -> Sequence[Section]:
    """A new character's sections, without their values. Only a character has any."""
    game = campaign.game
    if game.create is None:
        return ()
    needed = (each for each in game.create.parameters().values() if each.required)
    fields = {
        each.name: next(iter(each.options), _STAND_IN) if each.type is str else each.minimum or 0
        for each in needed
    }
    empty = blank_campaign(game.name, campaign.rules)
    try:
        made = game.create.read(fields).decide(empty.play, context_for(empty, GM, 2, SystemDice()))
        after = Knowledge(1, empty, empty).after(2, list(made)).gm
    except Error:
        return ()
    return [
        Section(each.key, each.title, [Row(r.name) for r in each.rows if r.name != _STAND_IN])
        for member in after.cast
        for each in game.sheet(after.play, member.id)
    ]
