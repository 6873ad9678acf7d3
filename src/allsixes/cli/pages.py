"""Pages in the terminal: the list of them, and one in full."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from allsixes.campaign import reports
from allsixes.campaign.story.events import EVERYONE, Page
from allsixes.campaign.story.random_table import Line, RandomTable, read_table
from allsixes.campaign.story.shelf import KINDS
from allsixes.campaign.view import View
from allsixes.cli.prose import draw_prose, draw_titled
from allsixes.cli.screen import HEADING, Screen
from allsixes.cli.session import Session
from allsixes.errors import Illegal
from allsixes.messages import Words, listed, msg, together

_SHELVES = {
    "scene": msg("Scenes"),
    "handout": msg("Handouts"),
    "note": msg("Notes"),
    "table": msg("Tables"),
}


def draw_shelves(screen: Screen, session: Session, view: View) -> None:
    story = view.campaign.story
    if story.scene and not story.scene.id:
        screen.line(msg("The scene is {title}.", title=story.scene.title), bold=story.scene.title)
    if not story.pages:
        write = f"{session.prefix}page TITLE"
        screen.line(msg("There are no pages yet. Write one with: {command}", command=write))
    for kind, title in _SHELVES.items():
        if pages := [page for page in story.pages.values() if page.kind == kind and not page.away]:
            screen.line((title, "bold"))
            screen.columns((page.title, (listed(_tags(view, page)), "dim")) for page in pages)
    if away := [page.title for page in story.pages.values() if page.away]:
        screen.line((msg("Put away: {titles}", titles=listed(away)), "dim"))


def draw_page(screen: Screen, view: View, page: Page) -> None:
    tags = listed([KINDS[page.kind], *_tags(view, page)])
    screen.line((page.title, HEADING), (f"  ({tags})", "dim"))
    if table := _table(page):
        screen.columns(((_scores(line), "cyan"), line.result) for line in table.lines)
    else:
        draw_prose(screen, page.text)
    draw_fault(screen, page)
    prep, cast = view.campaign.story.prep(page), view.campaign.cast.members
    draw_titled(screen, msg("For the GM only"), prep.gm_notes)
    if names := [cast[each].name for each in prep.npcs if each in cast]:
        screen.line((msg("It brings on {names}.", names=together(names)), "dim"), indent=2)
    if prep.fills:
        fills = msg("Surprise me draws this from it: {field}", field=prep.fills)
        screen.line((fills, "dim"), indent=2)


def draw_gm_notes(screen: Screen, view: View, page: Page) -> None:
    if notes := view.campaign.story.prep(page).gm_notes:
        screen.line((msg("For the GM only, on {title}", title=page.title), "bold"))
        draw_prose(screen, notes)


def draw_fault(screen: Screen, page: Page) -> None:
    """Why a table can't be drawn from, if it can't."""
    try:
        if page.kind == "table":
            read_table(page.text)
    except Illegal as fault:
        screen.line((fault.message, "yellow"), indent=2)


def page_report(view: View, page: Page) -> dict[str, Any]:
    report = reports.of_page(view, page)
    if table := _table(page):
        return report | {"dice": table.dice, "lines": [asdict(line) for line in table.lines]}
    return report


def _table(page: Page) -> RandomTable | None:
    try:
        return read_table(page.text) if page.kind == "table" else None
    except Illegal:
        return None


def _scores(line: Line) -> str:
    return f"{line.low}-{line.high}" if line.high > line.low else str(line.low)


def _tags(view: View, page: Page) -> Iterator[Words]:
    campaign, story = view.campaign, view.campaign.story
    readers = story.readers[page.id]
    if page == story.scene:
        yield msg("now playing")
    elif page == story.next_scene:
        yield msg("next")
    if table := _table(page):
        yield table.dice
    if page.player:
        yield msg("by {name}", name=campaign.seat_name(page.player))
    if page.away:
        yield msg("put away")
    elif EVERYONE in readers:
        yield msg("shown to all")
    elif readers:
        yield msg("only for {names}", names=together(map(campaign.seat_name, sorted(readers))))
    else:
        yield msg("only for you")
    if page.picture:
        yield msg("with a picture")
