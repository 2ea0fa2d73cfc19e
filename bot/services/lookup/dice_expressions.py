"""Ordinary dice expressions, such as 4d6kh3, 2d10+1, d66 and 6d6<=3."""

import operator
import re
from dataclasses import dataclass

from bot.services.lookup.dice_notation import unreadable
from engine.common.language import tr, trn
from engine.common.markup import bold
from engine.common.refusal import Refusal
from engine.parts.lookups import Rolled
from engine.timing.dice import Roller

MAX_DICE, MAX_SIDES, MAX_TERMS = 100, 1000, 10
_TERM = r"(?:\d{0,9}d\d{1,9}(?:k[hl]?\d{0,9})?|\d{1,9})"
_EXPRESSION = re.compile(rf"([+-]?{_TERM}(?:[+-]{_TERM})*)(?:(<=|>=|<|>|=)(-?\d{{1,9}}|\?))?")
_PARTS = re.compile(r"([+-]?)(?:(\d*)d(\d+)(k[hl]?)?(\d*)|(\d+))")
_COMPARE = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}


@dataclass(frozen=True)
class _Number:
    sign: str
    value: int

    def roll(self, roller: Roller) -> tuple[str, list[int]]:
        return str(self.value), [self.value]


@dataclass(frozen=True)
class _Pool:
    sign: str
    count: int
    sides: int
    keep: int
    lowest: bool

    def roll(self, roller: Roller) -> tuple[str, list[int]]:
        """The dice as they are shown, and the faces that count."""
        faces = [_die(self.sides, roller) for _ in range(self.count)]
        if self.keep == self.count:
            return _bracket(faces), faces
        kept = sorted(faces, reverse=not self.lowest)[: self.keep]
        return tr("({dice} keep {kept})", dice=_bracket(faces), kept=_bracket(kept)), kept


def roll(expression: str, roller: Roller, repeats: int = 1) -> Rolled:
    """Roll once. The limit on dice is shared among all the `repeats` that the caller means to make."""
    found = _EXPRESSION.fullmatch(expression.replace("d%", "d100"))
    if not found:
        raise unreadable(expression)
    terms = [_term(*parts) for parts in _PARTS.findall(found[1])]
    _check(terms, repeats)
    shown, total = "", 0
    faces: list[int] = []
    for term in terms:
        words, faces = term.roll(roller)
        total += -sum(faces) if term.sign == "-" else sum(faces)
        shown += term.sign + words
    if found[3] in (None, "?"):
        return Rolled(f"{shown} = {bold(str(total))}", total)
    passes, goal = _COMPARE[found[2]], int(found[3])
    if len(terms) == 1 and len(faces) > 1:
        successes = sum(passes(face, goal) for face in faces)
        return Rolled(trn("{shown}: **{n} success**", "{shown}: **{n} successes**", successes, shown=shown), successes)
    grade = tr("success") if passes(total, goal) else tr("failure")
    return Rolled(tr("{dice} = {total}: {grade}", dice=shown, total=total, grade=bold(grade)), total)


def _term(sign: str, count: str, sides: str, keeping: str, keep: str, number: str) -> _Pool | _Number:
    if number:
        return _Number(sign, int(number))
    dice = int(count or 1)
    kept = int(keep or 1) if keeping else dice
    return _Pool(sign, dice, int(sides), kept, lowest=keeping == "kl")


def _check(terms: list[_Pool | _Number], repeats: int) -> None:
    pools = [term for term in terms if isinstance(term, _Pool)]
    dice = sum(pool.count for pool in pools) * repeats
    possible = all(pool.count and 2 <= pool.sides <= MAX_SIDES for pool in pools)
    if len(terms) > MAX_TERMS or not possible or not 1 <= dice <= MAX_DICE:
        raise Refusal(
            tr(
                "A roll takes 1 to {max_dice} dice of 2 to {max_sides} sides, in at most {max_terms} terms.",
                max_dice=MAX_DICE,
                max_sides=MAX_SIDES,
                max_terms=MAX_TERMS,
            )
        )
    for pool in pools:
        if not 1 <= pool.keep <= pool.count:
            raise Refusal(
                trn(
                    "You cannot keep {keep} of {n} die.",
                    "You cannot keep {keep} of {n} dice.",
                    pool.count,
                    keep=pool.keep,
                )
            )


def _bracket(faces: list[int]) -> str:
    return f"[{' '.join(map(str, faces))}]"


def _die(sides: int, roller: Roller) -> int:
    """As on a table, a D3 is half a D6, and a D66 is one D6 for the tens and another for the units."""
    if sides == 3:
        return (roller(6) + 1) // 2
    if sides == 66:
        return 10 * roller(6) + roller(6)
    return roller(sides)
