"""Where a server decides a command: on its event loop, on a thread, or in another process."""

from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from allsixes.campaign.entry import Entry
from allsixes.campaign.talk import Chat
from allsixes.campaign.undo import UndoEntry
from allsixes.campaign.view import View
from allsixes.errors import Error
from allsixes.games.command import Command, GameCommand
from allsixes.service.open_log import LONG
from allsixes.service.table import Sent, Table
from allsixes.web.background import Background


async def send(
    table: Table, view: View, command: Command, request: str | None, background: Background
) -> Sent:
    """As this view's seat."""
    seat, draft = view.seat.id, None
    if isinstance(command, UndoEntry) and command.entry and view.number - command.entry > LONG:
        entry = await run_in_threadpool(background.on_log, _send, table, command, seat, request)
        return entry, await run_in_threadpool(table.view, seat)
    # These never look back through the log, and are nearly all that a table sends.
    if isinstance(command, GameCommand | Chat):
        with suppress(Error):
            draft = table.draft(command, seat, request, from_memory=True)
    draft = draft or await run_in_threadpool(table.draft, command, seat, request)
    return await draft.store_together()


def _send(table: Table, command: Command, seat: int, request: str | None) -> Entry:
    return table.send(command, seat, request=request)[0]
