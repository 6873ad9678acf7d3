"""The switches of Roll for Shoes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from allsixes.games.switches import Switch, Wording, defaults, read_switches
from allsixes.messages import msg

MAX_POOL = 100
SCORING, _PAYMENTS = range(2, 7), range(11)


@dataclass(frozen=True)
class _Within:
    """Checks the rules that a stored roll carries, without importing pydantic, which is slow."""

    choices: range

    def __get_pydantic_core_schema__(self, source: type, plain: Callable[[type], Any]) -> Any:
        return {**plain(source), "ge": self.choices[0], "le": self.choices[-1]}


@dataclass(frozen=True)
class HouseRules:
    fresh_xp: bool = False
    ties: Literal["fail", "twist"] = "fail"
    gm_explodes: bool = True
    start_level: int = 3
    edition: Literal["house", "classic"] = "house"
    success_from: Annotated[int, _Within(SCORING)] = 4
    failure_xp: Annotated[int, _Within(_PAYMENTS)] = 1
    botch_xp: Annotated[int, _Within(_PAYMENTS)] = 2
    dices_advance: bool = True

    def changed(self, typed: Mapping[str, object] | None) -> Self:
        values: dict[str, Any] = read_switches(typed or {}, SWITCHES)
        if values.get("edition", self.edition) != self.edition:
            # Each edition has its own defaults.
            switches = CLASSIC_SWITCHES if values["edition"] == "classic" else SWITCHES
            values = defaults(switches) | values
        return replace(self, **values)


SWITCHES = (
    Switch(
        "fresh_xp",
        HouseRules.fresh_xp,
        msg("When true, the XP that a roll pays can help to buy that same roll's trait."),
        msg("XP from a failure"),
        {
            "false": Wording(
                msg("Is for later rolls"),
                msg("is for later rolls"),
                msg("XP from a failure is for later rolls"),
            ),
            "true": Wording(
                msg("Can help to buy that roll's trait"),
                msg("can help to buy that roll's trait"),
                msg("XP from a failure can help to buy that roll's trait"),
            ),
        },
    ),
    Switch(
        "ties",
        HouseRules.ties,
        msg("With twist, a tie is an outcome of its own and pays no XP."),
        msg("A tie"),
        {
            "fail": Wording(
                msg("Is a failure"),
                msg("is a failure"),
                msg("a tie is a failure"),
            ),
            "twist": Wording(
                msg("Is a twist, and pays nothing"),
                msg("is a twist, and pays nothing"),
                msg("a tie is a twist, and pays nothing"),
            ),
        },
        ("fail", "twist"),
    ),
    Switch(
        "gm_explodes",
        HouseRules.gm_explodes,
        msg("When false, the GM's sixes score but add no dice. A character's always do."),
        msg("The GM's sixes"),
        {
            "true": Wording(
                msg("Add dice, like anyone's"),
                msg("add dice, like anyone's"),
                msg("the GM's sixes add dice, like anyone's"),
            ),
            "false": Wording(
                msg("Only score"), msg("only score"), msg("the GM's sixes only score")
            ),
        },
    ),
    Switch(
        "start_level",
        HouseRules.start_level,
        msg("The level at which a new character's adjective and profession start."),
        msg("Starting level"),
        choices=range(1, MAX_POOL + 1),
        clause=lambda level: msg("the starting level is {level}", level=level),
    ),
    Switch(
        "success_from",
        HouseRules.success_from,
        msg("The lowest face that is a success, for both sides. Only sixes ever explode."),
        msg("The lowest face that succeeds"),
        choices=SCORING,
        clause=lambda face: msg("the lowest face that succeeds is {face}", face=face),
    ),
    Switch(
        "failure_xp",
        HouseRules.failure_xp,
        msg("The XP that an ordinary failure pays."),
        msg("XP for each failure"),
        choices=_PAYMENTS,
        clause=lambda xp: msg("a failure pays {xp} XP", xp=xp),
    ),
    Switch(
        "botch_xp",
        HouseRules.botch_xp,
        msg("The XP that a double botch pays, in place of a failure's."),
        msg("XP for a double botch"),
        choices=_PAYMENTS,
        clause=lambda xp: msg("a double botch pays {xp} XP", xp=xp),
    ),
    Switch(
        "dices_advance",
        HouseRules.dices_advance,
        msg(
            "When false, only the trait's own dice count for all sixes and the price of a new "
            "trait. They are the first of the throw."
        ),
        msg("Dices that help a trait"),
        {
            "true": Wording(
                msg("Must be sixes too, for a new trait"),
                msg("must be sixes too, for a new trait"),
                msg("dices that help must be sixes too, for a new trait"),
            ),
            "false": Wording(
                msg("Have no part in a new trait"),
                msg("have no part in a new trait, which goes by the trait's own dice"),
                msg("dices that help have no part in a new trait"),
            ),
        },
    ),
    Switch(
        "edition",
        HouseRules.edition,
        msg("In classic, the original game, the higher sum wins. Chosen when a campaign starts."),
        msg("The edition"),
        {
            "house": Wording(msg("House"), msg("house"), msg("the edition is house")),
            "classic": Wording(msg("Classic"), msg("classic"), msg("the edition is classic")),
        },
        choices=("house", "classic"),
        fixed=True,
    ),
)
CLASSIC_SWITCHES = (
    replace(SWITCHES[0], default=True),
    *(each for each in SWITCHES if each.name in ("ties", "failure_xp", "dices_advance")),
    replace(SWITCHES[-1], default="classic"),
)
