"""Starting, choosing and deleting campaigns, and their rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from allsixes.campaign import reports
from allsixes.campaign.settings import ChangeRules
from allsixes.cli import field_types
from allsixes.cli.card_art import write_card
from allsixes.cli.field_types import CampaignName, GameName
from allsixes.cli.pages import draw_shelves
from allsixes.cli.rule_pages import rule_pages
from allsixes.cli.screen import Screen
from allsixes.cli.sender import send
from allsixes.cli.session import Reply, Session, first_game, one_line
from allsixes.cli.syntax import pair
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import Usage
from allsixes.errors import Illegal, NotFound
from allsixes.games.catalog import find_game
from allsixes.games.game import Game
from allsixes.games.inputs import Input
from allsixes.games.switches import read_switches
from allsixes.matching import find
from allsixes.messages import Words, joined, msg
from allsixes.names import fold

if TYPE_CHECKING:
    from allsixes.service.table import Table


class New(TerminalCommand):
    about = msg("Start a campaign, which becomes the current one.")
    examples = ("Pie Heist --game GAME",)

    name: Annotated[str, Input(positional=True, placeholder="TITLE")]
    game: GameName
    rules: field_types.Rules = ()

    def run(self, session: Session) -> Reply:
        return start(session, self.name, self.game, dict(self.rules))


def start(session: Session, name: str, game: str, rules: Mapping[str, object]) -> Reply:
    table = session.library.create(name, game, rules, current=True)
    session.current = table.id
    view = table.view()
    first = table.log(view, 1, before=2)[0]
    return Reply(
        reports.of_entry(view, first), lambda screen: write_card(screen, view.cards(first)[0])
    )


class Adventure(TerminalCommand):
    about = msg("List the adventures that are ready to play, or start one.")

    name: Annotated[str | None, Input(positional=True, placeholder="ADVENTURE")] = None

    def run(self, session: Session) -> Reply:
        from allsixes.service.files.adventure_file import ready

        listed = ready().values()
        if self.name is not None:
            missing = msg("There is no adventure called {name}.")
            chosen = ready().get(self.name) or find(self.name, listed, missing)
            return start_ready(session, chosen.key)

        def draw(screen: Screen) -> None:
            for each in listed:
                screen.line((each.name, "bold"), (f"  ({each.game.title})", "dim"))
                screen.line(each.pitch, indent=2, hang=0)
            command = f"{session.prefix}adventure NAME"
            screen.line(msg("Start one with: {command}", command=command), command=command)

        data = [
            {"key": a.key, "name": a.name, "game": a.game.name, "pitch": a.pitch} for a in listed
        ]
        return Reply({"adventures": data}, draw)


def start_ready(session: Session, key: str) -> Reply:
    from allsixes.service.files.importer import start_adventure

    table = start_adventure(session.library, key)
    session.use(table)
    view = table.view()

    def draw(screen: Screen) -> None:
        screen.line(_now_playing(table), bold=table.name)
        draw_shelves(screen, session, view)
        read, begin = f"{session.prefix}pages PAGE", f"{session.prefix}show --next"
        screen.line(msg("To read a page: {command}", command=read), command=read)
        screen.line(msg("To begin: {command}", command=begin), command=begin)

    cast = [member.name for member in view.campaign.cast]
    return Reply({"name": table.name, "game": table.game.name, "characters": cast}, draw)


def _now_playing(table: "Table") -> Words:
    return msg("Now playing {name} ({game}).", name=table.name, game=table.game.title)


class Campaigns(TerminalCommand):
    about = msg("List the campaigns.")

    def run(self, session: Session) -> Reply:
        from allsixes.service.library import ids_of_namesakes

        library = session.library
        current, listed = session.current or library.current(), library.campaigns()
        shared = ids_of_namesakes(listed)
        data = [
            {"name": c.name, "game": c.game, "current": c.id == current}
            | ({"id": c.id} if c.id in shared else {})
            for c in listed
        ]

        def draw(screen: Screen) -> None:
            if not listed:
                where = library.database.where
                screen.line(msg("There are no campaigns yet in {database}.", database=where))
            screen.columns(
                (
                    f"{c.name} ({c.id})" if c.id in shared else c.name,
                    library.title(c),
                    msg("current") if c.id == current else "",
                )
                for c in listed
            )

        return Reply({"campaigns": data}, draw)


class Use(TerminalCommand):
    about = msg("Make a campaign the current one.")

    name: CampaignName

    def run(self, session: Session) -> Reply:
        table = session.library.open(self.name)
        session.use(table)
        words = _now_playing(table)
        return one_line({"name": table.name, "game": table.game.name}, words, bold=table.name)


class Rules(TerminalCommand):
    about = msg("Read the rules, or change house rules.")
    examples = ("--find tie",)

    rules: Annotated[tuple[str, ...], Input(positional=True, placeholder="KEY=VALUE")] = ()
    game: Annotated[GameName | None, Input(msg("Read a game's rules, with no campaign"))] = None
    find: Annotated[str, Input(msg("Only the rules that mention this"), placeholder="WORD")] = ""

    def run(self, session: Session) -> Reply:
        if len(self.rules) == 1 and "=" not in self.rules[0]:
            raise Usage(
                msg(
                    "Set a house rule with an equals sign, like KEY=VALUE. "
                    "To look something up: {command}",
                    command=f"{session.prefix}rules --find WORD",
                )
            )
        typed = dict(pair(word, "KEY=VALUE") for word in self.rules)
        if self.game is not None:
            game: Game[Any] = find_game(self.game)
            chosen = read_switches(typed, game.switches)
            return rule_pages(game.under(chosen), chosen, self.find)
        if typed:
            return send(session, ChangeRules, {"rules": typed})
        if session.table_if_any() is None:
            example = f"{session.prefix}rules --game {first_game()}"
            advice = msg("Read a game's rules with: {command}", command=example)
            raise NotFound(joined([msg("There is no current campaign."), advice]))
        campaign = session.view().campaign
        return rule_pages(campaign.game, campaign.rules, self.find)


class Delete(TerminalCommand):
    about = msg("Delete a campaign for good.")

    name: Annotated[CampaignName, Input(msg("Its whole name"))]
    yes: Annotated[bool, Input(msg("Don't ask first"))] = False

    def run(self, session: Session) -> Reply:
        doomed = session.library.find(self.name, whole=True)
        if not self.yes and session.ask is None:
            raise Illegal(
                msg("Deleting {name} can't be undone. To go ahead, add --yes.", name=doomed.name)
            )
        question = msg("This can't be undone. To delete it for good, type its name again: ")
        if not self.yes and session.ask and fold(session.ask(question)) != fold(doomed.name):
            raise Illegal(msg("That isn't its name, so nothing was deleted."))
        session.library.delete(doomed.id)
        if session.current == doomed.id:
            session.current = None
        return one_line({"deleted": doomed.name}, msg("{name} is deleted.", name=doomed.name))
