"""The rules of COGS, as players read them."""

from allsixes.games.rulebook import Passage, Rule, Rulebook, example, ruling, text
from allsixes.messages import Words, msg

_CREDIT = msg(
    "COGS comes from d5games.net. These are its System Basics, which leave out combat and "
    "magic. The wording here is our own."
)


def _rule(number: int, title: Words, *passages: Passage, switches: tuple[str, ...] = ()) -> Rule:
    return Rule(f"C{number}", title, passages, switches)


_CHARACTERS = (
    _rule(
        1,
        msg("Attributes"),
        text(msg("Your attributes are numbers that raise or lower your rolls.")),
        ruling(
            msg(
                "A roll uses one of them at most. Your table chooses what they are called. If the "
                "GM draws up lists of attributes and proficiencies, new characters are offered "
                "those. A listed attribute that is missing from your sheet counts as +0."
            )
        ),
    ),
    _rule(
        2,
        msg("Modifiers"),
        text(msg("Gear, curses and the situation can raise or lower a roll too.")),
        ruling(
            msg(
                "A lasting modifier has a name, and covers either every roll or those of one "
                "attribute. The GM can add a bonus or penalty for a single roll. Every one that "
                "applies is counted."
            )
        ),
        example(
            msg(
                "You have Might +2 and a cursed ring worth -1 on every roll, and the GM gives you "
                "+1 for a run-up. That Might roll adds 2 in all."
            )
        ),
    ),
    _rule(
        3,
        msg("Proficiency and expertise"),
        text(
            msg(
                "You pick your proficiencies as you make your character. A proficiency can grow "
                "into an expertise."
            )
        ),
        ruling(
            msg(
                "You may start with more than one expertise. Afterwards it is the GM who adds, "
                "upgrades and removes them."
            )
        ),
    ),
)

_ROLLING = (
    _rule(
        4,
        msg("Difficulty"),
        text(
            msg(
                "Roll only when you might fail. The GM names the Difficulty Rating, or DR, that "
                "you have to reach: 7 for something easy, 12 and up for something very hard."
            )
        ),
    ),
    _rule(
        5,
        msg("Knucklebones"),
        text(
            msg(
                "Knucklebones are two six-sided dice, added together. You throw one such pair, a "
                "second if a proficiency fits, and a third if it is an expertise. A die never "
                "leaves its pair to join a better one."
            )
        ),
        ruling(msg("A second proficiency that fits adds nothing.")),
        example(
            msg(
                "With a proficiency you throw 6 and 1, then 5 and 3. Your pairs are worth 7 and 8, "
                "so you have 8. The six and the five can't team up."
            )
        ),
    ),
    _rule(
        6,
        msg("The wild die"),
        text(
            msg(
                "Advantage and disadvantage add a twelve-sided wild die. The pair that it can "
                "stand in for is your lowest under advantage, and your highest under disadvantage."
            )
        ),
        ruling(
            msg(
                "It stands in every time: when you have just one pair, and when it makes advantage "
                "hurt or disadvantage help."
            ),
            assumes=("forced_swap",),
        ),
        ruling(
            msg(
                "Between level pairs it takes the earlier. Having advantage twice is no better "
                "than once, and likewise for disadvantage. Having one of each means no wild die."
            )
        ),
        example(
            msg(
                "Under advantage you throw 2 and 1, then 4 and 3, and the wild die shows 10. It "
                "stands in for the first pair, and you have 10."
            )
        ),
        example(
            msg(
                "Under advantage your only pair is 5 and 4, and the wild die shows 2. It stands in "
                "all the same, and you have 2."
            ),
            assumes=("forced_swap",),
        ),
        switches=("forced_swap",),
    ),
    _rule(
        7,
        msg("Your total"),
        text(
            msg(
                "The highest of your remaining pairs and a wild die that stood in is your natural "
                "result. Add your attribute and modifiers to get your total. Equalling the DR is "
                "enough."
            )
        ),
        example(msg("You throw 4 and 3, and add Might +2. Your total is 9, which makes DR 9.")),
    ),
    _rule(
        8,
        msg("Eyes"),
        text(
            msg(
                "Double ones in a pair are Snake Eyes, and double sixes are Seraph Eyes, whether "
                "or not that pair gave your result. Both dice must belong to the same pair."
            )
        ),
        ruling(
            msg("A pair keeps its Eyes when the wild die stands in for it."),
            assumes=("replaced_eyes",),
        ),
        example(
            msg(
                "You throw 1 and 1, then 5 and 4. Your natural result is 9, and you have Snake "
                "Eyes too. With 1 and 5, then 1 and 4, you would have no Eyes."
            )
        ),
        switches=("replaced_eyes",),
    ),
    _rule(
        9,
        msg("Wild Eyes"),
        text(
            msg(
                "Under advantage, a 6 on the wild die joins any other 6 you threw to make Seraph "
                "Eyes: a Wild Seraph. Under disadvantage, a 1 on it joins any other 1 to make "
                "Snake Eyes: a Wild Snake. Advantage makes no Wild Snakes, and disadvantage no "
                "Wild Seraphs."
            )
        ),
        ruling(
            msg("The other die can be in the pair that was replaced. Your total stays as it was.")
        ),
        example(
            msg(
                "Under advantage you throw 6 and 2, then 5 and 4, and the wild die shows 6. The "
                "two sixes are a Wild Seraph, and your natural result is still 9."
            )
        ),
    ),
    _rule(
        10,
        msg("What Eyes do"),
        text(
            msg(
                "Snake Eyes turns a success into a failure, and gives a failure a complication. "
                "Seraph Eyes turns a failure into a success, and makes a success exceptional."
            ),
            assumes=("eyes_decide",),
        ),
        text(
            msg(
                "Eyes have effects of their own in fights and spells, so they are always pointed "
                "out for the GM."
            )
        ),
        ruling(
            msg(
                "No DR is too high for Seraph Eyes. Throw both kinds together and your total "
                "decides, as if you had thrown neither."
            ),
            assumes=("eyes_decide",),
        ),
        example(
            msg(
                "Against DR 15 you throw 6 and 6, with nothing to add. A total of 12 falls short, "
                "but Seraph Eyes makes it a success."
            ),
            assumes=("eyes_decide",),
        ),
        switches=("eyes_decide",),
    ),
)

