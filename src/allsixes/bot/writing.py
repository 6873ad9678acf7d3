"""Slash commands that take several lines. An option holds one, so with no text they open a modal.

A modal's id is too short for the text that its editor found, so open modals are kept in memory.
"""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from secrets import randbelow
from typing import Any

from allsixes.bot.caller import Caller, said
from allsixes.bot.markdown import length, parts
from allsixes.bot.payloads import MAX_TYPED
from allsixes.bot.replies import Block, Box, Press, Question, Reply
from allsixes.bot.slash import Slash, derived
from allsixes.campaign.cast_commands import Describe
from allsixes.campaign.decision import require_right
from allsixes.campaign.story import shelf
from allsixes.campaign.story.page_commands import WritePage
from allsixes.campaign.story.posts import Mend, Post, post_in
from allsixes.campaign.talk import Narrate
from allsixes.errors import Forbidden, Illegal, NotFound, OverLimit
from allsixes.games.command import Command
from allsixes.messages import Words, msg
from allsixes.names import MAX_NAME, MAX_PROSE, MAX_TEXT
from allsixes.service.markdown import printable

FORM = "form"
"""Stands for the command in a modal's id."""

_MOST_OPEN = 500
_LOOK_BACK = 1_000
_TELLING = msg("Markdown works, and so do dice such as [[1d6]]")
_NOTES = msg("The GM's notes")
_KINDS: dict[str, Words] = dict(shelf.KINDS.items())


@dataclass(frozen=True)
class _Form:
    send: Callable[..., Reply]
    """It is given the caller, and the boxes that were changed."""
    boxes: Mapping[str, Box]
    editing: bool


_open: OrderedDict[tuple[str, Press], _Form] = OrderedDict()
"""By user and modal. One that is cancelled is never heard of, so the oldest make way."""


def submitted(caller: Caller, press: Press | None, answers: list[str]) -> Reply:
    caller.unsent = [block for text in answers if text.strip() for block in _given_back(text)]
    form = press and _open.get((caller.user, press))
    if not (press and form and press.campaign == caller.campaign):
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


def _ask(
    caller: Caller, title: Words, send: Callable[..., Reply], /, editing: bool = False, **boxes: Box
) -> Reply:
    """A text that its box can't hold is left out of the form, and so stays as it is."""
    boxes = {name: box for name, box in boxes.items() if _fits(box.text)}
    press = Press(caller.table.id, FORM, randbelow(10**10), 0)
    _open[caller.user, press] = _Form(send, boxes, editing)
    if len(_open) > _MOST_OPEN:
        _open.popitem(last=False)
    return Reply(question=Question(press, title, list(boxes.values())))


def _sender(command: type[Command], /, **known: Any) -> Callable[..., Reply]:
    def send(caller: Caller, /, **typed: Any) -> Reply:
        fields = known | typed
        # These two can hold what the table mustn't see, even when all that they change is public.
        secret = command is WritePage or fields.keys() & {"secret", "gm_notes"}
        return (caller.send_privately if secret else caller.send)(command.kind, **fields)

    return send


def _fits(text: str) -> bool:
    return length(text) <= MAX_TYPED


def _lines(label: Words, text: str = "", hint: Words = "", *, required: bool = False) -> Box:
    return Box(label, MAX_PROSE, required, text, several_lines=True, hint=hint)


def post_form(caller: Caller, character: int | str | None = None) -> Reply:
    view = caller.view
    plays = not view.seat.gm and any(view.plays(each.id) for each in view.campaign.cast.active)
    voice = caller.only_character() if plays and character is None else None
    if character is not None:
        voice = view.context.own(view.find(character).id)
    title = msg("Post as {name}", name=voice.name) if voice else msg("Post")
    box = _lines(msg("What they say and do"), hint=_TELLING, required=True)
    return _ask(caller, title, _sender(Post, character=voice and voice.id), text=box)


def _narrate(caller: Caller) -> Reply:
    box = replace(_lines(msg("What happens"), required=True), longest=MAX_TEXT)
    return _ask(caller, msg("Narrate"), _sender(Narrate), text=box)


