"""A plain form for any command, and where a game's default page puts each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from allsixes.campaign.cast_commands import Cancel
from allsixes.campaign.settings import SetSecrecy
from allsixes.campaign.view import View
from allsixes.games.cast import Member
from allsixes.games.command import Command
from allsixes.games.inputs import Parameter, Role
from allsixes.games.pending import Pending
from allsixes.messages import Words
from allsixes.web.controls import Control, control_for


@dataclass(frozen=True)
class Form:
    command: type[Command]
    title: Words
    member: Member | None
    known: Mapping[str, str]
    """These are sent as hidden fields."""
    main: list[Control]
    more: list[Control]
    """These can be folded away."""

    @property
    def forecasts(self) -> bool:
        return self.command.has_forecast()

    @property
    def rolls(self) -> bool:
        return self.forecasts or _with_role(self.command, Role.FACES) is not None

    @property
    def start(self) -> dict[str, str]:
        """What it sends if nobody touches it."""
        shown = {each.parameter.name: each.start for each in (*self.main, *self.more)}
        return {**self.known, **{name: value for name, value in shown.items() if value}}


@dataclass(frozen=True)
class Forms:
    """Those that one seat may send."""

    view: View

    def of(
        self,
        command: type[Command],
        member: Member | None = None,
        pending: int | None = None,
        asks: Sequence[str] | None = None,
        title: Words = "",
    ) -> Form | None:
        """None if the seat may not send it, or if a field that it needs has no control."""
        view, subject, known = self.view, _subject(command), {}
        if not (view.seat.gm or command.for_players):
            return None
        if member is None and subject and subject.input.role is Role.ACTOR:
            member = self._only_character()
        if member and subject:
            known[subject.name] = f"#{member.id}"
        if pending is not None and (which := _with_role(command, Role.PENDING)):
            known[which.name] = str(pending)
        main: list[Control] = []
        more: list[Control] = []
        for name, parameter in command.parameters().items():
            if name in known:
                continue
            choices = view.choices(command, parameter, None if parameter.input.of else member)
            control = control_for(parameter, choices) if self._may_give(parameter) else None
            if control:
                asked = parameter.input.positional if asks is None else name in asks
                (main if asked or parameter.required else more).append(control)
            elif parameter.required:
                return None
        main.sort(key=lambda control: control.parameter is not subject)
        return Form(command, title or command.about or command.kind, member, known, main, more)

    def every(self) -> list[Form]:
        """The game's own come first."""
        game = self.view.campaign.game
        useless: set[type[Command]] = set() if game.secret else {SetSecrecy}
        if not any(each.rollers for each in self.view.pending):
            useless.add(Cancel)
        commands = dict.fromkeys((*game.commands, *self.view.commands.values()))
        return self._all(each for each in commands if each not in useless)

    def new_character(self) -> Form | None:
        create = self.view.campaign.game.create
        return self.of(create) if create else None

    def on_sheet(self, member: Member) -> list[Form]:
        """What the character can do. The main roll comes first."""
        forms = self._all(self._about(Role.ACTOR), member)
        return sorted(forms, key=lambda form: (not form.forecasts, not form.rolls))

    def in_edit(self, member: Member) -> list[Form]:
        return self._all(self._about(Role.CHARACTER), member)

    def on_desk(self) -> list[Form]:
        return self._all(self._about(None))

    def answers(self, pending: Pending) -> list[Form]:
        member, commands = self.view.campaign.cast[pending.character], self.view.commands
        return [
            form
            for each in pending.actions
            if self.view.seat.gm or not each.for_gm
            if (form := self.of(commands[each.command], member, pending.id, each.asks, each.label))
        ]

    def _all(self, commands: Iterable[type[Command]], member: Member | None = None) -> list[Form]:
        return [form for command in commands if (form := self.of(command, member))]

    def _about(self, role: Role | None) -> list[type[Command]]:
        """The game's commands whose character has this role, but for answers to what waits."""
        game = self.view.campaign.game
        return [
            command
            for command in game.commands
            if command is not game.create and not _with_role(command, Role.PENDING)
            if ((subject := _subject(command)) and subject.input.role) is role
        ]

    def _may_give(self, parameter: Parameter) -> bool:
        typed_dice = parameter.input.role is Role.FACES and not self.view.campaign.real_dice
        return self.view.seat.gm or not (parameter.for_gm or typed_dice)

    def _only_character(self) -> Member | None:
        view = self.view
        own = [each for each in view.campaign.cast.active if view.seat.gm or view.plays(each.id)]
        return own[0] if len(own) == 1 else None


def _with_role(command: type[Command], role: Role) -> Parameter | None:
    return next((each for each in command.parameters().values() if each.input.role is role), None)


def _subject(command: type[Command]) -> Parameter | None:
    """The field for the one character that it is about."""
    about = (each for each in command.parameters().values() if not each.many)
    return _with_role(command, Role.ACTOR) or next(
        (each for each in about if each.input.role is Role.CHARACTER and each.required), None
    )
