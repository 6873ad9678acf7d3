"""Log entries in the terminal, and the things that wait, each with what to type."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from allsixes.campaign.entry import Entry
from allsixes.campaign.view import View
from allsixes.cli.card_art import write_card
from allsixes.cli.screen import UNDONE, WAITING, Screen
from allsixes.cli.session import Session
from allsixes.cli.syntax import flag, is_character, path_of, spelled
from allsixes.games.card import Card, Kind
from allsixes.games.command import Command
from allsixes.games.pending import Pending
from allsixes.messages import Words, msg


def write_entry(screen: Screen, view: View, entry: Entry) -> None:
    lead = f"#{entry.number} {entry.at.astimezone():%H:%M} "
    lead += str(msg("(undone)")) + " " if entry.undone else ""
    for card in cards_of(view, entry):
        style = UNDONE if entry.undone else None
        mended = f" {msg('(mended)')}" if entry.mended and card.kind is Kind.POST else ""
        write_card(screen, card, lead=lead, tail=mended + remarks(view, entry), style=style)


def cards_of(view: View, entry: Entry) -> list[Card]:
    """A terminal can't draw a page's picture, so its card says that there is one."""
    page, cards = view.page_in(entry), view.cards(entry)
    if page and page.picture and cards and cards[0].kind in (Kind.PAGE, Kind.SCENE):
        cards[0] = replace(cards[0], notes=(*cards[0].notes, msg("It has a picture.")))
    return cards


def remarks(view: View, entry: Entry) -> str:
    found = (
        msg("(not shown in full to players)") if view.keeps_back(entry) else "",
        f"({privacy})" if (privacy := view.privacy(entry)) else "",
    )
    return "".join(f" {each}" for each in found if each)


def pause_note(session: Session, view: View) -> Words:
    note = msg("The table is paused. To play on: {command}", command=session.typed(["resume"]))
    return note if view.campaign.story.paused else ""


def draw_pause(screen: Screen, session: Session, view: View) -> None:
    if note := pause_note(session, view):
        screen.line((note, WAITING))


def draw_pending(
    screen: Screen,
    session: Session,
    view: View,
    waiting: Iterable[Pending],
    *,
    numbered: bool = False,
    told: Collection[str] = (),
) -> None:
    """One whose words were just `told` gets only what to type."""
    for pending in waiting:
        name = view.campaign.cast[pending.character].name
        hints = [
            what_to_type(session, command, name, action.asks)
            for action in pending.actions
            if (command := view.commands.get(action.command)) and command.in_terminal
        ]
        text = f"#{pending.id} {pending.text}" if numbered else str(pending.text)
        if pending.quiet:
            whole = f"{text} ({hints[0]})" if hints else text
            lines = whole if screen.fits(len(whole)) else "\n".join([text, *hints[:1]])
            screen.line((lines, "dim"))
            continue
        if text not in told:
            screen.line(("→ " if screen.fancy else "> ", "cyan"), text)
        for detail in pending.details:
            screen.line(detail, indent=4)
        if hints:
            screen.line((_alternatives(hints), "cyan"), indent=4)


def what_to_type(
    session: Session, command: type[Command], name: str, asks: Iterable[str] = ()
) -> str:
    """The command for this character, with placeholders for what is still to be given."""
    words, parameters = ([session.typed(path_of(command))], command.parameters())
    if character := next(filter(is_character, parameters.values()), None):
        words += [] if character.input.positional else [flag(character)]
        words.append(session.quoted(name))
    for each in (parameters[field] for field in asks):
        # What the character can do without is left to completion, unless it needs no flag.
        if each.required or not each.input.choices:
            words.append(spelled(each))
        elif each.input.positional:
            words.append(f"[{spelled(each)}]")
    return " ".join(words)


def _alternatives(hints: list[str]) -> Words:
    first, *rest = hints
    return msg("{one}  or  {other}", one=first, other=_alternatives(rest)) if rest else first
