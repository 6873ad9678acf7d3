"""A character who arrives from another campaign."""

from collections.abc import Mapping
from typing import Any

from allsixes.messages import Words, msg
from allsixes.names import fold

NAMESPACES: dict[Words, dict[str, str]] = {
    msg("one of the attributes"): {"attributes": "name", "modifiers": "on"},
    msg("one of the proficiencies"): {"proficiencies": "name"},
    msg("one of the modifiers"): {"modifiers": "name"},
}


def rebuild(sheet: Mapping[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    who = {"character": sheet["name"]}
    made = {key: sheet[key] for key in ("name", "details", "npc", "hidden") if key in sheet}
    attributes = [(each["name"], each["value"]) for each in sheet["attributes"]]
    # A modifier outlives its attribute, but can't be set without one.
    needed = {fold(each["on"]): each["on"] for each in sheet["modifiers"] if each.get("on")}
    known = {fold(name) for name, _ in attributes}
    made["attributes"] = attributes + [(needed[key], 0) for key in needed if key not in known]
    made["proficiencies"] = [each["name"] for each in sheet["proficiencies"]]
    experts = [{**who, **each} for each in sheet["proficiencies"] if each["expert"]]
    return [
        ("cogs.create", made),
        *(("cogs.proficiency", each) for each in experts),
        *(("cogs.modifier", {**who, **each}) for each in sheet["modifiers"]),
    ]
