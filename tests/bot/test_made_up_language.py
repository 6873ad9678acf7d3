"""Every command, in a long language with no Latin letter. The server notes any broken limit."""

import io
import re

import pytest
from PIL import Image

from allsixes.games.catalog import load
from allsixes.games.switches import spell
from allsixes.languages import LANGUAGES
from tests.bot.guild import CHANNEL, COMMAND, THREAD, File, Guild, boxes, controls
from tests.bot.launching_made_up import ALSO_MADE_UP, MADE_UP
from tests.bot.server import ATTACH, MODAL, SUGGESTIONS
from tests.made_up_language import made_up

# What people type has no Latin letter either.
GRUB, NETTLE, SHADE = "Груб", "Нетл", "Тень"
BAKER, THIEF, FLOUR, TEXT = "пекарь", "плут", "мука", "слова"

_READ = ("content", "description", "text", "label", "title", "name", "placeholder")
_NOT_WORDS = re.compile(r'<https?:\S+>|/[a-z]+( (create|roll))?|\d*d\d+\w*|"[^"]*"')
"""Links, commands, dice, and the options and notation that a refusal quotes."""
_WORD = re.compile("[A-Za-z]+")


def say(english):
    return made_up().gettext(english)


def texts(sent, key=None):
    if isinstance(sent, dict):
        shown = ((k, v) for k, v in sent.items() if k not in ("under", "author", "files"))
        return [text for k, v in shown for text in texts(v, k)]
    if isinstance(sent, list):
        return [text for each in sent for text in texts(each)]
    return [sent] if key in _READ and sent else []


def english(sent, typed=()):
    return [
        f"{word} in {text[:200]!r}"
        for text in texts(sent)
        for word in _WORD.findall(_NOT_WORDS.sub("", text.replace("\\", "")))
        if word not in typed
    ]


def typed_as_they_are():
    """Only suggestions have these: house rules and their values, a table's uses, and languages."""
    game = load("shoes")
    rules = [f"{each.name} {' '.join(map(spell, each.choices))}" for each in game.switches]
    names = (*rules, *game.surprises, *LANGUAGES, *LANGUAGES.values(), MADE_UP, ALSO_MADE_UP)
    return _WORD.findall(" ".join(names))


def parts(command, name=""):
    """It and all that is under it, each with how it is typed."""
    yield (name := f"{name} {command['name']}".strip()), command
    for each in command.get("options", ()):
        yield from parts(each, name)


@pytest.fixture
def guild(migrated):
    guild = Guild("tests.bot.launching_made_up")
    for member, name in ((guild.gm, "Гейл"), (guild.ada, "Ада"), (guild.sam, "Сэм")):
        member.name, member.locale = name, MADE_UP
    yield guild
    guild.close()


def test_every_command_leaves_no_english_and_breaks_no_limit(guild):
    guild.start("--public-url", "https://dice.example")
    play_shoes(guild)
    tell_the_story(guild)
    play_cogs(guild)
    ask_for_every_suggestion(guild)
    guild.gm.slash("campaign unbind")

    discord = guild.discord
    registered = dict(part for each in discord.commands for part in parts(each))
    commands = {name for name, each in registered.items() if each["type"] == 1}
    used = set()
    for asked in discord.asked.values():
        if asked.payload["type"] == COMMAND:
            used |= {name for name, each in parts(asked.payload["data"]) if each["type"] == 1}
    assert commands == used

    answered = [each for each in discord.asked.values() if each.kind != SUGGESTIONS]
    sent = [
        *(each for asked in answered for each in (asked.answer, *asked.follow_ups)),
        *(message for _, message in discord.public),
        *(message for inbox in discord.direct.values() for message in inbox),
    ]
    assert english(sent) == []
    suggested = [each.answer for each in discord.asked.values() if each.kind == SUGGESTIONS]
    assert english(suggested, typed_as_they_are()) == []
    described = [each["description_localizations"][ALSO_MADE_UP] for each in registered.values()]
    choices = [choice for each in registered.values() for choice in each.get("choices", ())]
    described += [each["name_localizations"][ALSO_MADE_UP] for each in choices]
    assert english([{"text": each} for each in described]) == []


