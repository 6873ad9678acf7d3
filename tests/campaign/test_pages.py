"""Writing, finding, ordering, showing and putting away pages."""

import pytest

from allsixes.campaign.state import GM
from allsixes.campaign.story import page_commands
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import (
    Ambiguous,
    Error,
    Forbidden,
    Illegal,
    Invalid,
    Missing,
    NotFound,
    OverLimit,
)


def titles(top, seat=GM.id):
    return [page["title"] for page in top.story(seat)["pages"]]


def test_a_page_is_the_gms_alone_until_it_is_shown(top):
    written = top.send(
        "page", title="Letter", text="Dear *Grub*", kind="handout", gm_notes="Forged"
    )
    assert titles(top, top.ann) == []
    assert written not in top.log(top.ann)
    shown = top.send("show", page="Letter")
    assert top.log(top.ann)[shown]["text"] == 'GM shows: "Letter" Dear *Grub*'
    assert top.page("Letter", top.ann) == {
        **{"id": written, "title": "Letter", "kind": "handout", "text": "Dear *Grub*"},
        **{"picture": "", "by": "GM", "shown": True, "seats": [], "put_away": False},
    }
    assert top.page("Letter")["gm_notes"] == "Forged"
    assert "Forged" not in top.known(top.ann)


def test_a_page_shown_to_some_reaches_only_them_and_so_do_its_edits(top):
    top.send("page", title="Letter", text="Run")
    shown = top.send("show", page="Letter", seats=["Grub"])
    top.send("page", page="Letter", add="Now")
    assert top.page("Letter", top.ann)["text"] == "Run\n\nNow"
    assert "Letter" not in top.known(top.ben) + top.known(ONLOOKER.id)
    assert top.privacy(shown) == "only for Ann"
    assert top.privacy(shown, top.ann) == "not for the whole table"


def test_a_reader_does_not_learn_who_else_has_the_page(top):
    top.send("page", title="Letter")
    top.send("show", page="Letter", seats=["Ann", "Ben"])
    view = top.table.view(top.ann)
    assert top.table.log(view, 1)[0].seats == top.page("Letter", top.ann)["seats"] == [top.ann]
    assert top.page("Letter")["seats"] == [top.ann, top.ben]


def test_readers_hear_nothing_of_a_change_to_the_gms_side(top):
    top.send("page", title="Letter")
    top.send("show", page="Letter")
    before = top.log(top.ann), top.story(top.ann)
    top.send("page", page="Letter", gm_notes="Forged")
    top.send("undo")
    assert (top.log(top.ann), top.story(top.ann)) == before


def test_a_field_left_out_stays_as_it_is(top):
    top.send("page", title="Loot", text="rope", kind="table", gm_notes="Cursed")
    before = top.page("Loot")
    top.send("page", page="Loot", title="Swag")
    top.send("page", page="Swag", add="lamp")
    assert top.page("Swag") == before | {"title": "Swag", "text": "rope\nlamp"}
    top.send("page", page="Swag", text="", gm_notes="")
    assert top.page("Swag") == before | {"title": "Swag", "text": "", "gm_notes": ""}


def test_two_editors_keep_each_others_words(top):
    found = {"title": "Plan", "text": "Get in.\nGet out."}
    top.send("page", top.ann, **found)
    top.send("show", top.ann, page="Plan")
    top.send("page", top.ann, page="Plan", title="The plan", text="Sneak in.\nGet out.", was=found)
    top.send("page", top.ben, page="The", title="Plan", text="Get in.\nGet out.\nEat.", was=found)
    assert top.page("The plan")["text"] == "Sneak in.\nGet out.\nEat."


def test_the_gms_notes_are_merged_too(top):
    top.send("page", title="Plan", gm_notes="a")
    for notes in ("a\nb", "a\nc"):
        top.send("page", page="Plan", gm_notes=notes, was={"gm_notes": "a"})
    assert top.page("Plan")["gm_notes"] == "a\nb\nc"


def test_two_edits_that_do_not_fit_together_are_refused(top):
    top.send("page", title="Plan", text="a" * 15_000)
    fields = {"page": "Plan", "text": "b" * 15_000, "was": {"text": ""}}
    top.refused(OverLimit, "meanwhile.* 20,000 characters", "page", **fields)


def test_what_a_page_cannot_be(top, monkeypatch):
    top.send("page", title="Plan", text="a" * 20_000)
    top.refused(OverLimit, "20,000 characters", "page", page="Plan", add="b")
    top.refused(Missing, "needs a title", "page", text="Hello")
    top.refused(Illegal, "already a page called Plan", "page", title="PLAN")
    top.refused(Invalid, "kind", "page", title="Map", kind="map")
    top.refused(Illegal, "Grub is a player character", "page", title="Inn", npcs=["Grub"])
    top.refused(Invalid, "name, adjective, profession", "page", title="Hats", fills="hat")
    monkeypatch.setattr(page_commands, "MAX_PLAYERS_PAGES", 1)
    top.send("page", top.ann, title="One")
    top.refused(OverLimit, "You can keep 1", "page", top.ann, title="Two")
    top.send("page", top.ben, title="One")


