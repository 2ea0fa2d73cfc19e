"""A game's side of /rule, /timing and /roll."""

from abc import ABC, abstractmethod

from bot.services.lookup.dice_expressions import Rolled
from engine.common.names import find
from engine.common.rule_entries import Rule
from engine.timing.dice import Roller


class Reference(ABC):
    @abstractmethod
    def entries(self) -> list[Rule]:
        """Every rule, and an entry for everything in the game's catalogue."""

    @abstractmethod
    def timing_names(self) -> list[str]:
        """What /timing can be asked about."""

    def knows(self, name: str) -> bool:
        return find(name, self.timing_names()) is not None

    @abstractmethod
    def timing(self, command: str | None, response: str | None, edition: str | None) -> str:
        """With no command, the game's sequence and response table."""

    def own_dice(self, expression: str, roller: Roller, at_home: bool) -> Rolled | None:
        """The result of one of this game's own dice commands, or None if it is not one."""
        return None

    def roll(self, expression: str, roller: Roller, at_home: bool) -> str | None:
        """The words of `own_dice`."""
        rolled = self.own_dice(expression, roller, at_home)
        return rolled.text if rolled else None
