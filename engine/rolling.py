"""Ordinary dice expressions, such as 4d6, 2d10+1 and 6d6<=3."""

import operator
import re
import unicodedata

from engine.dice import Roller
from engine.refusal import Refusal
from engine.text import bold, plural

MAX_DICE, MAX_SIDES, MAX_TERMS = 100, 1000, 10
_TERM = r"(?:\d*d\d+|\d+)"
_EXPRESSION = re.compile(rf"([+-]?{_TERM}(?:[+-]{_TERM})*)(?:(<=|>=|<|>|=)(\d+|\?))?")
_COMPARE = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}


def split(typed: str) -> tuple[str, str]:
    """The expression, in one spelling, and any comment after it."""
    words = unicodedata.normalize("NFKC", typed).replace("−", "-").replace("≤", "<=").replace("≥", ">=").strip()
    expression, _, comment = re.sub(r"\s*([-+*/<>=]+)\s*(?=[\d?dD])", r"\1", words).partition(" ")
    return expression.casefold(), comment.strip()


def roll(expression: str, roller: Roller) -> str:
    found = _EXPRESSION.fullmatch(expression)
    if not found:
        raise Refusal(f"I cannot read “{expression}” as dice. Try 4d6, 2d10+1, 6d6<=3 or 2NC+1.")
    terms = [(sign, *term.partition("d")) for sign, term in re.findall(rf"([+-]?)({_TERM})", found[1])]
    dice = [(int(count or 1), int(sides)) for _, count, d, sides in terms if d]
    if (
        len(terms) > MAX_TERMS
        or not dice
        or not all(n and 2 <= sides <= MAX_SIDES for n, sides in dice)
        or sum(n for n, _ in dice) > MAX_DICE
    ):
        raise Refusal(f"A roll takes 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides, in at most {MAX_TERMS} terms.")
    shown, total, faces = "", 0, []
    for sign, count, d, sides in terms:
        faces = [_die(int(sides), roller) for _ in range(int(count or 1))] if d else [int(count)]
        total += -sum(faces) if sign == "-" else sum(faces)
        shown += sign + (f"[{' '.join(map(str, faces))}]" if d else count)
    if found[3] in (None, "?"):
        return f"{shown} = {bold(str(total))}"
    passes, goal = _COMPARE[found[2]], int(found[3])
    if len(terms) == 1 and len(faces) > 1:
        return f"{shown}: {bold(plural(sum(passes(face, goal) for face in faces), 'success', 'successes'))}"
    return f"{shown} = {total}: {bold('success' if passes(total, goal) else 'failure')}"


def _die(sides: int, roller: Roller) -> int:
    """A D3 is half a D6, as it is on a table."""
    return (roller(6) + 1) // 2 if sides == 3 else roller(sides)
