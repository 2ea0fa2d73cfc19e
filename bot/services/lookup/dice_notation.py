"""Telling the dice in a typed roll from its comment. Whatever looks like dice is never taken for a comment."""

import re
from dataclasses import dataclass

from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise

MAX_REPEATS = 10
_REPEAT = r"(?:x|×|repeat|rep) ?([0-9]{1,9})"  # not shown
_OPENING = re.compile(rf"(s?)(?:{_REPEAT} )?(s?) ?", re.IGNORECASE)
_CLOSING = re.compile(rf" {_REPEAT}(?= |$)", re.IGNORECASE)
_OPERAND = r"(?:[0-9]*d[0-9%]|[0-9])[0-9a-z%]*"
_EXPRESSION = re.compile(
    rf"[+-]?[0-9a-z%]+(?: ?[+-](?: ?[+-])? ?{_OPERAND}| k[hl]?[0-9]+| k[hl]\b)*"
    r"(?:\[[01]\])?(?: ?[<>=]{1,2} ?(?:-?[0-9]+|\?))?",
    re.IGNORECASE,
)
_SET_APART = re.compile(r"【[^】]*】|#.*")
_STARTS_LIKE_DICE = re.compile(
    r"""[-+*/×÷^<>=≠!%] | [.,]\d | \d+$ | [a-z]{1,2}\d+\b | \[\d+\]
    | (?:with\ )?(?:adv|dis|advantage|disadvantage)\b | (?:keep|drop|plus|minus|times|reroll)\ (?:\d|high|low)""",
    re.IGNORECASE | re.VERBOSE,
)
_HOLDS_DICE = re.compile(
    r"""(?<![a-z])(?:d[\d%] | \d\ ?d\ \d | (?:k[hl]?|d[hl]|x)\d | n[ca](?![a-z]))
    | [+*×÷<>=]\ ?\d | (?<![a-z\d])-\ ?\d""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Request:
    expression: str
    """In one spelling: lower case, with no spaces."""
    comment: str
    repeats: int
    secret: bool


def read(typed: str) -> Request:
    # A Japanese keyboard gives the long vowel mark for the minus key.
    words = re.sub(r"(?<![ぁ-ヿ])ー(?= ?[0-9])", "-", normalise(typed))
    opening = _OPENING.match(words)
    found = _EXPRESSION.match(words, opening.end()) if opening else None
    if not opening or not found:
        raise unreadable(typed)
    repeats, rest = opening[2], words[found.end() :]
    if not repeats and (closing := _CLOSING.match(rest)):
        repeats, rest = closing[1], rest[closing.end() :]
    times = int(repeats or 1)
    if not 1 <= times <= MAX_REPEATS:
        raise Refusal(tr("A roll can be repeated 1 to {max_repeats} times.", max_repeats=MAX_REPEATS))
    expression = _spell(found[0])
    return Request(expression, _comment(rest, expression), times, secret=bool(opening[1] or opening[3]))


def unreadable(typed: str) -> Refusal:
    return Refusal(
        tr("I cannot read “{typed}” as dice. Try 4d6, 2d10+1, 6d6<=3 or 2NC+1. Put a comment after #.", typed=typed)
    )


def _spell(expression: str) -> str:
    spelt = expression.casefold().replace(" ", "")
    for written, meant in {"+-": "-", "-+": "-", "--": "+", "++": "+", "=<": "<=", "=>": ">=", "==": "="}.items():
        spelt = spelt.replace(written, meant)
    return spelt


def _comment(rest: str, expression: str) -> str:
    comment = re.sub(r"^(?: -+ ?|-+ )(?=[^\d ])", "", rest).strip()
    loose = _SET_APART.sub(" ", comment).strip()
    if own := re.match(r"\d+d\d+", expression):
        # A label such as 命中1d10 only names the dice that are being rolled.
        loose = re.sub(rf"(?<=[一-鿿]){own[0]}$", "", loose, flags=re.IGNORECASE)
    if _STARTS_LIKE_DICE.match(loose) or _HOLDS_DICE.search(loose):
        raise Refusal(
            tr(
                "I rolled nothing: “{loose}” looks like part of the roll, and I cannot read it there. Join "
                "dice and numbers with + or -, as in 1d6+1d4-1. If it is a comment, put # before it.",
                loose=loose,
            )
        )
    return comment.removeprefix("#").strip()
