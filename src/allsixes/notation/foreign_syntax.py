"""What changes a roll in another roller, or in plain English, and so must not pass for a label."""

from allsixes.messages import Phrase, Words, msg
from allsixes.notation.fixes import (
    NUMBER_WORDS,
    Fix,
    Problem,
    Rule,
    after_roll,
    as_label,
    left_out,
    on_dice,
    round_roll,
    with_extra_dice,
)

_WHOLE = r"(?![\w'\u2019]|-[a-z])"
_DONE = r"(?= *(?:[^\w '\u2019-]|- *[0-9]|(?:for|and|then|to|vs|plus|minus)\b))"
"""No noun follows: "keep 3" is an instruction, and "keep 3 coins" isn't."""
_ALONE = r"(?= *(?:[;#!)\0]|[-+*/] *[0-9])| +[a-z]+[0-9])"
_NUMBER = rf"(?:[0-9]+|(?:{'|'.join(NUMBER_WORDS)})(?=s?\b))"
_N = f"({_NUMBER})"
_VALUE = rf"([0-9]*d[0-9]+|[0-9]+\.[0-9]+|{_NUMBER})"
_TEST = r"(?:=|([<>]=?))?([0-9]+)"
_OWN = "kh|kl|dl|dh|ro|rr"
_HIGH, _LOW = "(?:high(?:est|er)?|best|top|better)", "(?:low(?:est|er)?|worst|bottom|worse)"
_DROP = "(?:drop(?:ping)?|discard(?:ing)?|remove|ignore|minus)"
_KEEP = "(?:keep(?:ing)?|tak(?:e|ing)|use|pick)"
_ONE_DIE = r"^(?!.*(?:[2-9),]|[0-9]{2}) *[^\W0-9][0-9%f(])"
_NOT_AFTER = "".join(
    f"(?<!{word} )" for word in ("an", "the", " a", "my", "our", "for", "create", "gain", "press")
)

_BY_RANK = msg("Dice are kept or dropped by rank here, not by face.")


def _spelling(text: Words) -> Phrase:
    return msg("{text} is another roller's spelling.", text=text)


def _no_rule(text: Words) -> Phrase:
    return msg("{text} is another roller's rule, with none like it here.", text=text)


def _only_words(text: Words) -> Phrase:
    return msg(
        "{text} isn't notation, and words don't change a roll. A label can follow a #.", text=text
    )


def _code(pattern: str, problem: Problem, *fixes: Fix, anywhere: bool = False) -> Rule:
    return Rule(pattern, problem, fixes, anywhere)


def _words(pattern: str, *fixes: Fix, anywhere: bool = True, unless: str = "") -> Rule:
    return Rule(pattern, _only_words, (*fixes, as_label), anywhere, unless)


def _by_rank(verb: str, end: str, modifier: str, *, bare: bool = False) -> tuple[Rule, ...]:
    """Such as "drop the lowest die", "keep 3 highest" and "best 3". One die can "keep low"."""
    what, fix = rf"(?:the )?(?:{_N} )?{end}", on_dice(rf"{modifier}\1\2")
    rest = rf"(?: {_N})?(?: (?:die|dice|rolls?|results?))?"
    loose = rf"(?:{verb} ){'?' * bare}{what}{rest}{_DONE}"
    return (
        _words(rf"{verb} {what}(?<=highest|.lowest){rest}{_DONE}", fix),
        _words(rf"(?=drop|keep){verb} {what}(?<=highest|.lowest){rest}", fix, unless=_ONE_DIE),
        _words(loose, fix, anywhere=False, unless=_ONE_DIE),
    )


