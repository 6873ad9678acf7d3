"""An instruction is followed, or refused with lines that can be rolled. A label stays one."""

import re
from random import Random

import pytest

from allsixes import Error, roll
from allsixes.notation import Mistake
from tests.notation.pieces import FOREIGN, PIECES
from tests.notation.promises import check

LABELS = """
dodge the boulder, for 3 gold, stealth, attack, to hit, damage, initiative, init,
perception check, dex save, dex save DC 15, DC15, vs goblin, vs AC 15, sneak attack,
Sneak Attack!, fire damage, crit, critical hit, death save, drop the rope, keep watch, keep calm,
keep the high ground, take the high ground, take cover, take 2 arrows, drop 3 coins,
keep 3 guards busy, drop kick, drop it, reroll, re-roll for luck, explode the barrel,
exploding barrel, explosion, half-orc charm, half on save, double check, double or nothing,
disarm trap, disguise, dispel magic, distract the guard, advance, adventure, advice,
create an advantage, create advantage, take advantage of the guard, press the advantage,
times are hard, round up the horses, round 2, turn 3, level 3 fireball, lvl3, HP, hit dice,
I attack, I hide, i try to climb, c'mon, b-movie, e-mail, x-ray, even odds, odd smell, wit,
plot twist, alien lore, Conan, Max attacks, max damage, minor illusion, minotaur, rage,
ray of frost, red dragon, rest, sleep, smite, sword, dagger, fear, cure wounds, eldritch blast,
ki, ms marple, target practice, count the coins, against 3 goblins, add salt, best guess,
best of luck, top of the wall, high jump, low blow, lowest branch, use the rope, pick the lock,
ignore the pain, less noise, 2nd attack, (2nd attack), (off hand), :), please!!, why not?,
w/ sword, with my axe, at the door, and run, Schleichen, атака, к двери, 攻撃, percepción, CD15,
m16, door1, room 12, catch-22, bonus action, one more time, second wind, t-rex, STR, tier 2,
the worst idea, twice shy, mt doom, ra's blessing, dis-engage, take 10, die, dice, sad, free,
deck, desk, seek, dress
"""
HINTS = {
    "6d10 t7": ["6d10cs>=7"],
    "4d10 t8 ie10 f1": ["4d10cs>=8!>=10 f1"],
    "4d10 f1 t8": ["4d10cs>=8 f1"],
    "10d6 +4 k8": ["10d6k8 +4"],
    "3d6 t7": ["3d6 # t7"],
    "5d10cs>=8x=10": ["5d10cs>=8!10"],
    "3d6x10": ["3d6*10"],
    "1d8 fire x2": ["1d8*2 fire", "1d8!2 fire"],
    "4d6k>3": ["4d6cs>3", "4d6kh1cs>3"],
    "4d6 kh 3": ["4d6kh3"],
    "2d20+5 kh": ["2d20kh1+5"],
    "1+3d6<=12 Dodge": ["1+(3d6)<=12 Dodge"],
    "5d6>6": ["5d6cs>=6", "(5d6)>6"],
    "2d6!>=8": ["2d6! vs 8", "(2d6!)>=8"],
    "2d6!<=12": ["(2d6!)<=12", "2d6!"],
    "d2rr1rr2": ["1d2ro1ro2"],
    "1d20>=1d20": ["(1d20)>=1d20"],
    "4d6 d1": ["4d6d1", "4d6 +d1"],
    "6/(1d6*0) x2": [],
    "4d6d4": ["4d6+d4"],
    "1d20+5,1d8+3": ["1d20+5; 1d8+3"],
    "6d6*1,5": ["6d6*1.5"],
    "1d1,000": ["1d1000"],
    "1d6 vs 3.5": ["1d6 vs 4"],
    "6x d20": ["6 1d20"],
    "(4d6)kh3": ["(4d6kh3)"],
    "(2d6": ["(2d6)"],
    "2d6[Fire": ["2d6[Fire]"],
    "[[1d20+5 Stealth]]": ["[[1d20+5]] Stealth"],
    "1d20 - Stealth": ["1d20 # Stealth"],
    "1d20fire": ["1d20 # fire"],
    "2d6 Fire +1d4": ["2d6[Fire]+1d4", "2d6 # Fire +1d4"],
    "１ｄ２０\u200b ＋５ ｔ７": ["１ｄ２０\u200bcs>=7 ＋５"],
    "d4; 1d20 ADV; 1d8": ["d4; 2d20kh1; 1d8", "d4; 1d20 # ADV; 1d8"],
}
WORDS = {
    "1d20 adv": "2d20kh1",
    "2d20 adv": "2d20kh1",
    "d20dis": "2d20kl1",
    "1d4+1d20+5 disadvantage": "1d4+2d20kl1+5",
    "1d20 stealth with advantage": "2d20kh1 stealth",
    "1d20+5 (advantage)": "2d20kh1+5",
    "2d20kl1 advantage": "2d20kh1kl1",
    "1d20 plus 5": "1d20+5",
    "1d20 attack minus two": "1d20-2 attack",
    "1d20 and 1d6": "1d20+1d6",
    "1d20 subtract 1": "1d20-1",
    "1d20+5 times 2": "(1d20+5)*2",
    "8d6 divided by 2": "8d6/2",
    "8d6+1 halved": "(8d6+1)/2",
    "2d6 doubled": "2d6*2",
    "1d6/2 rounded up": "ceil(1d6/2)",
    "1d4-1 (min 1)": "max(1d4-1,1)",
    "2d6 at most 9": "min(2d6,9)",
    "d20 three times": "3 1d20",
    "4d6 drop lowest": "4d6dl1",
    "4d6+2 stats, drop the lowest die": "4d6dl1+2 stats",
    "5d6 drop 2 highest": "5d6dh2",
    "4d6 drop lowest Strength": "4d6dl1 Strength",
    "2d6 min 2 fire": "2d6min2 fire",
    "2d6 double damage": "2d6*2",
    "4d6 drop 1": "4d6dl1",
    "4d6 keep 3": "4d6kh3",
    "4d6 keep highest 3": "4d6kh3",
    "4d6 best 3 of 4": "4d6kh3",
    "2d20 take the lower": "2d20kl1",
    "2d6 reroll 1s": "2d6ro1",
    "2d6 rerolling ones and twos": "2d6ro<=2",
    "3d6 exploding": "3d6!",
    "3d6 explode on 5": "3d6!5",
    "5d6 count 6s": "5d6cs=6",
    "6d10 target 7": "6d10cs>=7",
    "1d20 against 15": "1d20 vs 15",
}


