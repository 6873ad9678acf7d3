"""A table for example tests, with two players seated, each with a character."""

import pytest

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.dice import SeededDice
from allsixes.service.library import Library


class Tabletop:
    """Seat `ann` plays Grub, and seat `ben` plays Mott."""

    def __init__(self, library):
        self.library = library
        self.table = library.create("Cellar", "shoes", {})
        self.ann, self.ben = (self.send("seat.add", name=name) for name in ("Ann", "Ben"))
        self.grub = self.create("Grub", self.ann)
        self.mott = self.create("Mott", self.ben)

    def send(self, kind, by=GM.id, /, **fields):
        """Gives the new entry's number."""
        return self.table.send(read_command(kind, fields), by, dice=SeededDice(1))[0].number

    def refused(self, error, words, kind, by=GM.id, /, **fields):
        before = self.table.view()
        with pytest.raises(error, match=words) as refusal:
            self.send(kind, by, **fields)
        assert self.table.view() == before
        return str(refusal.value)

    def create(self, name, by=GM.id, **fields):
        traits = {"adjective": "sly", "profession": "cook"}
        return self.send("shoes.create", by, name=name, **traits, **fields)

    def fail(self, character, **fields):
        """A roll that pays 1 XP."""
        dice = {"vs": 1, "dice": [2, 2, 3], "vs_dice": [5]}
        return self.send("shoes.roll", character=character, trait="cook", **dice, **fields)

    def sheet(self, character, seat=GM.id):
        view = self.table.view(seat)
        return reports.of_sheet(view, view.find(character))

    def log(self, seat=GM.id):
        view = self.table.view(seat)
        return {e.number: reports.of_entry(view, e) for e in self.table.log(view, view.number)}

    def story(self, seat=GM.id):
        return reports.of_story(self.table.view(seat))

    def page(self, page, seat=GM.id):
        view = self.table.view(seat)
        return reports.of_page(view, view.find_page(page))

    def privacy(self, entry, seat=GM.id):
        view = self.table.view(seat)
        return str(view.privacy(*self.table.log(view, 1, before=entry + 1)))

    def known(self, seat):
        """All that a front end is given for this seat, as one text."""
        view = self.table.view(seat)
        return repr([view.campaign.story, view.campaign.cast, *self.table.history(view)])


@pytest.fixture
def top(db, migrated):
    library = Library(db)
    yield Tabletop(library)
    library.close()


@pytest.fixture(autouse=True)
def db(either_db):
    return either_db
