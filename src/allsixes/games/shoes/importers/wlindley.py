"""The file of wlindley's app: a character, a campaign, or a workspace of one campaign."""

from allsixes.games.shoes.importers.classic_characters import (
    CLASSIC,
    Json,
    add_character,
    add_statuses,
    read_characters,
    read_skills,
    report_lost,
)
from allsixes.games.shoes.importers.cleaner import Cleaner
from allsixes.messages import msg
from allsixes.service.files.import_plan import ImportPlan
from allsixes.service.files.json_input import BadFile, NewerFile, whole
from allsixes.service.files.other_tools import Importer

_CAMPAIGN = msg("The campaign")
_LOST_BY_CAMPAIGN = {
    "rollLog": msg("the roll history"),
    "rules": msg("the rule settings"),
    "description": msg("the description"),
}
_LOST_BY_CHARACTER = {
    "portrait": msg("the portrait"),
    "purchasedSlots": msg("the bought skill slots"),
    "pendingAdvancement": msg("the pending advancement"),
}


def _recognises(file: object) -> bool:
    lists = ("skills", "characters", "campaigns")
    return isinstance(file, dict) and "schemaVersion" in file and any(key in file for key in lists)


def _read(file: Json, plan: ImportPlan) -> None:
    _require_version(file)
    clean = Cleaner(plan.left_behind)
    if "campaigns" in file:
        if len(file["campaigns"]) != 1:
            raise BadFile(
                msg("This file holds a whole workspace. Export one campaign from the app.")
            )
        _read(file["campaigns"][0], plan)
    elif "characters" in file:
        plan.title = clean.name(_CAMPAIGN, file.get("name"))
        for each in read_characters(file["characters"]):
            _require_version(each)
            _read_character(each, plan, clean)
        report_lost(plan, _CAMPAIGN, file, _LOST_BY_CAMPAIGN)
    else:
        _read_character(file, plan, clean)


def _require_version(part: Json) -> None:
    if (version := whole(part.get("schemaVersion", 1), "schemaVersion")) != 1:
        raise NewerFile(
            msg(
                "This file has schemaVersion {version}, newer than the 1 that can be read.",
                version=version,
            )
        )


def _read_character(character: Json, plan: ImportPlan, clean: Cleaner) -> None:
    name = clean.character(character["name"])
    skills = read_skills(character["skills"], "name", "level", "parentSkillId")
    add_character(plan, clean, name, character.get("xp"), skills)
    add_statuses(plan, clean, name, character.get("statuses"), "rating", private=False)
    report_lost(plan, name, character, _LOST_BY_CHARACTER)


WLINDLEY = Importer(name=msg("wlindley's app"), rules=CLASSIC, recognises=_recognises, read=_read)
