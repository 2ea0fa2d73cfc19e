"""A question whose maneuvers have their roles, and a shape that it may have."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from engine.parts.lookups import Verdict
from rules.nechronica.lookup.pairs import Pairs
from rules.nechronica.lookup.question import SIDES, Clause, Question, has, place
from rules.nechronica.lookup.stage import Staging
from rules.nechronica.lookup.terms import Term


@dataclass(frozen=True)
class Asking:
    question: Question
    pairs: Pairs
    term: Term
    other: Term | None

    @property
    def staging(self) -> Staging:
        return self.pairs.staging

    @property
    def reaction(self) -> Term | None:
        """The other maneuver, unless it is only the Action that is going on."""
        return self.other if self.other and self.other.timing != "action" else None

    @property
    def in_a_window(self) -> bool:
        return self.term.timing in ("check", "damage")

    @property
    def names_both(self) -> bool:
        return sum(bool(word.maneuver) for word in self.question.asked) > 1

    @property
    def same_attack(self) -> bool:
        words = self.question.words
        same = (at for at, word in enumerate(words) if word.among(("same", "single")))
        return any(has(words[at : at + 3], "roll", "hit", "damage", "@attack") for at in same)

    @property
    def user(self) -> Clause:
        """The words that say who would use it."""
        return self.question.asked[: place(self.question.asked, "maneuver") or 0]

    @property
    def is_another_user(self) -> bool:
        """Whether the one who would use it is not the one who was told of, as in “I used it, can she”."""
        told = [who for who, word in pairwise(self.question.context) if word.maneuver == self.term.word]
        now, earlier = ({who for who in SIDES if has(words, who)} for words in (self.user, told))
        return bool(now and earlier) and now.isdisjoint(earlier)

    @property
    def for_another(self) -> bool:
        """Whether one Doll would use it for another."""
        rest = self.question.asked[len(self.user) :]
        if has(self.user, "ally", "class-name"):
            return has(rest, "me") and not has(self.user, "and")
        return not has(self.user, "enemy") and has(rest + self.question.context, "ally")

    @property
    def is_out_of_reach(self) -> bool:
        """Whether a maneuver that guards or helps only its user would be used for a sister."""
        return self.for_another and self.in_a_window and self.term.maneuver.range == "self"


@dataclass(frozen=True)
class Shape:
    mark: Callable[[Asking], object]
    """What shows that a question has this shape."""
    play: Callable[[Asking], Verdict | None]
    may: str = ""
    """The concepts that it accounts for, beyond the background."""
    plays_both: bool = False
    """Whether it plays the other maneuver too. If not, an unusual one could change the answer unseen."""

    def accounts_for(self, asking: Asking) -> bool:
        question, may = asking.question, self.may.split()
        if asking.other not in (None, asking.term) and not (
            self.plays_both or (asking.other and asking.other.is_usual)
        ):
            return False
        # “And stay hidden” asks something more, and “once it has resolved” may be too late.
        if question.has("keep") and "keep" not in may:
            return False
        if has(question.asked[len(asking.user) :], "and") and not (asking.names_both or question.asks("ally", "we")):
            return False
        if (
            question.has("fail")
            and (question.asks("fail") or asking.term.timing != "check")
            and not question.has("#conversation", "#madness")
        ):
            return False
        if asking.names_both and question.asks("then") and not (self.plays_both or question.asks("twice")):
            return False
        if has(question.context, "resolve") and "resolve" not in may and asking.term.timing != "action":
            return False
        sorts = [asking.pairs.weapon.word] if asking.pairs.weapon else []
        return question.is_only_about("maneuver", "free", "price", "full", *sorts, *may)
