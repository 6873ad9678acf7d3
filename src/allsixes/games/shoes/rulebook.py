"""The rules of Roll for Shoes, house edition, as players read them."""

from allsixes.games.rulebook import Passage, Rule, Rulebook, example, ruling, text
from allsixes.messages import Words, msg

_CREDIT = msg(
    "The house edition comes from the Demon Llama wiki, and is a variant of Ben Wray's "
    "Roll for Shoes. The wording here is our own."
)


def _rule(number: int, title: Words, *passages: Passage, switches: tuple[str, ...] = ()) -> Rule:
    return Rule(f"S{number}", title, passages, switches)


_CHARACTERS = (
    _rule(
        1,
        msg("Who you are"),
        text(
            msg("Pick one adjective and one profession. Add a name and a description if you like.")
        ),
        ruling(msg('Leave the name out and those two words serve as one, as in "Sleepy Pirate".')),
    ),
    _rule(
        2,
        msg("Your first traits"),
        text(
            msg(
                'Your adjective and your profession are traits. For everything else you have "do '
                'nearly anything", level 1.'
            )
        ),
        text(msg("The adjective and the profession start at level 3."), assumes=("start_level",)),
        ruling(msg("No two of these can be called the same, and you begin without XP.")),
        switches=("start_level",),
    ),
)

_ROLLING = (
    _rule(
        3,
        msg("The first throw"),
        text(
            msg(
                "Describe your action, choose a trait and throw one six-sided die for each of its "
                "levels. Against you stands either someone else's trait or however many dice the "
                "GM thinks right."
            )
        ),
        ruling(msg("That can be no dice at all.")),
    ),
    _rule(
        4,
        msg("Fumbling"),
        text(
            msg(
                "Spend XP to make a die a one. It is then a one for winning and for learning alike."
            )
        ),
        ruling(
            msg(
                "Each die costs 1 XP. You fumble only your own first throw, once both sides have "
                "thrown and before sixes explode. Ones can't be fumbled, and a six that you fumble "
                "loses its success and its explosion."
            )
        ),
        example(
            msg(
                "You throw 6, 4 and 2, and spend 1 XP on the six. That leaves you one success, and "
                "nothing to explode."
            ),
            assumes=("success_from",),
        ),
        switches=("success_from",),
    ),
    _rule(
        5,
        msg("Double botch"),
        text(
            msg(
                "Throw nothing but ones, or fumble down to them, and you fail however badly the "
                "other side did. The GM should think of something twice as awful as usual."
            )
        ),
        ruling(msg("A lone die can do it. Dice added by explosions have no say in it.")),
        example(
            msg(
                "You throw 1, 1 and 1 against 2 and 3. The GM has no successes either, but this is "
                "no tie: it is a double botch."
            ),
            assumes=("success_from",),
        ),
        switches=("success_from",),
    ),
    _rule(
        6,
        msg("All sixes"),
        text(
            msg(
                "When every die you first threw is a six, you have earned a trait (S11). What the "
                "explosions show afterwards makes no difference to that."
            )
        ),
        example(
            msg(
                "You throw 6 and 6, and their explosions show 1 and 2. You have still earned a "
                "trait."
            )
        ),
        switches=("dices_advance",),
    ),
    _rule(
        7,
        msg("Successes and explosions"),
        text(msg("Count one success for every die showing 4 or more."), assumes=("success_from",)),
        text(
            msg(
                "A six of yours is a success that explodes: throw an extra die and count that "
                "too, and carry on for as long as sixes come."
            )
        ),
        ruling(msg("The sixes of a character who opposes you explode too.")),
        ruling(msg("So do the GM's."), assumes=("gm_explodes",)),
        example(
            msg(
                "You throw 6, 4 and 2. The six adds a die, which shows 6, and that adds another, "
                "which shows 3. You have three successes."
            ),
            assumes=("success_from",),
        ),
        switches=("gm_explodes", "success_from"),
    ),
    _rule(
        8,
        msg("Who wins"),
        text(msg("You must beat the other side's successes.")),
        text(msg("Matching them is a failure, even at 0."), assumes=("ties",)),
        example(
            msg("Your 5, 4 and 2 beat the GM's 4 and 1, by two successes to one."),
            assumes=("success_from",),
        ),
        example(
            msg("Your 5, 4 and 2 only match the GM's 5 and 4, so you fail."),
            assumes=("ties", "success_from"),
        ),
        switches=("ties", "success_from"),
    ),
    _rule(
        9,
        msg("Earning XP"),
        text(msg("Failing earns you 1 XP."), assumes=("failure_xp",)),
        text(msg("A double botch earns 2 XP."), assumes=("botch_xp",)),
        text(msg("A double botch that you fumbled into earns nothing.")),
        ruling(
            msg(
                "A double botch's XP takes the place of a failure's, and isn't added to it. "
                "Fumbling into an ordinary failure earns what any failure does."
            )
        ),
        example(
            msg(
                "You throw 4 and 1, and fumble the four. That double botch pays nothing. Had 1 and "
                "1 fallen by themselves, it would have paid 2 XP."
            ),
            assumes=("botch_xp",),
        ),
        switches=("ties", "failure_xp", "botch_xp"),
    ),
    _rule(
        10,
        msg("Character against character"),
        ruling(
            msg(
                "Both of you are making a roll: either can fumble, earn XP and earn a trait. It "
                "takes two different characters."
            )
        ),
        ruling(msg("Level scores are a failure for each of you."), assumes=("ties",)),
        ruling(
            msg(
                "The GM can put an NPC in place of dice, for a call or for every roll. It throws "
                "its highest trait unless the GM names another, and goes back to its highest if "
                "it loses that one. It never pauses a roll, and any number of you can roll "
                "against it at once."
            )
        ),
        example(
            msg(
                "Ana throws 5, 3 and 2, and Bo throws 4, 2 and 2. With one success each they both "
                "fail, and each earns 1 XP."
            ),
            assumes=("ties", "success_from", "failure_xp"),
        ),
        switches=("ties", "success_from", "failure_xp"),
    ),
)

