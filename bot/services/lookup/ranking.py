"""Ranking entries for a question, by FTS5's own BM25.

An entry's score is that of all its words together, plus those of its closest ways of asking. The first finds a
question that is put in a new way, and the second tells neighbouring rules apart.
"""

import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.services.lookup import subjects, terms
from bot.services.lookup.clues import Clues, Match
from bot.services.lookup.games import Vocabularies
from engine.common.rule_entries import Rule

_MOST_TERMS = 40
_CANDIDATES = 25
_ENTRIES = "SELECT rowid, -bm25(entries, 1, 1, 0.5) FROM entries WHERE entries MATCH ?"  # not shown
_ASKINGS = (  # not shown
    "SELECT rowid, -bm25(askings, 1, 0.25) FROM askings WHERE askings MATCH ? AND rowid BETWEEN ? AND ?"
)

# These weights were set on the tuning questions.
_EVERYDAY = 0.7
_PHRASE = 0.3
"""Two words side by side, as they are in the question."""
_NEXT_ASKING = 0.3
"""Each further way of asking, against the one before."""


class Entry(NamedTuple):
    game: str
    rule: Rule


class Hit(NamedTuple):
    entry: Entry
    score: float
    covers: float
    """The share of the question that the entry has words for, rare words counting most."""
    odds: float
    """The logarithm of how likely it is to be the answer, against the other hits."""


class Ranking:  # not shown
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
        games = {game: [each.rule for each in entries if each.game == game] for game in synonyms}
        self._clues = {game: Clues(rules, synonyms[game]) for game, rules in games.items()}
        self._vocabularies = Vocabularies(games, synonyms)
        self._holding = lru_cache(maxsize=4096)(self._entries_with)
        spelt: set[str] = set()
        for number, entry in enumerate(entries):
            spelt.update(self._add(number, entry).split())
        self._spelt = sorted(word for word in spelt if word.isascii())
        self.other_subjects = subjects.OtherSubjects(
            word for _, rule in entries for word in terms.words(f"{rule.title} {rule.text}", {})
        )
        self._game_terms = {
            (game, terms.stem(words[0]))
            for game, rule in entries
            for name in (rule.title, *rule.aliases)
            if rule.questions and len(words := terms.words(name, synonyms[game])) == 1
        }
        """Each word that names a rule by itself, such as Rapid or Ditch."""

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

    def rank(self, question: str, game: str) -> list[Hit]:
        """One game's likeliest entries, in no order."""
        typed = self._joined(question, game).split()[:_MOST_TERMS]
        asked = [self._respelt(term) for term in typed if not self.other_subjects.has(term)]
        holding = {term: self._holding(term) for term in asked}
        if not any(holding.values()):
            return []
        phrases = [f"{one} {two}" for one, two in pairwise(asked) if one.isascii()]
        wholes, askings = self._scores(
            game,
            (_EVERYDAY, [term for term in holding if subjects.is_everyday(term)]),
            (1, [term for term in holding if not subjects.is_everyday(term)]),
            (_PHRASE, phrases),
        )
        rarity = self.rarity(question, game)
        clues = self._clues[game]
        read = clues.read(question, set(map(terms.stem, asked)))
        of_game = self._vocabularies.odds(question, game, read.named)
        hits = []
        for number in sorted(wholes, key=lambda number: -wholes[number] - askings[number])[:_CANDIDATES]:
            has = [term for term in holding if number in holding[term]]
            covers = sum(rarity.get(term, 0) for term in has) / (sum(rarity.values()) or 1)
            match = Match(wholes[number] + askings[number], wholes[number], len(has) / len(holding), covers)
            entry = self._entries[number]
            hits.append(Hit(entry, match.score, covers, of_game + clues.odds(entry.rule, match, read)))
        return hits

    def rarity(self, question: str, game: str) -> dict[str, float]:
        """The terms that say what the question is about, each weighed by how few entries have it."""
        asked = map(self._respelt, self._joined(question, game).split()[:_MOST_TERMS])
        return {
            term: math.log(len(self._entries) / (1 if self.other_subjects.has(term) else len(self._holding(term)) or 1))
            for term in asked
            if terms.carries_meaning(term) and not subjects.is_everyday(term)
        }

    def game_terms(self, question: str, game: str) -> int:
        """How many of the game's own terms the question uses."""
        return len({(game, terms.stem(term)) for term in self.rarity(question, game)} & self._game_terms)

    def named(self, question: str, game: str) -> list[Rule]:
        """The game's entries that the question names."""
        return self._clues[game].named(question)

    def unknown_words(self, question: str, game: str) -> int:
        return sum(not self._holding(term) for term in self.rarity(question, game))

    def bearing(self, question: str, entry: Entry, sentences: Sequence[str]) -> list[float]:
        """How much of the question each sentence has. The title's words say little, since all are about those."""
        game, rule = entry
        title = set(map(terms.stem, self._joined(rule.title, game).split()))
        asked = {terms.stem(term): weight for term, weight in self.rarity(question, game).items()}
        weights = []
        for sentence in sentences:
            stems = set(map(terms.stem, self._joined(sentence, game).split()))
            weights.append(sum(asked[stem] for stem in asked.keys() & stems - title))
        # The first sentence gives the gist, so another must be clearly nearer.
        return [weights[0] * 1.5 + 1, *weights[1:]]

    def _scores(self, game: str, *groups: tuple[float, list[str]]) -> tuple[dict[int, float], dict[int, float]]:
        """BM25 is a sum over terms, so each group of them can be searched apart and given its own weight."""
        scores: dict[int, float] = defaultdict(float)
        askings: dict[int, float] = defaultdict(float)
        for weight, group in groups:
            if anything := " OR ".join(f'"{term}"' for term in group):
                for number, score in self._sql.execute(_ENTRIES, (anything,)):
                    if self._entries[number].game == game:
                        scores[number] += weight * score
                for row, score in self._sql.execute(_ASKINGS, (anything, *self._askings[game])):
                    askings[row] += weight * score
        closest: dict[int, float] = defaultdict(float)
        seen: Counter[int] = Counter()
        for row in sorted(askings, key=lambda row: -askings[row]):
            number = self._asks_for[row]
            closest[number] += askings[row] * _NEXT_ASKING ** seen[number]
            seen[number] += 1
        return scores, closest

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
        return " ".join(terms.searched(text, self._synonyms[game]))

    def _entries_with(self, term: str) -> set[int]:
        """The entries that have this term, in any of its forms."""
        return {row for (row,) in self._sql.execute("SELECT rowid FROM entries WHERE entries MATCH ?", (f'"{term}"',))}

    def _respelt(self, term: str) -> str:
        """A word that no entry has may be a slip of the thumb."""
        if len(term) < 5 or self._holding(term) or subjects.is_everyday(term) or self.other_subjects.has(term):
            return term
        close = process.extractOne(term, self._spelt, scorer=fuzz.ratio, score_cutoff=85)
        return close[0] if close and close[0][0] == term[0] else term
