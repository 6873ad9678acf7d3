"""What must hold after any command, checked over seeded random play of each game and edition.

RANDOM_PLAY_SEEDS=200 plays that many evenings of each game, to hunt for faults.
"""

import os
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache

import pytest

from allsixes.campaign import codec, reports
from allsixes.campaign.registry import SHARED, all_commands
from allsixes.campaign.state import GM, Knowledge
from allsixes.campaign.story.events import PageSet
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import StorageError
from allsixes.games.catalog import games
from allsixes.games.event import Audience
from allsixes.games.shoes.events import XpChanged
from allsixes.names import fold
from allsixes.service.integrity import Checked, check
from allsixes.service.library import Library
from allsixes.store.log import Log
from tests.random_play import CANARY, EDITIONS, PRIVATE, RandomPlay, public_part
from tests.recipes import RECIPES

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "4")))
STEPS = 600


@dataclass
class Evening:
    game: str
    steps: list
    log: dict
    """Every entry whole, with the events of both audiences, by number."""
    players_log: list
    reopened: list
    """A step, then the GM's and the players' views from another connection."""
    checked: list
    seats: dict
    """Each player's view just after each entry, by its number."""
    seats_logs: dict
    """The log of each player who is still seated at the end."""

    @property
    def accepted(self):
        return [step for step in self.steps if step.entry]


def play_evening(edition, seed, path):
    game, rules = EDITIONS[edition]
    with closing(Library(path)) as library, closing(Library(path)) as beside:
        table = library.create("Random", game, rules)
        play, reopened, seats = RandomPlay(table, seed), [], {}
        for number in range(1, STEPS + 1):
            step = play.step()
            if step.entry:
                players = step.gm.campaign.seats.keys() - {GM.id}
                seats[step.gm.number] = [table.view(seat) for seat in players]
            if number % 7 == 0:
                reopened.append((step, *_views(beside, table)))
            if number % 150 == 0:
                with closing(Library(path)) as fresh:
                    reopened.append((step, *_views(fresh, table)))
        players_log = table.log(table.view(ONLOOKER.id), STEPS + 1)
        logs = {view.seat: table.log(view, STEPS + 1) for view in seats[play.view.number]}
        log = _whole_log(library, table)
        return Evening(game, play.steps, log, players_log, reopened, check(library), seats, logs)


def _views(library, table):
    return [library.table(table.id).view(seat) for seat in (GM.id, ONLOOKER.id)]


def _whole_log(library, table):
    with library.database.reading() as connection:
        return {entry.number: entry for entry in Log(connection, table.id).page(STEPS + 1)}


@pytest.fixture(scope="module")
def played(tmp_path_factory, request):
    def place(seed):
        """One seed of each game is played on PostgreSQL."""
        if seed == 1:
            return request.getfixturevalue("postgres").new_database()
        return tmp_path_factory.mktemp("played") / "db"

    return cache(lambda game, seed: play_evening(game, seed, place(seed)))


@pytest.fixture(params=[(game, seed) for game in EDITIONS for seed in SEEDS], ids=str)
def evening(request, played):
    return played(*request.param)


def test_every_command_has_a_recipe():
    assert set(RECIPES) == set(all_commands())


def test_a_command_adds_one_entry_or_is_refused_and_changes_nothing(evening):
    for step in evening.steps:
        if step.refusal:
            assert not isinstance(step.refusal, StorageError), step.refusal
            assert str(step.refusal)
            assert step.gm == step.before
        else:
            assert step.entry.number == step.gm.number == step.before.number + 1
            assert step.entry.events
            stored = evening.log[step.gm.number]
            assert step.entry.events == stored.seen_by(step.before.campaign.seats[step.seat]).events
    assert len(evening.log) == len(evening.accepted) + 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edition", ["shoes", "classic"])
def test_xp_equals_its_ledger_and_is_never_negative(played, edition, seed):
    evening, ledger = played(edition, seed), Counter()
    for step in evening.accepted:
        undoing = step.kind == "undo"
        for event in evening.log[step.entry.target if undoing else step.entry.number].events:
            if isinstance(event, XpChanged):
                ledger[event.who.id] += -event.change if undoing else event.change
        for view in (step.gm, step.players):
            for character, sheet in view.campaign.play.sheets.items():
                assert sheet.xp == ledger[character] >= 0


