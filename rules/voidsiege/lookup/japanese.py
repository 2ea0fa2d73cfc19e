"""The plainest yes-or-no questions in Japanese. Each must fit one form of data/phrases.toml whole."""

import re
from functools import cache

from engine.common.language import speaking
from engine.common.typed_text import normalise
from rules.voidsiege.lookup.mentions import ONLY_ANSWERS
from rules.voidsiege.lookup.phrases import tables
from rules.voidsiege.lookup.questions import Activates, Answers, Follows, Question, Resolves, Stacks
from rules.voidsiege.model.commands import SNAP_FIRE, standard
from rules.voidsiege.model.words import shown

_SELDOM_ORIGINALS = (*ONLY_ANSWERS, SNAP_FIRE, "Defend", "Ditch", "Rally")


@cache
def _commands() -> dict[str, str]:
    names = [name for name, command in standard().items() if command.needs_unit and not command.mines]
    with speaking("ja"):
        return {shown(name): name for name in (*names, "Charge")}


@cache
def _forms() -> dict[str, re.Pattern[str]]:
    parts = tables()["japanese"]["parts"] | {"command": f"({'|'.join(_commands())})"}
    return {name: re.compile(form.format(**parts)) for name, form in tables()["japanese"]["forms"].items()}


def read(question: str) -> Question | None:
    if question.isascii():
        return None
    plain = re.sub(r"[\s、。,?「」【】]", "", normalise(question))
    for form, pattern in _forms().items():
        if found := pattern.fullmatch(plain):
            names = [_commands()[each] for each in found.groups() if each in _commands()]
            return _question(form, names[0], names[-1])
    return None


def _question(form: str, one: str, other: str) -> Question | None:
    if form in ("follows", "twice"):
        # What comes before a command that mostly answers may be the enemy's.
        return Follows(one, other) if other not in (*ONLY_ANSWERS, SNAP_FIRE) or one == other else None
    if form == "answers":
        return Answers(one, other)
    if form == "activates":
        return Activates(one)
    if form == "stacks":
        return Stacks(one, other)
    if (one in _SELDOM_ORIGINALS) == (other in _SELDOM_ORIGINALS):
        return None
    if one in _SELDOM_ORIGINALS:
        return Resolves(one, "before" if form == "before" else "after", other)
    return Resolves(other, "after" if form == "before" else "before", one)
