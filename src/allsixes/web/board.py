"""The parts of the table's page, for one seat. table.html places them by their ids."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from allsixes.campaign.events import Counter
from allsixes.campaign.state import Campaign
from allsixes.campaign.story.state import Story
from allsixes.campaign.view import View
from allsixes.games.pending import Pending
from allsixes.service.replay import AT_HAND
from allsixes.service.seat_requests import known_as
from allsixes.service.waiting import answers_a_nudge, moves_for_the_gm
from allsixes.web.browser_part import browser_part
from allsixes.web.game_parts import GameParts, counter_list
from allsixes.web.gathering import gathering
from allsixes.web.parts import Part
from allsixes.web.party import party, pressing, stage
from allsixes.web.prose import pages_named
from allsixes.web.render_cache import kept_for
from allsixes.web.site import Visit

MOST_PROMPTS = 3
"""The rest are counted, and listed in a panel."""
_NOBODY: Mapping[int, datetime] = {}


def board(visit: Visit, view: View) -> list[Part]:
    """Only those whose share of the campaign has changed are listed again."""
    table, campaign, seat = visit.table, view.campaign, view.seat
    kept, here, gm = kept_for(table), visit.site.news.here(table.id), seat.gm
    cast, counters, story = campaign.cast, campaign.counters, campaign.story
    # All players have the same, but for the story.
    game = campaign.game, campaign.play, cast, story.nudges
    waiting = kept(gm, game, pressing, *game)
    acted = kept(gm, (table.acted,), _to_the_minute, table.acted) if gm else _NOBODY
    rows = cast, counters, waiting
    everyone = campaign.play, campaign.seats, *rows, here, acted
    parts = [
        *kept(gm, everyone, party, campaign, waiting, gm, here, acted),
        *kept(gm, (*rows, kept(gm, game, _npcs_share, campaign)), stage, campaign, waiting, gm),
        *kept(seat.id, (story, counters), _story, story, counters, gm),
        *kept(seat.id, (campaign, waiting), _of_the_seat, view, waiting),
    ]
    if gm:
        parts += _seat_requests(visit, view), _answered(visit, view), gathering(visit, view, here)
    else:
        read = cast, counters, story, campaign.real_dice, *_share(campaign, view.characters)
        parts += kept(seat.id, read, _own, view)
    return parts


def _to_the_minute(acted: Mapping[int, datetime]) -> Mapping[int, datetime]:
    """Pages say no more than that. Rounded up, someone who has just acted did so "just now"."""
    return {seat: at.replace(second=59, microsecond=0) for seat, at in acted.items()}


def _share(campaign: Campaign, characters: Iterable[int]) -> list[object]:
    """What these characters' parts read of the game's state. Plain forms can read anything."""
    if (share := browser_part(campaign.game.name).share) is None:
        return [campaign]
    return [each for character in characters for each in share(campaign.play, character)]


def _npcs_share(campaign: Campaign) -> list[object]:
    return _share(campaign, [each.id for each in campaign.cast if each.npc])


def _of_the_seat(view: View, waiting: list[Pending]) -> list[Part]:
    game = GameParts(view)
    if view.seat.gm:
        yours = [each for each in waiting if view.answers(each)]
        return [game.turns(), _waiting(game, yours), game.desk()]
    mine = view.characters
    yours = [each for each in waiting if each.character in mine and not each.for_gm]
    asked = [each for each in waiting if each.opened_by in mine and each not in yours]
    values = {"pending": asked[-1] if asked else None}
    return [game.turns(), _waiting(game, yours), Part("asked", "asked.html", values)]


def _story(story: Story, counters: Mapping[tuple[int, str], Counter], gm: bool) -> list[Part]:
    scene, tallies = story.scene, [each for each in counters.values() if not each.owner]
    # Before the first scene, a GM is pointed to the top of what is prepared.
    first = (
        next((p for p in story.pages.values() if not p.away), None) if gm and not scene else None
    )
    following = story.next_scene if gm else None
    notes = story.prep(scene).gm_notes if scene else ""
    prepared = {"gm_notes": notes, "links": pages_named(notes, story)}
    # On a phone they are otherwise a tab away from the notes that say when to fill them.
    kept = [each for each in tallies if each.max] if notes else []
    clocks = [counter_list("open-counters-0", kept, gm=gm)] if kept else []
    values = {
        **prepared,
        "gm": gm,
        "scene": scene,
        "first": first and (first.id, first.title),
        "following": following and (following.id, following.title),
    }
    return [
        counter_list("counters-0", tallies, gm=gm),
        Part("scene-bar", "scene_bar.html", values, {"clocks": clocks}),
        Part("paused", "paused.html", {"paused": story.paused, "gm": gm}),
        *([Part("scene-notes", "scene_notes.html", prepared)] if gm else []),
    ]


def _waiting(game: GameParts, yours: list[Pending]) -> Part:
    """Dice that lie on the table come first, then the other rolls, which hold people up too."""
    first = sorted(yours, key=lambda each: (not each.thrown, not each.rollers))[:MOST_PROMPTS]
    values = {"count": len(yours), "more": len(yours) - len(first)}
    return Part("waiting", "waiting.html", values, {"prompts": [game.prompt(p) for p in first]})


def _seat_requests(visit: Visit, view: View) -> Part:
    asked = visit.seat_requests()
    requests = [(each.digest, each.code, known_as(view.campaign, each.seat)) for each in asked]
    return Part("seat-requests", "seat_requests.html", {"requests": requests}, from_log=False)


def _answered(visit: Visit, view: View) -> Part:
    moves = moves_for_the_gm(visit.table, view, AT_HAND)
    seats = dict.fromkeys(each.seat for each in moves if answers_a_nudge(each))
    names = [known_as(view.campaign, seat) for seat in seats]
    # Other moves aren't shown here, but the page has to report that it has seen them.
    values = {"names": names, "moves": [each.number for each in moves]}
    return Part("answered", "answered.html", values)


def _own(view: View) -> list[Part]:
    game, cast = GameParts(view), view.campaign.cast
    own = [cast[each] for each in view.characters if not cast[each].retired]
    create = view.campaign.game.create
    may_add = not own and bool((create and create.for_players) or cast.unplayed)
    badges = [badge for each in own for badge in game.badge(each)]
    return [
        Part("who", "who.html", {"members": own}, {"badges": badges}),
        Part("sheets", "list.html", {}, {"parts": [game.sheet(each) for each in own]}),
        Part(
            "rolls",
            "rolls.html",
            {"empty": not own, "may_add": may_add},
            {"rolls": [game.roll(each) for each in own]},
        ),
    ]
