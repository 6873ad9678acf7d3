import markupsafe
import pytest
from jinja2 import StrictUndefined, UndefinedError

from allsixes.games.card import Tone
from allsixes.messages import msg
from allsixes.web.compiler import escaped
from allsixes.web.environment import template

NASTY = "".join(map(chr, range(300))) + "&amp;"


@pytest.mark.parametrize(
    "value", [NASTY, markupsafe.Markup(NASTY), msg("{name} wins.", name=NASTY), Tone.BAD, 3, None]
)
def test_values_are_escaped_as_jinja_would(value):
    assert escaped(value) == markupsafe.escape(value)


def test_an_undefined_value_is_an_error():
    with pytest.raises(UndefinedError):
        escaped(StrictUndefined(name="nobody"))


def test_macros_callers_and_conditions_escape_once():
    source = (
        "{% macro box(title) %}<b>{{ title if title }}</b>{{ caller() }}{% endmacro %}"
        "{% for each in (name, '') %}{% call box(each) %}{{ name }}{% endcall %}{% endfor %}"
    )
    drawn = template("nothing.html").environment.from_string(source).render(name="<i>")
    assert drawn == "<b>&lt;i&gt;</b>&lt;i&gt;<b></b>&lt;i&gt;"
