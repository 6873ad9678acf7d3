"""Starting the bot, and saying what to do when it can't start."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord

from allsixes.bot.client import Bot, NeverReady
from allsixes.bot.registration import register
from allsixes.errors import Error
from allsixes.messages import Words, msg
from allsixes.service.channels import Channels
from allsixes.service.library import Library

_WRONG_TOKEN = msg(
    "Discord refused the token. In the Developer Portal, open your application's Bot page, "
    "press Reset Token, and put the new one in DISCORD_TOKEN."
)
_AUTHENTICATION_FAILED = 4004
_LOGIN_WAIT = 60
_LONGEST_WAIT = 300
"""Discord resets the token of a bot that logs in 1,000 times in a day."""

_log = logging.getLogger("allsixes")


class CannotConnect(Error):
    code = "cannot_connect"


def run(
    library: Library,
    token: str,
    table_url: Callable[[], str | None],
    connected: Callable[[str], None],
) -> None:
    """Until Ctrl-C. `connected` is given the link that adds the bot to a server."""
    # The bot never speaks, so it needn't warn that it can't.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

    async def serve() -> None:
        library.note_the_code()
        async with Bot(Channels(library), table_url, connected) as bot:
            register(bot)
            async with asyncio.timeout(_LOGIN_WAIT):
                await bot.login(token)
            await _connect(bot)

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    except discord.LoginFailure:
        raise CannotConnect(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = msg("Discord closed the connection with code {code}.", code=error.code)
        refused = error.code == _AUTHENTICATION_FAILED
        raise CannotConnect(_WRONG_TOKEN if refused else closed) from None
    except Exception as error:
        # discord.py trusts what it is sent, so a Wi-Fi's sign-in page can raise anything.
        raise CannotConnect(_unreachable(error)) from None


async def _connect(bot: Bot) -> None:
    """Tries until there is a session. From then on, discord.py reconnects by itself."""
    wait = 1
    while True:
        try:
            return await bot.connect()
        except NeverReady as lost:
            cause = lost.__cause__
            # It is raised only for the close codes that mustn't be retried.
            if isinstance(cause, discord.ConnectionClosed):
                raise cause from None
            _log.warning("%s Trying again in %d s.", _unreachable(cause), wait)
        await asyncio.sleep(wait)
        wait = min(wait * 2, _LONGEST_WAIT)


def _unreachable(error: BaseException | None) -> Words:
    match error:
        case discord.HTTPException() if error.code:
            return msg(
                "Discord can't be reached: it answered {status}, {text}.",
                status=error.status,
                text=error.text.rstrip("."),
            )
        case discord.HTTPException() | aiohttp.ClientResponseError():
            return msg("Discord can't be reached: it answered {status}.", status=error.status)
        case TimeoutError():
            return msg("Discord can't be reached: it didn't answer in time.")
        case aiohttp.ClientError() | OSError():
            return msg("Discord can't be reached: {error}.", error=str(error).rstrip("."))
        case discord.gateway.ReconnectWebSocket():
            return msg("Discord can't be reached: it closed the connection.")
    return msg(
        "Discord can't be reached: its answer made no sense ({error}). Is a proxy in the way?",
        error=type(error).__name__,
    )
