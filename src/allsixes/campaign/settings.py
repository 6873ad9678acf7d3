"""Starting a campaign, and changing how it is played."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from allsixes.campaign import events
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.errors import Illegal, Missing
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import MAX_LISTED, Name
from allsixes.games.game import Game
from allsixes.games.inputs import Choice, Input, Lookup
from allsixes.games.secret import Secrecy
from allsixes.games.switches import Value, defaults, read_switches
from allsixes.languages import LANGUAGES
from allsixes.matching import find
from allsixes.messages import field, language, msg
from allsixes.names import new_name

START = "new"
"""The command of every campaign's first entry."""


def start(name: str, game: Game[Any], rules: Mapping[str, object]) -> events.Started:
    game = game.under(read_switches(rules, game.switches))
    values = defaults(game.switches) | read_switches(rules, game.switches)
    return events.Started(Audience.TABLE, new_name(name), game.name, values, language().tag)


class ChangeRules(CampaignCommand):
    kind = "rules"
    about = msg("Change house rules. Past rolls keep their results.")

    rules: Annotated[dict[str, Value], Field(min_length=1, max_length=MAX_LISTED)]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        values = read_switches(self.rules, campaign.game.switches)
        for switch in campaign.game.switches:
            if switch.name in values and values[switch.name] != campaign.rules[switch.name]:
                switch.require_open()
        yield events.RulesChanged(Audience.TABLE, values)


def _languages(lookup: Lookup[Any] | None = None) -> Iterable[Choice]:
    return (Choice(name, tag) for tag, name in LANGUAGES.items())


class SetLanguage(CampaignCommand):
    """It takes a language's own name or its tag: Deutsch, or de."""

    kind = "language"
    about = msg("Set the language of the big screen and the Discord channel.")
    examples = ("de",)
    bookkeeping = True

    language: Annotated[Name, Input(msg("Which language"), positional=True, choices=_languages)]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        tag = next((each for each in LANGUAGES if each.casefold() == self.language.casefold()), "")
        missing = msg("There is no language called {name}.")
        tag = tag or str(find(self.language, _languages(), missing).detail)
        yield events.LanguageSet(Audience.TABLE, tag)


class AllowRealDice(CampaignCommand):
    kind = "real_dice"
    about = msg("Let players type in real dice, or stop them.")
    bookkeeping = True
    in_terminal = False

    allowed: Annotated[bool, Input(msg("Whether players may type in their own faces"))]

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        yield events.RealDiceAllowed(Audience.TABLE, self.allowed)


class SetSecrecy(CampaignCommand):
    """A switch that is left out stays as it is. Turning one off reveals nothing."""

    kind = "secrecy"
    about = msg("Hide what you set, or roll in secret, from now on.")
    examples = ("--hidden",)
    bookkeeping = True
    undo = Undo.NEVER

    hidden: Annotated[
        bool | None, Input(msg("Hide every opposition that you set"), opposite="shown")
    ] = None
    secret: Annotated[
        bool | None, Input(msg("Make every roll that you start secret"), opposite="open")
    ] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if campaign.game.secret is None:
            raise Illegal(
                msg(
                    "{game} has no hidden or secret rolls of its own to turn on or off.",
                    game=campaign.game.title,
                )
            )
        if self.hidden is None and self.secret is None:
            raise Missing(
                msg(
                    "Turn {hidden} or {secret} on or off.",
                    hidden=field("hidden"),
                    secret=field("secret"),
                )
            )
        hidden = ctx.secrecy.hidden if self.hidden is None else self.hidden
        secret = ctx.secrecy.secret if self.secret is None else self.secret
        yield events.SecrecySet(Audience.GM, Secrecy(hidden, secret))