def _mend(caller: Caller, entry: int | None = None) -> Reply:
    view = caller.view
    after, before = (0, None) if entry is None else (entry - 1, entry + 1)
    found = caller.table.log(view, _LOOK_BACK, after=after, before=before, commands=[Post.kind])
    own = [each for each in found if each.seat == view.seat.id and not each.undone]
    if not (own and (post := post_in(own[-1]))):
        raise NotFound(msg("You have no such post to mend."))
    text = (own[-1].mended or post).text
    if not _fits(text):
        raise OverLimit(
            msg(
                "That post is longer than the {most:,} characters that Discord's form holds. "
                "Mend it in the browser: /link opens your seat there.",
                most=MAX_TYPED,
            )
        )
    box = _lines(msg("Your post"), text, msg("Leave its dice as they are"), required=True)
    send = _sender(Mend, entry=own[-1].number)
    return _ask(
        caller, msg("Mend post {entry}", entry=own[-1].number), send, editing=True, text=box
    )


def _page(caller: Caller, /, **fields: Any) -> Reply:
    view, asked = caller.view, WritePage.read(fields)
    require_right(asked, view.seat)
    was = {"title": asked.title or "", "text": "", "gm_notes": asked.gm_notes or ""}
    heading, kind = msg("A new page"), asked.page_kind
    if asked.page is not None:
        page = shelf.editable(view.campaign, view.context, asked.page)
        notes = view.campaign.story.prep(page).gm_notes
        was = {"title": page.title, "text": page.text, "gm_notes": notes}
        heading, kind = msg("Edit {title}", title=page.title), page.kind
        fields = {"page": page.id, "was": was}
    elif kind == "scene" and not view.seat.gm:
        raise Forbidden(msg("Only the GM can write a scene."))
    hint = msg("One result to a line") if kind == "table" else msg("Markdown works")
    boxes = {
        "title": Box(msg("Title"), MAX_NAME, True, was["title"]),
        "text": _lines(msg("Text"), was["text"], hint),
    }
    if not _fits(was["text"]):
        too_long = msg("Its text is too long for this form. To change that, use the browser")
        boxes["add"] = _lines(msg("Text to put at its end"), hint=too_long)
    if view.seat.gm:
        boxes["gm_notes"] = _lines(_NOTES, was["gm_notes"], msg("Players never see these"))
    send = _sender(WritePage, **fields)
    return _ask(caller, heading, send, editing=asked.page is not None, **boxes)


def _describe(caller: Caller, character: int | str) -> Reply:
    view = caller.view
    member, story = view.context.own(view.find(character).id), view.campaign.story
    boxes = {
        "details": replace(_lines(msg("Details"), member.details), longest=MAX_TEXT),
        "secret": _lines(
            msg("Secret"),
            story.secrets.get(member.id, ""),
            msg("Only their player and the GM read it"),
        ),
    }
    if view.seat.gm:
        notes = story.gm_notes.get(member.id, "")
        boxes["gm_notes"] = _lines(_NOTES, notes, msg("Players never see these"))
    send = _sender(Describe, character=member.id)
    return _ask(caller, msg("Describe {name}", name=member.name), send, editing=True, **boxes)


def _with_form(
    command: type[Command], form: Callable[..., Reply], written: Callable[[set[str]], object]
) -> Slash:
    """`written` says whether these options are enough, without the form."""

    def run(caller: Caller, /, **fields: Any) -> Reply:
        caller.require_right(command)
        return (_sender(command) if written(set(fields)) else form)(caller, **fields)

    text = command.parameters().get("text")
    if text is None:
        return derived(command, run=run)
    hint = msg("{about}. Leave out for several lines", about=text.input.help)
    optional = replace(text, required=False, input=replace(text.input, help=hint))
    return derived(command, optional, run=run)


def _has_text(options: set[str]) -> bool:
    return "text" in options


def _changes_a_page(options: set[str]) -> bool:
    return len(options) > 1 if "page" in options else bool(options & {"text", "add"})


COMMANDS = (
    _with_form(Post, post_form, _has_text),
    _with_form(Narrate, _narrate, _has_text),
    _with_form(Mend, _mend, _has_text),
    replace(_with_form(WritePage, _page, _changes_a_page), labels=_KINDS),
    _with_form(Describe, _describe, lambda options: len(options) > 1),
)