def refusal(text):
    with pytest.raises(Mistake) as caught:
        roll(text)
    return caught.value


@pytest.mark.parametrize("dice", ["1d20", "2d6", "4dF+1"])
def test_ordinary_labels_stay_labels(dice):
    for label in re.split(r",\s", LABELS.strip()):
        result = roll(f"{dice} {label}")
        assert (result.reading, result.label) == (dice, label)


@pytest.mark.parametrize(
    "text", ["2d20kh1+5 advantage", "2d20kl with dis", "3d6! exploding", "1d20 keep low"]
)
def test_words_that_ask_for_nothing_more_are_a_label(text):
    assert roll(text).label == text.partition(" ")[2]


@pytest.mark.parametrize(("text", "hints"), HINTS.items())
def test_a_hint_is_the_line_that_was_meant(text, hints):
    mistake = refusal(text)
    assert list(mistake.hints) == hints
    assert all(f'"{hint}"' in str(mistake) for hint in hints)


@pytest.mark.parametrize(("text", "meant"), WORDS.items())
def test_an_instruction_in_words_is_offered_as_notation_and_as_a_label(text, meant):
    first, *_, last = refusal(text).hints
    assert first == meant
    assert roll(last).label == last.partition("# ")[2] != ""


def test_a_hint_drops_nothing_without_a_word():
    assert '"ds10" is another roller\'s rule' in str(refusal("5d10 t7ds10"))


def test_a_long_hint_is_data_but_stays_out_of_the_message():
    mistake = refusal("1d20" + "+1" * 400 + " plus 5")
    assert roll(mistake.hints[0], dice=[1]).total == 406
    assert len(str(mistake)) < 200


def test_every_hint_can_be_rolled():
    """`check` rolls each hint. Here it is given text that earns many."""
    corpus, hinted = [*HINTS, *WORDS], 0
    for seed in range(2_000):
        rng = Random(seed)
        text = corpus[seed % len(corpus)] if seed % 2 else rng.choice(["1d20", "4d6", "(2d6"])
        for _ in range(rng.randrange(4)):
            at = rng.choice([len(text), rng.randrange(len(text) + 1)])
            text = text[:at] + rng.choice(rng.choice([PIECES, FOREIGN])) + text[at:]
        if not check(text):
            try:
                roll(text, seed=0)
            except Mistake as mistake:
                hinted += bool(mistake.hints)
            except Error:
                continue
    assert hinted > 700
