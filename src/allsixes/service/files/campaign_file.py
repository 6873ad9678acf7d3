"""A whole campaign as one JSON file: its log, and nothing that would let anyone in."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from typing import Any

from allsixes.campaign import codec, events
from allsixes.campaign.entry import Entry
from allsixes.campaign.story.picture import picture_in
from allsixes.campaign.verification import verify
from allsixes.errors import Damaged, Error, GameMissing, TooNew
from allsixes.games import catalog
from allsixes.games.event import Event
from allsixes.games.game import Game
from allsixes.games.switches import read_switches
from allsixes.messages import joined, msg, quoted
from allsixes.names import clean_name, new_name
from allsixes.service.files import picture_list
from allsixes.service.files.json_input import BadFile, NewerFile, require_sound, whole
from allsixes.service.files.json_outline import Parts
from allsixes.service.table import Table
from allsixes.store.pictures import Picture

FORMAT = "allsixes-campaign"
VERSION = 1


@dataclass(frozen=True)
class Export:
    """One that holds together."""

    entries: Iterator[Entry]
    length: int
    pictures: list[Picture]
    characters: list[str]


def export(table: Table) -> Iterator[str]:
    """One entry or picture to a line."""
    view, digests = table.view(), set[str]()
    head = {"format": FORMAT, "version": VERSION, "name": table.name, "game": table.game.name}
    yield (
        json.dumps({**head, "last_entry": view.number}, ensure_ascii=False)[:-1]
        + ', "entries": [\n'
    )
    for entry in table.history(view, whole=True):
        line = {
            "number": entry.number,
            "at": entry.at.isoformat(),
            "seat": entry.seat,
            "command": entry.command,
            "events": codec.encode(entry.events),
        }
        digests.update(map(picture_in, entry.events))
        ending = "\n" if entry.number == view.number else ",\n"
        yield json.dumps(line, ensure_ascii=False, separators=(",", ":")) + ending
    opening = f'], "{picture_list.KEY}": {{'
    for digest, text in picture_list.encoded(table, digests):
        yield f'{opening}\n"{digest}": "{text}"'
        opening = ","
    yield "\n}}\n" if opening == "," else "]}\n"


def require_version(file: Mapping[str, Any], newest: int) -> None:
    version = whole(file.get("version"), msg("The file's version"))
    if version > newest:
        raise NewerFile(
            msg(
                "This file was saved by a newer All Sixes (version {version}; this one reads up "
                "to {newest}). Upgrade All Sixes to import it.",
                version=version,
                newest=newest,
            )
        )
    if version < 1:
        raise BadFile(
            msg("There has never been a version {version} of this format.", version=version)
        )


def game_of(file: Mapping[str, Any]) -> Game[Any]:
    if not isinstance(name := file["game"], str):
        raise BadFile(msg("The file names no game."))
    try:
        return catalog.load(name)
    except GameMissing as error:
        advice = msg("The file needs that game, which may come with a newer All Sixes.")
        raise NewerFile(joined([error.message, advice])) from None


def read(file: dict[str, Any], name: str | None, require_free: Callable[[str], None]) -> Export:
    """Its entries are checked by replaying them, once all that is quicker has been."""
    require_sound(file | {"entries": None, picture_list.KEY: None})
    require_version(file, VERSION)
    lines = file.get("entries")
    if not (isinstance(lines, list | Parts) and lines and isinstance(file.get("game"), str)):
        raise BadFile(msg("The export names no game, or has no entries."))
    game = game_of(file)
    last = whole(file.get("last_entry"), "last_entry")
    if last != len(lines):
        raise BadFile(
            msg(
                "The export is inconsistent: it should have {last} entries, and has {found}.",
                last=last,
                found=len(lines),
            )
        )
    title = file.get("name") if name is None else new_name(name)
    if title is not None:
        if not isinstance(title, str):
            raise BadFile(msg("The export's name should be text."))
        require_free(clean_name(title))
    log = _Lines(lines, game)
    try:
        cast = verify(log.entries, game).gm.cast
    except Damaged as error:
        # An entry that can't be read says more, as it may only need a newer version.
        deque(log.entries(), maxlen=0)
        raise BadFile(msg("The export is inconsistent. {cause}", cause=error)) from None
    entries = log.entries()
    first = next(entries)
    (started,) = first.events
    assert isinstance(started, events.Started)
    renamed = replace(started, name=clean_name(started.name if title is None else title))
    return Export(
        chain([replace(first, events=(renamed,))], entries),
        last,
        picture_list.read(file, log.digests),
        [member.name for member in cast],
    )


class _Lines:
    """Decoded afresh each time, since all of them at once take many times the file's size."""

    def __init__(self, lines: Iterable[Any], game: Game[Any]) -> None:
        self._lines, self._game = lines, game
        self._sound = 0
        self.digests: set[str] = set()

    def entries(self) -> Iterator[Entry]:
        for place, line in enumerate(self._lines, 1):
            if place > self._sound:
                require_sound(line)
                self._sound = place
            entry = _entry(line, place, self._game)
            self.digests.update(map(picture_in, entry.events))
            yield entry


def _entry(line: Any, place: int, game: Game[Any]) -> Entry:
    try:
        at = datetime.fromisoformat(line["at"])
        if at.tzinfo is None or not 1970 < at.year < 9000 or not isinstance(line["command"], str):
            raise ValueError
        stored = [_with_whole_numbers(each) for each in line["events"]]
        happened = tuple(_normal(event, game) for event in codec.decode(stored))
        number = whole(line["number"], msg("Its number"))
        return Entry(number, at, whole(line["seat"], msg("Its seat")), line["command"], happened)
    except TooNew as error:
        raise NewerFile(
            msg("Entry {entry} needs a newer All Sixes. {cause}", entry=place, cause=error)
        ) from None
    except (Error, KeyError, TypeError, ValueError) as error:
        unreadable = msg("Its number, time, seat, command or events can't be read.")
        cause = error if isinstance(error, Error) else unreadable
        raise BadFile(
            msg("The export is inconsistent at entry {entry}. {cause}", entry=place, cause=cause)
        ) from None


def _with_whole_numbers(stored: Any) -> dict[str, Any]:
    event = {**stored, "version": whole(stored["version"], msg("A version"))}
    if isinstance(rules := event.get("rules"), dict):
        # A switch can be true or a number, and 1.0 would be taken for true.
        numbers = {key: value for key, value in rules.items() if type(value) is float}
        event["rules"] = rules | {key: whole(value, quoted(key)) for key, value in numbers.items()}
    if event.get("type") == events.Undone.stored_as and event.get("retracted"):
        event["retracted"] = _with_whole_numbers(event["retracted"])
    return event


def _normal(event: Event, game: Game[Any]) -> Event:
    """A switch can hold a word or a number, so only the game knows what "3" should be."""
    if isinstance(event, events.Started | events.RulesChanged):
        return replace(event, rules=read_switches(event.rules, game.switches))
    if isinstance(event, events.Undone) and event.retracted:
        return replace(event, retracted=_normal(event.retracted, game))
    return event
