"""Pictures, taken from attachments and attached to what the bot shows."""

from io import BytesIO

from PIL import Image

from tests.bot import mishaps
from tests.bot.guild import CHANNEL, File, words
from tests.bot.server import ATTACH


def photo(width=40):
    out = BytesIO()
    Image.new("RGB", (width, 30), "red").save(out, "JPEG")
    return File(out.getvalue())


def attached(message):
    images = [Image.open(BytesIO(data)) for data in message.get("files", {}).values()]
    return [(image.format, image.width) for image in images]


def test_a_pages_picture_goes_only_where_the_page_does(guild, heist):
    gm = guild.gm
    gm.slash("page", title="Map", text="Here be geese", kind="handout")
    assert gm.slash("picture", page="Map", file=photo()).private
    gm.slash("show", page="Map", to="Ada")
    assert attached(guild.ada.is_sent("Here be geese")) == [("WEBP", 40)]
    assert attached(guild.ada.slash("pages", page="Map").answer) == [("WEBP", 40)]
    assert "files" not in guild.everything(heist)
    gm.slash("show", page="Map")
    assert attached(guild.shown("Here be geese")) == [("WEBP", 40)]
    gm.slash("picture", page="Map", remove=True)
    assert attached(guild.sam.slash("pages", page="Map").answer) == []


def test_a_portrait_is_on_the_sheet_and_the_file_as_sent_is_never_public(guild, heist):
    assert guild.ada.slash("picture", file=photo(50)).private
    posted = guild.shown("Grub's portrait changes")
    assert attached(posted) == [("WEBP", 50)]
    assert "under" not in posted
    assert attached(guild.sam.slash("sheet", character="Grub").answer) == [("WEBP", 50)]


def test_a_bad_file_is_refused_and_if_possible_not_downloaded(guild, heist):
    ada, entries = guild.ada, len(heist.log())
    assert "at most 30 MB" in ada.says("picture", file=File(b"", size=31 * 1024**2))
    assert "Only Nettle's player" in ada.says("picture", character="Nettle", file=photo())
    assert "attach a file" in ada.says("picture")
    assert guild.discord.downloads == []
    assert "isn't a picture" in ada.says("picture", file=File(b"Dear diary"))
    assert "cut off" in ada.says("picture", file=File(photo().data[:300]))
    guild.discord.mishaps[f"/attachments/{next(guild.discord.ids) + 1}"] = [mishaps.status(404)]
    assert "Attach it again" in ada.says("picture", file=photo())
    assert len(heist.log()) == entries


def test_without_attach_files_the_page_is_shown_all_the_same(guild, heist):
    guild.discord.denied[CHANNEL] = ATTACH
    guild.gm.slash("page", title="Map", text="Here be geese")
    guild.gm.slash("picture", page="Map", file=photo())
    guild.gm.slash("show", page="Map")
    shown = guild.shown("Here be geese")
    assert attached(shown) == []
    assert "use /read" in words(shown)
    assert attached(guild.ada.slash("read", entry=guild.entries()[-1]).answer) == [("WEBP", 40)]
