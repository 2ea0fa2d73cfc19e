"""VoidSiege for those who only want an answer."""

import tomllib
from functools import cache, lru_cache

from engine.common.language import spoken
from engine.common.markup import HOUSE
from engine.common.names import find
from engine.common.rule_entries import Rule, with_questions
from engine.common.settings import Settings
from engine.game.ruleset import AnyRuleset
from engine.parts.lookups import Lookups, Verdict
from rules.voidsiege.lookup import timing_answers
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.commands import Command, data, standard
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.scenarios import scenarios
from rules.voidsiege.model.words import listing, tr
from rules.voidsiege.views.preview import TRIGGERS, gist


class VoidSiegeLookups(Lookups):
    def __init__(self, ruleset: AnyRuleset) -> None:
        self._ruleset = ruleset

    def entries(self) -> list[Rule]:
        return _entries(spoken())

    def synonyms(self) -> dict[str, str]:
        return _synonyms()

    def other_names(self, name: str) -> list[str]:
        return timing_answers.other_names(name)

    def knows(self, name: str) -> bool:
        return find(name, self.timing_names(), self.other_names) is not None

    def timing_names(self) -> list[str]:
        return timing_answers.names()

    def timing(self, command: str | None, response: str | None, edition: str | None) -> str:
        return _timing(self._ruleset, command, response, edition or "current", spoken())

    def verdict(self, question: str, settings: Settings | None) -> Verdict | None:
        from rules.voidsiege.lookup import verdicts  # It is large, and no worker needs it.

        return verdicts.verdict(self._ruleset, question, settings)

    def is_amended(self, state: Battle) -> bool:
        return bool(state.house_commands)


@lru_cache(maxsize=512)
def _timing(ruleset: AnyRuleset, command: str | None, response: str | None, edition: str, language: str) -> str:
    return timing_answers.answer(ruleset, command, response, edition)


def _stats(command: Command) -> str:
    def marked(key: str) -> str:
        return HOUSE if key in command.ruled else ""

    when = listing((tr(TRIGGERS[trigger]) for trigger in command.triggers), "or")
    return tr(
        "1 CP: {gist}. Declared {when}{marked}. Restricts {all}{other_marked}.",
        gist=gist(command),
        when=when,
        marked=marked("triggers"),
        all=listing(sorted(command.restrictions.all)),
        other_marked=marked("restrictions"),
    )


@cache
def _entries(language: str) -> list[Rule]:
    stats = {command.rule: _stats(command) for command in standard().values()}
    for each in scenarios().values():
        if not each.goal:
            ending = tr("most VP after turn {turns}", turns=each.turns)
        elif each.exact:
            ending = tr("exactly {goal} VP", goal=each.goal)
        else:
            ending = tr("first to {goal} VP", goal=each.goal)
        stats[each.rule] = tr("Objectives: {sites}. To win: {ending}.", sites=len(each.sites), ending=ending)
    return [
        rule.model_copy(update={"stats": stats.get(rule.id, "")})
        for rule in with_questions(rules(), data("questions.toml"))
    ]


@cache
def _synonyms() -> dict[str, str]:
    return tomllib.loads(data("synonyms.toml"))