def test_a_nudge_waits_only_on_those_in_play_and_no_secret_ends_it(evening):
    for step in evening.accepted:
        campaign = step.gm.campaign
        assert set(campaign.story.nudges) <= {m.id for m in campaign.cast.active if not m.npc}
        if not evening.log[step.entry.number].public:
            assert campaign.story.nudges == step.before.campaign.story.nudges


def test_a_check_finds_no_fault(evening):
    assert any(entry.undone for entry in evening.log.values())
    assert evening.checked == [Checked("Random", len(evening.log), None)]


def test_reopening_gives_the_same_state(evening):
    for step, gm, players in evening.reopened:
        assert (gm, players) == (step.gm, step.players)


def test_undo_restores_the_state_before(evening):
    """Behind later entries, that is the state which those entries would have made from it."""
    live, known = [1], {}
    for step in evening.accepted:
        if step.kind != "undo":
            live.append(step.entry.number)
        elif live[-1] == step.entry.target and live[-2] in known:
            live.pop()
            assert (step.gm.campaign, step.players.campaign) == known[live[-1]]
        else:
            live.remove(step.entry.target)
            state, known = Knowledge.before_play(games()[evening.game]), {}
            for number in live:
                state = state.after(number, evening.log[number].events)
            assert step.gm.campaign == state.gm
            assert step.players.campaign == state.of(ONLOOKER)
        known[live[-1]] = step.gm.campaign, step.players.campaign


def test_nothing_refers_to_a_character_or_a_seat_that_is_gone(evening):
    for step in evening.accepted:
        for campaign in (step.gm.campaign, step.players.campaign):
            cast = campaign.cast
            assert set(campaign.play.sheets) == set(cast.members) >= set(cast.seats)
            assert set(cast.seats.values()) <= set(campaign.seats)
            assert {key[0] for key in campaign.counters} <= {0, *cast.members}
            assert len({fold(member.name) for member in cast}) == len(cast.members)
        assert {offer.character for offer in step.gm.pending} <= set(step.gm.campaign.cast.members)
        assert reports.of_entry(step.gm, evening.log[step.gm.number])["text"]


def test_players_know_all_that_is_public_and_no_more(evening):
    for step in evening.accepted:
        assert step.players.campaign == public_part(step.gm.campaign), (step.kind, step.fields)


def test_no_canary_reaches_a_player(evening):
    for step in evening.steps:
        shown = []
        if step.seat != GM.id:
            shown += [step.refusal, step.forecast, step.entry]
        if step.entry:
            view, entry = step.players, evening.log[step.entry.number]
            campaign = view.campaign
            shown += [campaign.play, campaign.cast, campaign.counters, campaign.story]
            shown += [view.pending]
            shown += [entry.seen(gm=False), view.cards(entry), reports.of_entry(view, entry)]
        assert not step.secrets & set(CANARY.findall(repr(shown))), (step.kind, step.fields)


class Confidences:
    """Who has been told each private word, going by the commands that were sent."""

    def __init__(self):
        self._heard, self._shown, self._characters = {}, {}, {}

    def learn(self, step):
        words, to = PRIVATE.findall(repr(step.fields)), set(step.fields.get("seats") or ())
        first = step.entry.events[0]
        if step.kind == "whisper":
            self._heard |= dict.fromkeys(words, {step.seat} | to)
        elif step.kind == "describe" and words:
            self._characters[words[0]] = step.before.find(step.fields["character"]).id
        elif step.kind == "page" and isinstance(first, PageSet):
            self._heard |= dict.fromkeys(words, self._shown.setdefault(first.page.id, {step.seat}))
        elif step.kind == "show":
            self._shown[first.page.id] |= to or {ONLOOKER.id}

    def told(self, seat):
        return {word for word, seats in self._heard.items() if seats & {seat.id, ONLOOKER.id}}

    def secrets_of(self, characters):
        return {word for word, character in self._characters.items() if character in characters}