_LEARNING = (
    _rule(
        11,
        msg("New traits"),
        text(
            msg(
                "Win or lose, all sixes offers you a trait one level higher than the one you "
                "threw. It has to fit what came of the action, and you don't have to take it."
            )
        ),
        ruling(
            msg(
                "Name it once you know how things went. Whether the name fits is up to the table, "
                "and the GM can change it or strike it out. You keep the trait you threw, and your "
                "sheet shows which trait and which roll the new one grew from."
            )
        ),
        example(
            msg(
                "You fend off a thief with a hot pie, and throw all sixes on Baker 3. You might "
                "name the new trait Pie Throwing. It is level 4, and you keep Baker 3."
            )
        ),
    ),
    _rule(
        12,
        msg("Buying sixes"),
        text(
            msg(
                "XP can make dice count as sixes towards a new trait. That wins you no successes "
                "and no explosions."
            )
        ),
        ruling(
            msg(
                "Every die of your first throw that missed a six costs 1 XP. You pay the lot when "
                "you name the trait."
            )
        ),
        example(
            msg(
                "You hold 2 XP, and throw 6, 5 and 2 on Baker 3. Two dice missed a six, so a level "
                "4 trait costs you 2 XP. The roll is won or lost as it fell."
            )
        ),
        switches=("dices_advance",),
    ),
    _rule(
        13,
        msg("Which XP can pay"),
        ruling(
            msg(
                "You are offered a trait only if you can pay for it. You can buy your way up from "
                "a double botch that fell by itself, but never from a throw that you fumbled."
            )
        ),
        ruling(
            msg(
                "Traits are handed out before explosions, when nobody knows yet who has failed. So "
                "only the XP you already had counts."
            ),
            assumes=("fresh_xp",),
        ),
        example(
            msg(
                "You have no XP, throw 6 and 2, and fail. You were one six short and the failure "
                "pays 1 XP, but it comes too late for this trait."
            ),
            assumes=("fresh_xp", "failure_xp"),
        ),
        switches=("fresh_xp", "failure_xp"),
    ),
    _rule(
        14,
        msg("How long an offer lasts"),
        ruling(
            msg(
                "A trait earned with real sixes keeps until you take it or turn it down. One that "
                "costs XP is gone at your next throw, and you won't be nagged about it. If you "
                "have more than one on offer, the latest comes first unless you pick another."
            )
        ),
    ),
    _rule(
        15,
        msg("Raising a trait"),
        ruling(
            msg(
                "Give the name of a trait you have and it goes up to the level on offer. If it is "
                "that high already, nothing happens and you can try another name."
            )
        ),
        example(
            msg(
                "You have Juggling 2, and earn a level 4 trait with Baker 3. Name it Juggling, and "
                "your Juggling becomes 4."
            )
        ),
    ),
)

