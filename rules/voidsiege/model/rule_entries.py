"""VoidSiege's rule entries."""

from functools import cache

from engine.common.markup import HOUSE
from engine.common.rule_entries import Rule, read_rules
from rules.voidsiege.model.commands import data


@cache
def rules() -> dict[str, Rule]:
    return read_rules(data("rules.toml"))


def house(rule: str | None) -> str:
    """The mark for something that rests on this rule."""
    return HOUSE if rule and rules()[rule].house else ""
