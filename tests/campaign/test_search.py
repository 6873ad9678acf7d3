import pytest

from allsixes.campaign.search import Query
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Invalid, OverLimit
from allsixes.service.search import MOST_FOUND, search


def found(top, typed, seat=GM.id, before=None):
    view = top.table.view(seat)
    return search(top.table, view, typed, before).report(view)


def entries(top, typed, seat=GM.id, before=None):
    return [each["entry"] for each in found(top, typed, seat, before)["entries"]]


def test_what_matches(top):
    texts = {
        "The CAFÉ is\nshut": ["cafe", "Café", "cafe\u0301", "shut caf", '"is shut"', '"shut'],
        "Die Straße": ["STRASSE", "straße"],
        "ΟΔΌΣ και Ёлка": ["οδος", "ёЛКА"],
        "古い地図を見つけた": ["地図"],
        "오래된 지도": ["지도"],
        "100% sure": ["%", "0%"],
        "snake_eyes": ["_", "e_e"],
        "a/b\\c": ["/", "\\", "b\\c"],
        "Grub\u2019s ｐｉｅ 🥧": ["grub's", "pie", "🥧"],
    }
    numbers = {text: top.send("chat", text=text) for text in texts}
    for text, queries in texts.items():
        assert [each for each in queries if entries(top, each) != [numbers[text]]] == []
    for typed in ('"shut is"', "cafe pie", "c_fe", "c%e", "audience", "' OR 1=1 --"):
        assert entries(top, typed) == []


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        (" ", Invalid),
        ('""', Invalid),
        ("a\0", Invalid),
        ("a" * 201, OverLimit),
        (" ".join("abcdefghijklm"), OverLimit),
    ],
)
def test_searches_that_are_refused(top, typed, error):
    with pytest.raises(error):
        found(top, typed)


def test_every_kind_of_story_is_found(top):
    top.send("page", title="Finds", kind="table", text="A turnip")
    numbers = [
        *(top.send(kind, text="turnip") for kind in ("note", "narrate", "post")),
        top.send("scene", title="Turnip field"),
        top.send("show", page="Finds"),
        top.send("draw", page="Finds"),
        top.send("roll", expression="1d6 # turnips"),
        top.send("counter", name="turnips", set=1),
        top.send("describe", character="Grub", details="Likes turnips"),
        top.send("shoes.xp", character="Grub", add=1, reason="the turnip"),
        top.fail("Grub", say="I throw the turnip"),
    ]
    answer = found(top, "turnip", top.ann)
    assert [each["entry"] for each in answer["entries"]] == numbers[::-1]
    assert [each["title"] for each in answer["pages"]] == ["Finds"]
    assert [each["name"] for each in answer["sheets"]] == ["Grub"]


def test_a_mended_post_is_found_once_by_its_last_words_and_an_undone_one_never(top):
    post = top.send("post", top.ann, text="a red hering")
    for text in ("a red herring", "a red kipper", "a red herring"):
        mend = top.send("mend", top.ann, text=text)
    assert [entries(top, each) for each in ("red", "hering", "kipper")] == [[mend], [], []]
    top.send("undo", entry=post)
    top.send("note", text="red")
    top.send("undo")
    assert entries(top, "red") == []


def test_entries_come_a_page_at_a_time(top):
    numbers = [top.send("chat", text=f"echo {n}") for n in range(6 * MOST_FOUND)]
    top.send("page", title="Echo")
    answers = [found(top, "echo")]
    while before := answers[-1]["older"]:
        answers.append(found(top, "echo", before=before))
    assert [e["entry"] for each in answers for e in each["entries"]] == numbers[::-1]
    assert [len(each["pages"]) for each in answers] == [1, 0, 0, 0, 0, 0]
    assert entries(top, "echo", before=10**30) == numbers[::-1][:MOST_FOUND]
    assert entries(top, "echo", before=-(10**30)) == []


def test_a_roll_is_found_by_what_was_rolled(top):
    roll = top.fail("Grub")
    assert entries(top, "cook", top.ann)[0] == roll


def test_a_search_reads_only_so_far_and_can_go_on_from_there(top, monkeypatch):
    monkeypatch.setattr("allsixes.service.search._MOST_READ", 3)
    kept = top.send("note", text="echo")
    for _ in range(5):
        top.send("note", text="echo")
        top.send("undo")
    first = found(top, "echo")
    last = found(top, "echo", before=first["older"])
    assert (first["entries"], last["older"]) == ([], None)
    assert [each["entry"] for each in last["entries"]] == [kept]


def test_a_seat_finds_only_what_it_knows(top):
    top.create("Eel king", hidden=True)
    top.send("page", title="Eels", kind="table", text="Splash")
    top.send("page", title="Pond", gm_notes="eel")
    top.send("show", page="Pond")
    top.send("draw", page="Eels")
    top.send("describe", character="Mott", details="Damp", gm_notes="eel")
    top.send("counter", name="eels", set=1, hidden=True)
    note = top.send("note", text="eel", private=True)
    whisper = top.send("whisper", text="eel", seats=["Ann"])
    top.send("describe", character="Grub", secret="eel")
    top.send("page", top.ann, title="Diary", text="eel")
    nothing = {"pages": [], "sheets": [], "entries": [], "older": None}
    assert found(top, "eel", top.ben) == found(top, "eel", ONLOOKER.id) == nothing
    hers, gms = found(top, "eel", top.ann), found(top, "eel")
    assert [each["title"] for each in hers["pages"]] == ["Diary"]
    assert [each["name"] for each in hers["sheets"]] == ["Grub"]
    assert entries(top, "eel", top.ann) == [whisper]
    assert (len(gms["pages"]), len(gms["sheets"])) == (3, 3)
    assert {note, whisper} < set(entries(top, "eel"))
    reveal = top.send("reveal", entry=note)
    assert entries(top, "eel", top.ben) == [reveal]


def test_another_campaigns_words_are_not_found(top):
    other = top.library.create("Other", "cogs", {})
    top.send("note", text="turnip")
    assert search(other, other.view(), "turnip").entries == []


def test_an_excerpt_marks_the_matches_and_is_short():
    parts = list(Query.read("cafe").excerpt("before " * 100 + "the Café. " + "after " * 100))
    assert [word for word, hit in parts if hit] == ["Café."]
    assert (parts[0][0], parts[-1][0]) == ("…", "…")
    assert len(" ".join(word for word, _ in parts)) < 250
