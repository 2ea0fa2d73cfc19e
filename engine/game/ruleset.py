"""All that the engine and the bot know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from pydantic import TypeAdapter

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from engine.common.rule_entries import Rule
from engine.common.settings import Settings
from engine.common.stored import Seat
from engine.game.actions import Correct
from engine.game.reference import Reference
from engine.game.standing_orders import OrderPolicy
from engine.game.state import Game
from engine.render.drawing import Picture
from engine.timing.agenda import Play, S
from engine.timing.events import Event
from engine.uploads.user_files import Upload

Upgrade = Callable[[dict[str, Any]], None]
"""Rewrites a snapshot's JSON in place, from one format to the next."""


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


class Ruleset(ABC, Generic[S]):
    name: str
    title: str
    version: str
    """Changes whenever the same actions could play out differently. Each log entry names it."""
    max_seats: int
    referee: Seat | None = None
    """The seat that runs the game, if it has one."""
    game_type: type[Game[S, Any]]
    events: TypeAdapter[Any]
    upgrades: tuple[Upgrade, ...] = ()
    counsel: OrderPolicy[S]
    guide: str
    """How to play, for a newcomer."""
    currency: str = "points"
    """What a roster's cost is counted in."""
    event_scenarios: tuple[str, ...] = ()
    """What a tournament plays unless its organiser says otherwise."""

    @property
    @abstractmethod
    def rules(self) -> Mapping[str, Rule]: ...

    @property
    @abstractmethod
    def reference(self) -> Reference: ...

    @abstractmethod
    def new_state(self) -> S: ...

    @abstractmethod
    def settings(self, state: S) -> Settings: ...

    @abstractmethod
    def seat_title(self, seat: Seat) -> str: ...

    # Rosters

    @abstractmethod
    def read_roster(self, upload: Upload) -> Roster: ...

    @abstractmethod
    def starter(self, state: S, seat: Seat, name: str | None) -> Roster: ...

    @abstractmethod
    def starter_names(self) -> list[str]: ...

    @abstractmethod
    def add(self, state: S, seat: Seat, addition: Addition) -> Roster: ...

    @abstractmethod
    def suggest_addition(self, state: S, seat: Seat | None, field: str) -> list[Suggestion]: ...

    @abstractmethod
    def written(self, state: S, seat: Seat) -> list[dict[str, Any]]:
        """A seat's units as `enlist` would take them in another game."""

    def cost(self, state: S, seat: Seat) -> int:
        return 0

    def carry(self, state: S, seat: Seat) -> Roster:
        """A seat's units as a finished game left them."""
        raise Refusal(f"{self.title} units do not carry anything over from one game to the next.")

    @abstractmethod
    def enlist(self, state: S, seat: Seat, units: list[dict[str, Any]]) -> None: ...

    @abstractmethod
    def dismiss(self, state: S, unit: str) -> None: ...

    @abstractmethod
    def units(self, state: S, seat: Seat) -> list[str]: ...

    def visible_units(self, state: S, seat: Seat, viewer: Seat | None) -> list[str]:
        """Those of a seat's units that `viewer` may know of. No viewer stands for the whole channel."""
        return self.units(state, seat)

    def is_secret(self, unit: dict[str, Any]) -> bool:
        """Whether a roster entry holds something that the other players may not read."""
        return False

    def has_units_in_play(self, state: S, seat: Seat) -> bool:
        return bool(self.units(state, seat))

    def other_names(self, name: str) -> Sequence[str]:
        """Other spellings of something in this game, such as its Japanese name."""
        return ()

    @abstractmethod
    def sheet(self, state: S, unit: str, viewer: Seat | None) -> str:
        """One unit in full, as far as `viewer` may see it."""

    # Play

    @abstractmethod
    def begin(self, play: Play[S], seats: Sequence[Seat], first: Seat | None) -> None:
        """Push the first steps, or refuse if the table is not ready."""

    @abstractmethod
    def concede(self, play: Play[S], seat: Seat) -> None: ...

    @abstractmethod
    def correct(self, play: Play[S], correction: Correct) -> None: ...

    @abstractmethod
    def suggest_correction(self, state: S, draft: Correct, field: str) -> list[Suggestion]: ...

    def read_amendment(self, upload: Upload) -> dict[str, Any]:
        """A table's own rules, for an `Amend` action."""
        raise Refusal(f"{self.title} takes no file of house rules. Home-made things go in a roster.")

    def amend(self, play: Play[S], content: dict[str, Any]) -> None:
        raise Refusal(f"{self.title} takes no file of house rules.")

    def scores(self, state: S) -> dict[Seat, int]:
        """Victory points as they stand."""
        return {}

    def one_phone(self, state: S) -> bool:
        """Whether the players have agreed that any of them may act for all."""
        return False

    def taken_on_trust(self, state: S, correction: Correct) -> bool:
        """Whether one player may make this correction without asking."""
        return False

    # Showing

    @abstractmethod
    def narrate(self, events: Sequence[Event]) -> list[str]:
        """Lines for a run of this game's own events."""

    @abstractmethod
    def exchange(self, state: S) -> int:
        """The number of the latest exchange. The log is indexed by it."""

    @abstractmethod
    def board(self, state: S) -> str: ...

    def picture(self, state: S) -> Picture | None:
        return None

    @abstractmethod
    def report(self, state: S, names: Mapping[Seat, str]) -> dict[str, Any]:
        """This game's keys in `referee play --json`."""


AnyRuleset = Ruleset[Any]