_OTHERS = (
    _rule(
        11,
        msg("Contests and turn order"),
        text(msg("Ties are settled with wild dice.")),
        ruling(
            msg(
                "Everyone in a contest rolls, and is ranked by total. Anyone who is tied throws a "
                "new wild die, adding nothing, as often as it takes."
            )
        ),
        ruling(
            msg(
                "Eyes come before totals: those with Seraph Eyes lead and those with Snake Eyes "
                "trail, with both counting as neither."
            ),
            assumes=("eyes_decide",),
        ),
        ruling(
            msg(
                "The result can be kept as a turn order, which the GM moves along. It skips anyone "
                "who has retired."
            )
        ),
        example(
            msg(
                "Ana throws 6 and 6, for 12. Bo throws 5 and 4 and adds 5, for 14. Ana's Seraph "
                "Eyes put her first."
            ),
            assumes=("eyes_decide",),
        ),
        switches=("eyes_decide",),
    ),
    _rule(
        12,
        msg("Other dice"),
        text(
            msg(
                "Any other roll is given as a count and a number of sides, so 3d8 is three "
                "eight-sided dice. Eyes belong to knucklebones only."
            )
        ),
    ),
    _rule(
        13,
        msg("Asking and calling"),
        ruling(
            msg(
                "You can ask for a roll and wait for its DR. The GM can call for one, or open a "
                "contest for each player to throw in; NPCs throw at once. The GM can always answer "
                "for you or call it off. If several wait for you, you answer the oldest unless you "
                "pick another."
            )
        ),
        ruling(
            msg(
                "If you are called to use a proficiency that you lack, you roll untrained, and an "
                "attribute that you lack adds nothing. What the GM left open is yours to choose, "
                "unless the GM rules that no attribute or no proficiency applies. A contest goes "
                "on without someone who leaves it, so long as two remain and not all of them are "
                "NPCs."
            )
        ),
    ),
)

RULEBOOK = Rulebook(_CREDIT, (*_CHARACTERS, *_ROLLING, *_OTHERS))
