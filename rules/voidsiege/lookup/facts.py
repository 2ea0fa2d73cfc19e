"""Single points of the rules. Each is played out, and then worded."""

from collections.abc import Callable
from typing import NamedTuple

from engine.parts.lookups import Verdict
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import NewStage
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.words import tr

Play = Callable[[NewStage, Point], bool | None]
"""It returns None if the question cannot be staged."""


class Fact(NamedTuple):
    play: Play
    rule: str
    question: str
    reason: str
    """Why it comes out as it does under the usual settings."""
    opposite: str | None
    """The question asked the other way about."""


FACTS: dict[str, Fact] = {}


def fact(rule: str, question: str, reason: str, opposite: str | None = None) -> Callable[[Play], Play]:
    """Register a play under its own name, by which data/topics.toml knows it."""

    def register(play: Play) -> Play:
        FACTS[play.__name__.replace("_", "-")] = Fact(play, rule, question, reason, opposite)
        return play

    return register


def verdict(asked: Point, new_stage: NewStage) -> Verdict | None:
    found = FACTS[asked.fact]
    yes = found.play(new_stage, asked)
    if yes is None:
        return None
    reason = tr(found.reason, name=asked.command)
    if new_stage.table and found.play(new_stage._replace(table=()), asked) != yes:
        reason = tr("This game's settings change the usual rule.")
    understood = tr(found.opposite if asked.opposite and found.opposite else found.question, name=asked.command)
    return Verdict(yes != asked.opposite, understood, reason, found.rule, rules()[found.rule].house)
