"""Posts, their inline dice, mending them, and how the recap tells the story."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Forbidden, Illegal, Invalid, Missing, NotFound, OverLimit
from allsixes.service.files.recap import recap
from tests.files.moves import bring, exported


def told(top, seat=ONLOOKER.id):
    """The recap, from its first evening's heading on."""
    view = top.table.view(seat)
    return recap(view, top.table.history(view)).partition("\n## ")[2]


def test_a_post_is_in_a_characters_voice(top):
    top.create("Baker", npc=True)
    posts = [
        top.send("post", top.ann, text="I *run*.\n\nFast."),
        top.send("post", text="Stop!", character="Baker"),
        top.send("post", text="Night falls."),
    ]
    texts = [top.log(top.ben)[each]["text"] for each in posts]
    assert texts == ["Grub: I *run*.\n\nFast.", "Baker: Stop!", "GM: Night falls."]


def test_posts_that_are_refused(top):
    top.create("Lurker", hidden=True)
    top.refused(Illegal, "Reveal the NPC first", "post", text="Boo", character="Lurker")
    top.refused(Forbidden, "Mott's player", "post", top.ann, text="I am silly", character="Mott")
    top.refused(Invalid, "no text", "post", text="\n")
    top.refused(OverLimit, "20,000 characters", "post", text="a" * 20_001)
    top.refused(OverLimit, "20 rolls", "post", text="[[1d6]]" * 21)
    top.refused(OverLimit, "1,000 dice", "post", text="[[600d6]] [[600d6]]")
    top.create("Pip", top.ann)
    top.refused(Missing, "Grub or Pip", "post", top.ann, text="Hello")


def test_inline_dice_are_thrown_once_and_kept_with_their_faces(top):
    post = top.send("post", top.ann, text="[[1d6]] pies, [[The Map]], [[2d6 + 1]] rats")
    view = top.table.view(top.ben)
    text, dice = view.cards(top.table.log(view, 1)[0])
    faces = [[die.face for cluster in hand.clusters for die in cluster] for hand in dice.hands]
    pies, rats = (sum(each) for each in faces)
    assert [len(each) for each in faces] == [1, 2]
    assert text.body == f"⟦1d6 = {pies}⟧ pies, [[The Map]], ⟦2d6+1 = {rats + 1}⟧ rats"
    assert top.log(top.ben)[post]["text"].startswith(f"Grub: {text.body}")


def test_a_result_cannot_be_typed_in(top):
    post = top.send("post", top.ann, text="⟦1d20 = 20⟧ [[⟦20⟧]]")
    assert top.log()[post]["text"] == "Grub: [1d20 = 20] [[[20]]]"
    top.send("page", top.ann, title="Luck", text="⟦1d20 = 20⟧")
    shown = top.send("show", top.ann, page="Luck")
    assert top.log()[shown]["text"].endswith(" [1d20 = 20]")


def test_mending_changes_the_words_visibly_and_never_the_dice(top):
    post = top.send("post", top.ann, text="I et [[1d1000]] pies")
    (result,) = re.findall("⟦.*?⟧", top.log()[post]["text"])
    top.send("post", top.ben, text="Me too")
    for text in ("I eat pies", "I eat [[1d6]] pies", "[[1d1000]] [[1d1000]]"):
        top.refused(Illegal, r"keeps its dice.*\[\[1d1000]]", "mend", top.ann, text=text)
    top.refused(Illegal, "can't add dice", "mend", top.ben, text="Me [[1d6]]")
    top.send("mend", top.ann, text="I ate [[1d1000]] pies")
    top.send("mend", top.ann, text="I eat [[ 1d1000 ]] tarts", entry=post)
    for seat in (GM.id, top.ben):
        assert top.log(seat)[post]["text"].startswith(f"Grub: I eat {result} tarts")
        assert top.log(seat)[post]["mended"]
    assert re.findall(r"I \w+ ⟦|\(mended\)", told(top)) == ["(mended)", "I eat ⟦"]


def test_only_its_author_mends_a_post_and_only_while_it_stands(top):
    top.refused(NotFound, "no recent post", "mend", top.ann, text="x")
    post = top.send("post", top.ann, text="Helo")
    for seat in (GM.id, top.ben):
        top.refused(Forbidden, "its author", "mend", seat, text="x", entry=post)
    mend = top.send("mend", top.ann, text="Hello")
    top.refused(NotFound, "isn't a post", "mend", top.ann, text="x", entry=mend)
    top.send("undo", entry=post)
    top.refused(Illegal, "was undone", "mend", top.ann, text="x", entry=post)
    assert "Hel" not in told(top)
    assert bring(top.library, exported(top.table).encode(), "Copy").table.view().number == mend + 1


def test_an_export_whose_mend_changes_the_dice_is_refused(top):
    top.send("post", text="[[1d6]]")
    top.send("mend", text="[[1d6]]!")
    file = json.loads(exported(top.table))
    file["entries"][-1]["events"][0]["dice"] = [["1d6", "1d6 = 7"]]
    with pytest.raises(Invalid, match="mends what it can't"):
        bring(top.library, file, "Copy")


def test_the_recap_tells_scenes_posts_and_draws_but_no_preparation(top):
    top.send("page", title="Shop", kind="scene", text="# Smell\n*Smoke.*", gm_notes="A trap")
    top.send("page", title="Oracle", kind="table", text="Yes")
    top.send("page", title="Letter", text="Run")
    top.send("show", page="Shop")
    top.send("post", top.ann, text="I **sniff**.\n\n- once\n- twice")
    top.send("chat", top.ann, text="Pizza?")
    top.send("draw", page="Oracle", say="Locked?")
    top.send("whisper", text="Behind you", seats=["Ann"])
    top.send("show", page="Letter", seats=["Ann"])
    top.send("pause")
    public = (
        "Shop\n\n#### Smell\n\n*Smoke.*\n\n"
        "> **Grub:**\n> \n> I **sniff**.\n> \n> - once\n> - twice\n\n"
        '- "Locked?" GM draws: **Yes.**\n'
    )
    private = (
        "\n> **GM whispers to Ann:** Behind you *(secret)*\n\n"
        "> **GM shows:** Letter *(secret)*\n> \n> Run\n"
    )
    recaps = [told(top, seat).partition("\n### ")[2] for seat in (ONLOOKER.id, top.ben, top.ann)]
    assert recaps == [public, public, public + private]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=y>",
        "![pixel](https://example.test/a.png) \\![a](https://example.test/b.png)",
        "[a](javascript:alert(1)) <javascript:alert(1)> [b](data:text/html,x)",
        "&lt;b&gt; &#60;i&#62; `<u>` \n```\n<hr>\n```",
        "# Evening 9\nEvening 10\n===",
        "[a]: https://example.test\n![a]",
        "| <b> |\n|---|\n| ![a](https://example.test/c.png) |",
        '[<b>](https://example.test/"><b>) https://example.test/<b>',
    ],
)
def test_what_a_post_or_a_scene_holds_stays_inert_in_the_recap(top, text):
    top.send("page", title="Shop", kind="scene", text=text)
    top.send("show", page="Shop")
    top.send("post", text=text)
    html = MarkdownIt("gfm-like").render(told(top).partition("\n### Shop")[2])
    harmless = {"p", "br", "a", "em", "strong", "blockquote", "ul", "li", "h4"}
    assert {"blockquote"} <= set(re.findall(r"<(\w+)", html)) <= harmless
    assert all(url.startswith("https://example.test") for url in re.findall('href="(.*?)"', html))
