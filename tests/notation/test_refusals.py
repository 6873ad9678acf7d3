import pickle
import re

import pytest

from allsixes import Error, odds, roll
from allsixes.dice import Dice
from allsixes.errors import OverLimit
from allsixes.languages import Language
from allsixes.messages import speaking
from allsixes.notation import Mistake, throw


class Untouched(Dice):
    def throw(self, count, sides):
        pytest.fail("Dice were thrown before the refusal")


@pytest.mark.parametrize(
    ("marked", "hint"),
    [
        ("2d6‸>=7", 'Try "2d6 vs 7" or "(2d6)>=7".'),
        ("2d(1d6)‸>=7", "2d(1d6) vs 7"),
        ("3d6‸<=12", "No die can fail"),
        ("2d6‸!>=8", "none would explode"),
        ("1d20‸ro<1", "none would be rerolled"),
        ("2d6‸x2", "multiply or explode"),
        ("6‸#4d6kh3", "To repeat a roll"),
        ("6‸x 4d6kh3", "To repeat a roll"),
        ("d4; 3‸# d20", "To repeat a roll"),
        ("2d6 ‸x 2", "multiply or explode"),
        ("2d6 ‸d8", "Is a + missing?"),
        ("2d61‸d6!", "Is a + missing?"),
        ("2d6+1 ‸W6", "Is a + missing?"),
        ("2d6‸d8", "Is a + missing?"),
        ("1d20>=1‸d20", "Compare totals with vs"),
        ("2d6‸!=7", "no test for unequal"),
        ("2d6‸ != 7", "no test for unequal"),
        ("3d6‸!!==−41", "No die can be =-41"),
        ("4d6‸p1", "by rank"),
        ("2d6 ‸^2", "no powers"),
        ("2d6 ‸➕ 3", "isn't a sign or a digit"),
        ("2d6 ‸٣", "isn't a sign or a digit"),
        ("d6‸²", "isn't a sign or a digit"),
        ("‸1d0", "at least 1 side"),
        ("‸1d(1d4-1)", "at least 1 side"),
        ("‸(1d4-2)d6", "can't be -1 dice"),
        ("1/‸0", "divides by zero"),
        ("1d6%‸(4/2-2)", "divides by zero"),
        ("1d6//‸floor(1/2)", "divides by zero"),
        ("1d1‸!", "for ever"),
        ("1d6‸!>0", "for ever"),
        ("d2‸rr1rr2", "for ever"),
        ("d2‸rr1!", "for ever"),
        ("‸", "Dice or a number"),
        ("2d6+‸", "Dice or a number"),
        ("2‸d", "number of sides"),
        ("‸(2d6", "never closed"),
        ("2d6‸)", "never opened"),
        ("2d6‸[fire", "never closed"),
        ("1d6‸.5", "whole number"),
        ("‸2.5d6", "number of dice is whole"),
        ("1d6 vs ‸3.5", "so is a target"),
        ("2d{1,1,‸x}", "Faces are whole numbers"),
        ("1d20+5‸,1d8+3", "semicolon"),
        ("6d10 ‸t7", '"t7" is another roller'),
        ("1d20 sneak ‸ADV", '"ADV" isn\'t notation'),
        ("4d6‸k>3", "by rank"),
        ("1d20‸dis", "isn't notation"),
        ("‸/gmroll 1d20", "who sees a roll"),
        ("2d6 ‸3", "operator"),
        ("2d6+1 ‸kh1", "straight after dice"),
        ("2d6 fire ‸+1d4", "after a label"),
        ("2d6 ‸vs", "Say what to meet"),
        ("‸(4d6)kh3", "Put it on the dice"),
        ("‸max(1d6)", "two or more"),
        ("3d6f1‸", "count of successes"),
        ("3d6!5‸!!6", "one way"),
        ("\u200b２d６≥2+‸*", "Dice or a number"),
        ("２d６‸\0", "can be read"),
    ],
)
def test_a_mistake_is_pointed_at_with_a_hint(marked, hint):
    text = marked.replace("‸", "")
    for ask in (odds, lambda text: throw(text, Untouched())):
        with pytest.raises(Mistake) as caught:
            ask(text)
        assert hint in str(caught.value)
        assert caught.value.position == marked.index("‸")
        assert caught.value.text[: caught.value.position] == marked.partition("‸")[0]


