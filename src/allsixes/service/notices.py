"""Which browser is owed a notice, and when.

All of it is kept in the database, so a restart loses none, and of several servers only one sends.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from allsixes.campaign.view import View
from allsixes.errors import Error, Forbidden, OverLimit
from allsixes.messages import language, msg
from allsixes.service import push
from allsixes.service.library import Library
from allsixes.service.seat_requests import SeatRequests
from allsixes.service.waiting import Waiting, waiting_on
from allsixes.store import campaign_list, channel_bindings, subscriptions, tokens
from allsixes.store.subscriptions import Subscriber

GRACE = 5.0
"""Seconds in which a page can say that it is being looked at, and more can join the notice."""
GAP = 60.0
"""The least time between two notices from one table to one browser."""
RETRIES = (60.0, 300.0, 1_800.0, 3 * 3600.0, 12 * 3600.0)
"""How long each try is given before the next."""
MOST_FOR_A_SEAT = 20

_KEY = "push_key"
_LEFT_ALONE = 60.0
"""A campaign that can't be opened isn't tried again for this long."""


@dataclass(frozen=True)
class Owed:
    to: Subscriber
    title: str
    waiting: Sequence[Waiting]
    """What hasn't been told comes first."""


@dataclass(frozen=True)
class _Found:
    view: View
    waiting: Sequence[Waiting]


class Notices:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._database = library.database
        self._requests = SeatRequests(library)
        self._broken: dict[str, float] = {}

    def key(self) -> str:
        """The private key that push services know this database by."""
        with self._database.reading() as connection:
            if key := campaign_list.setting(connection, _KEY):
                return key
        new = push.new_key()
        with self._database.writing() as connection:
            key = campaign_list.setting(connection, _KEY) or new
            campaign_list.put_setting(connection, _KEY, key)
        return key

    def waiting(self, campaign: str, view: View) -> list[Waiting]:
        return waiting_on(
            self._library.table(campaign), view, self._requests.open_at(campaign, view)
        )

    def subscribe(
        self,
        campaign: str,
        view: View,
        token: str,
        origin: str,
        subscription: push.Subscription,
        in_use: Callable[[str], bool],
    ) -> None:
        """It takes the place of the seat's subscriptions at origins that aren't `in_use`."""
        seat, digest, tag = view.seat.id, tokens.digest_of(token), language().tag
        new = Subscriber(campaign, digest, seat, origin, **vars(subscription), language=tag)
        with self._database.reading() as connection:
            if new in map(_afresh, subscriptions.of_campaign(connection, campaign, seat)):
                return
        new = _told(new, _Found(view, self.waiting(campaign, view)))
        with self._database.writing() as connection:
            for old in subscriptions.of_campaign(connection, campaign):
                same_browser = old.digest == digest or old.endpoint == new.endpoint
                if same_browser or (old.seat == seat and not in_use(old.origin)):
                    subscriptions.remove(connection, campaign, old.digest)
            if len(subscriptions.of_campaign(connection, campaign, seat)) >= MOST_FOR_A_SEAT:
                raise OverLimit(
                    msg(
                        "A seat can be notified on {most} devices. Sign out the others first.",
                        most=MOST_FOR_A_SEAT,
                    )
                )
            subscriptions.add(connection, new)

    def unsubscribe(self, campaign: str, token: str) -> None:
        with self._database.writing() as connection:
            subscriptions.remove(connection, campaign, tokens.digest_of(token))

    def reached(self, campaign: str) -> set[int]:
        """The seats that have asked to be told, by a browser or in a chat."""
        with self._database.reading() as connection:
            browsers = subscriptions.of_campaign(connection, campaign)
            accounts = channel_bindings.seated(connection, campaign)
        return {each.seat for each in browsers} | {each.seat for each in accounts if each.pings}

    def seen(self, campaign: str, view: View) -> None:
        """The seat is looking at the table, so none of its browsers needs telling."""
        with self._database.reading() as connection:
            if not (theirs := subscriptions.of_campaign(connection, campaign, view.seat.id)):
                return
        found = _Found(view, self.waiting(campaign, view))
        if all(each.told == _keys(found.waiting) and each.due is None for each in theirs):
            return
        with self._database.writing() as connection:
            for each in subscriptions.of_campaign(connection, campaign, view.seat.id):
                subscriptions.update(connection, _told(each, found))

    def claim(self) -> list[Owed]:
        """What is to be sent now. Each comes up again after a while, unless it is settled."""
        now, owed = time.time(), []
        with self._database.reading() as connection:
            wanted = {(e.campaign, e.seat) for e in subscriptions.to_check(connection, now)}
        # Campaigns are opened before the lock is taken, so that no roll waits for that.
        if not (seats := self._look_at(wanted, now)):
            return []
        with self._database.writing() as connection:
            for campaign, at_table in seats.items():
                for each in subscriptions.of_campaign(connection, campaign):
                    if each.seat in at_table:
                        owed += _advance(connection, each, at_table[each.seat], now)
        return owed

    def settle(self, owed: Owed, answer: push.Answer) -> None:
        now, sent = time.time(), owed.to
        with self._database.writing() as connection:
            for each in subscriptions.of_campaign(connection, sent.campaign, sent.seat):
                if each.endpoint != sent.endpoint:
                    continue
                if answer.outcome is push.Outcome.GONE:
                    subscriptions.remove(connection, each.campaign, each.digest)
                elif each.due != sent.due:
                    continue  # The seat has looked meanwhile.
                elif answer.outcome is push.Outcome.SENT:
                    done = replace(each, told=_keys(owed.waiting), due=now + GAP, tries=0)
                    subscriptions.update(connection, done)
                else:
                    due = max(each.due or now, now + min(answer.wait, RETRIES[-1]))
                    subscriptions.update(connection, replace(each, due=due))

    def _look_at(
        self, wanted: set[tuple[str, int]], now: float
    ) -> dict[str, dict[int, _Found | None]]:
        """None stands for a seat that has been removed."""
        found: defaultdict[str, dict[int, _Found | None]] = defaultdict(dict)
        self._broken = {campaign: until for campaign, until in self._broken.items() if until > now}
        for campaign, seat in wanted:
            if campaign in self._broken:
                continue
            try:
                view = self._library.table(campaign).view(seat)
                seen = _Found(view, self.waiting(campaign, view))
                found[campaign][seat] = seen
            except Forbidden:
                found[campaign][seat] = None
            except Error as error:
                logging.getLogger("allsixes").warning("%s", error)
                self._broken[campaign] = now + _LEFT_ALONE
        return found


