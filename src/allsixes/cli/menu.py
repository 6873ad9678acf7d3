"""Every command: ours, in the sections of `help`, and each game's."""

from collections.abc import Iterable, Mapping
from functools import cache

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.registry import SHARED
from allsixes.cli.commands import campaigns, files, free_dice, gm_tools, overview, starters, upkeep
from allsixes.cli.game_part import overrides
from allsixes.cli.odds_tables import odds_command
from allsixes.cli.terminal_command import TerminalCommand, declared_in, derived
from allsixes.games import catalog
from allsixes.messages import Words, msg

Path = tuple[str, ...]
"""A command's word, after its game's name if it has a game."""
Commands = Mapping[str, type[TerminalCommand]]

CAMPAIGNS, _RUNNING = msg("Campaigns"), msg("Run the game")
_SECTIONS = {
    msg("Start"): starters,
    CAMPAIGNS: campaigns,
    msg("Dice"): free_dice,
    msg("Look"): overview,
    _RUNNING: gm_tools,
    msg("Keep and share"): files,
    msg("Hosting"): upkeep,
}


@cache
def sections() -> dict[Words, Commands]:
    found: dict[Words, Commands] = {
        title: _by_word(declared_in(module)) for title, module in _SECTIONS.items()
    }
    elsewhere = {word for title in found if title is not _RUNNING for word in found[title]}
    rest = (derived(command) for kind, command in SHARED.items() if kind not in elsewhere)
    return {**found, _RUNNING: {**_by_word(rest), **found[_RUNNING]}}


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
