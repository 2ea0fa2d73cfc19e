"""A question as concepts: what was told first, what is asked, and the conditions that follow."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

SIDES = ("me", "we", "ally", "class-name", "enemy")
BACKGROUND = frozenset(  # not shown
    """can does me we ally class-name enemy them aim @attack @action roll hit damage declare resolve keep
    part skill weapon place already round count same single another with against and be still after then see
    ap few-ap some-ap""".split()  # noqa: SIM905
)
"""What nearly any question about a battle may mention, without becoming another question."""
_SCENERY = frozenset(("number", "first", "before", "answer", "price", "same-count", "two"))
"""These too are background, outside the clause that asks."""


@dataclass(frozen=True)
class Word:
    means: frozenset[str]
    maneuver: str = ""
    """The maneuver or the kind of maneuver that it names."""

    def __contains__(self, concept: str) -> bool:
        return concept in self.means

    def among(self, concepts: Iterable[str]) -> bool:
        return not self.means.isdisjoint(concepts)


Clause = tuple[Word, ...]


def has(words: Iterable[Word], *concepts: str) -> bool:
    return any(word.among(concepts) for word in words)


def place(words: Clause, *concepts: str) -> int | None:
    """Where the first of these concepts stands."""
    return next((index for index, word in enumerate(words) if word.among(concepts)), None)


def side(words: Iterable[Word]) -> str | None:
    """Whose side the first one mentioned is on."""
    return next(("pawns" if "enemy" in word else "dolls" for word in words if word.among(SIDES)), None)


@dataclass(frozen=True)
class Question:
    told: Clause
    asked: Clause
    given: Clause
    strange: bool = False
    """Whether the clause that asks had a word that was not understood."""

    @property
    def context(self) -> Clause:
        return self.told + self.given

    @property
    def words(self) -> Clause:
        return self.told + self.asked + self.given

    @property
    def has_two_dolls(self) -> bool:
        """Whether it speaks of both the asker and a sister, so that it may matter whose each thing is."""
        return self.has("me") and self.has("ally")

    def has(self, *concepts: str) -> bool:
        return has(self.words, *concepts)

    def asks(self, *concepts: str) -> bool:
        return has(self.asked, *concepts)

    def has_in_a_row(self, first: str, second: str) -> bool:
        """Whether one concept comes straight before another. "|" divides concepts of which one will do."""
        return any(
            word.among(first.split("|")) and then.among(second.split("|")) for word, then in pairwise(self.words)
        )

    def is_only_about(self, *concepts: str) -> bool:
        """Whether nothing is left over but background. A verdict that overlooked a word could be wrong."""
        known = BACKGROUND.union(concepts)
        return all(word.among(known) for word in self.asked) and all(
            word.among(known) or word.among(_SCENERY) for word in self.context
        )
