"""The Owlbear extension's file: characters by id, with long or short keys."""

from allsixes.games.shoes.importers.classic_characters import (
    CLASSIC,
    Json,
    add_character,
    first_few,
    read_characters,
    read_skills,
    report_lost,
)
from allsixes.games.shoes.importers.cleaner import Cleaner
from allsixes.messages import msg
from allsixes.service.files.import_plan import ImportPlan
from allsixes.service.files.json_input import whole
from allsixes.service.files.other_tools import Importer

_PICTURE, _COLOUR = msg("the picture"), msg("the colour")
_LOST = {"imageUrl": _PICTURE, "img": _PICTURE, "color": _COLOUR, "c": _COLOUR}


def _recognises(file: object) -> bool:
    values = first_few(file.values()) if isinstance(file, dict) else []
    return any(v.keys() >= shape for v in values for shape in ({"n", "s"}, {"name", "skills"}))


def _read(file: Json, plan: ImportPlan) -> None:
    clean = Cleaner(plan.left_behind)
    for each in sorted(read_characters(list(file.values())), key=_place):
        if "n" in each:
            name, skills = clean.character(each["n"]), read_skills(each["s"], "n", "r")
        else:
            name = clean.character(each["name"])
            skills = read_skills(each.get("skills"), "name", "rank")
        add_character(plan, clean, name, each.get("xp"), skills)
        report_lost(plan, name, each, _LOST)
    plan.left_behind.append(
        msg("The file doesn't say which skill grew from which, so the trees are flat.")
    )


def _place(character: Json) -> tuple[float, str]:
    order = character.get("order", character.get("o"))
    if not isinstance(order, float):
        order = float("inf") if order is None else whole(order, msg("An order"))
    return order, str(character.get("name", character.get("n")))


OWLBEAR = Importer(
    name=msg("the Owlbear extension"), rules=CLASSIC, recognises=_recognises, read=_read
)
