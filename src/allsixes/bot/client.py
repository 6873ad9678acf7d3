"""The connection to Discord, and where each interaction goes."""

import asyncio
import logging
import sys
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from allsixes.bot import forms, locales, permissions
from allsixes.bot.caller import said
from allsixes.bot.presses import pressed
from allsixes.bot.relay import Relay
from allsixes.bot.replies import Press
from allsixes.bot.responses import Interaction, Responder, answer
from allsixes.messages import msg
from allsixes.service.channels import Channels

_log = logging.getLogger("allsixes")


class NeverReady(Exception):
    """The gateway was lost before the bot's first session began. Its cause says how."""


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            # It ran, so it may be stored. The relay will tell the channel.
            _log.error("A command's answer failed.", exc_info=error)
            return
        # An option that can't be read, or a command that this version no longer has.
        _log.warning("%s", error)
        if interaction.type is not discord.InteractionType.autocomplete:
            words = msg("That command couldn't be read. Try it again.")
            await answer(interaction, lambda _: said(words))


class Bot(Responder):
    def __init__(
        self,
        channels: Channels,
        table_url: Callable[[], str | None],
        connected: Callable[[str], None],
    ) -> None:
        # None of this is privileged: slash commands need no sight of messages or members.
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.channels = channels
        self.table_url = table_url
        self.commands: dict[str, str] = {}
        """The name of each kind of command in the tree."""
        self.tree = _Tree(
            self, allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True)
        )
        self.relay = Relay(self, channels)
        self._connected = connected
        self._relaying: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.tree.set_translator(locales.Translator())
        await self.tree.sync()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # discord.py sends this from its `except`, and would go on to resume a session that never
        # was: it crashes, or reconnects with no pause.
        if event == "disconnect" and self._relaying is None and not self.is_closed():
            raise NeverReady from sys.exception()
        super().dispatch(event, *args, **kwargs)

    async def on_ready(self) -> None:
        if self._relaying is None:
            self._relaying = asyncio.create_task(self.relay.run())
            self._connected(
                discord.utils.oauth_url(self.application_id or 0, permissions=permissions.WANTED)
            )

    async def close(self) -> None:
        if self._relaying:
            self._relaying.cancel()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (
            discord.InteractionType.component,
            discord.InteractionType.modal_submit,
        ):
            data: Any = interaction.data
            press, answers = Press.read(data["custom_id"]), data.get("values") or _typed(data)
            if press and press.command == forms.FORM:
                await answer(interaction, lambda caller: forms.submitted(caller, press, answers))
            else:
                await answer(interaction, lambda caller: pressed(caller, press, answers))


def _typed(part: Any) -> list[str]:
    """What was typed in a modal, whether its box sits in a label or in a row."""
    inner = [*part.get("components", ()), *([part["component"]] if "component" in part else ())]
    return [part["value"]] if "value" in part else [text for each in inner for text in _typed(each)]
