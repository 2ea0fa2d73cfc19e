"""Ranking entries for a question, by FTS5's own BM25.

An entry's score is that of all its words together, plus that of its closest single way of asking. The first finds a
question that is put in a new way, and the second tells neighbouring rules apart.
"""

import math
import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.services.lookup import terms
from engine.common.rule_entries import Rule

_MOST_TERMS, _MOST_ASKINGS = 40, 150
_ENTRIES = "SELECT rowid, -bm25(entries, 1, 0.5, 0.2) FROM entries WHERE entries MATCH ?"
_ASKINGS = """SELECT rowid, -bm25(askings, 1, 0.5) FROM askings
    WHERE askings MATCH ? AND rowid BETWEEN ? AND ? ORDER BY 2 DESC LIMIT ?"""


class Entry(NamedTuple):
    game: str
    rule: Rule


class Hit(NamedTuple):
    entry: Entry
    score: float
    covers: float
    """The share of the question that the entry has words for, rare words counting most."""


class Ranking:
    """The games share one index, so that their scores can be compared."""

    def __init__(self, entries: Sequence[Entry], synonyms: Mapping[str, Mapping[str, str]]) -> None:
        self._entries, self._synonyms = entries, synonyms
        self._sql = sqlite3.connect(":memory:", check_same_thread=False)
        self._sql.execute("CREATE VIRTUAL TABLE entries USING fts5(names, asked, text, tokenize = porter)")
        self._sql.execute("CREATE VIRTUAL TABLE askings USING fts5(asked, title, tokenize = porter)")
        self._asks_for: list[int] = []
        """The entry behind each row of `askings`."""
        self._askings: dict[str, tuple[int, int]] = {}
        """Each game's first and last row there."""
        self._first_asking: dict[str, int] = {}
        """Each entry's first row there, by its id. Its names come first, and then its questions."""
        spelt: set[str] = set()
        for number, entry in enumerate(entries):
            spelt.update(self._add(number, entry).split())
        self._spelt = sorted(word for word in spelt if word.isascii())

    def _add(self, number: int, entry: Entry) -> str:
        """Returns all its terms."""
        game, rule = entry
        names = [self._joined(name, game) for name in (rule.title, *rule.aliases)]
        asked = [self._joined(question, game) for question in rule.questions]
        columns = " ".join(names), " ".join(asked), self._joined(rule.text, game)
        self._sql.execute("INSERT INTO entries(rowid, names, asked, text) VALUES (?, ?, ?, ?)", (number, *columns))
        first = len(self._asks_for)
        self._first_asking[rule.id] = first
        rows = [(first + place, each, names[0]) for place, each in enumerate([*names, *asked])]
        self._sql.executemany("INSERT INTO askings(rowid, asked, title) VALUES (?, ?, ?)", rows)
        self._asks_for += [number] * len(rows)
        self._askings[game] = self._askings.get(game, (first,))[0], len(self._asks_for) - 1
        return " ".join(columns)

    def knows_every_word(self, question: str, game: str) -> bool:
        return all(map(self._holding, terms.words(question, self._synonyms[game])[:_MOST_TERMS]))

    def rank(self, question: str, game: str, most: int) -> list[Hit]:
        """One game's entries, the best first."""
        asked = list(dict.fromkeys(self._joined(question, game).split()))[:_MOST_TERMS]
        holding = {term: self._holding(term) for term in map(self._respelt, asked)}
        if not any(holding.values()):
            return []
        anything = " OR ".join(f'"{term}"' for term in holding)
        closest: dict[int, float] = {}
        for row, score in self._sql.execute(_ASKINGS, (anything, *self._askings[game], _MOST_ASKINGS)):
            closest.setdefault(self._asks_for[row], score)
        scores = {
            number: score + closest.get(number, 0)
            for number, score in self._sql.execute(_ENTRIES, (anything,))
            if self._entries[number].game == game
        }
        rarity = {
            term: math.log(len(self._entries) / max(len(numbers), 1))
            for term, numbers in holding.items()
            if terms.carries_meaning(term)
        }
        whole = sum(rarity.values()) or 1
        # A respelt word is only a guess, so it counts half.
        credit = {term: weight if term in asked else weight / 2 for term, weight in rarity.items()}
        return [
            Hit(self._entries[number], scores[number], sum(credit[t] for t in credit if number in holding[t]) / whole)
            for number in sorted(scores, key=lambda number: -scores[number])[:most]
        ]

    def rests_on_a_fragment(self, question: str, entry: Entry) -> bool:
        """Whether all that ties the question to the entry is one stray word, or a part of its name."""
        game, rule = entry
        asked = {self._respelt(term) for term in self._joined(question, game).split()[:_MOST_TERMS]}
        names, first = [rule.title, *rule.aliases], self._first_asking[rule.id]
        ways = [set(self._joined(each, game).split()) for each in (*names, *rule.questions)]
        rows = {term: self._askings_with(term, first, first + len(ways) - 1) for term in asked}
        for row, way in enumerate(ways, first):
            if way and sum(row in found for found in rows.values()) >= len(way):
                return False
        number = self._asks_for[first]
        known = [term for term in asked if terms.carries_meaning(term) and number in self._holding(term)]
        rarest = min(sorted(known), key=lambda term: len(self._holding(term)), default=None)
        if rarest is None or len(known) == 1:
            return True
        # The rarest word decides the ranking, so it must be more than a part of a name.
        return bool(rows[rarest]) and max(rows[rarest]) < first + len(names)

    def _askings_with(self, term: str, first: int, last: int) -> set[int]:
        query = "SELECT rowid FROM askings WHERE askings MATCH ? AND rowid BETWEEN ? AND ?"
        return {row for (row,) in self._sql.execute(query, (f'asked: "{term}"', first, last))}

    def _joined(self, text: str, game: str) -> str:
        return " ".join([*terms.words(text, self._synonyms[game]), *terms.pairs(text)])

    def _holding(self, term: str) -> set[int]:
        """The entries that have this term, in any of its forms."""
        return {row for (row,) in self._sql.execute("SELECT rowid FROM entries WHERE entries MATCH ?", (f'"{term}"',))}

    def _respelt(self, term: str) -> str:
        """A word that no entry has may be a slip of the thumb."""
        if len(term) < 5 or self._holding(term):
            return term
        close = process.extractOne(term, self._spelt, scorer=fuzz.ratio, score_cutoff=85)
        return close[0] if close else term