_TWISTS = (
    _rule(
        16,
        msg("Unwanted rolls"),
        text(
            msg(
                "If your traits invite it and you have agreed to it, the GM may make you roll for "
                "something you would rather not do. Now you hope to fail. Nothing else changes: "
                "ties go as they always do, failing pays the same, and sixes still earn a trait."
            )
        ),
        example(
            msg(
                "As you carry in the wedding cake, the GM calls for Clumsy 3. You throw 3, 2 and 2 "
                "against 5, and fail. The cake is safe, and you earn 1 XP."
            ),
            assumes=("success_from", "failure_xp"),
        ),
        switches=("success_from", "failure_xp"),
    ),
    _rule(
        17,
        msg("Dices"),
        text(
            msg(
                "Dices stand for things that come and go, such as a potion or a head cold. The GM "
                "hands them out and takes them back. They have a level and are thrown as a trait "
                "is, but sit in their own part of your sheet."
            )
        ),
        ruling(
            msg(
                "Throwing them can earn XP, and traits that you keep. They vanish at level 0. Each "
                "needs a name that none of your traits has."
            )
        ),
    ),
    _rule(
        18,
        msg("Special dices"),
        text(msg("Some dices come with a special rule.")),
        ruling(
            msg(
                "The GM can write it in a note, and can make the dices drop a level with every "
                "throw. You can add dices to a trait's throw, and their dice come after its own. "
                "A double botch then needs every die to be a one. A new trait's level goes by "
                "your trait only."
            )
        ),
        ruling(
            msg("All sixes and the price of a trait look at every die too."),
            assumes=("dices_advance",),
        ),
        ruling(
            msg(
                "Dices can be marked as hindering. In a roll where they apply, their dice join "
                "the opposition, and explode if its dice do. Your own throw is as it was. You can "
                "name them yourself, or the GM can, and then you can't leave them out. They can "
                "also be rolled alone, like any dices."
            )
        ),
        ruling(
            msg(
                "Against a character, your hindering dice score for your rival, who may be "
                "hindered too. They have no part in your rival's all sixes, double botch, price "
                "or fumbles. When the opposition is hidden, they are hidden with it."
            )
        ),
        example(
            msg(
                "Baker 3 with the help of Flour 1 is four dice. A free trait needs all four to be "
                "sixes, and is level 4."
            ),
            assumes=("dices_advance",),
        ),
        example(
            msg(
                "Drunk 2 hinders your Baker 3. You throw 5, 4 and 2. The GM's one die shows 4, and "
                "Drunk adds 5 and 4 to it, so you lose by two successes to three."
            ),
            assumes=("success_from",),
        ),
        switches=("dices_advance", "success_from"),
    ),
)

_WAITING = (
    _rule(
        19,
        msg("Asking, calling and challenging"),
        ruling(
            msg(
                "You can ask for a roll and wait for the GM to set the opposition. The GM can call "
                "for one, naming the trait or letting you choose. You can challenge a character, "
                "whose player chooses what to answer with. Only you and the GM can throw for your "
                "character."
            )
        ),
        ruling(
            msg(
                "Play goes on around a waiting roll, and the GM can always answer it or call it "
                "off. If several wait for you, you answer the oldest unless you pick another."
            )
        ),
        ruling(
            msg(
                "If you don't have the trait that is called for, or lose yours while the roll "
                "waits, you pick another."
            )
        ),
    ),
    _rule(
        20,
        msg("Held rolls"),
        ruling(
            msg(
                "A roll pauses after the first throws if either of you wants to look first, this "
                "time or always, or if it is unwanted and you have XP to fumble with. Whoever it "
                "paused for may fumble, and then stands. It settles when they all have, or when "
                "the GM resolves it. Until then the characters in it can't roll again, except for "
                "an NPC in place of dice (S10). Any other roll settles straight away."
            )
        ),
        ruling(
            msg(
                "The GM's secret rolls never pause. Their XP, their trait and the dices they use "
                "up are all put off until the roll is revealed."
            )
        ),
    ),
    _rule(
        21,
        msg("Once the dice are down"),
        ruling(
            msg(
                "The number of dice and the house rules are those in force when you throw, "
                "whatever changes afterwards. If a held roll is cancelled, you get back the XP "
                "and the dices it took. When the opposition is hidden, you decide on fumbles "
                "without seeing it."
            )
        ),
        example(
            msg(
                "A held roll uses up your Flour 1, and you spend 1 XP on a fumble. The GM then "
                "cancels it, so you have both back."
            )
        ),
    ),
)

RULEBOOK = Rulebook(_CREDIT, (*_CHARACTERS, *_ROLLING, *_LEARNING, *_TWISTS, *_WAITING))
