"""Judging which of the entries that share words with a question is the one that answers it."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, repeat
from sys import intern
from typing import NamedTuple

from bot.services.lookup import terms
from engine.common.rule_entries import Rule

_USUAL_WAYS = 12
_USUAL_TEXT = 8
"""The number of terms in an entry of the catalogue."""
_USUAL_QUESTION = 6


class Match(NamedTuple):
    """What the full-text search found for one entry."""

    score: float
    whole: float
    """The part of the score that is from all its words together, and not from its closest ways of asking."""
    words: float
    """The share of the question's words that it has."""
    covers: float
    """The same, with rare words counting most."""


class Question(NamedTuple):
    stems: set[str]
    shapes: tuple[set[str], set[str]]
    """That of the whole, and that of the clause that asks."""
    named: list[Rule]
    """The entries whose titles it has."""
    subject: Rule | None
    """The first of them in the clause that asks."""


class Clues:
    """One game's entries, as evidence for or against each being the answer."""

    def __init__(self, rules: Sequence[Rule], synonyms: Mapping[str, str]) -> None:
        self._synonyms = synonyms
        self._titles = {rule.id: terms.stems(rule.title, synonyms) for rule in rules}
        self._texts = {rule.id: tuple(terms.stems(rule.text, synonyms) | self._titles[rule.id]) for rule in rules}
        self._named = {
            terms.phrase(name, synonyms): rule
            for rule in reversed(rules)
            for name in ([rule.title] if rule.questions else [rule.title, *rule.aliases])
        }
        # The longest comes first, so that “Hinder Move” is one name.
        self._names = re.compile(rf"\b(?:{'|'.join(sorted(self._named, key=len, reverse=True))})\b")
        ways = {rule.id: [rule.title, *rule.aliases, *rule.questions] for rule in rules}
        self._wordings = _Likeness(ways, lambda way: terms.stems(way, synonyms))
        self._shapes = _Likeness({rule.id: rule.questions for rule in rules}, self._shape)

    def read(self, text: str, stems: set[str]) -> Question:
        clause = terms.asking_clause(text)
        subject = next(iter(self.named(clause)), None)
        return Question(stems, (self._shape(text), self._shape(clause)), self.named(text), subject)

    def named(self, text: str) -> list[Rule]:
        names = self._names.findall(terms.phrase(text, self._synonyms))
        return [self._named[name] for name in dict.fromkeys(names)]

    def _shape(self, text: str) -> set[str]:
        """Its words and pairs of words with the names blanked out, as in “can I _ after I _”."""
        words = self._names.sub("_", terms.phrase(text, self._synonyms)).split()
        return {*words, *map(" ".join, pairwise(words))}

    def odds(self, rule: Rule, match: Match, question: Question) -> float:
        """How likely the entry is to be the answer, as a logarithm. Only its lead over another entry has meaning.

        The weights were fitted to the tuning questions by logistic regression.
        """
        return (
            2.9 * math.log1p(match.score)
            + 3.0 * math.log1p(match.whole)
            + 1.1 * match.words
            + 1.3 * match.covers
            + 1.9 * self._wordings.closest(rule, question.stems)
            + 1.7 * sum(self._shapes.closest(rule, shape) for shape in question.shapes)
            + 1.1 * (rule is question.subject)
            + self._by_names(rule, question.named)
            + (self._as_a_rule(rule, question) if rule.questions else self._as_listed(rule, question))
        )

    def _by_names(self, rule: Rule, named: list[Rule]) -> float:
        if not named:
            return 0
        spoken_of = sum(self._titles[each.id].issubset(self._texts[rule.id]) for each in named) / len(named)
        referring = sum(rule.id in each.see for each in named if not each.questions)
        return (
            1.0 * spoken_of  # An entry that has all the names says how they interact.
            + 1.3 * referring  # A maneuver refers to the rules that govern it.
        )

    def _as_a_rule(self, rule: Rule, question: Question) -> float:
        title = self._titles[rule.id]
        return (
            0.7 * math.log(len(rule.questions) / _USUAL_WAYS)  # A rule with many ways of asking is often asked for.
            - 1.3 * len(title - question.stems) / max(len(title), 1)
        )

    def _as_listed(self, rule: Rule, question: Question) -> float:
        """The odds for an entry of the catalogue, which has no ways of asking and so is found by its name."""
        if "\n" in rule.text:  # A list of an enemy's parts seldom answers a question.
            return -1.2 if rule in question.named else -2.3
        if rule not in question.named:
            return 0
        return (
            (2.9 if rule is question.subject else 1.4)
            + 2.5 * math.log(len(self._texts[rule.id]) / _USUAL_TEXT)  # A bare stat line answers little.
            - 1.5 * math.log(len(question.stems) / _USUAL_QUESTION)  # In a long question a name is mostly an example.
            - 2.8 * min(len(self._titles[rule.id]) - 1, 2)  # The search has counted the name once for each word.
        )


class _Likeness:
    """How like a question each way of asking is, from 0 to 1, by their cosine.

    Unlike BM25, this holds a word that the question lacks against a way of asking.
    """

    def __init__(self, texts: Mapping[str, Sequence[str]], terms_of: Callable[[str], set[str]]) -> None:
        # As sets, each with strings of its own, they would take several times the memory.
        ways = {key: [tuple(map(intern, terms_of(text))) for text in each] for key, each in texts.items()}
        uses = Counter(term for each in ways.values() for way in each for term in way)
        total = sum(map(len, ways.values()))
        self._weights = {term: math.log(total / count) ** 2 for term, count in uses.items()}
        self._ways = {key: [(way, math.sqrt(self._weight(way))) for way in each] for key, each in ways.items()}

    def closest(self, rule: Rule, asked: set[str]) -> float:
        """That of the entry's closest way of asking, plus half those of the next two."""
        ways = self._ways[rule.id]
        alike = [self._weight(shared) / length for way, length in ways if (shared := asked.intersection(way))]
        if not any(alike):
            return 0
        first, *others = sorted(alike, reverse=True)
        return (first + sum(others[:2]) / 2) / math.sqrt(self._weight(asked))

    def _weight(self, some: Iterable[str]) -> float:
        return sum(map(self._weights.get, some, repeat(0.0)))
