"""Drawing from a random table, for the story or for a new character."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.state import Campaign
from allsixes.campaign.story import inline_dice, shelf
from allsixes.campaign.story.events import Drawn
from allsixes.campaign.story.random_table import read_table, weighted
from allsixes.errors import Illegal
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Faces, NewName, SecretRoll, Text
from allsixes.games.game import Game
from allsixes.games.inputs import Input, Parameter
from allsixes.matching import Index
from allsixes.messages import msg
from allsixes.names import MAX_PROSE

_TABLES = shelf.pages_where(lambda page: page.kind == "table" and not page.away)


class Draw(CampaignCommand):
    kind = "draw"
    about = msg("Draw a line from a random table.")
    examples = ("Complications", 'Oracle --say "Is the door locked?"')
    for_players = True
    gm_fields = ("secret",)

    page: Annotated[shelf.ThePage, Input(msg("Which table"), choices=_TABLES)]
    say: Annotated[Text, Input(msg("The question that it answers"))] = ""
    secret: SecretRoll = False
    dice: Faces | None = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        page, by = shelf.find_page(campaign, ctx, self.page), campaign.seat_name(ctx.seat)
        if page.kind != "table":
            raise Illegal(
                msg("{title} isn't a table, so it has no lines to draw.", title=page.title)
            )
        table = read_table(page.text)
        with ctx.throwing(self.dice, "dice", msg("the draw")) as dice:
            faces, line = table.draw(dice)
        result = inline_dice.filled(line, inline_dice.throw(line, by, ctx.dice)[0])
        drawn = Drawn(
            Audience.TABLE, by, page.title, result, faces, table.sides, dice.origin, self.say
        )
        if self.secret or ctx.secrecy.secret:
            yield replace(drawn, audience=Audience.GM)
        elif campaign.story.is_public(page):
            yield drawn
        else:
            yield replace(drawn, audience=Audience.SEATS)
            yield replace(drawn, audience=Audience.PLAYERS, title="")


class Surprise(CampaignCommand):
    """From the GM's tables that say what they fill, or else from the game's own."""

    kind = "surprise"
    about = msg("Make a character at random.")
    for_players = True

    name: Annotated[NewName | None, Input(msg("Their name. Otherwise that is drawn too"))] = None

    @classmethod
    def suits(cls, game: Game[Any]) -> bool:
        return bool(game.create and game.create.for_players and game.surprises)

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        game, story = campaign.game, campaign.story
        assert game.create
        tables = (page for page in story.pages.values() if page.kind == "table" and not page.away)
        own = {story.prep(page).fills: page.text for page in tables}
        fields: dict[str, object] = {}
        for name, usual in game.surprises.items():
            parameter = game.create.parameters()[name]
            lists = [_results(text, parameter) for text in (own.get(name, ""), str(usual))]
            if name == "name":
                taken = Index(ctx.visible)
                lists = [*([r for r in its if not taken.named(r[1])] for its in lists), *lists]
            _, line = weighted(next(filter(None, lists))).draw(ctx.dice)
            fields[name] = _listed(line) if parameter.many else line
        fields |= {"name": self.name} if self.name else {}
        yield from game.create.read(fields).decide(campaign.play, ctx)


def _results(text: str, parameter: Parameter) -> list[tuple[int, str]]:
    """Those that fit, with their weights. A player can't mend the GM's table, or hear of it."""
    try:
        lines = read_table(text).lines
    except Illegal:
        return []
    longest = MAX_PROSE if parameter.many else parameter.input.longest or MAX_PROSE
    return [
        (each.high - each.low + 1, each.result) for each in lines if len(each.result) <= longest
    ]


def _listed(line: str) -> list[object]:
    """Such as "locks, lies", or "wits=2, might=-1"."""
    items = (each.strip() for each in line.split(","))
    return [[*map(str.strip, each.split("="))] if "=" in each else each for each in items if each]
