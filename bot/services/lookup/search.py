"""Finding a rule by its name or by a question, and knowing how sure that is."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from rapidfuzz import fuzz, process

from bot.services.lookup import sentences, subjects, terms
from bot.services.lookup.ranking import Entry, Hit, Ranking
from engine.common.names import fold
from engine.common.rule_entries import Rule

_FRAME = re.compile(
    r"(?i)^(what(’s|'s|s| is| are| does)?|how (does|do)|explain|define)( an?| the)? | (do|work|mean|stats|rules?)$"
    r"|(とは|って|について|の効果|のルール|の意味)(は|を|って)?(何|なに|なん)?(です|だっけ|教えて)?(か|ください)?$"
)
_NEAR_NAME = 84
_TOSS_UP = 1.4
"""An entry is the answer if its odds lead the next by this. Below it, the first is often wrong."""
_OTHER_GAME = 8
"""The lead that it needs over another game's entry, when one word is all that tells which game is meant."""
_CLOSEST = 3


@dataclass(frozen=True)
class Found:
    shown: list[Entry] = field(default_factory=list)
    """Those whose text is shown. With none, the rules do not cover it."""
    sure: bool = False
    """The first is the answer, and the only one shown."""
    nearest: list[Entry] = field(default_factory=list)
    """The runners-up."""
    named: bool = False
    """The query was an entry's name, and no question."""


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
        self._rules_by_title = {
            (each.game, each.rule.title): each for each in self.entries if each.rule.questions and each.rule.stats
        }

    def find(self, query: str, game: str | None = None, only: bool = False) -> Found:
        """`game` is searched, if there is one. Without `only`, an exact name may still be another game's."""
        for each in self._games:
            mention = re.compile(rf"(?i)(\b(in|for)\s+)?\b{each}\b")
            if mention.search(query) and fold(query) != each:
                game, only, query = each, True, mention.sub("", query).strip(" :,")
        games = [game] if game else self._games
        hits = self._hits(query, games)
        ranked = [hit.entry for hit in hits]

        covered = bool(hits) and self._covered(query, hits)
        shown = self._named(query, games)
        if not shown and not only:
            shown = self._named_elsewhere(query, covered)
        sure, named = len(shown) == 1, bool(shown)
        if not shown and covered:
            sure = self._stands_out(query, hits)
            shown = ranked[: 1 if sure else _CLOSEST]
        namesakes = [] if only else self._names.get(fold(query), [])
        others = _distinct([*namesakes, *ranked])
        return Found(shown, sure, [entry for entry in others if entry not in shown][:4], named)

    def lead(self, question: str, entry: Entry, text: str) -> tuple[str, str]:
        """The sentence of this entry's text that answers the question, and the rest."""
        return sentences.lead(text, partial(self._ranking.bearing, question, entry))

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

    def _hits(self, query: str, games: list[str]) -> list[Hit]:
        """The best first. A rule shows the stats of the maneuver that shares its title, and so stands for both."""
        hits: dict[str, Hit] = {}
        every = (hit for each in games for hit in self._ranking.rank(query, each))
        for hit in sorted(every, key=lambda hit: -hit.odds):
            entry = self._rules_by_title.get((hit.entry.game, hit.entry.rule.title), hit.entry)
            hits.setdefault(entry.rule.id, hit._replace(entry=entry))
        return list(hits.values())

    def _covered(self, query: str, hits: list[Hit]) -> bool:
        """Whether the rules have something to say. The weights were fitted to the tuning questions."""
        if subjects.in_another_game(query):
            return False
        covers, game = max(hit.covers for hit in hits[:_CLOSEST]), hits[0].entry.game
        elsewhere = self._ranking.other_subjects.count(query)
        if terms.pairs(query):  # Japanese has many more terms, so its scores are on another scale.
            return covers >= (0.8 if elsewhere else 0.32)
        if not self._ranking.rarity(query, game):  # Everyday words alone, as in “who starts”.
            return not elsewhere and not self._ranking.rests_on_a_fragment(query, hits[0].entry)
        if covers > 0.99 and not elsewhere:
            return True
        evidence = (
            6.6 * math.log(max(hit.score for hit in hits) / 20)
            + 1.0 * covers
            + 1.5 * min(self._ranking.game_terms(query, game), 2)
            + 0.7 * min(len(self._ranking.named(query, game)), 3)
            - 1.5 * self._ranking.unknown_words(query, game)
            - 3.5 * min(elsewhere, 2)
        )
        return evidence >= 1.6

    def _stands_out(self, query: str, hits: list[Hit]) -> bool:
        best = hits[0]
        little_to_go_on = not best.entry.rule.questions or len(self._ranking.rarity(query, best.entry.game)) < 2
        if little_to_go_on and self._ranking.rests_on_a_fragment(query, best.entry):
            return False
        return all(
            best.odds - hit.odds >= (_OTHER_GAME if little_to_go_on and hit.entry.game != best.entry.game else _TOSS_UP)
            for hit in hits[1:]
        )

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


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    return list({entry.rule.id: entry for entry in entries}.values())
