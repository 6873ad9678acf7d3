"""What the big screen keeps in mind, and what it lets go."""

import re

from allsixes.campaign.talk import Chat


def part(visitor, id_):
    """Its text, up to the end of the frame that holds it."""
    found = re.search(f'id="{id_}"(.*?)class="leaf"', visitor.fetch("/screen").text, re.S)
    return " ".join(re.sub("<[^>]*>", " ", found[1]).split())


def roll(gm, say, **fields):
    return gm.do("shoes.roll", character="Grub", trait="baker", say=say, **fields)


def test_no_amount_of_chat_makes_it_forget(hall, gm, grub):
    gm.do("scene", title="The bakery")
    roll(gm, "I knead")
    hall.table(gm).send_all([Chat(text=f"line {n}") for n in range(700)])
    assert "I knead" in part(gm, "newest")
    assert "The bakery" in part(gm, "titles")
    assert "line 699" in part(gm, "lately")
    gm.do("narrate", text="The dough rises")
    assert "The dough rises" in part(gm, "newest")
    assert "Last roll Grub" in part(gm, "recalled")
    assert "line 699" not in part(gm, "lately")


def test_an_undo_brings_back_what_was_before(gm, grub):
    gm.do("scene", title="The bakery")
    roll(gm, "I knead")
    gm.do("scene", title="The cellar")
    roll(gm, "I fall")
    for _ in range(2):
        gm.do("undo")
    page = gm.fetch("/screen").text
    assert "I knead" in part(gm, "newest")
    assert "The bakery" in part(gm, "titles")
    assert [words for words in ("I fall", "The cellar", "undone") if words in page] == []


def test_an_unnamed_trait_is_waited_on_only_beside_its_roll(gm, grub):
    roll(gm, "I excel", dice="6 6 6 1 1 1")
    grub.do("chat", text="let me think")
    assert "Grub may name" in part(gm, "move")
    gm.do("shoes.call", vs=1)
    gm.do("narrate", text="Time passes")
    assert "Grub is called to roll" in part(gm, "move")
    gm.do("cancel", character="Grub")
    assert "Grub" not in part(gm, "move")


def test_the_gms_laptop_shows_no_secret_roll_note_or_counter(gm, grub):
    roll(gm, "I knead")
    gm.do("counter", name="Alarm", set=2, max=6)
    gm.do("counter", name="Doom", set=1, hidden="true")
    gm.do("note", text="Grub did it", private="true")
    secret = gm.do("roll", expression="7d13", secret="true")
    page = gm.fetch("/screen").text
    assert "Alarm 2/6" in part(gm, "tallies")
    assert [words for words in ("Doom", "did it", "7d13") if words in page] == []
    gm.do("reveal", entry=secret)
    assert "7d13" in part(gm, "newest")


def test_a_chat_line_is_all_that_a_screen_is_sent(gm, grub):
    roll(gm, "I knead")
    board = gm.fetch(f"/screen/news?after={grub.do('chat', text='hello') - 1}").json()["board"]
    assert "hello" in board
    assert "I knead" not in board
