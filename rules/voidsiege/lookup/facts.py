"""Single points of the rules. Each is played out, and then worded."""

from collections.abc import Callable
from typing import NamedTuple

from engine.parts.lookups import Verdict
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import NewStage
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.settings import VoidSiegeSettings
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


def fact(rule: str, question: str, reason: str, opposite: str | None = None) -> Callable[[Play], Fact]:
    """Join a play to its wording."""
    return lambda play: Fact(play, rule, question, reason, opposite)


def verdict(found: Fact, asked: Point, new_stage: NewStage) -> Verdict | None:
    yes = found.play(new_stage, asked)
    if yes is None:
        return None
    reason = tr(found.reason, name=asked.command)
    if new_stage.table and found.play(new_stage._replace(table=()), asked) != yes:
        reason = tr("This game's settings change the usual rule.")
    elif any(VoidSiegeSettings().setting(name).about.rule == found.rule for name, _ in new_stage.table):
        return None  # The answer is the usual one, but the usual reason may be untrue.
    understood = tr(found.opposite if asked.opposite and found.opposite else found.question, name=asked.command)
    return Verdict(yes != asked.opposite, understood, reason, found.rule, rules()[found.rule].house)
