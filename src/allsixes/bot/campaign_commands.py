"""Slash commands for a channel's campaign and its seats."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from allsixes.bot.caller import Caller, announced, said
from allsixes.bot.markdown import escaped
from allsixes.bot.replies import Block, Reply
from allsixes.bot.slash import Slash, derived, option
from allsixes.campaign.settings import AllowRealDice, ChangeRules
from allsixes.campaign.state import GM, Campaign
from allsixes.campaign.view import View
from allsixes.errors import Error, Forbidden, Illegal
from allsixes.games.game import Game
from allsixes.games.inputs import Choice, Lookup
from allsixes.messages import joined, msg
from allsixes.names import MAX_NAME
from allsixes.service.credentials import Kind

GROUP = "campaign"
ABOUT = msg("This channel's campaign")


def start(offers: Sequence[tuple[Game[Any], Mapping[str, object]]]) -> Slash:
    """It offers only the games that Discord has."""

    def run(caller: Caller, name: str, game: int) -> Reply:
        played, rules = offers[game]
        view = caller.channels.start(caller.channel_id, caller.user, name, played.name, rules)
        return _opened(caller, view)

    name = option("name", msg("What it is called"), required=True, longest=MAX_NAME)
    game = option("game", msg("What it plays"), int, required=True)
    titles = [each.title for each, _ in offers]
    game = replace(game, options=tuple(map(str, titles)))
    about = msg("Start a campaign here, with you as its GM.")
    return Slash(_grouped("start"), about, run, [name, game], labels={str(t): t for t in titles})


def _bind(caller: Caller, link: str) -> Reply:
    return _opened(caller, caller.channels.bind(caller.channel_id, caller.user, link))


def _opened(caller: Caller, view: View) -> Reply:
    game = view.campaign.game
    create, roll = caller.way_to_join(game), caller.commands.get(f"{game.name}.roll")
    if create and roll:
        hint = msg("Join with /{create}, then /{roll}.", create=create, roll=roll)
    else:
        hint = msg("Join with /{create}.", create=create or "claim")
    here = msg("{name} is played here, in {game}.", name=view.campaign.name, game=game.title)
    return announced(joined([here, hint]), view.campaign.language)


def _unbind(caller: Caller) -> Reply:
    """It works even if the campaign can't be opened, as when its game is gone."""
    account, spoken = caller.account, caller.language.tag
    if not (caller.manages_channel or (account and account.seat == GM.id)):
        raise Forbidden(msg("Only the GM, or someone who manages this channel, can do that."))
    names = {each.id: each.name for each in caller.channels.library.campaigns()}
    words = msg("{name} is no longer played here. It is kept.", name=names[caller.campaign])
    with suppress(Error):
        spoken = caller.view.campaign.language
    caller.channels.unbind(caller.channel_id)
    return announced(words, spoken)


def _switches(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    for each in lookup.state.game.switches:
        if not each.fixed:
            # Its name and values are typed in English, so its title is there for other readers.
            typed = joined([each.name, each.range], ": ")
            yield Choice(each.name, label=joined([typed, each.title], " · "))


def _link(caller: Caller) -> Reply:
    table, url = caller.table, caller.table_url()
    if url is None:
        raise Illegal(
            msg("There is no web table. Its host can start the bot with --serve or --public-url.")
        )
    token = caller.channels.credentials.issue(Kind.LINK, table.id, caller.seated().seat)
    words = escaped(msg("This opens your seat, once. Keep it to yourself."))
    return Reply([Block(f"{words}\n<{url}/seat/{token}>")])


def _seat(caller: Caller, link: str) -> Reply:
    taken = caller.channels.take_seat(caller.table, caller.user, link)
    return said(msg("You are seated as {name}.", name=taken.label))


def _ping(caller: Caller, on: bool) -> Reply:
    caller.channels.amend(caller.campaign, caller.seated().id, pings=on)
    if on:
        return said(msg("You will be pinged when something waits on you."))
    return said(msg("You will not be pinged when something waits on you."))


def _grouped(name: str) -> str:
    return f"{GROUP} {name}"


_GM_LINK = msg("A link to the GM's seat, from the browser's menu or from: allsixes link")
_OWN_LINK = msg("Your seat link, from the browser's menu or from the GM")

COMMANDS = (
    Slash(
        _grouped("bind"),
        msg("Show a campaign that you already run in this channel."),
        _bind,
        [option("link", _GM_LINK, required=True)],
    ),
    Slash(_grouped("unbind"), msg("Stop showing the campaign here. Nothing is deleted."), _unbind),
    derived(
        ChangeRules,
        option("rule", msg("The house rule"), required=True, choices=_switches, longest=MAX_NAME),
        option("value", msg("Its new value"), required=True, longest=MAX_NAME),
        without=["rules"],
        name=_grouped("rule"),
        run=lambda caller, rule, value: caller.send(ChangeRules.kind, rules={rule: value}),
    ),
    derived(AllowRealDice, name=_grouped("real-dice")),
    Slash("link", msg("Get a private link that opens your seat in a browser."), _link),
    Slash(
        "seat",
        msg("Sit here in the seat that you already have in the browser."),
        _seat,
        [option("link", _OWN_LINK, required=True)],
    ),
    Slash(
        "ping",
        msg("Be pinged when the table is waiting on you."),
        _ping,
        [option("on", msg("Whether to be pinged"), bool, required=True)],
    ),
)
