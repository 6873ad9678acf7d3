"""Every way that a small pool of Roll for Shoes can fall, thrown by the real rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from allsixes.dice import MoreFaces, TypedDice
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.rules import Throw, explode

DEPTH = 9
"""How many explosion dice are followed. What lies deeper is counted, and bounds the error."""
FACES = range(1, 7)


def first(*faces):
    return Throw(faces, ("typed",))


@cache
def explosions(edition, sixes):
    """One run of explosion dice for each score, with the chance of all that score as it does."""
    chance, runs = Counter(), {}
    open_ = {(0, 0): ((), Fraction(1))}
    for _ in range(DEPTH + 1):
        longer = {}
        for faces, weight in open_.values():
            try:
                done = explode(first(*[6] * sixes), TypedDice(faces))
            except MoreFaces:
                for run in ((*faces, face) for face in FACES):
                    kind = edition.score(first(*run)), run.count(6)
                    longer[kind] = run, longer.get(kind, (run, 0))[1] + weight / 6
            else:
                runs.setdefault(edition.score(done), faces)
                chance[edition.score(done)] += weight
        open_ = longer
    return [(runs[score], chance[score]) for score in runs]


def endings(rules, throws, explodes=True, kind_of=lambda throw: None):
    """Finished throws with their chances, one of each kind that the verdict can tell apart."""
    edition, chance, kinds = edition_of(rules), Counter(), {}
    for throw, weight in throws:
        for faces, each in explosions(edition, throw.showing.count(6) if explodes else 0):
            done = explode(throw, TypedDice(faces)) if explodes else throw
            kind = edition.score(done), done.double_botch, kind_of(done)
            kinds.setdefault(kind, done)
            chance[kind] += weight * each
    return [(kinds[kind], chance[kind]) for kind in kinds]


def pool_endings(rules, size, explodes=True, own=0):
    """With `own`, they are also told apart by the sixes among those dice and among the rest."""
    return _pool_endings(
        type(rules)(edition=rules.edition, success_from=rules.success_from), size, explodes, own
    )


@cache
def _pool_endings(rules, size, explodes, own):
    def sixes(throw):
        return own and (throw.dice[:own].count(6), throw.dice[own:].count(6))

    throws = [(first(*faces), Fraction(1, 6**size)) for faces in product(FACES, repeat=size)]
    return endings(rules, throws, explodes, sixes)
