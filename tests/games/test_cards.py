"""What a result says in words, so that its meaning never rests on colour."""

import pytest

from allsixes.games.card import Mark, Tone
from tests.games import cogs_moves, shoes_moves
from tests.games.cogs_moves import contest


@pytest.mark.parametrize(
    ("dice", "unwanted", "tone", "text"),
    [
        ([4, 5, 2], False, Tone.GOOD, "Ana succeeds. 2 successes against 1."),
        ([4, 2, 2], False, Tone.BAD, "Ana fails. 1 success against 1: a tie fails. +1 XP"),
        ([4, 5, 2], True, Tone.BAD, "Bad news: Ana succeeds. 2 successes against 1."),
        ([2, 2, 2], True, Tone.GOOD, "Good news: Ana fails. 0 successes against 1. +1 XP"),
        (
            [1, 1, 1],
            False,
            Tone.BAD,
            "Ana double botches. Nothing but ones fails, whatever the opposition shows. +2 XP "
            "GM, make it doubly bad.",
        ),
        (
            [6, 6, 6, 1, 1, 1],
            False,
            Tone.GOOD,
            "Ana succeeds. 3 successes against 1. All sixes: Ana earns a new trait.",
        ),
    ],
)
def test_a_shoes_result(shoes, sit, dice, unwanted, tone, text):
    shoes_moves.roll(shoes, dice, [5], unwanted=unwanted)
    card = sit().card()
    assert (card.tone, str(card.text)) == (tone, text)


def test_a_twist_is_neither_good_nor_bad(shoes, sit):
    shoes.send("rules", rules={"ties": "twist"})
    shoes_moves.roll(shoes, [4, 2, 2], [5])
    card = sit().card()
    assert card.tone is Tone.MIXED
    assert str(card.text) == "Ana ties. 1 success against 1: a tie brings a twist."


def test_a_duel_tells_both_sides(shoes):
    assert shoes_moves.duel(shoes, [4, 2, 2], [2, 2, 2])["text"] == (
        "Ana succeeds. 1 success against 0. Bo fails. 0 successes against 1. +1 XP"
    )


def test_shoes_dice_are_marked_with_what_they_did(shoes, sit):
    shoes_moves.give_xp(shoes, 1)
    shoes_moves.roll(shoes, [6, 6, 2], [], hold=True)
    shoes_moves.fumble(shoes, 1)
    shoes.send("shoes.resolve", character="Ana", dice=[4])
    assert [[set(die.marks) for die in dice] for dice in sit().card().hands[0].clusters] == [
        [{Mark.FUMBLED}, {Mark.SCORED, Mark.EXPLODED}, set()],
        [{Mark.SCORED, Mark.EXTRA}],
    ]


@pytest.mark.parametrize(
    ("dice", "terms", "text"),
    [
        (
            [3, 4],
            {"attribute": "Might", "bonus": -1},
            "Ana succeeds. 7 + 2 Might - 1 penalty = 8 makes DR 7.",
        ),
        ([1, 1, 4, 4], {}, "Ana fails. 8 makes DR 7. Snake Eyes undoes the success."),
        (
            [1, 1],
            {},
            "Ana fails, with a complication. 2 misses DR 7. Snake Eyes complicates the failure.",
        ),
        ([1, 1, 6, 6], {}, "Ana succeeds. 12 makes DR 7. Snake Eyes and Seraph Eyes cancel out."),
        (
            [6, 2],
            {"advantage": True, "wild": 6, "dr": 12},
            "Ana succeeds. 6 misses DR 12. Wild Seraph brings an unlikely success. "
            "The wild 6 replaces 6 and 2.",
        ),
    ],
)
def test_a_cogs_result(cogs, dice, terms, text):
    assert cogs_moves.roll(cogs, dice, **terms)["text"] == text


def test_cogs_dice_are_marked_with_what_they_did(cogs, sit):
    cogs_moves.roll(cogs, [6, 1, 4, 4], advantage=True, wild=6)
    assert [[set(die.marks) for die in dice] for dice in sit().card().hands[0].clusters] == [
        [{Mark.REPLACED, Mark.EYES}, {Mark.REPLACED}],
        [{Mark.SCORED}, {Mark.SCORED}],
        [{Mark.WILD, Mark.EYES}],
    ]


def test_a_contest_says_how_it_was_decided(cogs):
    assert contest(cogs, "Ana", "Bo", dice=[3, 4, 3, 4], wild=[2, 9])["text"] == (
        "Bo wins the contest. In order: Bo, Ana. Wild dice broke the tie for Bo and Ana."
    )
