"""All that the engine and the bot know about a game: a small core, and parts that have defaults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from pydantic import TypeAdapter

from engine.common import glossary
from engine.common.actions import Configure
from engine.common.language import tr
from engine.common.rule_entries import Rule
from engine.common.settings import Settings
from engine.common.stored import Seat
from engine.game.state import Game
from engine.parts.campaigns import Campaigns
from engine.parts.corrections import Corrections
from engine.parts.forecasts import Forecasts
from engine.parts.lookups import Lookups
from engine.parts.opponent import Opponent
from engine.parts.rosters import Rosters
from engine.parts.standing_orders import OrderPolicy
from engine.parts.views import Views
from engine.timing.agenda import Play, S
from engine.timing.events import Outcome

Upgrade = Callable[[dict[str, Any]], None]
"""Rewrites a snapshot's JSON in place, from one format to the next."""


class Ruleset(ABC, Generic[S]):
    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "game_type" in vars(cls):
            glossary.register(cls.game_type.model_fields["state"].annotation, cls.views.shown)

    # What every game must give.

    name: str
    max_seats: int
    game_type: type[Game[S, Any]]
    events: TypeAdapter[Any]

    @property
    @abstractmethod
    def title(self) -> str:
        """Return the game's name, in the spoken language."""

    @abstractmethod
    def new_state(self) -> S: ...

    @abstractmethod
    def begin(self, play: Play[S], seats: Sequence[Seat], first: Seat | None) -> None:
        """Push the first steps, or refuse if the game is not ready."""

    # Its optional parts.

    rosters: Rosters[S] = Rosters()
    corrections: Corrections[S] = Corrections()
    views: Views[S] = Views()
    orders: OrderPolicy[S] = OrderPolicy()
    forecasts: Forecasts[S] = Forecasts()
    opponent: Opponent[S] = Opponent()
    lookups: Lookups = Lookups()
    campaigns: Campaigns[S] = Campaigns()

    # What else it may change.

    version = "1"
    """Changes whenever the same actions could play out differently. Each log entry names it."""
    upgrades: tuple[Upgrade, ...] = ()
    referee: Seat | None = None
    """The seat that runs the game, if it has one."""
    same_phone: Mapping[str, str] = {}
    """Further settings for a game opened with `opponent:same-phone`."""
    event_scenarios: tuple[str, ...] = ()
    """What a tournament plays unless its organiser says otherwise."""

    @property
    def rules(self) -> Mapping[str, Rule]:
        """The entries that its events and refusals cite."""
        return {}

    def settings(self, state: S) -> Settings:
        return Settings()

    def seat_title(self, seat: Seat) -> str:
        return tr("Player {seat}", seat=seat + 1)

    def concede(self, play: Play[S], seat: Seat) -> None:
        play.finish(Outcome(winners=[other for other in play.seats if other != seat], cause="conceded", about=[seat]))

    def exchange(self, state: S) -> int:
        """The number of the latest exchange. The log is indexed by it."""
        return 0

    def scores(self, state: S) -> dict[Seat, int]:
        return {}

    def second_look(self, state: S) -> Configure | None:
        """If the last move assumed an outcome, return the setting under which the players would be asked instead."""
        return None

    def rated(self, state: S) -> bool:
        """Whether the players want it to count for the ladder, by a setting named `rated`."""
        return False

    def one_phone(self, state: S) -> bool:
        """Whether the players have agreed that any of them may act for all."""
        return False


AnyRuleset = Ruleset[Any]
