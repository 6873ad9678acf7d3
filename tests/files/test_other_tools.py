import json

import pytest

from allsixes import Error
from allsixes.campaign import reports
from allsixes.campaign.view import ONLOOKER
from allsixes.service.files import character_file
from tests.files.moves import as_json, bring, left_behind, sample, send, sheets

CLASSIC = {"edition": "classic"}


@pytest.mark.parametrize(
    ("tool", "parent", "reported"),
    [
        ("owlbear", None, ["Zoë: the colour", "Moss: the picture", "trees are flat"]),
        ("owlbear_short", None, ["trees are flat"]),
        ("wlindley", "Do Anything", ["Soaked -2 (fell in the moat)", "roll history"]),
        (
            "foundry",
            "Do Anything",
            ["whole table can read", "notes on skills", "Soaked -2", "inventory", "picture"],
        ),
    ],
)
def test_a_character_arrives_and_can_roll(library, tool, parent, reported):
    done = bring(library, sample(tool))
    sheet = sheets(done.table)[0]
    assert (sheet["name"], sheet["xp"], sheet["dices"]) == ("Zoë", 3, [])
    traits = [(each["name"], each["level"], each["parent"]) for each in sheet["traits"]]
    assert traits == [("Do Anything", 1, None), ("Kicking", 2, parent)]
    for line, words in zip(left_behind(done), reported, strict=True):
        assert words in line
    send(done.table, "shoes.roll", character="Zoë", trait="kick", target=6, dice=[3, 4])
    assert as_json(done.table)["log"][-1]["sum"] == 7


def test_foundrys_inventory_and_statuses_are_kept(library):
    found = as_json(bring(library, sample("foundry")).table)
    assert found["sheets"][0]["counters"] == [
        {"name": "Boots", "value": 2, "hidden": False, "max": None, "players": False}
    ]
    told = " ".join(entry["text"] for entry in found["log"])
    assert "Soaked -2" in told
    assert "Left foot only." in told


def test_twins_and_repeated_skills_are_reported(library):
    skills = [{"n": "Run", "r": 2}, {"n": "run", "r": 3}]
    twins = [("Bo", skills), ("bo", skills[:1]), ("bo", [])]
    done = bring(library, {n: {"n": bo, "xp": 0, "s": s} for n, (bo, s) in enumerate(twins)})
    assert done.characters == ["Bo", "bo (2)", "bo (3)"]
    assert [trait["level"] for trait in sheets(done.table)[0]["traits"]] == [3]
    assert "there twice" in left_behind(done)[0]
    assert "two characters had this name" in left_behind(done)[1]


def test_a_skill_that_grew_from_its_namesake_is_merged_with_it(library):
    file = sample("foundry")
    file["system"]["skills"].insert(0, {"id": "k3", "name": "Kicking", "level": 3, "parentId": "k"})
    traits = sheets(bring(library, file).table)[0]["traits"]
    assert {each["name"]: (each["level"], each["parent"]) for each in traits} == {
        "Do Anything": (1, None),
        "Kicking": (3, "Do Anything"),
    }


def test_names_that_are_blank_or_too_long_here_are_mended_and_reported(library):
    skills = [{"n": "Do Anything", "r": 1}, {"n": "", "r": 2}, {"n": "very " * 30, "r": 3}]
    done = bring(library, {"a": {"n": " ", "xp": 0, "s": skills}})
    sheet = sheets(done.table)[0]
    assert sheet["name"] == "Unnamed"
    names = [each["name"] for each in sheet["traits"]]
    assert names == ["Do Anything", "Unnamed", "very " * 15 + "very…"]
    assert sum("Unnamed" in line or "shortened" in line for line in left_behind(done)) == 3


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_they_go_only_into_a_classic_campaign(library, game):
    table = library.create("Other", game, {})
    with pytest.raises(Error, match="Import them as a new campaign"):
        bring(library, sample("foundry"), into=table)
    assert table.view().number == 1


def test_one_refusal_stops_them_all(library):
    table = library.create("Ours", "shoes", CLASSIC)
    send(table, "shoes.create", name="Moss")
    before = as_json(table)
    with pytest.raises(Error, match="Moss"):
        bring(library, sample("owlbear"), into=table)
    assert as_json(table) == before

    file = sample("owlbear")
    file["a1"]["xp"] = "lots"
    with pytest.raises(Error, match="Moss: the XP should be a whole number"):
        bring(library, file, "New")
    assert [each.name for each in library.campaigns()] == ["Ours"]


