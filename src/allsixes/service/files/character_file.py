"""One character as a file of its own, which a player can take to another campaign."""

import json
from collections.abc import Mapping
from typing import Any

from allsixes.campaign.view import View
from allsixes.errors import Illegal
from allsixes.games.cast import Member
from allsixes.games.game import Game
from allsixes.messages import Words, msg, plural
from allsixes.names import fold, stand_ins
from allsixes.service.files.campaign_file import game_of, require_version
from allsixes.service.files.import_plan import MAX_COMMANDS, ImportPlan, require_few
from allsixes.service.files.json_input import BadFile, require_sound

FORMAT = "allsixes-character"
VERSION = 1
PRODUCT = msg("All Sixes")


def export(view: View, member: Member) -> str:
    campaign = view.campaign
    if campaign.game.rebuild is None:
        raise _no_files(campaign.game)
    file = {
        "format": FORMAT,
        "version": VERSION,
        "game": campaign.game.name,
        "edition": campaign.rules.get("edition"),
        "sheet": view.sheet_report(member),
    }
    return json.dumps(file, ensure_ascii=False, indent=2) + "\n"


def read(file: Mapping[str, Any]) -> ImportPlan:
    require_sound(file)
    require_version(file, VERSION)
    try:
        return _plan(game_of(file), file.get("edition"), file["sheet"])
    except (KeyError, TypeError, AttributeError):
        raise BadFile(
            msg("The character file is inconsistent: part of its sheet is missing.")
        ) from None


def _plan(game: Game[Any], edition: object, sheet: dict[str, Any]) -> ImportPlan:
    if game.rebuild is None:
        raise _no_files(game)
    if not (isinstance(sheet["name"], str) and sheet["name"].strip()):
        raise BadFile(msg("The character in this file has no name."))
    for key, part in sheet.items():
        if isinstance(part, list | dict) and key not in game.stays_behind:
            require_few(part, MAX_COMMANDS, _thing_count)
    plan = ImportPlan(PRODUCT, game.name, {"edition": edition} if edition else {})
    plan.left_behind += _replace_unfit_names(sheet, game)
    name = sheet["name"]
    stage = [("stage", {"character": name, "off": True})] if sheet.get("off_stage") else []
    plan.add(name, [*game.rebuild(sheet), *stage])
    for counter in sheet.get("counters", ()):
        settings = {key: counter.get(key) for key in ("hidden", "max", "players")}
        plan.count(name, counter["name"], counter["value"], **settings)
    for key, what in game.stays_behind.items():
        if sheet.get(key):
            plan.left_behind.append(msg("{name}: {what}.", name=name, what=what))
    return plan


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
