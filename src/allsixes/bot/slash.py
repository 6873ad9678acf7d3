"""A slash command as plain data, derived from a class. A game's `Part` holds its exceptions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from allsixes.bot.blocks import chances_block
from allsixes.bot.caller import Caller
from allsixes.bot.replies import Press, Reply
from allsixes.campaign.view import View
from allsixes.games import catalog
from allsixes.games.command import Command, OddsQuestion, Request
from allsixes.games.game import Game
from allsixes.games.inputs import Input, Parameter
from allsixes.games.secret import Secrecy
from allsixes.messages import Words, joined, msg

Run = Callable[..., Reply]
"""It is given the caller, then the options that were filled in, by their fields' names."""


@dataclass(frozen=True)
class Upload:
    """The type of an option that takes a file."""

    size: int
    download: Callable[[], bytes]


OPTION_TYPES = (bool, int, str, Upload)


@dataclass(frozen=True)
class Slash:
    name: str
    """As it is typed, after its group if it has one."""
    about: Words
    run: Run
    parameters: Sequence[Parameter] = ()
    request: type[Request] = Request
    labels: Mapping[str, Words] = field(default_factory=dict)
    """Our words for its options' fixed choices, which other languages show in their place."""

    @property
    def kind(self) -> str:
        return getattr(self.request, "kind", self.name)


@dataclass(frozen=True)
class Part:
    """What a game's `discord.py` has under the name `PART`."""

    commands: Sequence[Slash] = ()
    """In place of those that would be derived."""
    prompts: Mapping[str, Words] = field(default_factory=dict)
    """How a menu or a modal asks for each field, if not with its help."""
    titles: Mapping[str, Callable[[Secrecy], Words]] = field(default_factory=dict)
    """The title of each command's modal, if not its button's label."""
    asks_first: Mapping[str, Callable[[View, Press], tuple[str, ...]]] = field(default_factory=dict)
    """For a command's button: fields to ask for before its action's own, up to two in all."""
    odds_labels: Mapping[str, Words] = field(default_factory=dict)
    """The `Slash.labels` of its `odds`."""


def part_of(game: Game[Any]) -> Part:
    part = getattr(catalog.part(game.name, "discord"), "PART", None)
    return part if isinstance(part, Part) else Part()


def option(
    name: str, help_: Words, kind: type = str, *, required: bool = False, **more: Any
) -> Parameter:
    return Parameter(name, Input(help_, **more), kind, required=required)


def derived(
    command: type[Command],
    *changed: Parameter,
    without: Collection[str] = (),
    name: str = "",
    about: Words = "",
    run: Run | None = None,
) -> Slash:
    """Each of `changed` takes the place of the field with its name, or is added."""

    def send(caller: Caller, /, **fields: Any) -> Reply:
        return caller.send(command.kind, **fields)

    name = name or command.kind.replace(".", " ").replace("_", "-")
    about = about or command.about or name
    return Slash(
        name,
        about if command.for_players else msg("GM: {about}", about=about),
        run or send,
        _parameters(command, changed, without),
        command,
    )


def odds_of(game: Game[Any], question: type[OddsQuestion[Any]]) -> Slash:
    """Under the channel's house rules, if this is its game."""

    def run(caller: Caller, /, **fields: Any) -> Reply:
        state = game.empty_under({})
        if caller.channel and caller.table.game.name == game.name:
            state = caller.view.campaign.game.empty_under(caller.view.campaign.rules)
        odds = question.read(fields).answer(state)
        rows = [(each.label, each.value) for each in odds.rows]
        more = (msg("{figure}: {value}", figure=f.label, value=f.text) for f in odds.figures)
        return Reply([chances_block(odds.title, rows, joined([odds.caution, *more], " · "))])

    name = f"{game.name} odds"  # untranslated: a command's name
    labels = part_of(game).odds_labels
    return Slash(name, question.about or name, run, _parameters(question), question, labels)


def _parameters(
    request: type[Request], changed: Sequence[Parameter] = (), without: Collection[str] = ()
) -> list[Parameter]:
    merged = {**request.parameters(), **{each.name: each for each in changed}}
    # One that is required stays, whatever its type, so that the command is seen to need a part.
    return [
        each
        for name, each in merged.items()
        if name not in without
        if each.required or (each.type in OPTION_TYPES and not each.input.internal)
    ]
