"""From text to a tree. Text that is only partly understood is refused."""

import re
from functools import lru_cache

from allsixes.errors import Invalid, OverLimit
from allsixes.messages import msg
from allsixes.notation import labels, prefixes
from allsixes.notation.bounds import span
from allsixes.notation.brackets import read_keeps, unclosed
from allsixes.notation.face_tests import endless_guesses, refuse_pointless
from allsixes.notation.faces import Faces, check_size, faces_of, likely_throws
from allsixes.notation.listed_faces import read_listed
from allsixes.notation.mistakes import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_DIGITS,
    MAX_LIKELY_THROWS,
    MAX_REPEATS,
    MAX_SIDES,
    TOO_MANY_DICE,
    TOO_MANY_THROWS,
    Mistake,
)
from allsixes.notation.modifiers import STARTS, read_modifiers
from allsixes.notation.printer import REPEAT, line_reading, within_limits
from allsixes.notation.scanner import END, OTHER_D, Scanner
from allsixes.notation.syntax_tree import (
    FUDGE,
    Call,
    Chain,
    Comparison,
    Decimal,
    Expression,
    Group,
    Listed,
    Negated,
    Node,
    Pool,
    Sides,
    Tagged,
)

_DIE = rf"(?:d|{OTHER_D}(?=[0-9%]))(?: *([0-9]+)|([%f])|(?=[({{]|\[\[))"
_ATOM = re.compile(rf"([0-9]*)(?:(?: +(?=d))?({_DIE}))?")
_SIDES = rf"()({_DIE})"
_SPACED_WORD = r" df[a-z]"
_FUNCTION = r"(floor|ceil|round|abs|min|max) *(?=\()"
_SIGN = r"[<>=]=?"
_VERSUS = rf"vs\.?(?![a-z]) *(?=[-+0-9({{]|\.[0-9]|\[\[|d[0-9%(]|df\b|{OTHER_D}[0-9%]|[a-z]+\()"
_DECIMAL = r"([0-9]*)\.([0-9]+)"
_CLOSING = {"(": ")", "{": "}", "[": "]]"}
_SHORT = 64
"""A single roll of fewer characters stays within the limits, however it is spelled out."""


@lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Expression, ...]:
    try:
        rolls = Parser(text).line()
    except Mistake as mistake:
        from allsixes.notation.hints import with_hints  # Start-up counts.

        raise with_hints(mistake, lambda guess: Parser(guess).line()) from None
    if (len(text) < _SHORT and len(rolls) == 1) or within_limits(line_reading(rolls)):
        return rolls
    return Parser(text).line(as_typed=True)


