"""A game's own names in the language that is being spoken. The state and the log keep them as they were entered."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from engine.common import language, names
from engine.common.refusal import Refusal

_by_kind_of_state: dict[object, names.Shown] = {}


def register(kind_of_state: object, shown: names.Shown) -> None:
    _by_kind_of_state[kind_of_state] = shown


def shown_in(state: object) -> names.Shown:
    """Return the way to show the names of this state's game, for code that has no ruleset at hand."""
    shown = _by_kind_of_state.get(type(state), str)
    return lambda name: language.keyword(shown(name))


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

    def match(self, typed: str, known: Collection[str], noun: str, other_names: names.OtherNames | None = None) -> str:
        return names.match(typed, known, noun, other_names, self._name_or_keyword)

    def hint(self, typed: str, known: Collection[str]) -> str:
        return names.hint(typed, known, self._name_or_keyword)

    def unknown(self, typed: str, known: Collection[str], noun: str) -> Refusal:
        return names.unknown(typed, known, noun, self._name_or_keyword)

    def _name_or_keyword(self, name: str) -> str:
        return language.keyword(self.shown(name))

    def _named(self, message: str, values: dict[str, object]) -> dict[str, object]:
        for key, value in values.items():
            if isinstance(value, str) and f"“{{{key}}}”" not in message:  # What is quoted, a player typed.
                values[key] = self.shown(value)
        return values
