"""Sending the notices that are owed, apart from everything that a roll waits for."""

import asyncio
import logging
from contextlib import suppress

from pydantic_core import to_json

from allsixes.campaign.state import GM
from allsixes.errors import StorageError
from allsixes.messages import msg, plural, speaking
from allsixes.service import push
from allsixes.service.credentials import Kind
from allsixes.service.notices import Owed
from allsixes.service.translations import language_of
from allsixes.web.site import Site

SWEEP = 2.0
"""Seconds between looks for what is owed."""
_MOST_AT_ONCE = 200
_LINES = 3
_LONGEST_LINE = 160
"""With `_LINES`, this keeps a notice within what every push service takes, in any script."""

_log = logging.getLogger("allsixes")


async def notify(site: Site) -> None:
    """Until it is cancelled."""
    room = asyncio.Semaphore(_MOST_AT_ONCE)

    async def deliver(owed: Owed) -> None:
        async with room:
            try:
                await _deliver(site, owed)
            except StorageError:
                return  # It comes up again.
            except Exception:
                _log.exception("A notice could not be sent.")

    async with asyncio.TaskGroup() as sending:
        while True:
            await asyncio.sleep(SWEEP)
            if site.reach.tunnel.stage == "starting":
                continue  # A notice should lead to the address that is about to open.
            try:
                with suppress(StorageError):
                    for owed in await asyncio.to_thread(site.notices.claim):
                        sending.create_task(deliver(owed))
            except Exception:
                _log.exception("Notices could not be worked out.")


async def _deliver(site: Site, owed: Owed) -> None:
    to = owed.to
    key, url = await asyncio.to_thread(lambda: (site.notices.key(), _place(site, owed)))
    subscription = push.Subscription(to.endpoint, to.p256dh, to.auth)
    notice = {"title": owed.title, "url": url, "tag": to.campaign}
    with speaking(await asyncio.to_thread(language_of, to.language)):
        bodies = _body(owed), str(msg("Something waits on you."))
    for body in bodies:
        payload = to_json({**notice, "body": body})
        answer = await push.send(subscription, payload, key=key, site=to.origin, topic=to.campaign)
        if answer.outcome is not push.Outcome.TOO_LARGE:
            break
    await asyncio.to_thread(site.notices.settle, owed, answer)


def _place(site: Site, owed: Owed) -> str:
    """A browser that knows only an address that is gone is shown a way in at the new one."""
    to, public = owed.to, site.reach.public_url
    if not public or site.is_at(to.origin):
        return f"{to.origin}/t/{to.campaign}#waiting"
    if to.seat == GM.id:
        # The GM has nobody to ask. Only a device that holds the seat can decrypt this.
        return f"{public}/seat/{site.credentials.issue(Kind.LINK, to.campaign, to.seat)}"
    return f"{public}/join/{site.credentials.invitation(to.campaign)}"


def _body(owed: Owed) -> str:
    lines = [str(each.text) for each in owed.waiting[:_LINES]]
    lines = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines]
    if more := len(owed.waiting) - len(lines):
        lines.append(str(plural("{count} more waits on you", "{count} more wait on you", more)))
    return "\n".join(lines)
