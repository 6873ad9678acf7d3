"""Answering every interaction within its three seconds, and what happens when that fails.

No `await` is ever inside `speaking`. So a task can't inherit someone's language, and the host's log
stays English.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import aiohttp
import discord
from discord import app_commands

from allsixes.bot import payloads, permissions
from allsixes.bot.caller import Caller, said
from allsixes.bot.locales import language_for
from allsixes.bot.markdown import clipped, escaped
from allsixes.bot.relay import Post, Relay
from allsixes.bot.replies import Block, Reply
from allsixes.bot.suggestions import Suggestion
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Error, StorageError
from allsixes.messages import Words, joined, listed, msg, quoted, speaking
from allsixes.service.channels import Channels


class Responder(discord.Client):
    """What an answer needs of the bot."""

    channels: Channels
    commands: dict[str, str]
    table_url: Callable[[], str | None]
    relay: Relay


Interaction = discord.Interaction[Responder]

PATIENCE = 1.5
"""Seconds of work after which an answer is deferred. The rest of the three are for the network."""

_GIVE_UP = 5.0
"""The channel's later posts wait behind an answer, so it can't hang for long."""
_UPLOAD_WAIT = 60.0
"""Nothing waits behind a private follow-up, which may carry a picture."""
_ALREADY_ANSWERED = 40060
_UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

_log = logging.getLogger("allsixes")


async def answer(
    interaction: Interaction,
    work: Callable[[Caller], Reply],
    options: Mapping[str, str] | None = None,
) -> None:
    """`work` runs in a thread, since the database may keep it waiting.

    `options` is what a refusal calls each field.
    """
    await _Answer(interaction).give(partial(_attempt, work, options or {}))


async def suggest(
    interaction: Interaction, work: Callable[[Caller], list[Suggestion]]
) -> list[app_commands.Choice[str]]:
    """Autocomplete can't be deferred, so when the database is slow it offers nothing."""
    caller = _caller(interaction)

    def find() -> list[Suggestion]:
        with speaking(caller.language):
            return work(caller)

    try:
        async with asyncio.timeout(PATIENCE):
            found = await asyncio.to_thread(find)
    except (Error, TimeoutError):
        return []
    return [
        app_commands.Choice(name=label, value=value)
        for value, label in found[: payloads.MAX_OPTIONS]
    ]