def test_a_seat_knows_nothing_that_is_private_to_others(evening):
    confidences = Confidences()
    for step in evening.accepted:
        confidences.learn(step)
        entry = evening.log[step.entry.number]
        for view in (step.players, *evening.seats[entry.number]):
            told, seen = confidences.told(view.seat), entry.seen_by(view.seat)
            logged = repr([seen, reports.of_entry(view, entry), view.privacy(entry)])
            known = repr(view.campaign.story)
            assert set(PRIVATE.findall(logged)) <= told, (step.kind, step.fields)
            assert set(PRIVATE.findall(known)) <= told | confidences.secrets_of(view.characters)
            assert not step.secrets & set(CANARY.findall(logged + known)), (step.kind, step.fields)
            assert (
                replace(view.campaign, story=step.players.campaign.story) == step.players.campaign
            )


def test_each_seats_log_has_all_that_was_told_to_it(evening):
    for seat, log in evening.seats_logs.items():
        told = [entry.seen_by(seat) for entry in evening.log.values()]
        assert log == [entry for entry in told if entry.events]


def test_the_players_log_has_only_what_was_told_to_them(evening):
    told = [entry.seen(gm=False) for entry in evening.log.values()]
    assert evening.players_log == [entry for entry in told if entry.events]
    events = [event for entry in evening.players_log for event in entry.events]
    assert {event.audience for event in events} == {Audience.TABLE, Audience.PLAYERS}
    for part in _dictionaries(codec.encode(events)):
        if part.get("hidden"):
            assert not any(
                part.get(key) for key in ("dr", "pool", "target", "throw", "name", "who")
            )


def test_players_get_no_odds_against_what_is_hidden(evening):
    for step in _rolls_against_a_hidden_standing(evening):
        assert step.forecast == []


def _rolls_against_a_hidden_standing(evening):
    for step in evening.accepted:
        standing = step.before.campaign.play.standing
        players_roll = step.seat != GM.id and step.kind == f"{evening.game}.roll"
        if players_roll and standing and standing.hidden and "against" not in step.fields:
            yield step


def _dictionaries(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _dictionaries(each)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_play_reached_the_cases_that_matter(played, edition):
    game, _ = EDITIONS[edition]
    reached = {case for seed in SEEDS for case in _cases(played(edition, seed))}
    commands = (*SHARED.values(), *games()[game].commands)
    wanted = {
        *(command.kind for command in commands),
        *(event.stored_as for event in games()[game].events),
        *("invalid", "over_limit", "not_found", "illegal", "forbidden"),
        *("undo of the newest", "undo behind later entries", "undo of a secret", "undo in the way"),
        *("a secret or a page for one player", "player's page", "player's whisper"),
        *("nudged", "nudge_withdrawn", "nudge_answered"),
        *("NPC revealed", "roll revealed", "canary told", "hidden standing", "player's forecast"),
        *(f"player's {kind}" for kind in (f"{game}.roll", f"{game}.answer", "rename", "undo")),
        *(["XP spent", "XP earned"] if game == "shoes" else []),
    }
    never = {"shoes.look", "shoes.fumble", "shoes.stand", "shoes.resolve"}
    never.add("shoes.looking_chosen")
    assert wanted - reached == (never if edition == "classic" else set())


def _cases(evening):
    yield from ("hidden standing" for _ in _rolls_against_a_hidden_standing(evening))
    for step in evening.steps:
        if step.refusal:
            yield step.refusal.code
            if "depends on it" in str(step.refusal):
                yield "undo in the way"
            continue
        yield step.kind
        public = step.players.campaign.story
        if any(view.campaign.story != public for view in evening.seats[step.entry.number]):
            yield "a secret or a page for one player"
        if step.seat != GM.id:
            yield f"player's {step.kind}"
            if isinstance(step.forecast, list) and step.forecast:
                yield "player's forecast"
        for event in step.entry.events:
            yield event.stored_as
            if isinstance(event, XpChanged) and not event.correction:
                yield "XP spent" if event.change < 0 else "XP earned"
        target = evening.log.get(step.entry.target)
        if step.kind == "undo":
            newest = target.number == step.before.number
            yield "undo of the newest" if newest else "undo behind later entries"
            if not target.public:
                yield "undo of a secret"
        elif step.kind == "reveal":
            if "character" in step.fields:
                yield "NPC revealed"
            elif target.command == f"{evening.game}.roll" and not target.public:
                yield "roll revealed"
            if CANARY.search(repr(step.entry.seen(gm=False))):
                yield "canary told"
