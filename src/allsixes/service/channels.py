"""A chat channel as one more window on a campaign, and its users' seats there."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from sqlalchemy import Connection

from allsixes.campaign.events import Seat
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER, View
from allsixes.errors import Forbidden, Illegal, Invalid, StorageError
from allsixes.matching import named
from allsixes.messages import language, msg, speaking
from allsixes.names import MAX_NAME, new_name
from allsixes.service.credentials import Credentials
from allsixes.service.library import Library
from allsixes.service.table import Table
from allsixes.service.translations import language_of
from allsixes.store import channel_bindings
from allsixes.store.channel_bindings import Account, Channel

__all__ = ["Account", "Channel", "Channels"]


class Channels:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.credentials = Credentials(library)
        self._database = library.database

    def find(self, channel: str) -> Channel | None:
        with self._database.reading() as connection:
            return channel_bindings.channel(connection, channel)

    def behind(self) -> list[str]:
        """The channels whose campaigns have entries that they haven't been shown."""
        with self._database.reading() as connection:
            return channel_bindings.behind(connection)

    def mark_posted(self, channel: Channel, number: int) -> None:
        with self._database.writing() as connection:
            channel_bindings.mark_posted(connection, channel, number)

    def start(
        self, channel: str, user: str, name: str, game: str, rules: Mapping[str, object]
    ) -> View:
        self._require_free(channel)
        table = self.library.create_ready(name, game, rules, guest=True)
        try:
            return self._bind(channel, user, table)
        except StorageError as error:
            raise Illegal(
                msg(
                    "{campaign} is saved, but the database failed before it was bound here. "
                    "The bot's host can make you a link for /campaign bind.",
                    campaign=table.name,
                )
            ) from error

    def bind(self, channel: str, user: str, link: str) -> View:
        """The proof is a link to the GM's seat, which is used up."""
        self._require_free(channel)
        table, seat = self.credentials.linked(_code(link))
        if seat != GM.id:
            raise Forbidden(
                msg("That link is for a player's seat. Only the GM can bind a campaign.")
            )
        self.credentials.redeem(_code(link))
        return self._bind(channel, user, table)

    def unbind(self, channel: str) -> None:
        with self._database.writing() as connection:
            channel_bindings.unbind(connection, channel)

    def accounts(self, campaign: str) -> list[Account]:
        with self._database.reading() as connection:
            return channel_bindings.seated(connection, campaign)

    def account(self, campaign: str, user: str) -> Account | None:
        with self._database.reading() as connection:
            return _account(connection, campaign, user)

    def amend(self, campaign: str, user: str, **changes: Any) -> None:
        """The rest is read under the lock, so that two changes at once are both kept."""
        with self._database.writing() as connection:
            if was := _account(connection, campaign, user):
                channel_bindings.put_account(connection, campaign, replace(was, **changes))

    def seat_newcomer(self, table: Table, user: str, name: str) -> Account:
        campaign = table.view(ONLOOKER.id).campaign
        with speaking(language_of(campaign.language)):
            base = str(msg("Player"))
        with suppress(Invalid):
            base = new_name(name[: MAX_NAME - 6])
        names = (base if n == 1 else f"{base} ({n})" for n in count(1))
        free = next(each for each in names if not named(each, campaign.seats.values()))
        # Keyed by the user, so that two commands at once make one seat.
        seat = table.seat_newcomer(free, None, f"account:{user}")
        with self._database.writing() as connection:
            return _seat(connection, table.id, user, seat)

    def take_seat(self, table: Table, user: str, link: str) -> Seat:
        linked, seat = self.credentials.linked(_code(link))
        if linked.id != table.id:
            raise Illegal(msg("That link is for a seat in another campaign."))
        taken = table.view(seat).seat
        self.credentials.redeem(_code(link))
        with self._database.writing() as connection:
            _seat(connection, table.id, user, seat)
        return taken

    def _require_free(self, channel: str) -> None:
        if self.find(channel):
            raise _taken()

    def _bind(self, channel: str, user: str, table: Table) -> View:
        """Gives what the channel may see. It is read first, so nothing can fail once bound."""
        view = table.view(ONLOOKER.id)
        with self._database.writing() as connection:
            if channel_bindings.channel(connection, channel):
                raise _taken()
            channel_bindings.bind(connection, Channel(channel, table.id, view.number))
            _seat(connection, table.id, user, GM.id)
        return view


def _account(connection: Connection, campaign: str, user: str) -> Account | None:
    return next(
        (each for each in channel_bindings.seated(connection, campaign) if each.id == user), None
    )


def _seat(connection: Connection, campaign: str, user: str, seat: int) -> Account:
    """In the language being spoken, which is that user's. Their choice of pings is kept."""
    was = _account(connection, campaign, user)
    account = Account(user, seat, bool(was and was.pings), language().tag)
    channel_bindings.put_account(connection, campaign, account)
    return account


def _code(link: str) -> str:
    return link.strip().strip("<>").rpartition("/")[2]


def _taken() -> Illegal:
    return Illegal(
        msg("This channel already has a campaign. Unbind it, or use a thread or another channel.")
    )
