"""Everyone at a glance: a row for each player character and each NPC on stage."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from datetime import datetime
from typing import Any

from allsixes.campaign.events import Counter
from allsixes.campaign.state import Campaign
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
    campaign: Campaign,
    waiting: Sequence[Pending],
    gm: bool,
    here: Container[int],
    acted: Mapping[int, datetime],
) -> list[Part]:
    cast, seats = campaign.cast, campaign.seats
    rows = _Rows(campaign, waiting, gm)

    def status(id_: str, seat: int, character: str = "") -> Part:
        name = seats[seat].label if seat in seats else ""
        values = {"name": name, "named": name != character, "here": seat in here}
        return Part(id_, "status.html", {**values, "acted": acted.get(seat)}, {}, False)

    def row(member: Member) -> Part:
        seat = cast.seats.get(member.id)
        return rows.of(member, [status(f"status-{member.id}", seat, member.name)] if seat else [])

    played, playing = [row(each) for each in cast.active if not each.npc], cast.seats.values()
    listed = (seat for seat in seats.values() if not (gm and seat.gm))
    others = [status(f"seat-{seat.id}", seat.id) for seat in listed if seat.id not in playing]
    values = {"empty": not played, "gm": gm}
    return [Part("party", "party.html", values, {"rows": played, "seats": others})]


def stage(campaign: Campaign, waiting: Sequence[Pending], gm: bool) -> list[Part]:
    rows = _Rows(campaign, waiting, gm)
    npcs = sorted((each for each in campaign.cast.active if each.npc), key=_beside_its_copies)
    on = [rows.of(each, []) for each in npcs if not each.off_stage]
    wings = Part("wings", "wings.html", {"members": [each for each in npcs if each.off_stage]})
    return [Part("stage", "stage.html", {"empty": not on, "gm": gm}, {"rows": on}), *[wings] * gm]


class _Rows:
    def __init__(self, campaign: Campaign, waiting: Sequence[Pending], gm: bool) -> None:
        self._game, self._play, self._gm = campaign.game, campaign.play, gm
        self._glance = browser_part(campaign.game.name).glance
        self._waits: defaultdict[int, list[Pending]] = defaultdict(list)
        for pending in waiting:
            # What waits on another player and is neither a roll nor a nudge holds nobody up.
            if gm or pending.rollers or is_nudge(pending):
                self._waits[pending.character].append(pending)
        self._counters: defaultdict[int, list[Counter]] = defaultdict(list)
        for (owner, _), counter in campaign.counters.items():
            self._counters[owner].append(counter)

    def of(self, member: Member, status: list[Part]) -> Part:
        id_, play, waits = member.id, self._play, self._waits[member.id]
        lines = self._glance(play, member) if self._glance else self._game.sheet(play, id_)
        # It is what most rolls change, and a player character's is drawn once for everyone.
        facts = {"member": member, "gm": self._gm and member.npc, "lines": lines}
        values = {
            "member": member,
            "gm": self._gm,
            "seated": bool(status),
            "counters": self._counters[id_],
            "pending": waits[0] if waits else None,
            "waits": len(waits),
        }
        inside = {"status": status, "glance": [Part(f"glance-{id_}", "glance.html", facts)]}
        return Part(f"row-{id_}", "row.html", values, inside)


def _beside_its_copies(npc: Member) -> str:
    return npc.name.rstrip("0123456789 ").casefold()
