"""Everyone at a glance: a row for each player character and each NPC on stage."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from datetime import datetime
from typing import Any

from allsixes.campaign.events import Counter, Seat
from allsixes.campaign.story.nudge import pending_nudges
from allsixes.campaign.story.posts import Post
from allsixes.campaign.story.state import WaitingNudge
from allsixes.games.cast import Cast, Member
from allsixes.games.game import Game
from allsixes.games.pending import Pending
from allsixes.web.browser_part import browser_part
from allsixes.web.parts import Part


def is_nudge(pending: Pending) -> bool:
    return pending.kind == Post.kind


def pressing(
    game: Game[Any], play: object, cast: Cast, nudges: Mapping[int, WaitingNudge]
) -> list[Pending]:
    """What waits, but for what is never a reminder."""
    waiting = (*game.pending(play, cast), *pending_nudges(nudges, cast))
    return [each for each in waiting if not each.quiet]


def party(
    game: Game[Any],
    play: object,
    cast: Cast,
    every_counter: Mapping[tuple[int, str], Counter],
    seats: Mapping[int, Seat],
    pressing: Sequence[Pending],
    *,
    gm: bool,
    here: Container[int],
    acted: Mapping[int, datetime],
) -> list[Part]:
    glance = browser_part(game.name).glance
    waits: defaultdict[int, list[Pending]] = defaultdict(list)
    for pending in pressing:
        # What waits on another player and is neither a roll nor a nudge holds nobody up.
        if gm or pending.rollers or is_nudge(pending):
            waits[pending.character].append(pending)
    counters: defaultdict[int, list[Counter]] = defaultdict(list)
    for (owner, _), counter in every_counter.items():
        counters[owner].append(counter)

    def status(id_: str, seat: int, character: str = "") -> Part:
        name = seats[seat].name if seat in seats else ""
        values = {"name": name, "named": name != character, "here": seat in here}
        return Part(id_, "status.html", {**values, "acted": acted.get(seat)}, from_log=False)

    def row(member: Member) -> Part:
        id_, seat, waiting = member.id, cast.seats.get(member.id), waits[member.id]
        values = {
            "member": member,
            "gm": gm,
            "lines": glance(play, member) if glance else game.sheet(play, id_),
            "counters": counters[id_],
            "pending": waiting[0] if waiting else None,
            "waits": len(waiting),
        }
        if seat is None:
            return Part(f"row-{id_}", "row.html", values)
        seated = {"status": [status(f"status-{id_}", seat, member.name)]}
        return Part(f"row-{id_}", "row.html", {**values, "seated": True}, seated)

    active, playing = cast.active, set(cast.seats.values())
    played = [row(each) for each in active if not each.npc]
    npcs = sorted((each for each in active if each.npc), key=_beside_its_copies)
    stage = [row(each) for each in npcs if not each.off_stage]
    listed = (seat for seat in seats.values() if not (gm and seat.gm))
    others = [status(f"seat-{seat.id}", seat.id) for seat in listed if seat.id not in playing]
    parts = [
        Part(
            "party",
            "party.html",
            {"empty": not played, "gm": gm},
            {"rows": played, "seats": others},
        ),
        Part("stage", "stage.html", {"empty": not stage, "gm": gm}, {"rows": stage}),
    ]
    if gm:
        wings = [each for each in npcs if each.off_stage]
        parts.append(Part("wings", "wings.html", {"members": wings}))
    return parts


def _beside_its_copies(npc: Member) -> str:
    return npc.name.rstrip("0123456789 ").casefold()
