"""Every slash command as discord.py's objects, within Discord's limits."""

import asyncio
import logging
from collections.abc import Iterable, Mapping, Sequence
from inspect import Parameter as Argument
from inspect import Signature
from typing import Any

import aiohttp
import discord
from discord import app_commands

from allsixes.bot import campaign_commands, reading, story_commands, table_commands, writing
from allsixes.bot.caller import Caller
from allsixes.bot.client import Bot
from allsixes.bot.locales import MOST_CHARACTERS, Group, size, translatable
from allsixes.bot.markdown import MAX_LABEL, clipped
from allsixes.bot.option_values import offered, read_all
from allsixes.bot.payloads import MAX_OPTIONS
from allsixes.bot.replies import Reply
from allsixes.bot.responses import answer, suggest
from allsixes.bot.slash import OPTION_TYPES, Slash, Upload, derived, odds_of, part_of
from allsixes.campaign.registry import SHARED
from allsixes.errors import NotFound
from allsixes.games import catalog
from allsixes.games.command import Command
from allsixes.games.game import Game
from allsixes.games.inputs import Parameter, Role
from allsixes.messages import Words, msg
from allsixes.names import MAX_TEXT

Interaction = discord.Interaction[Bot]

_LONGEST_OPTION = 6_000
_DOWNLOAD_WAIT = 60

_log = logging.getLogger("allsixes")


def register(bot: Bot) -> None:
    """Discord takes all the commands or none, so a game that it would refuse is left out."""
    modules = (table_commands, campaign_commands, story_commands, reading, writing)
    ours = _with(SHARED.values(), [slash for each in modules for slash in each.COMMANDS])
    for slash in ours:
        if " " not in slash.name:
            bot.tree.add_command(_command(slash))
        bot.commands[slash.kind] = slash.name
    grouped = [slash for slash in ours if " " in slash.name]
    group = _group(campaign_commands.GROUP, campaign_commands.ABOUT, grouped)
    bot.tree.add_command(group)
    playable = [name for name, game in catalog.games().items() if _add_game(bot, game)]
    offers = [each for each in catalog.choices() if each[0].name in playable]
    group.add_command(_command(campaign_commands.start(offers[:MAX_OPTIONS])))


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
        group.add_command(_command(slash))
    return group


def _command(slash: Slash) -> app_commands.Command[Any, ..., None]:
    parameters = sorted(slash.parameters, key=_place)
    names = {each.name: each.input.option or each.name for each in parameters}
    if not len(names) == len(set(names.values())) <= MAX_OPTIONS:
        raise ValueError(f"{slash.name} has too many options, or two with one name")

    async def callback(_interaction: Interaction, /, **given: Any) -> None:
        given |= {k: _upload(v) for k, v in given.items() if isinstance(v, discord.Attachment)}

        def work(caller: Caller) -> Reply:
            return slash.run(caller, **read_all(caller, slash.request, parameters, given))

        await answer(_interaction, work, names)

    # discord.py reads a command's options from its callback's signature.
    arguments = [Argument("_interaction", Argument.POSITIONAL_ONLY), *map(_argument, parameters)]
    callback.__signature__ = Signature(arguments)  # type: ignore[attr-defined]
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=slash.name.rpartition(" ")[2],
        description=translatable(slash.about),
        callback=callback,
    )
    app_commands.rename(**names)(command)
    app_commands.describe(**{each.name: _description(each) for each in parameters})(command)
    for each in parameters:
        if _fixed(each):
            app_commands.choices(**{each.name: _choices(each, slash.labels)})(command)
        elif _suggested(each):
            command.autocomplete(each.name)(_autocomplete(slash, each, names))
    return command


def _upload(attachment: discord.Attachment) -> Upload:
    """It is downloaded only if a command, in its thread, asks for that."""
    loop = asyncio.get_running_loop()

    def download() -> bytes:
        fetching = asyncio.wait_for(attachment.read(), _DOWNLOAD_WAIT)
        try:
            return asyncio.run_coroutine_threadsafe(fetching, loop).result()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise NotFound(msg("Discord didn't hand over that file. Attach it again.")) from None

    return Upload(attachment.size, download)


def _required(parameter: Parameter) -> bool:
    return parameter.required and parameter.input.role is not Role.ACTOR


def _place(parameter: Parameter) -> tuple[bool, ...]:
    """What is filled in most often comes first."""
    given, optional = parameter.input, not _required(parameter)
    seldom, flag = given.role in (Role.FACES, Role.PENDING), parameter.type is bool
    return optional, parameter.for_gm, seldom, flag, given.role is Role.ACTOR, not given.positional


def _argument(parameter: Parameter) -> Argument:
    """Numbers get no range, so that the rules refuse a wrong one in their own words."""
    kind: Any = str if parameter.many else parameter.type
    if kind is Upload:
        kind = discord.Attachment
    elif kind is str and not _fixed(parameter):
        longest = MAX_TEXT if parameter.many else parameter.input.longest or MAX_TEXT
        longest = max(longest, MAX_LABEL) if _suggested(parameter) else longest
        kind = app_commands.Range[str, None, min(longest, _LONGEST_OPTION)]
    default = Argument.empty if _required(parameter) else None
    return Argument(parameter.name, Argument.KEYWORD_ONLY, default=default, annotation=kind)


def _description(parameter: Parameter) -> app_commands.locale_str:
    words = parameter.input.help or parameter.name
    if parameter.many:
        words = msg("{about}. Put commas between several", about=words)
    if parameter.input.role is Role.ACTOR:
        words = msg("{about}. Yours, if you have only one", about=words)
    return translatable(msg("GM: {about}", about=words) if parameter.for_gm else words)


def _fixed(parameter: Parameter) -> bool:
    return 0 < len(parameter.options) <= MAX_OPTIONS and not parameter.many


def _suggested(parameter: Parameter) -> bool:
    typed = parameter.many or parameter.type is str
    return typed and bool(parameter.input.choices or parameter.options)


def _choices(parameter: Parameter, labels: Mapping[str, Words]) -> list[app_commands.Choice[Any]]:
    """A number's options go by their places."""
    return [
        app_commands.Choice(
            name=translatable(labels.get(name, name), name),
            value=place if parameter.type is int else name,
        )
        for place, name in enumerate(clipped(each, MAX_LABEL) for each in parameter.options)
    ]


def _autocomplete(slash: Slash, parameter: Parameter, names: dict[str, str]) -> Any:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        given = {key: getattr(interaction.namespace, name) for key, name in names.items()}
        return await suggest(
            interaction, lambda caller: offered(caller, slash.request, parameter, given, typed)
        )

    return complete
