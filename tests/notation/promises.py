"""What holds for any text at all. The property tests and the fuzzer both check this."""

import json
from contextlib import suppress
from math import floor

from allsixes import Error, notation
from allsixes.campaign import free_rolls
from allsixes.dice import SeededDice
from allsixes.notation import Mistake, summary
from allsixes.notation.bounds import span
from allsixes.notation.parser import parse
from allsixes.notation.printer import line_reading, reading
from allsixes.notation.roller import evaluate
from allsixes.probability.budget import Budget


def check(text, seed=0):
    """Whether it was rolled. Anything but a result or a refusal is raised."""
    try:
        expressions = parse(text)
    except Error as error:
        if isinstance(error, Mistake):
            assert 0 <= error.position <= len(text) == len(error.text)  # noqa: PT017
            _check_hints(error)
        str(error).encode()
        return False
    _check_reading(expressions)
    try:
        roll = notation.throw(text, SeededDice(seed))
    except Error:
        roll = None
    else:
        _check_trace(text, expressions, roll, seed)
    with suppress(Error):
        _check_odds(text, roll)
    return roll is not None


def _check_hints(mistake):
    for hint in mistake.hints:
        notation.throw(hint, SeededDice(0))
    offered = str(mistake).removeprefix(str(mistake.problem))
    assert offered.startswith(' Try "') == any(len(hint) <= 120 for hint in mistake.hints)


def _check_reading(expressions):
    again = parse(line_reading(expressions))
    assert repr([each[:2] for each in again]) == repr([each[:2] for each in expressions])
    assert repr(parse(reading(expressions[0]))[0][:2]) == repr(expressions[0][:2])


def _check_trace(text, expressions, roll, seed):
    dice = SeededDice(seed)
    for (node, target, *_), each in zip(expressions, roll.rolls, strict=True):
        terms = []
        value = evaluate(node, dice, [], terms)
        assert floor(value) == each.total
        assert (ends := span(node)) is None or ends[0] <= value <= ends[1]
        if target is not None:
            assert floor(evaluate(target, dice, [], terms)) == each.target
        assert repr(tuple(terms)) == repr(each.terms)
    if sum(len(term.dice) for term in roll.terms) < 200:
        with suppress(Error):
            event = free_rolls.FreeRoll.read({"expression": text}).thrown("", SeededDice(seed))
            assert json.dumps(free_rolls.report(event))
            assert free_rolls.card(event).headline


def _check_odds(text, roll):
    budget = Budget(seconds=0.02, megabytes=5)
    found = notation.compare(text, budget, summary.MOST_COMPARED)
    for each in found:
        assert 0 <= each.tail * 10**12 <= 1
        assert str(summary.figures(each))
    if roll and len(roll.rolls) == 1:
        assert found[0].chance(roll.total) > 0
    assert 0 < len(summary.histogram(found, 40)) <= 40
    assert summary.as_csv(found, budget)
    assert json.dumps(summary.report(found, budget), allow_nan=False)