class _Answer:
    """Once the work has begun it may be stored, so no failure here asks for it to be repeated."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._relay = interaction.client.relay
        self._caller = _caller(interaction)
        self._channel = self._caller.channel_id
        self._notice: Words = ""
        """Why the bot can't post here, if it can't."""
        self._paused = False
        """A pause is posted under nobody's command, so every notice tells of it alike."""

    async def give(self, work: Callable[[Caller], Reply]) -> None:
        task = asyncio.create_task(self._prepare(work))
        public = False
        try:
            with self._relay.answering(self._channel):
                await asyncio.wait([task], timeout=PATIENCE)
                # A picture's upload could outlast the three seconds.
                in_time = task.done() and not task.result()[0].pictured
                if in_time:
                    public = await self._respond(*task.result())
            if not in_time:
                await self._defer(task)
            reply, _ = await task
            # Only a command with no secret in it: Discord may show a message's command to all.
            if self._notice and reply.entry and not public:
                await self._relay.post_through(self._channel, reply.entry, self._follow_up)
            if not reply.question:
                await self._mention_missed()
        except (*_UNDELIVERED, Error) as error:
            _log.warning("An answer didn't reach Discord. Whatever it did is saved. %r", error)
            if _already_answered(error):
                return
        reply, _ = await task
        if reply.public and not public:
            await self._post(reply.public)

    async def _mention_missed(self) -> None:
        missed, who = self._relay.courier.missed, (self._channel, self._caller.user)
        if who in missed:
            missed.remove(who)
            words = msg("A direct message couldn't reach you. /whispers has what was sent to you.")
            if getattr(self._interaction.command, "name", "") != "whispers":
                await self._follow_up(_told(self._caller, words), public=False)

    async def _prepare(self, work: Callable[[Caller], Reply]) -> tuple[Reply, Post | None]:
        reply, post = await asyncio.to_thread(work, self._caller), None
        with suppress(Error):
            if reply.entry:
                post = await self._relay.next_post(self._channel, reply.entry)
            if obstacle := self._obstacle():
                bound = await asyncio.to_thread(self._caller.channels.find, self._channel)
                if bound:
                    self._notice = joined([obstacle, msg("Other news waits for the next roll.")])
                    self._paused = await asyncio.to_thread(self._is_paused, bound.campaign)
        return reply, post

    def _is_paused(self, campaign: str) -> bool:
        return self._caller.channels.library.table(campaign).view(ONLOOKER.id).campaign.story.paused

    def _with_notice(self, reply: Reply) -> Reply:
        if not self._notice:
            return reply
        with speaking(reply.language):
            notice, paused = escaped(self._notice, 400), escaped(msg("The table is paused."))
        return replace(reply, notice=f"-# {notice}" + f"\n**{paused}**" * self._paused)

    def _obstacle(self) -> Words:
        if missing := permissions.missing(self._interaction):
            return msg("To post here by itself, the bot needs: {needs}.", needs=listed(missing))
        why = clipped(self._relay.refusal(self._channel), 200)
        return why and msg("Discord refused the bot's last post here: {why}.", why=why)

    async def _respond(self, reply: Reply, post: Post | None) -> bool:
        """Whether the channel saw it."""
        response, public = self._interaction.response, reply.public is not None

        async def send(reply: Reply, *, public: bool = True) -> None:
            message = payloads.message(self._with_notice(reply))
            await _insisting(lambda: response.send_message(ephemeral=not public, **message))

        if question := reply.question:
            await _insisting(lambda: response.send_modal(payloads.modal(question, reply.language)))
        elif post and await self._relay.post_as_answer(post, send):
            return True
        else:
            first, *rest = payloads.split(reply.public or reply)
            await send(first, public=public)
            for each in rest:
                await self._follow_up(each, public=public)
        return public

    async def _defer(self, task: Awaitable[tuple[Reply, Post | None]]) -> None:
        """It may turn out to be a secret, so it is private. The channel is told afterwards."""
        with suppress(*_UNDELIVERED):
            await _insisting(
                lambda: self._interaction.response.defer(ephemeral=True, thinking=True)
            )
        reply, _ = await task
        reply = (
            _told(self._caller, msg("That was slow. Try it again.")) if reply.question else reply
        )
        await self._follow_up(self._with_notice(reply), public=False)

    async def _follow_up(self, reply: Reply, *, public: bool = True) -> None:
        for each in payloads.split(reply):
            message = payloads.message(each)
            async with asyncio.timeout(_GIVE_UP if public else _UPLOAD_WAIT):
                await self._interaction.followup.send(ephemeral=not public, **message)

    async def _post(self, reply: Reply) -> None:
        """For public news that is in no log, which the relay therefore won't bring."""
        place = self._interaction.client.get_partial_messageable(int(self._channel))
        with speaking(reply.language):
            whose = escaped(msg("For {name}:", name=self._caller.name), 200)
        try:
            await place.send(**payloads.message(replace(reply, notice=whose)))
        except _UNDELIVERED as error:
            _log.warning("Channel %s can't be posted to: %r", self._channel, error)


async def _insisting(respond: Callable[[], Awaitable[object]]) -> None:
    """Discord takes one response only, so after a dropped connection it is safe to send again."""
    async with asyncio.timeout(_GIVE_UP):
        with suppress(aiohttp.ClientError):
            await respond()
            return
        try:
            await respond()
        except discord.HTTPException as error:
            if not _already_answered(error):
                raise


def _already_answered(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED


def _attempt(work: Callable[[Caller], Reply], options: Mapping[str, str], caller: Caller) -> Reply:
    try:
        with speaking(caller.language):
            fields = {name: str(quoted(option)) for name, option in options.items()}
        with speaking(caller.language, fields):
            reply = _done_or_refused(work, caller)
    except StorageError as error:
        # The whole message names paths, which are the host's business.
        _log.error("%s", error)
        why: Words = msg("The database can't be used just now, so nothing was changed. Try again.")
    except Exception:
        _log.exception("A command failed.")
        why = msg("Something went wrong in the bot. Its host can see what.")
    else:
        # The work may be stored by now, so this failure mustn't become its answer.
        with suppress(Error):
            caller.note_language()
        return reply
    return _told(caller, why, caller.unsent)


def _done_or_refused(work: Callable[[Caller], Reply], caller: Caller) -> Reply:
    try:
        return work(caller)
    except StorageError:
        raise
    except Error as error:
        return Reply([*said(str(error)).blocks, *caller.unsent])


def _told(caller: Caller, words: Words, more: Sequence[Block] = ()) -> Reply:
    with speaking(caller.language):
        return Reply([*said(words).blocks, *more])


def _caller(interaction: Interaction) -> Caller:
    user = interaction.user
    return Caller(
        interaction.client.channels,
        interaction.client.commands,
        interaction.client.table_url,
        str(interaction.channel_id),
        str(user.id),
        user.display_name,
        str(interaction.id),
        language_for(interaction.locale),
        interaction.permissions.manage_channels,
    )
