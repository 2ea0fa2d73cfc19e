"""Finding a rule by its name or by a question, and knowing how sure that is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from bot.services.lookup.ranking import Entry, Hit, Ranking
from engine.common.names import fold
from engine.common.rule_entries import Rule

_FRAME = re.compile(
    r"(?i)^(what(’s|'s|s| is| are| does)?|how (does|do)|explain|define)( an?| the)? | (do|work|mean|stats|rules?)$"
    r"|(とは|って|について|の効果|のルール|の意味)(は|を|って)?(何|なに|なん)?(です|だっけ|教えて)?(か|ください)?$"
)
_NEAR_NAME = 84
_LEAD, _COVERS, _DOUBT, _FLOOR = 1.35, 0.7, 0.45, 0.27
"""An entry is the answer if it leads the next by this factor and covers this much of the question.

Below the third share the rules may not cover it, and below the floor they do not. All were set on the tuning questions.
"""
_CLOSEST = 3


@dataclass(frozen=True)
class Found:
    shown: list[Entry] = field(default_factory=list)
    """Those whose text is shown. With none, the rules do not cover it."""
    sure: bool = False
    """The first is the answer, and the only one shown."""
    nearest: list[Entry] = field(default_factory=list)
    """Others, to offer by title."""
    doubtful: bool = False
    """Those shown match little of the question."""


class Index:
    def __init__(self, games: Mapping[str, Sequence[Rule]], synonyms: Mapping[str, Mapping[str, str]]) -> None:
        self.entries = [Entry(game, rule) for game, rules in games.items() for rule in rules]
        self.by_id = {entry.rule.id: entry for entry in self.entries}
        self._games, self._ranking = list(games), Ranking(self.entries, synonyms)
        self._names: dict[str, list[Entry]] = {}
        titles = [(name, entry) for entry in self.entries for name in (entry.rule.id, entry.rule.title)]
        aliases = [(alias, entry) for entry in self.entries for alias in entry.rule.aliases]
        for name, entry in [*titles, *aliases]:
            self._names.setdefault(fold(name), []).append(entry)
        self._spellings = list(self._names)

    def find(self, query: str, game: str | None = None, only: bool = False) -> Found:
        """`game` is searched, if there is one. Without `only`, an exact name may still be another game's."""
        for named in self._games:
            mention = re.compile(rf"(?i)(\b(in|for)\s+)?\b{named}\b")
            if mention.search(query) and fold(query) != named:
                game, only, query = named, True, mention.sub("", query).strip(" :,")
        games = [game] if game else self._games
        hits = sorted(
            (hit for each in games for hit in self._ranking.rank(query, each, _CLOSEST + 4)), key=lambda hit: -hit.score
        )
        ranked = [hit.entry for hit in hits]

        shown = self._named(query, games)
        covers = max((hit.covers for hit in hits[:_CLOSEST]), default=0)
        covered = covers >= _FLOOR
        if not shown and not only:
            shown = self._named_elsewhere(query, covered)
        sure, doubtful = len(shown) == 1, not shown and covers < _DOUBT
        if not shown and covered:
            sure = _stands_out(hits) and not self._ranking.rests_on_a_fragment(query, ranked[0])
            shown = ranked[: 1 if sure else _CLOSEST]
        namesakes = [] if only else self._names.get(fold(query), [])
        others = _distinct([*namesakes, *ranked])
        return Found(shown, sure, [entry for entry in others if entry not in shown][:4], doubtful)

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
        return _distinct([*self._names.get(start, []), *named[:20], *found.shown, *found.nearest])

    def _named(self, query: str, games: list[str]) -> list[Entry]:
        """For each of these games, its entry of this name: as typed, inside “what is …?”, or misspelt."""
        whole = query.strip(" ?!.？。")
        bare = fold(_FRAME.sub("", whole))
        names = [fold(whole), bare, bare.removesuffix("s")]
        if len(bare) > 3 and not any(self._ranking.knows_every_word(query, game) for game in games):
            names += [
                name
                for name, _, _ in process.extract(bare, self._spellings, scorer=fuzz.ratio, score_cutoff=_NEAR_NAME)
            ]
        for name in names:
            first_of_each = {each.game: each for each in reversed(self._names.get(name, []))}
            if found := [first_of_each[game] for game in games if game in first_of_each]:
                return found
        return []

    def _named_elsewhere(self, query: str, covered: bool) -> list[Entry]:
        """Another game's entry. While the channel's game has something to say, only its very name will do."""
        found = self._named(query, self._games)
        if not covered:
            return found
        typed = fold(query.strip(" ?!.？。"))
        return [each for each in found if typed in map(fold, _proper_names(each.rule))]


def _proper_names(rule: Rule) -> list[str]:
    return [rule.id, rule.title, *(alias for alias in rule.aliases if not alias.isascii())]


def _stands_out(hits: list[Hit]) -> bool:
    return hits[0].covers >= _COVERS and (len(hits) == 1 or hits[0].score >= _LEAD * hits[1].score)


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    return list({entry.rule.id: entry for entry in entries}.values())
