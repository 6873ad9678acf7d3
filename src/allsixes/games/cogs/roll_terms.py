"""The terms of a COGS roll in words, for cards, tallies and what waits."""

from allsixes.games.cogs.attempts import Attempt, Difficulty, Roll
from allsixes.games.cogs.rules import Edge, Training
from allsixes.messages import Words, closed, listed, msg


def difficulty(of: Difficulty) -> Words:
    if of.dr is None:
        return msg("a hidden DR")
    return msg("DR {dr}, hidden", dr=of.dr) if of.hidden else msg("DR {dr}", dr=of.dr)


def terms(attempt: Attempt) -> Words:
    edge = "" if attempt.edge is Edge.NONE else msg("with {extras}", extras=attempt.edge.label)
    return listed([attempt.attribute or "", _training(attempt), edge])


def all_terms(attempt: Attempt) -> Words:
    """For a roll that waits, whose sum isn't yet there to show the one-off bonus."""
    signed = f"{attempt.one_off:+}"
    one_off = msg("with {extras}", extras=signed) if attempt.one_off else ""
    return listed([terms(attempt), one_off])


def request(name: str, roll: Roll) -> Words:
    """What a player asks of the GM, as a sentence."""
    return closed(request_headline(name, roll))


def request_headline(name: str, roll: Roll) -> Words:
    what = all_terms(roll.attempt)
    if roll.wants_advantage and what:
        return msg("{name} asks to roll {terms}, with advantage", name=name, terms=what)
    if roll.wants_advantage:
        return msg("{name} asks to roll with advantage", name=name)
    if what:
        return msg("{name} asks to roll {terms}", name=name, terms=what)
    return msg("{name} asks to roll", name=name)


def ruling(attempt: Attempt) -> Words:
    if attempt.no_attribute and attempt.untrained:
        return msg("The GM rules that no attribute or proficiency applies.")
    if attempt.no_attribute:
        return msg("The GM rules that no attribute applies.")
    return msg("The GM rules that no proficiency applies.") if attempt.untrained else ""


def _training(attempt: Attempt) -> Words:
    if attempt.training is Training.UNTRAINED:
        return ""
    if not attempt.using:
        return attempt.training.label
    if attempt.training is Training.EXPERT:
        return msg("expert in {proficiency}", proficiency=attempt.using)
    return msg("proficient in {proficiency}", proficiency=attempt.using)