def test_a_page_answers_to_its_title_its_start_and_its_id(top):
    cellar, cell = (top.send("page", title=title) for title in ("Cellar door", "Cell"))
    numeric = top.send("page", title=str(cell))
    refs = ["CELL", "cellar", f"#{cellar}", cellar, str(cellar), str(cell), cell]
    found = [top.log()[n]["id"] for n in [top.send("show", page=ref) for ref in refs]]
    assert found == [cell, cellar, cellar, cellar, cellar, numeric, cell]
    top.refused(Ambiguous, "could be", "show", page="Ce")
    top.refused(NotFound, "Did you mean Cell", "show", page="Cekl")
    top.refused(NotFound, "no page #999", "show", page=999)
    with pytest.raises(NotFound, match="no page called"):
        top.page("1" * 5_000)


def test_pages_of_one_title_are_told_apart_by_id(top):
    ours, hers = top.send("page", title="Notes"), top.send("page", top.ann, title="Notes")
    top.refused(Ambiguous, f"#{ours} or #{hers}", "show", page="Notes")
    top.send("page", top.ann, page="Notes", add="Mine")
    assert (top.page(ours)["text"], top.page(hers)["text"]) == ("", "Mine")


def test_pages_keep_the_order_that_they_are_put_in(top):
    for title in "ABC":
        top.send("page", title=title, kind="scene")
    top.send("move_page", page="C", before="A")
    top.send("move_page", page="A")
    top.send("page", page="C", add="Edited")
    assert titles(top) == ["C", "B", "A"]
    top.refused(Illegal, "before itself", "move_page", page="A", before="A")
    coming = []
    while scene := top.table.view().campaign.story.next_scene:
        coming.append(scene.title)
        top.send("show", page=scene.id)
    assert coming == ["C", "B", "A"]


def test_a_page_that_is_put_away_leaves_every_shelf_and_comes_back_unshown(top):
    top.send("page", title="Inn", text="Warm", kind="scene")
    top.send("show", page="Inn")
    top.send("put_away", page="Inn")
    assert top.story(top.ann) == {"pages": [], "put_away": [], "scene": None, "paused": False}
    assert [page["text"] for page in top.story()["put_away"]] == ["Warm"]
    top.refused(Illegal, "Bring it back first", "show", page="Inn")
    top.send("undo")
    assert top.story(top.ann)["scene"]["title"] == "Inn"
    top.send("put_away", page="Inn")
    top.send("put_away", page="In", back=True)
    assert (titles(top), titles(top, top.ann)) == (["Inn"], [])
    top.refused(Illegal, "isn't put away", "put_away", page="Inn", back=True)


def test_a_players_page_is_their_own_until_they_share_it(top):
    top.send("page", top.ann, title="Diary", text="Mott snores")
    assert (titles(top), titles(top, top.ann), titles(top, top.ben)) == (["Diary"], ["Diary"], [])
    top.refused(Illegal, "The GM has every page", "show", top.ann, page="Diary", seats=["GM"])
    top.send("show", top.ann, page="Diary", seats=["Mott"])
    top.send("page", top.ben, page="Diary", add="I do not")
    assert top.page("Diary", top.ann)["text"] == "Mott snores\n\nI do not"
    assert "snores" not in top.known(ONLOOKER.id)
    for kind in ("show", "put_away", "move_page"):
        top.refused(Forbidden, "whoever started Diary", kind, top.ben, page="Diary")
    top.send("put_away", top.ann, page="Diary")
    top.send("put_away", top.ann, page="Diary", back=True)
    assert (titles(top, top.ann), titles(top, top.ben)) == (["Diary"], [])


def test_what_only_the_gm_may_do_with_a_page(top):
    top.send("page", title="Letter")
    top.send("show", page="Letter")
    top.send("page", top.ann, title="Diary")
    top.refused(Forbidden, "Only the GM can change Letter", "page", top.ann, page="Letter", add="x")
    top.refused(Forbidden, "write a scene", "page", top.ann, title="Inn", kind="scene")
    top.refused(Forbidden, "write a scene", "page", top.ann, page="Diary", kind="scene")
    for field, nothing in {"gm_notes": "", "npcs": [], "fills": ""}.items():
        top.refused(Forbidden, field, "page", top.ann, page="Diary", **{field: nothing})
    top.send("page", page="Diary", kind="scene")
    top.refused(Forbidden, "show a scene", "show", top.ann, page="Diary")


