"""What Discord would refuse. With DISCORD_OPENAPI set, its own schema is applied as well."""

import json
import os
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

UPLOAD = 10 * 1024**2
"""What a message's files can come to, in a server with no boosts."""


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def message_faults(message):
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    parts = [part for row in rows for part in row["components"]]
    ids = [part["custom_id"] for part in parts]
    options = [option for part in parts for option in part.get("options", ())]
    texts = [
        text for e in embeds for text in (e.get("description"), e.get("footer", {}).get("text"))
    ]
    mentions = message.get("allowed_mentions") or {}
    images = [embed["image"]["url"] for embed in embeds if "image" in embed]
    checks = {
        "shows a picture that isn't its own file": images
        != [f"attachment://{name}" for name in message.get("files", ())],
        "is empty": not (message.get("content") or embeds),
        "has an empty embed": any(not embed.get("description") for embed in embeds),
        "has too much content": size(message.get("content")) > 2_000,
        "has too many embeds": len(embeds) > 10,
        "has too long a description": any(size(e.get("description")) > 4_096 for e in embeds),
        "has too long a footer": any(size(e.get("footer", {}).get("text")) > 2_048 for e in embeds),
        "has too much in its embeds": sum(map(size, texts)) > 6_000,
        "has too many rows or buttons": len(rows) > 5
        or any(len(r["components"]) > 5 for r in rows),
        "repeats an id, or has a long one": len(set(ids)) < len(ids)
        or any(len(i) > 100 for i in ids),
        "has a long label": any(size(part.get("label")) > 80 for part in parts),
        "has too many options": any(len(part.get("options", ())) > 25 for part in parts),
        "has a long option": any(size(o["label"]) > 100 or size(o["value"]) > 100 for o in options),
        "could ping anyone": mentions.get("parse") != [] or mentions.get("roles"),
    }
    return [f"A message {fault}" for fault, found in checks.items() if found]


def modal_faults(modal):
    labels = [modal["title"], *(part["label"] for part in modal["components"])]
    fits = 1 <= len(modal["components"]) <= 5 and all(size(label) <= 45 for label in labels)
    fits = fits and all(size(part.get("description")) <= 100 for part in modal["components"])
    boxes = [part["component"] for part in modal["components"]]
    fits = fits and all(size(box.get("value")) <= box["max_length"] <= 4_000 for box in boxes)
    return [] if fits and len(modal["custom_id"]) <= 100 else ["A modal is too large"]


def choice_faults(choices):
    fits = all(0 < size(c["name"]) <= 100 and size(c["value"]) <= 100 for c in choices)
    return [] if fits and len(choices) <= 25 else ["The suggestions are too large"]


def wordings(part, key):
    """Of a command, an option or a choice: its English, then each translation."""
    return [str(part.get(key, "")), *part.get(f"{key}_localizations", {}).values()]


def command_size(part):
    """Each text counts once, in its longest wording."""
    own = sum(max(map(size, wordings(part, key))) for key in ("name", "description", "value"))
    return own + sum(map(command_size, [*part.get("options", ()), *part.get("choices", ())]))


def command_faults(command):
    options, choices = command.get("options") or [], command.get("choices") or []
    required = [bool(option.get("required")) for option in options]
    checks = {
        "has a bad name": not 0 < len(command["name"]) <= 32
        or command["name"] != command["name"].lower(),
        "has a bad description": not 1 < len(command["description"]) <= 100
        or command["description"].endswith("…"),
        "has a bad translation": not all(
            0 < size(text) <= 100
            for part, key in ((command, "description"), *((each, "name") for each in choices))
            for text in wordings(part, key)
        ),
        "has a translated name, which no message quotes": command.get("name_localizations"),
        "is too large": command_size(command) > 8_000,
        "has too many options or choices": len(options) > 25 or len(choices) > 25,
        "has a required option after an optional one": required != sorted(required, reverse=True),
        "takes text of any length": command["type"] == 3
        and not (choices or 0 < (command.get("max_length") or 0) <= 6_000),
    }
    own = [f"{command['name']} {fault}" for fault, found in checks.items() if found]
    return own + [fault for option in options for fault in command_faults(option)]


def schema_faults(method, path, body):
    return list(_schema_faults(method, path, json.dumps(body)))


@cache
def _schema_faults(method, path, text):
    """Every bot that starts sends the same long list of commands, which is slow to check."""
    validator, body = _validator(method, path), json.loads(text)
    return [f"{path}: {e.message[:300]}" for e in validator.iter_errors(body)] if validator else []


@cache
def _validator(method, path):
    described = _described()
    if described is None:
        return None
    schema = described["paths"][path][method]["requestBody"]["content"]["application/json"][
        "schema"
    ]
    return Draft202012Validator({**schema, "components": described["components"]})


@cache
def _described():
    path = os.environ.get("DISCORD_OPENAPI")
    return json.loads(Path(path).read_text(encoding="utf-8")) if path else None
