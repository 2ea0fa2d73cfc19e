"""What a scenario is made of. The scenarios themselves are data."""

import tomllib
from functools import cache
from typing import Literal

from engine.common.language import later
from engine.uploads.user_files import UserTable
from rules.voidsiege.model.commands import data
from rules.voidsiege.model.geometry import TABLE, Point
from rules.voidsiege.model.terrain import Piece


class Site(UserTable):
    """Where an objective may go. Depth is measured from the edge of whoever places it."""

    by: Literal["table", "first", "second"] = "table"
    at: Point
    """Its default depth, and its distance from the top edge."""
    depth: tuple[float, float] = (0, TABLE)
    margin: float = 0
    """From the top and bottom edges."""
    apart: float = 0
    owned: str = ""
    """Makes it its placer's, under this name."""
    name: str = ""
    """For one that is nobody's, in place of its number."""


class Scenario(UserTable):
    number: int = 0
    name: str = ""
    briefing: str = ""
    """What to do, and how to win."""
    goal_in_brief: str = later("destroy the enemy")
    formations: bool = False
    scout: bool = False
    sites: list[Site] = []
    points: int = 6
    forces: list[str] = []
    """Each side's starter force, if it has its own."""
    line: list[Point] = []
    """Where each side's first units stand, as depth and distance from the top edge. Nobody is asked to deploy."""
    terrain: list[Piece] = []

    scoring: list[Literal["hold", "wall", "hq", "citadel", "lode", "raid"]] = []
    scores_from: int = 1
    threat_turns: int = 0
    """Threat is granted on each of these first turns, and does not carry over."""
    holder_barred: bool = False
    """Whoever holds the objective can neither spend threat nor Rally."""
    refund: bool = False
    reinforced: bool = False

    annihilation: bool = True
    goal: int | None = None
    exact: bool = False
    turns: int | None = None
    survivors_break_ties: bool = False

    @property
    def rule(self) -> str:
        return f"vs.scen.{self.number}"


OPEN_BATTLE = Scenario()


@cache
def scenarios() -> dict[str, Scenario]:
    return {entry["name"]: Scenario(**entry) for entry in tomllib.loads(data("scenarios.toml"))["scenarios"]}
