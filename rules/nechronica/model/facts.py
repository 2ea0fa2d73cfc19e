"""The small facts that events and windows are made of."""

from typing import Literal, NamedTuple

from engine.common.stored import Stored
from rules.nechronica.model.terms import AnyExtra, AreaName, LocationName

Grade = Literal["critical failure", "failure", "success", "critical success"]


class Bonus(NamedTuple):
    source: str
    by: int
    least: int = 0
    origin: Literal["named", "hidden", "ruling"] = "named"
    """A hidden part's bonus has no name, nor has one from the Necromancer."""


class Aim(Stored, frozen=True):
    """Where a maneuver is pointed."""

    target: str | None = None
    """Left out if that is its user."""
    area: AreaName | None = None
    moving: bool = False
    """The area is where somebody goes."""
    escapes: bool = False
    answers: tuple[str, str] | None = None
    """The unit and the maneuver that it cancels."""


class Blow(Stored, frozen=True):
    victim: str
    location: LocationName | None = None
    picker: str | None = None
    critical: int = 0


class Prospect(Stored, frozen=True):
    """What a check comes to, if it stands."""

    result: Grade | Literal["resists", "dismembered", "miss", "hits-nobody", "hits"]
    blows: tuple[Blow, ...] = ()
    needs: int | None = None
    """The result that a miss fell short of, if that is not the usual one."""


class Harm(Stored, frozen=True):
    """What is coming to one victim, if it stands."""

    victim: str
    amount: int = 0
    location: LocationName | None = None
    extras: tuple[AnyExtra, ...] = ()
    pierces: bool = False


class Obstacle(Stored, frozen=True):
    """Why a maneuver cannot be used on its target. The same facts refuse a declaration and fail a resolution."""

    cause: Literal[
        "answered-over", "destroyed", "off-field", "wrong-kind", "self-only", "off-path", "out-of-range",
        "user-out", "part-broken", "no-reserve", "unseen",
    ]  # fmt: skip
    rule: str = "nc.action.legal-at-declare"
    maneuver: str = ""
    user: str = ""
    target: str = ""
    wanted: str = ""
    distance: int = 0
    reach: tuple[int, int] = (0, 0)


class WindowView(Stored, frozen=True):
    """What a seat could do in a window, and what is at stake. A pass stands while this is unchanged."""

    options: tuple[tuple[str, str, str], ...] = ()
    """Each unit, maneuver and target."""
    position: str = ""
    """With too many options to list, a digest of the battle. Then any change at all asks the seat again."""
    rapids: int = 0
    prospect: Prospect | None = None
    reachable: tuple[Prospect, ...] = ()
    """What the seat's own Supports and Hinders could turn the check into."""
    harm: tuple[Harm, ...] = ()
