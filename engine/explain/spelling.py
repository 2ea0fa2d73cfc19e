"""Tells a slip of the thumb, or a name, from a word that could change a question."""

import re
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_FIRM = re.compile(
    r"(ca|wo|do|does|did|is|are|was|were|has|have|had|could|would|should|must|ai)nt|cannot|no|not|never|nobody|"
    r"noone|none|neither|nor|only|unless|except|without|until|either|every\w*|all|un\w+|non\w+|"
    r"(friend|mate|teammate|partner|other|corpse|prisoner|reserve|npc|mob|mook|minion)s?|allies|buddies|casualties"
)
"""Negations, conditions, and words for somebody else."""


class Lexicon:
    """The words of a game's rules and of its ways of asking. These are meant as they are typed."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._words = set(re.findall("[a-z]+", " ".join(texts).casefold().replace("'", "")))

    def is_strange(self, word: str) -> bool:
        """Whether it means nothing in the game, and so is a slip or a name."""
        return bool(re.fullmatch("[a-z]{3,}", word)) and word not in self._words and not _FIRM.fullmatch(word)

    def mend(self, word: str) -> str:
        """Return the one word that this is a slip for, or else the word itself."""
        if not self.is_strange(word):
            return word
        near = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=1, limit=None)
        meant = [each for each, *_ in near if _is_slip(word, each)]
        meant = [each for each in meant if sorted(each) == sorted(word)] or meant
        return meant[0] if len(meant) == 1 else word


def capitalised(question: str) -> list[str]:
    """Find the words that have a capital in mid-sentence. Where every word has one, it means nothing."""
    return [] if question.istitle() else re.findall(r"(?<=[\w,] )[A-Z][a-z]+", question)


def _is_slip(typed: str, meant: str) -> bool:
    """A wrong or extra letter in a short word too often makes another word: "shout" is not "shoot"."""
    if sorted(typed) == sorted(meant):
        return len(typed) > 3 or typed[0] == meant[0]  # Nor is "cat" "act".
    if typed[0] != meant[0]:
        return False
    return len(meant) >= (5 if len(typed) < len(meant) or {*typed} == {*meant} else 7)
