"""A test that no face can pass, or that none can fail, was meant as something else."""

from collections.abc import Iterator
from functools import partial

from allsixes.messages import Message, msg
from allsixes.notation.faces import PLAIN, Faces, clamped
from allsixes.notation.printer import unparse
from allsixes.notation.scanner import Scanner
from allsixes.notation.syntax_tree import Modifiers, Pool, Test

_ENDLESS = 10**19


def refuse_pointless(scanner: Scanner, pool: Pool, faces: Faces, start: int, at: int) -> None:
    """The pool was read from `start`, and its modifiers from `at`."""
    modifiers = pool.modifiers
    assert modifiers

    respelled = partial(_respelled, scanner, pool, start)

    def guesses(field: str, test: Test, without: Modifiers | None) -> Iterator[str]:
        # Roll20 has no >=: its > means that.
        if test.sign in ("<", ">") and test.number in faces:
            loose, old = Test(f"{test.sign}=", test.number), getattr(modifiers, field)
            new = loose if old == test else tuple(loose if t == test else t for t in old)
            yield respelled("", modifiers._replace(**{field: new}), "")  # type: ignore[arg-type]
        if without is not None:
            if test.sign == ">=":
                yield respelled("", without, f" vs {test.number}")
            yield respelled("(", without, f"){test.sign}{test.number}")

    for field in ("reroll_until", "reroll_once", "explode_on"):
        for test in getattr(modifiers, field):
            if test and not test.among(faces):
                asked, total = f"{test.sign}{test.number}", None
                if field != "explode_on":
                    problem = msg("No die can be {test}, so none would be rerolled.", test=asked)
                elif test.sign == "=":
                    problem = msg(
                        "No die can be {test}, so none would explode. "
                        "There is no test for unequal: use < or >.",
                        test=asked,
                    )
                else:
                    problem = msg("No die can be {test}, so none would explode.", test=asked)
                    total = modifiers._replace(explode_on=(None,))
                mistake = scanner.mistake(problem, at, *guesses(field, test, total))
                mistake.last_guess = respelled("", _without(modifiers, field, test), "")
                raise mistake
    if not (test := modifiers.success):
        return
    values = _values(faces, modifiers)
    passing = test.among(values)
    # One die's count is the test of its total, and a failure or a new die still changes a count.
    fixed = not (modifiers.failure or modifiers.explosion in ("!", "!p"))
    if not passing or (passing == values and fixed and pool.size != 1):
        problem = _always_the_same(f"{test.sign}{test.number}", passes=bool(passing))
        uncounted = modifiers._replace(success=None, failure=None)
        raise scanner.mistake(problem, at, *guesses("success", test, uncounted))


def endless_guesses(scanner: Scanner, pool: Pool, start: int) -> Iterator[str]:
    """For dice that would be rerolled or explode for ever."""
    modifiers, respelled = pool.modifiers or PLAIN, partial(_respelled, scanner, pool, start)
    once = modifiers.reroll_once + modifiers.reroll_until
    usual = modifiers._replace(reroll_until=(), reroll_once=once)
    if modifiers.explosion and pool.sides == 1:
        usual = usual._replace(explosion="", explode_on=())
    elif modifiers.explosion:
        usual = usual._replace(explode_on=(None,))
    for test in modifiers.explode_on:
        if test and test.sign[0] == "<":
            yield respelled("(", usual, f"){test.sign}{test.number}")
    yield respelled("", usual, "")


def _always_the_same(test: str, *, passes: bool) -> Message:
    if passes:
        return msg(
            "No die can fail {test}, and a comparison straight after dice counts them one by one.",
            test=test,
        )
    return msg(
        "No die can be {test}, and a comparison straight after dice counts them one by one.",
        test=test,
    )


def _respelled(
    scanner: Scanner, pool: Pool, start: int, before: str, modifiers: Modifiers, after: str
) -> str:
    dice = unparse(pool._replace(modifiers=modifiers))
    return scanner.edited((start, scanner.at, before + dice + after))


def _values(faces: Faces, modifiers: Modifiers) -> Faces:
    """What one die can be worth, or at least from the least of that to the most."""
    if not (isinstance(faces, range) or modifiers.explosion in ("!!", "!p")):
        return tuple(clamped(face, modifiers) for face in faces)
    least, most = faces[0] - (modifiers.explosion == "!p"), faces[-1]
    if modifiers.explosion == "!!":
        least, most = -_ENDLESS if least < 0 else least, _ENDLESS
    return range(clamped(least, modifiers), clamped(most, modifiers) + 1)


def _without(modifiers: Modifiers, field: str, test: Test) -> Modifiers:
    others = tuple(each for each in getattr(modifiers, field) if each != test)
    return modifiers._replace(**{field: others})  # type: ignore[arg-type]
