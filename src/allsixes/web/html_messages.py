"""`msg` and `plural` for templates. They give HTML, in which only markup arguments aren't escaped.

A label stays whole when part of it is out of sight: "Remove{unseen} {name}{end}".
"""

from functools import lru_cache

from jinja2 import Environment
from markupsafe import Markup

from allsixes.languages import Language
from allsixes.messages import language
from allsixes.web.compiler import escaped

_SPAN = '<span class="{}">'  # untranslated: markup
SPANS = {
    "unseen": _SPAN.format("unseen"),  # Only for screen readers.
    "secret": _SPAN.format("if-secret"),  # Only while the form's Secret rolls is ticked.
    "end": "</span>",
}
"""The placeholders that every message may use without being given them."""


def add_messages(environment: Environment) -> None:
    environment.globals.update(msg=msg, plural=plural)
    environment.filters.update(tag=tag)


def msg(template: str, /, **arguments: object) -> Markup:
    if not arguments:
        return _fixed(language(), template)
    return _filled(language().gettext(template), arguments)


def plural(one: str, several: str, count: int, /, **arguments: object) -> Markup:
    return _filled(language().ngettext(one, several, count), {"count": count, **arguments})


def tag(content: object, name: str, /, **attributes: object) -> Markup:
    """For an argument: member.name | tag("b"), or msg("JSON API") | tag("a", href=url)."""
    rest = "".join(f' {key}="{escaped(value)}"' for key, value in attributes.items())
    return Markup(f"<{name}{rest}>{escaped(content)}</{name}>")


@lru_cache(maxsize=2_048)
def _fixed(spoken: Language, template: str) -> Markup:
    return _filled(spoken.gettext(template), {})


def _filled(text: str, arguments: dict[str, object]) -> Markup:
    # Markup.format does this too, several times slower. Numbers stay numbers, for "{count:,}".
    safe = {key: v if isinstance(v, int) else escaped(v) for key, v in arguments.items()}
    return Markup(language().fill(escaped(text), SPANS | safe))
