"""The parts of the table's page, for one seat. table.html places them by their ids."""

from collections.abc import Mapping

from allsixes.campaign.events import Counter, Seat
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
from allsixes.web.party import party, pressing
from allsixes.web.prose import pages_named
from allsixes.web.render_cache import kept_for
from allsixes.web.site import Visit

MOST_PROMPTS = 3
"""The rest are counted, and listed in a panel."""


def board(visit: Visit, view: View) -> list[Part]:
    """Only those whose share of the campaign has changed are listed again."""
    table, campaign, seat = visit.table, view.campaign, view.seat
    kept, here, gm = kept_for(table), visit.site.news.here(table.id), seat.gm
    # All players have the same, but for the story.
    game = campaign.game, campaign.play, campaign.cast
    waiting = kept(gm, pressing, *game, campaign.story.nudges)
    everyone = *game, campaign.counters, campaign.seats, waiting
    parts = [
        *kept(gm, party, *everyone, gm=gm, here=here, acted=table.acted if gm else {}),
        *kept(seat.id, _story, campaign.story, campaign.counters, gm),
        *kept(seat.id, _of_the_seat, campaign, seat, waiting),
    ]
    if gm:
        parts += _seat_requests(visit, view), _answered(visit, view), gathering(visit, view, here)
    else:
        parts += kept.while_same(seat.id, _read_for_own(view), lambda: _own(GameParts(view)))
    return parts


def _of_the_seat(campaign: Campaign, seat: Seat, waiting: list[Pending]) -> list[Part]:
    view = View(campaign, seat, 0)
    game = GameParts(view)
    if seat.gm:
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
    requests = [
        (
            each.digest,
            each.code,
            known_as(view.campaign, each.seat),
        )
        for each in visit.seat_requests()
    ]
    return Part("seat-requests", "seat_requests.html", {"requests": requests}, from_log=False)


def _answered(visit: Visit, view: View) -> Part:
    moves = moves_for_the_gm(visit.table, view, AT_HAND)
    seats = dict.fromkeys(each.seat for each in moves if answers_a_nudge(each))
    names = [known_as(view.campaign, seat) for seat in seats]
    # Other moves aren't shown here, but the page has to report that it has seen them.
    values = {"names": names, "moves": [each.number for each in moves]}
    return Part("answered", "answered.html", values)


def _read_for_own(view: View) -> tuple[object, ...]:
    campaign = view.campaign
    if (share := browser_part(campaign.game.name).share) is None:
        return (campaign,)
    shares = [each for character in view.characters for each in share(campaign.play, character)]
    terms = campaign.real_dice, campaign.secrecy
    return campaign.cast, campaign.counters, campaign.story, *terms, *shares


def _own(game: GameParts) -> list[Part]:
    view, cast = game.view, game.view.campaign.cast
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
