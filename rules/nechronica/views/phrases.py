"""The punctuation and the small noun phrases that all the views share."""

from collections import Counter
from collections.abc import Iterable

from engine.common.language import later, trc
from rules.nechronica.model.terms import CheckKind
from rules.nechronica.model.words import bracketed, listing, shown, tr, trn

_CHECKS: dict[CheckKind, str] = {
    "attack": later("attack check"),
    "dismemberment": later("dismemberment check"),
    "escape": later("escape check"),
    "action": later("action check"),
    "madness": later("madness check"),
    "conversation": later("conversation check"),
}


def noted(what: str, note: str | None) -> str:
    return tr("{what} ({note})", what=what, note=note) if note else shown(what)


def labelled(label: str, value: str) -> str:
    return tr("{label}: {value}", label=label, value=value)


def stopped(statement: str) -> str:
    return tr("{statement}.", statement=statement)


def unstopped(sentence: str) -> str:
    return sentence.rstrip(".。")


def semicolons(statements: Iterable[str]) -> str:
    return tr("{first}; {second}", first="", second="").join(statements)


def ap(points: int | str) -> str:
    return trc("Nechronica", "AP {ap}", ap=points)


def amount(count: int, noun: str) -> str:
    """Count what a combatant is made of, which is parts or members."""
    if noun == "member":
        return trn("{n} member", "{n} members", count)
    return trn("{n} part", "{n} parts", count)


def parts(names: Iterable[str]) -> str:
    return listing(map(bracketed, names))


def counted(names: Iterable[str]) -> str:
    """List parts, with each copy counted and not repeated."""
    return listing(bracketed(name) + (f" ×{copies}" if copies > 1 else "") for name, copies in Counter(names).items())


def check(kind: CheckKind) -> str:
    return tr(_CHECKS[kind])


def users(unit: str, maneuver: str) -> str:
    return tr("{unit}'s {maneuver}", unit=unit, maneuver=bracketed(maneuver))


def heading(unit: str, maneuver: str) -> str:
    return labelled(unit, bracketed(maneuver))


def victory(condition: str) -> str:
    return condition or tr("destroy every pawn")
