"""Every finished roll in a log, once each, with who threw it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from allsixes.campaign.entry import Entry
from allsixes.campaign.events import FreeRolled, RulesChanged, Started, Undone
from allsixes.campaign.state import GM
from allsixes.campaign.view import View
from allsixes.games.switches import Value
from allsixes.games.tally import Tally


class Tallied(NamedTuple):
    entry: Entry
    player: str
    tally: Tally


def tallied(view: View, entries: Iterable[Entry], *, free_rolls: bool = False) -> list[Tallied]:
    game = view.campaign.game
    play = game.empty
    rules: dict[int, Mapping[str, Value]] = {}
    found: dict[object, Tallied] = {}
    for entry in entries:
        for event in entry.events:
            if isinstance(event, Started | RulesChanged):
                rules[entry.number] = event.rules
                play = game.with_rules(play, event.rules)
            elif isinstance(event, Undone) and event.entry in rules:
                del rules[event.entry]
                # The rolls in between were made under the change, and keep their chances.
                play = reduce(game.with_rules, rules.values(), game.empty)
            elif isinstance(event, FreeRolled) and free_rolls:
                for index, tally in enumerate(_free(entry.target or entry.number, event)):
                    found.setdefault((tally.roll, "free", index), Tallied(entry, event.by, tally))
            elif game.tallies:
                for tally in game.tallies(play, event):
                    # A reveal tells a roll again. An undone one can be resolved again.
                    key = tally.roll, tally.character, entry.number if entry.undone else None
                    first = found.get(key)
                    if first is None:
                        found[key] = Tallied(entry, _player(view, tally), tally)
                    elif first.tally.chance is None:
                        found[key] = first._replace(tally=replace(tally, name=first.tally.name))
    return list(found.values())


def _player(view: View, tally: Tally) -> str:
    """Whoever plays the character now. A player character with no seat stands for its player."""
    campaign = view.campaign
    member = campaign.cast.members.get(tally.character or 0)
    if member and member.id in campaign.cast.seats:
        return campaign.seat_name(campaign.cast.seats[member.id])
    return member.name if member and not member.npc else GM.name


def _free(roll: int, event: FreeRolled) -> Iterator[Tally]:
    for each in event.rolls:
        faces = tuple(face for term in each.terms for face in term.faces)
        outcome = {None: "", True: "success", False: "failure"}[each.success]
        yield Tally(
            roll,
            None,
            "",
            faces,
            (event.origin,),
            each.total,
            each.reading,
            "",
            each.label,
            outcome=outcome,
        )
