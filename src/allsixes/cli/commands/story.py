"""Writing, reading and showing pages, and posts. The story's other commands are derived."""

from collections.abc import Callable
from typing import Annotated, Any

from allsixes.campaign import reports
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.story import page_commands, picture, posts, show
from allsixes.campaign.story.shelf import ThePage
from allsixes.cli.local_files import File, Force, read_bytes, read_text, save
from allsixes.cli.pages import draw_fault, draw_gm_notes, draw_page, draw_shelves, page_report
from allsixes.cli.screen import Screen
from allsixes.cli.sender import answer, send
from allsixes.cli.session import Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.word_groups import rejoined
from allsixes.cli.words import Usage
from allsixes.errors import NotFound
from allsixes.games.fields import Prose
from allsixes.games.inputs import Input
from allsixes.messages import field, msg

_RECENT = 1_000

TextFile = Annotated[str | None, Input(msg("Read the text from this file"), placeholder="FILE")]


class Pages(TerminalCommand):
    about = msg("List the pages and who has each, or read one.")

    title: Annotated[str | None, Input(positional=True, placeholder="PAGE")] = None

    def run(self, session: Session) -> Reply:
        view = session.view()
        if self.title is not None:
            page = view.find_page(self.title)
            return Reply(page_report(view, page), lambda screen: draw_page(screen, view, page))
        coming = view.campaign.story.next_scene
        report = reports.of_story(view) | {"next_scene": coming and reports.of_page(view, coming)}
        return Reply(report, lambda screen: draw_shelves(screen, session, view))


class Page(TerminalCommand):
    base = page_commands.WritePage
    runs_on = ("page", "new_title", "new_text", "add", "gm_notes", "npcs")

    new_title: Annotated[
        str | None, Input(msg("With --page, its new title"), flag="title", placeholder="TITLE")
    ] = None
    new_text: Annotated[str | None, Input(msg("All of its text"), flag="text")] = None
    file: TextFile = None

    def fields(self, session: Session) -> dict[str, Any]:
        fields = super().fields(session)
        words = [fields[each] for each in ("title", "text") if each in fields]
        # A word that strayed from an option would rename the page, or replace its text.
        if words and ("page" in fields or self.new_title is not None):
            raise Usage(
                msg("To change a page, give --page with --title TITLE, --text TEXT or --add TEXT.")
            )
        if (text := _text(session, self.new_text, self.file)) is not None:
            fields |= {"text": text, **({"title": " ".join(words)} if words else {})}
        if self.new_title is not None:
            fields["title"] = self.new_title
        if "npcs" in fields:
            fields["npcs"] = [each for each in fields["npcs"] if each]
        return fields

    def run(self, session: Session) -> Reply:
        fields = self.fields(session)
        if set(fields) == {"page"}:
            page = session.view().find_page(fields["page"])
            fields = {"page": page.id, "was": {"text": page.text}}
            reply = _typed(session, page_commands.WritePage, fields, page.text)
        elif session.playing and session.ask and not {"page", "text", "add"} & set(fields):
            reply = _typed(session, page_commands.WritePage, fields, "")
        else:
            reply = send(session, page_commands.WritePage, fields)
        assert reply.data
        written = session.view().campaign.story.pages.get(reply.data["id"])
        return _then(reply, lambda screen: draw_fault(screen, written)) if written else reply


class Show(TerminalCommand):
    base = show.Show

    page: ThePage | None = None
    next: Annotated[bool, Input(msg("The next scene"))] = False

    def run(self, session: Session) -> Reply:
        if self.next == (self.page is not None):
            raise Usage(msg("Name a page, or give --next for the next scene."))
        view = session.view()
        page = view.campaign.story.next_scene if self.page is None else view.find_page(self.page)
        if page is None:
            raise NotFound(msg("There is no scene left to show."))
        reply = send(session, show.Show, self.fields(session) | {"page": page.id})
        return _then(reply, lambda screen: draw_gm_notes(screen, view, page))


class Post(TerminalCommand):
    base = posts.Post

    text: Prose | None = None
    file: TextFile = None

    def run(self, session: Session) -> Reply:
        fields = rejoined(session, self.fields(session), "text")
        if (text := _text(session, fields.get("text"), self.file)) is None:
            return _typed(session, posts.Post, fields, "")
        return send(session, posts.Post, fields | {"text": text})


class Mend(TerminalCommand):
    base = posts.Mend

    text: Prose | None = None
    file: TextFile = None

    def run(self, session: Session) -> Reply:
        fields = self.fields(session)
        if (text := _text(session, self.text, self.file)) is not None:
            return send(session, posts.Mend, fields | {"text": text})
        view, wanted = session.view(), fields.get("entry")
        before = None if wanted is None else wanted + 1
        recent = session.table().log(view, _RECENT, before=before, commands=[posts.Post.kind])
        for entry in reversed(recent):
            own = entry.seat == view.seat.id and not entry.undone
            if (own if wanted is None else entry.number == wanted) and (
                post := entry.mended or posts.post_in(entry)
            ):
                return _typed(session, posts.Mend, {"entry": entry.number}, post.text)
        return _typed(session, posts.Mend, fields, "")  # The command says why there is none.


class Picture(TerminalCommand):
    base = picture.SetPicture

    file: Annotated[File | None, Input(msg("A JPEG, PNG, HEIC, WebP, AVIF or GIF"))] = None
    save: Annotated[bool, Input(msg("Write its picture to FILE instead, as WebP"))] = False
    force: Force = False

    def run(self, session: Session) -> Reply:
        from allsixes.service import pictures

        fields = self.fields(session)
        if ("page" in fields) == ("character" in fields):
            raise Usage(msg("Give either --page PAGE or --for NAME."))
        if fields.get("remove") and self.file is None and not self.save:
            return super().run(session)
        if fields.get("remove") or self.file is None:
            raise Usage(msg("Give either a FILE or --remove."))
        table, view = session.table(), session.view()
        if not self.save:
            data = read_bytes(session, self.file, pictures.MAX_MB * 1024**2, pictures.TOO_LARGE)
            return answer(session, *pictures.add_picture(table, view, data, fields))
        if not self.file.lower().endswith(".webp"):
            raise Usage(msg("Pictures are kept as WebP, so end the file's name with .webp."))
        if "page" in fields:
            name, digest = (page := view.find_page(fields["page"])).title, page.picture
        else:
            name, digest = (member := view.find(fields["character"])).name, member.portrait
        if not digest:
            raise NotFound(msg("{name} has no picture.", name=name))
        return save(self.file, self.force, [pictures.picture_for(table, view, digest).data])


def _text(session: Session, typed: str | None, file: str | None) -> str | None:
    if typed is not None and file is not None:
        raise Usage(msg("Give a text or --file, not both."))
    return typed if file is None else read_text(session, file)


def _typed(
    session: Session, command: type[CampaignCommand], fields: dict[str, Any], text: str
) -> Reply:
    """Send it with a text that a person types, starting from this one."""
    if session.ask is None:
        raise Usage(msg("{field} is missing. Give it, or --file FILE.", field=field("text")))
    from allsixes.cli.editor import edit

    # A refusal that no text could put right comes before any is typed.
    session.table().draft(command.read(fields | {"text": text or "..."}))
    return edit(text, lambda typed: send(session, command, fields | {"text": typed}))


def _then(reply: Reply, more: Callable[[Screen], None]) -> Reply:
    def draw(screen: Screen) -> None:
        reply.draw(screen)
        more(screen)

    return Reply(reply.data, draw)
