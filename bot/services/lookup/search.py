"""Finding a rule by name or by question: exact names, then near names, then SQLite's full-text search."""

import math
import re
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from engine.common.names import fold
from engine.common.rule_entries import Rule
from engine.common.typed_text import normalise

_FILLER = re.compile(
    r"\b(a|an|the|is|are|am|was|be|been|do|does|did|i|me|my|we|our|you|your|it|its|to|of|in|on|at|for|with|by|and|or|"
    r"if|that|this|there|what|whats|how|can|could|may|will|would|should|get|gets|have|has|work|works|mean|means|"
    r"happen|happens|rule|rules|about|explain|tell|please|stats|someone|something|exactly|actually|really|just|so|"
    r"then|s|t|they|them|their|she|her|he|his|as|from|into|between|difference|any|need|allowed|possible)\b"
)

_FRAME = re.compile(
    r"(?i)^(what(’s|'s|s| is| are| does)?|how (does|do)|explain|define)( an?| the)? | (do|work|mean|stats|rules?)$"
)
_NEAR_NAME, _AT_HOME = 84, 1.2
_CONFIDENT, _WARY = 0.5, 0.62
"""How much of a question an answer must account for; more if it has a word that neither game uses."""


@dataclass(frozen=True)
class Entry:
    game: str
    rule: Rule


@dataclass(frozen=True)
class Found:
    answers: list[Entry] = field(default_factory=list)
    """Empty if nothing fits well."""
    nearest: list[Entry] = field(default_factory=list)


