"""How players bring units to a game. By default a game has none."""

from dataclasses import dataclass, field
from typing import Any, Generic, NoReturn

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import S
from engine.uploads.user_files import Upload


@dataclass(frozen=True)
class Roster:
    """Units ready for an `Enlist` action."""

    units: list[dict[str, Any]]
    replace: bool = True
    notes: list[str] = field(default_factory=list)
    """What the player should know, such as anything that was not understood."""


@dataclass(frozen=True)
class Addition:
    """What a player typed into /roster add."""

    name: str | None = None
    template: str | None = None
    parts: str | None = None
    at: str | None = None
    number: int | None = None
    stats: str | None = None


class Rosters(Generic[S]):
    currency = "points"
    """What a roster's cost is counted in."""

    # Making a roster

    def read(self, upload: Upload) -> Roster:
        _no_rosters()

    def starter(self, state: S, seat: Seat, name: str | None) -> Roster:
        _no_rosters()

    def starter_names(self) -> list[str]:
        return []

    def add(self, state: S, seat: Seat, addition: Addition) -> Roster:
        _no_rosters()

    def suggest_addition(self, state: S, seat: Seat | None, field: str) -> list[Suggestion]:
        return []

    def carry(self, state: S, seat: Seat) -> Roster:
        """A seat's units as a finished game left them."""
        raise Refusal("This game's units do not carry anything over from one game to the next.")

    def written(self, state: S, seat: Seat) -> list[dict[str, Any]]:
        """A seat's units as `enlist` would take them in another game."""
        return []

    def is_secret(self, unit: dict[str, Any]) -> bool:
        """Whether a roster entry holds something that the other players may not read."""
        return False

    # The units in a game

    def needed(self, state: S) -> bool:
        """Whether the lobby asks for units."""
        return bool(self.starter_names())

    def enlist(self, state: S, seat: Seat, units: list[dict[str, Any]]) -> None:
        _no_rosters()

    def dismiss(self, state: S, unit: str) -> None:
        _no_rosters()

    def units(self, state: S, seat: Seat) -> list[str]:
        return []

    def visible_units(self, state: S, seat: Seat, viewer: Seat | None) -> list[str]:
        """Those of a seat's units that `viewer` may know of. No viewer stands for the whole channel."""
        return self.units(state, seat)

    def has_units_in_play(self, state: S, seat: Seat) -> bool:
        return bool(self.units(state, seat))

    def cost(self, state: S, seat: Seat) -> int:
        return 0


def _no_rosters() -> NoReturn:
    raise Refusal("This game has no rosters.")
