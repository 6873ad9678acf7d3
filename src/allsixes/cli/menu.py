"""Every command: ours, in the sections of `help`, and each game's."""

from collections.abc import Iterable, Mapping
from functools import cache

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.registry import SHARED
from allsixes.cli.commands import (
    campaigns,
    files,
    free_dice,
    gm_tools,
    overview,
    starters,
    story,
    upkeep,
)
from allsixes.cli.game_odds import odds_command
from allsixes.cli.game_part import overrides
from allsixes.cli.terminal_command import TerminalCommand, declared_in, derived
from allsixes.games import catalog
from allsixes.messages import Words, msg

Path = tuple[str, ...]
"""A command's word, after its game's name if it has a game."""
Commands = Mapping[str, type[TerminalCommand]]

CAMPAIGNS, _RUNNING, _STORY = msg("Campaigns"), msg("Run the game"), msg("Tell the story")
_TELLING = ("allsixes.campaign.story.", "allsixes.campaign.talk")
_SECTIONS = {
    msg("Start"): starters,
    CAMPAIGNS: campaigns,
    msg("Dice"): free_dice,
    msg("Look"): overview,
    _STORY: story,
    _RUNNING: gm_tools,
    msg("Keep and share"): files,
    msg("Hosting"): upkeep,
}


@cache
def sections() -> dict[Words, Commands]:
    found = {title: _by_word(declared_in(module)) for title, module in _SECTIONS.items()}
    homes = {word: title for title in found for word in found[title]}
    shared: dict[Words, dict[str, type[TerminalCommand]]] = {_STORY: {}, _RUNNING: {}}
    for word, each in _by_word(map(derived, SHARED.values())).items():
        home = _STORY if each.base.__module__.startswith(_TELLING) else _RUNNING
        if homes.get(word, home) is home:
            shared[home][word] = each
    return {title: {**shared.get(title, {}), **own} for title, own in found.items()}


@cache
def ours() -> Commands:
    return {word: each for section in sections().values() for word, each in section.items()}


@cache
def of_game(name: str | None) -> Commands:
    """A game that isn't there has none."""
    if name is None or (game := catalog.installed(name)) is None:
        return {}
    return _by_word([*map(derived, game.commands), odds_command(game), *overrides(name)])


def suits(command: type[TerminalCommand], game: str | None) -> bool:
    """False for one of ours that needs a part which this game lacks."""
    if not issubclass(command.base, CampaignCommand) or game is None:
        return True
    installed = catalog.installed(game)
    return installed is None or command.base.suits(installed)


def find(path: Path) -> type[TerminalCommand] | None:
    return (of_game(path[0]) if path[1:] else ours()).get(path[-1]) if path else None


def commands() -> dict[Path, type[TerminalCommand]]:
    """This loads every game."""
    found: dict[Path, type[TerminalCommand]] = {(word,): each for word, each in ours().items()}
    for game in catalog.games():
        found |= {(game, word): each for word, each in of_game(game).items()}
    return found


def _by_word(listed: Iterable[type[TerminalCommand] | None]) -> Commands:
    return {each.word(): each for each in listed if each}
