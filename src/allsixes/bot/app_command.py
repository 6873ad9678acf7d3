"""A slash command and its options as discord.py's objects, within Discord's limits."""

import asyncio
from collections.abc import Mapping
from inspect import Parameter as Argument
from inspect import Signature
from typing import Any

import aiohttp
import discord
from discord import app_commands

from allsixes.bot.caller import Caller
from allsixes.bot.locales import translatable
from allsixes.bot.markdown import MAX_LABEL, clipped
from allsixes.bot.option_values import offered, read_all
from allsixes.bot.payloads import MAX_OPTIONS
from allsixes.bot.replies import Reply
from allsixes.bot.responses import Interaction, answer, suggest
from allsixes.bot.slash import Slash, Upload
from allsixes.errors import NotFound
from allsixes.games.inputs import Parameter, Role
from allsixes.messages import Words, msg
from allsixes.names import MAX_TEXT

_LONGEST_OPTION = 6_000
_DOWNLOAD_WAIT = 60


def app_command(slash: Slash) -> app_commands.Command[Any, ..., None]:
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
