"""`make messages` brings every `.po` file up to date with the source, and starts any missing."""

import io
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import allsixes
from allsixes.languages import ENGLISH, LANGUAGES
from allsixes.service.translations import FOLDER

SOURCE = Path(allsixes.__file__).parent
ENGLISH_ONLY = (
    *("cli/**", "games/*/terminal.py", "games/*/terminal/**"),
    *("bot/startup.py", "web/server.py", "web/addresses.py", "service/integrity.py"),
    *("service/files/atomic_file.py", "store/location.py", "store/transfer.py"),
    *("games/arguments.py", "service/python_api.py", "web/openapi.py", "web/routes/api.py"),
)
"""What only the terminal and programs are told."""
HEADER = """\
# All Sixes in {name}.
# docs/languages.md says how to mend it."""


def extracted(ignored=()):
    """Each message, with its file."""
    methods = [(each, "ignore") for each in ignored] + [("**.py", "python"), ("**.html", "jinja2")]
    # Unless told, Jinja skips a template that it can't parse.
    options, keywords = {"**.html": {"silent": "false"}}, {"msg": None, "plural": (1, 2)}
    found = extract_from_dir(SOURCE, methods, options, keywords, directory_filter=lambda _: True)
    return [(message, Path(file).as_posix()) for file, _, message, *_ in found]


@cache
def templates():
    """By package. What a game says is in its own catalog, unless shared code says it too."""
    shared, own = Catalog(), defaultdict(Catalog)
    for message, file in sorted(extracted(ENGLISH_ONLY), key=lambda each: bool(_game(each[1]))):
        game = _game(file)
        if not game:
            shared.add(message, locations=[(file, None)])
        elif message not in shared:
            own[SOURCE / game].add(message, locations=[(file.removeprefix(f"{game}/"), None)])
    return {SOURCE: shared, **own}


def _game(file):
    folder = "/".join(file.split("/")[:2])
    return folder if file.startswith("games/") and (SOURCE / folder).is_dir() else ""


def catalogs():
    """Each file that there should be, with its language and the messages that it should have."""
    return [
        (package / FOLDER / f"{tag}.po", tag, template)
        for package, template in templates().items()
        for tag in LANGUAGES
        if tag != ENGLISH.tag
    ]


def read(path):
    return read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


def update(path, tag, template):
    if path.exists():
        catalog = read(path)
    else:
        header = HEADER.format(name=LANGUAGES[tag])
        catalog = Catalog(tag.replace("-", "_"), header_comment=header)
        catalog.fuzzy = False
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "% of" for a placeholder.
    written = io.BytesIO()
    write_po(written, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    # Babel fills in the header's other fields with made-up people and addresses.
    blank = (
        b'"Project-Id',
        b'"Report-Msgid',
        b'"PO-Revision',
        b'"Last-Translator',
        b'"Language-Team',
        b'"POT-',
    )
    lines = written.getvalue().rstrip().splitlines()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"".join(line + b"\n" for line in lines if not line.startswith(blank)))
    return sum(not all(strings(message)) for message in catalog if message.id)


def strings(message):
    return message.string if message.pluralizable else (message.string,)


if __name__ == "__main__":
    for each in catalogs():
        print(f"{each[0].relative_to(SOURCE)}: {update(*each):,} to translate")
