"""Noticing that a question names two commands or maneuvers, which /timing can play against each other."""

import re
from functools import cache
from typing import NamedTuple

from bot.services.lookup.translations import asked_in
from engine.common.language import speaking
from engine.common.typed_text import normalise
from rules import RULESETS

_ANSWER_COMES_FIRST = re.compile(r"\b(after|against|before|to|when|if|on|vs|versus|from|during|stop|cancel|block)s?\b")


class Exchange(NamedTuple):
    game: str
    command: str
    response: str


def exchanges(question: str, home: str | None) -> list[Exchange]:
    """The two in both orders, the likelier first. None unless one game has both names."""
    for game in [home] if home else RULESETS:
        synonyms = RULESETS[game].lookups.synonyms()
        typed = normalise(question).casefold()
        for text in (typed, re.sub("[a-z]+", lambda word: synonyms.get(word[0], word[0]), typed)):  # noqa: B023
            pattern, spellings = _names(game, asked_in(question))
            found = list({spellings[each[1] or each[2]]: each for each in pattern.finditer(text)}.items())
            if len(found) >= 2:
                (first, at), (second, later) = found[:2]
                orders = [Exchange(game, first, second), Exchange(game, second, first)]
                return orders[::-1] if _ANSWER_COMES_FIRST.search(text[at.end() : later.start()]) else orders
    return []


@cache
def _names(game: str, language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for every name, English ones with their endings, and the name behind each spelling."""
    lookups, spellings = RULESETS[game].lookups, {}
    for name in lookups.timing_names():
        with speaking(language):
            others = lookups.other_names(name)
        for spelling in (name, *others):
            spellings[normalise(spelling).casefold()] = name
        if name.endswith("e"):
            spellings[f"{name[:-1].casefold()}ing"] = name
    longest_first = sorted(spellings, key=len, reverse=True)
    english = "|".join(re.escape(each) for each in longest_first if each.isascii())
    japanese = "|".join(re.escape(each) for each in longest_first if not each.isascii() and len(each) > 1) or "$^"
    return re.compile(rf"\b({english})(?:e?s|e?d|n?ing)?\b|({japanese})"), spellings
