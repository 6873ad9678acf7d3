"""A game's rules, with the house rules among them."""

from collections.abc import Mapping, Sequence
from typing import Any

from allsixes.cli.screen import HEADING, Screen
from allsixes.cli.session import Reply
from allsixes.games.game import Game
from allsixes.games.rulebook import Rule
from allsixes.games.switches import Switch, Value, spell
from allsixes.messages import msg, quoted
from allsixes.names import fold

_SOURCES = {
    "text": (msg("[text]"), "dim"),
    "ruling": (msg("[ruling]"), "cyan"),
    "example": (msg("[example]"), "green"),
}
_CHANGED = msg("[house rule]")


def rule_pages(game: Game[Any], chosen: Mapping[str, Value], word: str) -> Reply:
    values = {each.name: chosen.get(each.name, each.default) for each in game.switches}
    rules = game.rulebook.under(game.switches, values) if game.rulebook else ()
    shown = [rule for rule in rules if rule.mentions(fold(word))]
    switches = [
        s for s in game.switches if word in s.name or any(s.name in r.switches for r in shown)
    ]
    text = [
        {
            "number": rule.number,
            "title": rule.title,
            "passages": [{"source": each.source, "words": each.words} for each in rule.passages],
        }
        for rule in shown
    ]

    def draw(screen: Screen) -> None:
        if not (shown or switches):
            missed = msg("No rule of {game} mentions {word}.", game=game.title, word=quoted(word))
            none = msg("{game} comes with no rulebook and no house rules.", game=game.title)
            screen.line(missed if rules or values else none)
            return
        screen.line((game.title, HEADING))
        if game.rulebook:
            screen.line(game.rulebook.credit, hang=0)
            key = msg("[text] is the published game. [ruling] settles what it leaves open.")
            screen.line((key, "dim"))
        for rule in shown:
            _draw_rule(screen, rule, switches, values)
        if values:
            _draw_switches(screen, switches, values)

    return Reply({"game": game.name, "rules": values, "rulebook": text}, draw)


def _draw_rule(
    screen: Screen, rule: Rule, switches: Sequence[Switch], values: Mapping[str, Value]
) -> None:
    screen.line()
    screen.line((f"{rule.number} {rule.title}", "bold"))
    for each in rule.statements:
        screen.line(_SOURCES[each.source], " ", each.words, indent=2)
    for switch in switches:
        if switch.name in rule.switches and values[switch.name] != switch.default:
            value = values[switch.name]
            setting = msg(
                "{switch}={value}: {clause}.",
                switch=switch.name,
                value=spell(value),
                clause=switch.says(value),
            )
            screen.line((_CHANGED, "yellow"), " ", setting, indent=2)
    for each in rule.examples:
        screen.line(_SOURCES[each.source], " ", each.words, indent=2)


def _draw_switches(screen: Screen, switches: Sequence[Switch], values: Mapping[str, Value]) -> None:
    screen.line()
    screen.line(
        (msg("House rules"), "bold"), "  ", (msg("change one with: rules KEY=VALUE"), "dim")
    )
    for switch in switches:
        setting = f"{switch.name}={spell(values[switch.name])}"
        changed = "" if values[switch.name] == switch.default else f" {_CHANGED}"
        screen.line((setting, "bold"), (changed, "yellow"), (f"  {switch.range}", "dim"), indent=2)
        screen.line(switch.meaning, indent=4, hang=0)
