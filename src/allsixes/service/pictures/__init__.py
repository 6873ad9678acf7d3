"""Pictures: taking one in, and giving one out to those who may see it."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Any

from allsixes.campaign.entry import Entry
from allsixes.campaign.story.picture import SetPicture, pictures_in
from allsixes.campaign.view import View
from allsixes.errors import Invalid, NotFound, OverLimit
from allsixes.messages import msg
from allsixes.service.table import Table
from allsixes.store import pictures
from allsixes.store.pictures import Picture

__all__ = [
    "MAX_MB",
    "MEDIA_TYPE",
    "TOO_LARGE",
    "Picture",
    "add_picture",
    "picture_for",
    "require_size",
]

MAX_MB = 30
MAX_MEGAPIXELS = 52
"""A phone's 50-megapixel mode fits."""
MEDIA_TYPE = "image/webp"
TOO_LARGE = msg("A picture can be at most {most} MB.", most=MAX_MB)

_PORTRAIT_SIDE = 640
_PATIENCE = 30
_CONVERTER = Path(__file__).with_name("converter.py")
_ONE_AT_A_TIME = Lock()


class BadPicture(Invalid):
    code = "bad_picture"


def add_picture(
    table: Table, view: View, data: bytes, fields: Mapping[str, Any], request: str | None = None
) -> tuple[Entry, View]:
    """As this view's seat. `fields` name a `page` or a `character`."""
    require_size(len(data))
    asked = SetPicture.read(fields)
    if asked.remove:
        raise Invalid(msg("Either send a picture or remove one."), fields=["remove"])
    asked.change(view.campaign, view.context)
    with table.reading() as log:
        pictures.require_room(log.connection, table.id, 1)
    picture = _converted(data, _PORTRAIT_SIDE if asked.page is None else pictures.LONGEST_SIDE)
    command = SetPicture.read({**fields, "picture": picture.digest})
    return table.send(command, view.seat.id, request=request, pictures=[picture])


def picture_for(table: Table, view: View, digest: str) -> Picture:
    """To a seat that may not see it, a picture is one that isn't there."""
    if digest in pictures_in(view.campaign):
        with table.reading() as log:
            if found := pictures.read(log.connection, table.id, digest):
                return found
    raise NotFound(msg("This campaign has no such picture."))


def require_size(size: int) -> None:
    if size > MAX_MB * 1024**2:
        raise OverLimit(TOO_LARGE)


def _converted(data: bytes, side: int) -> Picture:
    """In a process of its own, whose memory is capped and whose crash takes no table with it."""
    if not data:
        raise BadPicture(msg("That file is empty."))
    line = [sys.executable, "-P", str(_CONVERTER), str(side), str(MAX_MEGAPIXELS * 10**6)]
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(line, input=data, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        raise BadPicture(msg("That picture takes too long to read. Save a smaller copy.")) from None
    if done.returncode == 0:
        return Picture(done.stdout)
    match done.stdout.decode(errors="replace").split():
        case ["pixels", *_]:
            raise OverLimit(
                msg("A picture can have at most {most} megapixels.", most=MAX_MEGAPIXELS)
            )
        case ["unknown"]:
            raise BadPicture(msg("That isn't a picture. Use a JPEG, PNG, HEIC, WebP, AVIF or GIF."))
        case ["memory"]:
            raise OverLimit(msg("That picture needs too much memory. Save a smaller copy."))
    raise BadPicture(msg("That picture is cut off or damaged."))
