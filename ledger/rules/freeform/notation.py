"""Reading dice as people type them. docs/freeform.md has the grammar, and the choices behind it."""

import re
from collections.abc import Mapping
from typing import NoReturn, cast

from ledger import limits
from ledger.errors import Refused, Unreadable
from ledger.rules.freeform.expressions import (
    Compare,
    Dice,
    Expression,
    Keep,
    Named,
    Operator,
    Term,
    Test,
    bounds,
)
from ledger.rules.names import fold, nearest, spaced

Sheet = Mapping[str, int | str]  # Named numbers, and the texts of saved rolls.

# What phones and word processors make of the signs. Each stays one letter, so places stay right.
_PLAIN = str.maketrans("−–—×·÷＋（）％！＜＞＝[]’", "---**/+()%!<>=()'")
_COMPARE = r"<\s*=|>\s*=|==?|[<>≤≥]"
_COMPARISONS = {"==": "=", "≤": "<=", "≥": ">="}
_NUMBER = r"[0-9]+"
_SIDES = rf"d\s*({_NUMBER}|%|f(?=k|d[hl]|ro|cs|[\W_]|$))"
_NAME = r"[^\W\d_][^-+*/()<>=≤≥!%,;:#@\"]*"
_SHOWN = 30
_AMBIGUOUS = {
    r"!\s*!|!p\b": "Compounding and penetrating dice are not known. Write ! to explode",
    r"(rr|r)(?![^\W\d])": "Tools disagree on how often r rerolls. Write ro, as in ro1 or ro<=2",
    r"d(?![^\W\d])": "To drop dice, write dl1 or dh1. To add dice, put + before them",
    r"x(?![^\W\d])": "Tools disagree on x. Write * to multiply, or ! to explode",
}


def is_name(text: str) -> bool:
    """Whether a roll could name this, and would not take it for dice."""
    forms = (form.translate(_PLAIN) for form in (text, fold(text)))
    return all(re.fullmatch(_NAME, f) and not re.match(_SIDES, f, re.IGNORECASE) for f in forms)


def has_dice(text: str) -> bool:
    return bool(re.search(rf"(?<![^\W\d]){_SIDES}", text[: limits.ROLL_TEXT], re.IGNORECASE))


