"""Importing any file, recognised by its content. It is all or nothing, and overwrites nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from allsixes.campaign.counters import ChangeCounter
from allsixes.errors import Illegal, NotFound
from allsixes.games import catalog
from allsixes.games.switches import read_switches
from allsixes.matching import named
from allsixes.messages import Words, either, msg, plural, together
from allsixes.service.files import adventure_file, campaign_file, character_file, other_tools
from allsixes.service.files.import_plan import ImportPlan, character_count
from allsixes.service.files.json_input import BadFile, parse, require_no_repeats
from allsixes.service.files.json_outline import outline
from allsixes.service.library import Library
from allsixes.service.table import Table

_MOST_NAMED = 12


@dataclass(frozen=True)
class Imported:
    table: Table
    summary: Words
    characters: list[str]
    left_behind: list[Words] = field(default_factory=list)


def sources() -> list[Words]:
    """The other tools whose files can be imported."""
    return [each.title or each.name for _, each in other_tools.importers()]


def import_file(
    library: Library, data: bytes, name: str | None, into: Table | None, *, guest: bool = False
) -> Imported:
    """An export or an adventure becomes a new campaign.

    So do characters, given a `name` or no table to go into.
    """
    file, require_plain = _parsed(data)
    if _format(file) == campaign_file.FORMAT:
        export = campaign_file.read(file, name, partial(library.require_room, guest=guest))
        require_plain()
        table = library.restore(export.entries, guest=guest, pictures=export.pictures)
        summary = plural(
            "{campaign} is imported, with {count:,} entry.",
            "{campaign} is imported, with {count:,} entries.",
            export.length,
            campaign=table.name,
        )
        return Imported(table, summary, export.characters)
    plan = _plan(file, data)
    if into is not None and name is None and _format(file) != adventure_file.FORMAT:
        return _into(into, plan)
    title = name or plan.title or str(msg("New Arrivals"))
    then = [*plan.opening, *plan.commands]
    table = library.create(
        title, plan.game, plan.rules, guest=guest, then=then, pictures=plan.pictures
    )
    return _imported(table, plan)


def start_adventure(library: Library, key: str, *, guest: bool = False) -> Table:
    """One that comes with a game. If its name is taken, the new campaign's is numbered."""
    if (adventure := adventure_file.ready().get(key)) is None:
        raise NotFound(msg("There is no such adventure."))
    taken = [] if guest else library.campaigns()
    names = (f"{adventure.name} ({n})" if n > 1 else adventure.name for n in count(1))
    name = next(each for each in names if not named(each, taken))
    table = import_file(library, adventure.data, name, None, guest=guest).table
    if not library.current():
        library.make_current(table)
    return table


def import_into(table: Table, data: bytes) -> Imported:
    """Characters, or an adventure."""
    file, _ = _parsed(data)
    if _format(file) == campaign_file.FORMAT:
        raise BadFile(msg("That is a whole campaign. Import it as a new one, not into another."))
    return _into(table, _plan(file, data))


def _parsed(data: bytes) -> tuple[Any, Callable[[], None]]:
    """And the check that it gives no key twice. An export's entries are parsed only when read."""
    if (long := outline(data, "entries")) and _format(
        file := long.parsed()
    ) == campaign_file.FORMAT:
        return file, long.require_no_repeats
    return parse(data), partial(require_no_repeats, data)


def _format(file: Any) -> object:
    return file.get("format") if isinstance(file, dict) else None


def _plan(file: Any, data: bytes) -> ImportPlan:
    match _format(file):
        case character_file.FORMAT:
            plan: ImportPlan | None = character_file.read(file)
        case adventure_file.FORMAT:
            plan = adventure_file.read(file)
        case _:
            plan = other_tools.read(file)
    if plan is None:
        known = either([character_file.PRODUCT, *sources()])
        raise BadFile(msg("This is JSON, but not from {tools}.", tools=known))
    require_no_repeats(data)
    return plan


def _into(table: Table, plan: ImportPlan) -> Imported:
    campaign, game = table.view().campaign, catalog.load(plan.game)
    wanted = game.under(read_switches(plan.rules, game.switches))
    if campaign.game is not wanted:
        raise Illegal(
            msg(
                "These characters play {theirs}, and {campaign} plays {ours}. "
                "Import them as a new campaign, by giving it a name.",
                theirs=wanted.title,
                campaign=table.name,
                ours=campaign.game.title,
            )
        )
    # Setting one that is there would succeed, and lose its value.
    for counter in (each for each in plan.commands if isinstance(each, ChangeCounter)):
        if counter.character is None and (taken := named(counter.name, campaign.counters_of(None))):
            raise Illegal(msg("There is already a counter called {name}.", name=taken.name))
    table.send_all(plan.commands, plan.pictures)
    return _imported(table, plan)


def _imported(table: Table, plan: ImportPlan) -> Imported:
    names = plan.names
    who = together(names) if len(names) <= _MOST_NAMED else character_count(len(names))
    summary = msg(
        "{who} came from {tool} into {campaign}.", who=who, tool=plan.source, campaign=table.name
    )
    if plan.pages:
        summary = msg(
            "{campaign} has the adventure's {pages} and {characters}.",
            campaign=table.name,
            pages=adventure_file.page_count(plan.pages),
            characters=character_count(len(names)),
        )
    return Imported(table, summary, names, plan.left_behind)