def for_players(table):
    view = table.view(ONLOOKER.id)
    log = [reports.of_entry(view, entry) for entry in table.history(view)]
    return json.dumps([log, [reports.of_sheet(view, member) for member in view.campaign.cast]])


def private_notes(table):
    return [e["text"] for e in as_json(table)["log"] if e["command"] == "note" and e["secret"]]


def test_a_characters_biography_arrives_as_it_was(library):
    file = sample("foundry_plain_biography")
    assert sheets(bring(library, file).table)[0]["details"] == file["system"]["biography"]


@pytest.mark.parametrize("word", ["word", "\u0958\u0958\u0958"], ids=["plain", "stored longer"])
def test_a_long_biography_goes_on_in_notes_with_every_word_whole(library, word):
    file = sample("foundry_plain_biography")
    file["system"]["biography"] = " ".join(f"{word}{n}." for n in range(900))
    found = as_json(bring(library, file).table)
    told = " ".join([found["sheets"][0]["details"], *(entry["text"] for entry in found["log"])])
    stored = found["sheets"][0]["details"].partition("0")[0]
    assert [n for n in range(900) if f"{stored}{n}." not in told] == []


def test_a_secret_stays_the_gms_when_its_npc_is_revealed(library):
    done = bring(library, sample("foundry_npc_secret"))
    assert any("secret is kept as the GM's notes" in line for line in left_behind(done))
    assert "Duke" not in for_players(done.table)
    send(done.table, "reveal", character="Duke")
    assert "A kindly duke." in for_players(done.table)
    assert "murderer" not in for_players(done.table)
    assert "difficulty" not in for_players(done.table)
    assert sheets(done.table)[0]["gm_notes"] == "He is the murderer."
    assert private_notes(done.table) == []


def test_a_secret_too_long_for_the_gms_notes_goes_on_in_private_ones(library):
    html = '<section class="secret">' + " ".join(f"canary{n}." for n in range(2_500))
    actor = {"name": "Bo", "type": "character", "system": {"skills": [], "biography": html}}
    table = bring(library, actor).table
    kept = " ".join([sheets(table)[0]["gm_notes"], *private_notes(table)])
    assert [n for n in range(2_500) if f"canary{n}." not in kept] == []
    assert "canary" not in for_players(table)


@pytest.mark.parametrize(
    ("html", "told"),
    [
        ('<p>A <b>café</b> &amp; bar.</p><style>p {}</style><section class="secret">canary', None),
        ("a<SECTION id=x CLASS='big secret'>canary</SECTION>b", "a\nb"),
        ('a<section class="secret"><section>x</section>canary</section>b', "a\nb"),
        ('<section>a<section class="secret">canary</section>b</section>', "a\nb"),
        ('<section class="secret"><section class="secret revealed">canary</section></section>', ""),
        ('<section class="secret revealed">a<section class="secret">canary</section>', "a"),
        ('a<secret-block><section class="secret"/>canary</section></secret-block>b', "a\nb"),
        ('a<![if x]><![odd]><section class="secret">canary</section>', "a"),
    ],
)
@pytest.mark.parametrize("kind", ["npc", "character"])
def test_a_secret_is_found_however_it_is_written(library, kind, html, told):
    field = "description" if kind == "npc" else "biography"
    table = bring(
        library, {"name": "Bo", "type": kind, "system": {"skills": [], field: html}}
    ).table
    assert sheets(table)[0]["details"] == ("A café & bar." if told is None else told)
    assert "canary" in sheets(table)[0]["gm_notes"]
    assert "canary" not in for_players(table)


def test_an_npc_is_never_taken_for_a_players_character(library):
    file = sample("foundry_npc_secret")
    for kind in (" NPC", None):
        assert sheets(bring(library, {**file, "type": kind}, repr(kind)).table)[0]["hidden"]
    with pytest.raises(Error, match='not "monster"'):
        bring(library, {**file, "type": "monster"})


