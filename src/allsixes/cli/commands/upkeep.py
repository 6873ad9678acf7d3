"""Looking after a database, and getting into its seats."""

from contextlib import closing
from typing import Annotated

from allsixes.campaign.seat_commands import find_seat
from allsixes.campaign.state import GM
from allsixes.cli.screen import Screen
from allsixes.cli.session import Reply, Session, one_line
from allsixes.cli.syntax import OneWord
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.errors import Damaged, Illegal, NotFound
from allsixes.games.inputs import Input
from allsixes.messages import joined, msg, plural, together


class Check(TerminalCommand):
    about = msg("Verify the database, by replaying every campaign.")

    def run(self, session: Session) -> Reply:
        from allsixes.service import integrity

        if not session.has_database():
            raise NotFound(msg("There is no database there to check."))
        found = integrity.check(session.library)
        sound = [each for each in found if each.fault is None]
        if faults := [f"{each.name}: {each.fault}" for each in found if each.fault]:
            playable = msg("Sound: {names}.", names=together(each.name for each in sound))
            raise Damaged(joined([*faults, playable if sound else ""], "\n"))
        total = sum(each.entries or 0 for each in sound)
        words = msg(
            "All is sound: {campaigns}, {entries}.",
            campaigns=plural("{count:,} campaign", "{count:,} campaigns", len(sound)),
            entries=plural("{count:,} entry", "{count:,} entries", total),
        )
        return one_line(
            {"campaigns": [{"name": c.name, "entries": c.entries} for c in sound]}, words
        )


class Transfer(TerminalCommand):
    about = msg(
        "Copy every campaign, or the one in --campaign, to another database with its seats."
    )

    database: Annotated[OneWord, Input(msg("A file, or a postgresql:// URL"), positional=True)]

    def run(self, session: Session) -> Reply:
        from allsixes.service.library import Library

        library, chosen = session.library, session.chosen.campaign
        only = None if chosen is None else library.find(chosen).id
        if not library.campaigns():
            where = library.database.where
            raise NotFound(msg("There are no campaigns in {database}.", database=where))
        if Library.is_open(self.database):
            raise Illegal(
                msg("That is the database in use, or part of it. Give another to copy to.")
            )
        with closing(Library(self.database)) as target:
            names = [each.name for each in library.transfer(target, only)]
        words = msg(
            "Copied {names} to {database}. From now on, give that to --db.",
            names=together(names),
            database=target.database.where,
        )
        return one_line({"campaigns": names}, words)


class Link(TerminalCommand):
    about = msg("Get a code that opens a seat once, on Discord or in a browser.")

    seat: Annotated[str | None, Input(msg("Otherwise the GM's"), positional=True)] = None

    def run(self, session: Session) -> Reply:
        from allsixes.service.credentials import Credentials, Kind

        table = session.table()
        seat = GM if self.seat is None else find_seat(table.view().campaign, self.seat)
        code = Credentials(session.library).issue(Kind.LINK, table.id, seat.id)
        opens = msg(
            "This opens {name}'s seat at {campaign}, once: {code}",
            name=seat.name,
            campaign=table.name,
            code=code,
        )

        def draw(screen: Screen) -> None:
            screen.line(opens, bold=code)
            # untranslated: Discord's commands
            slash = "/campaign bind" if seat.gm else "/seat"
            screen.line(msg("On Discord, give it to {command}.", command=slash))
            screen.line(msg("In a browser, add /seat/{code} to the table's address.", code=code))

        return Reply({"seat": seat.name, "code": code}, draw)
