"""/rule's yes or no: the question is read, and then played out with the table's settings."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from engine.common.language import spoken
from engine.common.settings import Settings
from engine.game.ruleset import AnyRuleset
from engine.parts.lookups import Verdict
from rules.voidsiege.lookup import (
    attack_facts,
    facts,
    following,
    guard_facts,
    melee_facts,
    questions,
    responding,
    shapes,
    special_facts,
    steps,
    turn_facts,
)
from rules.voidsiege.lookup.stage import NewStage, Table
from rules.voidsiege.model.settings import VoidSiegeSettings

_SETTINGS = (
    "edition",
    "snap-fire-restricts",
    "charge-responses",
    "cover-always",
    "guard-lapses",
    "strike-back",
    "grievous",
    "toxic-friends",
)
"""The rest change only amounts and distances, which no verdict gives and which would upset the stage."""
FACTS = {
    name.replace("_", "-"): each
    for file in (attack_facts, guard_facts, melee_facts, special_facts, turn_facts)
    for name, each in vars(file).items()
    if isinstance(each, facts.Fact)
}
"""Each fact, by the name that data/topics.toml has for it."""
_PLAYS: dict[type, Callable[[Any, NewStage], Verdict | None]] = {
    questions.Follows: following.follows,
    questions.Restricts: following.restricts,
    questions.Activates: following.activates,
    questions.Carries: following.carries,
    questions.StopsCriticals: following.stops_criticals,
    questions.Stacks: following.stacks,
    questions.Answers: responding.answers,
    questions.AnswersLate: responding.answers_late,
    questions.AnswersTwice: responding.answers_twice,
    questions.Resolves: responding.resolves,
    questions.Cancels: responding.cancels,
    questions.Precedes: steps.precedes,
    questions.Point: lambda asked, new_stage: facts.verdict(FACTS[asked.fact], asked, new_stage),
}


def verdict(ruleset: AnyRuleset, question: str, settings: Settings | None) -> Verdict | None:
    asked = shapes.question_in(question)
    if asked is None or (isinstance(settings, VoidSiegeSettings) and _is_unlike_the_stage(settings)):
        return None
    names: tuple[str, ...] = _SETTINGS
    if isinstance(asked, questions.Point) and asked.fact == "intervene-distance":
        names += ("intervene",)  # Any other question takes it that the unit is near enough.
    return _play(ruleset, asked, _changed(settings, names) if settings else (), spoken())


def _is_unlike_the_stage(settings: VoidSiegeSettings) -> bool:
    """The plays take it that a side has a second command in a turn, and that a critical does harm."""
    return settings.points == 1 or settings.critical_damage == 0


def _changed(settings: Settings, names: tuple[str, ...]) -> Table:
    listed, usual = settings.listed(), VoidSiegeSettings().listed()
    return tuple((name, listed[name].value) for name in names if listed[name].value != usual[name].value)


@lru_cache(maxsize=1024)
def _play(ruleset: AnyRuleset, asked: questions.Question, table: Table, language: str) -> Verdict | None:
    """The language is only a key, since a verdict is worded."""
    return _PLAYS[type(asked)](asked, NewStage(ruleset, table))
