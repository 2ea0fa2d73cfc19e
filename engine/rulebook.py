"""The entries behind the rule ids that events and refusals cite."""

import tomllib

from engine.stored import Stored
from engine.text import HOUSE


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

    @property
    def credit(self) -> str:
        return "house ruling, not the publisher's" if self.house else self.source

    @property
    def citation(self) -> str:
        return f"{self.title}{HOUSE if self.house else ''} ({self.credit})"


def read_rules(toml: str) -> dict[str, Rule]:
    return {entry["id"]: Rule.model_validate(entry) for entry in tomllib.loads(toml)["rules"]}
