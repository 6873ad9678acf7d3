"""An adventure: a campaign's pages, NPCs and ready-made characters, with none of its history."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import Any

from allsixes.campaign import reports
from allsixes.campaign.story.events import Page
from allsixes.campaign.story.page_commands import MAX_PAGES
from allsixes.campaign.view import View
from allsixes.games import catalog
from allsixes.games.cast import MAX_CAST, Member
from allsixes.games.game import Game
from allsixes.games.switches import read_switches
from allsixes.messages import Words, msg, plural
from allsixes.names import MAX_NAME, looks
from allsixes.service.files import character_file, picture_list
from allsixes.service.files.campaign_file import game_of, require_version
from allsixes.service.files.import_plan import ImportPlan, character_count, require_few
from allsixes.service.files.json_input import BadFile, require_sound
from allsixes.service.table import Table

FORMAT = "allsixes-adventure"
VERSION = 1

_OF_ONE_CAMPAIGN = ("id", "player", "retired")


@dataclass(frozen=True)
class Ready:
    """One that comes with a game, in its package's `adventures` folder."""

    key: str
    name: str
    pitch: str
    game: Game[Any]
    data: bytes


@cache
def ready() -> dict[str, Ready]:
    found = {}
    for name, game in catalog.games().items():
        for each in catalog.resources(name, "adventures"):
            file = json.loads(data := each.read_bytes())
            played = game.under(file.get("rules", {}))
            key = each.name.removesuffix(".json")
            found[key] = Ready(key, file["name"], file.get("pitch", ""), played, data)
    return found


def export(table: Table) -> str:
    """Whoever opens it finds every page unshown and every NPC hidden. Players' pages stay out."""
    view = table.view()
    campaign = view.campaign
    pages = [p for p in campaign.story.pages.values() if p.player is None and not p.away]
    cast = campaign.cast.active if campaign.game.rebuild else []
    digests = [*(page.picture for page in pages), *(member.portrait for member in cast)]
    file = {
        "format": FORMAT,
        "version": VERSION,
        "name": table.name,
        "game": campaign.game.name,
        "rules": dict(campaign.rules),
        "pages": [_page(view, page, cast) for page in _with_distinct_titles(pages)],
        "characters": [_character(view, member) for member in cast],
        "counters": reports.of_counters(view, None),
        picture_list.KEY: dict(picture_list.encoded(table, digests)),
    }
    return json.dumps(file, ensure_ascii=False, indent=2) + "\n"


def _with_distinct_titles(pages: list[Page]) -> Iterator[Page]:
    """Bringing a page back, or undoing a new title, can leave two with one."""
    taken, seen = {looks(page.title) for page in pages}, set[str]()
    for page in pages:
        title = page.title
        if looks(title) in seen:
            spares = (f"{page.title[: MAX_NAME - 8]} ({n})" for n in count(2))
            title = next(each for each in spares if looks(each) not in taken | seen)
        seen.add(looks(title))
        yield replace(page, title=title)


def _page(view: View, page: Page, cast: list[Member]) -> dict[str, object]:
    prep, names = view.campaign.story.prep(page), {member.id: member.name for member in cast}
    parts = {
        "title": page.title,
        "kind": page.kind,
        "text": page.text and page.text.split("\n"),
        "gm_notes": prep.gm_notes and prep.gm_notes.split("\n"),
        "npcs": [names[each] for each in prep.npcs if each in names],
        "fills": prep.fills,
        "picture": page.picture,
    }
    return {key: value for key, value in parts.items() if value}


def _character(view: View, member: Member) -> dict[str, object]:
    game = view.campaign.game
    left_out = (*_OF_ONE_CAMPAIGN, *game.stays_behind)
    whole = _without(game.sheet_history, reports.of_sheet(view, member))
    sheet = {key: value for key, value in whole.items() if key not in left_out}
    if member.npc:
        counters = [{**each, "hidden": True} for each in sheet["counters"]]
        return {**sheet, "hidden": True, "off_stage": True, "counters": counters}
    return sheet


def _without(keys: Collection[str], part: Any) -> Any:
    if isinstance(part, dict):
        return {key: _without(keys, each) for key, each in part.items() if key not in keys}
    return [_without(keys, each) for each in part] if isinstance(part, list) else part


def read(file: Mapping[str, Any]) -> ImportPlan:
    require_sound({**file, picture_list.KEY: None})
    require_version(file, VERSION)
    try:
        return _plan(file)
    except (KeyError, TypeError, AttributeError):
        raise BadFile(
            msg("The adventure is inconsistent: part of a page or a sheet is missing.")
        ) from None


def _plan(file: Mapping[str, Any]) -> ImportPlan:
    game, pages, sheets = game_of(file), file.get("pages", []), file.get("characters", [])
    require_few(pages, MAX_PAGES, page_count)
    require_few(sheets, MAX_CAST, character_count)
    rules = read_switches(file.get("rules", {}), game.switches)
    plan = ImportPlan(character_file.PRODUCT, game.name, rules, _lines(file.get("name")))
    plan.opening, plan.pages = game.under(rules).opening, len(pages)
    for sheet in sheets:
        texts = {k: _lines(sheet[k]) for k in ("details", "secret", "gm_notes") if k in sheet}
        character_file.add_sheet(plan, game, {**sheet, **texts})
    character_file.add_counters(plan, None, file.get("counters", []))
    for page in pages:
        title = _lines(page["title"])
        fields = {key: page[key] for key in ("title", "kind", "npcs", "fills") if key in page}
        texts = {key: _lines(page[key]) for key in ("text", "gm_notes") if key in page}
        plan.send(title, "page", fields | texts)
        if page.get("picture"):
            plan.send(title, "picture", {"page": title, "picture": page["picture"]})
    used = [*(page.get("picture") for page in pages), *(each.get("portrait") for each in sheets)]
    plan.pictures = picture_list.read(file, set(used))
    return plan


def _lines(text: Any) -> str:
    """A text may be given as a list of its lines, which is easier to edit."""
    return text if isinstance(text, str) else "\n".join(text or ())


def page_count(pages: int) -> Words:
    return plural("{count:,} page", "{count:,} pages", pages)
