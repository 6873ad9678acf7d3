"""Sheets in the terminal, drawn from their sections and rows."""

from dataclasses import replace

from allsixes.campaign.view import View
from allsixes.cli.game_part import hook
from allsixes.cli.prose import draw_titled
from allsixes.cli.screen import HEADING, Part, Screen
from allsixes.games.cast import Member
from allsixes.games.sections import Row, Section
from allsixes.messages import Words, joined, listed, msg

_MOST_PIPS = 12


def draw_sheet(screen: Screen, view: View, member: Member) -> None:
    seat = view.campaign.cast.seats.get(member.id)
    states = {
        msg("NPC"): member.npc,
        msg("hidden"): member.hidden,
        msg("retired"): member.retired,
        msg("off stage"): member.off_stage,
        msg("with a portrait"): bool(member.portrait),
    }
    tags: list[Words] = [tag for tag, on in states.items() if on]
    if seat is not None:
        tags.append(msg("played by {name}", name=view.campaign.seat_name(seat)))
    screen.line((member.name, HEADING), (f"  ({listed(tags)})" if tags else "", "dim"))
    if member.details:
        screen.line((member.details, "italic"), indent=2)
    for section in hook(view, "sheet", View.sheet)(view, member):
        draw_section(screen, section)
    story = view.campaign.story
    draw_titled(screen, msg("Secret"), story.secrets.get(member.id, ""))
    draw_titled(screen, msg("For the GM only"), story.gm_notes.get(member.id, ""))


def draw_section(screen: Screen, section: Section) -> None:
    rows = section.rows
    if rows or section.value:
        screen.line((joined([section.title, section.value]), "bold"), indent=2)
    if section.key == "counters":
        rows = [replace(row, note=f"({row.note})") if row.note else row for row in rows]
    branches = _branches([row.depth for row in rows], screen.fancy)
    names = [f"{branch}{row.name}" for branch, row in zip(branches, rows, strict=True)]
    named = list(zip(names, rows, strict=True))
    if any(row.pips for row in rows):
        screen.columns(((n, _level(r, screen.fancy), (r.note, "dim")) for n, r in named), indent=4)
    else:
        # Under a value, the rows only account for it.
        style, gap = ("dim", 1) if section.value else ("", 2)
        cells = (((n, style), (joined([r.value, r.note]), style)) for n, r in named)
        screen.columns(cells, indent=4, gap=gap)
    if section.note:
        screen.line((section.note, "dim"), indent=2)


def _level(row: Row, fancy: bool) -> Part:
    return joined([row.value, "■" * min(row.pips, _MOST_PIPS) if fancy else ""]), "cyan"


def _branches(depths: list[int], fancy: bool) -> list[str]:
    """The lines that lead to each node of a tree, given depth first."""
    tee, corner, stem = ("├─ ", "└─ ", "│  ") if fancy else ("|- ", "`- ", "|  ")
    branches: list[str] = []
    going_on: set[int] = set()
    for depth in reversed(depths):
        stems = "".join(stem if level in going_on else "   " for level in range(1, depth))
        branches.append(stems + (tee if depth in going_on else corner) if depth else "")
        going_on = {level for level in going_on if level < depth} | {depth}
    return branches[::-1]
