"""The games that Referee knows. A new game is a folder here and a line below."""

from engine.game.ruleset import AnyRuleset
from rules.nechronica.ruleset import Nechronica
from rules.voidsiege.ruleset import VoidSiege

RULESETS: dict[str, AnyRuleset] = {ruleset.name: ruleset for ruleset in (VoidSiege(), Nechronica())}

__all__ = ["RULESETS"]