def _advance(
    connection: Connection, was: Subscriber, found: _Found | None, now: float
) -> list[Owed]:
    if found is None:
        subscriptions.remove(connection, was.campaign, was.digest)
        return []
    if found.view.number < was.checked:
        return []  # Another server has looked since.
    told = set(was.told.split())
    old = [each for each in found.waiting if each.key in told]
    fresh = [each for each in found.waiting if each.key not in told]
    checked, owed = replace(was, checked=found.view.number, told=_keys(old)), []
    if was.due is None:
        checked = replace(checked, due=now + GRACE if fresh else None)
    elif was.due <= now and fresh and was.tries < len(RETRIES):
        checked = replace(checked, due=now + RETRIES[was.tries], tries=was.tries + 1)
        owed = [Owed(checked, found.view.campaign.name, [*fresh, *old])]
    elif was.due <= now:
        checked = _told(was, found)
    if checked != was:
        subscriptions.update(connection, checked)
    return owed


def _told(subscriber: Subscriber, found: _Found) -> Subscriber:
    return replace(_afresh(subscriber), checked=found.view.number, told=_keys(found.waiting))


def _afresh(subscriber: Subscriber) -> Subscriber:
    return replace(subscriber, checked=0, told="", due=None, tries=0)


def _keys(waiting: Sequence[Waiting]) -> str:
    return " ".join(sorted(each.key for each in waiting))
