"""Modals in which someone writes or edits text.

A modal's id is too short for the text that its editor found, so open modals are kept in memory.
"""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from secrets import randbelow

from allsixes.bot.caller import Caller, said
from allsixes.bot.markdown import length, parts
from allsixes.bot.payloads import MAX_TYPED
from allsixes.bot.replies import Block, Box, Press, Question, Reply
from allsixes.errors import Illegal
from allsixes.messages import Words, msg
from allsixes.service.markdown import printable

FORM = "form"
"""Stands for the command in a modal's id."""

_MOST_OPEN = 500


@dataclass(frozen=True)
class _Form:
    send: Callable[..., Reply]
    """It is given the caller, and the boxes that were changed."""
    boxes: Mapping[str, Box]
    editing: bool


_open: OrderedDict[tuple[str, Press], _Form] = OrderedDict()
"""By user and modal. One that is cancelled is never heard of, so the oldest make way."""


def submitted(caller: Caller, press: Press, answers: list[str]) -> Reply:
    caller.unsent = [block for text in answers if text.strip() for block in _given_back(text)]
    form = _open.get((caller.user, press))
    if not (form and press.campaign == caller.campaign):
        raise Illegal(msg("That form has expired, so nothing was saved. Use the command again."))
    typed = zip(form.boxes.items(), answers, strict=True)
    changed = {name: text for (name, box), text in typed if text.strip() != box.text}
    if form.editing and not changed:
        return said(msg("Nothing was changed."))
    return form.send(caller, **changed)


def _given_back(text: str) -> list[Block]:
    """As code, to be copied just as it was typed."""
    footer = str(msg("What you wrote, to copy"))
    fenced = printable(text).replace("``", "`\u200b`\u200b")
    return [Block(f"```\n{each}\n```", footer=footer) for each in parts(fenced, MAX_TYPED)]


def ask(
    caller: Caller, title: Words, send: Callable[..., Reply], /, editing: bool = False, **boxes: Box
) -> Reply:
    """A text that its box can't hold is left out of the form, and so stays as it is."""
    boxes = {name: box for name, box in boxes.items() if fits(box.text)}
    press = Press(caller.table.id, FORM, randbelow(10**10), 0)
    _open[caller.user, press] = _Form(send, boxes, editing)
    if len(_open) > _MOST_OPEN:
        _open.popitem(last=False)
    return Reply(question=Question(press, title, list(boxes.values())))


def fits(text: str) -> bool:
    return length(text) <= MAX_TYPED