_CODES = (
    # Foundry
    _code(
        r"xo?[0-9]+(?:=|([<>]=?))([0-9]+)", msg("Explosions have no limit here."), on_dice(r"!\1\2")
    ),
    _code(
        r"x *([0-9]+(?:\.[0-9]+)?)",
        msg("x could multiply or explode."),
        after_roll(r"*\1"),
        on_dice(r"!\1"),
        anywhere=True,
    ),
    _code(rf"xo(?:{_TEST}|{_ALONE})", msg("A new die can explode again here."), on_dice(r"!\1\2")),
    _code(rf"x(?:{_TEST}|{_ALONE}|(?<=[0-9]x)(?=[kdrcm]))", _spelling, on_dice(r"!\1\2")),
    _code(
        rf"cf(?:{_TEST}|{_ALONE})",
        msg("cf counts failures in Foundry, and only marks them in Roll20."),
        on_dice(r"cs\1\2"),
        left_out,
    ),
    _code(r"(?<! )df", msg("Say which faces take one off the count."), on_dice("f1")),
    _code(rf"sf(?:{_TEST}|{_ALONE})", _no_rule, left_out),
    _code(r"ms<=?([0-9]+)", _spelling, round_roll(r"\1-", "")),
    _code(r"ms(?:>=?|=)([0-9]+)", _spelling, after_roll(r"-\1")),
    _code(r"(?<=[0-9])(?:even|odd)", _no_rule, left_out),
    # Roll20
    _code(rf"(?:mt|(?<=[0-9])m)[0-9]*(?:[<>=][0-9]+)?{_ALONE}", _no_rule, left_out),
    # Avrae
    _code(r"k *([<>=]=?) *([0-9]+)", _BY_RANK, on_dice(r"cs\1\2"), on_dice(r"kh1cs\1\2")),
    _code(r"[dp] *[<>=]=? *[0-9]+", _BY_RANK, on_dice("dl1"), on_dice("dh1")),
    _code(r"p([0-9]+)", _BY_RANK, on_dice(r"dl\1"), on_dice(r"dh\1")),
    _code(rf"ra{_TEST}", msg("A new die can explode again here."), on_dice(r"!\1\2")),
    _code(r"(?:r[roa]|e)[hl][0-9]+", msg("Rerolls and explosions go by face here."), left_out),
    # Dice Maiden
    _code(r"t([0-9]+)", _spelling, on_dice(r"cs>=\1")),
    _code(r"tl([0-9]+)", _spelling, on_dice(r"cs<=\1")),
    _code(r"ie([0-9]+)", _spelling, on_dice(r"!>=\1"), anywhere=True),
    _code(rf"ie{_ALONE}", _spelling, on_dice("!")),
    _code(r"ir([0-9]+)", _spelling, on_dice(r"rr<=\1"), anywhere=True),
    _code(r"irg([0-9]+)", _spelling, on_dice(r"rr>=\1")),
    _code(r"rg([0-9]+)", _spelling, on_dice(r"ro>=\1")),
    _code(r"km[0-9]+", msg("To keep the middle dice, drop from both ends."), on_dice("dl1dh1")),
    _code(
        r"(?:[bi]|ds|esss?|aliens|fitd|wfrp|conan|wwc|sw|sil|shadowrun|mm[et]|ms[ad]?|lf)"
        r"[0-9]+(?:[a-z][0-9]*)?|cd[0-9]\b|(?:wng|vtm[0-9])\w*"
        r"|(?:[bcil]|ds|gbs?|cp[rd]|bnw|mnm|ww|tdhc?|hs[nkh]|fitd|cd|mm|sil|ms[ad]?|dheart|fudge)"
        + _ALONE,
        _no_rule,
        left_out,
    ),
    # Our own, out of place
    _code(rf"({_OWN}|cs|[kdref]) +([0-9]+){_WHOLE}", msg("Leave out the space."), on_dice(r"\1\2")),
    _code(
        rf"(?:{_OWN}|k|cs)[<>=]*[0-9][\w!<>=]*|(?:kh|kl|dl|dh){_ALONE}",
        msg("This goes straight after dice."),
        on_dice(r"\g<0>"),
        anywhere=True,
    ),
    _code(
        r"(?:[ref]|p[hl]|m[ia])[<>=]*[0-9][\w!<>=]*|(?:ro|rr)(?= *[;#\0])",
        msg("This goes straight after dice."),
        on_dice(r"\g<0>"),
    ),
)

