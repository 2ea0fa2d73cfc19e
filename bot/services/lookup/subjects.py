"""Telling what a question is about from its words alone."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from bot.services.lookup import terms

_WORDS = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))
_EVERYDAY = frozenset(map(terms.stem, _WORDS["everyday"].split()))
_ELSEWHERE = frozenset(terms.stem(word) for subject in _WORDS["elsewhere"].values() for word in subject.split())
_GAMES = frozenset(_WORDS["elsewhere"]["games"].split())
_OPENINGS = re.compile(rf"\b({'|'.join(_WORDS['openings'])})\b")


def in_another_game(question: str) -> bool:
    """Whether it asks how another game does something, and does not just compare ours with it."""
    typed = question.casefold()
    return not re.search(r"\b(like|as|unlike|than)\b", typed) and any(
        name in _GAMES for name in re.findall(r"\bin (?=(\w+))", typed)
    )


def is_everyday(word: str) -> bool:
    return terms.stem(word) in _EVERYDAY


class OtherSubjects:
    """Shopping, painting, lore, other games and the like, less any word that the entries use."""

    def __init__(self, used: Iterable[str]) -> None:
        self._stems = _ELSEWHERE - set(map(terms.stem, used))
        self._japanese = [word for word in self._stems if not word.isascii()]

    def has(self, word: str) -> bool:
        return terms.stem(word) in self._stems

    def count(self, question: str) -> int:
        english = {word for word in terms.words(question, {}) if self.has(word)}
        japanese = [word for word in self._japanese if word in question]
        return len(english) + len(japanese) + len(_OPENINGS.findall(question.casefold()))