def done(member, line, /, **options):
    """Its answer has an entry's number, which a refusal lacks."""
    answer = member.slash(line, **options).answer
    assert answer["embeds"][0].get("footer", {}).get("text", "").startswith("#"), (
        line,
        texts(answer),
    )
    return answer


def number(answer):
    return int(answer["embeds"][0]["footer"]["text"].split()[0][1:])


def answer_all(member, message):
    """Presses each button, takes the last of each menu, and types 2 in each box."""
    for button in controls(message):
        asked = member.press(message, button["label"])
        while asked.kind != MODAL and (
            menu := [c for c in controls(asked.answer) if "options" in c]
        ):
            asked = member.choose(asked, menu[0]["options"][-1]["label"])
        if asked.kind == MODAL:
            member.submit(asked, dict.fromkeys(boxes(asked), "2"))


def play_shoes(guild):
    gm, ada, sam = guild.gm, guild.ada, guild.sam
    ada.slash("sheet")
    ada.slash("roll", expression="4d6kh3+2")
    gm.slash("campaign start", name="Налёт", game="Roll for Shoes")
    ada.slash("sheet")
    done(ada, "shoes create", adjective="неловкий", profession=BAKER, name=GRUB)
    done(sam, "shoes create", adjective="жадный", profession=THIEF, name=NETTLE)
    for member in (gm, ada):
        member.slash("ping", on=True)
    done(gm, "campaign real-dice", allowed=True)
    done(gm, "campaign rule", rule="ties", value="twist")
    done(gm, "shoes npc", line=f"{SHADE}: {THIEF} 2", hidden=True)
    done(gm, "shoes dices", character=GRUB, name=FLOUR, level=2, uses_up=True)
    done(gm, "shoes dices", character=NETTLE, name=FLOUR, level=1, hinders=True)
    done(gm, "shoes xp", character=NETTLE, add=5, reason=TEXT)
    done(gm, "shoes trait", character=GRUB, name="бег", level=2, parent=say("do nearly anything"))
    done(ada, "shoes roll", trait=say("do nearly anything"), say=TEXT)
    done(gm, "shoes standing")
    done(ada, "shoes ask", trait=BAKER, with_dices=FLOUR)
    answer_all(gm, gm.slash("waiting").answer)
    done(ada, "shoes ask", trait=BAKER)
    opposed = done(gm, "shoes oppose", character=GRUB, vs=2, hidden=True)
    done(gm, "reveal", entry=number(opposed))
    done(ada, "shoes roll", trait=BAKER, against=NETTLE)
    done(sam, "shoes answer", trait=THIEF, hold=True, dice="5 1 1")
    done(sam, "shoes fumble", positions="1")
    done(sam, "shoes stand")
    done(gm, "shoes standing", vs=1)
    done(sam, "shoes look", always=True)
    answer_all(sam, done(sam, "shoes roll", trait=THIEF, with_dices=FLOUR))
    done(sam, "shoes roll", trait=THIEF)
    done(gm, "shoes resolve", character=NETTLE)
    for line, options in (("shoes learn", {"name": "торт"}), ("shoes decline", {})):
        done(gm, "shoes roll", character=GRUB, trait=BAKER, vs=0, dice="6 6 6 1 1 1")
        done(ada, line, **options)
    answer_all(ada, done(gm, "shoes call", vs=2, say=TEXT))
    done(gm, "cancel", character=NETTLE)
    done(gm, "undo")
    for member in (gm, ada):
        member.slash("waiting")
        for name in (GRUB, NETTLE, SHADE):
            member.slash("sheet", character=name)
    ada.slash("shoes odds", pool=3, vs=2, xp=2)
    ada.slash("odds", expression="(3d6)>=10; 2d10")
    ada.slash("odds", expression="d6!")
    ada.slash("shoes roll", trait="нет")
    ada.slash("undo", entry=0)
    ada.slash("roll", expression="2d")
    ada.slash("note", text=TEXT)