_WORDS = (
    _words(
        rf"(?:adv([0-9]?)|{_NOT_AFTER}advantage(?! of)){_WHOLE}",
        with_extra_dice("kh"),
        unless=r"[23]d20 *(?:k(?!l)|[dp]l)",
    ),
    _words(
        rf"(?:dis(?:adv?)?([0-9]?)|(?<!the )disadvantage(?! of)){_WHOLE}",
        with_extra_dice("kl"),
        unless=r"2d20 *(?:kl|[dp]h)",
    ),
    *_by_rank(_DROP, _LOW, "dl"),
    *_by_rank(_DROP, _HIGH, "dh"),
    *_by_rank(_KEEP, _HIGH, "kh", bare=True),
    *_by_rank(_KEEP, _LOW, "kl", bare=True),
    _words(rf"drop *{_N}(?: di[c]?e)?{_DONE}", on_dice(r"dl\1"), unless=_ONE_DIE),
    _words(rf"keep *{_N}(?: di[c]?e)?{_DONE}", on_dice(r"kh\1"), unless=_ONE_DIE),
    # untranslated: a pattern
    _words(rf"best {_N} of [0-9]+", on_dice(r"kh\1"), unless=_ONE_DIE),
    _words(rf"plus *{_VALUE}", after_roll(r"+\1")),
    _words(rf"minus *{_VALUE}", after_roll(r"-\1")),
    _words(rf"(?:add|adding|and|bonus) {_VALUE}{_DONE}", after_roll(r"+\1"), anywhere=False),
    _words(rf"(?:subtract|less|penalty) {_VALUE}{_DONE}", after_roll(r"-\1"), anywhere=False),
    _words(rf"(?:times|multipl(?:y|ied) by) *{_VALUE}", round_roll("", r"*\1")),
    _words(rf"divided? by {_VALUE}", round_roll("", r"/\1")),
    _words(rf"(?:plus|minus){_WHOLE}", anywhere=False),
    _words(rf"(?:doubled?|twice)(?: it| damage)?{_DONE}", round_roll("", "*2"), anywhere=False),
    _words(rf"(?:half|halved?)(?: it| damage)?{_DONE}", round_roll("", "/2"), anywhere=False),
    # untranslated: a pattern
    _words(rf"{_N} times{_DONE}", round_roll(r"\1 ", ""), anywhere=False),
    _words(rf"round(?:ed|ing)? up{_DONE}", round_roll("ceil(", ")")),
    _words(
        # untranslated: a pattern
        rf"(?:min(?:imum)?(?: of)?|at least) *{_N}{_DONE}",
        round_roll("max(", r",\1)"),
        on_dice(r"min\1"),
    ),
    _words(
        # untranslated: a pattern
        rf"(?:max(?:imum)?(?: of)?|at most) *{_N}{_DONE}",
        round_roll("min(", r",\1)"),
        on_dice(r"max\1"),
    ),
    _words(
        r"re-?roll(?:ing)? (?:all |any )?(?:1'?s?|ones)(?:,| and| or) (?:2'?s?|twos)\b",
        on_dice("ro<=2"),
    ),
    _words(rf"re-?roll(?:ing)? *(?:all |any |on )?([<>]=?)?{_N}(?:'?s|es)?\b", on_dice(r"ro\1\2")),
    _words(
        rf"explod(?:e|es|ing)(?: dice)?(?: (?:on )?{_N}(?:'?s|es)?|(?: on)? sixes)?{_DONE}",
        on_dice(r"!\1"),
        anywhere=False,
        unless="!",
    ),
    _words(rf"count(?:ing)? {_N}(?:'?s|es)\b", on_dice(r"cs=\1"), anywhere=False),
    _words(
        rf"(?:target|tn) *([0-9]+){_DONE}",
        on_dice(r"cs>=\1"),
        after_roll(r" vs \1"),
        anywhere=False,
        unless=_ONE_DIE,
    ),
    _words(r"(min|max) *([0-9]+)", on_dice(r"\1\2"), anywhere=False),
    _words(rf"(?:versus|against) ([0-9]+){_DONE}", after_roll(r" vs \1"), anywhere=False),
)

INSTRUCTIONS = _CODES + _WORDS