@pytest.mark.parametrize(
    ("inside", "outside", "words"),
    [
        ("d6 #" + "x" * 996, "d6 #" + "x" * 997, "1,000 characters"),
        ("(" * 32 + "d6" + ")" * 32, "(" * 33 + "d6" + ")" * 33, "32 deep"),
        ("abs(" * 32 + "d6" + ")" * 32, "abs(" * 33 + "d6" + ")" * 33, "32 deep"),
        ("10000d6", "10001d6", "10,000 dice"),
        ("5000d6+5000d6", "5000d6+5001d6", "10,000 dice"),
        ("100 100d6", "100 101d6", "10,000 dice"),
        ("100 (200/2)d6", "100 (202/2)d6", "10,000 dice"),
        ("(max(1d4,9999))d6", "(max(1d4,10000))d6", "10,000 dice"),
        ("(2d4999kh1*2)d6", "(2d5000kh1*2)d6", "10,000 dice"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("d(1d1000*1000)", "d(1d1000*1000+1)", "1,000,000 sides"),
        ("9" * 18, "9" * 19, "18 digits"),
        ("1." + "5" * 17, "1." + "5" * 18, "18 digits"),
        ("d6kh" + "9" * 18, "d6kh" + "9" * 19, "18 digits"),
        ("100 1d6", "101 1d6", "100 times"),
        ("d6;" * 100, "d6;" * 101, "100 rolls"),
        ("250d100!>1", "251d100!>1", "25,000 dice"),
    ],
    ids=lambda text: text[:16],
)
def test_limits_are_exact_and_come_before_any_throw(inside, outside, words):
    assert roll(inside, seed=1).total > 0
    with pytest.raises(OverLimit, match=words):
        throw(outside, Untouched())


@pytest.mark.parametrize("text", ["100 (1d6!*0+9000)d6", "(1d6!*0+6000)d6+(1d6!*0+6000)d6"])
def test_a_size_that_can_not_be_foreseen_is_checked_as_it_is_rolled(text):
    with pytest.raises(OverLimit, match="10,000 dice"):
        roll(text, seed=1)


def test_explosions_do_not_count_towards_the_limit_on_dice():
    assert len(roll("9000d6!+(1d4)d6", seed=1).terms[0].dice) > 10_000


def test_a_divisor_that_may_be_zero_is_refused_when_it_is_and_has_no_odds():
    assert roll("6/(1d3-1)", dice=[3]).total == 3
    for ask in (odds, lambda text: roll(text, dice=[1])):
        with pytest.raises(Error, match="divide by zero"):
            ask("6/(1d3-1)")


def test_a_mistake_can_cross_between_processes():
    with pytest.raises(Mistake) as caught:
        roll("2d6x2")
    again = pickle.loads(pickle.dumps(caught.value))
    assert (str(again), again.position, again.hints) == (str(caught.value), 3, ("2d6*2", "2d6!2"))


def test_a_problem_that_comes_twice_in_a_line_is_said_once():
    with pytest.raises(Mistake) as caught:
        roll("2d6(1d4)8")
    assert str(caught.value).count("An operator such as + or * is missing.") == 1


def test_a_mistake_is_worded_by_whoever_shows_it():
    class Shouting(Language):
        def gettext(self, message):
            return re.sub(r"(?<![{\w])\w+", lambda word: word[0].upper(), message)

    with pytest.raises(Mistake) as caught:
        roll("2d6 t4")
    with speaking(Shouting()):
        assert str(pickle.loads(pickle.dumps(caught.value))) == (
            '"t4" IS ANOTHER ROLLER\'S SPELLING. TRY "2d6cs>=4". (CHARACTER 5, AT "t4".)'
        )
