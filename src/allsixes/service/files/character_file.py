"""One character as a file of its own, which a player can take to another campaign."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from allsixes.campaign import reports
from allsixes.campaign.view import View
from allsixes.errors import Illegal
from allsixes.games.cast import Member
from allsixes.games.game import Game
from allsixes.messages import Words, msg, plural
from allsixes.names import fold, stand_ins
from allsixes.service.files import picture_list
from allsixes.service.files.campaign_file import game_of, require_version
from allsixes.service.files.import_plan import MAX_COMMANDS, ImportPlan, require_few
from allsixes.service.files.json_input import BadFile, require_sound
from allsixes.service.table import Table

FORMAT = "allsixes-character"
VERSION = 1
PRODUCT = msg("All Sixes")


def export(table: Table, view: View, member: Member) -> str:
    campaign = view.campaign
    if campaign.game.rebuild is None:
        raise _no_files(campaign.game)
    file = {
        "format": FORMAT,
        "version": VERSION,
        "game": campaign.game.name,
        "edition": campaign.rules.get("edition"),
        "sheet": reports.of_sheet(view, member),
    }
    if member.portrait:
        file[picture_list.KEY] = dict(picture_list.encoded(table, [member.portrait]))
    return json.dumps(file, ensure_ascii=False, indent=2) + "\n"


def read(file: Mapping[str, Any]) -> ImportPlan:
    require_sound(file)
    require_version(file, VERSION)
    try:
        game, edition = game_of(file), file.get("edition")
        plan = ImportPlan(PRODUCT, game.name, {"edition": edition} if edition else {})
        add_sheet(plan, game, file["sheet"])
        plan.pictures = picture_list.read(file, [file["sheet"].get("portrait")])
        return plan
    except (KeyError, TypeError, AttributeError):
        raise BadFile(
            msg("The character file is inconsistent: part of its sheet is missing.")
        ) from None


def add_sheet(plan: ImportPlan, game: Game[Any], sheet: dict[str, Any]) -> None:
    if game.rebuild is None:
        raise _no_files(game)
    if not (isinstance(sheet["name"], str) and sheet["name"].strip()):
        raise BadFile(msg("The character in this file has no name."))
    for key, part in sheet.items():
        if isinstance(part, list | dict) and key not in game.stays_behind:
            require_few(part, MAX_COMMANDS, _thing_count)
    plan.left_behind += _replace_unfit_names(sheet, game)
    name = sheet["name"]
    stage = [("stage", {"character": name, "off": True})] if sheet.get("off_stage") else []
    plan.add(name, [*game.rebuild(sheet), *stage])
    if noted := {key: sheet[key] for key in ("secret", "gm_notes") if sheet.get(key)}:
        plan.send(name, "describe", {"character": name, **noted})
    if sheet.get("portrait"):
        plan.send(name, "picture", {"character": name, "picture": sheet["portrait"]})
    add_counters(plan, name, sheet.get("counters", ()))
    for key, what in game.stays_behind.items():
        if sheet.get(key):
            plan.left_behind.append(msg("{name}: {what}.", name=name, what=what))


def add_counters(
    plan: ImportPlan, owner: str | None, counters: Iterable[Mapping[str, Any]]
) -> None:
    for each in counters:
        settings = {key: each.get(key) for key in ("name", "hidden", "max", "players")}
        fields = {**settings, "character": owner, "set": each["value"]}
        plan.send(owner or str(each["name"]), "counter", fields)


def _replace_unfit_names(sheet: dict[str, Any], game: Game[Any]) -> list[Words]:
    """Version 0.1.0 let names be blank or look alike, and commands now refuse or merge those."""
    groups: dict[Words, list[tuple[dict[str, Any], str]]] = {
        msg("the character"): [(sheet, "name")]
    }
    namespaces = {**game.namespaces, msg("one of the counters"): {"counters": "name"}}
    for what, lists in namespaces.items():
        groups[what] = [
            (line, key)
            for part, key in lists.items()
            for line in sheet.get(part, ())
            if isinstance(line.get(key), str)
        ]
    report: list[Words] = []
    for what, places in groups.items():
        new = stand_ins(line[key] for line, key in places)
        for line, key in places if new else ():
            line[key] = new.get(fold(line[key]), line[key])
        report += [
            msg(
                "The name of {what} was blank or looked like another, and is now {name}.",
                what=what,
                name=name,
            )
            for name in new.values()
        ]
    return report


def _thing_count(count: int) -> Words:
    return plural(
        "{count:,} thing in one part of its sheet",
        "{count:,} things in one part of its sheet",
        count,
    )


def _no_files(game: Game[Any]) -> Illegal:
    return Illegal(
        msg(
            "{game} has no character files. Its characters move only with their whole campaign.",
            game=game.title,
        )
    )
