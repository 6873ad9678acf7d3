"""Importing any file, recognised by its content. It is all or nothing, and overwrites nothing."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from allsixes.errors import Illegal
from allsixes.games import catalog
from allsixes.games.switches import read_switches
from allsixes.messages import Words, either, msg, plural, together
from allsixes.service.files import campaign_file, character_file, other_tools
from allsixes.service.files.import_plan import ImportPlan, character_count
from allsixes.service.files.json_input import BadFile, parse, require_no_repeats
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
    """An export becomes a new campaign. So do characters, given a `name` or no table to go into."""
    file = parse(data)
    if _format(file) == campaign_file.FORMAT:
        entries = campaign_file.read(file, name, partial(library.require_room, guest=guest))
        require_no_repeats(data)
        table = library.restore(entries, guest=guest)
        cast = [member.name for member in table.view().campaign.cast]
        summary = plural(
            "{campaign} is imported, with {count:,} entry.",
            "{campaign} is imported, with {count:,} entries.",
            len(entries),
            campaign=table.name,
        )
        return Imported(table, summary, cast)
    plan = _plan(file, data)
    if into is not None and name is None:
        return _into(into, plan)
    title = name or plan.title or str(msg("New Arrivals"))
    table = library.create(title, plan.game, plan.rules, guest=guest, then=plan.commands)
    return _imported(table, plan)


def import_characters(table: Table, data: bytes) -> Imported:
    file = parse(data)
    if _format(file) == campaign_file.FORMAT:
        raise BadFile(msg("That is a whole campaign. Import it from the list of tables."))
    return _into(table, _plan(file, data))


def _format(file: Any) -> object:
    return file.get("format") if isinstance(file, dict) else None


def _plan(file: Any, data: bytes) -> ImportPlan:
    ours = _format(file) == character_file.FORMAT
    plan = character_file.read(file) if ours else other_tools.read(file)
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
    table.send_all(plan.commands)
    return _imported(table, plan)


def _imported(table: Table, plan: ImportPlan) -> Imported:
    names = plan.names
    who = together(names) if len(names) <= _MOST_NAMED else character_count(len(names))
    summary = msg(
        "{who} came from {tool} into {campaign}.", who=who, tool=plan.source, campaign=table.name
    )
    return Imported(table, summary, names, plan.left_behind)
