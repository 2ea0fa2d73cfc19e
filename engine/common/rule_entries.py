"""The entries behind the rule ids that events and refusals cite."""

import tomllib

from engine.common.language import tr
from engine.common.markup import HOUSE
from engine.common.stored import Stored


class Rule(Stored):
    id: str
    title: str
    text: str
    source: str = ""
    house: bool = False
    older: str = ""
    """How an older edition differs."""
    aliases: list[str] = []
    see: list[str] = []
    stats: str = ""
    questions: list[str] = []
    """Ways in which players ask for it."""

    @property
    def mark(self) -> str:
        return HOUSE if self.house else ""

    @property
    def credit(self) -> str:
        return tr("house ruling, not the publisher's") if self.house else self.source and tr(self.source)

    @property
    def citation(self) -> str:
        return tr("{title}{mark} ({credit})", title=tr(self.title), mark=self.mark, credit=self.credit)


def read_rules(toml: str) -> dict[str, Rule]:
    return {entry["id"]: Rule.model_validate(entry) for entry in tomllib.loads(toml)["rules"]}


def with_questions(rules: dict[str, Rule], toml: str) -> list[Rule]:
    asked = tomllib.loads(toml)
    if strays := asked.keys() - rules.keys():
        raise KeyError(f"There are questions for rules that do not exist: {sorted(strays)}")  # not shown
    return [rule.model_copy(update={"questions": asked.get(key, [])}) for key, rule in rules.items()]