def test_no_refusal_depends_on_a_page_that_its_sender_lacks(top):
    top.send("page", top.ann, title="Diary")
    first = top.table.view().number + 1

    def refusals():
        refs = ["Plot", "Plo", "Plit", "Ploy", *range(first, first + 4), str(first)]
        for ref in refs:
            tries = [(kind, {"page": ref}) for kind in ("page", "show", "draw", "put_away")]
            tries += [("picture", {"page": ref, "remove": True})]
            tries += [("move_page", {"page": "Diary", "before": ref})]
            tries += [("put_away", {"page": ref, "back": True})]
            yield from (top.refused(Error, ".", kind, top.ann, **fields) for kind, fields in tries)
        for number in range(first, first + 4):
            yield top.refused(NotFound, "no entry", "undo", top.ann, entry=number)
            yield top.refused(NotFound, "isn't a post", "mend", top.ann, entry=number, text="x")

    before = list(refusals())
    top.send("page", title="Plot", kind="table", text="x")
    top.send("page", top.ben, title="Ploy")
    top.send("show", page="Plot", seats=["Ben"])
    top.send("put_away", top.ben, page="Ploy")
    assert list(refusals()) == before
    top.send("page", top.ann, title="Plot")
    top.send("page", top.ann, page="Diary", title="Ploy")


def test_an_edit_is_undone_only_while_nothing_has_followed_it(top):
    top.send("page", title="Letter", text="One")
    edit = top.send("page", page="Letter", text="Two")
    shown = top.send("show", page="Letter", seats=["Ann"])
    top.refused(Illegal, f"because entry {shown}", "undo", entry=edit)
    undo = top.send("undo")
    assert (undo in top.log(top.ann), undo in top.log(top.ben)) == (True, False)
    assert titles(top, top.ann) == []
    top.send("undo")
    assert top.page("Letter")["text"] == "One"


@pytest.fixture
def scenes(top):
    top.create("Baker", npc=True)
    top.create("Rat", hidden=True)
    top.create("Ghost", hidden=True)
    top.send("stage", character="Baker", off=True)
    top.send("describe", character="Rat", gm_notes="He did it")
    top.send("page", title="Shop", text="Smoke.", kind="scene", npcs=["Baker", "Rat"])
    top.send("page", title="Cellar", kind="scene", npcs=["Rat", "Ghost"], gm_notes="A trap")


def on_stage(top):
    return {each.name for each in top.table.view(top.ann).campaign.cast.on_stage if each.npc}


@pytest.mark.usefixtures("scenes")
def test_a_scene_brings_on_its_npcs_and_the_last_ones_go_off(top):
    assert on_stage(top) == set()
    shown = top.send("show", page="Shop")
    assert on_stage(top) == {"Baker", "Rat"}
    assert top.log(top.ann)[shown]["title"] == top.story(top.ann)["scene"]["title"] == "Shop"
    assert "Ghost" not in top.known(top.ann)
    top.send("show", page="Cellar")
    assert on_stage(top) == {"Rat", "Ghost"}
    assert "He did it" not in top.known(top.ann)
    assert "A trap" not in top.known(top.ann)


@pytest.mark.usefixtures("scenes")
def test_undoing_a_scene_puts_everyone_back(top):
    top.send("show", page="Shop")
    before = [top.table.view(seat).campaign for seat in (GM.id, top.ann)]
    shown = top.send("show", page="Cellar")
    # Seats are outside undo, and nobody can play a hidden NPC.
    top.send("assign", character="Ghost", seat="Ann")
    top.send("undo", entry=shown)
    assert [top.table.view(seat).campaign for seat in (GM.id, top.ann)] == before


@pytest.mark.usefixtures("scenes")
def test_a_scene_stands_once_one_of_its_npcs_has_rolled(top):
    shown, roll = top.send("show", page="Shop"), top.fail("Rat")
    top.refused(Illegal, f"because entry {roll}", "undo", entry=shown)


@pytest.mark.usefixtures("scenes")
def test_a_scene_shown_to_one_player_sets_no_stage(top):
    top.send("show", page="Shop", seats=["Ann"])
    assert (top.story()["scene"], on_stage(top), titles(top, top.ann)) == (None, set(), ["Shop"])


@pytest.mark.usefixtures("scenes")
def test_a_scenes_npc_can_retire_but_not_be_unmade(top):
    top.refused(Illegal, "depends on it", "undo", entry=top.sheet("Ghost")["id"])
    top.send("retire", character="Ghost")
    top.send("show", page="Cellar")
    assert on_stage(top) == {"Rat"}
    assert "Ghost" not in top.known(top.ann)


@pytest.mark.usefixtures("scenes")
def test_a_scene_that_was_not_prepared_becomes_the_current_one_too(top):
    top.send("show", page="Shop")
    top.send("scene", title="The roof")
    scene = top.story(top.ann)["scene"]
    assert (scene["id"], scene["title"]) == (None, "The roof")
