import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

import allsixes
from allsixes.errors import Invalid
from allsixes.languages import Language
from allsixes.messages import (
    closed,
    either,
    field,
    joined,
    msg,
    percent,
    plural,
    speaking,
    together,
)


class Backwards(Language):
    """Its grammar has another order, and a third plural."""

    def gettext(self, message):
        return {
            "{winner} beats {loser}.": "{loser} by {winner} is beaten.",
        }.get(message, message)

    def ngettext(self, one, several, count):
        return "a brace of dice" if count == 2 else super().ngettext(one, several, count)


def test_a_message_is_worded_when_it_is_read_and_not_when_it_is_made():
    message = msg("{winner} beats {loser}.", winner=together(["Ana", "Bo", "Cy"]), loser="Di")
    with speaking(Backwards()):
        assert str(message) == "Di by Ana, Bo and Cy is beaten."
    assert str(message) == "Ana, Bo and Cy beats Di."


def test_the_language_chooses_the_plural():
    counts = [plural("{count} die", "{count} dice", count) for count in (1, 2, 3)]
    with speaking(Backwards()):
        assert list(map(str, counts)) == ["1 die", "a brace of dice", "3 dice"]


@pytest.mark.parametrize("name", ["{loser}", "{0.__class__}", "%s {", "{first} and {last}"])
def test_a_persons_text_is_never_a_template(name):
    with speaking(Backwards()):
        assert str(msg("{name} rolls.", name=together([name]))) == f"{name} rolls."


def test_an_error_carries_its_fields_and_a_front_end_names_them():
    error = Invalid(msg("Give {options}.", options=either(map(field, ("add", "take")))))
    assert error.fields == ("add", "take")
    assert str(error) == 'Give "add" or "take".'
    with speaking(fields={"add": "--add"}):
        assert str(error) == 'Give --add or "take".'


def test_an_error_crosses_to_another_process_whole():
    error = Invalid(msg("Only {chance}.", chance=percent(Fraction(1, 3))), fields=["vs"])
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.fields) == (Invalid, "Only 33.3%.", ("vs",))


@pytest.mark.parametrize("refused", ["2d", "1d6/0"])
def test_a_program_finds_plain_text_in_an_errors_args(refused):
    with pytest.raises(allsixes.Error) as raised:
        allsixes.roll(refused)
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert error.args == (str(raised.value),)
        assert repr(error) == f"{type(error).__name__}({str(raised.value)!r})"


def test_sentences_are_closed_once_and_joined_without_gaps():
    assert str(joined([closed("Yo!"), "", None, closed(msg("Bo wins"))])) == "Yo! Bo wins."
    assert not joined(["", None])


def test_a_roll_loads_no_library_that_is_slow_to_import():
    code = "import sys, allsixes; allsixes.roll('2d6'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"dataclasses", "gettext", "inspect", "pydantic"} & set(loaded)
