"""What the soak's clients sent and were told, held against what the database has."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import select

from allsixes.campaign import reports
from allsixes.store.schema import entries


class Broken(Exception):
    """A promise that the server made."""


@dataclass
class Command:
    campaign: str
    request: str
    kind: str
    fields: dict
    by_form: bool
    """A form is told only its entry's number. The API is told the dice too."""
    refusable: bool
    answers: list[dict] = field(default_factory=list)
    kills: list[datetime] = field(default_factory=list)
    """Those that left it without an answer."""


def audit(library, club, commands):
    """Gives the commands that were stored but unanswered at a kill, by that kill's time."""
    sent, caught = defaultdict(list), defaultdict(list)
    for command in commands:
        sent[command.campaign].append(command)
    for made in club:
        for command, entry in _audit(library, made, sent[made["campaign"]]):
            if kill := next((each for each in command.kills if entry.at < each), None):
                caught[kill].append(command)
    return caught


def _audit(library, made, commands):
    campaign = made["campaign"]
    rows = select(entries.c.number, entries.c.request).where(entries.c.campaign == campaign)
    with library.database.reading() as connection:
        requests = dict(connection.execute(rows).all())
    if sorted(requests) != list(range(1, len(requests) + 1)):
        raise Broken(f"The log of {campaign} has a gap.")
    # Each entry must be one command's, so a second copy shows under any request id or none.
    unclaimed = Counter(request for number, request in requests.items() if number > made["number"])
    table = library.table(campaign)
    view = table.view()
    log = {entry.number: entry for entry in table.history(view)}
    for command in commands:
        times = unclaimed.pop(command.request, 0)
        if times != (0 if command.refusable else 1):
            raise Broken(f"Stored {times} times: {command}")
        if command.refusable:
            continue
        for answer in command.answers:
            number = answer["entry"]
            if requests.get(number) != command.request:
                raise Broken(f"Stored under another number: {command}")
            if not answer.items() <= (stored := reports.of_entry(view, log[number])).items():
                raise Broken(f"Stored as {stored}: {command}")
        yield command, log[number]
    if unclaimed:
        raise Broken(f"{campaign} has entries that nobody sent: {unclaimed}")
