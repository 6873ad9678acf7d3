"""Commands that take several lines. An option holds one, so without text they open a form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from allsixes.bot.caller import Caller
from allsixes.bot.forms import ask, fits
from allsixes.bot.payloads import MAX_TYPED
from allsixes.bot.replies import Box, Reply
from allsixes.bot.slash import Slash, derived
from allsixes.campaign.cast_commands import Describe
from allsixes.campaign.decision import require_right
from allsixes.campaign.story import shelf
from allsixes.campaign.story.page_commands import WritePage
from allsixes.campaign.story.posts import Mend, Post, post_in
from allsixes.campaign.talk import Narrate
from allsixes.errors import Forbidden, NotFound, OverLimit
from allsixes.games.command import Command
from allsixes.messages import Words, msg
from allsixes.names import MAX_NAME, MAX_PROSE, MAX_TEXT

_LOOK_BACK = 1_000
_TELLING = msg("Markdown works, and so do dice such as [[1d6]]")
_NOTES = msg("The GM's notes")
_KINDS: dict[str, Words] = dict(shelf.KINDS.items())


def _sender(command: type[Command], /, **known: Any) -> Callable[..., Reply]:
    def send(caller: Caller, /, **typed: Any) -> Reply:
        fields = known | typed
        # These two can hold what the table mustn't see, even when all that they change is public.
        secret = command is WritePage or fields.keys() & {"secret", "gm_notes"}
        return (caller.send_privately if secret else caller.send)(command.kind, **fields)

    return send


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
    return ask(caller, title, _sender(Post, character=voice and voice.id), text=box)


def _narrate(caller: Caller) -> Reply:
    box = replace(_lines(msg("What happens"), required=True), longest=MAX_TEXT)
    return ask(caller, msg("Narrate"), _sender(Narrate), text=box)


def _mend(caller: Caller, entry: int | None = None) -> Reply:
    view = caller.view
    after, before = (0, None) if entry is None else (entry - 1, entry + 1)
    found = caller.table.log(view, _LOOK_BACK, after=after, before=before, commands=[Post.kind])
    own = [each for each in found if each.seat == view.seat.id and not each.undone]
    if not (own and (post := post_in(own[-1]))):
        raise NotFound(msg("You have no such post to mend."))
    text = (own[-1].mended or post).text
    if not fits(text):
        raise OverLimit(
            msg(
                "That post is longer than the {most:,} characters that Discord's form holds. "
                "Mend it in the browser: /link opens your seat there.",
                most=MAX_TYPED,
            )
        )
    box = _lines(msg("Your post"), text, msg("Leave its dice as they are"), required=True)
    send = _sender(Mend, entry=own[-1].number)
    return ask(caller, msg("Mend post {entry}", entry=own[-1].number), send, editing=True, text=box)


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
    if not fits(was["text"]):
        too_long = msg("Its text is too long for this form. To change that, use the browser")
        boxes["add"] = _lines(msg("Text to put at its end"), hint=too_long)
    if view.seat.gm:
        boxes["gm_notes"] = _lines(_NOTES, was["gm_notes"], msg("Players never see these"))
    send = _sender(WritePage, **fields)
    return ask(caller, heading, send, editing=asked.page is not None, **boxes)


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
    return ask(caller, msg("Describe {name}", name=member.name), send, editing=True, **boxes)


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
