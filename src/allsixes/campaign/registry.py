"""Every command, by the name that programs use and the log keeps."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from allsixes.campaign import (
    cast_commands,
    counters,
    free_rolls,
    npc_commands,
    reveal,
    seat_commands,
    settings,
    talk,
    undo,
)
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.story import draws, nudge, page_commands, pause, picture, posts, show
from allsixes.errors import NotFound
from allsixes.games import catalog
from allsixes.games.command import Command, commands_in
from allsixes.games.game import Game
from allsixes.matching import suggest
from allsixes.messages import joined, msg, quoted

_MODULES = (
    talk,
    posts,
    nudge,
    page_commands,
    show,
    draws,
    picture,
    pause,
    free_rolls,
    counters,
    cast_commands,
    npc_commands,
    seat_commands,
    settings,
    undo,
    reveal,
)
SHARED: Mapping[str, type[CampaignCommand]] = {
    command.kind: command for command in commands_in(*_MODULES)
}
"""Those of any campaign, whatever its game."""


@cache
def commands_of(game: Game[Any]) -> Mapping[str, type[Command]]:
    """Those that can be sent to a campaign of this game."""
    shared = {kind: command for kind, command in SHARED.items() if command.suits(game)}
    return {**shared, **{command.kind: command for command in game.commands}}


def all_commands() -> Mapping[str, type[Command]]:
    """This loads every game."""
    each_games = (commands_of(game).items() for game in catalog.games().values())
    return {**SHARED, **{kind: command for its in each_games for kind, command in its}}


def find_command(kind: str) -> type[Command] | None:
    game = None if kind in SHARED else catalog.installed(kind.partition(".")[0])
    return (commands_of(game) if game else SHARED).get(kind)


def read_command(kind: str, fields: Mapping[str, Any]) -> Command:
    if command := find_command(kind):
        return command.read(fields)
    unknown = msg("There is no command {name}.", name=quoted(kind))
    raise NotFound(joined([unknown, suggest(kind, list(all_commands()))]))
