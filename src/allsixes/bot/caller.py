"""Who sent an interaction, and from which campaign's channel. This runs in worker threads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from allsixes.bot import posts
from allsixes.bot.markdown import escaped
from allsixes.bot.replies import Block, Reply
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER, View
from allsixes.errors import Forbidden, Illegal, Invalid, NotFound
from allsixes.games.cast import Member
from allsixes.games.command import Command
from allsixes.games.game import Game
from allsixes.languages import Language
from allsixes.messages import Words, either, msg, speaking
from allsixes.service.channels import Account, Channel, Channels
from allsixes.service.table import Table
from allsixes.service.translations import language_of

_MOST_NAMED = 8


@dataclass
class Caller:
    channels: Channels
    commands: Mapping[str, str]
    """The name of each kind of command that Discord has."""
    table_url: Callable[[], str | None]
    channel_id: str
    user: str
    name: str
    interaction: str
    language: Language
    manages_channel: bool = False
    unsent: list[Block] = field(default_factory=list)
    """What they typed in a modal, which a refusal gives back."""

    @cached_property
    def channel(self) -> Channel | None:
        return self.channels.find(self.channel_id)

    @property
    def campaign(self) -> str:
        """Its id, which is known even when it can't be opened."""
        if self.channel is None:
            raise NotFound(
                msg(
                    "This channel has no campaign. A GM can use /campaign start, or /campaign bind."
                )
            )
        return self.channel.campaign

    @cached_property
    def table(self) -> Table:
        return self.channels.library.table(self.campaign)

    @cached_property
    def account(self) -> Account | None:
        """As it was before this interaction."""
        return self.channels.account(self.campaign, self.user)

    @cached_property
    def view(self) -> View:
        """Someone with no seat sees what players see."""
        try:
            return self.table.view(self.account.seat if self.account else ONLOOKER.id)
        except Forbidden:
            return self.table.view(ONLOOKER.id)

    def seated(self) -> Account:
        """Whoever can write in the channel is invited, once."""
        if self.account and self.account.seat not in self.view.campaign.seats:
            raise Forbidden(msg("The GM has removed your seat. With a new seat link, use /seat."))
        return self.account or self.channels.seat_newcomer(self.table, self.user, self.name)

    def note_language(self) -> None:
        """A direct message answers no interaction, so it goes by the last."""
        if self.channel and self.account and self.account.language != self.language.tag:
            self.channels.amend(self.campaign, self.user, language=self.language.tag)

    def only_character(self) -> Member:
        mine = [member for member in self.view.campaign.cast.active if self.view.plays(member.id)]
        if len(mine) == 1:
            return mine[0]
        if mine:
            names = either(member.name for member in mine[:_MOST_NAMED])
            raise Invalid(msg("Say which character: {names}.", names=names))
        if self.view.seat.gm:
            raise Invalid(msg("Say which character."))
        if create := self.way_to_join(self.table.game):
            raise Illegal(
                msg("You have no character yet. Use /{create}, or /claim.", create=create)
            )
        raise Illegal(msg("You have no character yet. Use /claim."))

    def way_to_join(self, game: Game[Any]) -> str | None:
        """The slash command with which a player makes a character."""
        create = game.create
        return self.commands.get(create.kind) if create and create.for_players else None

    def require_right(self, command: type[Command]) -> None:
        if not (command.for_players or self.view.seat.gm):
            raise Forbidden(msg("Only the GM can do that."))

    @property
    def request(self) -> str:
        """An interaction that comes twice happens once."""
        return f"discord:{self.interaction}"

    def send(self, kind: str, /, **fields: Any) -> Reply:
        command = read_command(kind, fields)
        self.require_right(type(command))
        entry, view = self.table.send(command, self.seated().seat, request=self.request)
        reply = posts.told(self.table, view, [entry])
        # A player is given only their half of a half-secret entry, which is the table's too.
        whole = not (entry.secret or entry.private or command.anonymous)
        return replace(reply, entry=entry.number) if whole else reply

    def send_privately(self, kind: str, /, **fields: Any) -> Reply:
        """Discord can show everyone the options of a command that is answered in public."""
        return replace(self.send(kind, **fields), entry=None)

    def send_anonymously(self, command: Command) -> None:
        """Seating a newcomer would name them. The seat that stands in for theirs isn't stored."""
        self.table.send(
            command, self.seated().seat if self.account else GM.id, request=self.request
        )


def said(words: Words) -> Reply:
    return Reply([Block(escaped(words))])


def announced(words: Words, campaign_language: str) -> Reply:
    with speaking(language_of(campaign_language)):
        public = said(words)
    return replace(said(words), public=public)
