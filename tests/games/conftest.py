from contextlib import ExitStack, closing

import pytest

import allsixes
from allsixes.campaign import reports
from allsixes.campaign.codec import encode
from allsixes.campaign.registry import read_command
from allsixes.dice import source
from allsixes.service.library import Library


class Seat:
    """One person at the table, with only what that seat is shown."""

    def __init__(self, table, number):
        self.table, self.number = table, number

    @property
    def view(self):
        return self.table.view(self.number)

    def send(self, command, /, **fields):
        entry, view = self.table.send(read_command(command, fields), self.number, dice=source(1))
        return reports.of_entry(view, entry)

    def forecast(self, command, /, **fields):
        return self.view.forecast(read_command(command, fields))

    def entries(self):
        return self.table.log(self.view, 1_000)

    def newest(self):
        return max(self.entries(), key=lambda entry: entry.number)

    def report(self):
        return reports.of_entry(self.view, self.newest())

    def card(self):
        return self.view.cards(self.newest())[0]

    def stored(self):
        """Every event that reaches this seat, whether or not a card shows all of it."""
        return [encode(entry.events) for entry in self.entries()]


@pytest.fixture
def closers():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(closers, migrated):
    def start(game, name="Evening"):
        return closers.enter_context(allsixes.open_campaign(name, game=game, seed=1))

    return start


@pytest.fixture
def sit(closers):
    """A seat for the player of a character, or with none named the GM's."""

    def sit(character=None, campaign="Evening"):
        table = closers.enter_context(closing(Library())).open(campaign)
        gm = Seat(table, 1)
        if character is None:
            return gm
        number = gm.send("seat.add", name=f"{character}'s player")["seat"]
        gm.send("assign", character=character, seat=number)
        return Seat(table, number)

    return sit


@pytest.fixture
def shoes(start):
    campaign = start("shoes")
    campaign.send("shoes.create", name="Ana", adjective="Clumsy", profession="Baker")
    campaign.send("shoes.create", name="Bo", adjective="Sly", profession="Thief")
    return campaign


@pytest.fixture
def cogs(start):
    campaign = start("cogs")
    campaign.send(
        "cogs.create",
        name="Ana",
        attributes={"Might": 2, "Wits": -1},
        proficiencies=["Climbing", "Lore"],
        expertise="Lore",
    )
    campaign.send("cogs.create", name="Bo")
    return campaign