def test_players_learn_nothing_of_an_npc(library):
    file = {**sample("foundry"), "type": "npc"}
    file["system"]["biography"] = "Long. " * 1_000
    table = library.create("Ours", "shoes", CLASSIC)
    before = for_players(table)
    bring(library, file, into=table)
    assert len(private_notes(table)) >= 4
    assert for_players(table) == before


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_nor_of_a_hidden_character_from_our_own_file(library, game):
    old, new = (library.create(name, game, {}) for name in ("Old", "New"))
    if game == "shoes":
        send(old, "shoes.create", name="Bo", adjective="sly", profession="cook", hidden=True)
        send(old, "shoes.xp", character="Bo", add=2)
    else:
        send(old, "cogs.create", name="Bo", attributes={"wits": 1}, hidden=True)
        send(old, "cogs.proficiency", character="Bo", name="lying", expert=True)
        send(old, "cogs.modifier", character="Bo", name="Hat", value=1, on="wits")
    send(old, "counter", character="Bo", name="Wounds", set=2)
    before = for_players(new)
    bring(library, character_file.export(old, old.view(), old.view().find("Bo")).encode(), into=new)
    assert sheets(new)[0]["counters"] == [
        {"name": "Wounds", "value": 2, "hidden": True, "max": None, "players": False}
    ]
    assert for_players(new) == before


def test_names_that_only_look_the_same_are_twins_too(library):
    items = [{"name": "Hat"}, {"name": "Hat\ufe0f"}]
    system = {"xp": 0, "skills": [], "inventory": items}
    done = bring(library, [{"name": name, "system": system} for name in ("Bo", "Bo\ufe0f")])
    assert done.characters == ["Bo", "Bo\ufe0f (2)"]
    assert sheets(done.table)[0]["counters"] == [
        {"name": "Hat", "value": 2, "hidden": False, "max": None, "players": False}
    ]


def test_a_name_that_reads_as_an_id(library):
    done = bring(library, sample("owlbear_number_name"))
    assert done.characters == ["No. 13"]
    assert "#13" in left_behind(done)[0]


@pytest.mark.parametrize(
    ("typed", "mended", "reported"),
    [
        ("#2", "No. 2", "like an id"),
        (None, "Unnamed", "Unnamed"),
        ("\u200b", "Unnamed", "Unnamed"),
        ("\u3164\u2800", "Unnamed", "Unnamed"),
        ("Bo\x07b", "Bob", "control characters"),
        ("Bo\ud83d", "Bo\ufffd", "broken characters"),
        ("Bo\0", "Bo\ufffd", "broken characters"),
        ("a" + "\u0301\u0316" * 65_000, None, "shortened"),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_every_kind_of_name_is_mended(library, typed, mended, reported):
    named = [{"name": typed, "level": 1}]
    done = bring(library, {"name": typed, "system": {"xp": 0, "skills": named, "inventory": named}})
    (sheet,) = sheets(done.table)
    (name,) = {each["name"] for each in (sheet, *sheet["traits"], *sheet["counters"])}
    assert name == mended or (mended is None and len(name) == 80)
    assert reported in left_behind(done)[0]
    campaign = {"schemaVersion": 1, "name": typed, "characters": [{"name": "Bo", "skills": []}]}
    assert bring(library, campaign).table.name == name


@pytest.mark.parametrize(
    ("given", "xp", "level"),
    [(None, 0, 1), ("", 0, 1), (-3, 0, 1), (2.5, 2, 2), (10**12, 10**9, 100)],
)
def test_a_number_that_cannot_be_is_mended(library, given, xp, level):
    done = bring(library, {"a": {"n": "Bo", "xp": given, "s": [{"n": "Run", "r": given}]}})
    (sheet,) = sheets(done.table)
    assert (sheet["xp"], sheet["traits"][0]["level"]) == (xp, level)
    assert left_behind(done)[0].startswith("Bo: the XP")
    assert left_behind(done)[1].startswith("Bo: the level of Run")


@pytest.mark.parametrize(
    ("parent", "reported"),
    [("gone", "isn't in the file"), ("root", "grew from itself"), ("k", "grew from itself")],
)
def test_a_broken_tree_is_mended(library, parent, reported):
    file = sample("foundry")
    file["system"]["skills"][0]["parentId"] = parent
    done = bring(library, file)
    traits = [(each["name"], each["parent"]) for each in sheets(done.table)[0]["traits"]]
    assert traits == [("Do Anything", None), ("Kicking", "Do Anything")]
    assert reported in left_behind(done)[0]
