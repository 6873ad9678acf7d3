"""People in a guild, typing commands and pressing buttons as Discord's client lets them."""

import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from tests import warm
from tests.bot.limits import size
from tests.bot.server import APPLICATION, EPHEMERAL, GUILD, TOKEN, Discord

CHANNEL, THREAD = "920000000000000001", "920000000000000002"
COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5


def words(message):
    """As it would be read: without the backslashes that keep Markdown off."""
    text = "\n".join(
        [message.get("content", ""), *(e["description"] for e in message.get("embeds", ()))]
    )
    return re.sub(r"\\(.)", r"\1", text)


def controls(message):
    return [part for row in message["components"] for part in row["components"]]


def boxes(asked):
    """A modal's, by their labels."""
    return {part["label"]: part["component"] for part in asked.answer["components"]}


@dataclass
class File:
    data: bytes
    size: int | None = None
    """If Discord is to say that it is larger than the test has made it."""


class Member:
    def __init__(self, discord, name, channel=CHANNEL, user=None, locale="en-US"):
        self.discord, self.name, self.channel, self.locale = discord, name, channel, locale
        self.id = user or str(next(discord.ids))
        self.seen = []

    def within(self, channel):
        return Member(self.discord, self.name, channel, self.id, self.locale)

    def slash(self, line, /, **options):
        return self.finish(self.begin(COMMAND, self._command(line, options)))

    def says(self, line, /, **options):
        return words(self.slash(line, **options).answer)

    def reads(self, line, ending, /, **options):
        """A private answer of several messages, once one of them says `ending`."""
        asked = self.slash(line, **options)
        assert asked.private
        self.discord.until(
            lambda: any(ending in words(m) for m in (asked.answer, *asked.follow_ups))
        )
        assert all(each["flags"] & EPHEMERAL for each in asked.follow_ups)
        return "".join(map(words, (asked.answer, *asked.follow_ups)))

    def is_sent(self, text):
        """The direct message that says this, once there is one."""
        inbox = self.discord.direct[self.id]
        return self.discord.until(lambda: next((m for m in inbox if text in words(m)), None))

    def suggestions(self, line, typing, /, **options):
        asked = self.finish(
            self.begin(AUTOCOMPLETE, self._command(line, {typing: "", **options}, typing))
        )
        return {choice["name"]: choice["value"] for choice in asked.answer["choices"]}

    def press(self, message, label):
        button = next(part for part in controls(message) if label in part["label"])
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return self.finish(self.begin(PRESS, data, message=message))

    def choose(self, asked, *labels):
        (menu,) = controls(asked.answer)
        values = [
            next(o["value"] for o in menu["options"] if label in o["label"]) for label in labels
        ]
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": values}
        return self.finish(self.begin(PRESS, data, message=asked.answer))

    def submit(self, asked, text):
        """Text for a modal's first box, or for some by their labels. The rest stay as they are."""
        known = boxes(asked)
        typed = text if isinstance(text, dict) else {next(iter(known)): text}
        assert all(size(each) <= known[label]["max_length"] for label, each in typed.items())
        filled = [
            {
                "type": 4,
                "custom_id": box["custom_id"],
                "value": typed.get(label, box.get("value", "")),
            }
            for label, box in known.items()
        ]
        data = {
            "custom_id": asked.answer["custom_id"],
            "components": [{"type": 18, "component": box} for box in filled],
        }
        return self.finish(self.begin(SUBMIT, data))

    def begin(self, kind, data, **more):
        id_ = str(next(self.discord.ids))
        user = {
            "id": self.id,
            "username": "user",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
        }
        member = {"user": user, "roles": [], "joined_at": None, "flags": 0, "permissions": "3072"}
        payload = {
            "id": id_,
            "application_id": APPLICATION,
            "type": kind,
            "token": f"token{id_}",
            "version": 1,
            "locale": self.locale,
        }
        payload |= {
            "guild_id": GUILD,
            "guild": {"id": GUILD},
            "channel_id": self.channel,
            "member": member,
            "app_permissions": str(self.discord.permissions(self.channel)),
        }
        channel = {"id": self.channel, "type": 0, "name": "table", "position": 0}
        if self.channel == THREAD:
            archive = {
                "archived": False,
                "auto_archive_duration": 60,
                "archive_timestamp": "2026-01-01T00:00:00+00:00",
            }
            channel |= {
                "type": 11,
                "parent_id": CHANNEL,
                "owner_id": self.id,
                "thread_metadata": archive,
            }
            channel |= {"message_count": 0, "member_count": 1}
        return self.discord.interact(
            {**payload, "channel": channel, "attachment_size_limit": 1, "data": data, **more}
        )

    def finish(self, asked):
        self.discord.until(lambda: asked.answer is not None)
        self.seen.append(asked.answer)
        return asked

    def _command(self, line, options, focused=None):
        """Only what the bot has registered can be sent."""
        name, *sub = line.split()
        known = next(each for each in self.discord.commands if each["name"] == name)
        if sub:
            known = next(each for each in known["options"] if each["name"] == sub[0])
        declared = {option["name"]: option for option in known["options"]}
        assert focused or {n for n, o in declared.items() if o["required"]} <= set(options)
        given, attached = [], {}
        for key, value in options.items():
            if isinstance(value, File):
                id_ = str(next(self.discord.ids))
                url = f"http://127.0.0.1:{self.discord.port}/attachments/{id_}"
                attached[id_] = {"id": id_, "filename": "photo", "url": url, "proxy_url": url}
                attached[id_]["size"] = value.size or len(value.data)
                self.discord.attachments[id_], value = value.data, id_
            choices = {
                choice["name"]: choice["value"] for choice in declared[key].get("choices", ())
            }
            option = {
                "name": key,
                "type": declared[key]["type"],
                "value": choices[value] if choices else value,
            }
            given.append({**option, "focused": True} if key == focused else option)
        nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
        resolved = {"resolved": {"attachments": attached}} if attached else {}
        return {"id": "1", "name": name, "type": 1, "options": nested, **resolved}


