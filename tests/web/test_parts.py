"""Only what has changed is drawn and sent."""

import re
from collections import Counter
from contextlib import ExitStack

import pytest

from allsixes.web import parts
from tests.web.hearing import hear


@pytest.fixture
def drawn(monkeypatch):
    """How often each part's template is rendered."""
    counted, template = Counter(), parts.template
    monkeypatch.setattr(parts, "template", lambda name: counted.update([name]) or template(name))
    return counted


@pytest.fixture
def sockets(gm, grub, nettle):
    with ExitStack() as stack:
        opened = [stack.enter_context(each.socket()) for each in (gm, grub, nettle)]
        # Twice, so that the news of who is here has all been heard.
        for _ in range(2):
            entry = gm.do("chat", text="Ready?")
            for each in opened:
                hear(each, entry)
        yield opened


def sent(sockets, entry):
    """For each seat, the ids of the parts that it is sent whole."""
    whole = (
        r'<(?!template)\w+ id="((?:row|glance|badge|sheet|traits-of|dices-of|roll)-\d+|party|desk)"'
    )
    return [set(re.findall(whole, hear(each, entry)["board"])) for each in sockets]


def test_a_roll_costs_one_glance_which_everyone_shares(gm, sockets, drawn):
    entry = gm.do("shoes.roll", character="Grub", trait="baker", vs=1, dice="1 2 2", vs_dice="5")
    assert sent(sockets, entry) == [{"glance-4"}, {"glance-4", "badge-4"}, {"glance-4"}]
    assert [drawn[f"{name}.html"] for name in ("glance", "row", "shoes/traits", "shoes/roll")] == [
        1,
        0,
        0,
        0,
    ]


def test_a_new_trait_goes_only_to_the_one_whose_sheet_is_open(gm, sockets):
    entry = gm.do("shoes.trait", character="Grub", name="Kneading", level=4)
    assert sent(sockets, entry) == [set(), {"traits-of-4"}, set()]


def test_a_newcomer_leaves_the_other_rows_as_they_are(gm, sockets):
    entry = gm.do("shoes.create", adjective="tall", profession="cook")
    assert sent(sockets[:1], entry) == [{"party", f"row-{entry}", f"glance-{entry}"}]


def test_a_page_that_asks_gets_what_changed_since_its_entry_or_after_an_undo_everything(gm, grub):
    entry = gm.do("shoes.xp", character="Grub", add=1)
    assert "<b>1</b> XP" in (board := grub.fetch(f"/news?after={entry - 1}").json()["board"])
    assert "traits-of-4" not in board
    gm.do("undo")
    board = grub.fetch(f"/news?after={entry}").json()["board"]
    assert "<b>0</b> XP" in board
    assert "traits-of-4" in board


def test_the_gms_page_draws_no_form_that_is_closed(gm, grub):
    assert "/do/shoes.roll" not in gm.page()
    assert "/do/shoes.roll" in gm.fetch("/panel/sheet?character=4").json()["html"]
