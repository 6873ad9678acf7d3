"""The file of Foundry's Roll for Shoes system: an actor, or a list of them."""

from typing import Any

from allsixes.campaign.counters import MAX_COUNT, MAX_COUNTERS
from allsixes.games.shoes.importers.classic_characters import (
    CLASSIC,
    Json,
    add_character,
    add_statuses,
    first_few,
    read_characters,
    read_list,
    read_skills,
    report_lost,
)
from allsixes.games.shoes.importers.cleaner import Cleaner, text
from allsixes.games.shoes.importers.foundry_html import Story, read_html
from allsixes.messages import Words, msg, plural, quoted
from allsixes.names import MAX_PROSE, looks
from allsixes.service.files.import_plan import ImportPlan, pieces
from allsixes.service.files.json_input import BadFile
from allsixes.service.files.other_tools import Importer

_LOST = {"img": msg("the picture"), "items": msg("the items"), "effects": msg("the effects")}


def _recognises(file: object) -> bool:
    systems = (each.get("system") for each in first_few(_actors(file)))
    return any(isinstance(each.get("skills"), list) for each in first_few(systems))


def _actors(file: object) -> list[Any]:
    return file if isinstance(file, list) else [file]


def _read(file: object, plan: ImportPlan) -> None:
    clean = Cleaner(plan.left_behind)
    for actor in read_characters(_actors(file)):
        # Foundry shows players nothing of an NPC until the GM chooses to.
        system, npc = actor["system"], _is_npc(actor)
        name, story = clean.character(actor["name"]), _story(system, npc)
        skills = read_skills(system["skills"], "name", "level", "parentId")
        details = next(pieces(story.told), "")
        add_character(plan, clean, name, system.get("xp"), skills, details=details, hidden=npc)
        _add_story(plan, name, story, details, npc=npc)
        _add_skill_notes(plan, name, system["skills"], npc=npc)
        add_statuses(plan, clean, name, system.get("statuses"), "value", private=npc)
        _add_inventory(plan, clean, name, system.get("inventory"))
        if npc and system.get("mode") == "fixed" and "difficulty" in system:
            _add_difficulty(plan, clean, name, system["difficulty"])
        report_lost(plan, name, actor, _LOST)


def _is_npc(actor: Json) -> bool:
    """A wrong guess would show an NPC to the players."""
    kind = text(actor.get("type")).strip().lower()
    if kind not in ("", "npc", "character"):
        raise BadFile(
            msg('An actor\'s type is "character" or "npc", not {type}.', type=quoted(kind))
        )
    return kind == "npc" if kind else "description" in actor["system"]


def _story(system: Json, npc: bool) -> Story:
    """An NPC's is written in a rich editor, and a character's in a plain box."""
    written = text(system.get("biography") or system.get("description"))
    if npc:
        return read_html(written)
    # The field itself takes HTML, so a macro or a paste can leave a secret in it.
    if "secret" in written and (story := read_html(written)).secret:
        return story
    return Story(written.strip())


def _add_story(plan: ImportPlan, name: str, story: Story, details: str, *, npc: bool) -> None:
    """The start of it, `details`, is on the sheet already."""
    report = plan.left_behind.append
    if npc:
        report(msg("{name}: NPCs arrive hidden from players, and so do their notes.", name=name))
    elif details:
        report(
            msg(
                "{name}: the biography is on the sheet, which here the whole table can read.",
                name=name,
            )
        )
    if rest := story.told[len(details) :].strip():
        plan.note(
            name, msg("{name}'s biography goes on: {text}", name=name, text=rest), private=npc
        )
        report(
            msg("{name}: the biography is too long for the sheet, and goes on in notes.", name=name)
        )
    if story.secret:
        notes = next(pieces(story.secret, MAX_PROSE))
        plan.send(name, "describe", {"character": name, "gm_notes": notes})
        report(msg("{name}: what was marked secret is kept as the GM's notes.", name=name))
        if rest := story.secret[len(notes) :].strip():
            plan.note(
                name, msg("{name}'s secret goes on: {text}", name=name, text=rest), private=True
            )


def _add_skill_notes(plan: ImportPlan, name: str, skills: list[Json], *, npc: bool) -> None:
    noted = (each for each in skills if each.get("notes"))
    if notes := " ".join(f"{text(each['name'])}: {text(each['notes'])}" for each in noted):
        plan.note(name, msg("{name}'s skills. {notes}", name=name, notes=notes), private=npc)
        plan.left_behind.append(
            msg("{name}: notes on skills are kept as a note in the log.", name=name)
        )


def _add_inventory(plan: ImportPlan, clean: Cleaner, name: str, items: object) -> None:
    held: dict[str, tuple[str, int]] = {}
    for item in read_list(items, MAX_COUNTERS, _item_count):
        label = clean.name(msg("{name}: an item", name=name), item["name"])
        label, had = held.get(looks(label), (label, 0))
        what = msg("{name}: the quantity of {item}", name=name, item=label)
        room = MAX_COUNT - abs(had)
        held[looks(label)] = label, had + clean.number(what, item.get("quantity", 1), -room, room)
    for label, quantity in held.values():
        plan.count(name, label, quantity)
    if held:
        plan.left_behind.append(msg("{name}: the inventory is kept as counters.", name=name))


def _add_difficulty(plan: ImportPlan, clean: Cleaner, name: str, given: object) -> None:
    difficulty = clean.number(msg("{name}: the difficulty", name=name), given, 0, MAX_COUNT)
    plan.count(name, str(msg("difficulty")), difficulty, hidden=True)
    plan.left_behind.append(
        msg("{name}: the fixed difficulty is kept as a hidden counter.", name=name)
    )


def _item_count(count: int) -> Words:
    return plural("{count:,} item for one character", "{count:,} items for one character", count)


FOUNDRY = Importer(
    name=msg("Foundry"),
    title=msg("Foundry's Roll for Shoes"),
    rules=CLASSIC,
    recognises=_recognises,
    read=_read,
)
