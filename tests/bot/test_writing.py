"""Posts, narration and pages: written in modals, and read whole."""

import re

from tests.bot.guild import boxes, words
from tests.bot.server import MODAL

LONG = "\n".join(f"Line {n} of *the* saga_{n}." for n in range(700)) + "\nThe end."


def page(campaign, title):
    return next(each for each in campaign.story()["pages"] if each["title"] == title)


def test_a_post_is_written_in_lines_and_mended_with_its_dice_kept(guild, heist):
    ada = guild.ada
    form = ada.slash("post")
    assert (form.kind, form.answer["title"]) == (MODAL, "Post as Grub")
    assert boxes(form)["What they say and do"]["style"] == 2
    posted = ada.submit(form, "I grab [[1d1]] pies\nand *run*.")
    assert not posted.private
    assert "**Grub:**\nI grab ⟦1d1 = 1⟧ pies  \nand *run*." in words(posted.answer)

    form = ada.slash("mend")
    assert boxes(form)["Your post"]["value"] == "I grab [[1d1]] pies\nand *run*."
    assert "Nothing was changed" in words(ada.submit(form, {}).answer)
    refused = ada.submit(form, "No dice, and `my` *words*")
    assert refused.private
    assert "A post keeps its dice" in words(refused.answer)
    assert "```\nNo dice, and `my` *words*\n```" in words(refused.answer)
    assert "⟦1d1 = 1⟧ tarts" in words(ada.submit(form, "I grab [[1d1]] tarts").answer)
    assert boxes(ada.slash("mend"))["Your post"]["value"] == "I grab [[1d1]] tarts"
    assert "no such post" in guild.sam.says("mend", entry=heist.log()[-2]["entry"])
    assert "Only Grub's player" in guild.sam.says("post", character="Grub")
    assert "**Nettle:**\nOne line" in guild.sam.says("post", text="One line")


def test_narration_keeps_its_lines_and_all_its_words(guild, heist):
    assert "Only the GM" in guild.ada.says("narrate")
    text = "Rain.\n\nThen " + "o" * 1_980 + " END"
    assert text in words(guild.gm.submit(guild.gm.slash("narrate"), text).answer)


def test_two_editors_of_a_page_lose_nothing(guild, heist):
    gm, ada = guild.gm, guild.ada
    form = ada.slash("page", title="Clues", kind="handout")
    assert list(boxes(form)) == ["Title", "Text"]
    assert ada.submit(form, {"Text": "a boot\nan oven\na key"}).private
    ada.slash("show", page="Clues")
    hers, his = ada.slash("page", page="Clues"), gm.slash("page", page="Clues")
    ada.submit(hers, {"Title": "Leads", "Text": "a wet boot\nan oven\na key"})
    gm.submit(his, {"Text": "a boot\nan oven\na bent key", "The GM's notes": "canary"})
    now = page(heist, "Leads")
    assert (now["kind"], now["text"]) == ("handout", "a wet boot\nan oven\na bent key")
    assert "canary" in gm.says("pages", page="Leads")
    assert "canary" not in ada.says("pages", page="Leads") + guild.everything(heist)


def test_a_new_pages_options_outlast_its_modal(guild, heist):
    gm = guild.gm
    gm.slash("shoes npc", line="Dog: bite 3", hidden=True)
    gm.slash("shoes npc", line="Cat: purr 2", hidden=True)
    form = gm.slash("page", kind="scene", npcs="Dog, Cat", gm_notes="canary")
    gm.submit(form, {"Title": "Yard", "Text": "# Mud\nEverywhere."})
    assert page(heist, "Yard")["gm_notes"] == "canary"
    gm.slash("show", page="Yard")
    shown = words(guild.shown("Yard"))
    assert "**Scene:** Yard\n# Mud\n\nEverywhere." in shown
    assert "Dog" in shown
    assert "Cat" in shown
    assert "**Yard** · Scene · now playing" in guild.ada.says("pages")
    assert "canary" not in guild.everything(heist)
    assert "Only the GM can change Yard" in guild.ada.says("page", page="Yard")
    assert "Only the GM can write a scene" in guild.ada.says("page", kind="scene")
    assert "put away" in gm.says("put-away", page="Yard")
    assert "no pages" in guild.ada.says("pages")


def test_a_text_that_no_modal_holds_is_never_cut(guild, heist):
    gm = guild.gm
    heist.send("page", title="Saga", text=LONG, gm_notes="🎲" * 2_001)
    form = gm.slash("page", page="Saga")
    assert list(boxes(form)) == ["Title", "Text to put at its end"]
    gm.submit(form, {"Title": "Edda", "Text to put at its end": "More."})
    now = page(heist, "Edda")
    assert (now["text"], now["gm_notes"]) == (f"{LONG}\n\nMore.", "🎲" * 2_001)
    heist.send("post", text=LONG)
    assert "longer than the 4,000 characters" in gm.says("mend")


def test_a_modal_from_before_a_restart_gives_its_text_back(guild, heist):
    form = guild.ada.slash("post")
    guild.kill()
    guild.start()
    answer = words(guild.ada.submit(form, "An hour's work").answer)
    assert "nothing was saved" in answer
    assert "An hour's work" in answer


def test_what_is_long_is_cut_in_the_channel_and_read_whole_in_private(guild, heist):
    entry = heist.send("post", text=LONG)["entry"]
    cut = words(guild.shown("Line 0 of"))
    assert f"use /read {entry}." in cut
    assert "The end." not in cut
    heist.send("page", title="Saga", text=LONG)
    for whole in (
        guild.ada.reads("read", "The end.", entry=entry),
        guild.gm.reads("pages", "The end.", page="Saga"),
    ):
        assert re.findall(r"Line (\d+) of \*the\* saga_\1\.", whole) == list(map(str, range(700)))
    entry = heist.send("post", text="a" + "<🎲" * 9_990 + "END")["entry"]
    whole = guild.ada.reads("read", "END", entry=entry)
    assert "a" + "<🎲" * 9_990 + "END" in whole.replace("\n", "")


def test_markdown_is_kept_and_nothing_else_gets_through(guild, heist):
    text = (
        "**Bold** [map](https://example.org/a) @everyone <@&12> <#34> ||x||\n"
        "[run](javascript:x) [app](discord://-/x) ![pic](file:///a)\n\n##### Small\n\n---\n\n- one"
    )
    sent = guild.ada.slash("post", text=text).answer
    (embed,) = sent["embeds"]
    raw = embed["description"]
    assert "**Bold** [map](https://example.org/a)" in raw
    assert "\n### Small\n\n⁂\n\n- one" in raw
    live = re.sub(r"\\.", "", raw)
    assert re.findall(r"\]\((.*?)\)", live) == ["https://example.org/a"]
    assert not re.search(r"@everyone|<|\|\|", live)
    assert sent["content"] == ""


def test_a_surprise_makes_a_character(guild, heist):
    assert "Zed joins" in guild.ada.says("surprise", name="Zed")
    assert heist.sheet("Zed")["player"] == "Ada"