class Index:
    def __init__(self, games: Mapping[str, Iterable[Rule]], synonyms: Mapping[str, str]) -> None:
        self._synonyms = synonyms
        self.entries = [Entry(game, rule) for game, rules in games.items() for rule in rules]
        self.by_id = {entry.rule.id: entry for entry in self.entries}
        self._names: dict[str, list[Entry]] = {}
        titles = [(name, entry) for entry in self.entries for name in (entry.rule.id, entry.rule.title)]
        aliases = [(alias, each) for each in self.entries for alias in each.rule.aliases]
        for name, entry in [*titles, *aliases]:
            self._names.setdefault(fold(name), []).append(entry)
        self._spellings = list(self._names)
        self._japanese = sorted((name for name in self._names if not name.isascii()), key=len, reverse=True)
        self._games = {fold(game): game for game in games}

        # A row for each question as well as each entry, so that one close question outweighs many loose words.
        self._rows: list[tuple[Entry, float, int]] = []
        self._sql = sqlite3.connect(":memory:", check_same_thread=False)
        self._sql.execute("CREATE VIRTUAL TABLE rows USING fts5(names, text, tokenize = porter)")
        self._vocabulary: set[str] = set()
        for entry in self.entries:
            rule = entry.rule
            names, text = self._words(" ".join([rule.title, *rule.aliases[:12]])), self._words(rule.text)
            self._add(entry, names, text, 0.8 if rule.stats else 1)
            for question in rule.questions:
                self._add(entry, self._words(question), self._words(rule.title), 1, asked=True)
        self._known = sorted(self._vocabulary)

    def _words(self, text: str) -> list[str]:
        plain = normalise(text).casefold().replace("'", "")
        plain = re.sub(r"[a-z-]+", lambda word: self._synonyms.get(word[0], word[0]), plain)
        return re.findall(r"[a-z0-9]+", _FILLER.sub(" ", plain))

    def _add(self, entry: Entry, names: list[str], text: list[str], weight: float, asked: bool = False) -> None:
        self._sql.execute(
            "INSERT INTO rows(rowid, names, text) VALUES (?, ?, ?)", (len(self._rows), " ".join(names), " ".join(text))
        )
        self._rows.append((entry, weight, len(set(names)) if asked else 0))
        self._vocabulary.update(names, text)

    def find(self, query: str, game: str | None = None, only: bool = False) -> Found:
        """`game` is preferred or, with `only`, is the one searched."""
        for word in re.findall(r"\w+", query):
            if fold(word) in self._games and fold(word) != fold(query):
                game, only, query = self._games[fold(word)], True, re.sub(rf"(?i)(\bin\s+)?{word}", "", query)

        def wanted(entries: Iterable[Entry]) -> list[Entry]:
            return sorted(
                (each for each in entries if each.game == game or not only), key=lambda each: each.game != game
            )

        ranked = [(entry, share) for entry, share in self._ranked(query, game) if wanted([entry])]
        answers = wanted(self._named(query))
        answers = [
            next(each for each in answers if each.game == name) for name in dict.fromkeys(e.game for e in answers)
        ]
        foreign = any(not self._matching(word) for word in self._words(query)[:12])
        if not answers and ranked and ranked[0][1] >= (_WARY if foreign else _CONFIDENT):
            answers = [ranked[0][0]]
        near = [entry for entry, _ in ranked] or wanted(self._close(query, 60, 5))
        return Found(answers, [entry for entry in near if entry not in answers][:4])

    def complete(self, typed: str, game: str | None) -> list[Entry]:
        start = fold(typed).strip()
        named = [
            entry
            for name, entries in self._names.items()
            if name.startswith(start) and "." not in name
            for entry in entries
        ]
        found = self.find(typed, game) if start else Found()
        named.sort(key=lambda entry: (not fold(entry.rule.title).startswith(start), entry.game != game))
        ordered = [*self._names.get(start, []), *named[:20], *found.answers, *found.nearest]
        return list({entry.rule.id: entry for entry in ordered}.values())

    def _named(self, query: str) -> list[Entry]:
        whole = fold(query.strip(" ?!.？"))
        bare = fold(_FRAME.sub("", query.strip(" ?!.？")))
        for name in (whole, bare, bare.removesuffix("s")):
            if name in self._names:
                return self._names[name]
        if inside := next(
            (name for name in self._japanese if name in whole and (len(name) > 1 or len(whole) < 4)), None
        ):
            return self._names[inside]
        misspelt = any(word not in self._vocabulary for word in self._words(query))
        return self._close(bare, _NEAR_NAME, 1) if misspelt and len(bare) > 3 else []

    def _close(self, typed: str, cutoff: int, limit: int) -> list[Entry]:
        found = process.extract(fold(typed), self._spellings, scorer=fuzz.ratio, limit=limit, score_cutoff=cutoff)
        return [entry for name, _, _ in found for entry in self._names[name]]

    def _ranked(self, query: str, game: str | None) -> list[tuple[Entry, float]]:
        """Entries by how much of the query they account for, rare words counting most."""
        scores: dict[int, list[float]] = {}
        whole = 0.0
        for word in list(dict.fromkeys(self._words(query)))[:12]:
            if not (rows := self._matching(word)) and len(word) > 3:
                close = process.extractOne(word, self._known, scorer=fuzz.ratio, score_cutoff=80)
                rows = self._matching(close[0]) if close else {}
            rarity = math.log(len(self.entries) / (len({self._rows[row][0].rule.id for row in rows}) or 4)) + 0.5
            whole += rarity
            for row, in_names in rows.items():
                covered, score, hits = scores.get(row, (0, 0, 0))
                scores[row] = [covered + rarity, score + rarity * (1 if in_names else 0.62), hits + in_names]
        best: dict[str, list[tuple[float, float]]] = {}
        for row, (covered, score, hits) in scores.items():
            entry, weight, length = self._rows[row]
            # A question counts for more the less it asks besides.
            score *= weight * (0.75 + 0.35 * min(1, hits / length) if length else 1)
            best.setdefault(entry.rule.id, []).append(
                (score * (_AT_HOME if entry.game == game else 1), covered / whole)
            )
        totals = {
            key: sum(s * w for (s, _), w in zip(sorted(rows, reverse=True), (1, 0.25, 0.08), strict=False))
            for key, rows in best.items()
        }
        order = sorted(totals, key=lambda key: -totals[key])[:12]
        return [(self.by_id[key], max(share for _, share in best[key])) for key in order]

    def _matching(self, word: str) -> dict[int, bool]:
        """The rows with this word in any of its forms, and whether it is among their names."""
        query = "SELECT rowid FROM rows WHERE rows MATCH ?"
        rows = {row: False for (row,) in self._sql.execute(query, (f'"{word}"',))}
        return rows | {row: True for (row,) in self._sql.execute(query, (f'names: "{word}"',))}
