"""What every game's /ref shares."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.common.refusal import Refusal
from engine.common.typed_text import normalise, split_list
from engine.game.actions import Correct
from engine.timing.agenda import Play, S

CLOSE = "close"
"""Shuts the open prompt as if its time had run out. The engine does this one itself."""


@dataclass(frozen=True)
class Correction(Generic[S]):
    """One correction being made."""

    play: Play[S]
    given: Correct
    about: str

    @property
    def battle(self) -> S:
        return self.play.state

    @property
    def value(self) -> str:
        if self.given.value is None:
            raise Refusal(f"Give a `value`: {self.about}.")
        return self.given.value

    @property
    def unit_name(self) -> str:
        if self.given.unit is None:
            raise Refusal(f"Name the `unit` for {self.given.what}.")
        return self.given.unit

    def words(self) -> list[str]:
        return split_list(self.given.value)


R = TypeVar("R", bound=Correction[Any])


@dataclass(frozen=True)
class Kind(Generic[R]):
    about: str
    correct: Callable[[R], None]
    values: tuple[str, ...] = ()


Kinds = Mapping[str, Kind[R]]


def number(typed: str, now: int, least: int, most: int) -> int:
    """A figure, or with a sign a change. "=-2" sets a negative figure."""
    found = re.fullmatch(r"(=?)\s*([+-]?)\s*(\d{1,4})", normalise(typed))
    if not found:
        raise Refusal(f"“{typed}” is not a number. Write 5 to set it, +1 or -2 to change it, or =-2 for a negative.")
    value = int(found[2] + found[3]) + (now if found[2] and not found[1] else 0)
    if not least <= value <= most:
        raise Refusal(f"That would make it {value}; it can be from {least} to {most}.")
    return value