class Parser(Scanner):
    __slots__ = ("_depth", "_dice", "_keeps_text", "_throws")

    def line(self, *, as_typed: bool = False) -> tuple[Expression, ...]:
        self._keeps_text = as_typed
        self._depth = self._dice = 0
        self._throws = 0.0
        if self.text[0] in " /!" and self.next() in "/!":
            prefixes.skip_command(self)
        rolls = self._repeated()
        while self.text[self.at] == ";":
            self.at += 1
            if self.next() != END:
                rolls += self._repeated()
            if len(rolls) > MAX_REPEATS:
                raise self.over_limit(msg("A line can have {most} rolls.", most=MAX_REPEATS), 0)
        return rolls

    def _repeated(self) -> tuple[Expression, ...]:
        start = self.at
        repeat = self.match(REPEAT, start) if " " in self.text else None
        if repeat is None:
            if "#" in self.text or "x" in self.text:
                prefixes.refuse_other_repeats(self)
            return (self._expression(),)
        times, dice, throws = self.number(repeat[1], start), self._dice, self._throws
        if not 1 <= times <= MAX_REPEATS:
            raise self.over_limit(
                msg("A roll can be repeated 1 to {most} times.", most=MAX_REPEATS), start
            )
        self.at = repeat.end()
        expression = self._expression()
        if not expression.has_dice:
            plus = self.edited((repeat.end(1), repeat.end(), "+"))
            raise self.mistake(msg("An operator such as + is missing."), repeat.end(), plus)
        self._count((times - 1) * (self._dice - dice), (times - 1) * (self._throws - throws), start)
        return (expression,) * times

    def _expression(self) -> Expression:
        start = self.roll_at = self.at
        node, target = self._comparison(), None
        if self.text[self.at] == END and not self._keeps_text:
            return Expression(node)
        if versus := self.match(_VERSUS, self.at):
            self.at = versus.end()
            target = self._sum()
            if isinstance(target, Decimal):
                # Rounded down like a total, 3.5 would be met by 3.
                met = -_ends(Negated(target))[0]
                whole = self.edited((versus.end(), self.at, f"{met} "))
                raise self.mistake(
                    msg("Totals are whole, and so is a target."), versus.end(), whole
                )
        typed = self.as_typed(start, self.at) if self._keeps_text else ""
        return Expression(node, target, labels.read_label(self), typed)

    def _comparison(self) -> Node:
        left = self._sum()
        if self.text[self.at] not in "<>=":
            return left
        sign = self.match(_SIGN, self.at)
        assert sign
        self.at = sign.end()
        if self.dice and self.dice[-1][1] == sign.start() and self.text.startswith("[[", self.at):
            start, most = self.at, _ends(self._bracketed())[-1:]
            plain = (self.edited((start, self.at, str(number))) for number in most)
            raise self.mistake(msg("Dice are counted against a plain number."), start, *plain)
        return Comparison(left, sign[0].replace("==", "="), self._sum())

    def _sum(self) -> Node:
        first, rest = self._product(), []
        while (operator := self.text[self.at]) in "+-":
            self.at += 1
            rest.append((operator, self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self) -> Node:
        first, rest = self._signed(), []
        while (operator := self.text[self.at]) in "*/%":
            if operator == "/" == self.text[self.at + 1]:
                operator = "//"
            start = self.at = self.at + len(operator)
            operand = self._signed()
            if operator != "*" and span(operand) == (0, 0):
                raise self.mistake(msg("That divides by zero."), start)
            rest.append((operator, operand))
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        """A term with its signs and its tag, and the spaces after it."""
        negative = False
        while (letter := self.text[self.at]) in " +-":
            negative ^= letter == "-"
            self.at += 1
        node = self._bracketed() if letter in "({[" else self._atom()
        if self.text[self.at] in " [" and self.next() == "[" and self.text[self.at + 1] != "[":
            node = Tagged(node, labels.read_tag(self))
            self.next()
        return Negated(node) if negative else node

    def _atom(self) -> Node:
        start = self.at
        atom = _ATOM.match(self.text, start)
        assert atom
        digits = atom[1]
        if atom[2] and not (atom[4] == "f" and self.match(_SPACED_WORD, atom.start(2) - 1)):
            size = int(digits or 1) if len(digits) <= MAX_DIGITS else self.number(digits, start)
            return self._pool(size, atom, start)
        self.at = end = atom.end(1)
        if self.text[end] == "." and (decimal := self.match(_DECIMAL, start)):
            self.at, whole, part = decimal.end(), digits or "0", decimal[2]
            if self.match(_SIDES, self.at):
                fewer = self.edited((*decimal.span(), whole))
                raise self.mistake(msg("The number of dice is whole."), start, fewer)
            quotient = Chain(self.number(whole + part, start), (("/", 10 ** len(part)),))
            return Decimal(quotient, f"{int(whole)}.{part}")
        if digits:
            return int(digits) if end <= MAX_DIGITS else self.number(digits, start)
        if function := self.match(_FUNCTION, start):
            self.at = function.end()
            name, arguments = function[1], self._list()
            several = name in ("min", "max")
            if several and len(arguments) == 1:
                raise self.mistake(msg("{name} takes two or more values.", name=name), start)
            if not several and len(arguments) > 1:
                raise self.mistake(msg("{name} takes one value.", name=name), start)
            return Call(name, arguments)
        raise prefixes.no_value(self)

    def _bracketed(self) -> Node:
        start = self.at
        if self.text[start] == "[" and self.text[start + 1] != "[":
            return self._atom()
        members = self._list()
        if len(members) > 1:
            return Group(members, read_keeps(self, members, start))
        after = self.text[self.at]
        if after.isalpha() and self.text[start] != "{" and (sides := self.match(_SIDES, self.at)):
            return self._pool(members[0], sides, start)
        if after in STARTS:
            read_keeps(self, members, start)
        return members[0]

    def _list(self) -> tuple[Node, ...]:
        start = self.at
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self.over_limit(msg("Brackets can go {most} deep.", most=MAX_DEPTH), start)
        closing, members = _CLOSING[self.text[start]], []
        self.at += len(closing) - 1
        while True:
            self.at += 1
            members.append(self._comparison())
            if self.text[self.at] != ",":
                break
        if not self.text.startswith(closing, self.at):
            raise unclosed(self, start, closing)
        self.at += len(closing)
        self._depth -= 1
        return tuple(members)

    def _pool(self, size: Node, die: re.Match[str], start: int) -> Pool:
        self.at = die.end()
        sides: Sides
        if die[3]:
            sides = int(die[3]) if self.at <= MAX_DIGITS else self.number(die[3], start)
        elif die[4]:
            sides = 100 if die[4] == "%" else FUDGE
        elif self.text[self.at] == "{":
            # They are dice even if their faces are refused.
            before, self.dice = self.dice, (*self.dice, (die, self.at))
            sides, self.dice = read_listed(self), before
        else:
            sides, *others = self._list()
            if others:
                raise self.mistake(msg("A die has one number of sides."), die.end())
        modifiers, after, earlier = None, self.at, self.dice
        self.dice += ((die, after),)
        if (letter := self.text[after]) in STARTS and (
            letter != "-" or self.text[after + 1] in " hl"
        ):
            known = size if isinstance(size, int) else None
            modifiers = read_modifiers(self, known, sides)
            self.dice = (*earlier, (die, self.at))
        pool = Pool(size, sides, modifiers)
        # Keeping, clamping and sorting can't go wrong, and are common enough to skip the checks.
        tested = modifiers and (any(modifiers[:3]) or modifiers.success)
        if not tested and type(size) is int and type(sides) is int and 0 < sides <= MAX_SIDES:
            self._count(size, size, start)
        else:
            self._check(pool, start, after)
        return pool

    def _check(self, pool: Pool, start: int, modifiers_at: int) -> None:
        """The limits, for the most dice and at both ends of the sides that the pool can have."""
        size, sides, modifiers = pool
        sizes = (size,) if isinstance(size, int) else _ends(size)
        at, throws = start, 0.0
        faces: Faces = ()
        try:
            most = max(map(check_size, sizes), default=0)
            for each in (sides,) if isinstance(sides, int | Listed) else _ends(sides):
                at = start
                faces = faces_of(each)
                at = modifiers_at
                throws = max(throws, likely_throws(most, faces, modifiers) if modifiers else most)
        except OverLimit as error:
            raise self.over_limit(error.message, at) from None
        except Invalid as error:
            guesses = endless_guesses(self, pool, start) if at == modifiers_at else ()
            raise self.mistake(error.message, at, *guesses) from None
        self._count(most, throws, start)
        if modifiers and faces and (modifiers.success or any(modifiers[:2]) or any(modifiers[3])):
            refuse_pointless(self, pool, faces, start, modifiers_at)

    def _count(self, dice: int, throws: float, at: int) -> None:
        self._dice += dice
        self._throws += throws
        if self._dice > MAX_DICE:
            raise self.over_limit(TOO_MANY_DICE, at)
        if self._throws > MAX_LIKELY_THROWS:
            raise self.over_limit(TOO_MANY_THROWS, at)


def _ends(node: Node) -> tuple[int, ...]:
    ends = span(node)
    return (ends[0] // 1, ends[1] // 1) if ends else ()
