"""Where the terminal differs from the commands of any campaign. The rest are derived."""

from dataclasses import asdict
from typing import Annotated, Any

from allsixes.campaign import cast_commands, reveal, settings, undo
from allsixes.campaign.descriptions import secrecy_card
from allsixes.cli.card_art import write_card
from allsixes.cli.session import Reply, Session
from allsixes.cli.syntax import OneWord
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.word_groups import rejoined
from allsixes.cli.words import Usage, number
from allsixes.games import secret
from allsixes.games.inputs import Input, anyone
from allsixes.messages import msg

_ENTRY = {"entry": msg("An entry's number")}


class Describe(TerminalCommand):
    base = cast_commands.Describe
    runs_on = ("secret", "gm_notes")

    def fields(self, session: Session) -> dict[str, Any]:
        fields = rejoined(session, super().fields(session), "details")
        if set(fields) == {"character"}:  # A slip would wipe the details.
            raise Usage(msg("TEXT is missing. Give that, --secret TEXT or --gm-notes TEXT."))
        return fields


class Undo(TerminalCommand):
    base = undo.UndoEntry
    labels = _ENTRY

    entry: OneWord | None = None

    def fields(self, session: Session) -> dict[str, Any]:
        if self.entry is None:
            return {}
        if (entry := number(self.entry.removeprefix("#"))) is None:
            raise Usage(msg("Name the entry by its number in the log, such as: undo 12"))
        return {"entry": entry}


class Reveal(TerminalCommand):
    base = reveal.Reveal
    without = ("entry", "character")
    labels = _ENTRY

    what: Annotated[str, Input(positional=True, placeholder="ENTRY|NAME", choices=anyone)]

    def fields(self, session: Session) -> dict[str, Any]:
        entry = number(self.what.removeprefix("#"))
        return {"character": self.what} if entry is None else {"entry": entry}


class Secrecy(TerminalCommand):
    base = settings.SetSecrecy

    def run(self, session: Session) -> Reply:
        if self.given:
            return super().run(session)
        now = session.view().campaign.secrecy or secret.Secrecy()
        return Reply({"secrecy": asdict(now)}, lambda screen: write_card(screen, secrecy_card(now)))
