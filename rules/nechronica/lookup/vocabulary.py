"""What each of a player's words and phrases means."""

import re
from functools import cache

from engine.common.typed_text import normalise
from engine.explain.spelling import Lexicon
from rules.nechronica.lookup.question import Word
from rules.nechronica.lookup.terms import KINDS, kinds_of
from rules.nechronica.model import catalogue
from rules.nechronica.model.terms import AREAS

Phrase = tuple[str, ...]
NOTHING = Word(frozenset())


def split(typed: str) -> list[str]:
    """English is split into words, and Japanese into characters."""
    return re.findall(r"[a-z0-9&]+|\w", re.sub("['’]", "", normalise(typed).casefold()))


def stem(word: str) -> str:
    """The word without a plural or a tense."""
    word = re.sub(r"(?<=.[^s])s$", "", word)
    word = re.sub(r"(?<=..)(ied?|y)$", "i", word)
    word = re.sub(r"(?<=..)(ing|ed)$|(?<=...)e$", "", word)
    return re.sub(r"(?<=..)([b-df-hj-np-tv-z])\1$", r"\1", word)


class Vocabulary:
    def __init__(self) -> None:
        data = catalogue.data("asking")
        self.soft, self.conditions = set(data["soft"].split()), set(data["conditions"].split())
        self.table_talk = set(map(stem, data["table_talk"].split()))
        self._exact: dict[Phrase, Word] = {}
        self._stemmed: dict[Phrase, Word] = {}
        self._learn([*data["ordinary"].split(), *self.soft], NOTHING)
        self._learn(data["ordinary_phrases"].split("|"), NOTHING)
        for area in AREAS:
            self._learn([area], Word(frozenset(("map-area", area))))
        for enemy in catalogue.enemies().values():
            self._learn([enemy.name, enemy.japanese], Word(frozenset(("enemy", enemy.kind))))
        for name, maneuver in reversed(catalogue.maneuvers().items()):
            spellings = [name, maneuver.japanese, *maneuver.aliases, *data["nicknames"].get(name, "").split("|")]
            self._learn(spellings, Word(frozenset(("maneuver", name.replace(" ", "_"), *kinds_of(maneuver))), name))
        for key, phrases in data["concepts"].items():
            concepts = key.split()
            kind = concepts[0][1:] if concepts[0][0] == "@" and concepts[0][1:] in KINDS else ""
            self._learn(phrases.split("|"), Word(frozenset([*concepts, *["maneuver"] * bool(kind)]), kind))
        self.longest = max(map(len, self._exact))
        entries = (f"{each.title} {each.text}" for each in catalogue.rules().values())
        self._lexicon = Lexicon([*map(" ".join, self._exact), *entries])

    def _learn(self, phrases: list[str], word: Word) -> None:
        for words in filter(None, map(split, phrases)):
            firm = [each for each in words if each not in self.soft] or words
            self._exact[tuple(firm)] = self._stemmed[tuple(map(stem, firm))] = word

    def meaning(self, phrase: Phrase) -> Word | None:
        return self._exact.get(phrase) or self._stemmed.get(tuple(map(stem, phrase)))

    def mend(self, word: str) -> str:
        return word if self.meaning((word,)) else self._lexicon.mend(word)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
