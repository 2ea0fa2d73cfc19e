"""VoidSiege's own names: shown in the spoken language, and read in any."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce

from engine.common import language, names
from engine.common.glossary import Glossary
from engine.common.language import ENGLISH, commas, keyword, keywords, later, name_in, speaking, spoken
from rules.voidsiege.model.commands import standard

_COMMANDS = "|".join(standard())
_COMPOUNDS = {  # not shown
    r"Charge \((?P<command>.+)\)": later("Charge ({command})"),
    r"toward (?P<name>.+)": later("toward {name}"),
    r"away from (?P<name>.+)": later("away from {name}"),
    r"Objective (?P<number>\d+)": later("Objective {number}"),
    r"(?P<side>Red|Blue) (?P<site>Base|Gate|HQ|Tower)": later("{side} {site}"),
    rf"Drop (?P<restriction>{_COMMANDS})": later("Drop {restriction}"),
    r"Schism (?P<stat>RoF|Att|Force|Range)": later("Schism {stat}"),
    rf"(?P<command>{_COMMANDS}) by (?P<unit>.+)": later("{command} by {unit}"),
}
"""The names that the rules make out of other names."""
_ANSWERS = keywords("yes", "no", "none", "done", "draw", "stay")
_QUALIFIED = re.compile(r"(.+) (×?\d+|yes|no)")


def shown(name: str) -> str:
    return name if spoken() == ENGLISH else _in_language(name, spoken())


@lru_cache(maxsize=4096)
def _in_language(name: str, code: str) -> str:
    with speaking(code):
        if name in _ANSWERS:
            return keyword(name)
        if (whole := name_in("voidsiege", name)) != name:
            return whole
        for pattern, message in _COMPOUNDS.items():
            if found := re.fullmatch(pattern, name):
                return language.tr(message, **{key: shown(part) for key, part in found.groupdict().items()})
        qualified = _QUALIFIED.fullmatch(name)
        return " ".join(map(shown, qualified.groups())) if qualified else name


def find(typed: str, known: Iterable[str]) -> str | None:
    """Find a name in any language, so that a log replays alike in all. Plain English loads no catalogue."""
    return names.find(typed, known, shown=None if typed.isascii() else lambda name: keyword(shown(name)))


def series(words: Iterable[str]) -> str:
    """List names or short phrases, with no "and" before the last."""
    return commas(map(shown, words))


def clauses(words: Sequence[str]) -> str:
    """List phrases that may hold commas of their own."""
    return reduce(lambda first, second: tr("{first}; {second}", first=first, second=second), words)


def stop(words: str) -> str:
    """End a label or a series with the language's full stop."""
    return tr("{words}.", words=words)


_glossary = Glossary(shown)
tr, trn, listing = _glossary.tr, _glossary.trn, _glossary.listing
match, hint = _glossary.match, _glossary.hint
