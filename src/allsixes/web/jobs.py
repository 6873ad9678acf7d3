"""The routes' work that grows with a log or a file. `Background` chooses where each is done.

That may be another process, so a job gets a seat's number and takes its own view. What it makes
goes in the file that it is given, if it can be large.
"""

from collections.abc import Iterable
from datetime import tzinfo
from pathlib import Path

from allsixes.campaign.luck import Luck, luck
from allsixes.service.files import adventure_file, campaign_file, importer
from allsixes.service.files.atomic_file import fill
from allsixes.service.files.recap import recap
from allsixes.service.files.rolls_csv import rolls_csv
from allsixes.service.library import Library
from allsixes.service.table import Table
from allsixes.web.browser_part import browser_part
from allsixes.web.pages import of_view, render
from allsixes.web.previously import previously
from allsixes.web.scratch import needing_room


def import_campaign(library: Library, file: Path, name: str | None, guest: bool) -> tuple[str, str]:
    """Its id, and the report."""
    done = importer.import_file(library, _taken(file), name, None, guest=guest)
    return done.table.id, render("imported.html", done=done, link=f"/t/{done.table.id}")


def import_characters(library: Library, file: Path, campaign: str) -> str:
    done = importer.import_into(library.table(campaign), _taken(file))
    return render("imported.html", done=done, link=None)


def export(table: Table, file: Path) -> None:
    _write(file, campaign_file.export(table))


def export_adventure(table: Table, file: Path) -> None:
    _write(file, [adventure_file.export(table)])


def write_recap(table: Table, file: Path, seat: int, evening: int | None, zone: tzinfo) -> None:
    view = table.view(seat)
    _write(file, [recap(view, table.history(view), evening, zone)])


def write_rolls(table: Table, file: Path, seat: int) -> None:
    view = table.view(seat)
    _write(file, [rolls_csv(view, table.history(view))])


def count_luck(table: Table, seat: int) -> list[Luck]:
    view = table.view(seat)
    return luck(view, table.history(view))


def write_game_page(table: Table, file: Path, seat: int, page: str, character: int) -> None:
    view, game = table.view(seat), table.game.name
    member = view.find(character)
    values = browser_part(game).pages[page](table.history(view), member)
    context = {**of_view(table, view), **values, "member": member}
    _write(file, [render(f"{game}/{page}.html", **context)])


def write_previously(table: Table, file: Path, seat: int, aloud: bool, before: int | None) -> None:
    view = table.view(seat)
    context = {**of_view(table, view), "aloud": aloud, "latest": before is None}
    _write(file, [render("previously.html", **context, past=previously(table, view, before))])


def _taken(file: Path) -> bytes:
    """Removed at once, before the system gets round to writing it to the disk."""
    data = file.read_bytes()
    file.unlink()
    return data


def _write(file: Path, texts: Iterable[str]) -> None:
    with needing_room():
        fill(file, texts)
