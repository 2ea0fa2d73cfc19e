"""A game's side of /rule, /timing and /roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.common.language import tr
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.rule_entries import Rule
from engine.common.settings import Settings
from engine.timing.dice import Roller


@dataclass(frozen=True)
class Rolled:
    text: str
    total: int
    """The sum, the result of a check, or the number of successes."""


@dataclass(frozen=True)
class Verdict:
    """The answer to a yes-or-no question, found by playing it out."""

    yes: bool | None
    """None when it depends, and then the reason says on what."""
    understood: str
    """The question that was played, in the game's own words, so that a misreading is plain."""
    reason: str
    rule: str
    """The id of the entry behind the reason."""
    house: bool = False
    """Whether the answer rests on a house ruling."""


class Lookups:
    def entries(self) -> list[Rule]:
        """Every rule, and an entry for everything in the game's catalogue."""
        return []

    def synonyms(self) -> Mapping[str, str]:
        """Players' words, each with the word that the entries use."""
        return {}

    def other_names(self, name: str) -> Sequence[str]:
        """Other spellings of something in this game, such as its Japanese name."""
        return ()

    def timing_names(self) -> list[str]:
        """What /timing can be asked about."""
        return []

    def knows(self, name: str) -> bool:
        return find(name, self.timing_names()) is not None

    def timing(self, command: str | None, response: str | None, edition: str | None) -> str:
        """With no command, the game's sequence and response table."""
        raise Refusal(tr("This game answers no timing questions."))

    def verdict(self, question: str, settings: Settings | None) -> Verdict | None:
        """None unless every word of the question is understood. The settings are those of the channel's game."""
        return None

    def is_amended(self, state: Any) -> bool:
        """Whether the players have changed rules that no setting records, so that a verdict could be wrong."""
        return False

    def own_dice(self, expression: str, roller: Roller, at_home: bool) -> Rolled | None:
        """The result of one of this game's own dice commands, or None if it is not one."""
        return None
