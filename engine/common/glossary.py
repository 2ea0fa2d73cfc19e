"""A game's own names in the language that is being spoken. The state and the log keep them as they were entered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from engine.common import language


@dataclass(frozen=True)
class Glossary:
    """Words messages as `language` does, and also translates each value that is one of the game's names."""

    shown: Callable[[str], str]
    """Returns a name as it is shown. One that a player made up stays as it is."""

    def tr(self, message: str, /, **values: object) -> str:
        return language.tr(message, **self._named(message, values))

    def trn(self, one: str, many: str, n: int, /, **values: object) -> str:
        return language.trn(one, many, n, **self._named(many, values))

    def listing(self, words: Iterable[str], last: Literal["and", "or"] = "and") -> str:
        return language.listing(map(self.shown, words), last)

    def _named(self, message: str, values: dict[str, object]) -> dict[str, object]:
        for key, value in values.items():
            is_quoted = f"“{{{key}}}”" in message  # That is what a player typed.
            if isinstance(value, str) and not is_quoted:
                values[key] = self.shown(value)
        return values