class Guild:
    def __init__(self, launcher="tests.bot.launching"):
        self.discord, self._launcher = Discord(), launcher
        self.bot = None
        self.gm, self.ada, self.sam = (
            Member(self.discord, name) for name in ("Gail", "Ada", "Sam")
        )

    def command(self, *options, token=TOKEN):
        line = [sys.executable, "-m", self._launcher, str(self.discord.port), "discord", *options]
        return {
            "args": line,
            "env": {**os.environ, "DISCORD_TOKEN": token},
            "cwd": Path(__file__).parents[2],
        }

    def start(self, *options):
        """Gives all that the bot printed, once it has connected."""
        command = self.command("--json", *options)
        self.bot, printed = warm.Program(*command["args"][2:], env=command["env"]), {}
        while "invitation" not in printed:
            printed |= json.loads(self.bot.stdout.readline())
        return printed

    def kill(self):
        if self.bot:
            self.bot.kill()
            self.bot.wait()
            self.bot.stdout.close()

    def close(self):
        self.kill()
        self.discord.stop()
        assert self.discord.faults == [], self.discord.faults

    def messages(self, channel=CHANNEL):
        return [message for where, message in self.discord.public if where == channel]

    def shown(self, text, channel=CHANNEL):
        """The newest public message that says this, once there is one."""

        def found():
            return next((m for m in reversed(self.messages(channel)) if text in words(m)), None)

        return self.discord.until(found)

    def everything(self, campaign):
        """All that anyone can find in the channel, once it has caught up."""
        campaign.send("narrate", text=(last := f"Caught up {next(self.discord.ids)}"))
        self.shown(last)
        return json.dumps(self.messages(), default=repr, ensure_ascii=False)

    def entries(self, channel=CHANNEL):
        footers = (
            e.get("footer", {}).get("text", "") for m in self.messages(channel) for e in m["embeds"]
        )
        return [int(footer.split()[0][1:]) for footer in footers if footer]
