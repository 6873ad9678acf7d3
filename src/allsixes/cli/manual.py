"""What `help` shows."""

from collections.abc import Mapping, Sequence

from allsixes.cli import menu
from allsixes.cli.menu import Path
from allsixes.cli.router import is_game, require
from allsixes.cli.screen import Screen
from allsixes.cli.session import Reply, Session, first_game
from allsixes.cli.syntax import flags, placeholder, spelled
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import FAREWELLS, HELP
from allsixes.games import catalog
from allsixes.games.inputs import Parameter
from allsixes.messages import Words, closed, either, joined, msg

Rows = list[tuple[str, Words]]

QUIT = msg("Leave. Everything is already saved.")


def help_on(session: Session, path: Path) -> Reply:
    typed = " ".join(path)
    if not path or typed in HELP or (session.playing and typed in FAREWELLS):
        return _contents(_sections(session), session.prefix)
    if is_game(typed):
        return _contents(_of_game(typed), session.prefix)
    command = require(session, path)
    if not (session.playing and path[:-1] == (session.game_name(),)):
        return _pages([(session.prefix + typed, command)])
    # At the prompt one word stands for the game's `roll` and for the free one.
    return _pages([(path[-1], each) for each in (menu.find(path[-1:]), command) if each])


def examples(command: type[TerminalCommand]) -> list[str]:
    return [each.replace("--game GAME", f"--game {first_game()}") for each in command.examples]


def synopsis(typed: str, command: type[TerminalCommand]) -> str:
    syntax = command.syntax()
    places = (spelled(each) if each.required else f"[{spelled(each)}]" for each in syntax.places)
    return " ".join([typed, *places, *(spelled(each) for each in syntax.options if each.required)])


def describe(parameter: Parameter) -> Words:
    options = list(parameter.options)
    if parameter.required and placeholder(parameter) == "GAME":
        return either(catalog.games())
    return joined(
        [
            parameter.input.help and closed(parameter.input.help),
            msg("Choose {options}.", options=either(options)) if options else "",
            msg("Repeatable.") if parameter.many and not parameter.input.positional else "",
        ]
    )


def _pages(listed: Sequence[tuple[str, type[TerminalCommand]]]) -> Reply:
    """A page for each command, under the words that are typed for it."""
    text: list[Words] = []
    for typed, command in listed:
        text += [synopsis(typed, command), command.about]
        text += [f"{name}: {about}" for name, about in _parameters(command)]
        text += [_example(f"{typed} {each}") for each in examples(command)]

    def draw(screen: Screen) -> None:
        for index, (typed, command) in enumerate(listed):
            if index:
                screen.line()
            screen.line((synopsis(typed, command), "bold"))
            screen.line(command.about)
            screen.columns(((name, "cyan"), about) for name, about in _parameters(command))
            for each in examples(command):
                screen.line(_example(f"{typed} {each}"), command=f"{typed} {each}")

    return Reply({"help": joined(text, "\n")}, draw)


def _example(line: str) -> Words:
    return msg("Example: {example}", example=line)


def _parameters(command: type[TerminalCommand]) -> Rows:
    syntax = command.syntax()
    rows = [(spelled(each), describe(each)) for each in syntax.places if describe(each)]
    return rows + [(", ".join([spelled(o), *flags(o)[1:]]), describe(o)) for o in syntax.options]


def _contents(sections: Mapping[Words, Rows], prefix: str) -> Reply:
    def draw(screen: Screen) -> None:
        for title, rows in sections.items():
            if rows:
                screen.line((title, "bold"))
                screen.columns(((f"{name:<11}", "cyan"), words) for name, words in rows)
        screen.line(msg("Every command takes --json, --campaign NAME and --db FILE."))
        more = prefix + " ".join(("help", "COMMAND"))
        screen.line(msg("For a command's own options: {command}", command=more), command=more)

    listed = (f"{name}: {words}" for rows in sections.values() for name, words in rows)
    return Reply({"help": "\n".join(listed)}, draw)


def _of_game(name: str) -> dict[Words, Rows]:
    return {catalog.load(name).title: [(w, each.about) for w, each in menu.of_game(name).items()]}


def _offered(session: Session, command: type[TerminalCommand]) -> bool:
    if not session.playing:
        return True
    return not command.takes_over and menu.suits(command, session.game_name())


def _sections(session: Session) -> dict[Words, Rows]:
    sections: dict[Words, Rows] = {
        title: [(word, each.about) for word, each in commands.items() if _offered(session, each)]
        for title, commands in menu.sections().items()
    }
    if session.playing:
        sections[menu.CAMPAIGNS].append(("quit", QUIT))
        if playing := session.game_name():
            return sections | _of_game(playing)
    # By name alone, so that help is as quick however many games there are to load.
    sections[msg("Games")] = [
        (name, session.see(f"help {name}")) for name in catalog.names() if name not in menu.ours()
    ]
    return sections
