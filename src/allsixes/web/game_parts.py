"""The parts that a game draws, as one seat sees them."""

from dataclasses import replace
from functools import cached_property

from allsixes.campaign.events import Counter
from allsixes.campaign.view import View
from allsixes.games.cast import Member
from allsixes.games.pending import Pending
from allsixes.web.browser_part import Values, browser_part
from allsixes.web.command_forms import Forms
from allsixes.web.parts import Part
from allsixes.web.party import is_nudge


def counter_list(id_: str, counters: list[Counter], *, gm: bool, theirs: bool = True) -> Part:
    return Part(id_, "counter_list.html", {"counters": counters, "gm": gm, "theirs": theirs})


class GameParts:
    def __init__(self, view: View, in_panel: bool = False, against: Member | None = None) -> None:
        """A panel's parts have ids of their own, and can't lean on the page behind it.

        `against` is the rival that its form has picked.
        """
        campaign = view.campaign
        self.view, self.in_panel = view, in_panel
        self._gm, self._play = view.seat.gm, campaign.play
        self._own = browser_part(campaign.game.name)
        self._terms: Values = {
            "gm": self._gm,
            "real_dice": campaign.real_dice,
            "secrecy": campaign.secrecy,
            "in_panel": in_panel,
            "against": against,
        }
        if in_panel:
            # A panel is asked for by one seat, so it can afford to be drawn from everything.
            self._terms |= {"play": campaign.play, "cast": campaign.cast}

    def badge(self, member: Member) -> list[Part]:
        if self._own.badge is None:
            return []
        values = {**self._own.badge(self._play, member), "member": member}
        return [self._part(f"badge-{member.id}", "badge", {**values, "acts": self._acts(member)})]

    def sheet(self, member: Member) -> Part:
        """If the seat acts for the character, what is picked on it goes with the roll form."""
        campaign, acts = self.view.campaign, self._acts(member)
        given = {"member": member, "form": self._id(f"roll-{member.id}") if acts else None}
        pieces = self._own.sheet(self._play, member) if self._own.sheet else {"sheet": self._plain}
        lines = [self._part(f"{n}-of-{member.id}", n, {**v, **given}) for n, v in pieces.items()]
        id_, theirs = self._id(f"counters-{member.id}"), self.view.plays(member.id)
        counters = counter_list(id_, campaign.counters_of(member.id), gm=self._gm, theirs=theirs)
        inside = {"counters": [counters], "lines": lines}
        values = {
            **given,
            "gm": self._gm,
            "secret": campaign.story.secrets.get(member.id, ""),
            "gm_notes": campaign.story.gm_notes.get(member.id, ""),
        }
        return Part(self._id(f"sheet-{member.id}"), "sheet.html", values, inside)

    def roll(self, member: Member) -> Part:
        roll = self._own.roll
        values = roll(self._play, self.view.campaign.cast, member) if roll else self._plain
        return self._part(f"roll-{member.id}", "roll", {**values, **self._terms, "member": member})

    def prompt(self, pending: Pending) -> Part:
        cast, own = self.view.campaign.cast, self._own.pending
        if is_nudge(pending):
            given = {"pending": pending, "gm": self._gm, "in_panel": self.in_panel}
            return Part(self._id(f"nudge-{pending.character}"), "nudge.html", given)
        values = {
            **(own(self._play, cast, pending) if own else self._plain),
            **self._terms,
            "pending": pending,
            "member": cast[pending.character],
            # A player's own sheet is on the page already, so the prompt picks from that.
            "picks_from": None if self._gm or self.in_panel else f"roll-{pending.character}",
        }
        id_ = f"prompt-{pending.kind.replace('.', '-')}-{pending.id}-{pending.character}"
        return Part(self._id(id_), "prompt.html", values)

    def desk(self) -> Part:
        desk = self._own.desk
        values = desk(self._play, self.view.campaign.cast) if desk else self._plain
        return Part("desk", "desk.html", {**values, **self._terms})

    def turns(self) -> Part:
        values = self._own.turns and self._own.turns(self._play, self.view.campaign.cast)
        if not values:
            return Part("turns", "nothing.html")
        mine = self.view.characters
        return self._part("turns", "turns", {**values, "gm": self._gm, "mine": mine})

    def _part(self, id_: str, name: str, values: Values) -> Part:
        return Part(self._id(id_), f"{self.view.campaign.game.name}/{name}.html", values)

    def _id(self, id_: str) -> str:
        return f"open-{id_}" if self.in_panel else id_

    def _acts(self, member: Member) -> bool:
        return not member.retired and (self._gm or self.view.plays(member.id))

    @cached_property
    def _plain(self) -> Values:
        """A plain form can list anything at the table, so it is drawn from the whole view."""
        return {"forms": Forms(replace(self.view, number=0))}
