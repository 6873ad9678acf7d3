"""What the bot needs in order to post unasked. Answering an interaction needs none of it."""

from typing import Any

import discord

from allsixes.messages import Words, msg

WANTED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
"""It can do without the last, and leaves pictures out."""


def missing(interaction: discord.Interaction[Any]) -> list[Words]:
    """By their names in Discord's settings. A direct message has no such settings."""
    has = interaction.app_permissions
    if interaction.guild_id is None or has.administrator:
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    held = {
        msg("View Channel"): has.view_channel,
        msg("Send Messages"): in_thread or has.send_messages,
        msg("Send Messages in Threads"): not in_thread or has.send_messages_in_threads,
        msg("Embed Links"): has.embed_links,
    }
    return [name for name, granted in held.items() if not granted]