class Parser:
    """One text. `saved` lists the saved rolls that it turned out to use."""

    def __init__(self, text: str, sheet: Sheet, depth: int = 0, within: str = "") -> None:
        self.saved: list[str] = []
        self._text = " ".join(text.split())
        self._plain = self._text.translate(_PLAIN)
        self._sheet = sheet
        self._depth = depth
        self._within = within
        self._at = 0
        if len(self._text) > limits.ROLL_TEXT:
            raise Unreadable("bad-dice", f"A roll may have {limits.ROLL_TEXT} letters. Shorten it.")

    def expression(self) -> Expression:
        if isinstance(self._sheet.get(name := self._known(self._text) or ""), str):
            return self._saved(name, 0)
        terms, compare, target = self._sum(), None, []
        sum_ends = self._at
        if sign := self._take(_COMPARE):
            compare, target = _comparison(sign[0]), self._sum()
            self._check_meaning(terms, compare, target, sum_ends)
        if self._take(r"(?=\))"):
            self._fail("This bracket was never opened")
        if self._take(rf"(?={_COMPARE})"):
            self._fail("A roll has one comparison, at its end")
        if not self._take("$"):
            self._fail("One of + - * / should stand here. Say what a roll is for with --purpose")
        return Expression(terms, compare, target)

    def _take(self, pattern: str) -> re.Match[str] | None:
        start = self._at + self._plain.startswith(" ", self._at)
        if found := re.compile(pattern, re.IGNORECASE).match(self._plain, start):
            self._at = found.end()
        return found

    def _fail(self, cause: str, at: int | None = None) -> NoReturn:
        at = self._at if at is None else at
        before, after = self._text[:at], self._text[at:]
        before = before if len(before) <= _SHOWN else f"…{before[-_SHOWN:]}"
        after = after if len(after) <= _SHOWN else f"{after[:_SHOWN]}…"
        place = f"at “{after.strip()}”" if after.strip() else "at its end"
        what = f"The saved roll {self._within}" if self._within else "The roll"
        error = Unreadable("bad-dice", f"{what} cannot be read {place}. {cause.rstrip('.')}.")
        error.details = [before + after, " " * (len(before) + after.startswith(" ")) + "^"]
        raise error

    def _sum(self) -> list[Term]:
        terms = self._product()
        while sign := self._take(r"[-+]"):
            terms += [*self._product(), cast(Operator, sign[0])]
        return terms

    def _product(self) -> list[Term]:
        terms = self._signed()
        while sign := self._take(r"[*/]"):
            terms += [*self._signed(), cast(Operator, sign[0])]
        return terms

    def _signed(self) -> list[Term]:
        signs = self._take(r"[-+ ]*")
        terms = self._dice_or_value()
        if not (signs and signs[0].count("-") % 2):
            return terms
        return [-terms[0]] if len(terms) == 1 and isinstance(terms[0], int) else [*terms, "neg"]

    def _dice_or_value(self) -> list[Term]:
        start = self._at
        terms: list[Term] = [1] if self._take(f"(?={_SIDES})") else self._value()
        if not (sides := self._take(_SIDES)):
            if self._take(r"(?=d\b)"):
                self._fail("Give the die's sides, as in d6, d% or dF")
            return terms
        size = {"%": 100, "f": 3}.get(sides[1].lower()) or int(sides[1])
        dice = Dice(self._fixed(terms, start), size, fudge=sides[1] in "fF")
        while self._modify(dice):
            pass
        return [dice]

    def _value(self) -> list[Term]:
        start = self._at
        if number := self._take(_NUMBER):
            if self._take(r"(?=[.,][0-9])"):
                self._fail("Numbers are whole, and have no commas. For a half, write /2", start)
            return [int(number[0])]
        if self._take(r"\("):
            self._go_deeper(start)
            terms = self._sum()
            if not self._take(r"\)"):
                self._fail("A closing bracket, or one of + - * /, should stand here")
            self._depth -= 1
            return terms
        if not (name := self._take(rf"@?({_NAME})")):
            self._fail("Dice, a number or a name should stand here, as in 2d6, 3 or Dex")
        return self._named(name[1].strip(), name.start())

    def _go_deeper(self, at: int) -> None:
        self._depth += 1
        if self._depth > limits.ROLL_DEPTH:
            self._fail(f"Brackets and saved rolls may lie {limits.ROLL_DEPTH} deep", at)

    def _known(self, typed: str) -> str | None:
        """Dice are never looked up, or a name on the sheet could stand in for them."""
        names = self._sheet if is_name(typed) else ()
        return next((name for name in names if spaced(name) == spaced(typed)), None)

    def _named(self, typed: str, at: int) -> list[Term]:
        if (name := self._known(typed)) is None:
            if re.search(r"d ?[0-9]", typed, re.IGNORECASE):
                self._fail("Put + before dice, or brackets round their number: (Str)d6", at)
            if spaced(typed) == "d":
                self._fail("Give the die's sides, as in d6, d% or dF", at)
            others = nearest(typed, self._sheet) or " `fairdeal character set` adds one."
            self._fail(f"That is no die, and no name on the character's sheet.{others}", at)
        if isinstance(value := self._sheet[name], int):
            return [Named(name, value)]
        saved = self._saved(name, at)
        if saved.compare:
            self._fail(f"{name} ends in a comparison, so it has to be rolled by itself", at)
        return saved.terms

    def _saved(self, name: str, at: int) -> Expression:
        self._go_deeper(at)
        self._depth -= 1
        expression = Parser(str(self._sheet[name]), self._sheet, self._depth + 1, name).expression()
        self.saved.append(name)
        # Rolls that each name the next several times would grow beyond any limit.
        if len(self.saved) * len(expression.terms) > limits.TERMS:
            self._fail(f"A roll may have {limits.TERMS} numbers, dice and signs", at)
        return expression

    def _fixed(self, terms: list[Term], at: int) -> int:
        """The value of a sum that has to be known before the roll."""
        if any(isinstance(term, Dice) for term in terms):
            self._fail("This has to be a number, and cannot be rolled", at)
        try:
            return bounds(terms)[0]
        except Refused as refusal:
            self._fail(refusal.message, at)

    def _modify(self, dice: Dice) -> bool:
        start = self._at
        for pattern, advice in _AMBIGUOUS.items():
            if self._take(pattern):
                self._fail(advice, start)
        field, value = "", cast(object, True)
        if way := self._take(r"k[hl]?|d[hl]"):
            number = self._take(_NUMBER)
            keep = cast(Keep, way[0].lower().ljust(2, "h"))
            field, value = "keep", (keep, int(number[0]) if number else 1)
        elif self._take("ro"):
            field, value = "reroll", self._test("ro1 or ro<=2")
        elif self._take("cs"):
            field, value = "successes", self._test("cs>=5")
        elif self._take("!"):
            field = "explode"
            if self._take("(?=[0-9])"):
                self._fail("A die explodes only on its highest side. Write just !", start)
        if field and getattr(dice, field):
            self._fail("These dice already have that. Give it once", start)
        if field:
            setattr(dice, field, value)
        return bool(field)

    def _test(self, example: str) -> Test:
        sign, minus, start = self._take(_COMPARE), self._take("-"), self._at
        if not self._take(r"(?=[0-9(])" if sign is None else r"(?=[\w(@])"):
            self._fail(f"Say which dice, as in {example}")
        value = self._fixed(self._value(), start)
        return _comparison(sign[0]) if sign else "=", -value if minus else value

    def _check_meaning(self, terms: list[Term], sign: Compare, target: list[Term], at: int) -> None:
        """Other tools read a comparison straight after dice as one of each die."""
        dice, typed = terms[-1], self._text[:at].strip()
        if not isinstance(dice, Dice) or typed.endswith(")") or self._known(typed):
            return
        if target[1:] or dice.successes or target[0] not in range(1, dice.sides + 1):
            return
        if is_ambiguous(dice):
            test = f"{sign}{target[0]}"
            total = f"To compare the total, write ({typed}){test}"
            count = f"To count the dice that are {test}, write {typed}cs{test}"
            self._fail(f"Tools disagree on this. {total}. {count}", at)


def is_ambiguous(dice: Dice) -> bool:
    """Whether people might mean a comparison after these dice to be of each die."""
    return not dice.fudge and (dice.explode or dice.kept(dice.count) > 2)


def _comparison(typed: str) -> Compare:
    sign = typed.replace(" ", "")
    return cast(Compare, _COMPARISONS.get(sign, sign))


def read_roll(text: str, sheet: Sheet) -> Expression:
    """Raises Unreadable for what is no roll, and Refused for one beyond the limits."""
    expression = Parser(text, sheet).expression()
    expression.check()
    return expression
