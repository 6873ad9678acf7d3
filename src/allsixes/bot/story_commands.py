"""The story's slash commands that must be answered with more care than a derived one is."""

from typing import Any

from allsixes.bot import posts
from allsixes.bot.caller import Caller, said
from allsixes.bot.replies import Reply
from allsixes.bot.slash import Upload, derived, option
from allsixes.campaign.story.draws import Draw
from allsixes.campaign.story.pause import Pause
from allsixes.campaign.story.picture import SetPicture
from allsixes.errors import Invalid
from allsixes.messages import msg
from allsixes.service import pictures


def _draw(caller: Caller, page: str, **fields: Any) -> Reply:
    """A public answer would give away the title of a table that hasn't been shown."""
    shown = caller.view.campaign.story.is_public(caller.view.find_page(page))
    return (caller.send if shown else caller.send_privately)(Draw.kind, page=page, **fields)


def _pause(caller: Caller) -> Reply:
    caller.send_anonymously(Pause())
    return said(msg("The table is paused. Nobody is told that it was you."))


def _picture(caller: Caller, file: Upload | None = None, **fields: Any) -> Reply:
    """The answer is private, since the file as it was sent may say where it was taken."""
    if bool(file) == bool(fields.get("remove")):
        raise Invalid(msg("Either attach a file, or set remove."))
    if not fields.keys() & {"page", "character"}:
        fields["character"] = caller.only_character().id
    if file is None:
        return caller.send_privately(SetPicture.kind, **fields)
    pictures.require_size(file.size)
    table = caller.table
    view = table.view(caller.seated().seat)
    # A refusal needs no download.
    SetPicture.read(fields).change(view.campaign, view.context)
    entry, view = pictures.add_picture(table, view, file.download(), fields, caller.request)
    return posts.told(table, view, [entry])


_FILE = option(
    "file", msg("A picture of at most {most} MB", most=pictures.MAX_MB), Upload, positional=True
)

COMMANDS = (
    derived(Draw, run=_draw),
    derived(Pause, run=_pause),
    derived(SetPicture, _FILE, run=_picture),
)
