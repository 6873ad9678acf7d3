import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError

from allsixes import messages
from allsixes.languages import Language
from allsixes.messages import speaking
from allsixes.web.html_messages import add_messages, msg
from allsixes.web.render_cache import cached_macro

NASTY = "<i>{end}&\"'"
ESCAPED = "&lt;i&gt;{end}&amp;&#34;&#39;"


class Tagged(Language):
    def gettext(self, message):
        return f"<u>{message}"


def render(source, **context):
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    add_messages(environment)
    return environment.from_string("{{ " + source + " }}").render(context)


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ('msg("A < B")', "A &lt; B"),
        ('msg("Play {name}", name=name)', f"Play {ESCAPED}"),
        ('msg("Play {name}", name=name | tag("b"))', f"Play <b>{ESCAPED}</b>"),
        ('name | tag("a", href=name)', f'<a href="{ESCAPED}">{ESCAPED}</a>'),
        ('msg("Go{unseen} {name}{end}", name=name)', f'Go<span class="unseen"> {ESCAPED}</span>'),
        ('plural("{count:,} die", "{count:,} dice", 1)', "1 die"),
        ('plural("{count:,} die", "{count:,} dice", 1000)', "1,000 dice"),
        ("phrase", f"{ESCAPED} wins."),
        ('msg("Revealed: {headline}", headline=phrase)', f"Revealed: {ESCAPED} wins."),
    ],
)
def test_only_markup_goes_unescaped(source, html):
    assert render(source, name=NASTY, phrase=messages.msg("{name} wins.", name=NASTY)) == html


def test_a_translation_is_escaped_and_leaves_nothing_behind():
    with speaking(Tagged()):
        assert render('msg("Menu")') == "&lt;u&gt;Menu"
        assert render('msg("Play {name}", name="Grub")') == "&lt;u&gt;Play Grub"
    assert render('msg("Menu")') == "Menu"


def test_an_undefined_argument_is_an_error():
    with pytest.raises(UndefinedError):
        render('msg("Play {name}", name=nobody)')


@pytest.mark.parametrize("worded", [msg, messages.msg])
def test_a_remembered_macro_keeps_only_short_labels_and_each_language_apart(worded):
    drawn = []
    macro = cached_macro(lambda label: drawn.append(label) or "")
    for name in ("Grub", "Grub", "x" * 300, "x" * 300):
        macro(worded("Play {name}", name=name))
    assert len(drawn) == 3
    with speaking(Tagged()):
        macro(drawn[0])
    assert len(drawn) == 4
