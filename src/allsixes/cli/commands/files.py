"""Bringing a campaign in, taking it away, and things to hand round."""

from typing import TYPE_CHECKING, Annotated

from allsixes.cli.field_types import GameName, Rules, Secrets
from allsixes.cli.local_files import File, Force, path_to, save, saved
from allsixes.cli.screen import Screen
from allsixes.cli.session import Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import Usage
from allsixes.errors import GameMissing, Illegal
from allsixes.games.inputs import Input, anyone
from allsixes.messages import joined, msg
from allsixes.service.files.atomic_file import new_file

if TYPE_CHECKING:
    from allsixes.service.files.importer import Imported

Here = Annotated[bool, Input(msg("Add an adventure to the current campaign"))]
Whose = Annotated[str | None, Input(placeholder="NAME", choices=anyone)]


class Export(TerminalCommand):
    about = msg("Save the whole campaign, secrets and all, as a JSON file.")

    file: File
    character: Annotated[Whose, Input(msg("Only this character"))] = None
    secrets: Annotated[bool, Input(msg("Include their secret, your notes and hidden counters"))] = (
        False
    )
    adventure: Annotated[bool, Input(msg("Only its pages and characters, to play afresh"))] = False
    force: Force = False

    def run(self, session: Session) -> Reply:
        from allsixes.service.files import adventure_file, campaign_file, character_file

        if self.adventure and self.character is not None:
            raise Usage(msg("Give --character or --adventure, not both."))
        if self.adventure:
            return save(self.file, self.force, [adventure_file.export(session.table())])
        if self.character is None:
            return save(self.file, self.force, campaign_file.export(session.table()))
        member = session.view().find(self.character)
        view = session.shown(secrets=self.secrets or member.hidden)
        return save(self.file, self.force, [character_file.export(session.table(), view, member)])


class Import(TerminalCommand):
    about = msg("Bring in a campaign, an adventure, or characters from here or from other tools.")

    file: File
    name: Annotated[
        str | None, Input(msg("Make a new campaign of this name"), placeholder="TITLE")
    ] = None
    here: Here = False

    def run(self, session: Session) -> Reply:
        from allsixes.service.files.importer import import_file, import_into
        from allsixes.service.files.json_input import read_file

        if self.here and self.name is not None:
            raise Usage(msg("Give --name or --here, not both."))
        data = read_file(path_to(self.file))
        if self.here:
            return _imported(import_into(session.table(), data))
        try:
            into = session.table_if_any() if self.name is None else None
            done = import_file(session.library, data, self.name, into)
        except (Illegal, GameMissing) as clash:
            if self.name is not None:
                raise
            way_round = msg("--name TITLE imports it as a new campaign.")
            raise type(clash)(joined([clash.message, way_round])) from None
        if into is None or done.table.id != into.id:
            session.use(done.table)
        return _imported(done)


def _imported(done: "Imported") -> Reply:
    def draw(screen: Screen) -> None:
        screen.line((done.summary, "bold"))
        for line in done.left_behind:
            screen.line(f"- {line}")

    keys = {"name": done.table.name, "game": done.table.game.name, "characters": done.characters}
    return Reply({**keys, "left_behind": done.left_behind}, draw)


class Recap(TerminalCommand):
    about = msg("Write the story so far as Markdown, by evenings and scenes.")

    file: Annotated[File | None, Input(msg("Otherwise it is shown"))] = None
    evening: Annotated[int | None, Input(msg("Only this one. -1 is the latest"))] = None
    secrets: Secrets = False
    force: Force = False

    def run(self, session: Session) -> Reply:
        from allsixes.service.files.recap import recap

        view = session.shown(secrets=self.secrets)
        text = recap(view, session.table().history(view), self.evening)
        if self.file is None:
            return Reply({"recap": text}, lambda screen: screen.verbatim(text))
        return save(self.file, self.force, [text])


class Csv(TerminalCommand):
    about = msg("Save every roll as CSV, for a spreadsheet.")

    file: File
    secrets: Secrets = False
    force: Force = False

    def run(self, session: Session) -> Reply:
        from allsixes.service.files.rolls_csv import rolls_csv

        view = session.shown(secrets=self.secrets)
        return save(self.file, self.force, [rolls_csv(view, session.table().history(view))])


class Print(TerminalCommand):
    about = msg("Save a one-page sheet as HTML, to print from a browser.")

    file: File
    character: Annotated[Whose, Input(msg("Otherwise a blank one"))] = None
    game: Annotated[GameName | None, Input(msg("A blank one, with no campaign"))] = None
    rules: Rules = ()
    force: Force = False

    def run(self, session: Session) -> Reply:
        from allsixes.web.printout import blank_campaign, printable

        if self.game and self.character:
            raise Usage(msg("Give --character or --game, not both."))
        if self.rules and not self.game:
            raise Usage(msg("--rule goes with --game. A campaign's sheets follow its own rules."))
        if self.file.lower().endswith(".pdf"):
            raise Usage(
                msg(
                    "The sheet is a web page. "
                    "Save it as .html, then print that, or print it to PDF."
                )
            )
        if self.game:
            blank = blank_campaign(self.game, dict(self.rules))
            return save(self.file, self.force, [printable(blank, None, alone=True)])
        view = session.view()
        member = None if self.character is None else view.find(self.character)
        # A sheet is for handing to a player, so a hidden counter stays off it.
        seen = view if member and member.hidden else session.shown(secrets=False)
        return save(self.file, self.force, [printable(seen.campaign, member, alone=True)])


class Backup(TerminalCommand):
    about = msg("Copy the whole database, safely, even while a server is using it.")

    file: File
    force: Force = False

    def run(self, session: Session) -> Reply:
        # Opened first, so that it is known to be in use.
        path, database = path_to(self.file), session.library.database
        with new_file(path, replace=self.force, backup=True) as draft:
            database.copy_to(draft)
        return saved(path)
