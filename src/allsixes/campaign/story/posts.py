"""Posts in a character's voice, whose words can be mended but never their dice."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import Entry, History
from allsixes.campaign.state import Campaign
from allsixes.campaign.story import inline_dice
from allsixes.campaign.story.events import Mended, Posted
from allsixes.campaign.talk import not_empty
from allsixes.errors import Forbidden, Illegal, Missing, NotFound
from allsixes.games.cast import Member
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import EntryNumber, Prose, Someone
from allsixes.games.inputs import Input, own
from allsixes.messages import either, listed, msg

_LOOK_BACK = 1_000

Telling = Annotated[Prose, AfterValidator(not_empty), Input(positional=True)]


class Post(CampaignCommand):
    kind = "post"
    about = msg("Write in a character's voice, with Markdown and dice such as [[1d6]].")
    examples = ('"I grab [[1d6]] pies and *run*." --as Pip',)
    for_players = True

    text: Annotated[Telling, Input(msg("What they say and do"))]
    character: Annotated[
        Someone | None,
        Input(msg("Whose voice. Otherwise your character's, or your own"), flag="as", choices=own),
    ] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        voice, by = self._voice(ctx), campaign.seat_name(ctx.seat)
        if voice and (obstacle := ctx.in_hiding([voice.who])):
            raise Illegal(obstacle)
        results, rolled = inline_dice.throw(self.text, by, ctx.dice)
        yield Posted(Audience.TABLE, self.text, by, voice.who if voice else None, results)
        if rolled:
            yield rolled

    def _voice(self, ctx: Context) -> Member | None:
        if self.character is not None:
            return ctx.own(self.character)
        played = [] if ctx.gm else [each for each in ctx.cast.active if ctx.plays(each.id)]
        if len(played) > 1:
            names = either(each.name for each in played)
            raise Missing(msg("Say which character: {names}.", names=names), fields=["character"])
        return played[0] if played else None


class Mend(CampaignCommand):
    kind = "mend"
    about = msg("Mend the words of a post of yours. Its dice stay as they fell.")
    bookkeeping = True
    for_players = True
    undo = Undo.NEVER

    text: Annotated[Telling, Input(msg("The whole post, with the same dice in it"))]
    entry: Annotated[
        EntryNumber | None, Input(msg("Its number. Otherwise your last post"), placeholder="ENTRY")
    ] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        entry = self._entry(ctx, history)
        post = post_in(entry)
        assert post
        if entry.seat != ctx.seat:
            raise Forbidden(msg("Only its author can mend a post."))
        if entry.undone:
            raise Illegal(msg("Entry {entry} was undone.", entry=entry.number))
        typed = [each for each, _ in post.dice]
        if inline_dice.typed_in(self.text) != typed:
            same = msg(
                "A post keeps its dice. Leave these in, in order, and add none: {dice}.",
                dice=listed(f"[[{each}]]" for each in typed),
            )
            raise Illegal(same if typed else msg("Mending can't add dice. Write a new post."))
        yield Mended(Audience.TABLE, entry.number, self.text, post.dice, post.by)

    def _entry(self, ctx: Context, history: History) -> Entry:
        if self.entry is not None:
            if (entry := history.entry(self.entry)) and post_in(entry):
                return entry
            raise NotFound(msg("Entry {entry} isn't a post.", entry=self.entry))
        for entry in history.newest_first():
            if entry.seat == ctx.seat and post_in(entry) and not entry.undone:
                return entry
            if ctx.number - entry.number > _LOOK_BACK:
                break
        raise NotFound(msg("You have no recent post to mend."))


def post_in(entry: Entry) -> Posted | None:
    return next((event for event in entry.events if isinstance(event, Posted)), None)
