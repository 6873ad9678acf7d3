"""One of the two campaigns, with no front end: players get the views that those draw from."""

import re
from dataclasses import replace

from allsixes import Error
from allsixes.campaign.decision import decide
from allsixes.campaign.registry import read_command
from allsixes.campaign.story.picture import pictures_in
from allsixes.campaign.view import ONLOOKER
from allsixes.service.past import Past
from allsixes.service.search import search
from tests.twins import dice

TIMES = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+")


def newcomers(described):
    sheet = {"adjective": "clumsy", "profession": "rope"} if described else {}
    return {"Pat": {"name": "Ada", **sheet}, "Sam": {"name": "Bo", **sheet}}


class Twin:
    def __init__(self, library, table):
        self.library, self.table = library, table
        self.name, self.game = table.name, table.game.name
        self.players = {}

    @property
    def hidden(self):
        return {member.id: member for member in self.truth.campaign.cast if member.hidden}

    def attempt(self, seat, kind, fields, cup):
        """What would happen, as the GM would know it, or None for a refusal. Nothing is stored."""
        campaign, number = self.truth.campaign, self.truth.number + 1
        past, faces = Past(self.table.reading), dice.Loaded(*cup)
        try:
            command = read_command(kind, fields)
            return decide(campaign, command, campaign.seats[seat], number, faces, past)
        except Error:
            return None

    def seat_confidants(self):
        """Two more players. What they know differs between the twins, so they aren't watched."""
        self.confidants = [self.table.seat_newcomer(name, None, None) for name in ("Kim", "Lee")]

    def send_aside(self, seat, kind, fields, picture=None):
        if picture:
            fields = {**fields, "picture": picture.digest}
        pictures = [picture] if picture else []
        self.table.send(read_command(kind, fields), seat, pictures=pictures)
        self._look()

    def newest_for_the_gm(self):
        (entry,) = self.table.log(self.truth, 1)
        acted = [seat for seat, at in self.table.acted.items() if at == entry.at]
        return {"the entry": repr(replace(entry, at=None)), "who acted": repr(acted)}

    def _look(self):
        self.truth, self.seen = self.table.view(), self.table.view(ONLOOKER.id)


class Bare(Twin):
    """Far cheaper than a served one, so it plays for longer."""

    def __init__(self, library, game, rules, name):
        super().__init__(library, library.create_ready(name, game, rules))
        for player, sheet in newcomers(game == "shoes" and not rules).items():
            first = read_command(f"{game}.create", sheet)
            self.players[self.table.seat_newcomer(player, first, None)] = player
        self.seat_confidants()
        self._look()
        self._heard = self.truth.number

    def send(self, way, seat, kind, fields, cup):
        try:
            entry, _ = self.table.send(read_command(kind, fields), seat, dice=dice.Loaded(*cup))
        except Error as error:
            return repr(error)
        self._look()
        return _told(entry)

    def odds(self, seat, kind, fields):
        try:
            found = self.table.view(seat).forecast(read_command(kind, fields))
            return {"odds": repr([(each, each.figures()) for each in found])}
        except Error as error:
            return {"odds": repr(error)}

    def news(self):
        after, self._heard = self._heard, self.truth.number
        if after == self._heard:
            return {}
        view = self.table.view(list(self.players)[after % 2])
        entries = self.table.log(view, 1, after=after)
        state = repr(replace(view.campaign, name="", game=None))
        return {"the log": "".join(map(_told, entries)), "the state": state}

    def looking(self, seat, words, pages, digests):
        view = self.table.view(seat)
        found = {each: search(self.table, view, each).report(view) for each in words}
        seen = {each: each in pictures_in(view.campaign) for each in digests}
        return {"search": TIMES.sub("", repr(found)), "pictures": repr(seen)}


def _told(entry):
    """An event's audience only routes it. No front end shows it."""
    return repr([entry.command, *(replace(event, audience=None) for event in entry.events)])
