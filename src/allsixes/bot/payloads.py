"""Replies as discord.py's objects."""

from dataclasses import replace
from io import BytesIO
from types import SimpleNamespace
from typing import Any

import discord

from allsixes.bot.markdown import MAX_LABEL, clipped, escaped, length, parts
from allsixes.bot.replies import Block, Box, Question, Reply
from allsixes.games.card import Tone
from allsixes.languages import Language
from allsixes.messages import Words, msg, speaking

MAX_OPTIONS = 25
MAX_TYPED = 4_000
"""What a modal's box holds."""
_MOST_PINGS = 50
_MOST_CONTENT = 2_000
_MOST_HEADING = 45
_MOST_EMBEDS, _MOST_EMBEDDED = 10, 6_000
_COLOURS = {
    Tone.PLAIN: 0x94856A,
    Tone.GOOD: 0x2F9E63,
    Tone.BAD: 0xC4402F,
    Tone.MIXED: 0xB58500,
    Tone.WAITING: 0xF2C14E,
}


class _File(discord.File):
    def to_dict(self, index: int) -> dict[str, Any]:
        """Discord's schema wants the id as a string."""
        return {**super().to_dict(index), "id": str(index)}


def split(reply: Reply) -> list[Reply]:
    """One for each message that it takes. The notice is on the first, and buttons on the last."""
    groups: list[list[Block]] = [[]]
    for block in reply.blocks:
        size = sum(length(each.text + each.footer) for each in (*groups[-1], block))
        if len(groups[-1]) == _MOST_EMBEDS or size > _MOST_EMBEDDED:
            groups.append([])
        groups[-1].append(block)
    replies = [Reply(group, language=reply.language) for group in groups[:-1]]
    replies.append(replace(reply, blocks=groups[-1], notice=""))
    return [replace(replies[0], notice=reply.notice), *replies[1:]]


def message(reply: Reply) -> dict[str, Any]:
    """The arguments of any of discord.py's ways to send."""
    embeds = [
        discord.Embed(description=block.text, colour=_COLOURS[block.tone]).set_footer(
            text=block.footer or None
        )
        for block in reply.blocks
    ]
    files = []
    for place, block in enumerate(reply.blocks):
        if block.picture:
            files.append(_File(BytesIO(block.picture), name := f"picture{place}.webp"))
            embeds[place].set_image(url=f"attachment://{name}")
    pings = reply.pings[:_MOST_PINGS]
    allowed = discord.AllowedMentions.none()
    # discord.py passes each id on as it is, and Discord's schema wants them as strings.
    users: list[Any] = [SimpleNamespace(id=user) for user in pings]
    allowed.users = users or False
    mentions = " ".join(f"<@{user}>" for user in pings)
    with speaking(reply.language):
        move = str(msg("Your move, {players}", players=mentions)) if pings else None
        lines = (reply.notice, move, reply.menu and escaped(reply.menu.prompt, 200))
        content = next(parts("\n".join(line for line in lines if line), _MOST_CONTENT))
        arguments = {"content": content, "view": _view(reply), "files": files}
    return {
        "embeds": embeds,
        "allowed_mentions": allowed,
        **{k: v for k, v in arguments.items() if v},
    }


def modal(question: Question, spoken: Language) -> discord.ui.Modal:
    with speaking(spoken):
        title = clipped(question.title, _MOST_HEADING)
        form = discord.ui.Modal(title=title, custom_id=str(question.press))
        for place, box in enumerate(question.boxes):
            form.add_item(_labelled(place, box))
    form.stop()
    return form


def _labelled(place: int, box: Box) -> discord.ui.Label[Any]:
    """A label that had to be cut is said again where the hint would be, which has more room."""
    label, whole = clipped(box.label, _MOST_HEADING), clipped(box.label, MAX_LABEL)
    hint = clipped(box.hint, MAX_LABEL) or (whole if whole != label else None)
    return discord.ui.Label(text=label, description=hint, component=_input(place, box))


def _input(place: int, box: Box) -> discord.ui.TextInput[Any]:
    return discord.ui.TextInput(
        custom_id=str(place),
        style=discord.TextStyle.paragraph if box.several_lines else discord.TextStyle.short,
        default=box.text or None,
        max_length=min(max(box.longest, length(box.text)), MAX_TYPED),
        required=box.required,
    )


def _label(words: Words) -> str:
    """A long one loses its middle, since what the button does may come after a name."""
    text = clipped(words, 1_000)
    return text if length(text) <= 80 else clipped(text, 52) + text[-14:]


def _view(reply: Reply) -> discord.ui.View | None:
    view = discord.ui.View(timeout=None)
    for button in reply.buttons:
        style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
        view.add_item(
            discord.ui.Button(label=_label(button.label), style=style, custom_id=str(button.press))
        )
    if menu := reply.menu:
        options = [
            discord.SelectOption(label=clipped(label, MAX_LABEL), value=value)
            for value, label in menu.options[:MAX_OPTIONS]
        ]
        most = len(options) if menu.several else 1
        view.add_item(
            discord.ui.Select(custom_id=str(menu.press), options=options, max_values=most)
        )
    # A stopped view isn't remembered. Presses are read from their ids, before a restart and after.
    view.stop()
    return view if view.children else None
