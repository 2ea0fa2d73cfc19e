"""Telling which game a question is about from its words alone."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.services.lookup import subjects, terms
from engine.common.rule_entries import Rule

_UNSEEN = 0.3
"""How many uses a word is credited with in a game that never uses it."""


class Vocabularies:
    """How often each game's entries, and the ways of asking for them, use each word."""

    def __init__(self, games: Mapping[str, Sequence[Rule]], synonyms: Mapping[str, Mapping[str, str]]) -> None:
        self._uses = {game: Counter(map(terms.stem, synonyms[game])) for game in games}
        for game, rules in games.items():
            for rule in rules:
                for text in (rule.title, rule.text, *rule.aliases, *rule.questions):
                    self._uses[game].update(terms.stems(text, {}))
        self._sizes = {game: uses.total() for game, uses in self._uses.items()}

    def odds(self, question: str, game: str, named: Sequence[Rule]) -> float:
        """What each of this game's entries gains, on the scale of `Clues.odds`. `named` are those in the question."""
        own = sum(self._is_own(rule.title, game) for rule in named)
        listed = sum(not rule.questions for rule in named)
        return 2.1 * self._leaning(question, game) + 2.5 * min(own, 2) + 1.1 * min(listed, 2)

    def _is_own(self, name: str, game: str) -> bool:
        """Whether the name has a word that no other game uses."""
        others = [uses for each, uses in self._uses.items() if each != game]
        return any(not any(uses[stem] for uses in others) for stem in terms.stems(name, {}))

    def _leaning(self, question: str, game: str) -> float:
        """From -1 to 1: how much more the question sounds like this game than like the average one, by naive Bayes."""
        stems = {terms.stem(term) for term in terms.searched(question, {}) if not subjects.is_everyday(term)}
        known = [stem for stem in stems if any(uses[stem] for uses in self._uses.values())]
        fits = {
            each: sum(math.log((uses[stem] + _UNSEEN) / self._sizes[each]) for stem in known)
            for each, uses in self._uses.items()
        }
        return math.tanh((fits[game] - sum(fits.values()) / len(fits)) / 4)