def tell_the_story(guild):
    gm, ada, sam = guild.gm, guild.ada, guild.sam
    done(ada, "roll", expression="10000d6")
    done(gm, "roll", expression="(2d6)>=7", secret=True)
    done(gm, "note", text=TEXT, private=True)
    done(gm, "scene", title=TEXT)
    done(gm, "counter", name="золото", value=1234, max=5000)
    done(gm, "secrecy", hidden=False)
    gm.slash("secrecy")
    done(gm, "copy", character=SHADE, name="Двойник")
    done(gm, "reveal", character=SHADE)
    done(gm, "stage", character=SHADE, off=True)
    done(gm, "rename", character="Двойник", name="Другой")
    done(gm, "retire", character="Другой")
    done(gm, "shoes create", adjective="тихий", profession=THIEF, name="Ничей")
    done(sam, "claim", character="Ничей")
    gm.submit(gm.slash("narrate"), TEXT)
    answer_all(ada, done(gm, "nudge", who=GRUB, say=TEXT))
    ada.submit(ada.slash("post"), f"{TEXT} " * 600)
    ada.submit(ada.slash("mend"), TEXT)
    gm.submit(gm.slash("describe", character=GRUB), {say("Secret"): TEXT})
    form = gm.slash("page", kind="table")
    gm.submit(form, {say("Title"): "Встречи", say("Text"): f"{TEXT}\n{FLOUR}"})
    gm.submit(gm.slash("page", page="Встречи"), {})
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    done(gm, "picture", page="Встречи", file=File(picture.getvalue()))
    done(gm, "show", page="Встречи", to="Ада")
    done(gm, "draw", page="Встречи")
    guild.discord.denied[CHANNEL] = ATTACH
    done(gm, "show", page="Встречи")
    guild.shown(say("The bot may not attach pictures here"))
    guild.discord.denied.clear()
    whisper = done(ada, "whisper", text="шёпот")
    gm.is_sent("шёпот")
    for member in (gm, ada):
        member.slash("pages")
        member.slash("pages", page="Встречи")
        member.slash("whispers")
        member.slash("read", entry=number(whisper))
        member.slash("search", words=TEXT)
    done(gm, "put-away", page="Встречи")
    sam.slash("pause")
    done(gm, "resume")
    done(sam, "surprise", name="Гость")
    done(gm, "language", language=MADE_UP)
    gm.slash("seat", link=gm.says("link").split()[-1])
    gm.within(THREAD).slash("campaign bind", link=gm.says("link").split()[-1])
    gm.within(THREAD).slash("campaign unbind")


def play_cogs(guild):
    gm, ada, sam = (each.within(THREAD) for each in (guild.gm, guild.ada, guild.sam))
    gm.slash("campaign start", name="Скалы", game="COGS")
    done(gm, "cogs lists", attributes="сила, ум", proficiencies="канат, замки")
    done(ada, "cogs create", name=GRUB, attributes="сила 2, ум -1", proficiencies="канат, замки")
    done(sam, "cogs create", name=NETTLE)
    done(gm, "cogs npc", line=f"{SHADE}: сила 1")
    done(gm, "cogs expertise", character=GRUB, name="замки")
    done(gm, "cogs proficiency", character=NETTLE, name="канат")
    done(gm, "cogs attribute", character=NETTLE, name="ум", value=1)
    done(gm, "cogs modifier", character=GRUB, name="кольцо", value=-1)
    done(ada, "cogs roll", attribute="сила", using="замки", say=TEXT)
    done(gm, "cogs roll", character=GRUB, dr=7, advantage=True, dice="3 4", wild=5)
    answer_all(ada, done(gm, "cogs call", dr=7, disadvantage=True))
    done(sam, "cogs answer", attribute="ум")
    done(gm, "cogs standing")
    answer_all(gm, done(sam, "cogs ask", advantage=True))
    done(sam, "cogs ask")
    done(gm, "cogs dr", character=NETTLE, dr=9, hidden=True)
    done(gm, "cogs contest")
    done(gm, "cogs call-off")
    answer_all(gm, done(gm, "cogs contest", turn_order=True))
    for member in (gm, ada, sam):
        if (waiting := member.slash("waiting").answer)["components"]:
            answer_all(member, waiting)
    done(gm, "cogs next")
    done(gm, "cogs end-order")
    done(sam, "surprise", name="Гость")
    ada.slash("sheet")
    ada.slash("cogs odds", dr=7, training="expert", edge="advantage")


def ask_for_every_suggestion(guild):
    for command in guild.discord.commands:
        gm = guild.gm.within(THREAD) if command["name"] == "cogs" else guild.gm
        for name, option in parts(command):
            if option.get("autocomplete"):
                gm.suggestions(*name.rsplit(" ", 1))
