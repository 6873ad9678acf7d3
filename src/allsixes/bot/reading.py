"""Slash commands for reading the story. Their answers are private, and hold what the seat knows."""

from allsixes.bot import posts
from allsixes.bot.blocks import long_blocks, noted_blocks
from allsixes.bot.caller import Caller, said
from allsixes.bot.courier import CARRIED
from allsixes.bot.markdown import clipped, escaped, prose
from allsixes.bot.replies import Block, Reply
from allsixes.bot.slash import Slash, option
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.search import MAX_QUERY
from allsixes.campaign.story.events import Page
from allsixes.campaign.story.shelf import KINDS, pages_where
from allsixes.campaign.view import View
from allsixes.errors import NotFound
from allsixes.messages import Words, joined, msg, together
from allsixes.names import MAX_NAME
from allsixes.service.search import MOST_FOUND, search

_MOST_LISTED = 100
_MOST_WHISPERS = 10


def _pages(caller: Caller, page: str | None = None) -> Reply:
    view = caller.view
    story = view.campaign.story
    if page is None:
        return _shelf(view)
    found = view.find_page(page)
    lines = [f"**{escaped(found.title)}**", prose(found.text)]
    picture = posts.picture(caller.table, view, found.picture)
    notes = noted_blocks(msg("The GM's notes"), story.prep(found).gm_notes)
    return Reply([*long_blocks(lines, _standing(view, found), picture), *notes])


def _shelf(view: View) -> Reply:
    pages = [each for each in view.campaign.story.pages.values() if not each.away]
    if not pages:
        return said(msg("You have no pages yet. /page writes one."))
    lines = [
        f"• **{escaped(each.title)}** · {escaped(_standing(view, each))}"
        for each in pages[:_MOST_LISTED]
    ]
    footer = msg("To read one, use /pages with its title.")
    if len(pages) > _MOST_LISTED:
        footer = msg("There are {count:,} in all. /search finds the rest.", count=len(pages))
    return Reply(long_blocks(lines, footer))


def _standing(view: View, page: Page) -> Words:
    """What it is, and who has it."""
    campaign, story = view.campaign, view.campaign.story
    readers = sorted(story.readers[page.id])
    who: Words = ""
    if page.away:
        who = msg("put away")
    elif page == story.scene:
        who = msg("now playing")
    elif not story.is_public(page):
        who = msg("not for the whole table")
        if view.seat.gm:
            names = together(map(campaign.seat_name, readers))
            who = msg("only for {names}", names=names) if readers else msg("only for you")
    return joined([KINDS[page.kind], clipped(who, 100)], " · ")


def _read(caller: Caller, entry: int) -> Reply:
    view, table = caller.view, caller.table
    if (found := table.entry(view, entry)) and (blocks := posts.in_full(table, view, found)):
        return Reply(blocks)
    raise NotFound(msg("There is no entry {entry}.", entry=entry))


def _whispers(caller: Caller, before: int | None = None) -> Reply:
    view, table = caller.view, caller.table
    entries = table.log(view, view.number, before=before, commands=CARRIED)
    private = [each for each in entries if each.private and not each.undone]
    if not (newest := private[-_MOST_WHISPERS:]):
        return said(msg("Nothing has been whispered or shown to you alone."))
    blocks = [posts.block(view, each) for each in newest]
    if len(private) > len(newest):
        earlier = msg("For earlier ones, set before to {entry}.", entry=newest[0].number)
        blocks.insert(0, Block(escaped(earlier)))
    return Reply(blocks)


def _search(caller: Caller, words: str, before: int | None = None) -> Reply:
    found = search(caller.table, caller.view, words, before)

    def line(source: Words, text: str) -> str:
        excerpt = ((escaped(word, 100), hit) for word, hit in found.query.excerpt(text))
        return f"`{source}` " + " ".join(f"**{word}**" if hit else word for word, hit in excerpt)

    lines = [
        *(line("/pages", text) for _, text in found.pages[:MOST_FOUND]),
        *(line("/sheet", text) for _, text in found.characters[:MOST_FOUND]),
        *(line(f"/read {entry.number}", text) for entry, text in found.entries),
    ]
    if not lines:
        return said(msg("Nothing matches that."))
    more = [
        found.older and msg("For earlier ones, set before to {entry}.", entry=found.older),
        max(len(found.pages), len(found.characters)) > MOST_FOUND
        and msg("More pages or characters match. Add a word."),
    ]
    return Reply(long_blocks(lines, joined(each for each in more if each)))


_PAGE = option(
    "page", msg("The one to read"), choices=pages_where(lambda page: True), longest=MAX_NAME
)
_ENTRY = option("entry", msg("Its number"), int, required=True)
_WORDS = option(
    "words", msg("What to find. Quotes keep words together"), required=True, longest=MAX_QUERY
)
_BEFORE = option("before", msg("Only entries before this number"), int)

COMMANDS = (
    Slash("pages", msg("List your pages, or read one."), _pages, [_PAGE], CampaignCommand),
    Slash("read", msg("Read all of an entry, such as a long post."), _read, [_ENTRY]),
    Slash("whispers", msg("See what was whispered or shown only to you."), _whispers, [_BEFORE]),
    Slash(
        "search", msg("Search the pages, the characters and the log."), _search, [_WORDS, _BEFORE]
    ),
)
