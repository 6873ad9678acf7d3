"""Direct messages, for what is whispered or shown to some seats only. No channel waits for them."""

import asyncio
import logging
from collections import defaultdict
from types import SimpleNamespace
from typing import Any

import discord

from allsixes.bot import payloads, posts
from allsixes.bot.markdown import escaped
from allsixes.bot.replies import Reply
from allsixes.campaign.cast_commands import Describe
from allsixes.campaign.story.show import Show
from allsixes.campaign.talk import Whisper
from allsixes.errors import Error
from allsixes.messages import msg, speaking
from allsixes.service.channels import Channel, Channels
from allsixes.service.translations import language_of

CARRIED = (Whisper.kind, Show.kind, Describe.kind)
"""The commands whose private entries are news to someone."""

_GIVE_UP = 60.0

_log = logging.getLogger("allsixes")


class Courier:
    """Each message is tried once. The log keeps it for /whispers, whatever becomes of that."""

    def __init__(self, client: discord.Client, channels: Channels) -> None:
        self.missed: set[tuple[str, str]] = set()
        """The channel and user of each who is yet to hear that a message didn't reach them."""
        self._client = client
        self._channels = channels
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: set[asyncio.Task[None]] = set()
        # By campaign, so that two channels, or one that is stuck, send nothing twice.
        self._reached: dict[str, int] = {}
        self._places: dict[str, discord.DMChannel] = {}

    def wake(self, channel: Channel) -> None:
        """Sends all that is newer than what the channel has been shown."""
        self._tasks.add(task := asyncio.create_task(self._deliver(channel)))
        task.add_done_callback(self._tasks.discard)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _deliver(self, channel: Channel) -> None:
        async with self._locks[channel.campaign]:
            try:
                letters = await asyncio.to_thread(self._collect, channel)
            except Error as error:
                _log.warning("Direct messages can't be sent just now. %s", error)
                return
            await asyncio.gather(*(self._send(channel, *each) for each in letters.items()))

    def _collect(self, channel: Channel) -> dict[str, list[Reply]]:
        """Each user's messages, in order."""
        table = self._channels.library.table(channel.campaign)
        after, whole = max(channel.posted, self._reached.get(table.id, 0)), table.view()
        news = table.log(whole, whole.number, after=after, commands=CARRIED)
        private = [each for each in news if each.private and not each.undone]
        link = f"<#{channel.id}>"
        source = msg("From {campaign}, in {channel}", campaign=escaped(table.name), channel=link)
        letters: defaultdict[str, list[Reply]] = defaultdict(list)
        for account in self._channels.accounts(table.id) if private else ():
            if account.seat not in whole.campaign.seats:
                continue
            view = table.view(account.seat)
            for entry in (each.seen_by(view.seat) for each in private):
                if entry.private and entry.seat != account.seat:
                    with speaking(language_of(account.language)):
                        reply = Reply(posts.in_full(table, view, entry), notice=f"-# {source}")
                    letters[account.id] += payloads.split(reply)
        self._reached[table.id] = whole.number
        return letters

    async def _send(self, channel: Channel, user: str, replies: list[Reply]) -> None:
        try:
            if user not in self._places:
                # discord.py passes the id on as it is, and Discord's schema wants a string.
                recipient: Any = SimpleNamespace(id=user)
                self._places[user] = await self._client.create_dm(recipient)
            for reply in replies:
                async with asyncio.timeout(_GIVE_UP):
                    await self._places[user].send(**payloads.message(reply))
        except Exception as error:
            _log.info("A direct message wasn't delivered: %r", error)
            self.missed.add((channel.id, user))
