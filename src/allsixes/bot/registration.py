"""Which slash commands the bot has, and which games."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from allsixes.bot import campaign_commands, reading, story_commands, table_commands, writing
from allsixes.bot.app_command import app_command
from allsixes.bot.client import Bot
from allsixes.bot.locales import MOST_CHARACTERS, Group, size, translatable
from allsixes.bot.markdown import MAX_LABEL, clipped
from allsixes.bot.payloads import MAX_OPTIONS
from allsixes.bot.slash import OPTION_TYPES, Slash, derived, odds_of, part_of
from allsixes.campaign.registry import SHARED
from allsixes.games import catalog
from allsixes.games.command import Command
from allsixes.games.game import Game
from allsixes.messages import Words

_log = logging.getLogger("allsixes")


def register(bot: Bot) -> None:
    """Discord takes all the commands or none, so a game that it would refuse is left out."""
    modules = (table_commands, campaign_commands, story_commands, reading, writing)
    ours = _with(SHARED.values(), [slash for each in modules for slash in each.COMMANDS])
    for slash in ours:
        if " " not in slash.name:
            bot.tree.add_command(app_command(slash))
        bot.commands[slash.kind] = slash.name
    grouped = [slash for slash in ours if " " in slash.name]
    group = _group(campaign_commands.GROUP, campaign_commands.ABOUT, grouped)
    bot.tree.add_command(group)
    playable = [name for name, game in catalog.games().items() if _add_game(bot, game)]
    offers = [each for each in catalog.choices() if each[0].name in playable]
    group.add_command(app_command(campaign_commands.start(offers[:MAX_OPTIONS])))


def _add_game(bot: Bot, game: Game[Any]) -> bool:
    own = part_of(game).commands
    for irregular in (own, ()) if own else ((),):
        try:
            odds = [odds_of(game, game.odds)] if game.odds else []
            slashes = {each.name: each for each in (*odds, *_with(game.commands, irregular))}
            group = _group(game.name, game.title, slashes.values())
            if (total := size(group.to_dict(bot.tree))) > MOST_CHARACTERS or not slashes:
                raise ValueError(f"it has {len(slashes)} commands, of {total} characters")
            bot.tree.add_command(group)
        except Exception as error:
            if irregular:
                _log.warning("The game %s is played without its discord.py: %r", game.name, error)
            else:
                _log.warning("The game %s is left out of Discord: %r", game.name, error)
        else:
            bot.commands |= {slash.kind: name for name, slash in slashes.items()}
            return True
    return False


def _with(commands: Iterable[type[Command]], irregular: Sequence[Slash]) -> list[Slash]:
    slashes = {each.kind: derived(each) for each in commands if each.in_discord}
    slashes |= {each.kind: each for each in irregular}
    for kind, slash in list(slashes.items()):
        if any(each.type not in OPTION_TYPES for each in slash.parameters):
            _log.warning("%s is left out of Discord, which has no option for its fields.", kind)
            del slashes[kind]
    return list(slashes.values())


def _group(name: str, about: Words, slashes: Iterable[Slash]) -> Group:
    group = Group(name=name, description=translatable(about, clipped(about, MAX_LABEL) or name))
    for slash in slashes:
        group.add_command(app_command(slash))
    return group
