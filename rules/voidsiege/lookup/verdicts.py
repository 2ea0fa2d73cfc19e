"""/rule's yes or no: the question is read, and then played out with the table's settings."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from engine.common.language import spoken
from engine.common.settings import Settings
from engine.game.ruleset import AnyRuleset
from engine.parts.lookups import Verdict
from rules.voidsiege.lookup import following, responding, shapes, situations
from rules.voidsiege.lookup.stage import Stage, Table

_SETTINGS = ("edition", "snap-fire-restricts", "charge-responses", "cover-always")
_PLAYS: dict[type, Callable[[Any, following.NewStage], Verdict | None]] = {
    shapes.Follows: following.follows,
    shapes.Restricts: following.restricts,
    shapes.Activates: following.activates,
    shapes.Carries: following.carries,
    shapes.StopsCriticals: following.stops_criticals,
    shapes.Stacks: following.stacks,
    shapes.Answers: responding.answers,
    shapes.AnswersLate: responding.answers_late,
    shapes.AnswersTwice: responding.answers_twice,
    shapes.Resolves: responding.resolves,
    shapes.Cancels: responding.cancels,
    shapes.Sequence: responding.sequence,
    shapes.Situation: situations.situation,
}


def verdict(ruleset: AnyRuleset, question: str, settings: Settings | None) -> Verdict | None:
    asked = shapes.read(question)
    if asked is None:
        return None
    listed = settings.listed() if settings else {}
    return _play(ruleset, asked, tuple((name, listed[name].value) for name in _SETTINGS if name in listed), spoken())


@lru_cache(maxsize=1024)
def _play(ruleset: AnyRuleset, asked: shapes.Question, table: Table, language: str) -> Verdict | None:
    """The language is only a key, since a verdict is worded."""
    return _PLAYS[type(asked)](asked, partial(Stage, ruleset, table))
