"""A game's words and pictures. No rule reads them, so they can be reworded without changing any game."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from engine.common.picture import Picture
from engine.common.stored import Seat
from engine.timing.agenda import S
from engine.timing.events import Event, Outcome


class Views(Generic[S]):
    guide = ""
    """How to play, for a newcomer."""
    typing_hints: Mapping[str, str] = {}
    """For a field of a declaration that may be typed, what it takes."""

    def narrate(self, events: Sequence[Event]) -> list[str]:
        """Lines for a run of this game's own events."""
        return []

    def ending(self, outcome: Outcome) -> str:
        """Why the game ended, for a cause of its own, to follow "Ann wins:"."""
        return outcome.cause

    def board(self, state: S) -> str:
        return ""

    def sheet(self, state: S, unit: str, viewer: Seat | None) -> str:
        """One unit in full, as far as `viewer` may see it."""
        return unit

    def picture(self, state: S) -> Picture | None:
        return None

    def report(self, state: S, names: Mapping[Seat, str]) -> dict[str, Any]:
        """This game's keys in `referee play --json`."""
        return {}
