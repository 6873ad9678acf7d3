"""Looking at a campaign: sheets, the log, a search, what waits, and luck."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from allsixes.campaign import reports
from allsixes.campaign.luck import CAVEAT, luck
from allsixes.campaign.talk import Note
from allsixes.cli.entries import draw_pause, draw_pending, write_entry
from allsixes.cli.field_types import Secrets
from allsixes.cli.screen import HEADING, NOTABLE, Part, Screen
from allsixes.cli.session import Reply, Session
from allsixes.cli.sheets import draw_section, draw_sheet
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.games.inputs import Input, anyone
from allsixes.messages import joined, listed, msg

_PAGE = 20

Count = Annotated[int | None, Field(ge=1)]


class Sheet(TerminalCommand):
    about = msg("Show a character's sheet, or everyone's.")

    name: Annotated[str | None, Input(positional=True, choices=anyone)] = None

    def run(self, session: Session) -> Reply:
        view, everyone = session.view(), self.name is None
        members = view.campaign.cast.active if self.name is None else [view.find(self.name)]
        retired = [member.name for member in view.campaign.cast if member.retired and everyone]
        away = [member.name for member in members if member.off_stage and everyone]
        drawn = view.campaign.cast.on_stage if everyone else members

        def draw(screen: Screen) -> None:
            if not members:
                screen.line(msg("There are no characters in play."))
            waiting = view.pending
            for index, member in enumerate(drawn):
                if index:
                    screen.line()
                draw_sheet(screen, view, member)
                draw_pending(
                    screen, session, view, (p for p in waiting if p.character == member.id)
                )
            if everyone and (counters := view.counters(None)).rows:
                screen.line()
                screen.line((msg("The table"), HEADING))
                draw_section(screen, counters)
            if away:
                screen.line((msg("Off stage: {names}", names=listed(away)), "dim"))
            if retired:
                screen.line((msg("Retired: {names}", names=listed(retired)), "dim"))

        sheets = [reports.of_sheet(view, member) for member in members]
        table = {"sheets": sheets, "counters": reports.of_counters(view, None), "retired": retired}
        return Reply(table if everyone else sheets[0], draw)


class Log(TerminalCommand):
    about = msg("Show what has happened, oldest first.")

    last: Annotated[Count, Input(msg("How many entries: {page}, or all as JSON", page=_PAGE))] = (
        None
    )
    before: Annotated[Count, Input(msg("An older page"), placeholder="ENTRY")] = None
    all: Annotated[bool, Input(msg("The whole log"))] = False
    notes: Annotated[bool, Input(msg("Only the notes"))] = False

    def run(self, session: Session) -> Reply:
        table = session.table()
        view = table.view()
        limit = self.last or (view.number if self.all or session.chosen.json else _PAGE)
        entries = table.log(view, limit, before=self.before, commands=[Note.kind] * self.notes)

        def draw(screen: Screen) -> None:
            if not entries:
                screen.line(msg("There is nothing to show."))
            elif len(entries) == limit and entries[0].number > 1:
                same = " --notes" * self.notes + (f" --last {self.last}" if self.last else "")
                earlier = f"{session.prefix}log{same} --before {entries[0].number}"
                screen.line((msg("Earlier: {command}", command=earlier), "dim"))
            day = None
            for entry in entries:
                if day != (day := entry.at.astimezone().date()):
                    heading = msg("{date:%A} {day} {date:%B %Y}", date=day, day=day.day)
                    screen.line((heading, "underline"))
                write_entry(screen, view, entry)

        return Reply({"entries": [reports.of_entry(view, entry) for entry in entries]}, draw)


class Search(TerminalCommand):
    about = msg("Find words in the pages, the characters and the log.")
    examples = ('pie "back door"',)

    words: Annotated[
        tuple[str, ...],
        Input(msg("All must be there. Quotes keep some together"), positional=True),
    ]
    before: Annotated[Count, Input(msg("Older entries"), placeholder="ENTRY")] = None

    def run(self, session: Session) -> Reply:
        from allsixes.service.search import search

        view = session.view()
        typed = " ".join(f'"{w}"' if " " in w and '"' not in w else w for w in self.words)
        found = search(session.table(), view, typed, self.before)
        groups = {
            msg("Pages"): [_after(page.title, text) for page, text in found.pages],
            msg("Characters"): [_after(each.name, text) for each, text in found.characters],
            msg("The log, newest first"): [(f"#{e.number} ", text) for e, text in found.entries],
        }

        def excerpt(text: str) -> Iterator[Part]:
            for word, hit in found.query.excerpt(text):
                yield from ((word, NOTABLE if hit else ""), " ")

        def draw(screen: Screen) -> None:
            if not any(groups.values()):
                screen.line(msg("Nothing has those words."))
            for title, rows in groups.items():
                if rows:
                    screen.line((title, "bold"))
                for lead, text in rows:
                    screen.line((lead, "cyan"), *excerpt(text), indent=2)
            if found.older:
                words = " ".join(map(session.quoted, self.words))
                earlier = f"{session.prefix}search {words} --before {found.older}"
                screen.line((msg("Earlier: {command}", command=earlier), "dim"))

        return Reply(found.report(view), draw)


def _after(name: str, text: str) -> tuple[str, str]:
    """The name is kept, even if the excerpt starts later."""
    return f"{name}: ", text.removeprefix(f"{name}: ")


class Waiting(TerminalCommand):
    about = msg("Show what waits on someone.")

    def run(self, session: Session) -> Reply:
        view = session.view()

        def draw(screen: Screen) -> None:
            draw_pause(screen, session, view)
            if not (view.pending or view.campaign.story.paused):
                screen.line(msg("Nothing is waiting."))
            draw_pending(screen, session, view, view.pending, numbered=True)

        return Reply(
            {"waiting": reports.of_waiting(view), "paused": view.campaign.story.paused}, draw
        )


class Luck(TerminalCommand):
    about = msg("Show whether the dice really hate anyone.")

    secrets: Secrets = False

    def run(self, session: Session) -> Reply:
        view = session.shown(secrets=self.secrets)
        game, found = view.campaign.game, luck(view, session.table().history(view))

        def draw(screen: Screen) -> None:
            for each in found:
                screen.line((each.player, HEADING))
                if each.rolls:
                    screen.line(each.verdict, indent=2)
                top = max(each.faces)
                bars = (
                    (str(face), f"{n:>{len(str(top))}}", (screen.bar(n / top), "cyan"))
                    for face, n in enumerate(each.faces, 1)
                )
                screen.columns(bars, indent=4)
                screen.line(each.faces_verdict, indent=2)
            if game.tallies is None:
                screen.line((msg("{game} keeps no count of its dice.", game=game.title), "dim"))
            else:
                screen.line((CAVEAT if found else msg("Nobody has rolled yet."), "dim"))

        players = [
            {
                "player": each.player,
                "faces": list(each.faces),
                "rolls": each.rolls,
                "successes": each.successes,
                "expected": str(each.expected),
                "text": joined([each.verdict, each.faces_verdict]),
            }
            for each in found
        ]
        return Reply({"luck": players}, draw)
