"""The classic rules of Roll for Shoes, as players read them."""

from allsixes.games.rulebook import Rule, Rulebook, example, ruling, text
from allsixes.messages import msg

CLASSIC_RULEBOOK = Rulebook(
    msg("Roll for Shoes is Ben Wray's game (rollforshoes.com). The wording here is our own."),
    (
        Rule(
            "1",
            msg("Who you are"),
            (
                text(msg('You begin with a name and one trait, "Do Anything", at level 1.')),
                ruling(msg("You begin without XP.")),
            ),
        ),
        Rule(
            "2",
            msg("Rolling"),
            (
                text(
                    msg(
                        "Describe your action, choose a trait, and add up one six-sided die for "
                        "each of its levels. You get your way if your sum is the higher one."
                    )
                ),
                ruling(
                    msg(
                        "Against you stands another character's trait, some dice that the GM "
                        "picks, or a fixed number."
                    )
                ),
                ruling(msg("Equalling it is a failure."), assumes=("ties",)),
                ruling(msg("Sixes add no dice, ones are no disaster, and dice can't be fumbled.")),
                example(
                    msg(
                        "You throw 5 and 3, for a sum of 8. That beats the GM's 4 and 2, but not a "
                        "fixed 9."
                    )
                ),
            ),
            ("ties",),
        ),
        Rule(
            "3",
            msg("New traits"),
            (
                text(
                    msg(
                        "A throw of only sixes earns a trait one level above the one that you "
                        "rolled. Name it for what you just did."
                    )
                ),
                ruling(
                    msg(
                        "You earn it whether you won or lost, and it waits until you name or "
                        "decline it. Naming a trait that you have raises that one."
                    )
                ),
                example(
                    msg(
                        "You kick a door with Do Anything 1, and throw 6. You might name the new "
                        "trait Kicking. It is level 2."
                    )
                ),
            ),
        ),
        Rule(
            "4",
            msg("XP"),
            (
                text(msg("Each failure pays 1 XP."), assumes=("failure_xp",)),
                text(
                    msg(
                        "Each XP makes one die count as a six towards a new trait, though never "
                        "towards winning."
                    )
                ),
                ruling(msg("A roll's own XP can help to buy its trait."), assumes=("fresh_xp",)),
                ruling(msg("The chance to buy ends with your next throw.")),
                example(
                    msg(
                        "You hold 1 XP, and throw 6 and 3 on a level 2 trait. That XP can buy a "
                        "level 3 trait, but your sum is still 9."
                    )
                ),
            ),
            ("fresh_xp", "failure_xp"),
        ),
        Rule(
            "5",
            msg("At this table"),
            (
                ruling(
                    msg(
                        "Between two characters, each side fails, earns XP and learns by itself. "
                        "The GM can call for rolls, wanted or not, and hand out dices: passing "
                        "conditions that roll like traits. An NPC can stand in for the GM's dice."
                    )
                ),
                ruling(
                    msg("Dices that you add to a trait must be sixes too, for a new trait."),
                    assumes=("dices_advance",),
                ),
                ruling(
                    msg(
                        "Dices can be marked as hindering. In a roll where they apply, their dice "
                        "add to the other side's sum, even if that is a fixed number. They have "
                        "no part in anyone's new trait."
                    )
                ),
                example(
                    msg(
                        "Drunk 1 hinders you against a fixed 4. You throw 5 and Drunk's die shows "
                        "2, so you had 6 to beat, and you fail."
                    )
                ),
            ),
            ("dices_advance",),
        ),
    ),
)
