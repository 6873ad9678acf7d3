"""Showing each channel its campaign's public entries, in order, however long it has been away.

How far each channel has got is stored, so an outage or a lost permission only delays a roll.
"""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

import discord

from allsixes.bot import payloads, posts
from allsixes.bot.courier import Courier
from allsixes.bot.markdown import escaped
from allsixes.bot.replies import Block, Reply
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import StorageError
from allsixes.messages import msg, speaking
from allsixes.service.channels import Channel, Channels
from allsixes.service.translations import language_of

POLL = 0.25
_FIRST_WAIT = 2.0
_LONGEST_WAIT = 60.0
_POST_UNDER_WAY = 0.5
_PAGE = 30
_UNKNOWN_CHANNEL = 10003

Send = Callable[[Reply], Awaitable[object]]

_log = logging.getLogger("allsixes")


@dataclass(frozen=True)
class Post:
    channel: Channel
    reply: Reply
    first: int
    through: int
    anonymous: bool = False
    """Some of it mustn't appear under anyone's command, whose sender Discord names."""


class Relay:
    def __init__(self, client: discord.Client, channels: Channels) -> None:
        self._client = client
        self._channels = channels
        self.courier = Courier(client, channels)
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._answering: Counter[str] = Counter()
        self._wakers: dict[str, asyncio.Event] = {}
        self._refusals: dict[str, str] = {}
        # Ahead of the database when that fails just after a post, which mustn't be posted again.
        self._shown: dict[tuple[str, str], int] = {}

    async def run(self) -> None:
        try:
            while True:
                self._channels.library.release_idle()
                for channel in await self._behind():
                    # Each has a task of its own, so that one's trouble stops no other.
                    if channel not in self._tasks and not self._answering[channel]:
                        self._tasks[channel] = asyncio.create_task(self._catch_up(channel))
                await asyncio.sleep(POLL)
        finally:
            for task in list(self._tasks.values()):
                task.cancel()
            self.courier.stop()

    async def _behind(self) -> list[str]:
        """Waits out a database outage, and then wakes the channels that it made back off."""
        failed = False
        while True:
            try:
                behind = await asyncio.to_thread(self._channels.behind)
            except StorageError as error:
                if not failed:
                    _log.warning("Channels will catch up when the database is back. %s", error)
                failed = True
                await asyncio.sleep(POLL)
            else:
                for waker in self._wakers.values() if failed else ():
                    waker.set()
                return behind

    @contextmanager
    def answering(self, channel: str) -> Iterator[None]:
        """Holds back a little, so that a command's result can be its own answer."""
        self._answering[channel] += 1
        try:
            yield
        finally:
            self._answering[channel] -= 1
            # Someone is there, so it is worth trying again at once.
            if waker := self._wakers.get(channel):
                waker.set()

    def refusal(self, channel: str) -> str:
        """Discord's words, while the channel is behind because the bot may not post there."""
        return self._refusals.get(channel, "")

    async def next_post(self, channel: str, entry: int) -> Post | None:
        """What the channel is to be shown next, if that ends with this entry and can answer it."""
        try:
            async with asyncio.timeout(_POST_UNDER_WAY), self._locks[channel]:
                pass
        except TimeoutError:
            return None
        post = await asyncio.to_thread(self._next, channel, entry)
        if post is None or post.anonymous or post.reply.pictured:
            return None
        return post if post.through == entry and post.reply.blocks else None

    async def post_as_answer(self, post: Post, answer: Send) -> bool:
        """False if the relay, or another answer, has got there first."""
        channel = post.channel
        if self._locks[channel.id].locked() or post.first <= self._reached(channel):
            return False
        async with self._locks[channel.id]:
            await self._show(post, answer)
        return True

    async def post_through(self, channel: str, entry: int, send: Send) -> None:
        """Catches up as far as this entry by another way, where the bot may not post."""
        while await self._post_one(channel, entry, send):
            pass

    async def _catch_up(self, channel: str) -> None:
        wait = _FIRST_WAIT
        waker = self._wakers[channel] = asyncio.Event()
        try:
            while True:
                try:
                    if not await self._post_one(channel):
                        return None
                    wait = _FIRST_WAIT
                    self._refusals.pop(channel, None)
                except Exception as error:
                    if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL:
                        _log.warning("Channel %s is gone. Its campaign is kept.", channel)
                        return await asyncio.to_thread(self._channels.unbind, channel)
                    _log.warning("Channel %s can't be posted to yet: %r", channel, error)
                    if isinstance(error, discord.Forbidden):
                        self._refusals[channel] = error.text
                    waker.clear()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(waker.wait(), wait)
                    wait = min(wait * 2, _LONGEST_WAIT)
                    while self._answering[channel]:
                        await asyncio.sleep(POLL)
        finally:
            del self._tasks[channel], self._wakers[channel]
            self._refusals.pop(channel, None)

    async def _post_one(
        self, channel: str, until: int | None = None, send: Send | None = None
    ) -> bool:
        async with self._locks[channel]:
            post = await asyncio.to_thread(self._next, channel, until)
            if post:
                await self._show(post, send or partial(self._send, post))
            return post is not None

    async def _show(self, post: Post, send: Send) -> None:
        self.courier.wake(post.channel)
        try:
            if post.reply.blocks:
                await _with_or_without_pictures(post.reply, send)
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            # A message that Discord's filters will never take mustn't block the rest.
            words = msg(
                "Discord refused to show the log up to entry {entry}. It is saved.",
                entry=post.through,
            )
            with speaking(post.reply.language):
                instead = Block(escaped(words))
            await send(replace(post.reply, blocks=[instead], buttons=[]))
        self._shown[post.channel.id, post.channel.campaign] = post.through
        await asyncio.to_thread(self._channels.mark_posted, post.channel, post.through)

    def _reached(self, channel: Channel) -> int:
        return max(channel.posted, self._shown.get((channel.id, channel.campaign), 0))

    async def _send(self, post: Post, reply: Reply) -> None:
        place = self._client.get_partial_messageable(int(post.channel.id))
        # Discord drops a repeat of a recent nonce, which covers a crash just after sending.
        nonce = sha256(
            f"{post.channel.id} {post.channel.campaign} {post.first} {post.through}".encode()
        ).hexdigest()[:24]
        await place.send(nonce=nonce, **payloads.message(reply))

    def _next(self, channel_id: str, until: int | None = None) -> Post | None:
        channel = self._channels.find(channel_id)
        if channel is None:
            return None
        table = self._channels.library.table(channel.campaign)
        view = table.view(ONLOOKER.id)
        reached = self._reached(channel)
        end = min(until or view.number, reached + _PAGE)
        if end <= reached:
            # What was posted but never recorded is an empty post, so that it is recorded now.
            return Post(channel, Reply(), reached, reached) if reached > channel.posted else None
        entries = table.log(view, _PAGE, after=reached, before=end + 1)
        with speaking(language_of(view.campaign.language)):
            shown = posts.fitting(view, entries)
            signed = [each for each in shown if each.seat != ONLOOKER.id]
            # With `until`, it goes out under someone's command.
            told = signed if until else shown
            accounts = self._channels.accounts(table.id) if told else []
            reply = posts.told(table, view, told, accounts) if told else Reply()
        through = end if len(shown) == len(entries) else shown[-1].number
        return Post(channel, reply, reached + 1, through, anonymous=len(signed) < len(shown))


async def _with_or_without_pictures(reply: Reply, send: Send) -> None:
    """The bot may lack Attach Files, and a server may filter pictures or limit their size."""
    try:
        await send(reply)
    except discord.HTTPException as error:
        if not (reply.pictured and error.status in (400, 403, 413)):
            raise
        words = msg("The bot may not attach pictures here. To see this one, use /read.")
        blocks = [replace(block, picture=b"") for block in reply.blocks]
        with speaking(reply.language):
            notice = f"-# {escaped(words)}"
        await send(replace(reply, blocks=blocks, notice=notice))
