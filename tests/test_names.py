import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from allsixes.errors import Ambiguous, Invalid, NotFound, OverLimit
from allsixes.games.cast import Cast, Member
from allsixes.matching import find, named, suggest
from allsixes.messages import msg
from allsixes.names import clean_name, clean_text, fold, new_name

NAMES = ["Al", "Alice", "Alistair", "Zoë", "O'Neil", 'Jo "Ace"', "Straße", "Mary-Ann"]
NO = msg("No {name}.")
CAST = [SimpleNamespace(name=name) for name in NAMES]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("al", "Al"),
        ("ALIC", "Alice"),
        ("zoe\u0308", "Zoë"),
        ("zoe", "Zoë"),
        ("o\u2019neil", "O'Neil"),
        ("jo  \u201cace\u201d", 'Jo "Ace"'),
        ("jo \uff02ace\uff02", 'Jo "Ace"'),
        ("o\uff40neil", "O'Neil"),
        ("o\u00b4neil", "O'Neil"),
        ("STRASSE", "Straße"),
        ("mary\u2013ann", "Mary-Ann"),
        (" ali\u200bce ", "Alice"),
    ],
)
def test_a_name_matches_as_people_type_it(typed, name):
    assert find(typed, CAST, NO).name == name


def test_an_accent_tells_two_names_apart():
    both = [SimpleNamespace(name=name) for name in ("Rene", "René")]
    assert [find(each.name, both, NO) for each in both] == both


def test_a_shared_start_lists_the_choices():
    with pytest.raises(Ambiguous, match="could be Alice or Alistair"):
        find("ali", CAST, NO)
    with pytest.raises(Ambiguous, match="Rat 7 or 4 more"):
        find("rat", [SimpleNamespace(name=f"Rat {n}") for n in range(12)], NO)


@pytest.mark.parametrize(
    ("typed", "hint"), [("Alcie", "Did you mean Alice"), ("qqq", "Choose Al, "), ("", "Choose")]
)
def test_a_miss_suggests_the_nearest(typed, hint):
    with pytest.raises(NotFound, match=f'^No "{typed}". {hint}'):
        find(typed, CAST, NO)


def test_where_a_name_may_be_new_only_the_whole_name_matches():
    assert named("ALICE", CAST).name == "Alice"
    assert named("Alic", CAST) is None


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (" \t", "empty"),
        ("\u200b", "empty"),
        ("a\x1b[2J", "control"),
        ("\udcff", "UTF-8"),
        ("#12", "read as an id"),
        ("x" * 81, "80 characters"),
    ],
)
def test_bad_names(name, words):
    with pytest.raises(Invalid, match=words):
        clean_name(name)


def test_limits_count_composed_letters():
    assert clean_name("e\u0301" * 80) == "é" * 80
    assert clean_text("e\u0301" * 2000) == "é" * 2000
    with pytest.raises(OverLimit):
        clean_text("é" * 2001)


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"]), max_size=20))
def test_a_cleaned_name_is_found_by_what_was_typed(typed):
    typed = f"x{typed}"
    stored = SimpleNamespace(name=clean_name(typed))
    assert fold(stored.name) == fold(typed)
    assert find(typed, [*CAST, stored], NO) is stored


@given(st.text("aeu\u0301\u0316\u0308\u0345\u0f73\u1f82\u1100\u1161\u11a8", min_size=101))
def test_long_text_is_composed_as_the_standard_says(text):
    assert clean_text(text) == unicodedata.normalize("NFC", text)


def test_the_most_decomposed_text_is_within_the_limits():
    apart = unicodedata.normalize("NFD", "\u1f82")
    assert clean_name(f" {apart * 80} ") == "\u1f82" * 80
    assert clean_text(apart * 2000) == "\u1f82" * 2000
    assert find(apart * 80, [SimpleNamespace(name="\u1f82" * 80)], NO)


@pytest.mark.parametrize("work", [clean_name, clean_text, lambda text: find(text, CAST, NO)])
@pytest.mark.parametrize("accents", [3_000, 65_000])
def test_no_long_run_of_accents_is_left_for_normalize_to_order(work, accents, monkeypatch):
    def normalize(form, text, real=unicodedata.normalize):
        assert "\u0301" * 700 + "\u0316" not in text
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)
    with pytest.raises((OverLimit, NotFound)):
        work("a" + "\u0301" * accents + "\u0316" * accents)


UNSEEN = "\ufe0f\u034f\u17b4\u180b\u2065\U000e0100\u115f\u1160\u3164\uffa0\u2800\U0001d159"


@pytest.mark.parametrize("unseen", UNSEEN, ids=ascii)
def test_what_cannot_be_seen_makes_no_name_and_no_other_name(unseen):
    gm = SimpleNamespace(name="GM")
    for name in (f"GM{unseen}", f"{unseen} gm", f"G{unseen}M"):
        assert named(name, [gm]) is find(name, [gm], NO) is gm
    with pytest.raises(Invalid, match="nothing in this one can be seen"):
        new_name(f"{unseen} {unseen}")


def test_a_blank_passes_for_a_space():
    assert named("Big\u2800Tony", [SimpleNamespace(name="Big Tony")])
    assert not named("BigTony", [SimpleNamespace(name="Big Tony")])


def test_names_keep_their_joiners_and_selectors():
    names = [
        "\u2764\ufe0f",
        "\u2764\ufe0f queen",
        "👩\u200d🚀",
        "علی\u200cرضا",
        "\u2801\u2803",
        "한",
    ]
    cast = [SimpleNamespace(name=new_name(name)) for name in names]
    assert [find(name, cast, NO).name for name in names] == names
    assert find("\u2764", cast, NO) is cast[0]


def test_a_near_miss_is_found_in_a_crowd():
    crowd = [f"Guard number {number}" for number in range(990)]
    assert suggest("Alcie", [*crowd, "Alice"]) == msg("Did you mean {name}?", name="Alice")
    assert suggest("Gaurd number 417", crowd) == msg(
        "Did you mean {name}?", name="Guard number 417"
    )


ALIKE = st.text("aA \u0301\u200d\ufe0f\u2800\u3164", min_size=1, max_size=4)


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(2, 5), ALIKE), max_size=8), ALIKE)
def test_a_cast_finds_a_name_as_a_search_of_everyone_would(changes, typed):
    """Each change starts from any earlier cast, as it may after an undo."""
    casts = [Cast()]
    for start, id_, name in changes:
        casts.append(casts[start % len(casts)].putting(Member(id_, name)))
    for cast in casts:
        for name in (typed, *(name for _, _, name in changes)):
            assert named(name, cast.alike(name)) == named(name, cast)
