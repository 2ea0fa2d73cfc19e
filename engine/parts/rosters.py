"""How players bring units to a game. By default a game has none."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Generic, NoReturn

from engine.common.answers import Suggestion
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import S
from engine.timing.events import Event
from engine.uploads.user_files import Upload


@dataclass(frozen=True)
class Roster:
    """Units ready for an `Enlist` action."""

    units: list[dict[str, Any]]
    replace: bool = True
    notes: list[str] = field(default_factory=list)
    """What the player should know, such as anything that was not understood."""
    summary: str = ""
    """What the units were taken to be, where that was a guess. It is said before anything else."""
    dismissed: list[str] = field(default_factory=list)
    """Units that make way for these, such as one that is renamed."""


@dataclass(frozen=True)
class Hints:
    """What is known about a file besides its content."""

    kind: str | None = None
    number: int | None = None
    threat: int | None = None
    referee: bool | None = None
    """Whether the game's referee brings it, if that is known."""
    taken: Collection[str] = ()
    """The names of the units that are there already."""

    @property
    def overrides(self) -> bool:
        return (self.kind, self.number, self.threat) != (None, None, None)


NO_HINTS = Hints()


class Unclear(Refusal):
    """A file can be read in several ways, so its player must pick one."""

    def __init__(self, question: str, readings: dict[str, Roster]) -> None:
        super().__init__(question)
        self.readings = readings


@dataclass(frozen=True)
class Addition:
    """What a player typed into /roster add."""

    name: str | None = None
    template: str | None = None
    parts: str | None = None
    at: str | None = None
    number: int | None = None
    stats: str | None = None


@dataclass(frozen=True)
class Edit:
    """What a player typed into /roster edit."""

    unit: str
    kind: str | None = None
    add: str | None = None
    remove: str | None = None
    part: str | None = None
    """What `rename` and `move` apply to. Without it, `rename` is for the unit."""
    rename: str | None = None
    move: str | None = None
    treasure: str | None = None
    at: str | None = None


class Rosters(Generic[S]):
    currency = later("points")
    """What a roster's cost is counted in."""

    # Making a roster

    def read(self, upload: Upload, hints: Hints = NO_HINTS) -> Roster:
        _no_rosters()

    def placed(self, roster: Roster, at: str) -> Roster:
        """Return the roster with its units starting at the place that a player typed."""
        _no_rosters()

    def starter(self, state: S, seat: Seat, name: str | None) -> Roster:
        _no_rosters()

    def starter_names(self) -> list[str]:
        return []

    def add(self, state: S, seat: Seat, addition: Addition) -> Roster:
        _no_rosters()

    def suggest_addition(self, state: S, seat: Seat | None, field: str) -> list[Suggestion]:
        return []

    def edit(self, state: S, seat: Seat, edit: Edit) -> Roster:
        """What to enlist so that one unit is changed."""
        _no_rosters()

    def suggest_edit(self, state: S, unit: str, field: str) -> list[Suggestion]:
        return []

    def kinds(self) -> list[str]:
        """The kinds of unit that a file may be taken for."""
        return []

    def export(self, state: S, seat: Seat) -> list[dict[str, Any]]:
        """The `units` of a roster file that gives the seat's units back."""
        return self.written(state, seat)

    def carry(self, state: S, seat: Seat) -> Roster:
        """A seat's units as a finished game left them."""
        raise Refusal(tr("This game's units do not carry anything over from one game to the next."))

    def written(self, state: S, seat: Seat) -> list[dict[str, Any]]:
        """A seat's units as `enlist` would take them in another game."""
        return []

    def is_secret(self, unit: dict[str, Any]) -> bool:
        """Whether a roster entry holds something that the other players may not read."""
        return False

    def conceals(self, event: Event, in_lobby: bool) -> bool:
        """Say whether this event makes a secret of one of the referee's units."""
        return False

    # The units in a game

    def needed(self, state: S) -> bool:
        """Whether the lobby asks for units."""
        return bool(self.starter_names())

    def enlist(self, state: S, seat: Seat, units: list[dict[str, Any]]) -> None:
        _no_rosters()

    def cautions(self, state: S, seat: Seat) -> list[str]:
        """What is allowed on the seat's roster, but is probably not meant."""
        return []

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
    raise Refusal(tr("This game has no rosters."))
