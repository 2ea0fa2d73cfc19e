"""A situation that players ask about, and how a question is found to be about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.parts.lookups import Verdict
from rules.nechronica.lookup.question import Question, Word
from rules.nechronica.lookup.stage import Staging
from rules.nechronica.model import catalogue
from rules.nechronica.model.words import tr

TURNS = ("cancel", "lose", "fail", "dodge")
"""“Does it fizzle” asks the opposite of “does it land”."""


@dataclass(frozen=True)
class Scene:
    needs: str
    """The concepts that a question must have. A comma divides ways of asking, and "|" divides concepts of which one
    will do. After "?" it must be in the clause that asks, and after "-" it must be absent."""
    understood: str
    play: Callable[[Staging], bool]
    reason: str
    rule: str
    may: str = ""
    """The concepts that it may have besides, beyond the background."""
    opposite: str = ""
    """How it is understood when a word turns it round. Without this, such a word rules the scene out."""
    otherwise: str = ""
    """The reason when the play says no, where a setting can turn the answer."""
    only_if: Callable[[Question], bool] | None = None
    turned_by: tuple[str, ...] = TURNS

    def fits(self, question: Question) -> bool:
        return (self.only_if is None or self.only_if(question)) and self._way(question) is not None

    def verdict(self, question: Question, staging: Staging) -> Verdict:
        happens, turned = self.play(staging), self._is_turned(question)
        reason = self.reason if happens else self.otherwise or self.reason
        house = self.rule in catalogue.rules() and catalogue.rules()[self.rule].house
        return Verdict(
            happens != turned, tr(self.opposite if turned else self.understood), tr(reason), self.rule, house
        )

    def _way(self, question: Question) -> list[str] | None:
        """The way of asking that accounts for every word."""
        for way in map(str.split, self.needs.split(",")):
            if all(_holds(need, question) for need in way):
                needed = [each for need in way if need[0] != "-" for each in need.lstrip("?").split("|")]
                if question.has_two_dolls and "ally" not in (*needed, *self.may.split()):
                    continue  # What holds for one Doll may not hold between two.
                turns = self._turns(way, question)
                rest = replace(question, asked=tuple(word for word in question.asked if word not in turns))
                if (self.opposite or not turns) and rest.is_only_about(*needed, *self.may.split()):
                    return way
        return None

    def _is_turned(self, question: Question) -> bool:
        return bool(self._turns(self._way(question) or [], question))

    def _turns(self, way: list[str], question: Question) -> list[Word]:
        """The words that turn the question round. In “does a miss end it”, the miss is only what is asked about."""
        turns = []
        for index, word in enumerate(question.asked):
            if word.among(self.turned_by):
                without = replace(question, asked=question.asked[:index] + question.asked[index + 1 :])
                turns += [word] * all(_holds(need, without) for need in way)
        return turns


def _holds(need: str, question: Question) -> bool:
    concepts = need.lstrip("-?").split("|")
    found = question.asks(*concepts) if "?" in need else question.has(*concepts)
    return found != need.startswith("-")
