"""Events to and from the JSON in which they are stored."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from allsixes.campaign.events import EVENTS, Undone
from allsixes.errors import Damaged, TooNew
from allsixes.games import catalog
from allsixes.games.event import Event
from allsixes.games.game import Game
from allsixes.messages import msg, quoted

_MOST_FAULTS = 1_000


def encode(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [_encode(event) for event in events]


def decode(stored: object) -> tuple[Event, ...]:
    """A refusal's sentence follows one that names the entry."""
    if not isinstance(stored, list):
        raise Damaged(msg("Its events aren't a list."))
    return tuple(_decode(each) for each in stored)


def _encode(event: Event) -> dict[str, Any]:
    kind: type = type(event)
    fields = _adapter(kind).dump_python(event, mode="json")
    if isinstance(event, Undone) and event.retracted:
        fields["retracted"] = _encode(event.retracted)
    return {"type": event.stored_as, "version": event.version, **fields}


def _decode(stored: object) -> Event:
    match stored:
        case {"type": str(name), "version": int(version), **fields}:
            game = catalog.installed(name.partition(".")[0]) if "." in name else None
            kind = _stored_as(game).get(name)
            if kind is None or version > kind.version:
                raise TooNew(
                    msg(
                        "It holds an event, {event} {version}, that this version lacks.",
                        event=quoted(name),
                        version=version,
                    )
                )
            if kind is Undone and fields.get("retracted") is not None:
                fields["retracted"] = _decode(fields["retracted"])
            return _validated(kind, name, fields)
    raise Damaged(msg("One of its events has no type or version."))


def _validated(kind: type, name: str, fields: object) -> Event:
    try:
        return _adapter(kind).validate_python(fields)
    except ValidationError as error:
        # Only all of the faults can be listed, and a million of them take seconds.
        if error.error_count() <= _MOST_FAULTS and (path := error.errors()[0]["loc"]):
            where = ".".join(map(str, path))
            raise Damaged(
                msg("Its {event} event has a bad {field}.", event=quoted(name), field=where)
            ) from None
        raise Damaged(msg("Its {event} event has a bad shape.", event=quoted(name))) from None


@cache
def _stored_as(game: Game[Any] | None) -> dict[str, type[Event]]:
    return {event.stored_as: event for event in (game.events if game else EVENTS)}


@cache
def _adapter(kind: type) -> TypeAdapter[Event]:
    return TypeAdapter(kind)
